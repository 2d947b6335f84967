"""Noticing when the user saves a file that the day uses.

The few files are polled. That also works behind links, outside the workspace, and on the mounts
of containers and WSL, and other files can be as busy as they like.
"""

import os
import re
import sys
import time
from contextlib import suppress

from ..model.errors import AocError
from ..model.files import shown
from ..model.program import Program
from ..model.stamps import Stamp, sources, stamp
from .run import Run

_IMPORT = r".*import(?:\s*\([^)]*|.*)"
_QUIET = 0.001  # an editor's writes count as one save if they fall this close
_LONGEST_SAVE = 0.2
_MOST_LOOKS = 5  # another program may never stop writing a file
_READ_ALL_EVERY = 2.0  # seconds, on Windows; a file's size and time can both survive an edit

State = tuple[int, int] | None  # a file's size, and when it was written


class Saves:
    """Follows the day's own files, and whatever the run reads from now on."""

    def __init__(self, run: Run, solver: str, day: Program) -> None:
        self._run, self._solver, self._puzzle = run, solver, day.puzzle
        candidates = run.context.catalog.candidates(solver, day.puzzle)
        files = [str(path) for path in (day.path, *(each.path for each in candidates)) if path]
        self._states = {path: _state(path) for path in files}
        self._folders = {folder: _names_in(folder) for folder in map(os.path.dirname, files)}
        self._program = self._find_program()
        self._own = [str(path) for path in self._program.files] if self._program else []
        run.stamps.update(stamp(path, is_code=True) for path in self._own)
        self._unchanged: set[tuple[Stamp, State]] = set()
        self._all_read_at = 0.0

    def have_happened(self) -> bool:
        """Only those that may change an answer count, so that a slow run survives the rest."""
        saved, changed, new_names = self._newly_saved(), self._changed(), self._new_names()
        if not (saved or changed or new_names):
            return False
        for _ in range(_MOST_LOOKS):
            at_rest = _wait_until_written(saved + changed)
            changed = self._changed()
            matters = bool(changed) or self._matters(new_names, is_saved=bool(saved))
            saved += self._newly_saved()
            if {(path, _state(path)) for path in saved + changed} <= at_rest:
                break  # otherwise we may have seen half of a file
        for path in () if matters else {*saved} & {*self._own}:
            self._run.context.listener.info(f"{shown(path)} has the same code, so this run stands.")
        return matters

    def _newly_saved(self) -> list[str]:
        before, self._states = self._states, {path: _state(path) for path in self._states}
        return [path for path, state in self._states.items() if state != before[path]]

    def _matters(self, new_names: set[str], *, is_saved: bool) -> bool:
        if self._may_be_imported(new_names):
            return True
        if is_saved and any(map(self._run.changes_not_polled, self._run.results)):
            return True
        with suppress(AocError):
            self._run.context.reload()
        return not self._program or self._find_program() != self._program

    def _find_program(self) -> Program | None:
        with suppress(AocError):
            return self._run.context.catalog.program(self._solver, self._puzzle)
        return None

    def _new_names(self) -> set[str]:
        """Those that have come or gone beside any of the code."""
        new = set[str]()
        for folder in {os.path.dirname(each[0]) for each in self._run.stamps if each in sources}:
            if folder not in self._folders:
                self._folders[folder] = _names_in(folder)
        for folder, before in list(self._folders.items()):
            self._folders[folder] = _names_in(folder)
            for name in self._folders[folder] ^ before:
                new.add(name)
                if os.path.isdir(path := os.path.join(folder, name)):
                    self._folders.setdefault(path, set())
        return new

    def _may_be_imported(self, names: set[str]) -> bool:
        if any("ModuleNotFoundError" in result.traceback for result in self._run.results):
            return any(name.endswith(".py") for name in names)  # its name may be computed
        code = b"\n".join(sources.get(each, b"") for each in self._run.stamps)
        imports = re.findall(_IMPORT, code.decode(errors="replace"))
        words = ["__init__", *re.findall(r"\w+", " ".join(imports))]
        return any(name.removesuffix(".py") in words for name in names)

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


def _state(path: str) -> State:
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


def _names_in(folder: str) -> set[str]:
    with suppress(OSError):
        return {name for name in os.listdir(folder) if _is_followed(name)}
    return set()


def _is_followed(name: str) -> bool:
    """Code, examples, and what may be a folder."""
    return name[0] != "." and (name.endswith((".py", ".toml")) or "." not in name)


def _wait_until_written(paths: list[str]) -> set[tuple[str, State]]:
    """Editors empty or remove a file before they write it."""
    deadline, before = time.monotonic() + _LONGEST_SAVE, None
    while True:
        now = {(path, _state(path)) for path in paths}
        is_written = now == before and all(state and state[0] for _, state in now)
        if is_written or time.monotonic() > deadline:
            return now
        before = now
        time.sleep(_QUIET)
