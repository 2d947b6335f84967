"""Pointing a worker's standard streams at other files."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from io import BufferedWriter, BytesIO, TextIOWrapper
from typing import Any

Tap = Callable[[int, bytes], None]  # is given a stream's number, and what is written to it


def connect_streams(files: Iterable[int], tap: Tap | None = None) -> None:
    """Make these files standard input, output and error, for child processes too."""
    flush_streams()
    for number, (name, file) in enumerate(zip(("stdin", "stdout", "stderr"), files, strict=True)):
        os.dup2(file, number)
        # Opened anew, since a Windows console's stream works on no other file, and `exit()` closes
        # one. The object stays the same, for the libraries that hold on to it.
        stream = vars(sys)[f"__{name}__"] or TextIOWrapper(BytesIO())
        vars(sys)[name] = vars(sys)[f"__{name}__"] = stream
        buffer: Any = open(number, "wb" if number else "rb", closefd=False)  # noqa: SIM115
        if number and tap:
            buffer = _Tapped(buffer.detach(), number, tap)
        # A kill must not swallow prints.
        TextIOWrapper.__init__(stream, buffer, "utf-8", "replace", line_buffering=True)


class _Tapped(BufferedWriter):
    def __init__(self, raw: Any, number: int, tap: Tap) -> None:
        super().__init__(raw)
        self._number, self._tap = number, tap

    def write(self, data: Any, /) -> int:
        self._tap(self._number, bytes(data))
        return super().write(data)


def flush_streams() -> None:
    for stream in sys.stdout, sys.stderr, sys.__stdout__:
        with suppress(Exception):  # the solver may have closed or replaced it
            stream.flush()  # type: ignore[union-attr]
