"""Letting the user's solution check the examples that were guessed from the page.

A guess that it passes is confirmed. For one that it fails, it is tried on the page's other texts,
and one that gives the stated answer takes the guess's place.
"""

import time
from contextlib import suppress

from ..examples.from_page import Note
from ..examples.jobs import example_job, example_label
from ..examples.writer import ExampleFile
from ..kinds.ways import run_jobs
from ..model.errors import AocError
from ..model.example import Example
from ..model.files import shown
from ..model.program import Program
from ..model.result import Result
from ..running.jobs import Job
from ..running.worker.messages import Options
from ..running.worker.worker import Worker
from .run import Run

SEARCH_SECONDS = 0.85  # with the reading and writing around it, a failing day waits one second


class _OutOfTime(Exception):
    pass


def check_guessed_examples(run: Run, program: Program, parts: tuple[int, ...]) -> None:
    deadline = time.monotonic() + SEARCH_SECONDS
    for part in parts:
        with suppress(AocError, OSError):  # the guess stays one, and the next run tries again
            _check_part(run, program, part, deadline)


def _check_part(run: Run, program: Program, part: int, deadline: float) -> None:
    assert program.examples_path
    file, note = ExampleFile(program.examples_path), Note(program.examples_path)
    if (as_run := file.stamp) != run.examples_stamp(program, part):
        return  # it was saved since, so the results are of other examples
    results = run.results_of(program, part)
    by_label = {result.label: result for result in results if result.source == "example"}
    guesses = note.untouched(file)
    replaced: dict[int, Example] = {}
    corrections: list[Result] = []
    openings: dict[str, str] = {}
    for index, guess in guesses.items():
        if part not in guess.answers or not (result := by_label.get(example_label(index))):
            continue
        if result.status == "right":
            replaced[index] = _confirmed(guess, run.job_of(result))
        elif _is_worth_a_search(result, results):
            job = run.planner.with_account(example_job(program, index, guess, (part,)))
            # A crash speaks against the guess only if the same code can read the real input.
            is_unreadable = not result.answer and any(r.answer for r in _of_inputs(results))
            texts = [
                each.input for each in guess.alternatives if is_unreadable or not each.needs_crash
            ]
            if found := _search(run, job, texts, deadline):
                replaced[index] = _confirmed(guess, job)._replace(input=found[0])
                corrections.append(found[1])
                openings[result.label] = found[0].strip().partition("\n")[0][:30]
    if not replaced:
        return
    followers = _followers(guesses, replaced, part)
    file.save({**replaced, **followers})
    note.save(followers.values(), gone=[guesses[index] for index in replaced | followers])
    run.accept_examples(program, as_run, file.stamp)
    for result in [*(by_label[example_label(index)] for index in replaced), *corrections]:
        run.keep(result._replace(guessed=False))
    for result in corrections:
        run.stamps |= result.stamps
        run.context.listener.info(
            f"Corrected {result.label} in {shown(file.path)}: "
            f"your solution gives {result.expected} on the text that starts "
            f"{openings[result.label]!r}."
        )
        run.context.hook.aoc_result(result=result._replace(guessed=False), verdict=None)
    if run.results_of(program, 2):
        jobs = [example_job(program, index, each, (2,)) for index, each in followers.items()]
        run.solve(map(run.planner.with_account, jobs), quiet=True)


def _confirmed(guess: Example, job: Job) -> Example:
    """With only the params that it was run with."""
    return guess._replace(guessed=False, params=job.params, waits_for_params=False)


def _of_inputs(results: list[Result]) -> list[Result]:
    return [result for result in results if result.source != "example"]


def _is_worth_a_search(result: Result, results: list[Result]) -> bool:
    if any(r.source == "example" and r.misses_its_answer and not r.guessed for r in results):
        return False  # it fails an example that is known to be right, so a match would be luck
    if result.error and any(r.error for r in _of_inputs(results)):
        return False  # it crashes on the real input too, so the fault is its own
    if result.status == "unsolved":
        return any(r.answer for r in results)  # else the part is not written yet
    return result.failed


def _search(run: Run, job: Job, texts: list[str], deadline: float) -> tuple[str, Result] | None:
    def tick(workers: list[Worker]) -> None:
        if time.monotonic() > deadline:
            raise _OutOfTime
        if run.tick:
            run.tick([])  # a solver that wants the keyboard does not get it here

    with suppress(_OutOfTime):
        for text in texts:
            # A text that is no input can make a solution hang, and must leave time for the rest.
            seconds = (deadline - time.monotonic()) / 2
            if seconds <= 0:
                break
            options = Options(seconds, "discard")
            [result] = run_jobs([job._replace(text=text)], options, run.pool, tick=tick)
            if result.status == "right":
                return text, result
    return None


def _followers(
    guesses: dict[int, Example], replaced: dict[int, Example], part: int
) -> dict[int, Example]:
    """Part two's guesses that took their input from one of part one's that was wrong."""
    moves = {guesses[index].input: new.input for index, new in replaced.items()}
    return {
        index: guess._replace(input=moves[guess.input])
        for index, guess in guesses.items()
        if part == 1 and 2 in guess.answers and moves.get(guess.input, guess.input) != guess.input
    }
