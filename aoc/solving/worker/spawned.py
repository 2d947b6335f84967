"""Starting workers on macOS, where forking is unsafe, and on Windows, which cannot fork.

A new interpreter is slow to start, so spare ones are started ahead and import the libraries.
"""

import os
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from aoc.solving.worker import messages
from aoc.solving.worker.messages import Descriptors, Library, Order
from aoc.solving.worker.serve import kind_of

if sys.platform == "win32":
    from aoc.solving.worker import spawned_windows as system
else:
    from aoc.solving.worker import spawned_posix as system

_MAIN = f"""\
import sys
inherited, sys.path[:] = sys.argv[1], sys.argv[2:]
from {system.__name__} import take_over
from aoc.solving.worker.serve import serve
serve(take_over(*map(int, inherited.split(","))))
"""


class SpawnedChild:
    def __init__(self, news: threading.Event) -> None:
        orders, self.orders = system.pipe()
        inbox, outbox = system.pipe()
        self._files = tempfile.TemporaryFile(), tempfile.TemporaryFile()  # noqa: SIM115
        self.output, self.stack = (file.fileno() for file in self._files)
        files = Descriptors(orders, outbox, self.output, self.stack)
        # With -P, a `signal.py` in the current folder cannot stand in for Python's own.
        self._group = system.Group(["-P", "-c", _MAIN], files)
        self.pid = self._group.worker.pid
        os.close(orders)
        os.close(outbox)
        self._importing: deque[Library] = deque()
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
        if isinstance(message, Library):
            self._importing.append(message)
        with suppress(OSError):
            messages.send(self.orders, message)

    def importing(self) -> Library | None:
        """The library that a spare is at. It sends a byte for each that it has imported."""
        for _ in self.read():
            self._importing.popleft()
        return next(iter(self._importing), None)

    def read(self) -> bytes:
        return b"".join(self._chunks.popleft() for _ in range(len(self._chunks)))

    def exit_code(self) -> int | None:
        if self._group.worker.poll() is not None:
            self._reader.join(0.1)  # for its last messages
        return self._group.worker.returncode

    def ask_for_stack(self) -> None:
        self._group.ask_for_stack()

    def kill(self) -> None:
        self._group.kill()

    def close(self) -> None:
        os.close(self.orders)
        for file in self._files:
            file.close()


class SpawnLauncher:
    def __init__(self) -> None:
        self._news = threading.Event()
        self._libraries: list[Library] = []
        self._spares: deque[SpawnedChild] = deque()

    def launch(self, order: Order) -> SpawnedChild:
        child = self._spares.popleft() if self._spares else SpawnedChild(self._news)
        child.send(order)
        if (kind := Library(kind_of(order.job.solution).__name__, ())) not in self._libraries:
            self.preload(kind)  # our own modules take as long to import as a small library
        return child

    def preload(self, library: Library) -> None:
        self._libraries.append(library)
        for spare in self._spares:
            spare.send(library)

    def prepare(self, count: int) -> None:
        while len(self._spares) < count:
            self._spares.append(spare := SpawnedChild(self._news))
            for library in self._libraries:
                spare.send(library)

    def is_ready(self) -> bool:
        """A spare gets no order while it imports, since a library that is unfit for it ends it."""
        while self._spares and self._spares[0].exit_code() is not None:
            if (unfit := self._spares[0].importing()) in self._libraries:
                self._libraries.remove(unfit)
            self._discard_spare()
        return not (self._spares and self._spares[0].importing())

    def wait(self, children: Sequence[SpawnedChild], seconds: float) -> None:
        self._news.wait(seconds)
        self._news.clear()

    def close(self) -> None:
        while self._spares:
            self._discard_spare()
        self._libraries.clear()

    def _discard_spare(self) -> None:
        spare = self._spares.popleft()
        spare.kill()
        spare.close()
