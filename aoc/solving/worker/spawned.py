"""Starting a worker on macOS, where forking is unsafe, and on Windows, which cannot fork."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing import connection
from types import ModuleType
from typing import Any

from aoc.solving.worker.messages import Message, Task
from aoc.solving.worker.serve import serve


class Worker:
    def __init__(self, task: Task) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_main, args=(task, theirs))
        sys.stdout.flush()
        # The worker needs nothing from the running script, and must not run it again.
        script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            self._process.start()
        finally:
            sys.modules["__main__"] = script
        theirs.close()

    @staticmethod
    def preload(library: str) -> None:
        """A new interpreter inherits no imports, so there is nothing to gain."""

    @staticmethod
    def wait_for_any(workers: "Sequence[Worker]", timeout: float) -> bool:
        return bool(connection.wait([worker._pipe for worker in workers], timeout))

    def receive(self) -> list[Message]:
        messages = []
        with suppress(EOFError, OSError):
            while self._pipe.poll():
                messages.append(self._pipe.recv())
        return messages

    def send(self, order: Task | None) -> None:
        with suppress(OSError):
            self._pipe.send(order)

    def exit_code(self) -> int | None:
        return self._process.exitcode

    def stop(self) -> None:
        """End the worker and all that it started."""
        assert self._process.pid
        _kill_tree(self._process.pid)
        self._process.kill()  # in case it had no group of its own yet
        self._process.join()
        self._pipe.close()


def _main(task: Task, pipe: Any) -> None:
    if sys.platform != "win32":
        os.setsid()
    threading.Thread(target=_end_with_runner, daemon=True).start()
    multiprocessing.set_start_method(None, force=True)  # the solver may choose, as in a script
    with suppress(EOFError, BrokenPipeError):
        serve(task, pipe.send, pipe.recv)
    _end_with_runner()


def _end_with_runner() -> None:
    runner = multiprocessing.parent_process()
    assert runner
    runner.join()
    _kill_tree(os.getpid())


def _kill_tree(pid: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
