import pytest

from aoc.model.puzzle import Puzzle
from aoc.workspace.discovery import puzzle_at
from aoc.workspace.settings import Settings

RUN = "run 2023 9 --input - --json"
DAY = "def part1(text): return 1"


@pytest.mark.parametrize(
    "path",
    [
        "2023/day9.py",
        "2023/09.py",
        "2023/day_09.py",
        "2023/day09/solution.py",
        "y2023/day09/part1.py",
        "2023/Day 9/2.py",
        "2023/09_some_title/aoc202309.py",
        "aoc202309.py",
        "src/pkg/year_2023/day_09_2023.py",
        "python3/aoc2023/q09.py",
        "2015-2024/2023/9/main.py",
        "x86/2023/09.py",
        "2023/Dec-09/main2.py",
        "2023/p09.py",
        "2023/solutions/solve9.py",
        "y23/d09.py",
    ],
)
def test_one_rule_reads_the_path(path):
    assert puzzle_at(path, Settings(year=2016, exclude=["20", "py"])) == Puzzle(2023, 9)


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("2023/utils.py", "no day"),
        ("2023/grid2d.py", "no day"),
        ("solutions/day01.py", "no year"),
        ("2023/test_day01.py", "a test"),
        ("2025/day13.py", "there is no 2025 day 13"),
        ("old/2023/day01.py", "excluded"),
    ],
)
def test_other_paths_get_a_reason(path, reason):
    assert reason in puzzle_at(path, Settings(exclude=["old/"]))


def test_init_and_list_explain_a_repo_without_importing_it(aoc):
    aoc.folder /= "aoc-2023"
    trap = "open('imported', 'w')\n"
    aoc.write("solutions/day01.py", "TRAP = " + trap + DAY)
    aoc.write("solutions/day02.py", trap + "print(len(open(0).read()))")
    aoc.write("solutions/day03.py", "LIMIT = 5")
    aoc.write("solutions/utils.py", trap)
    aoc.write("env/pyvenv.cfg", "")
    aoc.write("env/lib/day01.py", DAY)
    for out in aoc("init").out, aoc("list").out:
        assert "2023 day  1  workspace  functions  solutions/day01.py" in out
        assert "2023 day  2  workspace  script     solutions/day02.py" in out
        assert "day03.py: it has no part functions" in out
        assert "utils.py: its path names no day" in out
    aoc.write("solutions/day03/__init__.py", "")
    assert "day03.py is skipped: it has no part functions" in aoc("run 2023 3").err
    assert not (aoc.folder / "imported").exists()
    assert "Wrote solutions/day04.py" in aoc("new 2023 4").out


def test_the_layout_finds_days_and_a_notebook_is_listed_as_skipped(aoc):
    aoc.write("aoc.toml", "year = 2023")
    aoc.write("solutions/riddle1.py", DAY)
    aoc.write("day02.ipynb", "{}")
    assert "set `layout`" in (out := aoc("list").out) and "day02.ipynb: it is a notebook" in out
    aoc.write("aoc.toml", "year = 2023\nlayout = 'solutions/riddle{day}.py'")
    assert "2023 day  1  workspace  functions  solutions/riddle1.py" in aoc("list").out


def test_two_files_for_one_day_are_both_named(aoc):
    aoc.write("aoc.toml", "")
    aoc.write("2023/day09.py", DAY)
    aoc.write("2023/day09/helpers.py", "")
    assert aoc(RUN).status == 0
    aoc.write("2023/9.py", DAY)
    aoc.write("2023/day08.py", DAY)
    for line in RUN, "list", "run 2023":
        done = aoc(line)
        assert done.status != 0 and "2023/9.py and 2023/day09.py" in done.err
    assert "2023 day  8" in done.out
    aoc.write("aoc.toml", "exclude = ['2023/9.py']")
    assert aoc(RUN).status == 0


@pytest.mark.parametrize(
    ("source", "setting"),
    [
        ("def part_1(lines: list[str]): return lines[1]", None),
        ("def part_a(lines): return lines[1]", "lines"),
        ("def solve_part_1(text: str): return text.split()[1]", "lines"),
        ("def part1(path: str): return open(path).read().split()[1]", "path"),
        ("def part1(filename): return open(filename).read().split()[1]", "path"),
        ("def part1(file): return file.readlines()[1]", "file"),
        ("import pathlib\ndef part1(p: pathlib.Path): return p.read_text().split()[1]", None),
        ("def part1(x: 'Lines'): return x[1]\nLines = list[str]", None),
        ("def parse_data(t): return t.split()\ndef part1(data): return data[1]", None),
        ("def parse_input(x: list[str]): return x[1]\ndef part1(value): return value", None),
        ("def parse(t): return t.split()\ndef part1(data): return parse(data)[1]", None),
        ("def parse(t): return int(t)\ndef part1(ls): return [parse(x) for x in ls][1]", "lines"),
        ("def parse(t): return len(t)\ndef part1(text: str): return text[3:]", None),
        ("def parse(t): return t.split()\ndef part1(x): return x[len(parse('a'))]", None),
        ("def parse(t): return t.strip()\ndef part1(rows: list[str]): return rows[1]", None),
        ("from ast import parse\ndef part1(text): return text[3:]", None),
        ("def solve(text): return text[3:]\npart_one = part_two = solve", None),
    ],
)
def test_each_function_gets_the_argument_that_it_wants(aoc, source, setting):
    aoc.write("aoc.toml", f"argument = '{setting}'" if setting else "")
    aoc.write("2023/day09.py", source)
    assert aoc(RUN, stdin="11\n22\n").json[0]["answer"] == "22"


def test_one_part_without_input_gets_the_reason(aoc):
    aoc.day(DAY + "\ndef part2(): return 2", day=9)
    second = aoc(RUN).json[1]
    assert second["answer"] is None and "never read the input" in second["error"]


def test_each_year_imports_its_own_utils(aoc):
    aoc.write("aoc.toml", "")
    aoc.write("utils.py", "YEAR = 0")
    for year in 2022, 2023:
        aoc.warm(1, year=year)
        aoc.write(f"{year}/utils.py", f"YEAR = {year}")
        aoc.write(f"{year}/day1.py", "from utils import YEAR\ndef part1(text): return YEAR")
    assert aoc("run all --part 1 --json").column("answer") == ["2022", "2023"]


@pytest.mark.usefixtures("any_worker")
@pytest.mark.parametrize(
    ("day", "helper", "statement"),
    [
        ("2023/day09.py", "aoc.py", "from aoc import N"),
        ("aoc/y2023/day09.py", "aoc/model.py", "from aoc.model import N"),
        ("src/pkg/year_2023/day_09.py", "src/pkg/tools.py", "from pkg.tools import N"),
        ("code/2023/day09.py", "code/2023/tools.py", "from tools import N"),
        ("2023/day09/day09.py", "2023/day09/tools.py", "from .tools import N"),
    ],
)
def test_local_imports(aoc, day, helper, statement):
    aoc.write("aoc.toml", "")
    aoc.write(helper, "N = 5")
    aoc.write(day, f"{statement}\ndef part1(text): return N\ndef part2(text): return 1 / 0")
    one, two = aoc(RUN).json
    assert (one["answer"], two["error"]) == ("5", "ZeroDivisionError: division by zero")
