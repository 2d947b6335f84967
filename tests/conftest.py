import sys

import pytest

from tests.support.solving import Repo
from tests.support.standin import StandIn
from tests.support.user import AS_ON_MACOS, User


@pytest.fixture
def site():
    site = StandIn()
    yield site
    site.close()


@pytest.fixture
def aoc(site, tmp_path):
    """A logged-in user in an empty folder."""
    return User(tmp_path, site)


@pytest.fixture(params=["native", "spawned"] if sys.platform == "linux" else ["native"])
def any_worker(request, aoc):
    """Also start workers the way that macOS and Windows do."""
    if request.param == "spawned":
        aoc.startup.append(AS_ON_MACOS)


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")
