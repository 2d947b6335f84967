"""Noticing when the user saves a file that the day uses.

The few files are polled. That also works behind links, outside the workspace, and on the mounts
of containers and WSL, and other files can be as busy as they like.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

from aoc.flows.run import Run

_QUIET = 0.003  # an editor's writes count as one save if they fall this close
_LONGEST_SAVE = 0.2


class Saves:
    """Follows the day's own files, and whatever the run reads from now on."""

    def __init__(self, run: Run, files: list[Path]) -> None:
        self._run = run
        self._times = {str(path): _state(str(path)) for path in files}
        self._folders = {folder: _code_in(folder) for folder in map(os.path.dirname, self._times)}

    def have_happened(self) -> bool:
        for path, _ in self._run.stamps:
            if path.endswith(".py") and (folder := os.path.dirname(path)) not in self._folders:
                self._folders[folder] = _code_in(folder)  # a missing helper may appear there
        saved = self._run.changed(self._run.stamps)
        saved += [path for path, state in self._times.items() if _state(path) != state]
        if saved:
            _wait_until_written(saved)
        return bool(saved) or any(_code_in(each) != names for each, names in self._folders.items())


def _state(path: str) -> tuple[int, int] | None:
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
