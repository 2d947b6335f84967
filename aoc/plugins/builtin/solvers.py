"""The days of the workspace, the bundled ones, those installed for aocd, and their kinds."""

from typing import Any

from ...model.program import Kind, Solution
from ...model.puzzle import event_years, puzzles_of
from ...workspace.catalog import built_in_kind
from ...workspace.discovery import bundled_solutions, own_solutions
from ...workspace.root import Workspace
from ..entry_points import AOCD_SOLVERS, EntryPoint, distinctly_named
from ..hookspecs import hookimpl

OUR_AOCD_SOLVER = "aoc-runner"


class WorkspaceDays:
    def aoc_solvers(self, workspace: Workspace | None) -> list[Solution]:
        return own_solutions(workspace) if workspace else []


class Kinds:
    @hookimpl(trylast=True)
    def aoc_kind(self, solution: Solution, workspace: Workspace | None) -> Kind | None:
        return built_in_kind(solution, workspace)


class BundledDays:
    def aoc_solvers(self) -> list[Solution]:
        return bundled_solutions()


class AocdSolvers:
    def aoc_solvers(self) -> list[Solution]:
        """An aocd entry point does not say which days it has."""
        return [
            Solution(entry.name, puzzle, solve=AocdSolver(entry))
            for entry in aocd_solvers()
            for year in event_years()
            for puzzle in puzzles_of(year)
        ]


def aocd_solvers() -> list[EntryPoint]:
    return [entry for entry in distinctly_named(AOCD_SOLVERS) if entry.name != OUR_AOCD_SOLVER]


class AocdSolver:
    """Loads its entry point at the last moment, so that the import happens in a worker."""

    def __init__(self, entry: EntryPoint) -> None:
        self.entry = entry
        self.package = entry.target.partition(":")[0].partition(".")[0].strip()

    def __call__(self, **arguments: object) -> Any:
        return self.entry.load()(**arguments)
