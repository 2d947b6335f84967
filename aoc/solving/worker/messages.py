"""Everything that passes between the runner and a worker.

The runner sends an `Order`. The worker answers with one `Outcome` for each part of its job, and
sends the other messages on the way. A spare worker is also sent each `Library` to import.
"""

import os
import pickle
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

from aoc.model.stamps import Stamp

if TYPE_CHECKING:
    from aoc.solving.jobs import Job

HEADER = 8  # bytes that give a message's length

SUBMITTED = "submit"  # the reading of an answer that was passed to aocd's `submit`

Output = Literal["terminal", "capture", "discard"]


class Descriptors(NamedTuple):
    """The files that a worker starts with."""

    orders: int
    messages: int
    output: int  # for the solver's prints, when they are captured
    stack: int  # for faulthandler, which can tell where a stuck or dying solver is


class Options(NamedTuple):
    timeout: float = 0  # seconds for each part; 0 for no limit
    output: Output = "terminal"  # where the solver's prints go
    action: Literal["solve", "profile", "draw"] = "solve"
    debug: bool = False  # whether a crash opens the debugger


class Order(NamedTuple):
    job: "Job"
    options: Options
    build_folder: str = ""  # where a command is built, once for all of a run's jobs


class Outcome(NamedTuple):
    """What a part gave. The runner judges it, which makes it a `Result`."""

    part: int
    value: Any = None  # an Answer's fields, a picture or a profile
    seconds: float = 0.0
    parse_seconds: float = 0.0
    peak_bytes: int | None = None
    error: str | None = None
    traceback: str = ""
    note: str = ""
    reading: str = ""
    doubt: str = ""
    # The runner fills in the rest.
    timed_out: bool = False
    output: str = ""
    stamps: frozenset[Stamp] = frozenset()
    printed: tuple[Any, ...] = ()


class Printed(NamedTuple):
    """What a script or a command has given so far. Its parts' answers are read from the last."""

    printout: tuple[Any, ...]  # the fields of a Printout


class Library(NamedTuple):
    """The solution is importing an installed module, which later workers should have ready."""

    module: str
    stamps: tuple[Stamp, ...]


class FileUsed(NamedTuple):
    """The answer depends on this file, unless the solver writes it too."""

    stamp: Stamp
    is_written: bool = False


class Folder(NamedTuple):
    """A temporary folder, for the runner to remove however the worker ends."""

    path: str


class Keyboard(NamedTuple):
    """A debugger or `input` takes the keyboard or frees it, or the user quits the debugger."""

    event: Literal["taken", "freed", "quit"]


Message = Order | Outcome | Printed | Library | FileUsed | Folder | Keyboard
_TYPES = {kind.__name__: kind for kind in get_args(Message)}


def encode(message: Message) -> bytes:
    # As a plain tuple: in a repo with a module `aoc` of its own, pickle cannot find our classes.
    data = pickle.dumps((type(message).__name__, *message))
    return len(data).to_bytes(HEADER) + data


def decode(data: bytes | bytearray) -> Any:
    name, *fields = pickle.loads(data)
    return _TYPES[name](*fields)


def send(pipe: int, message: Message) -> None:
    unsent = memoryview(encode(message))
    while unsent:
        unsent = unsent[os.write(pipe, unsent) :]
