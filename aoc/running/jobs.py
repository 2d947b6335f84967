"""A job is one solution on one input, with what its answers should be."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from ..model.example import Example
from ..model.program import Program
from ..model.puzzle import Puzzle
from ..model.result import Source
from ..model.stamps import Stamp

if TYPE_CHECKING:  # a worker loads this file, and has no use for the site
    from ..site.cache import Record
    from ..site.history import PastGuess


class Job(NamedTuple):
    program: Program
    source: Source
    label: str
    parts: tuple[int, ...]
    text: str = ""
    expected: dict[int, str] = {}  # noqa: RUF012
    params: dict[str, Any] = {}  # noqa: RUF012
    history: "list[PastGuess]" = []  # noqa: RUF012
    guessed: bool = False
    look_up: Callable[[str, Puzzle], object] | None = None  # answers what it asks of aocd
    stamps: frozenset[Stamp] = frozenset()  # of the files that the job was made from
    obstacle: str | None = None  # why it cannot start
    skip: str = ""  # why it is not to be run

    def pieces(self) -> list["Job"]:
        """What workers are given: a job for each part, unless one run gives both."""
        groups = [self.parts] if self.program.gives_both_parts else [(p,) for p in self.parts]
        job = self._replace(text=self.text.rstrip("\n"))
        return [job._replace(parts=p, program=self.program.for_part(p[0])) for p in groups]


def example_label(index: int) -> str:
    return f"example {index + 1}"


def example_jobs(program: Program, examples: list[Example], parts: tuple[int, ...]) -> list[Job]:
    jobs = [example_job(program, index, each, parts) for index, each in enumerate(examples)]
    return [job for job in jobs if job.parts]


def example_job(program: Program, index: int, example: Example, parts: tuple[int, ...]) -> Job:
    """An example runs the parts that it has answers for, or all of them if it has none."""
    parts = tuple(part for part in parts if part in example.answers or not example.answers)
    skip = example.skip
    if example.waits_for_params and not skip:
        from ..kinds.params import why_waiting

        skip = why_waiting(program, example, parts)
    return Job(
        program,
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
    program: Program, label: str, parts: tuple[int, ...], text: str, record: "Record"
) -> Job:
    return Job(program, "personal", label, parts, text, record.answers, history=record.history)
