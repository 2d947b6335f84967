"""A job is one program on one input, with what its answers should be."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from ..model.program import Program
from ..model.puzzle import Puzzle
from ..model.result import Source
from ..model.stamps import Stamp

if TYPE_CHECKING:  # a worker loads this file, and has no use for the site
    from ..site.history import PastGuess

OWN_FILE = "its own file"  # the label of a job that is given no input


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
    is_past_part_one: bool = False  # whether that is solved
    is_second_opinion: bool = False  # then `expected` is what the calls gave
    look_up: Callable[[str, Puzzle], object] | None = None  # answers what it asks of aocd
    stamps: frozenset[Stamp] = frozenset()  # of the files that the job was made from
    obstacle: str | None = None  # why it cannot start
    skip: str = ""  # why it is not to be run
    is_waiting: bool = False  # for its params, so that it is aoc that skips it

    @property
    def is_on_own_file(self) -> bool:
        return (self.source, self.label, self.text) == ("file", OWN_FILE, "")

    @property
    def leaves_traces(self) -> bool:
        """Whether the files that it writes are written for good."""
        return self.source == "personal" and not self.is_second_opinion

    def pieces(self) -> list["Job"]:
        """A job for each part, unless one run gives both. Each text ends as the site's do."""
        job = self
        if self.text and self.source != "personal":
            job = self._replace(text=self.text.rstrip("\n") + "\n")
        is_one_run = self.program.gives_both_parts or (
            self.is_second_opinion and not self.program.second
        )
        groups = [self.parts] if is_one_run else [(part,) for part in self.parts]
        return [job._replace(parts=p, program=self.program.for_part(p[0])) for p in groups]
