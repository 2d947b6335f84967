import sysconfig
from pathlib import Path

import pytest

from tests.support.standin import OTHER_TOKEN
from tests.support.user import BELLS, NO_BROWSER

THEIRS = """
    import os, pathlib
    def solve(year, day, data):
        print("chatter")
        assert pathlib.Path("input.txt").read_text() == data
        if "AOCD_EXTRA" in os.environ:
            return 40, None
        return sum(map(int, data.split())), year * 100 + day
"""


@pytest.fixture
def aoc(aoc):
    aoc.install("theirs", "[adventofcode.user]\nelf = theirs:solve\n", {"theirs.py": THEIRS})
    aoc.warm(1, 2)
    return aoc


@pytest.mark.usefixtures("any_worker")
def test_an_entry_point_is_a_solver(aoc):
    assert aoc("run 2023 1-2 --solver elf --json").column("answer") == [
        "65",
        "202301",
        "65",
        "202302",
    ]


def test_all_solvers_must_agree_before_anything_is_sent(aoc, site):
    aoc.day()
    assert aoc("run 2023 2 --solver all --part 1").status == 0
    done = aoc("run 2023 2 --solver all --submit")
    assert (done.status, site.posts) == (1, [])
    assert "part two: workspace says 7000, elf says 202302" in done.err


def test_a_solver_that_is_there_to_compare_is_never_sent(aoc, site):
    aoc.answers(None)
    aoc("run 2023 2 --solver all --submit")
    aoc.write("aoc.toml", "submit = 'always'")
    assert "elf" in aoc("run 2023 2 --solver elf").out
    assert site.posts == []


def test_aocds_options_mean_run(aoc, site):
    done = aoc("-y 2023 -d 1 2 -t 0")
    assert done.status == 0 and "202301" in done.out and "202302" in done.out
    assert "chatter" in aoc("-y 2023 -d 2").text and site.log == []
    quiet = aoc("--years 2023 --days 2 --plugins elf --no-submit --quiet --timeout 5")
    assert "202302" in quiet.out and "chatter" not in quiet.text


def test_users_default_to_all_and_match_by_substring(aoc):
    aoc("login --account github.two", stdin=OTHER_TOKEN)
    assert aoc("-y 2023 -d 2").out.count("202302") == 2
    assert aoc("-y 2023 -d 2 -u two").out.count("github.two") == 2


def test_an_entry_point_gets_the_pages_examples(aoc):
    assert "example 1  part one  7 " in aoc("-e -y 2023 -d 2").out


def test_reopen_opens_the_browser_on_a_star(aoc):
    aoc.startup.append(NO_BROWSER)
    aoc.answers(65)
    assert "opened https://adventofcode.com/2023/day/2#part2" in aoc("-y 2023 -d 2 -r --submit").out


def test_aocds_runner_can_run_the_workspace(aoc):
    aoc.day(BELLS)
    aoc("run 2023 2 --submit")
    aoc.env |= {"PWD": str(aoc.folder), "PYTHONUTF8": "1"}  # it prints a check mark
    runner = "from aocd.runner import main; main()"
    done = aoc("-c", runner, "-y", 2023, "-d", 2, "-p", "aoc-runner", "-s", program="python")
    assert done.status == 0 and "part a: 65" in done.out and "part b: 7000" in done.out


@pytest.mark.parametrize("name", ["aoc", "aoc.EXE", "AOC"])
def test_the_name_is_ours_when_aocds_script_has_won(aoc, name):
    script = aoc.write(f"bin/{name}", "import sys\nfrom aocd.runner import main\nsys.exit(main())")
    assert "aoc run 2023 10" in aoc(str(script), program="python").out
    assert aoc(str(script), "input", 2023, 3, program="python").out == "10\n20\n35\n"
    other_name = script.rename(script.with_name("aoc-theirs"))
    assert "AoC runner" in aoc(str(other_name), "--help", program="python").out


def test_the_start_file_of_python_3_15_hands_over_too(aoc):
    start = Path(sysconfig.get_path("purelib"), "aoc_runner.start").read_text().splitlines()[-1]
    aoc.startup += (
        "import pkgutil, sys; sys.modules.pop('aocd.runner')",
        f"pkgutil.resolve_name({start!r})()",
    )
    script = aoc.write("bin/aoc", "from aocd.runner import main\nmain()")
    assert "aoc run 2023 10" in aoc(str(script), program="python").out
