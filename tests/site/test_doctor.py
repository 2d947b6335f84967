"""What `aoc doctor` makes of files that git changes on their way in."""

import subprocess
import sys

import pytest

from tests.support.standin import TOKEN
from tests.support.systems import needs_program

pytestmark = needs_program("git")
LONG_INPUT = "never cached here\n" * 200
SCRAMBLERS = {
    "binary": "b'\\0' + bytes(byte ^ 170 for byte in data)",
    "text": "__import__('base64').encodebytes(data[::-1])",
}


def git(aoc, *arguments):
    subprocess.run(["git", *arguments], cwd=aoc.folder, check=True, capture_output=True)


def filter_secrets(aoc, name, expression):
    code = f"import sys; data = sys.stdin.buffer.read(); sys.stdout.buffer.write({expression})"
    git(aoc, "config", f"filter.{name}.clean", f'"{sys.executable}" -c "{code}"')
    aoc.write(".gitattributes", f"secret/* filter={name}\n")


@pytest.fixture
def aoc(aoc):
    aoc.warm(2)
    git(aoc, "init")
    aoc.write("secret/02.txt", "10\n20\n35\n")
    aoc.write("secret/input07.txt", LONG_INPUT)
    aoc.write("secret/token", TOKEN)
    return aoc


def leaks(aoc):
    return [line.split()[-1] for line in aoc("doctor").out.splitlines() if "git tracks" in line]


@pytest.mark.parametrize("form", SCRAMBLERS)
def test_what_git_stores_encrypted_is_no_leak(aoc, form):
    filter_secrets(aoc, "crypt", SCRAMBLERS[form])
    git(aoc, "add", ".")
    assert leaks(aoc) == []


def test_what_was_added_before_the_filter_still_is(aoc):
    git(aoc, "add", ".")
    filter_secrets(aoc, "crypt", SCRAMBLERS["text"])
    assert sorted(leaks(aoc)) == ["secret/02.txt", "secret/input07.txt", "secret/token"]


def test_large_file_storage_hides_nothing(aoc):
    filter_secrets(aoc, "lfs", "b'a pointer'")
    git(aoc, "add", ".")
    assert len(leaks(aoc)) == 3


def test_an_input_that_is_staged_counts_though_its_file_is_gone(aoc):
    git(aoc, "add", "secret/02.txt")
    (aoc.folder / "secret/02.txt").unlink()
    assert leaks(aoc) == ["secret/02.txt"]
