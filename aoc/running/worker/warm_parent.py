"""The process that imports libraries once, so that each fork of it starts with them.

The runner sends it a module's name, or None and a new worker's files. It sends back the name once
that is imported, the worker's pid, and later the pid with its exit code. If a library proves unfit
to fork after, it ends, and the launcher starts another without that library.
"""

import gc
import marshal
import os
import threading
from contextlib import suppress
from functools import partial
from select import select
from signal import SIGKILL
from socket import AF_UNIX, SOCK_SEQPACKET, recv_fds, send_fds, socket, socketpair

from ...model.program import Python
from . import interpreter
from .forking import fork, fork_worker, runners_files
from .libraries import preload
from .messages import Descriptors

_REAP_EVERY = 0.02
_LONGEST_MESSAGE = 4096
_FIRST = "builtins"  # once it has imported this, it is known to have started


class WarmParent:
    def __init__(self, python: Python | None, libraries: list[str]) -> None:
        self._python = python
        self.socket, theirs = socketpair(AF_UNIX, SOCK_SEQPACKET)
        runners_files.add(self.socket.fileno())
        with theirs:
            self._pid = fork(
                partial(_become, python, theirs) if python else partial(_serve, theirs)
            )
        self.importing: list[str] = []
        self._forked: list[int] = []
        self._exit_codes: dict[int, int] = {}
        self._has_ended = False
        for module in _FIRST, *libraries:
            self.preload(module)

    def preload(self, module: str) -> None:
        self.importing.append(module)
        with suppress(OSError):
            _send(self.socket, module)

    def fork(self, files: Descriptors, lifeline: int) -> int:
        send_fds(self.socket, [marshal.dumps(None)], [*files, lifeline])
        while not self._forked:
            self._receive()
        return self._forked.pop()

    def exit_code_of(self, pid: int) -> int | None:
        if self.is_alive() or pid in self._exit_codes:
            return self._exit_codes.get(pid)
        try:
            os.kill(pid, 0)
        except ProcessLookupError:
            return 1  # an orphan's status is not to be had
        return None

    def is_alive(self) -> bool:
        try:
            while not self._has_ended and select([self.socket], [], [], 0)[0]:
                self._receive()
        except (EOFError, OSError):
            self._has_ended = True
        return not self._has_ended

    def require_started(self) -> None:
        if self._python and self.importing[:1] == [_FIRST]:
            interpreter.examine(self._python)
            raise interpreter.unfit(self._python, "ended before it could run a day")

    def _receive(self) -> None:
        match marshal.loads(self.socket.recv(_LONGEST_MESSAGE)):
            case str(module):
                self.importing.remove(module)
            case int(pid):
                self._forked.append(pid)
            case pid, exit_code:
                self._exit_codes[pid] = exit_code

    def close(self) -> None:
        self._has_ended = True
        os.kill(self._pid, SIGKILL)
        os.waitpid(self._pid, 0)
        runners_files.discard(self.socket.fileno())
        self.socket.close()


def _send(runner: socket, message: str | int | tuple[int, int]) -> None:
    runner.send(marshal.dumps(message, 4))  # a version that every Python reads


def _become(python: Python, runner: socket) -> None:
    """Standard error is put aside, since a Python that cannot start says so at great length."""
    files = runner.fileno(), os.dup(2)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    for file in files:
        os.set_inheritable(file, True)
    command = [python.executable, *interpreter.arguments_for(__name__, python), *map(str, files)]
    os.execve(python.executable, command, interpreter.environment())


def main(runner: int, errors: int) -> None:
    os.dup2(errors, 2)
    os.close(errors)
    with suppress(EOFError, OSError):  # the runner has gone
        _serve(socket(fileno=runner))
    os._exit(0)


def _serve(runner: socket) -> None:
    runners_files.add(runner.fileno())
    workers: set[int] = set()
    while True:
        for pid in list(workers):
            ended, status = os.waitpid(pid, os.WNOHANG)
            if ended:
                workers.remove(pid)
                _send(runner, (pid, os.waitstatus_to_exitcode(status)))
        if not select([runner], [], [], _REAP_EVERY if workers else None)[0]:
            continue
        message, files, *_ = recv_fds(runner, _LONGEST_MESSAGE, len(Descriptors._fields) + 1)
        if module := marshal.loads(message):
            preload(module)
            if threading.active_count() > 1:
                return  # a fork would have none of the threads that the library counts on
            gc.freeze()
            _send(runner, module)
            continue
        for file in files:
            os.set_inheritable(file, False)
        workers.add(pid := fork_worker(Descriptors(*files[:-1]), lifeline=files[-1]))
        _send(runner, pid)
        for file in files:
            os.close(file)
