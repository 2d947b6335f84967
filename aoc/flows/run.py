"""One `aoc run`, from its request to its exit status."""

import os
import time
from collections.abc import Iterable, Iterator

from aoc.cli.arguments import read_input
from aoc.flows.context import Context
from aoc.flows.offering import disputed_days, offer_answers
from aoc.flows.plan import Planner, choose_solutions
from aoc.flows.request import Request
from aoc.model.errors import NoAccount, UsageError
from aoc.model.result import Result
from aoc.model.solution import Solution
from aoc.output import report, terminal
from aoc.solving.jobs import Job
from aoc.solving.runner import DEFAULT_TIMEOUT, run_jobs
from aoc.solving.worker.messages import Options, Output

HOW_TO_LOG_IN = "These are examples only. To run your own input, log in with `aoc login`."


def run(context: Context, request: Request) -> int:
    started = time.perf_counter()
    if request.submit and not request.accounts:
        raise NoAccount
    planner = Planner(context, request.part)
    chosen = choose_solutions(context, request.selection, request.solvers)
    solutions = [solution for solution in chosen if planner.parts(solution)]
    if not solutions:
        raise UsageError("The final day has no part two to run. Its star is claimed for you.")
    results = _solve(context, request, _jobs(planner, request, solutions))
    if not request.selection.is_one_day and not request.as_json and results:
        report.show_summary(results, time.perf_counter() - started)
    if not any(result.source != "example" for result in results):
        _explain_missing_input(request, solutions, results)
    disputed = disputed_days(results)
    has_failed = offer_answers(context, request, results, disputed)
    if request.as_json:
        terminal.print_json([report.as_json(result) for result in results])
    return int(has_failed or bool(disputed) or any(result.failed for result in results))


def _jobs(planner: Planner, request: Request, solutions: list[Solution]) -> Iterator[Job]:
    text = None if request.input_file is None else read_input(request.input_file)
    for solution in solutions:
        if request.input_file is not None and text is not None:
            yield planner.file(solution, request.input_file, text)
        elif not request.examples_only:
            yield from planner.every_input(solution, request.accounts)
        elif solution.path:
            yield from planner.examples(solution)
        else:
            yield from planner.page_examples(solution, next(iter(request.accounts), None))


def _solve(context: Context, request: Request, jobs: Iterable[Job]) -> list[Result]:
    several_days = not request.selection.is_one_day
    output: Output = "discard" if request.quiet else "capture" if several_days else "terminal"
    default_timeout = DEFAULT_TIMEOUT if several_days else 0
    options = Options(default_timeout if request.timeout is None else request.timeout, output)
    results: list[Result] = []
    width, tick = 1, None
    if several_days:
        # Every input first: while we wait for the site, nobody would watch the workers.
        jobs = list(_announced(jobs))
        total = sum(len(job.parts) for job in jobs)
        width = request.jobs or _cores()

        def tick(running: list[Job]) -> None:
            days = ", ".join(dict.fromkeys(str(job.solution.puzzle) for job in running))
            terminal.status(f"{len(results)}/{total} shown, running {days}")

    rows = report.Report(
        several_days=several_days,
        solver_width=max(map(len, request.solvers)) if len(request.solvers) > 1 else 0,
        all_examples=not several_days or request.examples_only or not request.accounts,
        rows=not request.as_json,
    )
    for result in run_jobs(jobs, options, width, tick):
        results.append(result)
        rows.show(result)
        context.hook.aoc_result(result=result, verdict=None)
    return results


def _announced(jobs: Iterable[Job]) -> Iterator[Job]:
    for job in jobs:
        terminal.status(f"Getting inputs: {job.solution.puzzle}")
        yield job


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _explain_missing_input(
    request: Request, solutions: list[Solution], results: list[Result]
) -> None:
    if not results:
        path = solutions[0].examples_path if len(solutions) == 1 else None
        terminal.note(
            "There are no examples to run." + (f" Add them to {path.name}." if path else "")
        )
    if not request.examples_only:
        terminal.note(HOW_TO_LOG_IN if results else str(NoAccount()))
