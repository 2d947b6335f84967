"""Starting workers on macOS, where forking is unsafe, and on Windows, which cannot fork.

A new interpreter is slow to start, so spare ones are started ahead and import the libraries.
"""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from aoc.solving.worker import messages
from aoc.solving.worker.messages import Descriptors, Library, Order

_MAIN = """\
import sys
files, sys.path[:] = sys.argv[1:5], sys.argv[5:]
from aoc.solving.worker.messages import Descriptors
from aoc.solving.worker.serve import serve
serve(Descriptors(*map(int, files)))
"""
# A worker that is stuck in C cannot notice that the runner has died, so a shell does.
_WATCHDOG = 'read line; kill -s KILL -- "-$0"'


class SpawnedChild:
    def __init__(self, news: threading.Event) -> None:
        orders, self.orders = os.pipe()
        inbox, outbox = os.pipe()
        self._files = tempfile.TemporaryFile("a+b"), tempfile.TemporaryFile("a+b")  # noqa: SIM115
        self.output, self.stack = (file.fileno() for file in self._files)
        files = Descriptors(orders, outbox, self.output, self.stack)
        # With -P, a `signal.py` in the current folder cannot stand in for Python's own.
        command = [sys.executable, "-P", "-c", _MAIN, *map(str, files), *sys.path]
        self._process = subprocess.Popen(command, pass_fds=files, start_new_session=True)
        self.pid = self._process.pid
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, str(self.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        os.close(orders)
        os.close(outbox)
        self._chunks: deque[bytes] = deque()
        self._reader = threading.Thread(target=self._listen, args=(inbox, news), daemon=True)
        self._reader.start()

    def _listen(self, inbox: int, news: threading.Event) -> None:
        """On a thread, since Windows cannot wait for several pipes at once."""
        while chunk := os.read(inbox, 2**16):
            self._chunks.append(chunk)
            news.set()
        os.close(inbox)
        news.set()

    def send(self, message: Order | Library) -> None:
        with suppress(OSError):
            messages.send(self.orders, message)

    def read(self) -> bytes:
        return b"".join(self._chunks.popleft() for _ in range(len(self._chunks)))

    def exit_code(self) -> int | None:
        if self._process.poll() is not None:
            self._reader.join(0.1)  # for its last messages
        return self._process.returncode

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        self._watchdog.kill()

    def close(self) -> None:
        os.close(self.orders)
        for file in self._files:
            file.close()

    def reap(self) -> None:
        self._process.wait()
        self._watchdog.communicate()


class SpawnLauncher:
    def __init__(self) -> None:
        self._news = threading.Event()
        self._libraries: list[Library] = []
        self._spares: deque[SpawnedChild] = deque()
        self._unreaped: list[SpawnedChild] = []

    def launch(self, order: Order) -> SpawnedChild:
        while self._spares and self._spares[0].exit_code() is not None:
            self._discard_spare()  # a library would not be imported ahead
        self._unreaped.append(child := self._spares.popleft() if self._spares else self._spawn())
        child.send(order)
        return child

    def preload(self, library: Library) -> None:
        self._libraries.append(library)
        for spare in self._spares:
            spare.send(library)

    def prepare(self, count: int) -> None:
        while self._unreaped:
            self._unreaped.pop().reap()
        while len(self._spares) < count:
            self._spares.append(spare := self._spawn())
            for library in self._libraries:
                spare.send(library)

    def is_ready(self) -> bool:
        return True

    def wait(self, children: Sequence[SpawnedChild], seconds: float) -> None:
        self._news.wait(seconds)
        self._news.clear()

    def close(self) -> None:
        while self._spares:
            self._discard_spare()
        self._libraries.clear()
        self.prepare(0)

    def _spawn(self) -> SpawnedChild:
        return SpawnedChild(self._news)

    def _discard_spare(self) -> None:
        self._unreaped.append(spare := self._spares.popleft())
        spare.kill()
        spare.close()
