"""One worker as the runner sees it: the messages that it sends, and how it ends."""

import os
import re
import signal
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from ...model.profile import Line, Profile
from ...model.stamps import Stamp
from . import messages
from .backend import Child, Launcher
from .crashes import quote_as_run, where_stopped
from .messages import (
    Fact,
    FileUsed,
    Frame,
    Keyboard,
    Message,
    Noted,
    Order,
    Outcome,
    Printed,
    Sample,
    Stream,
    Suspects,
)
from .traces import Times, written_since

_FLOOD_BYTES = 2**20
_KEPT_BYTES = 4000
_KEPT_LINES = 20
_READ_LINES = 200  # at each end of what is printed, and as many between that may have a label
_NEXT_PROMPT = 0.5  # seconds for which a debugger that has read a line keeps the keyboard
_STACK_WAIT = 0.3
_LOOK_WAIT = 2.0
_WINDOWS_CRASHES = 0xC0000000  # the exit codes from here on

live_workers: "set[Worker]" = set()  # of every pool, so that Ctrl-Z can reach them
_written_for_good: set[str] = set()  # by Python on a real input, and so by no example


class Worker:
    """`pass_on` is given the messages that concern more than this worker."""

    def __init__(
        self, launcher: Launcher, order: Order, pass_on: Callable[["Worker", Message], None]
    ) -> None:
        self.launcher, self._pass_on = launcher, pass_on
        self.child: Child = launcher.launch(_for_sending(order))
        self._unread = bytearray()
        self._outcomes: list[Outcome] = []
        self._begin(order)
        live_workers.add(self)

    def go_on_with(self, order: Order) -> None:
        self._begin(order)
        self.send(_for_sending(order))

    def send(self, message: Message) -> None:
        with suppress(OSError):  # its death is noticed elsewhere
            messages.send(self.child.orders, message)

    def _begin(self, order: Order) -> None:
        self.order = order
        self.parts_left = list(order.job.parts)
        self.started_at = self._sampled_at = time.monotonic()
        self.stamps: set[Stamp] = set()
        self.written: set[str] = set()
        self.noted: dict[Fact, str] = {}
        self._suspects: Times = {}
        self._beside: set[str] | None = None
        self.has_quit = False
        self.profile: Profile = defaultdict(float)
        self._frames: list[Frame] = []
        self._printed: dict[Stream, bytearray] = defaultdict(bytearray)
        self._keyboard_until = 0.0

    @property
    def has_keyboard(self) -> bool:
        return time.monotonic() < self._keyboard_until

    def outcomes(self) -> list[Outcome]:
        """Those that have come since the last call."""
        exit_code = self.child.exit_code()  # first, so that no last message is missed
        self.receive()
        self._sample()
        found, self._outcomes = self._outcomes, []
        if exit_code is not None:
            found += [self._completed(self._death(part, exit_code)) for part in self.parts_left]
            self.parts_left.clear()
        if found:
            self._look_for_traces()
        if not self.parts_left:
            found[-1] = found[-1]._replace(output=self._take_output())
        elif os.fstat(self.child.output).st_size > _FLOOD_BYTES:
            os.write(self.child.output, _take_tail(self.child.output, _KEPT_BYTES))
        return found

    def _sample(self) -> None:
        is_due = time.monotonic() - self._sampled_at >= self.order.options.sample_every
        if is_due and "sampled" in self.noted and self.parts_left and not self.has_keyboard:
            self._sampled_at = time.monotonic()
            self.child.ask_for_sample()

    def _look_for_traces(self) -> None:
        job = self.order.job
        if self._beside is None:
            return
        found = written_since(self._suspects, self._beside, job.program)
        for other in live_workers - {self} if found else ():
            other.receive()  # it says so before it writes
        if not (found := found - _written_for_good):
            return
        self.noted["wrote a file"] = min(found)
        if job.program.root and job.source != "personal":
            from ..seen_files import remember

            remember(job.program.root, str(job.program.puzzle), found)

    def _completed(self, outcome: Outcome) -> Outcome:
        printed = {
            stream: _thinned(data).decode(errors="replace").split("\n")
            for stream, data in self._printed.items()
        }
        profile, self.profile = self.profile, defaultdict(float)
        stamps = frozenset(self.stamps)
        return outcome._replace(stamps=stamps, printed=printed, noted=self.noted, profile=profile)

    def receive(self) -> None:
        unread, size = self._unread, messages.HEADER
        while chunk := self.child.read():
            unread += chunk
        while len(unread) >= (end := size + int.from_bytes(unread[:size])):
            match message := messages.decode(unread[size:end]):
                case Outcome(part):
                    self.parts_left.remove(part)
                    self._outcomes.append(self._completed(message))
                case Printed(stream, data):
                    self._printed[stream] += data
                    if len(self._printed[stream]) > _FLOOD_BYTES:
                        self._printed[stream] = _thinned(self._printed[stream])
                case FileUsed(stamp, is_written=False):
                    self.stamps.add(stamp)
                case FileUsed((path, _)):
                    self.written.add(path)
                    _written_for_good.add(path)
                case Suspects(times, beside):
                    self._suspects |= times
                    self._beside = self._beside if beside is None else beside
                case Sample(line, seconds):
                    self.profile[Line(*line)] += seconds
                case Frame():
                    self._frames.append(message)
                case Keyboard(event):
                    self.has_quit = event == "quit"
                    kept_for = _NEXT_PROMPT if event == "freed" else float("inf")
                    self._keyboard_until = time.monotonic() + kept_for
                case Noted(fact, detail):
                    self.noted[fact] = detail
                    self._pass_on(self, message)
                case _:
                    self._pass_on(self, message)
            del unread[:end]

    def _death(self, part: int, exit_code: int) -> Outcome:
        dump = self._dump()
        place, frames = where_stopped(dump)
        if "Timeout (" in dump:  # on Windows, an exception that C code handled may come first
            seconds = self.order.options.timeout
            error = f"timed out after {seconds:g} s{place}"
            traceback = frames and f"{error}\n{frames}"
            return Outcome(part, None, seconds, error=error, traceback=traceback, timed_out=True)
        if 0 <= exit_code < _WINDOWS_CRASHES and not place:
            return Outcome(part, error=f"the solver exited with status {exit_code}")
        heading = dump.partition("\n")[0].partition(": ")[2] or f"status {exit_code:#x}"
        cause = signal.strsignal(-exit_code) if exit_code < 0 else heading
        return Outcome(part, error=f"the solver died ({cause}){place}")

    def where(self) -> str:
        """The user's frames at this moment, for Ctrl-C."""
        size = empty = os.fstat(self.child.stack).st_size
        self.child.ask_for_stack()
        deadline = time.monotonic() + _STACK_WAIT
        while time.monotonic() < deadline:
            time.sleep(0.01)
            size, before = os.fstat(self.child.stack).st_size, size
            if size == before != empty:
                break
        return where_stopped(self._dump())[1]

    def look_inside(self) -> list[Frame]:
        """The sampler's reply, or nothing if it cannot get a turn. The part runs on."""
        quote_as_run(self.stamps)
        self._frames, deadline = [], time.monotonic() + _LOOK_WAIT
        os.write(self.child.stack, b"\n")
        while self.parts_left and time.monotonic() < deadline:
            self._sample()
            time.sleep(0.01)
            self.receive()
            if any(frame.is_last for frame in self._frames):
                break
        return self._frames

    def _dump(self) -> str:
        quote_as_run(self.stamps)
        return _tail(self.child.stack, _FLOOD_BYTES).decode(errors="replace").lstrip()

    def _take_output(self) -> str:
        tail = _take_tail(self.child.output, _KEPT_BYTES)
        lines = tail.decode(errors="replace").splitlines()
        if len(lines) > _KEPT_LINES or len(tail) == _KEPT_BYTES:
            # The first line may be cut in the middle of a secret, which would then not be hidden.
            lines = ["(earlier output is cut)", *lines[1:][-_KEPT_LINES:]]
        return "\n".join(lines)

    def stop(self) -> None:
        live_workers.discard(self)
        self.child.kill()
        self.receive()  # it may yet name a program that it has started
        if self.parts_left or self._outcomes:
            self._look_for_traces()
        self.child.close()


def _for_sending(order: Order) -> Order:
    """Without what only the runner needs, and a worker could not load."""
    return order._replace(job=order.job._replace(history=[], look_up=None, stamps=frozenset()))


def _thinned(printed: bytearray) -> bytearray:
    lines = [line[-1000:] for line in printed.split(b"\n")]
    middle = lines[_READ_LINES:-_READ_LINES]
    may_have_label = re.compile(rb"(?i)part|star|pt|p[12]|answer").search
    lines[_READ_LINES : _READ_LINES + len(middle)] = [*filter(may_have_label, middle)][
        -_READ_LINES:
    ]
    return bytearray(b"\n").join(lines)


def _tail(file: int, most: int) -> bytes:
    os.lseek(file, max(0, os.fstat(file).st_size - most), os.SEEK_SET)
    return os.read(file, most)


def _take_tail(file: int, most: int) -> bytes:
    if tail := _tail(file, most):
        os.ftruncate(file, 0)
    return tail
