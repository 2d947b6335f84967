"""Noticing the files that C code or another program writes, which no patch of ours can see."""

import os
import re
from contextlib import suppress
from itertools import product
from pathlib import Path
from stat import S_ISREG

from ...model.stamps import read_unseen
from ..jobs import Job

_scandir, _stat = os.scandir, os.stat  # the real ones, which see the real disk
_LARGEST_SOURCE = 2**18
_EDITED = (".py", ".pyc", ".h", ".hh", ".hpp", ".swp", ".swo", ".swx", "~", ".ds_store")
_FOREIGN_FOLDER = r"\.(?!cache$)|(?:build|dist|node_modules|target|venv|__pycache__)$"


class Traces:
    """It notes when some files were last written, and later tells which have changed."""

    def __init__(self, job: Job) -> None:
        self._job, suffix = job, job.program.path and job.program.path.suffix
        self._edited = (*_EDITED, suffix.lower()) if suffix else _EDITED
        self._beside = self._files_beside()
        self._suspects: dict[str, int | None] = {}

    def suspect(self, path: str) -> None:
        """Wherever a cache is kept, the code that fills it names it or looks for it first."""
        if path not in self._suspects and not self.is_edited(os.path.basename(path)):
            self._suspects[path] = _written_at(path)

    def written(self) -> list[str]:
        now = {path: _written_at(path) for path in self._suspects} | self._files_beside()
        return [p for p, time in now.items() - (self._suspects | self._beside).items() if time]

    def is_edited(self, name: str) -> bool:
        """Editors and compilers write such a file at any moment."""
        name = name.lower()
        return name.endswith(self._edited) or name.startswith(".#") or ".toml" in name

    def named_by(self, source: Path, root: Path) -> set[str]:
        """The files that another language's file names in quotes, and those that they name."""
        found, unread = set[str](), [source]
        while unread:
            names = quoted_in(source := unread.pop())
            folders = source.parent, root, Path.home(), Path(root.anchor)
            places = product(names, folders, ("", source.suffix, ".json"))
            paths = {os.path.normpath(folder / (name + ending)) for name, folder, ending in places}
            paths |= {path for path in self._beside if os.path.basename(path) in names}
            for path in paths - found:
                if not path.startswith(("/dev/", "/proc/", "/sys/")):
                    self.suspect(path)
                    if _written_at(path):
                        found.add(path)
                        unread += [Path(path)] if _stat(path).st_size <= _LARGEST_SOURCE else []
        return found

    def _files_beside(self) -> dict[str, int]:
        """For a command, those of the whole workspace. aoc sees none of its writes."""
        job, found = self._job, dict[str, int]()
        path, root = job.program.path, job.program.root
        is_wanted = job.program.commands or not job.leaves_traces
        folders = [*{root, path.parent}] if is_wanted and path and root else []
        while folders:
            with suppress(OSError), _scandir(folders.pop()) as entries:
                for entry in entries:
                    if self.is_edited(entry.name):
                        continue
                    if entry.is_file():
                        found[entry.path] = entry.stat().st_mtime_ns
                    elif job.program.commands and not re.match(_FOREIGN_FOLDER, entry.name):
                        folders += [] if entry.is_symlink() else [Path(entry)]
        return found


def quoted_in(source: Path) -> set[str]:
    try:
        text = read_unseen(source).decode(errors="replace")
    except OSError:  # one that is named may be another user's
        return set()
    return set(re.findall(r"""["'`}]~?/?([\w./-]+)["'`]""", text))


def _written_at(path: str) -> int | None:
    with suppress(OSError, ValueError):
        if S_ISREG((status := _stat(path)).st_mode):
            return status.st_mtime_ns
    return None
