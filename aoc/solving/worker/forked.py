"""Starting workers on Linux, where a fork is far quicker than a new interpreter.

The runner forks them itself until a solution imports an installed library. From then on a warm
parent, which has imported the libraries and has run no solution, forks them.
"""

import fcntl
import os
import pickle
import resource  # noqa: F401  (every worker needs it, so it is loaded once)
import select
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from signal import SIG_BLOCK, SIG_SETMASK, SIGINT, SIGKILL, SIGUSR2, pthread_sigmask
from typing import TYPE_CHECKING

from aoc.solving.worker import loaded, messages
from aoc.solving.worker.messages import Descriptors, Library, Order
from aoc.solving.worker.process import Process
from aoc.solving.worker.serve import rehearse, serve

if TYPE_CHECKING:
    from aoc.solving.worker.warm_parent import WarmParent

_SURELY_SPARE = 0.003  # seconds without an order
runners_files: set[int] = set()  # no fork may keep these, or a pipe would outlive the runner
_dying: list[int] = []


class ForkedChild:
    def __init__(self, start: Callable[[Descriptors, int], int], parent: "WarmParent | None"):
        orders, self.orders = os.pipe()
        self.inbox, outbox = os.pipe()
        lifeline, self._lifeline = os.pipe()
        self.output, self.stack = os.memfd_create("output"), os.memfd_create("stack")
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
    def __init__(self) -> None:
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
        if library.module.partition(".")[0] not in sys.stdlib_module_names:
            self._discard_spares()
            if not self._parent:
                self._start_parent()

    def _start_parent(self) -> None:
        from aoc.solving.worker.warm_parent import WarmParent

        self._parent = WarmParent(self._libraries)

    def prepare(self, count: int) -> None:
        while len(self._spares) < count and self.is_ready():
            self._spares.append(self._fork_spare())

    def is_ready(self) -> bool:
        if self._parent and not self._parent.is_alive():
            for unfit in self._parent.importing[:1]:
                self._libraries.remove(unfit)
            self._parent.close()
            self._start_parent()
        return not (self._parent and self._parent.importing)

    def wait(self, children: Sequence[ForkedChild], seconds: float) -> None:
        pipes = [child.inbox for child in children]
        if self._parent and self._parent.is_alive():
            pipes.append(self._parent.pipe.fileno())
        select.select(pipes, [], [], seconds)

    def close(self) -> None:
        self._discard_spares()
        if self._parent:
            self._parent.close()
        self._libraries, self._parent = [], None


def fork_worker(files: Descriptors, lifeline: int, order: Order | None = None) -> int:
    def work() -> None:
        # However the runner dies, its end of this pipe closes, and that kills the whole group.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
        process = Process(files)
        if not order and not select.select([files.orders], [], [], _SURELY_SPARE)[0]:
            rehearse(process)
        serve(files, order, process)

    return fork(work)


def fork(work: Callable[[], None]) -> int:
    loaded.survey()
    # Python warns of threads, such as pytest-xdist's. A worker takes none of their locks.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        sys.stdout.flush()
        # Python would swallow a Ctrl-C that came while it ran the hooks around a fork.
        mask = pthread_sigmask(SIG_BLOCK, [SIGINT])
        try:
            pid = os.fork()
        except OSError:
            pthread_sigmask(SIG_SETMASK, mask)
            raise
    if pid:
        pthread_sigmask(SIG_SETMASK, mask)
        return pid
    try:
        _dying.clear()
        while runners_files:
            os.close(runners_files.pop())
        # In a session of its own it can be killed with its children, and pdb can still read the
        # terminal, which it could not from a background process group.
        os.setsid()
        pthread_sigmask(SIG_SETMASK, mask)
        work()
    finally:
        os._exit(1)  # never return into the runner's code


def _can_travel(order: Order) -> bool:
    """A plugin's `solve` need not pickle, since a fork of the runner inherits it."""
    try:
        return bool(pickle.dumps(order.job.solution))
    except Exception:
        return False
