"""One worker as the runner sees it: the messages that it sends, and how it ends."""

import os
import re
import signal
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from ...model.stamps import Stamp
from . import messages
from .backend import Child, Launcher
from .crashes import where_stopped
from .messages import Fact, FileUsed, Keyboard, Message, Noted, Order, Outcome, Printed, Stream

_FLOOD_BYTES = 2**20
_KEPT_BYTES = 4000
_KEPT_LINES = 20
_READ_LINES = 200  # at each end of what is printed, and as many between that may have a label
_NEXT_PROMPT = 0.5  # seconds for which a debugger that has read a line keeps the keyboard
_STACK_WAIT = 0.3
_WINDOWS_CRASHES = 0xC0000000  # the exit codes from here on

live_workers: "set[Worker]" = set()  # of every pool, so that Ctrl-Z can reach them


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
        self.started_at = time.monotonic()
        self.stamps: set[Stamp] = set()
        self.written: set[str] = set()
        self.noted: dict[Fact, str] = {}
        self.has_quit = False
        self._printed: dict[Stream, bytearray] = defaultdict(bytearray)
        self._keyboard_until = 0.0

    @property
    def has_keyboard(self) -> bool:
        return time.monotonic() < self._keyboard_until

    def outcomes(self) -> list[Outcome]:
        """Those that have come since the last call."""
        exit_code = self.child.exit_code()  # first, so that no last message is missed
        self.receive()
        found, self._outcomes = self._outcomes, []
        if exit_code is not None:
            found += [self._completed(self._death(part, exit_code)) for part in self.parts_left]
            self.parts_left.clear()
        if not self.parts_left:
            found[-1] = found[-1]._replace(output=self._take_output())
        elif os.fstat(self.child.output).st_size > _FLOOD_BYTES:
            os.write(self.child.output, _take_tail(self.child.output, _KEPT_BYTES))
        return found

    def _completed(self, outcome: Outcome) -> Outcome:
        printed = {
            stream: _thinned(data).decode(errors="replace").split("\n")
            for stream, data in self._printed.items()
        }
        return outcome._replace(stamps=frozenset(self.stamps), printed=printed, noted=self.noted)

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
        dump = _tail(self.child.stack, _FLOOD_BYTES).decode(errors="replace")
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
        self.child.ask_for_stack()
        deadline, size = time.monotonic() + _STACK_WAIT, 0
        while time.monotonic() < deadline:
            time.sleep(0.01)
            size, before = os.fstat(self.child.stack).st_size, size
            if size == before != 0:
                break
        return where_stopped(_tail(self.child.stack, _FLOOD_BYTES).decode(errors="replace"))[1]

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
