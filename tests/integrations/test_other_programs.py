"""Installing aoc-runner changes nothing for a program that does not use it."""

import os

import pytest

from tests.support.user import BELL_EXAMPLES, BELLS


@pytest.fixture
def aoc(aoc):
    aoc.write("aoc.py", "N = 5")
    return aoc


@pytest.mark.parametrize("name", ["day01.py", "aoc01.py"])
def test_a_script_imports_its_own_aoc(aoc, name):
    aoc.write(name, "import aoc\nprint(aoc.N)")
    assert aoc(name, program="python").out == "5\n"


def test_an_own_script_called_aoc_gets_the_real_aocd(aoc):
    script = aoc.write("bin/aoc", "import aocd.runner\nprint(aocd.runner.main.__module__)")
    assert aoc(script, program="python").out == "aocd.runner\n"


def test_the_command_starts_with_an_own_aoc_on_the_path(aoc):
    aoc.env["PYTHONPATH"] = os.pathsep.join([".", os.environ["PYTHONPATH"]])
    aoc.day("import aoc\ndef part_one(text): return aoc.N")
    aocds_script = aoc.write("bin/aoc", "from aocd.runner import main\nmain()")
    run = "run", 2023, 2, "--input", "-", "--json"
    for done in aoc(*run, stdin="1"), aoc(aocds_script, *run, stdin="1", program="python"):
        assert done.json[0]["answer"] == "5"


def test_pytest_keeps_the_projects_aoc_and_days_beside_its_examples(aoc):
    aoc.day("import aoc\nMINE = aoc.N" + BELLS, BELL_EXAMPLES, day=10)
    aoc.write("test_own.py", "from days.y2023.day10 import MINE\ndef test(): assert MINE == 5")
    assert "3 passed" in aoc("-q -W error", program="pytest").out


def test_another_tools_settings_do_not_stop_pytest(aoc):
    aoc.write("aoc.toml", "[example]\nsession_file = 'x'")
    aoc.write("test_own.py", "def test(): assert True")
    assert aoc("-q", program="pytest").status == 0
    aoc.day(BELLS, BELL_EXAMPLES)
    assert "there is no setting" in aoc("-q", program="pytest").out
