"""Putting the job's input wherever a solution looks for it, and in no file of the user's."""

import builtins
import io
import linecache
import os
import re
import sys
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from ...model.errors import AocError
from ...model.files import shown
from ...running.jobs import Job
from ...running.worker.libraries import OPEN, forget_package
from ...running.worker.offline import stop_requests
from ...running.worker.patches import Patches
from ...running.worker.process import Process
from .aocd_stand_in import Desk, StandInLoader
from .children import serve_children
from .filenames import Role, role_of, subject_of
from .final_newline import ends_in_newline
from .frames import code_at_work

_QUESTION = r"(?i)submit|\by(?:es)?\W{1,3}no?\b"
_NAMES_A_FILE = r"(?:\.\w+|input|inputs?\W(?!\d{4}$)[^/\\]*\d)$"
_SETTING_HELPS = "Name its input file with `input_file` in aoc.toml."


class Delivery(Patches):
    """Entering it takes care of aocd and the site. Files and standard input are on request."""

    def __init__(self, job: Job, process: Process) -> None:
        super().__init__()
        self._job, self._process = job, process
        # Each is told of every read: the file, if there is one, and whether it is a sample.
        self.listeners: list[Callable[[str | None, bool], None]] = []
        self.submitted: list[tuple[int | None, object]] = []
        self.refusals = 0  # questions answered with no, and requests stopped
        self._has_read = False
        self._stdin: int | None = None
        self._guessed: str | None = None  # a file that was taken for the input by default
        self._others: list[str] = []
        self._files: set[str] = set()  # ours
        self._served: dict[str, str] = {}  # which of them stands in for each path
        self._rewritten: dict[str, Path] = {}
        stop_requests(self, self._count_refusal)
        desk = Desk(job.program.puzzle, job.params, self.text, process.ask, self._hand_over, {})
        self.stand_in("aocd", StandInLoader(desk))
        forget_package("aocd")
        self.when_imported("pdb", self._lend_keyboard_to)
        if job.params:
            import json

            os.environ["AOCD_EXTRA"] = json.dumps(job.params, default=str)

    @property
    def has_read(self) -> bool:
        if not self._has_read and self._stdin and os.lseek(self._stdin, 0, os.SEEK_CUR):
            self._note_read(None)
        return self._has_read

    def why_unread(self) -> str:
        reason = "it never read the input, so its answer would not be for this one."
        if self._others:
            return f"{reason} It read {self._others[-1]}. {_SETTING_HELPS}"
        return f"{reason} Have it read a file, standard input or aocd's data."

    @cached_property
    def file(self) -> Path:
        """The input, for handing over."""
        return self._file_like(None)

    def _file_like(self, own_file: str | None) -> Path:
        code = "".join(linecache.getlines(str(self._job.program.path))) + code_at_work()
        ending = "\n" if ends_in_newline(own_file, code) else ""
        path = self._process.folder / ("input.txt" if ending else "pasted_input.txt")
        if str(path) not in self._files:
            self._files.add(str(path))
            self._process.tracker.note(str(path), is_written=True)
            with io.FileIO(path, "w") as file:  # `open` may be ours by now
                file.write(f"{self._job.text}{ending}".encode())
        return path

    def text(self) -> str:
        self._note_read(None)
        return self._job.text

    def _note_read(self, file: str | None, *, is_sample: bool = False) -> None:
        self._has_read |= not is_sample
        for listener in self.listeners:
            listener(file, is_sample)

    def _hand_over(self, part: int | None, answer: object) -> None:
        if self.has_read:
            self.submitted.append((part, answer))

    def _count_refusal(self) -> None:
        self.refusals += 1

    def serve_files(self, *, is_only_way: bool) -> None:
        """A function that is handed the input reads other files for reasons of its own."""
        self.is_only_way, self._open, self._stat = is_only_way, OPEN.target, os.stat
        self._is_serving = True
        self.callback(setattr, self, "_is_serving", False)  # a library may keep our `stat`
        self.set(OPEN, "target", self.open)
        for owner, name in (os, "stat"), (os.path, "exists"), (os.path, "isfile"):
            self.set(owner, name, partial(self._look_at, getattr(owner, name)))

    def open(self, file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if isinstance(file, str | os.PathLike):
            is_written = "r" not in mode and "a+" not in mode
            file = self._to_write(file) if is_written else self._to_read(file)
        return self._open(file, mode, *arguments, **options)

    def _to_read(self, file: Any) -> Any:
        path = os.path.abspath(file)
        if path in self._rewritten:
            return self._rewritten[path]
        role = self._role(path)
        if role == "data" and (self._guessed == path or not self.has_read):
            role, self._guessed = "input", path
        elif role == "input" and (rival := self._guessed or self._rival_of(path)):
            both = f"{shown(rival)} or {shown(path)}"
            raise AocError(f"aoc cannot tell whether the input is {both}. {_SETTING_HELPS}")
        found = self._from_any_folder(file) if self.is_only_way else file
        if role == "input":
            self._note_read(path)
            self._served[path] = path if path in self._files else str(self._file_like(found))
            return self._served[path]
        if role != "other":
            remark = ", which looks like a sample" if role == "sample" else ""
            self._others.append(os.path.basename(path) + remark)
        if role == "sample":
            self._note_read(path, is_sample=True)
            return found if self._exists(found) else self.file  # so that the script can go on
        return found

    def _rival_of(self, path: str) -> str | None:
        """A file that was served as the input too, though its name says that it is another."""
        if path in self._files or not self.is_only_way:
            return None
        theirs = (each for each in self._served if each not in self._files)
        return next((each for each in theirs if subject_of(each) != subject_of(path)), None)

    def _to_write(self, file: Any) -> Any:
        """A helper that saves what it was given must not replace the user's input with it."""
        path = os.path.abspath(file)
        if not (self.is_only_way and self._role(path) == "input"):
            return file
        copy = self._process.folder / f"written{len(self._rewritten)}"
        return self._rewritten.setdefault(path, copy)

    def _look_at(self, real: Callable[..., Any], path: Any, *arguments: Any, **options: Any) -> Any:
        """The input file exists. A missing folder called `inputs` is not that file."""
        is_name = self._is_serving and isinstance(path, str | os.PathLike)
        if is_name and not str(path).endswith(".py") and not self._exists(path):
            name = os.path.abspath(path)
            if re.search(_NAMES_A_FILE, name) and self._role(name) == "input":
                path = self.file
            elif self.is_only_way and self._role(name) == "sample":
                path = self._from_any_folder(path)
        return real(path, *arguments, **options)

    def _role(self, path: str) -> Role:
        if any(ours in path for ours in self._files):
            return "input"
        if path.endswith((".py", ".pyc")):
            return "other"
        role = role_of(path, self._job.program)
        if self.is_only_way or self._job.program.input_file:
            return role
        is_plain = "input" in os.path.basename(path) or not self._exists(path)
        return role if role == "input" and is_plain else "other"

    def _from_any_folder(self, file: Any) -> Any:
        """A script starts in its own folder, but its author may start it from one above."""
        program = self._job.program
        if program.path and program.root and not self._exists(file):
            relative = os.fspath(file).removeprefix(os.path.join(program.path.parent, ""))
            for folder in program.path.parents:
                if folder.is_relative_to(program.root) and self._exists(folder / relative):
                    return folder / relative
        return file

    def _exists(self, path: Any) -> bool:
        try:
            return bool(self._stat(path))
        except (OSError, ValueError):
            return False

    def serve_script(self, folder: Path) -> None:
        """For code that gets the input by itself, and expects to start in its own folder."""
        self._serve_stdin()
        self.serve_files(is_only_way=True)
        serve_children(self, self._served, self._job.text)
        self.callback(os.chdir, os.getcwd())
        os.chdir(folder)

    def _serve_stdin(self) -> None:
        keyboard, self._stdin = os.dup(0), os.open(self.file, os.O_RDONLY)
        self.callback(os.close, keyboard)
        self.callback(os.dup2, keyboard, 0)
        self.callback(self._close_stdin, self._stdin)
        os.dup2(self._stdin, 0)  # the two share a position, which shows whether it was read
        stream = io.TextIOWrapper(io.BufferedReader(io.FileIO(0, closefd=False)), "utf-8")
        self.set(sys, "stdin", stream)
        self.set(sys, "__stdin__", stream)
        self.set(builtins, "input", partial(self._ask, builtins.input, stream))
        self.when_imported("pdb", partial(self._leave_keyboard_to, keyboard))

    def _close_stdin(self, descriptor: int) -> None:
        self._has_read, self._stdin = self.has_read, None
        os.close(descriptor)

    def _ask(self, read_line: Callable[[object], str], stdin: object, prompt: object = "") -> str:
        """A question gets "n", and never a line of the input."""
        is_untouched = (
            sys.stdin is stdin and self._stdin and not os.lseek(self._stdin, 0, os.SEEK_CUR)
        )
        has_it_already = self._has_read and is_untouched
        if not (has_it_already or (prompt and re.search(_QUESTION, str(prompt)))):
            return read_line(prompt)
        self.refusals += 1
        print(f"{str(prompt).rstrip()} n", file=sys.__stdout__)
        return "n"

    def _lend_keyboard_to(self, pdb: Any) -> None:
        interact = pdb.Pdb.interaction

        def with_keyboard(*arguments: Any) -> Any:
            self._process.take_keyboard()
            try:
                return interact(*arguments)
            except SystemExit:  # how `q` leaves it from Python 3.14
                raise pdb.bdb.BdbQuit from None
            finally:
                self._process.free_keyboard()

        self.set(pdb.Pdb, "interaction", with_keyboard)

    def _leave_keyboard_to(self, keyboard: int, pdb: Any) -> None:
        self._lend_keyboard_to(pdb)
        set_up = pdb.Pdb.__init__

        def start(debugger: Any, *arguments: Any, **options: Any) -> None:
            set_up(debugger, *arguments, **options)
            debugger.stdin = open(keyboard, encoding="utf-8", closefd=False)  # noqa: SIM115
            debugger.stdout, debugger.use_rawinput = sys.__stdout__, False

        self.set(pdb.Pdb, "__init__", start)
