"""Keeps this repository's tests away from the real site and from the developer's own account."""

import os
from pathlib import Path

import pytest

from tests.support.startup import loopback_only

loopback_only.enforce()


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path_factory):
    for name in list(os.environ):
        if name.startswith(("AOC", "CONDA", "VIRTUAL_ENV")) or name.lower().endswith(
            ("_proxy", "_color")
        ):
            monkeypatch.delenv(name)
    folder = tmp_path_factory.mktemp("home") / "aocd"
    monkeypatch.setenv("AOCD_DIR", str(folder))
    monkeypatch.setenv("AOCD_CONFIG_DIR", str(folder))
    # Its sitecustomize brings the same socket guard to every process that a test starts.
    monkeypatch.setenv("PYTHONPATH", str(Path(loopback_only.__file__).parent))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


def pytest_addoption(parser):
    text = "run one case of most tests, and half of the slow ones, as for a second Python"
    parser.addoption("--fewer-cases", action="store_true", help=text)


def pytest_collection_modifyitems(config, items):
    if config.option.fewer_cases:
        kept = {}
        for item in items:
            is_thinned = item.path.parent.name != "running" and "spawned" not in item.name
            kept.setdefault(item.nodeid.partition("[")[0] if is_thinned else item.nodeid, item)
        slow = [item for item in kept.values() if item.path.parent.name in ("site", "flows")]
        left_out = {item for item in slow[1::2] if "spawned" not in item.name}
        items[:] = [item for item in kept.values() if item not in left_out]
