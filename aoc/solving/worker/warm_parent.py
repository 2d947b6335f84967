"""The process that imports libraries once, so that each fork of it starts with them.

The runner sends it a module's name, or None and a new worker's files. It sends back the name once
that is imported, the worker's pid, and later the pid with its exit code. If a library proves unfit
to fork after, it ends, and the launcher starts another without that library.
"""

import gc
import os
import threading
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, Pipe
from multiprocessing.reduction import recv_handle, send_handle
from signal import SIGKILL

from aoc.solving.worker.forked import fork, fork_worker, runners_files
from aoc.solving.worker.libraries import preload
from aoc.solving.worker.messages import Descriptors

_REAP_EVERY = 0.02


class WarmParent:
    def __init__(self, libraries: list[str]) -> None:
        self.pipe, theirs = Pipe()
        runners_files.add(self.pipe.fileno())
        self._pid = fork(partial(_serve_forks, theirs))
        theirs.close()
        self.importing: list[str] = []
        self._forked: list[int] = []
        self._exit_codes: dict[int, int] = {}
        self._has_ended = False
        for module in libraries:
            self.preload(module)

    def preload(self, module: str) -> None:
        self.importing.append(module)
        with suppress(OSError):
            self.pipe.send(module)

    def fork(self, files: Descriptors, lifeline: int) -> int:
        self.pipe.send(None)
        for file in *files, lifeline:
            send_handle(self.pipe, file, self._pid)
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
            while not self._has_ended and self.pipe.poll():
                self._receive()
        except (EOFError, OSError):
            self._has_ended = True
        return not self._has_ended

    def _receive(self) -> None:
        match self.pipe.recv():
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
        runners_files.discard(self.pipe.fileno())
        self.pipe.close()


def _serve_forks(pipe: Connection) -> None:
    runners_files.add(pipe.fileno())
    workers: set[int] = set()
    while True:
        for pid in list(workers):
            ended, status = os.waitpid(pid, os.WNOHANG)
            if ended:
                workers.remove(pid)
                pipe.send((pid, os.waitstatus_to_exitcode(status)))
        if not pipe.poll(_REAP_EVERY if workers else None):
            continue
        if module := pipe.recv():
            preload(module)
            if threading.active_count() > 1:
                return  # a fork would have none of the threads that the library counts on
            gc.freeze()
            pipe.send(module)
        else:
            *files, lifeline = (recv_handle(pipe) for _ in range(len(Descriptors._fields) + 1))
            workers.add(pid := fork_worker(Descriptors(*files), lifeline))
            pipe.send(pid)
            for file in *files, lifeline:
                os.close(file)
