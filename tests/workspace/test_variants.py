import pytest

from aoc.model.puzzle import Puzzle
from aoc.workspace.init import make_workspace
from aoc.workspace.root import workspace_at
from aoc.workspace.settings import Settings
from tests.support.user import BELL_EXAMPLES, BELLS

SCRIPT = "print(open(0).read().split()[{}])"


def solvers(repo, names):
    catalog = repo.write(dict.fromkeys(names, SCRIPT.format(0))).catalog
    return {
        each.solver: " ".join(
            path.relative_to(repo.root / "2023").as_posix() for path in each.files
        )
        for each in catalog.day("workspace", Puzzle(2023, 2)).programs
    }


@pytest.mark.parametrize(
    "files",
    [
        "day02p1.py day02p2.py",
        "day2/part1.py day2/part2.py",
        "02/1.py 02/2.py",
        "2.py 2b.py",
        "day2a.py day2b.py",
        "day02.py day02_part2.py",
        "day02/first.py day02/second.py",
        "Day-02/main.py Day-02/main2.py",
        "day02/PartOne/main.py day02/PartTwo/main.py",
        "day02/part1_cubes.py day02/part2_power.py",
    ],
)
def test_a_file_for_each_part_makes_one_day(repo, files):
    assert solvers(repo, [f"2023/{name}" for name in files.split()]) == {"workspace": files}


@pytest.mark.parametrize("name", ["day02 (2).py", "day02_two_factors.py", "day02_a_long_walk.py"])
def test_a_title_or_a_copy_is_no_part(repo, name):
    assert solvers(repo, ["2023/day02.py", f"2023/{name}"])["workspace"] == "day02.py"


def test_a_setting_says_which_part_a_file_is_for(repo):
    repo.write({"aoc.toml": "[files.'*harder.py']\npart = 2"})
    files = ["2023/day02.py", "2023/day02_harder.py"]
    assert solvers(repo, files) == {"workspace": "day02.py day02_harder.py"}


def test_other_files_are_variants_or_no_solutions(repo):
    day = ["day02.py", "day02_heap.py", "day02_v2.py", "golf/day02p1.py", "golf/day02p2.py"]
    others = ["vis/day02.py", "day02_animation.py", "day02/utils.py", "day02/test_it.py"]
    assert solvers(repo, [f"2023/{name}" for name in day + others]) == {
        "workspace": "day02.py",
        "heap": "day02_heap.py",
        "v2": "day02_v2.py",
        "golf": "golf/day02p1.py golf/day02p2.py",
    }


def test_each_parts_file_gives_its_last_line_whatever_its_label(repo):
    second = "print(99)\nprint('Part 1:', open(0).read().split()[2])"
    repo.write({"2023/02/part1.py": f"print(99)\n{SCRIPT.format(0)}", "2023/02/part2.py": second})
    assert repo.answers() == ["10", "35"]


def test_a_pair_in_a_file_for_one_part_is_no_answer(repo):
    repo.write(
        {"2023/02/part1.py": "print((int(input()), 2))", "2023/02/part2.py": SCRIPT.format(2)}
    )
    assert repo.answers() == [None, "35"]


def test_a_file_runs_as_its_day_and_solver_with_the_days_examples(aoc):
    aoc.day(BELLS, BELL_EXAMPLES)
    aoc.write("days/y2023/day02_quick.py", "input(); print(7, 8)")
    done = aoc("run days/y2023/day02_quick.py --example --json")
    assert (done.column("solver"), done.column("status")) == (["quick"] * 2, ["right"] * 2)
    assert "4 passed" in aoc("-q", program="pytest").out
    assert "no file" in aoc("run day03.py").err


@pytest.mark.parametrize(
    ("files", "layout"),
    [
        ("2023/day1.py 2023/day9.py 2023/day25.py", "{year}/day{day}.py"),
        (
            "2023/01.py 2023/10.py 2023/vis/11.py 2023/vis/12.py 2023/vis/13.py",
            "{year}/{day:02}.py",
        ),
        ("2022/d1.py 2022/d2.py 2023/d11.py", "{year}/d{day}.py"),
        ("2023/1/part1.py 2023/1/part2.py 2023/2/part1.py", "{year}/{day}/part1.py"),
        ("2023/01/bells.py 2023/02/cubes.py", None),
    ],
)
def test_init_writes_the_layout_that_the_days_follow(repo, files, layout):
    (repo.write(dict.fromkeys(files.split(), SCRIPT.format(0))).root / "aoc.toml").unlink()
    make_workspace(repo.root, None)
    assert workspace_at(repo.root).settings.layout == (layout or Settings().layout)
