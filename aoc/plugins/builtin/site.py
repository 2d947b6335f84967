"""What comes from the site: the input, and the examples that a star brings."""

from contextlib import suppress

from ...model.puzzle import Puzzle
from ...model.result import Result
from ...model.verdict import Verdict
from ...site.accounts import find_account
from ...site.client import Site
from ...workspace.catalog import Catalog
from ...workspace.discovery import own_solutions
from ...workspace.root import Workspace
from ..hookspecs import hookimpl


class SiteInput:
    def __init__(self, workspace: Workspace | None) -> None:
        self._contact = workspace.settings.contact if workspace else ""

    @hookimpl(trylast=True)
    def aoc_input(self, puzzle: Puzzle, account: str | None) -> str | None:
        if account is None:
            return None
        return Site(find_account(account), self._contact).input(puzzle)


class PartTwoExamples:
    def __init__(self, workspace: Workspace | None) -> None:
        self._workspace = workspace

    def aoc_result(self, result: Result, verdict: Verdict | None) -> None:
        workspace, puzzle = self._workspace, result.puzzle
        if workspace and verdict and verdict.is_right and result.part == 1 and not puzzle.is_final:
            from ...examples.from_page import add_part_two_examples

            day = Catalog(own_solutions(workspace), workspace).with_examples(result.solver, puzzle)
            with suppress(OSError):  # the star is won, and sending part two tries again
                add_part_two_examples(
                    day, Site(find_account(result.label), workspace.settings.contact)
                )
