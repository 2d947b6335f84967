"""Whole years, and commands in a workspace with years of days."""

import sys
from collections.abc import Iterator
from importlib import import_module

from aoc.model.puzzle import Puzzle, event_years, puzzles_of
from benchmarks.harness import AOC, AOCD_RUNNER, WORKERS, Row, Sandbox, both_ways, race

DAY = "def part_one(text):\n    return len(text)\n\n\ndef part_two(text):\n    return text[0]\n"
HELPER = """
def helper_{0}_{1}(grid):
    seen = {{(r, c): tile for r, row in enumerate(grid) for c, tile in enumerate(row)}}
    for (r, c), tile in seen.items():
        if tile == "#" and seen.get((r + 1, c)) != tile:
            yield r * {1} + c

"""
KINDS = [
    {"": DAY},
    {
        "": "class Solution:\n    def part1(self, text: str): return len(text)\n"
        "    def part2(self, text: str): return text[0]\n"
    },
    {"": "text = input()\nprint('Part 1:', len(text))\nprint('Part 2:', text[0])\n"},
    {"p1": "print(len(input()))\n", "p2": "print(input()[0])\n"},
]
EXAMPLE = "[[example]]\ninput = 'ab'\npart_one = 2\npart_two = 'a'\n"
AS_AOCD_SOLVER = "def solve(year, day, data):\n    return len(data), data[0]\n"
TEN_YEARS = [puzzle for year in range(2015, 2025) for puzzle in puzzles_of(year)]
DAYS_260 = TEN_YEARS + puzzles_of(2025)[:10]


def write_days(box: Sandbox, puzzles: list[Puzzle], *, examples: bool = False) -> int:
    """Gives the number of parts."""
    for puzzle in puzzles:
        box.cache(puzzle, "xyz\n", (3, "x"))
        box.write(f"days/y{puzzle.year}/day{puzzle.day:02}.py", DAY)
        if examples:
            box.write(f"days/y{puzzle.year}/day{puzzle.day:02}.toml", EXAMPLE)
    return sum(len(puzzle.parts) for puzzle in puzzles)


def year(box: Sandbox, inputs: dict) -> Iterator[Row]:
    parts = write_days(box, TEN_YEARS)
    box.install_aocd_solver("peer", {"peer": AS_AOCD_SOLVER})
    *one_year, ten_years, peer = race(
        5,
        *(box.command(*aoc, "run", "2023", expect="✓", times=49) for aoc in WORKERS),
        box.command(AOC, "run", "all", expect="✓", times=parts),
        box.command(*AOCD_RUNNER, "-y2023", "-s", "-ppeer", expect="✔", times=49),
    )
    yield both_ways("25 trivial days : aocd's runner", [*one_year, peer], 0.1, 0.25)
    yield Row("250 trivial days : 25", ten_years, one_year[0], 10)


def wim(box: Sandbox, inputs: dict) -> Iterator[Row]:
    import_module("aoc_wim")
    if len(inputs) < 25:
        raise LookupError("it needs a whole year in --inputs")
    for day, (text, answers) in inputs.items():
        box.cache(Puzzle(2023, day), text, answers)
    ours = [
        box.command(*aoc, "run", "2023", "--solver=wim", expect="✓", times=49) for aoc in WORKERS
    ]
    peer = box.command(*AOCD_RUNNER, "-y2023", "-s", "-pwim", expect="✔", times=49)
    times = race(3, *ours, peer, warm_up=False)
    yield both_ways("2023 with wim's solver : aocd's runner", times, 0.5)


def write_mixed_days(box: Sandbox, puzzles: list[Puzzle]) -> None:
    """Functions, classes, scripts and a script for each part in turn, of some 60 lines each."""
    for number, puzzle in enumerate(puzzles):
        box.cache(puzzle, "xyz\n", (3, "x"))
        for ending, source in KINDS[number % len(KINDS)].items():
            padding = "".join(HELPER.format(number, each) for each in range(8))
            box.write(f"days/y{puzzle.year}/day{puzzle.day:02}{ending}.py", padding + source)


def one_among_many(box: Sandbox, inputs: dict) -> Iterator[Row]:
    alone = Sandbox(box.folder.parent / "alone")
    write_mixed_days(box, DAYS_260)
    write_mixed_days(alone, DAYS_260[:3])
    for other in alone.folder.glob("days/*/day0[12].py"):
        other.unlink()
    runs = (each.command(AOC, "run", "2015", "3", expect="✓", times=2) for each in (box, alone))
    yield Row("A script among 260 days : the same day alone", *race(21, *runs), 1.2)


def start_up(box: Sandbox, inputs: dict) -> Iterator[Row]:
    write_mixed_days(box, DAYS_260)
    box.cache_calendars(event_years())
    commands = {
        "--help": box.command(AOC, "--help", expect="leaderboard", times=2),
        "list": box.command(AOC, "list", expect=" workspace ", times=260),
        "stars": box.command(AOC, "stars", expect="Fetched"),
    }
    bare = box.command(sys.executable, "-c", "import argparse, pluggy")
    *times, peer = race(21, *commands.values(), bare)
    for name, ours in zip(commands, times, strict=True):
        yield Row(
            f"`aoc {name}`, 260 days : bare argparse and pluggy",
            ours,
            peer,
            5 if name == "list" else 2.5,
        )


def examples(box: Sandbox, inputs: dict) -> Iterator[Row]:
    parts = write_days(box, DAYS_260, examples=True)
    for puzzle in DAYS_260:
        tests = "".join(f"def test_{part}():\n    assert {part}\n" for part in puzzle.parts)
        box.write(f"plain/y{puzzle.year}/test_{puzzle.year}_{puzzle.day}.py", tests)
    pytest, passed = (sys.executable, "-m", "pytest", "-q"), f"{parts} passed"
    plugin, command, peer = race(
        5,
        box.command(*pytest, "days", expect=passed),
        box.command(AOC, "test", expect=passed),
        box.command(*pytest, "plain", expect=passed),
    )
    yield Row("`pytest`, 260 days : as many trivial tests", plugin, peer, 3)
    yield Row("`aoc test`, 260 days : as many trivial tests", command, peer, 3)
