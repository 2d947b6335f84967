"""Answers, the results that hold them, and the guesses made from them."""

from typing import Literal, NamedTuple

from .picture import Picture
from .profile import Profile
from .puzzle import Puzzle
from .stamps import Stamp
from .verdict import Verdict

Source = Literal["personal", "file", "example"]
Status = Literal["right", "wrong", "unverified", "unsolved", "skipped", "error", "timeout"]


class Answer(NamedTuple):
    text: str
    flaw: str = ""  # why it can never be sent
    picture: str = ""  # the block letters that `text` was read from


class Reading(NamedTuple):
    """How an answer was come by. Two runs were read in the same way if theirs are equal."""

    name: str
    among: int = 0  # how many values were printed, unless a label picks this one out
    printer: str = ""  # the file and the stream that printed them


class Result(NamedTuple):
    """One part of one solution, run on one input."""

    puzzle: Puzzle
    part: int
    solver: str
    source: Source
    label: str  # which example, file or account
    status: Status
    answer: Answer | None = None
    expected: str | None = None
    seconds: float = 0.0  # parsing included
    parse_seconds: float = 0.0
    peak_bytes: int | None = None
    profile: Profile = {}  # noqa: RUF012
    picture: Picture = []  # noqa: RUF012
    error: str | None = None
    traceback: str = ""
    note: str = ""
    output: str = ""  # what the solver printed, where that was captured
    started: bool = True  # False when the day or its input could not be had
    verdict: Verdict | None = None
    guessed: bool = False  # whether its example is a guess that nothing has confirmed
    reading: Reading | None = None  # None for a value that the day's own call returned
    is_for_another_runner: bool = False  # it was called, perhaps not as its author calls it
    sizes: tuple[str, ...] = ()  # the parameters with defaults that such a runner may override
    objection: str = ""  # why it is held back
    is_compared: bool = False  # with what the file's main block prints
    doubt: str = ""  # why it is not sent without a question, whatever the examples say
    stamps: frozenset[Stamp] = frozenset()  # of the files that it was computed from
    late_stamps: frozenset[Stamp] = frozenset()  # taken afterwards, and only compared to send
    trace: str = ""  # a file that an example or a command has changed, or may have
    own_input: str = ""  # the file of the player's that was opened as the input
    is_open: bool = True  # False for your input's part two, until part one is solved
    is_typed: bool = False  # given to `aoc submit`, and not computed

    @property
    def subject(self) -> tuple[object, ...]:
        """What a later result must share to take this one's place."""
        return self.puzzle, self.part, self.solver, self.source, self.label

    @property
    def failed(self) -> bool:
        return self.status in ("wrong", "error", "timeout")

    @property
    def misses_its_answer(self) -> bool:
        """For an example: it failed, or gave nothing where it should give something."""
        return self.failed or (self.status == "unsolved" and self.expected is not None)

    @property
    def is_worth_offering(self) -> bool:
        """If not, its row has said why."""
        return self.answer is not None and not (self.failed or self.answer.flaw)


class Guess(NamedTuple):
    """An answer that is about to be sent, and what is known around it."""

    puzzle: Puzzle
    part: int
    answer: Answer
    examples: tuple[Result, ...] = ()  # how this part's examples went
    example_answers: frozenset[str] = frozenset()
    objection: str = ""  # what the run itself has against it
    part_one: str | None = None  # the accepted answer, once there is one
