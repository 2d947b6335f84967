"""What passes between the runner and a worker."""

from typing import Any, Literal, NamedTuple

from aoc.model.solution import Solution

# Files in the worker's scratch folder.
OUTPUT_FILE = "output"
STACK_FILE = "stack"

Output = Literal["terminal", "capture", "discard"]


class Options(NamedTuple):
    timeout: float = 0  # seconds for each part; 0 for no limit
    output: Output = "terminal"  # where the solver's prints go
    action: Literal["solve", "profile", "draw"] = "solve"

    @property
    def shares_terminal(self) -> bool:
        return self.output == "terminal"


class Task(NamedTuple):
    solution: Solution
    text: str
    parts: tuple[int, ...]
    params: dict[str, Any]
    options: Options
    token: str | None = None  # lent only to code that imports aocd


class Outcome(NamedTuple):
    """How one part went. It travels as a plain tuple: a repo may have its own module `aoc`."""

    part: int
    value: Any = None  # an Answer's fields, a picture or a profile
    seconds: float = 0.0
    parse_seconds: float = 0.0
    peak_bytes: int | None = None
    error: str | None = None
    traceback: str = ""
    note: str = ""
    timed_out: bool = False
    output: str = ""


Message = tuple[Literal["scratch", "loaded", "clean", "libraries", "outcome"], Any]
