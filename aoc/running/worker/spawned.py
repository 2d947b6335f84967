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
from functools import partial

from ...model.program import Python
from . import interpreter, messages
from .messages import Descriptors, Library, Order

if sys.platform == "win32":
    from . import spawned_windows as system
else:
    from . import spawned_posix as system

_news = threading.Event()  # from a worker of any launcher


class SpawnedChild:
    def __init__(self, python: Python | None, base: str) -> None:
        orders, self.orders = system.pipe()
        inbox, outbox = system.pipe()
        self._files = tempfile.TemporaryFile(), tempfile.TemporaryFile()  # noqa: SIM115
        self.output, self.stack = (file.fileno() for file in self._files)
        files = Descriptors(orders, outbox, self.output, self.stack)
        command = [python.executable if python else sys.executable]
        command += interpreter.arguments_for(f"{__package__}.spawned_main", python)
        self._group = system.Group(command, base, interpreter.environment(), files)
        self.pid, self.kill = self._group.worker.pid, self._group.kill
        self.ask_for_stack, self.ask_for_sample = (
            self._group.ask_for_stack,
            self._group.ask_for_sample,
        )
        os.close(orders)
        os.close(outbox)
        self._importing: deque[Library] = deque()
        self._chunks: deque[bytes] = deque()
        self._reader = threading.Thread(target=self._listen, args=(inbox,), daemon=True)
        self._reader.start()

    def _listen(self, inbox: int) -> None:
        """On a thread, since Windows cannot wait for several pipes at once."""
        while chunk := os.read(inbox, 2**16):
            self._chunks.append(chunk)
            _news.set()
        os.close(inbox)
        _news.set()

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

    def close(self) -> None:
        os.close(self.orders)
        for file in self._files:
            file.close()


class SpawnLauncher:
    def __init__(self, python: Python | None) -> None:
        base = interpreter.examine(python)[1] if python else vars(sys)["_base_executable"]
        self._spawn = partial(SpawnedChild, python, base)
        self._libraries: list[Library] = []
        self._spares: deque[SpawnedChild] = deque()

    def launch(self, order: Order) -> SpawnedChild:
        child = self._spares.popleft() if self._spares else self._spawn()
        child.send(order)
        return child

    def preload(self, library: Library) -> None:
        self._libraries.append(library)
        for spare in self._spares:
            spare.send(library)

    def prepare(self, count: int) -> None:
        while len(self._spares) < count:
            self._spares.append(spare := self._spawn())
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
        _news.wait(seconds)
        _news.clear()

    def close(self) -> None:
        while self._spares:
            self._discard_spare()
        self._libraries.clear()

    def _discard_spare(self) -> None:
        spare = self._spares.popleft()
        spare.kill()
        spare.close()
