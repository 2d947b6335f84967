"""Every solution on offer. A day's files are looked into only when that day is asked for."""

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ..examples.misnamed import look_alikes
from ..kinds.detection import kind_of_file
from ..model.errors import AocError, UsageError
from ..model.files import shown
from ..model.program import BUNDLED, WORKSPACE, Kind, Program, Python, Solution
from ..model.puzzle import Puzzle
from .python import python_of
from .root import Workspace

_NO_SOLUTION = "it has no part functions and runs nothing; if it is a day, add a `part_one`"
_NOTEBOOK = "it is a notebook; save it as a Python file, or add a plugin that runs notebooks"


class Day(NamedTuple):
    programs: list[Program]  # of the workspace: the day, and then its variants
    skipped: dict[Path, str]  # the files that are no solution, and why


def built_in_kind(solution: Solution, workspace: Workspace | None) -> Kind | None:
    if solution.solve or not solution.path:
        return Kind("callable")
    if workspace and solution.solver in workspace.settings.solvers:
        return Kind("command")
    return None if solution.path.suffix == ".ipynb" else kind_of_file(solution.path)


class Catalog:
    def __init__(
        self,
        solutions: Iterable[Solution],
        workspace: Workspace | None,
        kind_of: Callable[..., Kind | None] = built_in_kind,
    ) -> None:
        self._workspace, self._kind_of = workspace, kind_of
        self._commands = workspace.settings.solvers if workspace else {}
        usual = workspace and (workspace.settings.solver or WORKSPACE)
        self._usual = usual if usual in (WORKSPACE, *self._commands) else None
        self._candidates: dict[str, dict[Puzzle, list[Solution]]] = {}
        self._folders: dict[Path, list[str]] = {}
        self._days: dict[tuple[str, Puzzle], Day] = {}
        for solution in solutions:
            days = self._candidates.setdefault(solution.solver, {})
            days.setdefault(solution.puzzle, []).append(solution)

    @property
    def solvers(self) -> list[str]:
        return list(dict.fromkeys([*self._candidates, *self._commands, *self._variants()]))

    def puzzles(self, solver: str) -> list[Puzzle]:
        variants = [] if solver in (WORKSPACE, BUNDLED) else self._variants().get(solver, [])
        return sorted({*self._candidates.get(solver, {}), *variants})

    def solver_for(self, solver: str, puzzle: Puzzle) -> str:
        """Where the usual solver has no file and just one other of the workspace has, that one."""
        if solver != self._usual or self.candidates(solver, puzzle):
            return solver
        others = [name for name in (WORKSPACE, *self._commands) if self.candidates(name, puzzle)]
        return others[0] if len(others) == 1 else solver

    def puzzles_for(self, solver: str) -> list[Puzzle]:
        """With the days that other solvers may stand in for."""
        others = [WORKSPACE, *self._commands] if solver == self._usual else []
        return sorted({puzzle for name in (solver, *others) for puzzle in self.puzzles(name)})

    def candidates(self, solver: str, puzzle: Puzzle) -> list[Solution]:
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

    def program_for(self, solver: str, puzzle: Puzzle) -> Program:
        """That solver's, or the one's that stands in for it."""
        return self.program(self.solver_for(solver, puzzle), puzzle)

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
        if skipped := self.day(solver, puzzle).skipped:
            path = min(skipped, key=lambda each: each.stem == "__init__")
            return f"{shown(path)} is skipped: {skipped[path]}."
        if solver == self._usual and (
            others := [n for n in self._commands if self.candidates(n, puzzle)]
        ):
            return (
                f"The {solver} solver has no {puzzle}. Choose {' or '.join(others)} with --solver."
            )
        option = f" --solver {solver}" if solver in self._commands and solver != self._usual else ""
        return (
            f"The {solver} solver has no {puzzle}. "
            f"`aoc new {puzzle.year} {puzzle.day}{option}` starts one. `aoc list` has the rest."
        )

    def day(self, solver: str, puzzle: Puzzle) -> Day:
        if (solver, puzzle) not in self._days:
            self._days[solver, puzzle] = self._look_into(solver, puzzle)
        return self._days[solver, puzzle]

    def with_examples(self, solver: str, puzzle: Puzzle) -> Program | None:
        """The program beside which the page's examples go, when this solver is in use."""
        found = [*self.runnable(solver, puzzle), *self.runnable(WORKSPACE, puzzle)]
        return next((each for each in found if each.root), None)

    def _look_into(self, solver: str, puzzle: Puzzle) -> Day:
        day = Day([], {})
        for solution in self.candidates(solver, puzzle):
            if isinstance(found := self._program_of(solution), Program):
                day.programs.append(found)
            elif solution.path:
                day.skipped[solution.path] = found
        if solver != WORKSPACE or not day.programs or not all(each.root for each in day.programs):
            return day
        [first, *others] = day.programs
        if first.kind.is_called and first.kind.parts == (1, 2) and not (others or first.part):
            return day  # the usual day, which its name can add nothing to
        from .variants import arrange

        programs, skipped = arrange(day.programs)
        # A variant that a command runs, as with PyPy, is that solver's alone.
        commanded = [each.path for name in self._commands for each in self.candidates(name, puzzle)]
        programs = [
            each for each in programs if each.solver == WORKSPACE or each.path not in commanded
        ]
        return Day(programs, day.skipped | skipped)

    def _program_of(self, solution: Solution) -> Program | str:
        """Or else why the file is no solution."""
        try:
            kind = self._kind_of(solution=solution, workspace=self._workspace)
        except OSError as error:
            return f"it cannot be read ({error.strerror})"
        except AocError as error:
            return str(error).removesuffix(".")
        if not kind:
            is_notebook = solution.path and solution.path.suffix == ".ipynb"
            return _NOTEBOOK if is_notebook else _NO_SOLUTION
        program, workspace = Program(*solution, kind), self._workspace
        if not (workspace and program.path and not program.solve):
            return program
        program = program._replace(examples_files=self._examples_beside(program.path))
        assert program.path
        if program.solver in self._commands:
            return program._replace(root=workspace.root, commands=self._commands[program.solver])
        if program.solver != WORKSPACE or not program.path.is_relative_to(workspace.root):
            return program
        own = workspace.settings.for_file(program.path.relative_to(workspace.root).as_posix())
        kind = kind._replace(name=own.kind) if own.kind and not kind.source else kind
        return program._replace(
            kind=kind, root=workspace.root, python=self._python, settings=own, part=own.part
        )

    def _examples_beside(self, code: Path) -> tuple[Path, ...]:
        if code.parent not in self._folders:
            self._folders[code.parent] = sorted(os.listdir(code.parent))
        return tuple(look_alikes(code, self._folders[code.parent]))

    @cached_property
    def _python(self) -> Python | None:
        return python_of(self._workspace) if self._workspace else None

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
