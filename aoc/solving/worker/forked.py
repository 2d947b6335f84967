"""Starting a worker on Linux, where a fork is far quicker than a new interpreter."""

import fcntl
import os
import resource  # noqa: F401  (every worker needs it, so it is loaded once)
import select
import sys
import warnings
from _pickle import dumps, loads  # `pickle` and `signal` would each add a millisecond to a run
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO

from aoc.solving.worker.messages import Message, Task
from aoc.solving.worker.serve import serve

_SIGKILL = 9
_HEADER = 8  # bytes that give a message's length


class Worker:
    def __init__(self, task: Task) -> None:
        self._inbox, to_runner = os.pipe()
        from_runner, self._outbox = os.pipe()
        lifeline, self._lifeline = os.pipe()
        self._unread = bytearray()
        self._exit_code: int | None = None
        sys.stdout.flush()
        sys.stderr.flush()
        # Python warns of threads, such as pytest-xdist's. A worker takes none of their locks.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self._pid = os.fork()
        if self._pid == 0:
            try:
                self._close_pipes()
                _detach(lifeline)
                with open(from_runner, "rb") as orders:
                    serve(task, partial(_write, to_runner), partial(_read, orders))
            finally:
                os._exit(1)  # never return into the runner's code
        for end in to_runner, from_runner, lifeline:
            os.close(end)
        os.set_blocking(self._inbox, False)

    @staticmethod
    def preload(library: str) -> None:
        with suppress(ImportError):
            __import__(library)

    @staticmethod
    def wait_for_any(workers: "Sequence[Worker]", timeout: float) -> bool:
        return bool(select.select([worker._inbox for worker in workers], [], [], timeout)[0])

    def receive(self) -> list[Message]:
        with suppress(BlockingIOError):
            while chunk := os.read(self._inbox, 2**16):
                self._unread += chunk
        messages = []
        while len(self._unread) >= (end := _HEADER + int.from_bytes(self._unread[:_HEADER])):
            messages.append(loads(self._unread[_HEADER:end]))
            del self._unread[:end]
        return messages

    def send(self, order: Task | None) -> None:
        with suppress(BrokenPipeError):
            _write(self._outbox, order)

    def exit_code(self) -> int | None:
        if self._exit_code is None:
            pid, status = os.waitpid(self._pid, os.WNOHANG)
            self._exit_code = os.waitstatus_to_exitcode(status) if pid else None
        return self._exit_code

    def stop(self) -> None:
        """End the worker and all that it started."""
        if self._exit_code is None:
            os.kill(self._pid, _SIGKILL)
        with suppress(ProcessLookupError):
            os.killpg(self._pid, _SIGKILL)
        if self._exit_code is None:
            os.waitpid(self._pid, 0)
        self._close_pipes()

    def _close_pipes(self) -> None:
        for end in self._inbox, self._outbox, self._lifeline:
            os.close(end)


def _detach(lifeline: int) -> None:
    # In a session of its own it can be killed with its children, and pdb can still read the
    # terminal, which it could not from a background process group.
    os.setsid()
    # However the runner dies, its end of this pipe closes, and SIGIO ends the whole group.
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _write(pipe: int, message: object) -> None:
    data = dumps(message)
    unsent = memoryview(len(data).to_bytes(_HEADER) + data)
    while unsent:
        unsent = unsent[os.write(pipe, unsent) :]


def _read(pipe: BinaryIO) -> Any:
    return loads(pipe.read(int.from_bytes(pipe.read(_HEADER))))
