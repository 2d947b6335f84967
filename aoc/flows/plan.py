"""Turning a choice of days and inputs into jobs."""

from collections.abc import Callable, Iterator

from aoc.cli.arguments import read_input
from aoc.cli.selection import Selection
from aoc.flows.context import Context
from aoc.model.errors import AocError, NoAccount, PuzzleLocked, SiteError, UsageError
from aoc.model.example import Example
from aoc.model.puzzle import Puzzle
from aoc.model.solution import Solution
from aoc.output import terminal
from aoc.site.accounts import DEFAULT, Account
from aoc.site.cache import cache_of
from aoc.solving.jobs import Job, example_jobs, personal_job
from aoc.workspace.catalog import only_one
from aoc.workspace.examples import read_examples


def choose_solutions(context: Context, selection: Selection, solvers: list[str]) -> list[Solution]:
    """The solutions to run, by day. Among several days, one that is missing is passed over."""
    catalog = context.catalog
    if selection.is_one_day and len(solvers) == 1:
        return [catalog.solution(solvers[0], selection.puzzles[0])]
    chosen: list[Solution] = []
    for puzzle in selection.puzzles:
        if not (puzzle.is_unlocked or puzzle in selection.named):
            continue
        offers = [runnable for name in solvers if (runnable := catalog.runnable(name, puzzle))]
        for runnable in offers:
            try:
                chosen.append(only_one(runnable))
            except UsageError as clash:
                context.carry_on_after(clash)
        if not offers and (puzzle in selection.named or catalog.candidates(solvers[0], puzzle)):
            terminal.note(catalog.why_missing(solvers[0], puzzle))
    if not chosen:
        raise UsageError("No solution fits that choice of days. `aoc list` shows what there is.")
    return chosen


class Planner:
    def __init__(self, context: Context, part: int | None = None) -> None:
        self._context = context
        self._part = part
        self._site_trouble: dict[Account | None, SiteError] = {}

    def parts(self, solution: Solution) -> tuple[int, ...]:
        return tuple(part for part in solution.puzzle.parts if self._part in (None, part))

    def examples(self, solution: Solution) -> list[Job]:
        return self._example_jobs(solution, lambda: read_examples(solution.examples_path))

    def page_examples(self, solution: Solution, account: Account | None) -> list[Job]:
        """For a solver that has no files, and so no examples of its own."""
        from aoc.site.extraction import extract_examples

        site, puzzle = self._context.site(account), solution.puzzle
        return self._example_jobs(solution, lambda: extract_examples(puzzle, site.page(puzzle)))

    def _example_jobs(self, solution: Solution, read: Callable[[], list[Example]]) -> list[Job]:
        parts = self.parts(solution)
        try:
            return example_jobs(solution, read(), parts)
        except AocError as error:
            return [Job(solution, "example", "an example", parts, obstacle=str(error))]

    def file(self, solution: Solution, name: str, text: str) -> Job:
        return Job(solution, "file", "stdin" if name == "-" else name, self.parts(solution), text)

    def personal(self, solution: Solution, account: Account | None) -> Job | None:
        """The job for an account's input. None if there is no account, and no plugin has one."""
        label, parts = account.name if account else DEFAULT, self.parts(solution)
        try:
            text = self.input(solution.puzzle, account)
        except NoAccount:
            return None
        except UsageError:
            raise
        except AocError as error:
            return Job(solution, "personal", label, parts, obstacle=str(error))
        job = personal_job(solution, label, parts, text, cache_of(account).record(solution.puzzle))
        return job._replace(token=account.token if account else None)

    def file_or_personal(
        self, solution: Solution, name: str | None, account: Account | None
    ) -> Job | None:
        if name is None:
            return self.personal(solution, account)
        return self.file(solution, name, read_input(name))

    def input(self, puzzle: Puzzle, account: Account | None) -> str:
        # Once the site has failed, a year's run must not knock 24 more times.
        if account in self._site_trouble and not cache_of(account).input(puzzle):
            raise self._site_trouble[account]
        try:
            text = self._context.hook.aoc_input(puzzle=puzzle, account=account and account.name)
        except SiteError as error:
            if not isinstance(error, PuzzleLocked):
                self._site_trouble[account] = error
            raise
        if text is None:
            raise NoAccount
        return str(text).removeprefix("\ufeff").replace("\r\n", "\n")

    def every_input(self, solution: Solution, accounts: list[Account]) -> Iterator[Job]:
        """The examples, then each account's input, which is fetched only when it is reached."""
        yield from self.examples(solution)
        for account in accounts or (None,):
            if job := self.personal(solution, account):
                yield job
