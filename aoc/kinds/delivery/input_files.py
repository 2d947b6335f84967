"""Which of the files that a solution opens is its input, and what it is given in that place."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from typing import Any

from ...model.errors import AocError
from ...model.files import MAX_BYTES, shown
from ...running.worker.channel import Channel
from ...running.worker.messages import Question
from .filenames import Role, role_of, subject_of

_NAMES_A_FILE = r"(?:\.\w+|input|inputs?\W(?!\d{4}$)[^/\\]*\d)$"
_STANDARD_INPUT = ("/dev/stdin", "/dev/fd/0")


class InputFiles:
    def __init__(
        self, channel: Channel, follow: Callable[[str], object], has_read: Callable[[], bool]
    ) -> None:
        self._has_read = has_read
        self._channel, self._job, self._follow = channel, channel.order.job, follow
        self.is_only_way = False  # a function that is handed the input reads files for other ends
        self.is_on_sample = False
        self.is_argument: Callable[[str], bool] = lambda path: False
        self.on_read: Callable[[str | None], None] = lambda path: None
        self._written: dict[str, str] = {}  # our files, by their text
        self._taken: dict[str, Role] = {}  # the paths that were taken for the input, and why

    def note_read(self, path: str | None = None) -> None:
        self.on_read(path)
        self.is_on_sample = False
        self._channel.note("read")

    def write(self, text: str) -> str:
        if text not in self._written:
            self._written[text] = self._channel.write_input(text)
        return self._written[text]

    def is_kept_apart(self, path: str) -> bool:
        """A helper that saves what it was given must not replace the player's input with it."""
        if not self._job.leaves_traces:
            return True
        is_a_file = os.path.isfile(path) or re.search(_NAMES_A_FILE, path)
        return bool(self.is_only_way and is_a_file and self._role(path, path) == "input")

    def locate(self, file: Any, is_opened: bool) -> Any:
        path = os.path.abspath(file)
        if is_opened and self._job.text and path == os.path.abspath(self._job.text.rstrip("\n")):
            self._channel.note("read a file", "its argument")  # it has taken the text for a path
            return self.write(self._job.text)
        own = self._from_any_folder(file)
        if not is_opened:
            # The input file exists. A missing folder called `inputs` is not that file.
            is_missing = not (self._job.is_on_own_file or os.path.exists(own))
            is_input = (
                is_missing and re.search(_NAMES_A_FILE, path) and self._role(path, own) == "input"
            )
            return self.write(self._job.text) if is_input else own
        role = "other" if os.path.isdir(own) else self._role(path, own)
        has_read = self._has_read()  # asked each time, so that standard input counts from now
        if role in ("data", "sample") and self._holds_the_input(own):
            role = "input"
        if role == "input" or (role == "data" and (path in self._taken or not has_read)):
            return self._input_at(path, own, role)
        if role != "other":
            self._channel.note("read another", os.path.basename(path))
        if role == "sample":
            self.is_on_sample = True
            if has_read:
                self._channel.note("read a sample", os.path.basename(path))
            if not os.path.exists(own):  # samples are seldom committed, and the script must go on
                return self.write(self._job.text)
        return own

    def _role(self, path: str, own: Any) -> Role:
        if self.is_argument(path) or path in (*_STANDARD_INPUT, *self._written.values()):
            return "input"
        program = self._job.program
        role = "other" if program.solve else role_of(path, program)  # it has an `input.txt` of ours
        if self.is_only_way or program.settings.input_file:
            return role
        is_plain = "input" in os.path.basename(path) or not os.path.exists(own)
        return role if role == "input" and is_plain else "other"

    def _input_at(self, path: str, own: Any, role: Role) -> Any:
        is_named = path not in (*_STANDARD_INPUT, *self._written.values())
        if is_named and self.is_only_way:
            self._require_one_input(path)
            self._taken[path] = role
        is_real_name = is_named and not (self._job.source == "example" and self.is_argument(path))
        theirs = _text_in(own) if is_real_name else ""
        if theirs:
            self._channel.note("own input", os.path.abspath(own))
        if self._job.is_on_own_file:
            if theirs:
                self.note_read(path)
            return own
        self.note_read(path)
        if not theirs:
            self._channel.note("read a file", path)
            return self.write(self._job.text)
        self._follow(os.path.abspath(own))
        if self._job.source == "personal":
            if not self._holds_the_input(own):
                self._channel.note("differs", os.path.abspath(own))
            elif not theirs.startswith("\ufeff"):
                return own
        return self.write(self._job.text.rstrip("\n") + theirs[len(theirs.rstrip("\n")) :])

    def _require_one_input(self, path: str) -> None:
        for other, role in self._taken.items():
            if other != path and (role == "data" or subject_of(other) != subject_of(path)):
                raise AocError(
                    f"aoc cannot tell whether the input is {shown(other)} or {shown(path)}. "
                    "Name it with `input_file` in aoc.toml."
                )

    def _holds_the_input(self, own: Any) -> bool:
        """The account's, also for an example."""
        if not (theirs := _text_in(own)):
            return False
        real = self._job.text
        if self._job.source != "personal":
            real = self._channel.ask(Question("cached input", *self._job.program.puzzle))
        return theirs.removeprefix("\ufeff").rstrip() == real.rstrip()

    def _from_any_folder(self, file: Any) -> Any:
        """Its author may start a day in its own folder, or in one above."""
        path, root = self._job.program.path, self._job.program.root
        if path and root and not os.path.exists(file):
            relative = os.fspath(file).removeprefix(os.path.join(path.parent, ""))
            for folder in () if os.path.isabs(relative) else path.parents:
                if folder.is_relative_to(root) and os.path.exists(folder / relative):
                    return str(folder / relative)
        return file


def _text_in(path: Any) -> str:
    """Nothing for a file that is missing or blank."""
    with suppress(OSError, ValueError), FileIO(path) as file:
        if os.path.getsize(path) <= MAX_BYTES:
            text = file.readall().decode(errors="replace").replace("\r\n", "\n")
            return text if text.strip() else ""
    return ""
