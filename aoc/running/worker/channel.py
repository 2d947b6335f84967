"""A worker's line to the runner, for the length of one job."""

import os
from typing import Any

from ...model.errors import AocError
from . import messages
from .messages import Descriptors, Fact, Message, Noted, Order, Printed, Question, Stream

FOLDER = Question("folder")
_WHOLE_WRITE = 3000  # bytes, so that a pool's forks can share the pipe


class Channel:
    """A spawned pool's process has no `files`, and only the replies that its parent had."""

    def __init__(self, order: Order, files: Descriptors | None) -> None:
        self.order, self._files = order, files
        self.replies: dict[tuple[str, int, int], Any] = (
            {FOLDER: order.folder} if order.folder else {}
        )
        self.noted: dict[Fact, str] = {}

    def send(self, message: Message) -> None:
        if self._files:
            messages.send(self._files.messages, message)

    def note(self, fact: Fact, detail: str = "") -> None:
        if self.noted.get(fact) != detail:
            self.noted[fact] = detail
            self.send(Noted(fact, detail))

    def print(self, stream: Stream, data: bytes) -> None:
        for start in range(0, len(data), _WHOLE_WRITE):
            self.send(Printed(stream, data[start : start + _WHOLE_WRITE]))

    def ask(self, question: Question) -> Any:
        if question not in self.replies:
            if not self._files:
                raise AocError(f"Ask aocd for the {question.topic} before you start the pool.")
            self.send(question)
            value, error = messages.receive(self._files.orders)
            if error:
                raise AocError(error)
            self.replies[question] = value
        return self.replies[question]

    @property
    def folder(self) -> str:
        """Private and temporary. The runner makes it when first asked, and removes it."""
        return str(self.ask(FOLDER))

    def write_input(self, text: str) -> str:
        """The path of a new `input.txt`, alone in its folder."""
        path = os.path.join(self.folder, os.urandom(4).hex(), "input.txt")
        os.mkdir(os.path.dirname(path))
        with open(path, "wb") as file:
            file.write(text.encode())
        return path
