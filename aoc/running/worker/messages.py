"""Everything that passes between the runner and a worker.

The runner sends an `Order`. The worker answers with one `Outcome` for each part of its job, and
sends the other messages on the way. A spare worker is also sent each `Library` to import.
"""

import os
import pickle
import signal
import sys
from io import BytesIO
from typing import Any, Literal, NamedTuple, get_args

from ...model.picture import Picture
from ...model.profile import Profile, Variables
from ...model.result import Reading
from ...model.stamps import Stamp
from ..jobs import Job
from .libraries import PACKAGE

_PROTOCOL = 5  # the newest that Python 3.11 reads
HEADER = 8  # bytes that give a message's length
SAMPLE_SIGNAL = signal.Signals["SIGBREAK" if sys.platform == "win32" else "SIGPROF"]

Output = Literal["terminal", "capture", "discard"]
Stream = Literal["submit", "stdout", "stderr"]
Fact = Literal[
    "as a script",
    "sampled",  # it is ready for the profiler's signals
    "read",  # it has the input
    "read a file",  # it got the input as a file or on standard input, with our line end
    "own input",  # the file of the player's that it took for its input
    "read another",  # the name of the last file that it read and that was not the input
    "read a sample",  # its name, if it was opened after the input
    "read arguments",
    "wrote a file",  # on the real disk, unseen: for a command, or a job that is to leave no trace
    "printed on import",  # after it had read the input
    "differs",  # the player's own file, which was passed over as it holds something else
    "wants other arguments",  # it looked at them, and that did not lead it to the input
    "asked for a part",
    "assumed text",  # the function that was handed the text because nothing said otherwise
    "for another runner",  # its author may call it otherwise: the parameters that may be sizes
    "started a program",  # "own" if the player's code did, and not a library
    "changed settings",  # so its process is not fit for another example
]


class Descriptors(NamedTuple):
    """The files that a worker starts with."""

    orders: int
    messages: int
    output: int  # for the solver's prints, when they are captured
    stack: int  # for faulthandler, which can tell where a stuck or dying solver is


class Options(NamedTuple):
    timeout: float = 0  # seconds for each part; 0 for no limit
    output: Output = "terminal"  # where the solver's prints go
    draw: bool = False  # whether the picture is wanted, and not the answer
    sample_every: float = 0  # seconds between the profiler's samples; 0 for none
    debug: bool = False  # whether a crash opens the debugger
    as_examples: bool = False  # whether one program's jobs share a worker, as its examples do


class Order(NamedTuple):
    job: Job
    options: Options
    module: str  # ours, with the `run` that carries it out
    with_path: bool = True  # whether a script's argument is the input's path
    may_assume_text: bool = True  # whether a function that says nothing gets the text
    folder: str = ""  # the runner's temporary one, if it has made one yet

    @property
    def shares_a_worker(self) -> bool:
        return self.job.source == "example" or self.options.as_examples


class Outcome(NamedTuple):
    """What a part gave. The runner judges it, which makes it a `Result`."""

    part: int
    value: Any = None  # an Answer's fields
    seconds: float = 0.0
    parse_seconds: float = 0.0
    peak_bytes: int | None = None
    error: str | None = None
    traceback: str = ""
    note: str = ""
    late_stamps: frozenset[Stamp] = frozenset()
    picture: Picture = []  # noqa: RUF012
    # The runner fills in the rest.
    profile: Profile = {}  # noqa: RUF012
    timed_out: bool = False
    is_skipped: bool = False
    output: str = ""
    stamps: frozenset[Stamp] = frozenset()
    printed: dict[Stream, list[str]] = {}  # noqa: RUF012
    noted: dict[Fact, str] = {}  # noqa: RUF012
    reading: Reading | None = None
    doubt: str = ""


class Printed(NamedTuple):
    """Output that may hold an answer. It is sent at once, so that it outlives a crash."""

    stream: Stream
    data: bytes


class Noted(NamedTuple):
    fact: Fact
    detail: str


class Sample(NamedTuple):
    line: tuple[str, int, str]  # a `Line`'s fields
    seconds: float  # since the last one


class Frame(NamedTuple):
    """One of those that the runner has asked for. The innermost is the last."""

    line: tuple[str, int, str]
    variables: Variables
    is_last: bool


class Library(NamedTuple):
    """The solution is importing an installed module, which later workers should have ready."""

    module: str
    stamps: tuple[Stamp, ...]


class LibraryFiles(NamedTuple):
    """When each file was written that a library has loaded. Watch does not poll so many."""

    times: dict[str, int]


class FileUsed(NamedTuple):
    """The answer depends on this file, or the solver is about to write it."""

    stamp: Stamp
    is_written: bool = False


class Suspects(NamedTuple):
    """The files as they were before the job could write them unseen."""

    times: dict[str, int | None]  # of those that it names or looks for
    beside: set[str] | None = None


class Keyboard(NamedTuple):
    """A debugger or `input` takes the keyboard or frees it, or the user quits the debugger."""

    event: Literal["taken", "freed", "quit"]


class Question(NamedTuple):
    """About a puzzle, or for the temporary "folder". The worker waits for the runner's `Reply`."""

    topic: str
    year: int = 0
    day: int = 0


class Reply(NamedTuple):
    value: Any
    error: str = ""


Message = (
    Order
    | Outcome
    | Printed
    | Library
    | LibraryFiles
    | FileUsed
    | Suspects
    | Noted
    | Sample
    | Frame
    | Keyboard
    | Question
    | Reply
)
_TYPES = {kind.__name__: kind for kind in get_args(Message)}


def encode(message: Message) -> bytes:
    # As a plain tuple: in a repo with a module `aoc` of its own, pickle cannot find our classes.
    data = pickle.dumps((type(message).__name__, *message), _PROTOCOL)
    return len(data).to_bytes(HEADER) + data


def decode(data: bytes | bytearray) -> Any:
    name, *fields = Unpickler(BytesIO(data)).load()
    return _TYPES[name](*fields)


class Unpickler(pickle.Unpickler):
    """The sender may be another version of Python, and know our package by its other name."""

    def find_class(self, module: str, name: str) -> Any:
        package, dot, rest = module.partition(".")
        if package in ("aoc", "_aoc_runner"):
            module = PACKAGE + dot + rest
        return super().find_class("pathlib" if package == "pathlib" else module, name)


def receive(pipe: int) -> Any:
    """Wait for the next message. None if the other end has closed."""
    length = int.from_bytes(_read(pipe, HEADER))
    return decode(_read(pipe, length)) if length else None


def _read(pipe: int, count: int) -> bytearray:
    data = bytearray()
    while len(data) < count and (chunk := os.read(pipe, min(count - len(data), 2**20))):
        data += chunk
    return data


def send(pipe: int, message: Message) -> None:
    unsent = memoryview(encode(message))
    while unsent:
        unsent = unsent[os.write(pipe, unsent) :]
