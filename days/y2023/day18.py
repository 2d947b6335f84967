"""Day 18: Lavaduct Lagoon

The shoelace formula gives the area inside the line that runs along the middle of the trench.
Pick's theorem says that this area is inside + trench / 2 - 1, counted in cells. So the cells on
and inside the trench number area + trench / 2 + 1, however long the sides are.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

MOVES = {"R": (1, 0), "D": (0, 1), "L": (-1, 0), "U": (0, -1)}


class PlanError(ValueError):
    """The input is not the plan of a closed trench."""


class Step(NamedTuple):
    direction: str
    length: int
    colour: str


def parse(text: str) -> list[Step]:
    steps = []
    for number, line in enumerate(text.splitlines(), 1):
        if found := re.fullmatch(r"\s*([RDLU]) +(\d+) +\(#([0-9a-fA-F]{5}[0-3])\)\s*", line):
            steps.append(Step(found[1], int(found[2]), found[3]))
        elif line.strip():
            raise PlanError(f"line {number} is not like `R 4 (#000080)`")
    return steps


def part_one(plan: list[Step]) -> int:
    return lagoon_size((step.direction, step.length) for step in plan)


def part_two(plan: list[Step]) -> int:
    return lagoon_size(("RDLU"[int(step.colour[5])], int(step.colour[:5], 16)) for step in plan)


def lagoon_size(sides: Iterable[tuple[str, int]]) -> int:
    x = y = area = trench = 0
    for direction, length in sides:
        dx, dy = MOVES[direction]
        x, y = x + dx * length, y + dy * length
        area += x * dy * length
        trench += length
    if (x, y) != (0, 0) or not trench:
        raise PlanError("the trench does not come back to where it starts")
    return abs(area) + trench // 2 + 1
