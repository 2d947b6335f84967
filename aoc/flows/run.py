"""A request and its results, for `aoc run`, `aoc watch` and `aoc submit`."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..kinds.ways import run_jobs
from ..model.errors import SiteError
from ..model.program import Program
from ..model.puzzle import Puzzle
from ..model.result import Result
from ..model.stamps import Stamp, stamp
from ..running.jobs import Job
from ..running.runner import DEFAULT_TIMEOUT, Tick
from ..running.worker.messages import Options, Output
from ..running.worker.pool import Pool, edited
from ..running.worker.worker import Worker
from ..site.accounts import Account
from ..site.cache import cache_of
from ..site.stars import catch_up_with_stars
from .context import Context
from .plan import Planner, Selection

Parts = tuple[int, ...]


class Request(NamedTuple):
    selection: Selection
    solvers: list[str]
    accounts: list[Account]
    examples_only: bool = False
    submit: bool | None = None  # None leaves it to the `submit` setting
    timeout: float | None = None
    part: int | None = None
    input_file: tuple[str, str] | None = None  # its name and its text
    force: bool = False
    jobs: int | None = None
    quiet: bool = False
    debug: bool = False
    sample_every: float = 0  # seconds between the profiler's looks
    shows_profile: bool = False
    only: int | None = None  # the number of the one example to run


class Run:
    """The results of a request. It knows what each came from."""

    def __init__(self, context: Context, request: Request, pool: Pool, tick: Tick | None = None):
        self.context, self.request, self.pool, self.tick = context, request, pool, tick
        self.planner = Planner(
            context, next(iter(request.accounts), None), request.part, request.only
        )
        self.begin()

    def begin(self) -> None:
        self._results: dict[object, Result] = {}
        self._by_part: dict[object, dict[object, Result]] = defaultdict(dict)
        self._library_times: dict[object, dict[str, int]] = {}
        self._jobs: dict[object, Job] = {}
        self.pool.forget_run()
        self.stamps = set(self.context.stamps)  # of every file that has been read so far
        self._example_files: dict[tuple[str, Puzzle, int], Stamp] = {}
        self._inputs: dict[tuple[str, Puzzle, str], tuple[Account | None, str]] = {}

    def notice_stars(self, puzzle: Puzzle) -> None:
        """Learn the answers for stars that were won in the browser."""
        if self.request.examples_only or self.request.input_file:
            return
        for account in self.request.accounts:
            try:
                catch_up_with_stars(self.context.site(account), puzzle)
            except SiteError as error:
                self.context.listener.warning(f"Your answers to {puzzle} were not read. {error}")

    def add_part_two_examples(self, solver: str, puzzle: Puzzle, account: Account | None) -> None:
        """However the first star came, the examples that it brought must be run."""
        if self.context.workspace and cache_of(account).page(puzzle, stars=1):
            from ..examples.from_page import add_part_two_examples

            day = self.context.catalog.with_examples(solver, puzzle)
            add_part_two_examples(day, self.context.site(account))

    def example_jobs(self, program: Program, parts: Parts) -> list[Job]:
        if self.request.input_file:
            return []
        if not program.examples_path:
            if not self.request.examples_only:
                return []
            return self.planner.page_examples(program, next(iter(self.request.accounts), None))
        self.stamps.add(file := stamp(program.examples_path))
        self._example_files |= {(program.solver, program.puzzle, part): file for part in parts}
        return self.planner.examples(program, parts)

    def input_jobs(
        self, program: Program, parts: Parts, accounts: Sequence[Account | None] = ()
    ) -> list[Job]:
        if self.request.input_file:
            return [self.planner.file(program, *self.request.input_file)]
        jobs = []
        if not self.request.examples_only:
            for account in accounts or self.request.accounts or (None,):
                if job := self.planner.personal(program, account):
                    self._inputs[program.solver, program.puzzle, job.label] = account, job.text
                if job := job or self.planner.own_file(program):
                    jobs.append(job._replace(parts=parts))
        return jobs

    def solve(self, jobs: Iterable[Job], *, quiet: bool = False) -> list[Result]:
        """Run the jobs and report each result, which takes the place of any earlier one."""
        jobs, results = [self._stamped(job) for job in jobs], []
        for job in jobs:
            subjects = (
                (job.program.puzzle, p, job.program.solver, job.source, job.label)
                for p in job.parts
            )
            self._jobs |= dict.fromkeys(subjects, job)
        for result in self.run_jobs(jobs, quiet=quiet):
            results.append(result)
            self._library_times[result.subject] = self.pool.library_times
            self.keep(result)
            self.context.listener.result(result)
            self.context.hook.aoc_result(result=result, verdict=None)
        self._remember_own_inputs([Path(each.own_input) for each in results if each.own_input])
        return results

    def _remember_own_inputs(self, paths: list[Path]) -> None:
        if paths and (workspace := self.context.workspace):
            from ..running.seen_files import INPUTS, remember

            root = workspace.root
            remember(root, INPUTS, [str(path) for path in paths if path.is_relative_to(root)])

    def run_jobs(self, jobs: list[Job], *, quiet: bool) -> Iterator[Result]:
        request, is_one_day = self.request, self.request.selection.is_one_day
        output: Output = "terminal" if is_one_day else "capture"
        output = "discard" if quiet or request.quiet else output
        timeout = request.timeout
        if timeout is None:
            timeout = 0 if is_one_day else DEFAULT_TIMEOUT
        debug = request.debug and output == "terminal"
        options = Options(timeout, output, debug=debug, sample_every=request.sample_every)
        width = 1 if is_one_day else request.jobs or cores()
        for result in run_jobs(jobs, options, self.pool, width, self._on_tick):
            self.stamps |= result.stamps
            yield result

    def examples_stamp(self, program: Program, part: int) -> Stamp | None:
        return self._example_files.get((program.solver, program.puzzle, part))

    def accept_examples(self, program: Program, old: Stamp, new: Stamp) -> None:
        """Take our own change to the examples file as read. The caller mends the results."""
        self.stamps = self.stamps - {old} | {new}
        for part in program.puzzle.parts:
            if self.examples_stamp(program, part) == old:
                self._example_files[program.solver, program.puzzle, part] = new

    def keep(self, result: Result) -> None:
        self._results[result.subject] = result
        self._by_part[result.puzzle, result.solver, result.part][result.subject] = result

    @property
    def results(self) -> list[Result]:
        return list(self._results.values())

    def results_of(self, owner: Program | Result, part: int) -> list[Result]:
        return list(self._by_part[owner.puzzle, owner.solver, part].values())

    def examples_of(self, result: Result) -> list[Result]:
        return [r for r in self.results_of(result, result.part) if r.source == "example"]

    def changes_under(self, result: Result) -> list[str]:
        """What has changed, of all that the answer was computed from or checked against."""
        return self.changes_to_answer(result) or self._changes_to_examples(result)

    def forget_examples_of(self, result: Result) -> None:
        for stale in self.examples_of(result):
            del (
                self._results[stale.subject],
                self._by_part[stale.puzzle, stale.solver, stale.part][stale.subject],
            )

    def is_own(self, subject: Program | Result) -> bool:
        """Other solvers are there to compare with, so only the first one's answers are ours."""
        return subject.solver == self.context.catalog.solver_for(
            self.request.solvers[0], subject.puzzle
        )

    def current(self, result: Result) -> Result:
        return self._results[result.subject]

    def job_of(self, result: Result) -> Job:
        return self._jobs[result.subject]

    def account_of(self, result: Result) -> Account | None:
        return self._inputs[result.solver, result.puzzle, result.label][0]

    def changes_to_answer(self, result: Result) -> list[str]:
        # What an example read, the input may have read in a way that we cannot see.
        runs = [result] if result.is_typed else [result, *self.examples_of(result)]
        if files := self.pool.changed(each for run in runs for each in run.stamps):
            return files
        if files := self.changes_not_polled(result):
            return files
        if source := self._inputs.get((result.solver, result.puzzle, result.label)):
            account, text = source
            if self.planner.input(result.puzzle, account) != text:  # a plugin's has no file
                return ["your input"]
        return []

    def changes_not_polled(self, result: Result) -> list[str]:
        libraries = self._library_times.get(result.subject, {})
        return self.pool.changed(result.late_stamps) or edited(libraries)

    def _changes_to_examples(self, result: Result) -> list[str]:
        file = self._example_files.get((result.solver, result.puzzle, result.part))
        stamps = [each for example in self.examples_of(result) for each in example.stamps]
        return self.pool.changed([file, *stamps] if file else stamps)

    def _stamped(self, job: Job) -> Job:
        files = job.program.files
        if job.program.commands:
            from ..workspace.sources import sources_of

            files += sources_of(job.program)
        code = (stamp(file, is_code=True) for file in files)
        job = job._replace(stamps=job.stamps.union(code, self.context.stamps))
        self.stamps |= job.stamps
        return job

    def _on_tick(self, workers: list[Worker]) -> None:
        self.stamps.update(*(worker.stamps for worker in workers))
        self.context.listener.running(workers)
        if self.tick:
            self.tick(workers)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
