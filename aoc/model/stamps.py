"""Telling whether a file still holds what it held when it was read."""

import os
import warnings
from collections.abc import Iterable
from functools import cache
from io import FileIO
from stat import S_ISDIR, S_ISREG
from zlib import crc32

_stat = os.stat  # the real one, also in a worker
_LARGEST_HASHED = 2**20  # watch looks many times a second
_CODE = b"code "

Stamp = tuple[str, bytes | None]  # a path, and a digest of the file, or None if there is none

sources: dict[Stamp, bytes] = {}  # each version of code that this process has stamped


def stamp(path: str | os.PathLike[str], *, is_code: bool = False) -> Stamp:
    """Take it before reading the file, so that a save in between counts as a change.

    Where a Python file `is_code`, and not read as data, only its syntax tree counts.
    """
    name = os.fspath(path)
    try:
        status = _stat(name)
        if not (S_ISREG(status.st_mode) or S_ISDIR(status.st_mode)):
            return name, None
        if status.st_size > _LARGEST_HASHED or S_ISDIR(status.st_mode):
            return name, b"%d %d" % (status.st_size, status.st_mtime_ns)
        data = read_unseen(name)  # a file's size and time can both survive an edit
    except (OSError, ValueError):
        return name, None
    if not (is_code and name.endswith(".py")):
        return stamp_of(name, data)
    sources[found := stamp_of(name, data, _CODE)] = data
    return found


def stamp_of(path: str | os.PathLike[str], data: bytes, mark: bytes = b"") -> Stamp:
    """For a small file. It is the same in every Python, unlike the hash that imports use."""
    return os.fspath(path), b"%s%d:%d" % (mark, len(data), crc32(data))


def read_unseen(path: str | os.PathLike[str]) -> bytes:
    """In a worker, `open` would count as the solution's own reading."""
    with FileIO(path) as file:
        return file.readall()


def changed(stamps: Iterable[Stamp]) -> list[str]:
    return sorted({old[0] for old in stamps if not _still_holds(old)})


def _still_holds(old: Stamp) -> bool:
    path, digest = old
    new = stamp(path, is_code=bool(digest and digest.startswith(_CODE)))
    return new == old or (old in sources and new in sources and _tree(old) == _tree(new))


@cache
def _tree(version: Stamp) -> object:
    import ast

    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.dump(ast.parse(sources[version]))
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # it may be for a newer Python
        return version
