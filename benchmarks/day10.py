"""Day 10: in process, as a whole command, and under `aoc watch`."""

import random
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from aoc.model.puzzle import Puzzle
from benchmarks.harness import AOCD_RUNNER, WORKERS, Row, Sandbox, both_ways, race
from days.y2023 import day10
from tests.support import mazes

SOURCE = Path(day10.__file__)
AS_AOCD_SOLVER = """
import maze
def solve(year, day, data):
    return maze.part_one(maze.parse(data)), maze.part_two(maze.parse(data))
"""


def made_maze(tiles: int) -> tuple[str, tuple[int, int]]:
    """About that many tiles, some two thirds of them on the loop as in a real input."""
    side = round(tiles**0.5 / 1.2)
    text, loop = mazes.random_maze(random.Random(tiles), side, side, pushes=10 * tiles)
    return text, (len(loop) // 2, mazes.enclosed_by_pick(loop))


def solve(text: str) -> tuple[int, int]:
    """With a parse for each part, as `aoc run` does it."""
    return day10.part_one(day10.parse(text)), day10.part_two(day10.parse(text))


def real_size(inputs: dict) -> tuple[str, tuple[int, int]]:
    text, answers = inputs.get(10) or made_maze(140 * 140)
    assert solve(text) == tuple(map(int, answers))
    return text, solve(text)


def warm_run(box: Sandbox, inputs: dict) -> Iterator[Row]:
    box.cache(Puzzle(2023, 10), *real_size(inputs))
    box.install_aocd_solver("peer", {"peer": AS_AOCD_SOLVER, "maze": SOURCE.read_text("utf-8")})
    for file in SOURCE, SOURCE.with_suffix(".toml"):
        box.write(f"days/y2023/{file.name}", file.read_text("utf-8"))
    ours = [box.command(*aoc, "run", "2023", "10", expect="✓", times=9) for aoc in WORKERS]
    peer = box.command(*AOCD_RUNNER, "-y2023", "-d10", "-s", "-ppeer", expect="✔", times=2)
    yield both_ways("Warm `aoc run 2023 10` : aocd's runner", race(31, *ours, peer), 0.2)


def in_process(box: Sandbox, inputs: dict) -> Iterator[Row]:
    import advent_of_code

    text, answers = real_size(inputs)

    def rust() -> tuple[int, ...]:
        return tuple(int(advent_of_code.solve(2023, 10, part, text)) for part in (1, 2))

    assert rust() == answers
    yield Row("Day 10, a parse for each part : Rust", *race(501, partial(solve, text), rust), 4)


def scaling(box: Sandbox, inputs: dict) -> Iterator[Row]:
    texts, peaks = [], []
    for factor in 1, 10, 100:
        text, answers = made_maze(140 * 140 * factor)
        tracemalloc.start()
        assert solve(text) == answers
        peaks.append(tracemalloc.get_traced_memory()[1] / len(text))
        tracemalloc.stop()
        texts.append(text)
    times = race(11, *(partial(solve, text) for text in texts))
    per_tile = [ms * 1e6 / len(text) for ms, text in zip(times, texts, strict=True)]
    for index, factor in (1, 10), (2, 100):
        yield Row(f"Day 10, {factor}x the tiles : 1x", per_tile[index], per_tile[0], 2, "ns/tile")
        yield Row(f"Day 10, {factor}x the tiles : 1x", peaks[index], peaks[0], 2, "B/tile")


def watch(box: Sandbox, inputs: dict) -> Iterator[Row]:
    box.cache(Puzzle(2023, 10), *real_size(inputs))
    box.write("days/y2023/day10.toml", SOURCE.with_suffix(".toml").read_text("utf-8"))
    box.write("days/y2023/day10.py", SOURCE.read_text("utf-8"))
    saves = [box.time_saves(aoc, Puzzle(2023, 10), 15, 300) for aoc in WORKERS]
    yield both_ways("A save of day 10 in watch : 150 ms", [*saves, 150], 1)
