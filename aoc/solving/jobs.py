"""A job is one solution on one input, with what its answers should be."""

from typing import Any, NamedTuple

from aoc.model.example import Example
from aoc.model.result import Answer, Result, Source, Status
from aoc.model.solution import Solution
from aoc.model.stamps import Stamp
from aoc.site.cache import Record
from aoc.site.history import PastGuess, why_wrong
from aoc.solving.answers import read_letters
from aoc.solving.worker.messages import Outcome


class Job(NamedTuple):
    solution: Solution
    source: Source
    label: str
    parts: tuple[int, ...]
    text: str = ""
    expected: dict[int, str] = {}  # noqa: RUF012
    params: dict[str, Any] = {}  # noqa: RUF012
    history: list[PastGuess] = []  # noqa: RUF012
    guessed: bool = False
    token: str | None = None  # lent only to code that imports aocd
    stamps: frozenset[Stamp] = frozenset()  # of the files that the job was made from
    obstacle: str | None = None  # why it cannot start
    skip: str = ""  # why it is not to be run

    def __repr__(self) -> str:
        return f"Job({self.solution.puzzle}, {self.label})"  # without the token

    def pieces(self) -> list["Job"]:
        """What workers are given: a job for each part, unless one run gives both."""
        groups = [self.parts] if self.solution.gives_both_parts else [(p,) for p in self.parts]
        job = self._replace(text=self.text.rstrip("\n"))
        return [job._replace(parts=p, solution=self.solution.for_part(p[0])) for p in groups]

    def judge(self, outcome: Outcome) -> Result:
        answer = read_letters(Answer(*outcome.value)) if outcome.value else None
        status, note = self._status(outcome, answer)
        return Result(
            puzzle=self.solution.puzzle,
            part=outcome.part,
            solver=self.solution.solver,
            source=self.source,
            label=self.label,
            status=status,
            answer=answer,
            expected=self.expected.get(outcome.part),
            seconds=outcome.seconds,
            parse_seconds=outcome.parse_seconds,
            peak_bytes=outcome.peak_bytes,
            error=outcome.error,
            traceback=outcome.traceback,
            note=note,
            output=outcome.output,
            started=self.obstacle is None,
            guessed=self.guessed,
            reading=outcome.reading,
            doubt=outcome.doubt,
            stamps=self.stamps | outcome.stamps,
        )

    def _status(self, outcome: Outcome, answer: Answer | None) -> tuple[Status, str]:
        doubt = "the example is a guess" if self.guessed else ""
        if self.skip:
            return "skipped", self.skip
        if outcome.error is not None:
            return "timeout" if outcome.timed_out else "error", doubt
        if not answer:
            return "unsolved", outcome.note
        expected = self.expected.get(outcome.part)
        if answer.text == expected:
            return "right", ""
        # Letters that we cannot read may well spell the expected answer.
        is_unread = answer.picture and answer.flaw and expected and expected.isalpha()
        if expected is not None and not is_unread:
            return "wrong", doubt
        if not answer.flaw and (reason := why_wrong(self.history, outcome.part, answer.text)):
            return "wrong", reason
        return "unverified", answer.flaw or outcome.doubt


def example_label(index: int) -> str:
    return f"example {index + 1}"


def example_jobs(solution: Solution, examples: list[Example], parts: tuple[int, ...]) -> list[Job]:
    jobs = [example_job(solution, index, each, parts) for index, each in enumerate(examples)]
    return [job for job in jobs if job.parts]


def example_job(solution: Solution, index: int, example: Example, parts: tuple[int, ...]) -> Job:
    """An example runs the parts that it has answers for, or all of them if it has none."""
    parts = tuple(part for part in parts if part in example.answers or not example.answers)
    skip = example.skip
    if example.waits_for_params and not skip:
        from aoc.solving.params import why_waiting

        skip = why_waiting(solution, example, parts)
    return Job(
        solution,
        "example",
        example_label(index),
        parts,
        text=example.input,
        expected={} if skip else example.answers,
        params=example.params,
        guessed=example.guessed and not skip,
        skip=skip,
    )


def personal_job(
    solution: Solution, label: str, parts: tuple[int, ...], text: str, record: Record
) -> Job:
    return Job(solution, "personal", label, parts, text, record.answers, history=record.history)
