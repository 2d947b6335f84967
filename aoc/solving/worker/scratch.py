"""The runner's view of a worker's scratch folder, which holds its prints and its last words."""

import os
from pathlib import Path

from aoc.solving.worker.messages import OUTPUT_FILE, STACK_FILE

_FLOOD_BYTES = 2**20
_KEPT_BYTES = 4000
_KEPT_LINES = 20


class Scratch:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._output, self._stack = Path(folder, OUTPUT_FILE), Path(folder, STACK_FILE)

    def stack_dump(self) -> str:
        return _tail(self._stack, _FLOOD_BYTES).decode(errors="replace")

    def stem_flood(self) -> None:
        if self._output.exists() and self._output.stat().st_size > _FLOOD_BYTES:
            self._output.write_bytes(_tail(self._output, _KEPT_BYTES))

    def take_output(self) -> str:
        if not (tail := _tail(self._output, _KEPT_BYTES)):
            return ""
        os.truncate(self._output, 0)
        lines = tail.decode(errors="replace").splitlines()
        if len(lines) > _KEPT_LINES or len(tail) == _KEPT_BYTES:
            # The first line may be cut in the middle of a secret, which would then not be hidden.
            lines = ["(earlier output is cut)", *lines[1:][-_KEPT_LINES:]]
        return "\n".join(lines)

    def remove(self) -> None:
        from shutil import rmtree

        rmtree(self._folder, ignore_errors=True)


def _tail(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - most))
            return file.read(most)
    except FileNotFoundError:
        return b""
