"""The runner's side of its workers: giving each job one, and seeing the job through.

A real input always gets a process that has run nothing. The examples of one solution share one.
"""

import os
import signal
import sys
import time
from contextlib import suppress

from ...model.errors import AocError
from ...model.program import Program, Python
from ...model.puzzle import Puzzle
from ...model.stamps import Stamp, changed
from . import messages
from .backend import Child, Launcher
from .crashes import where_stopped
from .messages import (
    FileUsed,
    Folder,
    Keyboard,
    Library,
    LibraryFiles,
    Order,
    Outcome,
    Printed,
    Question,
    Reply,
)
from .serve import kind_of, module_for

if sys.platform == "linux":
    from .forked import ForkLauncher as SystemLauncher
else:
    from .spawned import SpawnLauncher as SystemLauncher

_FLOOD_BYTES = 2**20
_KEPT_BYTES = 4000
_KEPT_LINES = 20
_NEXT_PROMPT = 0.5  # seconds for which a debugger that has read a line keeps the keyboard
_STACK_WAIT = 0.3
_WINDOWS_CRASHES = 0xC0000000  # the exit codes from here on

live_workers: "set[Worker]" = set()  # of every pool, so that Ctrl-Z can reach them


class Pool:
    def __init__(self) -> None:
        self.launcher: Launcher = SystemLauncher(None)  # the one that was used last
        self._launchers: dict[Python | None, Launcher] = {None: self.launcher}
        self._preloaded: set[tuple[Launcher, str]] = set()
        self.library_stamps: set[Stamp] = set()
        self.library_times: dict[str, int] = {}
        self.written: set[str] = set()  # by solvers, so a change to one is not the user's
        self.readings: dict[object, dict[int, str]] = {}  # see readings.py
        self._workers: list[Worker] = []
        self._build_folder = ""

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self, order: Order) -> "Worker | None":
        """A worker at work on the order, or None while a library is being imported for it."""
        job = order.job
        if job.program.commands:
            from tempfile import mkdtemp

            self._build_folder = self._build_folder or mkdtemp(prefix="aoc-")
            order = order._replace(build_folder=self._build_folder)
        for worker in [each for each in self._workers if not each.parts_left]:
            if worker.order.job.program != job.program or worker.child.exit_code() is not None:
                self.stop(worker)
            elif job.source == "example":
                worker.begin(order)
                with suppress(OSError):
                    messages.send(worker.child.orders, _for_sending(order))
                return worker
        self._turn_to(job.program)
        if not self.launcher.is_ready():
            return None
        child = self.launcher.launch(_for_sending(order))
        self._workers.append(worker := Worker(child, order, self))
        return worker

    def _turn_to(self, program: Program) -> None:
        """Use its Python, and have its kind's code loaded once, and not by every worker."""
        if program.python not in self._launchers:
            self._launchers[program.python] = SystemLauncher(program.python)
        self.launcher = self._launchers[program.python]
        if not program.python:
            kind_of(program)
        self.preload(self.launcher, Library(module_for(program), ()))

    def preload(self, launcher: Launcher, library: Library) -> None:
        if (launcher, library.module) not in self._preloaded:
            self._preloaded.add((launcher, library.module))
            self.library_stamps.update(library.stamps)
            launcher.preload(library)

    def release(self, worker: "Worker") -> None:
        # A plugin's `solve` is not imported anew, so it could carry state to the next example.
        job = worker.order.job
        if job.source != "example" or job.program.kind == "callable":
            self.stop(worker)

    def stop(self, worker: "Worker") -> None:
        if worker in self._workers:
            self._workers.remove(worker)
            worker.stop()

    def prepare(self, count: int, program: Program | None = None) -> None:
        """Start afresh, and get so many processes ready, for this solution if that is known."""
        if changed(self.library_stamps) or self.edited_libraries():
            self.close()
        if program:
            self._turn_to(program)
        self._clear()
        self.launcher.prepare(count)

    def edited_libraries(self) -> list[str]:
        return [path for path, time in self.library_times.items() if _written_at(path) != time]

    def close(self) -> None:
        self._clear()
        self._preloaded.clear()
        self.library_stamps.clear()
        self.library_times.clear()
        for launcher in self._launchers.values():
            launcher.close()
        self.launcher = self._launchers[None]

    def _clear(self) -> None:
        while self._workers:
            self._workers.pop().stop()
        if self._build_folder:
            _remove(self._build_folder)
            self._build_folder = ""


class Worker:
    def __init__(self, child: Child, order: Order, pool: Pool) -> None:
        self.child, self._pool, self._launcher = child, pool, pool.launcher
        self._unread = bytearray()
        self._folders: list[str] = []
        self.begin(order)
        live_workers.add(self)

    def begin(self, order: Order) -> None:
        self.order = order
        self.parts_left = list(order.job.parts)
        self.started_at = time.monotonic()
        self.stamps: set[Stamp] = set()
        self.has_quit = False
        self._printed: tuple[object, ...] = ()
        self._keyboard_until = 0.0

    @property
    def has_keyboard(self) -> bool:
        return time.monotonic() < self._keyboard_until

    def outcomes(self) -> list[Outcome]:
        """Those that have come since the last call."""
        exit_code = self.child.exit_code()  # first, so that no last message is missed
        found = self._receive()
        if exit_code is not None and self.parts_left:
            deaths = [self._death(part, exit_code) for part in self.parts_left]
            found += [death._replace(printed=self._printed) for death in deaths]
            self.parts_left.clear()
        if not self.parts_left:
            found[-1] = found[-1]._replace(output=self._take_output())
        elif os.fstat(self.child.output).st_size > _FLOOD_BYTES:
            os.write(self.child.output, _take_tail(self.child.output, _KEPT_BYTES))
        stamps = frozenset(self.stamps | self._pool.library_stamps)
        return [outcome._replace(stamps=stamps) for outcome in found]

    def _receive(self) -> list[Outcome]:
        found, unread, size = [], self._unread, messages.HEADER
        while chunk := self.child.read():
            unread += chunk
        while len(unread) >= (end := size + int.from_bytes(unread[:size])):
            match message := messages.decode(unread[size:end]):
                case Outcome(part):
                    self.parts_left.remove(part)
                    found.append(message._replace(printed=self._printed))
                case Printed(printout):
                    self._printed = printout
                case Library():
                    self._pool.preload(self._launcher, message)
                case LibraryFiles(times):
                    self._pool.library_times = times | self._pool.library_times
                case Question() if self in live_workers:
                    self._answer(message)
                case FileUsed(stamp, is_written=False):
                    self.stamps.add(stamp)
                case FileUsed((path, _)):
                    self._pool.written.add(path)
                case Folder(path):
                    self._folders.append(path)
                case Keyboard(event):
                    self.has_quit = event == "quit"
                    kept_for = _NEXT_PROMPT if event == "freed" else float("inf")
                    self._keyboard_until = time.monotonic() + kept_for
            del unread[:end]
        return found

    def _answer(self, question: Question) -> None:
        look_up, (topic, *puzzle) = self.order.job.look_up, question
        assert look_up
        try:
            reply = Reply(look_up(topic, Puzzle(*puzzle)))
        except AocError as error:
            reply = Reply(None, str(error))
        with suppress(OSError):
            messages.send(self.child.orders, reply)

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
        self._receive()  # a message may yet name a folder
        self.child.close()
        for folder in self._folders:
            _remove(folder)


def _for_sending(order: Order) -> Order:
    """Without what only the runner needs, and a worker could not load."""
    return order._replace(job=order.job._replace(history=[], look_up=None, stamps=frozenset()))


def _written_at(path: str) -> int | None:
    with suppress(OSError):
        return os.stat(path).st_mtime_ns
    return None


def _remove(folder: str) -> None:
    from shutil import rmtree

    rmtree(folder, ignore_errors=True)


def _tail(file: int, most: int) -> bytes:
    os.lseek(file, max(0, os.fstat(file).st_size - most), os.SEEK_SET)
    return os.read(file, most)


def _take_tail(file: int, most: int) -> bytes:
    if tail := _tail(file, most):
        os.ftruncate(file, 0)
    return tail
