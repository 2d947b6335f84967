"""The one run loop, for `aoc run`, `aoc watch` and `aoc submit`."""

import os
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..model.errors import NoAccount, SiteError, UsageError
from ..model.program import Program
from ..model.puzzle import Puzzle
from ..model.result import Result
from ..model.stamps import Stamp, changed, stamp
from ..plugins.builtin import add_part_two_examples
from ..running.jobs import Job
from ..running.runner import DEFAULT_TIMEOUT, Tick, run_jobs
from ..running.worker.messages import Options, Output
from ..running.worker.pool import Pool, Worker
from ..site.accounts import Account
from ..site.cache import cache_of
from ..site.stars import catch_up_with_stars
from .context import Context
from .plan import Planner, Selection, choose_programs

HOW_TO_LOG_IN = "These are examples only. To run your own input, log in with `aoc login`."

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
    only: int | None = None  # the number of the one example to run


class Run:
    """The results of a request. It knows what each came from, and can bring one up to date."""

    def __init__(self, context: Context, request: Request, pool: Pool, tick: Tick | None = None):
        self.context, self.request, self.pool, self.tick = context, request, pool, tick
        self.planner = Planner(
            context, next(iter(request.accounts), None), request.part, request.only
        )
        self.begin()

    def begin(self) -> None:
        self._results: dict[object, Result] = {}
        # Until this run has shown what it writes, it is taken to write what the last one did.
        self.written_before, self.pool.written = self.pool.written, set()
        self.stamps = set(self.context.stamps)  # of every file that has been read so far
        self._example_files: dict[tuple[str, Puzzle, int], Stamp] = {}
        self._inputs: dict[tuple[str, Puzzle, str], tuple[Account | None, str]] = {}

    def solve_all(self) -> None:
        request, started = self.request, time.perf_counter()
        chosen = choose_programs(self.context, request.selection, request.solvers)
        if not (programs := [program for program in chosen if self.planner.parts(program)]):
            raise UsageError("The final day has no part two to run. Its star is claimed for you.")
        jobs: list[Job] = []
        for program in programs:
            parts = self.planner.parts(program)
            self.notice_stars(program.puzzle)
            if request.selection.is_one_day:
                self._add_new_examples(program.puzzle)
                # The examples do not wait for the input to be fetched.
                examples = self.example_jobs(program, parts)
                per_input = 1 if program.gives_both_parts else len(parts)
                inputs = 0 if request.examples_only else per_input
                self.pool.prepare(bool(examples) + inputs, program)
                self.solve(examples)
                self.solve(self.input_jobs(program, parts))
            else:
                # Every input first: while we wait for the site, nobody would watch the workers.
                self.context.listener.progress(f"Getting inputs: {program.puzzle}")
                jobs += self.example_jobs(program, parts) + self.input_jobs(program, parts)
        self.solve(jobs)
        for program in programs:
            self.check_guesses(program, self.planner.parts(program))
        self.context.listener.finished(self.results, time.perf_counter() - started)
        if all(result.source == "example" for result in self.results):
            self._explain_missing_input(programs)

    def notice_stars(self, puzzle: Puzzle) -> None:
        """Learn the answers for stars that were won in the browser."""
        if self.request.examples_only or self.request.input_file:
            return
        for account in self.request.accounts:
            try:
                catch_up_with_stars(self.context.site(account), puzzle)
            except SiteError as error:
                self.context.listener.warning(f"Your answers to {puzzle} were not read. {error}")

    def _add_new_examples(self, puzzle: Puzzle) -> None:
        """A first star from the browser brings part two's examples too."""
        workspace, account = self.context.workspace, next(iter(self.request.accounts), None)
        cache = cache_of(account)
        if workspace and cache.stars(puzzle) == 1 and cache.page(puzzle, stars=1):
            with suppress(OSError):  # sending part two tries again, and does not go on without
                add_part_two_examples(workspace, puzzle, self.context.site(account))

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
                    jobs.append(job._replace(parts=parts))
        return jobs

    def solve(self, jobs: Iterable[Job], *, quiet: bool = False) -> list[Result]:
        """Run the jobs and report each result, which takes the place of any earlier one."""
        request, is_one_day = self.request, self.request.selection.is_one_day
        output: Output = "terminal" if is_one_day else "capture"
        output = "discard" if quiet or request.quiet else output
        timeout = request.timeout
        if timeout is None:
            timeout = 0 if is_one_day else DEFAULT_TIMEOUT
        options = Options(timeout, output, debug=request.debug and output == "terminal")
        width = 1 if is_one_day else request.jobs or _cores()
        jobs = [self._stamped(job) for job in jobs]
        results = []
        for result in run_jobs(jobs, options, self.pool, width, self._on_tick):
            results.append(result)
            self.stamps |= result.stamps
            self.keep(result)
            self.context.listener.result(result)
            self.context.hook.aoc_result(result=result, verdict=None)
        return results

    def check_guesses(self, program: Program, parts: Parts) -> None:
        """After the real input, which need not wait for a search."""
        results = [result for part in parts for result in self.results_of(program, part)]
        is_own = program.examples_path and program.solver == self.request.solvers[0]
        if is_own and any(r.guessed and r.expected for r in results):
            from .guessed_examples import check_guesses

            check_guesses(self, program, parts)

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

    @property
    def results(self) -> list[Result]:
        return list(self._results.values())

    def results_of(self, owner: Program | Result, part: int) -> list[Result]:
        subject = (owner.puzzle, owner.solver, part)
        return [r for r in self._results.values() if (r.puzzle, r.solver, r.part) == subject]

    def examples_of(self, result: Result) -> list[Result]:
        return [r for r in self.results_of(result, result.part) if r.source == "example"]

    def changed(self, stamps: Iterable[Stamp]) -> list[str]:
        written = self.pool.written | self.written_before
        return changed(each for each in stamps if each[0] not in written)

    def changes_under(self, result: Result) -> list[str]:
        """What has changed, of all that the answer was computed from or checked against."""
        return self._changes_to_answer(result) or self._changes_to_examples(result)

    def run_again(self, result: Result) -> Result:
        """Run what is out of date, which may be the examples alone."""
        is_answer_stale = bool(self._changes_to_answer(result))
        self.context.reload(self.pool)
        self.pool.prepare(0)
        program = self.context.catalog.program(result.solver, result.puzzle)
        parts = (result.part,)
        for stale in self.examples_of(result):
            del self._results[stale.subject]
        self.solve(self.example_jobs(program, parts))
        if is_answer_stale:
            account, _ = self._inputs[result.solver, result.puzzle, result.label]
            [result] = self.solve(self.input_jobs(program, parts, [account]))
        self.check_guesses(program, parts)
        return result

    def _changes_to_answer(self, result: Result) -> list[str]:
        # What an example read, the input may have read in a way that we cannot see.
        runs = [result] if result.is_typed else [result, *self.examples_of(result)]
        if files := self.changed(each for run in runs for each in run.stamps):
            return files
        if not result.is_typed and (files := self.pool.edited_libraries()):
            return files
        if source := self._inputs.get((result.solver, result.puzzle, result.label)):
            account, text = source
            if self.planner.input(result.puzzle, account) != text:  # a plugin's has no file
                return ["your input"]
        return []

    def _changes_to_examples(self, result: Result) -> list[str]:
        file = self._example_files.get((result.solver, result.puzzle, result.part))
        stamps = [each for example in self.examples_of(result) for each in example.stamps]
        return self.changed([file, *stamps] if file else stamps)

    def _stamped(self, job: Job) -> Job:
        own = [stamp(job.program.path)] if job.program.path else []
        job = job._replace(stamps=job.stamps.union(own, self.context.stamps))
        self.stamps |= job.stamps
        return job

    def _on_tick(self, workers: list[Worker]) -> None:
        self.stamps.update(*(worker.stamps for worker in workers))
        self.context.listener.running(workers)
        if self.tick:
            self.tick(workers)

    def _explain_missing_input(self, programs: list[Program]) -> None:
        warn = self.context.listener.warning
        if not self.results:
            path = programs[0].examples_path if len(programs) == 1 else None
            warn("There are no examples to run." + (f" Add them to {path.name}." if path else ""))
        if not self.request.examples_only:
            warn(HOW_TO_LOG_IN if self.results else str(NoAccount()))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
