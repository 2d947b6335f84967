"""Turning a choice of days and inputs into jobs."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..examples.jobs import example_job, example_jobs
from ..examples.reader import examples_of
from ..model.errors import AocError, NoAccount, PuzzleLocked, SiteError, UsageError
from ..model.example import Example
from ..model.program import Program
from ..model.puzzle import PART_NAMES, Puzzle
from ..model.stamps import stamp
from ..running.jobs import OWN_FILE, Job
from ..site.accounts import DEFAULT, Account
from ..site.cache import Record, cache_of
from ..workspace.catalog import only_one
from .context import Context
from .look_up import look_up


class Selection(NamedTuple):
    puzzles: list[Puzzle]
    named: list[Puzzle]  # one by one, so a missing day is worth a word

    @property
    def is_one_day(self) -> bool:
        return len(self.puzzles) == len(self.named) == 1


def choose_programs(context: Context, selection: Selection, solvers: list[str]) -> list[Program]:
    """The solutions to run, by day. Among several days, one that is missing is passed over."""
    catalog = context.catalog
    if selection.is_one_day and len(solvers) == 1:
        [puzzle] = selection.puzzles
        return [catalog.program_for(solvers[0], puzzle)]
    chosen: list[Program] = []
    with_files = set(catalog.puzzles_for(solvers[0]))
    for puzzle in selection.puzzles:
        if not (puzzle.is_unlocked or puzzle in selection.named):
            continue
        names = dict.fromkeys(catalog.solver_for(name, puzzle) for name in solvers)
        offers = [runnable for name in names if (runnable := catalog.runnable(name, puzzle))]
        for runnable in offers:
            try:
                chosen.append(only_one(runnable))
            except UsageError as clash:
                context.carry_on_after(clash)
        if not offers and (puzzle in selection.named or puzzle in with_files):
            context.listener.warning(catalog.why_missing(solvers[0], puzzle))
    if not chosen:
        raise UsageError("No solution fits that choice of days. `aoc list` shows what there is.")
    return chosen


def personal_job(
    program: Program, label: str, parts: tuple[int, ...], text: str, record: Record
) -> Job:
    job = Job(program, "personal", label, parts, text, record.answers, history=record.history)
    return job._replace(is_past_part_one=1 in record.answers)


class Planner:
    def __init__(
        self,
        context: Context,
        account: Account | None,
        part: int | None = None,
        only: int | None = None,
    ) -> None:
        self._context, self._account = context, account
        self.part, self._only = part, only
        self._site_trouble: dict[object, SiteError] = {}

    def parts(self, program: Program) -> tuple[int, ...]:
        return tuple(part for part in program.puzzle.parts if self.part in (None, part))

    def examples(self, program: Program, parts: tuple[int, ...] = ()) -> list[Job]:
        return self._example_jobs(program, lambda: examples_of(program), parts)

    def page_examples(self, program: Program, account: Account | None) -> list[Job]:
        """For a solver that has no files, and so no examples of its own."""
        from ..examples.extraction import extract_examples

        site, puzzle = self._context.site(account), program.puzzle
        return self._example_jobs(program, lambda: extract_examples(puzzle, site.page(puzzle)))

    def _example_jobs(
        self, program: Program, read: Callable[[], list[Example]], parts: tuple[int, ...] = ()
    ) -> list[Job]:
        parts = parts or self.parts(program)
        try:
            examples = read()
        except AocError as error:
            return [Job(program, "example", "an example", parts, obstacle=str(error))]
        if self._only is None:
            return list(map(self.with_account, example_jobs(program, examples, parts)))
        if not 1 <= self._only <= len(examples):
            raise UsageError(f"There is no example {self._only}: the day has {len(examples)}.")
        # Asked for by its number, even a skipped example runs.
        example = examples[self._only - 1]._replace(skip="")
        if not (job := example_job(program, self._only - 1, example, parts)).parts:
            raise UsageError(f"Example {self._only} has no answer for {PART_NAMES[parts[0]]}.")
        return [self.with_account(job)]

    def file(self, program: Program, name: str, text: str) -> Job:
        return self.with_account(Job(program, "file", name, self.parts(program), text))

    def own_file(self, program: Program) -> Job | None:
        """With no login, a program that finds its input by itself runs on the file that it has."""
        if (
            program.root
            and not program.commands
            and (program.kind.runs_itself or program.kind.reads_for_itself)
        ):
            return self.file(program, OWN_FILE, "")
        return None

    def personal(self, program: Program, account: Account | None) -> Job | None:
        """The job for an account's input. None if there is no account, and no plugin has one."""
        label, parts = account.name if account else DEFAULT, self.parts(program)
        try:
            text = self.input(program.puzzle, account)
        except NoAccount:
            return None
        except UsageError:
            raise
        except AocError as error:
            return Job(program, "personal", label, parts, obstacle=str(error))
        cache = cache_of(account)
        job = personal_job(program, label, parts, text, cache.record(program.puzzle))
        stamps = frozenset([stamp(cache.input_path(program.puzzle))])
        return job._replace(stamps=stamps, look_up=self._look_up_for(account))

    def with_account(self, job: Job) -> Job:
        """A job that is not for the account's input may still need to know about the account."""
        job = job._replace(look_up=self._look_up_for(self._account))
        if self._account and job.program.gives_both_parts:
            return job._replace(
                is_past_part_one=cache_of(self._account).stars(job.program.puzzle) > 0
            )
        return job

    def _look_up_for(self, account: Account | None) -> Callable[[str, Puzzle], object]:
        return partial(look_up, self._context.site(account))

    def file_or_personal(
        self, program: Program, file: tuple[str, str] | None, account: Account | None
    ) -> Job | None:
        return self.file(program, *file) if file else self.personal(program, account)

    def input(self, puzzle: Puzzle, account: Account | None) -> str:
        # Once the site has failed, a year's run must not knock 24 more times.
        trouble = self._site_trouble.get(account) or self._site_trouble.get((account, puzzle))
        if trouble and not cache_of(account).input(puzzle):
            raise trouble
        try:
            text = self._context.hook.aoc_input(puzzle=puzzle, account=account and account.name)
        except SiteError as error:
            self._site_trouble[
                (account, puzzle) if isinstance(error, PuzzleLocked) else account
            ] = error
            raise
        if text is None:
            raise NoAccount
        return str(text).removeprefix("\ufeff").replace("\r\n", "\n")

    def forget_site_trouble(self) -> None:
        self._site_trouble.clear()
