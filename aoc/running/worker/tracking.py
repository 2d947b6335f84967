"""Telling the runner which files and libraries a solution uses.

An audit hook could see the same, but it would slow every `id()`, and so every `deepcopy`.
"""

import io
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, SourceFileLoader
from itertools import product
from types import CodeType, FrameType
from typing import Any
from weakref import WeakSet

from ...model.program import Program
from ...model.stamps import Stamp, stamp
from . import loaded_modules, traces
from .channel import FOLDER, Channel
from .importing import HashCheckedLoader
from .libraries import OPEN, OUR_FOLDER, is_library, process_settings
from .messages import FileUsed, Library, LibraryFiles, Message, Suspects
from .patches import Patches

_access = os.access  # the real one, which sees the real disk
_NOT_DATA = ("/dev/", "/proc/", "/sys/", OUR_FOLDER)


class Tracker:
    """It is the first import finder, and stands in for `open` and the source loader."""

    def __init__(self, send: Callable[[Message], None]) -> None:
        self._send = send
        self._folder: str | None = None
        self.fresh_packages, self.follows_late_imports = {"aocd"}, False
        self._open, OPEN.target = OPEN.target, self.open
        self._library_times: dict[str, int] = {}
        self._open_for_writing: WeakSet[Any] = WeakSet()
        # An installer changes the folder of packages, whatever it adds or replaces.
        send(Library("sys", tuple(stamp(each) for each in sys.path if each.endswith("-packages"))))
        sys.meta_path.insert(0, self)
        OPEN.install()
        vars(io)["open_code"] = self._open_code  # as runpy reads
        # On the class, since days load each other by file name too, past every finder.
        self._get_code = SourceFileLoader.get_code
        setattr(SourceFileLoader, "get_code", lambda *call: self._load(*call))  # noqa: B010

    def start_job(self, channel: Channel) -> None:
        self._channel, job = channel, channel.order.job
        self._folder = str(job.program.path.parent) if job.program.path else None
        self.environment = os.environ.copy()
        self.read: dict[tuple[str, bool], Stamp] = {}
        self.written: set[str] = set()
        self._looked_at: dict[str, Stamp | None] = {}
        self._suspects: set[str] = set()
        if not (job.leaves_traces or job.program.commands):
            self._send(Suspects({}, traces.files_beside(job.program)))
        self._settings: object = None  # before the job's first import of a library
        # Installed packages that are imported anew for each job, as the user's own files are.
        self.fresh_packages = {"aocd"}
        self.follows_late_imports = True  # those inside a function

    def open(self, file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        is_written = "r" not in mode or "+" in mode
        if isinstance(file, str | bytes | os.PathLike):
            path = os.path.abspath(os.fsdecode(file))
            if "r" in mode or "a+" in mode:
                self.note(path)
            if is_written:
                self.note(path, is_written=True)
        opened = self._open(file, mode, *arguments, **options)
        if is_written:
            self._open_for_writing.add(opened)
        return opened

    def _open_code(self, path: str) -> Any:
        self.note(os.path.abspath(path), is_code=True)
        return self._open(path, "rb")

    def _load(self, loader: SourceFileLoader, name: str) -> CodeType | None:
        path = os.path.abspath(loader.path)
        if path.startswith(OUR_FOLDER):
            return self._get_code(loader, name)
        if self.is_library(path):
            if name.partition(".")[0] not in sys.stdlib_module_names:
                self._library_times[path] = os.stat(path).st_mtime_ns
            return self._get_code(loader, name)
        self.note(path, is_code=True)
        loaded_modules.note_own(name)
        return HashCheckedLoader(name, loader.path).get_code(name)

    def note(self, path: str, *, is_written: bool = False, is_code: bool = False) -> None:
        if not self._is_data(path):
            return
        if is_written and path not in self.written:
            self.written.add(path)
            self._send(FileUsed((path, None), is_written=True))
        elif not is_written and (path, is_code) not in self.read:
            self.read[path, is_code] = stamp(path, is_code=is_code)
            self._send(FileUsed(self.read[path, is_code]))

    def follow_c_libraries(self, patches: Patches, ctypes: Any) -> None:
        load = ctypes.CDLL.__init__

        def followed(library: object, name: Any, *arguments: Any, **options: Any) -> None:
            if name and os.path.isfile(name):
                self.note(os.path.abspath(name))
            load(library, name, *arguments, **options)

        patches.set(ctypes.CDLL, "__init__", followed)

    def look_at_named_files(self, program: Program) -> None:
        """For a command that has been built. What the build made is no trace."""
        assert program.path and program.root
        beside, is_real = traces.files_beside(program), self._channel.order.job.leaves_traces
        # An example's trace lasts, so a file that anyone may have changed counts only here.
        times = {path: traces.written_at(path) for path in beside if is_real}
        for path, time in traces.named_by(program.path, program.root, beside).items():
            if time:
                self._looked_at[path] = stamp(path) if traces.is_edited(path, program) else None
            if not traces.is_edited(path, program):
                times[path] = time
        self._send(Suspects(times, beside))

    def suspect(self, path: str) -> None:
        """Wherever a cache is kept, the code that fills it looks for it first."""
        program = self._channel.order.job.program
        if self._is_data(path) and not (path in self._suspects or traces.is_edited(path, program)):
            self._suspects.add(path)
            self._send(Suspects({path: traces.written_at(path)}))

    def _is_data(self, path: str) -> bool:
        ours = self._channel.replies.get(FOLDER, OUR_FOLDER)
        return not (is_library(path) or path.startswith((*_NOT_DATA, ours)))

    def look_at(self, path: str) -> None:
        """A folder that was listed, or a file that was missing."""
        if not (path in self._looked_at or is_library(path) or "__pycache__" in path):
            self._looked_at[path] = stamp(path)

    def late_stamps(self) -> frozenset[Stamp]:
        """What the job may have changed by itself is stamped as it left it."""
        has_children = "multiprocessing.spawn" in sys.modules  # whose writes we do not hear of
        stamps = set()
        for path, seen in self._looked_at.items():
            is_written = has_children or any(each.startswith(path) for each in self.written)
            stamps.add(seen if seen and not is_written else stamp(path))
        return frozenset(stamps)

    def flush_files(self) -> None:
        """Python would at its exit, but a worker is killed."""
        for file in list(self._open_for_writing):
            with suppress(OSError, ValueError):
                file.flush()

    def end_part(self) -> None:
        self.flush_files()
        if self._library_times:
            self._send(LibraryFiles(self._library_times))
            self._library_times = {}
        if self._settings and self._settings != process_settings():
            self._channel.note("changed settings")  # a next example would not import it again

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> Any:
        module_frame = _nearest_module(sys._getframe(1))
        if module_frame and not self._is_own(module_frame):
            return None  # a library is importing its own parts
        for folder, ending in product(path or sys.path, (".py", "/__init__.py")):
            file = os.path.abspath(os.path.join(folder, name.rpartition(".")[2] + ending))
            if not (is_library(file) or _access(file, os.F_OK)):
                self.look_at(file)  # a new one would be imported
        others = sys.meta_path[sys.meta_path.index(self) + 1 :]
        found = (finder.find_spec(name, path, target) for finder in others)
        spec = next(filter(None, found), None)
        if spec and spec.has_location and (module_frame or self.follows_late_imports):
            self._note_library(spec)
        if spec and spec.origin and spec.has_location:
            self.note(spec.origin, is_code=True)  # it may be compiled, with no source to load
        return spec

    def is_library(self, path: str) -> bool:
        """A solution's folder is its own even where it is installed, as the bundled days are."""
        return is_library(path) and os.path.dirname(path) != self._folder

    def _is_own(self, frame: FrameType) -> bool:
        package = frame.f_globals.get("__package__") or frame.f_globals.get("__name__", "")
        is_fresh = package.partition(".")[0] in self.fresh_packages
        return is_fresh or not self.is_library(frame.f_code.co_filename)

    def _note_library(self, spec: ModuleSpec) -> None:
        is_fresh = spec.name.partition(".")[0] in (*self.fresh_packages, "aoc")
        if is_fresh or not (spec.origin and self.is_library(spec.origin)):
            return
        if spec.name.partition(".")[0] not in sys.stdlib_module_names:
            self._settings = self._settings or process_settings()
        # A day that sets a variable first may mean it for the library, which reads it on import.
        if _settings_in(self.environment) == _settings_in(os.environ):
            self._send(Library(spec.name, (stamp(spec.origin),)))


def _nearest_module(frame: FrameType | None) -> FrameType | None:
    """The module whose top-level code is running, if the job has led to one."""
    while frame and frame.f_code.co_name != "<module>":
        if frame.f_code.co_name == "serve" and frame.f_code.co_filename.startswith(OUR_FOLDER):
            return None  # a fork has the runner's frames below this one
        frame = frame.f_back
    return frame


def _settings_in(environment: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in environment.items() if not name.startswith("AOC")}
