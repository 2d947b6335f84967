"""Telling whether a file still holds what it held when it was read."""

import os
from collections.abc import Iterable
from io import FileIO
from stat import S_ISDIR, S_ISREG
from zlib import crc32

_stat = os.stat  # the real one, also in a worker
_LARGEST_HASHED = 2**20  # watch looks many times a second

Stamp = tuple[str, bytes | None]  # a path, and a digest of the file, or None if there is none


def stamp(path: str | os.PathLike[str]) -> Stamp:
    """Take it before reading the file, so that a save in between counts as a change."""
    name = os.fspath(path)
    try:
        status = _stat(name)
        if not (S_ISREG(status.st_mode) or S_ISDIR(status.st_mode)):
            return name, None
        if status.st_size > _LARGEST_HASHED or S_ISDIR(status.st_mode):
            return name, b"%d %d" % (status.st_size, status.st_mtime_ns)
        with FileIO(name) as file:  # a file's size and time can both survive an edit
            return stamp_of(name, file.readall())
    except (OSError, ValueError):
        return name, None


def stamp_of(path: str | os.PathLike[str], data: bytes) -> Stamp:
    """For a small file. It is the same in every Python, unlike the hash that imports use."""
    return os.fspath(path), b"%d:%d" % (len(data), crc32(data))


def changed(stamps: Iterable[Stamp]) -> list[str]:
    return sorted({old[0] for old in stamps if stamp(old[0]) != old})
