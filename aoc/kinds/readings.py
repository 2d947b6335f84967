"""Choosing each part's answer from what a run printed.

Where the lines have no labels, a known answer shows which line is its part's. That reading is
remembered, and used for the inputs that follow while the file stays the same.
"""

from ..running.answers import to_answer
from ..running.jobs import Job
from ..running.worker.messages import SUBMITTED, Outcome
from .printed import Printout

LABELLED = "label"
_CANNOT_TELL = 'aoc cannot tell which printed value is the answer. Print it as "Part {part}: ..."'


def with_answer(job: Job, outcome: Outcome, readings: dict[object, dict[int, str]]) -> Outcome:
    """An answer that came before a crash stands, and the crash is shown beside it."""
    printout, part, path = Printout(*outcome.printed), outcome.part, job.program.path
    if outcome.value or printout.part not in (None, part):
        return outcome
    outcome = outcome._replace(seconds=printout.seconds.get(part, outcome.seconds))
    if part in printout.returned:
        return _with(outcome, printout.returned[part], SUBMITTED * (part in printout.submitted))
    version = frozenset(each for each in outcome.stamps if each[0] == str(path))
    shown = readings.setdefault((job.program.solver, path, version), {})
    reading = _choose(job, printout, shown).get(part)
    if reading is None:
        return outcome
    if answer := to_answer(_text(printout, part, reading)):
        return _with(outcome, tuple(answer), reading)
    advice = "on one line only" if reading == LABELLED else "or add an example that has its answer"
    return outcome._replace(note=f"{_CANNOT_TELL.format(part=part)}, {advice}.")


def _with(outcome: Outcome, answer: tuple[str, ...], reading: str) -> Outcome:
    failure = outcome.traceback or outcome.error or ""
    doubt = "the run failed after it gave this value" if failure and reading else ""
    outcome = outcome._replace(error=None, traceback=failure, timed_out=False, note="")
    return outcome._replace(value=answer, reading=reading, doubt=doubt)


def _text(printout: Printout, part: int, reading: str) -> str:
    if reading != LABELLED:
        return printout.unlabelled.get(reading, "")
    # A file for part two is often a copy of the first, label and all.
    return printout.labelled.get(part, printout.labelled.get(3 - part, ""))


def _choose(job: Job, printout: Printout, shown: dict[int, str]) -> dict[int, str]:
    """For each part that has an answer, the name of its line. An empty name stands for doubt."""
    program = job.program
    own_part = printout.part or program.part or (1 if program.second else None)
    if own_part and printout.labelled:
        return dict.fromkeys((1, 2) if len(printout.labelled) == 2 else [own_part], LABELLED)
    taken = dict.fromkeys([*printout.returned, *printout.labelled], LABELLED)
    parts = [p for p in ([own_part] if own_part else program.puzzle.parts) if p not in taken]
    usual = _last_lines(printout, parts)
    if own_part == 1 and not (program.part and program.second) and len(printout.last) > 1:
        usual = {1: ""}  # it may well go on to part two
    for part in parts:
        matches = _lines_with(printout, job.expected.get(part))
        if matches and (job.source == "example" or part not in shown):
            shown[part] = usual[part] if usual.get(part) in matches else matches[-1]
    known = {part: shown[part] for part in parts if shown.get(part) in printout.unlabelled}
    for part, (text, *_) in printout.returned.items():
        known.update((part, name) for name in _lines_with(printout, text))
    if known:
        return {part: name for part in parts if (name := _beside(printout, known, part))} | taken
    is_lone = len(parts) == 2 and len(printout.last) == 1 and printout.is_complete
    if is_lone and job.source == "personal" and 1 in job.expected and 1 not in shown:
        return {2: printout.last[0]}  # part one is solved, and this is not its answer
    return {part: "" if part in shown else name for part, name in usual.items()} | taken


def _beside(printout: Printout, known: dict[int, str], part: int) -> str | None:
    """The part's line, or else the last likely one on its side of the other part's."""
    if part in known or not (printout.is_complete or part == 1):
        return known.get(part)
    order = list(printout.unlabelled)
    edge = order.index(known[3 - part])
    side = order[edge + 1 :] if part == 2 else order[:edge]
    return next((name for name in reversed(printout.last) if name in side), None)


def _last_lines(printout: Printout, parts: list[int]) -> dict[int, str]:
    last = printout.last
    if not printout.is_complete:
        return {1: last[0]} if len(last) == 1 and len(parts) == 2 else {}
    sizes = [len(printout.unlabelled[name]) for name in last]
    if len(parts) == 2 and len(sizes) == 4 and sizes[0] < sizes[1] > sizes[2] < sizes[3]:
        return dict.fromkeys(parts, "")  # it looks like a sample and the input, taking turns
    return dict(zip(parts, last[-len(parts) :], strict=False))


def _lines_with(printout: Printout, known: str | None) -> list[str]:
    answers = {name: to_answer(text) for name, text in printout.unlabelled.items()}
    return [name for name, answer in answers.items() if answer and answer.text == known]
