"""What a flow reports, and what it asks. `aoc.output.report` shows it."""

from typing import Protocol

from ..model.result import Result
from ..model.verdict import Verdict
from ..running.worker.worker import Worker


class Listener(Protocol):
    def info(self, text: str) -> None: ...

    def warning(self, text: str) -> None: ...

    def error(self, text: str) -> None: ...

    def progress(self, text: str) -> None:
        """Something is being waited for. Any later event ends that."""

    def running(self, workers: list[Worker]) -> None: ...

    def result(self, result: Result) -> None: ...

    def finished(self, results: list[Result], seconds: float) -> None: ...

    def verdict(self, result: Result, verdict: Verdict) -> None: ...

    def last_star(self, year: int, verdict: Verdict) -> None: ...

    def can_ask(self) -> bool:
        """Whether someone is there to answer a question, or to sit through a lock-out."""

    def confirm(self, question: str) -> bool: ...
