import re
import shlex
import subprocess

import pytest

from aoc import __version__
from tests.support.systems import needs_program
from tests.support.user import REPO

COMMANDS = [
    path.stem
    for path in sorted((REPO / "aoc/cli/commands").glob("[a-z]*.py"))
    if path.name != "aocd_options.py"
]


def test_every_way_in_gives_the_version(aoc):
    expected = f"aoc-runner {__version__}\n"
    assert aoc("--version").out == aoc("--version", program="aoc-runner").out == expected
    assert aoc("-m aoc --version", program="python").out == expected


def test_alone_it_prints_the_commands_and_does_nothing(aoc, site):
    done = aoc()
    assert (done.status, site.log) == (0, [])
    assert set(COMMANDS) <= set(done.out.split())


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_has_an_example_and_the_manual_has_its_options(aoc, command):
    text = aoc(command, "--help").out
    assert re.search(rf"example: .*aoc {command}", text)
    assert max(map(len, text.splitlines())) <= 80
    manual = (REPO / "docs/commands.md").read_text()
    assert f"aoc {command}" in manual
    assert all(option in manual for option in re.findall(r"--[a-z-]+", text))


@needs_program("bash")
def test_bash_completes_commands_and_options(aoc):
    script = aoc("completion bash").out
    function = re.search(r"complete .*-F (\S+)", script)[1]
    for words, expected in ("aoc lea", "leaderboard"), ("aoc run --sub", "--submit"):
        call = f"COMP_WORDS=({words}); COMP_CWORD={words.count(' ')}; {function}; echo $COMPREPLY"
        done = subprocess.run(
            ["bash", "-c", f"eval {shlex.quote(script)}; {call}"], capture_output=True
        )
        assert done.stdout.decode().strip() == expected


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_other_shells_get_a_script(aoc, shell):
    assert "no-submit" in aoc("completion", shell).out


def test_the_tests_own_guard_notices_our_traceback(aoc):
    aoc.startup.append("from aoc.cli import dispatch; dispatch.dispatch = None")
    with pytest.raises(AssertionError, match="Traceback"):
        aoc("list")
