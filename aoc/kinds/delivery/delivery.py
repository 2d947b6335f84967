"""Putting the job's input wherever a Python solution looks for it."""

import builtins
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from ...model.errors import AocError
from ...running.answers import to_answer
from ...running.worker.channel import Channel
from ...running.worker.children import serve_children
from ...running.worker.offline import stop_requests
from ...running.worker.patches import Patches
from ...running.worker.process import Process
from ...running.worker.shadow import Shadow
from .aocd_stand_in import Desk, fill_module
from .input_files import InputFiles

_QUESTION = r"(?i)submit|\by(?:es)?\W{1,3}no?\b"


class Delivery(Patches):
    """Making one takes care of files, aocd and the site. Standard input is on request."""

    def __init__(self, channel: Channel, process: Process | None = None) -> None:
        super().__init__()
        self._channel, self._job = channel, channel.order.job
        self._tracker = tracker = process.tracker if process else None
        self._stdin: int | None = None
        self._has_read_stdin = False
        follow = tracker.note if tracker else lambda *_, **__: None
        self.files = InputFiles(channel, follow, self.has_read)
        shadow = Shadow(channel, self.files.locate, self.files.is_kept_apart, tracker)
        shadow.install(process.patches if process else self)  # it outlasts the day's objects
        stop_requests(self, channel)
        desk = Desk(
            self._job.program.puzzle, self._job.params, self.text, channel.ask, self.hand_over, {}
        )
        self.stand_in("aocd", partial(fill_module, desk))
        serve_children(self, channel, __name__, lambda: self.files.is_only_way)

    def text(self) -> str:
        if self._job.is_on_own_file:
            raise AocError("There is no input without a login.")
        self.files.note_read()
        return self._job.text.rstrip("\n")

    def path(self) -> str:
        self.text()
        self._channel.note("read a file", "its argument")
        return self.files.write(self._job.text)

    def has_read(self) -> bool:
        if self._stdin and not self._has_read_stdin and os.lseek(self._stdin, 0, os.SEEK_CUR):
            self._has_read_stdin = True
            self._channel.note("read a file", "standard input")
            self.files.note_read()
        return "read" in self._channel.noted

    def counts_prints(self) -> bool:
        return self.has_read() and not self.files.is_on_sample

    def hand_over(self, part: int | None, value: object) -> None:
        """An answer that is passed to aocd's `submit` is read like a printed one."""
        if self.counts_prints() and (answer := to_answer(value)):
            label = f"Part {part}:{chr(10) if answer.picture else ' '}" if part else ""
            self._channel.print("submit", f"{label}{answer.text}\n".encode(errors="replace"))

    def serve_script(self) -> None:
        """For code that gets the input by itself, and expects to start in its own folder."""
        self.enter_context(self.as_for_a_script(only_if=True))

    @contextmanager
    def as_for_a_script(self, *, only_if: bool) -> Iterator[None]:
        path = self._job.program.path
        if not (only_if and path) or self._stdin:
            yield
            return
        with ExitStack() as undo:
            undo.callback(os.chdir, os.getcwd())
            os.chdir(path.parent)
            undo.callback(setattr, self.files, "is_only_way", False)
            self.files.is_only_way = True
            self._serve_stdin(undo)
            yield

    def _serve_stdin(self, undo: ExitStack) -> None:
        keyboard = os.dup(0)
        with io.FileIO(self.files.write(self._job.text)) as file:  # `open` would count as a read
            self._stdin = os.dup(file.fileno())
        streams = {name: vars(sys)[name] for name in ("stdin", "__stdin__")}

        def give_back(stdin: int, read_line: object) -> None:
            self.has_read()
            if self._tracker:
                self._tracker.flush_files()  # one may be file 0, if the script closed ours
            self._stdin = None
            vars(sys).update(streams)
            vars(builtins)["input"] = read_line
            os.dup2(keyboard, 0)
            os.close(keyboard)
            os.close(stdin)

        undo.callback(give_back, self._stdin, builtins.input)
        os.dup2(self._stdin, 0)  # the two share a position, which shows whether it was read
        stream = io.TextIOWrapper(io.BufferedReader(io.FileIO(0, closefd=False)), "utf-8")
        vars(sys).update(dict.fromkeys(streams, stream))
        vars(builtins)["input"] = partial(self._ask, builtins.input, stream)

    def _ask(self, read_line: Callable[[object], str], stdin: object, prompt: object = "") -> str:
        """A question gets "n", and never a line of the input."""
        has_it_already = self.has_read() and not self._has_read_stdin and sys.stdin is stdin
        if not (has_it_already or (prompt and re.search(_QUESTION, str(prompt)))):
            return read_line(prompt)
        os.write(1, f"{str(prompt).rstrip()} n\n".encode())  # past the reading of answers
        return "n"


def start_in_child(channel: Channel, is_only_way: bool) -> None:
    Delivery(channel).files.is_only_way = is_only_way  # it lasts as long as the process
