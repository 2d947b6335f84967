"""Turning what a worker reports into a result: right, wrong or unverified."""

from ..model.result import Answer, Result, Status
from ..site.history import bounds, why_wrong
from .answers import read_letters
from .jobs import Job
from .worker.messages import Outcome


def judge(job: Job, outcome: Outcome) -> Result:
    answer = read_letters(Answer(*outcome.value)) if outcome.value else None
    status, note = _status(job, outcome, answer)
    return Result(
        puzzle=job.program.puzzle,
        part=outcome.part,
        solver=job.program.solver,
        source=job.source,
        label=job.label,
        status=status,
        answer=answer,
        expected=job.expected.get(outcome.part),
        seconds=outcome.seconds,
        parse_seconds=outcome.parse_seconds,
        peak_bytes=outcome.peak_bytes,
        profile=outcome.profile,
        picture=outcome.picture,
        error=outcome.error,
        traceback=outcome.traceback,
        note=note,
        output=outcome.output,
        started=job.obstacle is None,
        guessed=job.guessed,
        is_open=outcome.part == 1 or job.source != "personal" or job.is_past_part_one,
        reading=outcome.reading,
        is_for_another_runner="for another runner" in outcome.noted,
        sizes=tuple(outcome.noted.get("for another runner", "").split()),
        doubt=outcome.doubt,
        late_stamps=outcome.late_stamps,
        trace=outcome.noted.get("wrote a file", ""),
        own_input=outcome.noted.get("own input", ""),
        stamps=job.stamps | outcome.stamps,
    )


def _status(job: Job, outcome: Outcome, answer: Answer | None) -> tuple[Status, str]:
    doubt = "the example is a guess" if job.guessed else outcome.note
    if job.skip or outcome.is_skipped:
        return "skipped", job.skip or outcome.note
    if outcome.error is not None:
        return "timeout" if outcome.timed_out else "error", doubt
    if not answer:
        return "unsolved", outcome.note
    expected = job.expected.get(outcome.part)
    if answer.text == expected:
        return "right", ""
    # Letters that we cannot read may well spell the expected answer.
    is_unread = answer.picture and answer.flaw and expected and expected.isalpha()
    if expected is not None and not is_unread:
        return "wrong", doubt or outcome.doubt
    if not answer.flaw and (reason := why_wrong(job.history, outcome.part, answer.text)):
        return "wrong", reason
    notes = answer.flaw or outcome.doubt or outcome.note, bounds(job.history, outcome.part)
    return "unverified", "; ".join(filter(None, notes))
