"""Every solution on offer, and which file counts when a day has several."""

import re
from collections.abc import Iterable

from aoc.model.errors import UsageError
from aoc.model.files import shown
from aoc.model.puzzle import Puzzle
from aoc.model.solution import PART_FUNCTIONS, Solution

_PART = "|".join(name for names in PART_FUNCTIONS.values() for name in names)


class Catalog:
    def __init__(self, solutions: Iterable[Solution]) -> None:
        self._candidates: dict[str, dict[Puzzle, list[Solution]]] = {}
        for solution in solutions:
            days = self._candidates.setdefault(solution.solver, {})
            days.setdefault(solution.puzzle, []).append(solution)

    @property
    def solvers(self) -> list[str]:
        return list(self._candidates)

    def puzzles(self, solver: str) -> list[Puzzle]:
        return sorted(self._candidates.get(solver, {}))

    def candidates(self, solver: str, puzzle: Puzzle) -> list[Solution]:
        return self._candidates.get(solver, {}).get(puzzle, [])

    def runnable(self, solver: str, puzzle: Puzzle) -> list[Solution]:
        return [each for each in self.candidates(solver, puzzle) if not skip_reason(each)]

    def solution(self, solver: str, puzzle: Puzzle) -> Solution:
        if runnable := self.runnable(solver, puzzle):
            return only_one(runnable)
        raise UsageError(self.why_missing(solver, puzzle))

    def why_missing(self, solver: str, puzzle: Puzzle) -> str:
        for skipped in self.candidates(solver, puzzle):
            return f"{shown(skipped.path or solver)} is skipped: {skip_reason(skipped)}."
        return (
            f"The {solver} solver has no {puzzle}. "
            f"`aoc new {puzzle.year} {puzzle.day}` starts one, and `aoc list` shows the rest."
        )


def only_one(runnable: list[Solution]) -> Solution:
    if len(runnable) > 1:
        files = " and ".join(shown(each.path or each.solver) for each in runnable)
        raise UsageError(
            f"{files} each claim {runnable[0].puzzle}. Keep one, or use `exclude` in aoc.toml."
        )
    return runnable[0]


def skip_reason(solution: Solution) -> str | None:
    """Why a file is no day, judged from its text: importing it might submit or read stdin."""
    if solution.solve or not solution.path:
        return None
    try:
        source = solution.path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        return f"it cannot be read ({error.strerror})"
    openings = re.findall(rf"(?m)^def +(?:{_PART}) *\(\s*(\)|\*\s*,)?", source)
    if "" in openings or _borrows_a_part(source):
        return None
    if openings:
        return "its parts take no input, so their answers would not be for yours"
    return "it defines no part_one or part_two"


def _borrows_a_part(source: str) -> bool:
    if re.search(rf"(?m)^from \S+ import (\([^)]*|.*)\b({_PART})\b", source):
        return True
    # In a script, `part1 = total` is a number and not a function.
    values = re.findall(rf"(?m)^(?:(?:{_PART}) *= *)+([\w.]+)(\(?)", source)
    return any(
        name in ("lambda", "partial", "functools.partial")
        or (not call and f"def {name}(" in source)
        for name, call in values
    )
