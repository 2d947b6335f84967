"""Starting a worker on Linux, where a fork takes a millisecond."""

import fcntl
import marshal
import os
import resource  # noqa: F401  (every worker needs it, so it is loaded once)
import select
import sys
from collections.abc import Sequence
from contextlib import suppress

from aoc.solving.worker.messages import Message, Task
from aoc.solving.worker.serve import serve

_SIGKILL = 9  # importing `signal` for this would add a millisecond to every run


class Worker:
    def __init__(self, task: Task) -> None:
        self._inbox, outbox = os.pipe()
        go_ahead, self._go_ahead = os.pipe()
        lifeline, self._lifeline = os.pipe()
        self._unread = bytearray()
        self._exit_code: int | None = None
        sys.stdout.flush()
        sys.stderr.flush()
        self._pid = os.fork()
        if self._pid == 0:
            try:
                self._close_pipes()
                _detach(lifeline)
                serve(task, lambda message: _write(outbox, message), lambda: os.read(go_ahead, 1))
            finally:
                os._exit(1)  # never return into the runner's code
        for end in outbox, go_ahead, lifeline:
            os.close(end)
        os.set_blocking(self._inbox, False)

    @staticmethod
    def wait_for_any(workers: "Sequence[Worker]", timeout: float) -> bool:
        return bool(select.select([worker._inbox for worker in workers], [], [], timeout)[0])

    def receive(self) -> list[Message]:
        with suppress(BlockingIOError):
            while chunk := os.read(self._inbox, 2**16):
                self._unread += chunk
        messages = []
        while len(self._unread) >= (end := 8 + int.from_bytes(self._unread[:8])):
            messages.append(marshal.loads(self._unread[8:end]))
            del self._unread[:end]
        return messages

    def proceed(self) -> None:
        with suppress(BrokenPipeError):
            os.write(self._go_ahead, b"!")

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
        for end in self._inbox, self._go_ahead, self._lifeline:
            os.close(end)


def _detach(lifeline: int) -> None:
    # In a session of its own it can be killed with its children, and pdb can still read the
    # terminal, which it could not from a background process group.
    os.setsid()
    # However the runner dies, its end of this pipe closes, and SIGIO ends the whole group.
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _write(outbox: int, message: Message) -> None:
    data = marshal.dumps(message)
    with open(outbox, "wb", closefd=False) as pipe:
        pipe.write(len(data).to_bytes(8) + data)
