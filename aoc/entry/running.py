"""One `aoc run`, from its request to its exit status."""

import os
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aoc.entry.context import Context
from aoc.entry.planning import Planner, choose_solutions
from aoc.entry.selection import Selection, read_input
from aoc.model.errors import NoAccount, UsageError
from aoc.model.puzzle import PART_NAMES, Puzzle
from aoc.model.result import Result
from aoc.output import report, terminal
from aoc.site.accounts import Account
from aoc.solving.jobs import Job
from aoc.solving.runner import DEFAULT_TIMEOUT, run_jobs
from aoc.solving.solution import Solution
from aoc.solving.worker.messages import Options, Output

HOW_TO_LOG_IN = "These are examples only. To run your own input, log in with `aoc login`."


class Request(NamedTuple):
    selection: Selection
    solvers: list[str]
    accounts: list[Account]
    examples_only: bool
    submit: bool | None  # None leaves it to the `submit` setting
    timeout: float | None
    part: int | None = None
    input_file: str | None = None
    force: bool = False
    jobs: int | None = None
    as_json: bool = False
    quiet: bool = False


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
    disputed = _disputed(results)
    has_failed = _send(context, request, results, disputed)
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


def _disputed(results: list[Result]) -> set[Puzzle]:
    """The days on which solvers disagree, which are named on the way."""
    answers: dict[tuple[Puzzle, int, str], dict[str, str]] = {}
    for result in results:
        if result.answer and result.source != "example":
            subject = result.puzzle, result.part, result.label
            answers.setdefault(subject, {})[result.solver] = result.answer.text
    disputed = set()
    for (puzzle, part, _), by_solver in answers.items():
        if len(set(by_solver.values())) > 1:
            disputed.add(puzzle)
            claims = ", ".join(f"{solver} says {text}" for solver, text in by_solver.items())
            terminal.error(f"The solvers disagree on {puzzle}, {PART_NAMES[part]}: {claims}.")
    return disputed


def _send(context: Context, request: Request, results: list[Result], disputed: set[Puzzle]) -> bool:
    """Send what the request and the settings allow. True if something was refused or failed."""
    is_one_day = request.selection.is_one_day
    habit = context.settings.submit if is_one_day else "never"
    habit = {True: "always", False: "never", None: habit}[request.submit]
    # Other solvers are there to compare with, so only the first one's answers are ours to send.
    own = [r for r in results if r.source == "personal" and r.solver == request.solvers[0]]
    new = [r for r in own if r.answer and r.expected is None and r.puzzle not in disputed]
    if habit == "never" or (habit == "ask" and (request.as_json or not terminal.is_interactive())):
        is_sendable = any(r.answer and not (r.failed or r.answer.flaw) for r in new)
        if is_sendable and request.accounts and request.submit is None and not request.as_json:
            terminal.note("Nothing was sent. Add --submit to send new answers.")
        return False
    solved = [r for r in own if habit == "always" and r.puzzle.is_final and r.status == "right"]
    if not new and not solved:
        return False

    from aoc.entry.offering import Offer

    has_failed = False
    for account in request.accounts:
        offer = Offer(context, account, ask=habit == "ask", force=request.force)
        offer.claim_last_stars(solved)
        offer.send(new, results)
        has_failed |= offer.failed
    return has_failed
