"""Noticing when the user saves a file that the day uses.

The few files are polled. That also works behind links, outside the workspace, and on the mounts
of containers and WSL, and other files can be as busy as they like.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from ..model.stamps import Stamp
from .run import Run

_QUIET = 0.001  # an editor's writes count as one save if they fall this close
_LONGEST_SAVE = 0.2
_READ_ALL_EVERY = 2.0  # seconds, on Windows; a file's size and time can both survive an edit


class Saves:
    """Follows the day's own files, and whatever the run reads from now on."""

    def __init__(self, run: Run, files: list[Path]) -> None:
        self._run = run
        self._times = {str(path): _state(str(path)) for path in files}
        self._folders = {folder: _code_in(folder) for folder in map(os.path.dirname, self._times)}
        self._unchanged: set[tuple[Stamp, tuple[int, int] | None]] = set()
        self._all_read_at = 0.0

    def have_happened(self) -> bool:
        for path, _ in self._run.stamps:
            if path.endswith(".py") and (folder := os.path.dirname(path)) not in self._folders:
                self._folders[folder] = _code_in(folder)  # a missing helper may appear there
        saved = self._changed()
        saved += [path for path, state in self._times.items() if _state(path) != state]
        if saved:
            _wait_until_written(saved)
        return bool(saved) or any(_code_in(each) != names for each, names in self._folders.items())

    def _changed(self) -> list[str]:
        if sys.platform != "win32":
            return self._run.pool.changed(self._run.stamps)
        # An editor cannot replace a file while we have it open, so we seldom open an untouched one.
        if time.monotonic() - self._all_read_at > _READ_ALL_EVERY:
            self._unchanged, self._all_read_at = set(), time.monotonic()
        states = {(each, _state(each[0])) for each in self._run.stamps}
        if not (changed := self._run.pool.changed(each for each, _ in states - self._unchanged)):
            self._unchanged = states
        return changed


def _state(path: str) -> tuple[int, int] | None:
    """The file's size, and when it was written."""
    if sys.platform == "win32":  # where os.stat opens the file
        from ctypes import c_uint32, windll
        from stat import FILE_ATTRIBUTE_REPARSE_POINT

        if not windll.kernel32.GetFileAttributesExW(path, 0, data := (c_uint32 * 9)()):
            return None
        attributes, *_, time_low, time_high, size_high, size_low = data
        if not attributes & FILE_ATTRIBUTE_REPARSE_POINT:  # a link has to be followed
            return size_high << 32 | size_low, time_high << 32 | time_low
    with suppress(OSError):
        status = os.stat(path)
        return status.st_size, status.st_mtime_ns
    return None


def _code_in(folder: str) -> set[str]:
    with suppress(OSError):
        return {name for name in os.listdir(folder) if name.endswith(".py") and name[0] != "."}
    return set()


def _wait_until_written(paths: list[str]) -> None:
    """Editors empty or remove a file before they write it."""
    deadline, before = time.monotonic() + _LONGEST_SAVE, None
    while time.monotonic() < deadline:
        now = [_state(path) for path in paths]
        if now == before and all(state and state[0] for state in now):
            return
        before = now
        time.sleep(_QUIET)
