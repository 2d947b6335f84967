"""The steps of a run: the examples, the input, and the checks on what they gave."""

import time
from contextlib import suppress

from ..examples.jobs import example_label
from ..examples.reader import examples_of
from ..kinds.ways import get_ready
from ..model.errors import AocError, NoAccount, UsageError
from ..model.program import Program
from ..model.result import Result
from ..running.jobs import Job
from ..site.cache import cache_of
from .plan import choose_programs
from .run import Parts, Run

_NOT_COMPARED = "the main block has not given its answer yet"
_CURE = 'if that is right, set kind = "script"'


def solve_all(run: Run) -> None:
    request, listener, started = run.request, run.context.listener, time.perf_counter()
    chosen = choose_programs(run.context, request.selection, request.solvers)
    if not (programs := [program for program in chosen if run.planner.parts(program)]):
        raise UsageError("The final day has no part two to run. Its star is claimed for you.")
    jobs: list[Job] = []
    for program in programs:
        parts = run.planner.parts(program)
        run.notice_stars(program.puzzle)
        if request.selection.is_one_day:
            _solve_one_day(run, program, parts)
        else:
            # Every input first: while we wait for the site, nobody would watch the workers.
            listener.progress(f"Getting inputs: {program.puzzle}")
            jobs += run.example_jobs(program, parts) + run.input_jobs(program, parts)
    run.solve(jobs)
    for program in programs:
        check_guesses(run, program, run.planner.parts(program))
    compare_with_main_blocks(run, run.results)
    listener.finished(run.results, time.perf_counter() - started)
    if not (request.input_file or any(result.source == "personal" for result in run.results)):
        _explain_missing_input(run, programs)


def _solve_one_day(run: Run, program: Program, parts: Parts) -> None:
    account = next(iter(run.request.accounts), None)
    if cache_of(account).stars(program.puzzle) == 1:
        with suppress(OSError):  # sending part two tries again, and does not go on without
            run.add_part_two_examples(program.solver, program.puzzle, account)
    examples = run.example_jobs(program, parts)
    per_input = 1 if program.gives_both_parts else len(parts)
    get_ready(run.pool, bool(examples) + (0 if run.request.examples_only else per_input), program)
    run.solve(examples)  # they do not wait for the input to be fetched
    run.solve(run.input_jobs(program, parts))


def solve_again(run: Run, result: Result) -> Result:
    """Run what is out of date, which may be the examples alone."""
    is_answer_stale = bool(run.changes_to_answer(result))
    run.context.reload(run.pool)
    run.pool.clear()
    program, parts = run.context.catalog.program(result.solver, result.puzzle), (result.part,)
    run.forget_examples_of(result)
    run.solve(run.example_jobs(program, parts))
    if is_answer_stale:
        [result] = run.solve(run.input_jobs(program, parts, [run.account_of(result)]))
        compare_with_main_blocks(run, [result])
        result = run.current(result)
    check_guesses(run, program, parts)
    return result


def check_guesses(run: Run, program: Program, parts: Parts) -> None:
    """After the real input, which need not wait for a search."""
    results = [result for part in parts for result in run.results_of(program, part)]
    is_own = program.examples_path and run.is_own(program)
    if is_own and any(r.guessed and r.expected for r in results):
        from .guessed_examples import check_guessed_examples

        check_guessed_examples(run, program, parts)
    if is_own and run.request.selection.is_one_day:
        with suppress(AocError):  # a broken file has had its row
            _point_out_blank_space(run, program, parts)


def _point_out_blank_space(run: Run, program: Program, parts: Parts) -> None:
    failed = {r.label for part in parts for r in run.results_of(program, part) if r.failed}
    cache = cache_of(next(iter(run.request.accounts), None))
    if not (failed and (page := cache.latest_page(program.puzzle))):
        return
    from ..examples.extraction import page_blocks
    from .examples import blocks_like

    for label in map(example_label, blocks_like(examples_of(program), page_blocks(page))):
        if label in failed:
            run.context.listener.warning(
                f"{label.capitalize()} differs from the page's text only in blank space. "
                "`aoc example --restore` mends it."
            )


def needs_second_opinion(run: Run, result: Result) -> bool:
    is_called = result.source != "example" and result.answer and not result.reading
    if run.request.force or run.request.shows_profile or result.is_compared:
        return False
    is_open = is_called and result.status != "right"
    return bool(is_open) and run.job_of(result).program.for_part(result.part).has_main_block


def compare_with_main_blocks(run: Run, results: list[Result]) -> None:
    """A call's answer is held back if the file's main block prints another."""
    called: dict[object, dict[int, Result]] = {}
    for result in results:
        if needs_second_opinion(run, result):
            called.setdefault((result.puzzle, result.solver, result.label), {})[result.part] = (
                result
            )
            run.keep(result._replace(objection=_NOT_COMPARED))  # in case this is cut short
    jobs = [_job_for_main_block(run, list(by_part.values())) for by_part in called.values()]
    for opinion in run.run_jobs(jobs, quiet=True):
        result = called[opinion.puzzle, opinion.solver, opinion.label][opinion.part]
        result = result._replace(stamps=result.stamps | opinion.stamps, is_compared=True)
        if opinion.answer and opinion.answer.text != opinion.expected:
            objection = f"the main block prints {opinion.answer.text}"
            result = result._replace(objection=objection, note=f"{objection}; {_CURE}")
            run.context.listener.result(result._replace(output=""))
        elif opinion.doubt:
            result = result._replace(doubt=f"the main block {opinion.doubt}")
        run.keep(result)


def _job_for_main_block(run: Run, results: list[Result]) -> Job:
    job = run.job_of(results[0])
    others = [
        r for part in (1, 2) for r in run.results_of(results[0], part) if r.label == job.label
    ]
    answers = {each.part: each.answer.text for each in [*others, *results] if each.answer}
    parts = tuple(sorted(each.part for each in results))
    return job._replace(parts=parts, expected=job.expected | answers, is_second_opinion=True)


def _explain_missing_input(run: Run, programs: list[Program]) -> None:
    warn = run.context.listener.warning
    if not run.results:
        path = programs[0].examples_path if len(programs) == 1 else None
        warn("There are no examples to run." + (f" Add them to {path.name}." if path else ""))
    if not run.request.examples_only:
        warn(how_to_log_in(run.results) if run.results else str(NoAccount()))


def how_to_log_in(results: list[Result]) -> str:
    if all(result.source == "example" for result in results):
        return "These are examples only. To run your own input, log in with `aoc login`."
    return "Answers for a script's own file are never sent. To run your input, use `aoc login`."
