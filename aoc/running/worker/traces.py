"""Noticing the files that C code or another program writes, which no patch of ours can see.

A worker notes the files as it finds them. The runner compares, however the job ends.
"""

import os
import re
from contextlib import suppress
from itertools import product
from pathlib import Path
from stat import S_ISREG

from ...model.program import Program
from ...model.stamps import read_unseen

Times = dict[str, int | None]  # None for a file that is missing

_scandir, _stat = os.scandir, os.stat  # the real ones, which see the real disk
_LARGEST_SOURCE = 2**18
_EDITED = (".py", ".pyc", ".h", ".hh", ".hpp", ".swp", ".swo", ".swx", "~", "#", ".ds_store")
_FOREIGN_FOLDER = r"\.(?!cache$)|(?:build|dist|node_modules|target|venv|__pycache__)$"


def written_since(times: Times, beside: set[str], program: Program) -> set[str]:
    """A file that the day never names counts only if it is new. Anyone may write the others."""
    written = {path for path, time in times.items() if written_at(path) not in (time, None)}
    return written | (files_beside(program) - beside)


def written_at(path: str) -> int | None:
    with suppress(OSError, ValueError):
        if S_ISREG((status := _stat(path)).st_mode):
            return status.st_mtime_ns
    return None


def is_edited(path: str, program: Program) -> bool:
    """Editors and compilers write such a file at any moment."""
    name, suffix = os.path.basename(path).lower(), program.path and program.path.suffix.lower()
    return name.endswith((*_EDITED, suffix or "~")) or name.startswith(".#") or ".toml" in name


def files_beside(program: Program) -> set[str]:
    """For a command, those of the whole workspace. aoc sees none of its writes."""
    found = set[str]()
    folders = [*{program.root, program.path.parent}] if program.path and program.root else []
    while folders:
        with suppress(OSError), _scandir(folders.pop()) as entries:
            for entry in entries:
                if is_edited(entry.name, program):
                    continue
                if entry.is_file():
                    found.add(entry.path)
                elif program.commands and not re.match(_FOREIGN_FOLDER, entry.name):
                    folders += [] if entry.is_symlink() else [Path(entry)]
    return found


def named_by(source: Path, root: Path, beside: set[str]) -> Times:
    """The files that another language's file may name in quotes, and those that they name."""
    found: Times = {}
    unread = [source]
    while unread:
        names = quoted_in(source := unread.pop())
        folders = source.parent, root, Path.home(), Path(root.anchor)
        places = product(names, folders, ("", source.suffix, ".json"))
        paths = {os.path.normpath(folder / (name + ending)) for name, folder, ending in places}
        paths |= {path for path in beside if os.path.basename(path) in names}
        for path in paths - found.keys():
            if not path.startswith(("/dev/", "/proc/", "/sys/")):
                found[path] = written_at(path)
                if found[path] and _stat(path).st_size <= _LARGEST_SOURCE:
                    unread.append(Path(path))
    return found


def quoted_in(source: Path) -> set[str]:
    try:
        text = read_unseen(source).decode(errors="replace")
    except OSError:  # one that is named may be another user's
        return set()
    return set(re.findall(r"""["'`}]~?/?([\w./-]+)["'`]""", text))
