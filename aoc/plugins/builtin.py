"""The built-in users of the hooks."""

import re
from contextlib import suppress
from typing import Any

from ..model.errors import AocError
from ..model.program import WORKSPACE, Program
from ..model.puzzle import Puzzle, event_years, puzzles_of
from ..model.result import Guess, Result
from ..model.verdict import Verdict
from ..site.accounts import find_account
from ..site.client import Site
from ..workspace.catalog import Catalog
from ..workspace.discovery import bundled_solutions, own_solutions, workspace_solutions
from ..workspace.root import Workspace
from .entry_points import AOCD_SOLVERS, EntryPoint, distinctly_named
from .hookspecs import hookimpl

OUR_AOCD_SOLVER = "aoc-runner"


def aocd_solvers() -> list[EntryPoint]:
    return [entry for entry in distinctly_named(AOCD_SOLVERS) if entry.name != OUR_AOCD_SOLVER]


class AocdSolver:
    """Loads its entry point at the last moment, so that the import happens in a worker."""

    def __init__(self, entry: EntryPoint) -> None:
        self.entry = entry
        self.package = entry.target.partition(":")[0].partition(".")[0].strip()

    def __call__(self, **arguments: object) -> Any:
        return self.entry.load()(**arguments)


class Builtin:
    def __init__(self, workspace: Workspace | None) -> None:
        self._workspace = workspace
        self._contact = workspace.settings.contact if workspace else ""

    def aoc_solvers(self, workspace: Workspace | None) -> list[Program]:
        # An aocd entry point does not say which days it has.
        from_aocd = [
            Program(solve.entry.name, puzzle, solve=solve)
            for solve in map(AocdSolver, aocd_solvers())
            for year in event_years()
            for puzzle in puzzles_of(year)
        ]
        own = own_solutions(workspace) if workspace else []
        return own + bundled_solutions() + from_aocd

    @hookimpl(trylast=True)
    def aoc_input(self, puzzle: Puzzle, account: str | None) -> str | None:
        if account is None:
            return None
        return Site(find_account(account), self._contact).input(puzzle)

    def aoc_check_answer(self, guess: Guess) -> str | None:
        answer = guess.answer.text
        for result in guess.examples:
            if result.misses_its_answer and not result.guessed:
                return f"{result.label} fails"
        for result in guess.examples:
            if result.misses_its_answer and result.expected is not None:
                return (
                    f"{result.label} fails, but it is a guess and may be what is wrong "
                    "(`aoc example` mends it)"
                )
        if answer in guess.example_answers:
            return f"{answer} is also an example's answer"
        is_grouped = re.fullmatch(r"\d{1,3}([,_ ]\d{3})+", answer)
        if is_grouped and guess.example_answers and all(map(str.isdecimal, guess.example_answers)):
            return f"{answer} has separators, and the example's answer is a plain number"
        if guess.part == 2 and answer == guess.part_one:
            return f"{answer} is also part one's answer"
        if answer.removeprefix("-").isdecimal() and (answer[0] == "-" or not answer.strip("0")):
            return f"{answer} is not above zero, and answers nearly always are"
        return None

    def aoc_result(self, result: Result, verdict: Verdict | None) -> None:
        """When a star opens part two, add its examples to the day's file."""
        workspace, puzzle = self._workspace, result.puzzle
        opened = verdict and verdict.is_right and result.part == 1 and not puzzle.is_final
        if workspace and opened and result.solver == WORKSPACE:
            with suppress(OSError):  # the star is won, and sending part two tries again
                site = Site(find_account(result.label), self._contact)
                add_part_two_examples(workspace, puzzle, site)


def add_part_two_examples(workspace: Workspace, puzzle: Puzzle, site: Site) -> None:
    from ..examples.from_page import add_page_examples

    with suppress(AocError):  # a broken file counts as a failed example when it is run
        day = Catalog(workspace_solutions(workspace)).program(WORKSPACE, puzzle)
        if day.examples_path and day.examples_path.exists():
            add_page_examples(day, site.page(puzzle))
