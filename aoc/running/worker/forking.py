"""Forking a worker, from the runner or from a warm parent."""

import fcntl
import os
import resource  # noqa: F401  (every worker needs it, so it is loaded once)
import select
import sys
import warnings
from collections.abc import Callable
from signal import SIG_BLOCK, SIG_SETMASK, SIGINT, SIGKILL, pthread_sigmask

from . import loaded_modules
from .messages import Descriptors, Order
from .serve import rehearse, serve

_SURELY_SPARE = 0.003  # seconds without an order
runners_files: set[int] = set()  # no fork may keep these, or a pipe would outlive the runner


def fork_worker(files: Descriptors, lifeline: int, order: Order | None = None) -> int:
    def work() -> None:
        # However the runner dies, its end of this pipe closes, and that kills the whole group.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
        is_spare = not (order or select.select([files.orders], [], [], _SURELY_SPARE)[0])
        serve(files, order, rehearse(files) if is_spare else None)

    return fork(work)


def fork(work: Callable[[], None]) -> int:
    loaded_modules.survey()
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
        while runners_files:
            os.close(runners_files.pop())
        # In a session of its own it can be killed with its children, and pdb can still read the
        # terminal, which it could not from a background process group.
        os.setsid()
        pthread_sigmask(SIG_SETMASK, mask)
        work()
    finally:
        os._exit(1)  # never return into the runner's code
