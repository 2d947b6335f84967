"""Standing between a solution and the disk, so that what it writes can be kept apart.

A write to a path that is `covered` goes to a copy in the temporary folder, and the job reads that
copy from then on. The copies are files, so a pool's processes and the other part see them too.
"""

import errno
import gc
import os
import re
import sys
from _thread import _local
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

from ...model.files import once_free
from . import loaded_modules
from .channel import FOLDER, Channel
from .libraries import OPEN, is_library
from .patches import Patches
from .tracking import Tracker

_SYSTEM = ("/dev/", "/proc/", "/sys/", "\\\\.\\")
_COMPILED = r"__pycache__(?:$|.*\.(?:pyc|nb[ic]))"  # by Python or numba, from the code alone
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT

Locate = Callable[[Any, bool], Any]  # the file to use for a path, and whether it is being opened


class Shadow:
    def __init__(
        self,
        channel: Channel,
        locate: Locate,
        covers: Callable[[str], bool],
        tracker: Tracker | None,
    ) -> None:
        self._channel, self._tracker = channel, tracker
        self._locate, self._covers = locate, covers
        job = channel.order.job
        self._name = f"{crc32(ascii((job.program[:2], job.text, job.params)).encode()):x}"
        self._thread = _local()
        self._is_over = False

    def install(self, patches: Patches) -> None:
        def put(owner: object, names: str, stand_in: Callable[..., Any]) -> None:
            for name in names.split():
                patches.set(owner, name, partial(self._call, stand_in, getattr(owner, name)))

        patches.callback(setattr, self, "_is_over", True)  # a library may keep what it found
        put(OPEN, "target", self._open)
        put(os, "open", self._open_by_flags)
        put(os, "stat lstat access chdir", self._look)
        put(os.path, "exists isfile isdir", self._look)
        put(os, "listdir scandir", self._list)
        put(os, "mkdir", self._make_folder)
        put(os, "truncate chmod utime", self._change)
        put(os, "remove unlink rmdir", self._remove)
        put(os, "rename replace", self._move)
        put(os, "link symlink", self._link)
        patches.when_imported("shutil", lambda shutil: put(shutil, "rmtree", self._remove))
        patches.when_imported("sqlite3", lambda sqlite3: put(sqlite3, "connect", self._connect))
        patches.when_imported("sqlite3.dbapi2", lambda api: put(api, "connect", self._connect))
        patches.when_imported("dbm", lambda dbm: put(dbm, "open", self._open_shelf))
        if not self._channel.order.job.leaves_traces:
            patches.when_imported("tempfile", lambda it: patches.set(it, "gettempdir", self._temp))
        patches.callback(self._free_writers)

    def _free_writers(self) -> None:
        """A shelf is written as it is freed, which later would be to the real disk."""
        if self._has_copies():
            sys.modules["__main__"] = ModuleType("__main__")
            loaded_modules.forget_own()
            gc.collect()

    def _call(
        self, stand_in: Callable[..., Any], real: Any, *arguments: Any, **options: Any
    ) -> Any:
        """While we are at work, the functions that we call are the real ones."""
        if not arguments:
            named = [options.pop(key) for key in ("file", "path", "database") if key in options]
            arguments = (*named,) or (os.curdir,) * (stand_in == self._list)
        if stand_in != self._list and any(isinstance(each, bytes) for each in arguments[:2]):
            arguments = tuple(os.fsdecode(a) if isinstance(a, bytes) else a for a in arguments)
        is_ours = arguments and isinstance(arguments[0], str | os.PathLike)
        is_relative = any("dir_fd" in key and value is not None for key, value in options.items())
        if self._is_over or is_relative or not is_ours or getattr(self._thread, "is_busy", False):
            return real(*arguments, **options)
        self._thread.is_busy = True
        try:
            return stand_in(real, *arguments, **options)
        finally:
            self._thread.is_busy = False

    # Where the copies are

    def _copy_of(self, path: Any) -> str:
        drive, rest = os.path.splitdrive(str(os.path.abspath(path)))
        return os.path.join(self._channel.folder, self._name, drive.strip(":\\") or "_") + rest

    def _mark_of(self, path: Any) -> str:
        """The file whose existence says that the path was removed."""
        name = f"gone-{crc32(os.fsencode(os.path.abspath(path))):x}"
        return os.path.join(self._channel.folder, self._name, name)

    def _has_copies(self) -> bool:
        folder = self._channel.replies.get(FOLDER)
        return bool(folder) and os.path.isdir(os.path.join(self._channel.folder, self._name))

    def _is_gone(self, path: Any) -> bool:
        path, parent = os.path.abspath(path), os.path.dirname(os.path.abspath(path))
        return os.path.exists(self._mark_of(path)) or (parent != path and self._is_gone(parent))

    def _is_covered(self, path: Any) -> bool:
        path, folder = os.path.abspath(path), self._channel.replies.get(FOLDER, "\0")
        is_theirs = is_library(path) or path.startswith((*_SYSTEM, folder))
        return not (is_theirs or re.search(_COMPILED, path)) and self._covers(path)

    def _to_read(self, path: Any, *, is_opened: bool = False) -> Any:
        if self._has_copies():
            copy = self._copy_of(path)
            is_newer = os.path.lexists(copy) and not (os.path.isdir(copy) and os.path.isdir(path))
            if is_newer or self._is_gone(path):
                return copy
        if self._tracker and os.path.abspath(path) in self._tracker.written:
            return path  # its own work, even if that is a copy of the input
        if self._tracker and not self._channel.order.job.leaves_traces:
            self._tracker.suspect(os.path.abspath(path))
        if self._tracker and not os.path.exists(path):
            self._tracker.look_at(os.path.abspath(path))
        return self._locate(path, is_opened)

    def _to_write(self, path: Any, *, keeps_content: bool, is_opened: bool = False) -> Any:
        if not self._is_covered(path):
            if self._tracker:
                self._tracker.note(os.path.abspath(path), is_written=True)
            return path
        import shutil

        source, copy = (
            self._to_read(path, is_opened=is_opened and keeps_content),
            self._copy_of(path),
        )
        folder = self._to_read(os.path.dirname(os.path.abspath(path)))
        if not (os.path.isdir(folder) or (is_opened and os.path.isfile(source))):
            raise _error(errno.ENOENT, path)
        os.makedirs(os.path.dirname(copy), exist_ok=True)
        if keeps_content and source != copy and os.path.isdir(source):
            os.makedirs(copy, exist_ok=True)
            for name in os.listdir(source):
                self._to_write(os.path.join(path, name), keeps_content=True)
        elif keeps_content and source != copy and os.path.isfile(source):
            shutil.copyfile(source, copy)
        return copy

    # What stands in for the functions

    def _open(self, real: Any, path: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if options.get("opener"):  # it is given the path, and calls `os.open` with it
            self._thread.is_busy = False
            return real(path, mode, *arguments, **options)
        if "r" in mode and "+" not in mode:
            used = self._to_read(path, is_opened=True)
        else:
            used = self._to_write(path, keeps_content="w" not in mode, is_opened=True)
        return _naming(path, real, used, mode, *arguments, **options)

    def _open_by_flags(
        self, real: Any, path: Any, flags: int, *arguments: Any, **options: Any
    ) -> Any:
        if flags & _WRITING:
            used = self._to_write(path, keeps_content=not flags & os.O_TRUNC, is_opened=True)
        else:
            used = self._to_read(path, is_opened=True)
        return _naming(path, real, used, flags, *arguments, **options)

    def _look(self, real: Any, path: Any, *arguments: Any, **options: Any) -> Any:
        return _naming(path, real, self._to_read(path), *arguments, **options)

    def _change(self, real: Any, path: Any, *arguments: Any, **options: Any) -> Any:
        return _naming(path, real, self._to_write(path, keeps_content=True), *arguments, **options)

    def _make_folder(self, real: Any, path: Any, *arguments: Any, **options: Any) -> Any:
        if self._is_covered(path) and os.path.exists(self._to_read(path)):
            raise _error(errno.EEXIST, path)
        return real(self._to_write(path, keeps_content=False), *arguments, **options)

    def _link(self, real: Any, target: Any, path: Any, *arguments: Any, **options: Any) -> Any:
        if real.__name__ == "link":  # a write through it must not reach the player's file
            target = self._to_write(target, keeps_content=True)
        return real(target, self._to_write(path, keeps_content=False), *arguments, **options)

    def _list(self, real: Any, path: Any) -> Any:
        folder, root = self._to_read(path), self._channel.order.job.program.root
        if self._tracker and root and Path(os.path.abspath(folder)).is_relative_to(root):
            self._tracker.look_at(os.path.abspath(folder))  # others are busy with other things
        if not self._has_copies():
            return real(folder)
        written = real(copy) if os.path.isdir(copy := self._copy_of(path)) else ()
        entries = {getattr(entry, "name", entry): entry for entry in written}
        for entry in real(folder):
            if not self._is_gone(os.path.join(path, name := getattr(entry, "name", entry))):
                entries.setdefault(name, entry)
        return list(entries) if real.__name__ == "listdir" else _Entries(iter(entries.values()))

    def _remove(self, real: Any, path: Any, *arguments: Any, **options: Any) -> Any:
        once_free(partial(real, self._to_write(path, keeps_content=True), *arguments, **options))
        self._mark_gone(path)

    def _move(self, real: Any, source: Any, target: Any, **options: Any) -> Any:
        if not (self._is_covered(source) or self._is_covered(target)):
            moved = [self._to_write(each, keeps_content=False) for each in (source, target)]
            return once_free(partial(real, *moved, **options))  # watch may be reading it
        import shutil

        moved = [
            self._to_write(source, keeps_content=True),
            self._to_write(target, keeps_content=False),
        ]
        shutil.move(*moved)  # the copies may be on another disk
        return self._mark_gone(source)

    def _mark_gone(self, path: Any) -> None:
        if self._is_covered(path):
            open(self._mark_of(path), "w").close()

    def _connect(self, real: Any, database: Any, *arguments: Any, **options: Any) -> Any:
        is_uri = str(database).startswith("file:")
        path, mark, query = (
            str(database).removeprefix("file:").partition("?") if is_uri else (database, "", "")
        )
        if path not in ("", ":memory:") and "mode=memory" not in query:
            if is_uri:
                from urllib.request import url2pathname

                path = url2pathname(path)
            if os.path.isfile(path):
                open(path, "rb").close()  # so that it is followed like any file that is read
            if (used := self._to_write(path, keeps_content=True)) != path:
                database = Path(used).as_uri() + mark + query if is_uri else used
        return real(database, *arguments, **options)

    def _open_shelf(self, real: Any, path: Any, *arguments: Any, **options: Any) -> Any:
        for ending in ".db", ".dat", ".dir", ".pag":
            self._to_write(f"{os.fspath(path)}{ending}", keeps_content=True)
        return real(self._to_write(path, keeps_content=True), *arguments, **options)

    def _temp(self) -> str:
        os.makedirs(folder := os.path.join(self._channel.folder, self._name), exist_ok=True)
        return folder


class _Entries:
    """What `os.scandir` gives."""

    def __init__(self, entries: Iterator[Any]) -> None:
        self._entries = entries

    def __next__(self) -> Any:
        return next(self._entries)

    def __iter__(self) -> "_Entries":
        return self

    def close(self, *_: object) -> None:
        self._entries = iter(())

    __enter__, __exit__ = __iter__, close


def _naming(path: Any, real: Any, used: Any, *arguments: Any, **options: Any) -> Any:
    """An error names the path that the solution gave."""
    try:
        return real(used, *arguments, **options)
    except OSError as error:
        error.filename = os.fspath(path)
        raise


def _error(number: int, path: Any) -> OSError:
    return OSError(number, os.strerror(number), os.fspath(path))
