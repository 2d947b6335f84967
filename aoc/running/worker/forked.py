"""Starting workers on Linux, where a fork is far quicker than a new interpreter.

The runner forks them itself until a solution imports an installed library. From then on a warm
parent, which has imported the libraries and has run no solution, forks them. In a project's own
Python there is such a parent from the start.
"""

import fcntl
import os
import pickle
import select
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from signal import SIGKILL, SIGUSR2
from typing import TYPE_CHECKING

from ...model.program import Python
from . import messages
from .forking import fork_worker, runners_files
from .messages import Descriptors, Library, Order

if TYPE_CHECKING:
    from .warm_parent import WarmParent

_dying: list[int] = []


class ForkedChild:
    def __init__(self, start: Callable[[Descriptors, int], int], parent: "WarmParent | None"):
        orders, self.orders = os.pipe()
        self.inbox, outbox = os.pipe()
        lifeline, self._lifeline = os.pipe()
        self.output, self.stack = _unnamed_file(), _unnamed_file()
        fcntl.fcntl(self.output, fcntl.F_SETFL, os.O_APPEND)
        os.set_blocking(self.inbox, False)
        runners_files.update((self.orders, self.inbox, self._lifeline))
        self.pid = start(Descriptors(orders, outbox, self.output, self.stack), lifeline)
        for theirs in orders, outbox, lifeline:
            os.close(theirs)
        self.parent = parent

    def read(self) -> bytes:
        try:
            return os.read(self.inbox, 2**20)
        except BlockingIOError:
            return b""

    def exit_code(self) -> int | None:
        if self.parent:
            return self.parent.exit_code_of(self.pid)
        ended = os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        return ended and ended.si_status * (1 if ended.si_code == os.CLD_EXITED else -1)

    def ask_for_stack(self) -> None:
        with suppress(ProcessLookupError):
            os.kill(self.pid, SIGUSR2)

    def ask_for_sample(self) -> None:
        with suppress(ProcessLookupError):
            os.kill(self.pid, messages.SAMPLE_SIGNAL)

    def kill(self) -> None:
        for kill in os.kill, os.killpg:  # it may have no group of its own yet
            with suppress(ProcessLookupError):
                kill(self.pid, SIGKILL)

    def close(self) -> None:
        for file in self.orders, self.inbox, self._lifeline, self.output, self.stack:
            runners_files.discard(file)
            os.close(file)
        # Nobody waits for a killed process to go: each is reaped when a later one is closed.
        _dying[:] = [pid for pid in _dying if not os.waitpid(pid, os.WNOHANG)[0]]
        _dying.extend([] if self.parent else [self.pid])


class ForkLauncher:
    def __init__(self, python: Python | None) -> None:
        self._python = python
        self._libraries: list[str] = []
        self._parent: WarmParent | None = None
        self._spares: list[ForkedChild] = []

    def launch(self, order: Order) -> ForkedChild:
        if not ((self._spares or self._parent) and _can_travel(order)):
            child = ForkedChild(partial(fork_worker, order=order), None)
        else:
            child = self._spares.pop(0) if self._spares else self._fork_spare()
            with suppress(BrokenPipeError):
                messages.send(child.orders, order)
        return child

    def _fork_spare(self) -> ForkedChild:
        return ForkedChild(self._parent.fork if self._parent else fork_worker, self._parent)

    def _discard_spares(self) -> None:
        while self._spares:
            spare = self._spares.pop()
            spare.kill()
            spare.close()

    def preload(self, library: Library) -> None:
        self._libraries.append(library.module)
        if self._parent:
            self._parent.preload(library.module)
        if library.module.partition(".")[0] not in ("", *sys.stdlib_module_names):  # "" is ours
            self._discard_spares()
            if not self._parent:
                self._start_parent()

    def _start_parent(self) -> None:
        from .warm_parent import WarmParent

        self._parent = WarmParent(self._python, self._libraries)

    def prepare(self, count: int) -> None:
        while len(self._spares) < count and self.is_ready():
            self._spares.append(self._fork_spare())

    def is_ready(self) -> bool:
        if self._parent and not self._parent.is_alive():
            ended, self._parent = self._parent, None
            ended.close()
            ended.require_started()
            for unfit in ended.importing[:1]:
                self._libraries.remove(unfit)
            self._start_parent()
        elif self._python and not self._parent:
            self._start_parent()
        return not (self._parent and self._parent.importing)

    def wait(self, children: Sequence[ForkedChild], seconds: float) -> None:
        pipes = [child.inbox for child in children]
        if self._parent and self._parent.is_alive():
            pipes.append(self._parent.socket.fileno())
        select.select(pipes, [], [], seconds)

    def close(self) -> None:
        self._discard_spares()
        if self._parent:
            self._parent.close()
        self._libraries, self._parent = [], None


def _unnamed_file() -> int:
    if hasattr(os, "memfd_create"):  # conda's builds lack it, and tempfile takes 5 ms to import
        return os.memfd_create("aoc")
    from tempfile import TemporaryFile

    with TemporaryFile() as file:
        return os.dup(file.fileno())


def _can_travel(order: Order) -> bool:
    """A plugin's `solve` need not pickle, since a fork of the runner inherits it."""
    try:
        return bool(pickle.dumps(order.job.program))
    except Exception:
        return False
