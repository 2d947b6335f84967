"""One day beside `python day.py`: with a library that is slow to import, and as a flat script."""

import sys
from collections.abc import Iterator
from importlib.util import find_spec

from aoc.model.puzzle import Puzzle
from benchmarks.harness import WORKERS, Row, Sandbox, both_ways, race

DAY = """\
import sys

import {library}


def part_one(text):
    return sum(map(int, text.split()))


def part_two(text):
    return max(map(int, text.split()))


if __name__ == "__main__":
    text = open("input.txt").read()
    print(part_one(text), part_two(text))
"""
SCRIPT = """\
total = 0
for line in open("input.txt"):
    for step in range(4_000_000):
        total += step % int(line)
print("Part 1:", len(open("input.txt").read()))
print("Part 2:", total > 0 and 35)
"""
EXAMPLES = "".join(
    f"[[example]]\ninput = '{n} 1'\npart_one = {n + 1}\npart_two = {n}\n" for n in (2, 3, 4)
)
FILE = "days/y2023/day02.py"
LIBRARIES = ("scipy.optimize", "sympy", "pandas")


def write_day(box: Sandbox, source: str, answers: tuple[int, int] = (65, 35)) -> None:
    box.cache(Puzzle(2023, 2), "10\n20\n35\n", answers)
    box.write("input.txt", "10\n20\n35\n")
    box.write(FILE, source)


def slow_library(box: Sandbox, inputs: dict) -> Iterator[Row]:
    box.write("days/y2023/day02.toml", EXAMPLES)
    plain = box.command(sys.executable, FILE, expect="65 35")
    for library in LIBRARIES:
        if not find_spec(library.partition(".")[0]):
            raise LookupError(f"{library} is not installed")
        write_day(box, DAY.format(library=library))
        runs = [box.command(*aoc, "run", "2023", "2", expect="✓", times=8) for aoc in WORKERS]
        *_, peer = times = race(7, *runs, plain)
        yield both_ways(f"A run with {library} : `python day.py`", times, 1.3, 2.5)
        saves = [box.time_saves(aoc, Puzzle(2023, 2), 7, 4 * peer) for aoc in WORKERS]
        yield both_ways(f"A save with {library} : `python day.py`", [*saves, peer], 0.1, 0.1)


def script(box: Sandbox, inputs: dict) -> Iterator[Row]:
    write_day(box, SCRIPT, (9, 35))
    runs = [box.command(*aoc, "run", "2023", "2", expect="✓", times=2) for aoc in WORKERS]
    times = race(9, *runs, box.command(sys.executable, FILE, expect="Part 2: 35"))
    yield both_ways("A flat script : `python script.py`", times, 1.1)
