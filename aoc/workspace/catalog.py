"""Every solution on offer. A day's files are looked into only when that day is asked for."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..model.errors import UsageError
from ..model.files import shown
from ..model.program import BUNDLED, WORKSPACE, Program
from ..model.puzzle import Puzzle
from .shapes import Shapes


class Day(NamedTuple):
    programs: list[Program]  # of the workspace: the day, and then its variants
    skipped: dict[Path, str]  # the files that are no solution, and why


class Catalog:
    def __init__(self, programs: Iterable[Program]) -> None:
        self._candidates: dict[str, dict[Puzzle, list[Program]]] = {}
        self._days: dict[tuple[str, Puzzle], Day] = {}
        self.shapes = Shapes()
        for program in programs:
            days = self._candidates.setdefault(program.solver, {})
            days.setdefault(program.puzzle, []).append(program)

    @property
    def solvers(self) -> list[str]:
        return list(dict.fromkeys([*self._candidates, *self._variants()]))

    def puzzles(self, solver: str) -> list[Puzzle]:
        variants = [] if solver in (WORKSPACE, BUNDLED) else self._variants().get(solver, [])
        return sorted({*self._candidates.get(solver, {}), *variants})

    def candidates(self, solver: str, puzzle: Puzzle) -> list[Program]:
        """The files that are named for the day, before any look inside."""
        return self._candidates.get(solver, {}).get(puzzle, [])

    def runnable(self, solver: str, puzzle: Puzzle) -> list[Program]:
        offered = self.day(solver, puzzle).programs
        if solver in (WORKSPACE, BUNDLED):
            return [each for each in offered if each.solver == solver]
        own = self.day(WORKSPACE, puzzle).programs
        found = offered or [each for each in own if each.solver == solver]
        examples = own[0].examples_path if own else None
        return [each._replace(day_examples=None if each.solve else examples) for each in found]

    def program(self, solver: str, puzzle: Puzzle) -> Program:
        if runnable := self.runnable(solver, puzzle):
            return only_one(runnable)
        raise UsageError(self.why_missing(solver, puzzle))

    def program_in(self, file: Path) -> Program | None:
        """The solution that has this file, which may be one of its two."""
        for solver, days in self._candidates.items():
            for puzzle, files in days.items():
                if any(each.path and each.path.resolve() == file.resolve() for each in files):
                    day = self.day(solver, puzzle)
                    for each in day.programs:
                        if file.resolve() in [path.resolve() for path in each.files]:
                            return each
        return None

    def why_missing(self, solver: str, puzzle: Puzzle) -> str:
        for path, reason in self.day(solver, puzzle).skipped.items():
            return f"{shown(path)} is skipped: {reason}."
        return (
            f"The {solver} solver has no {puzzle}. "
            f"`aoc new {puzzle.year} {puzzle.day}` starts one, and `aoc list` shows the rest."
        )

    def day(self, solver: str, puzzle: Puzzle) -> Day:
        if (solver, puzzle) not in self._days:
            self._days[solver, puzzle] = self._look_into(solver, puzzle)
        return self._days[solver, puzzle]

    def _look_into(self, solver: str, puzzle: Puzzle) -> Day:
        day = Day([], {})
        for file in self.candidates(solver, puzzle):
            if isinstance(found := self.shapes.describe(file), Program):
                day.programs.append(found)
            elif file.path:
                day.skipped[file.path] = found
        if solver != WORKSPACE or not day.programs or not all(s.root for s in day.programs):
            return day
        if [(each.kind, each.part_functions) for each in day.programs] == [("functions", (1, 2))]:
            return day  # the usual day, which its name can add nothing to
        from .variants import arrange

        programs, skipped = arrange(day.programs)
        # A variant that a command runs, as with PyPy, is that solver's alone.
        commanded = [
            each.path
            for days in self._candidates.values()
            for each in days.get(puzzle, [])
            if each.commands
        ]
        programs = [s for s in programs if s.solver == WORKSPACE or s.path not in commanded]
        return Day(programs, day.skipped | skipped)

    def _variants(self) -> dict[str, list[Puzzle]]:
        found: dict[str, list[Puzzle]] = {}
        for puzzle, files in self._candidates.get(WORKSPACE, {}).items():
            for each in self.day(WORKSPACE, puzzle).programs if len(files) > 1 else ():
                if each.solver != WORKSPACE:
                    found.setdefault(each.solver, []).append(puzzle)
        return found


def only_one(runnable: list[Program]) -> Program:
    if len(runnable) > 1:
        files = " and ".join(shown(each.path or each.solver) for each in runnable)
        raise UsageError(
            f"{files} each claim {runnable[0].puzzle}. Keep one, or use `exclude` in aoc.toml."
        )
    return runnable[0]
