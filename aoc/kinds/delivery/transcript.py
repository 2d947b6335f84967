"""Noting what a script prints and what its part functions return, and for which input.

Scripts often solve a sample as well. What comes before the input is read, or after a sample has
taken its place, is not for the input. What the code calls a test counts only as a last resort.
"""

import os
import re
import sys
from collections import Counter, deque
from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple, TextIO

from ...running.answers import to_answer
from ..printed import MOST_PRINTS, Line, Printout, read_lines
from . import frames
from .delivery import Delivery

_KEPT_LINES = 12  # of each statement: the tallest letters, and a blank line on each side
_MOST_DRAFTS = 40


class RunningPart(NamedTuple):
    part: int
    caller: frames.Statement
    has_input: bool  # whether it was handed the input's text or lines
    has_sample: bool  # or text that stands in the script


class Returned(NamedTuple):
    value: object
    seconds: float
    certainty: int  # that it is for the input: 2 if it was handed the input, 0 if it is suspect
    moment: int


class Transcript:
    def __init__(self, delivery: Delivery, send: Callable[[Printout | None], None]) -> None:
        self.delivery, self._send = delivery, send
        self.running: RunningPart | None = None
        self.forms: set[str] = set()  # of the arguments that the parts were called with
        self.failed: set[int] = set()  # the parts that crashed on the input
        self.given_a_line: set[int] = set()  # the parts that were called on one line of the input
        self.returns: dict[int, dict[str, list[Returned]]] = {}  # by part and statement
        self._lines: dict[tuple[bool, str], deque[tuple[int, Line]]] = {}
        self._counts = Counter[tuple[bool, str]]()
        self._moment = self._read_at = self._drafts = 0
        self.is_paused = False  # as for a profile, in which our reading would show
        self._own_seconds = 0.0
        self._is_on_sample = False
        self._pid = os.getpid()
        self._streams = [_Tee(sys.stdout, self, is_log=False), _Tee(sys.stderr, self, is_log=True)]
        delivery.set(sys, "stdout", self._streams[0])
        delivery.set(sys, "stderr", self._streams[1])
        delivery.listeners.append(self._on_read)

    @property
    def is_on_input(self) -> bool:
        if self.is_paused:
            return False
        if self.running and (self.running.has_input or self.running.has_sample):
            return self.running.has_input
        return self.delivery.has_read and not self._is_on_sample

    def _on_read(self, _path: str | None, is_sample: bool) -> None:
        # Two files that are read in a row are both in play.
        self._is_on_sample = is_sample and (self._is_on_sample or self._moment > self._read_at)
        self._read_at = self._moment

    def note_lines(self, texts: list[str], *, is_log: bool) -> None:
        if not self.is_on_input:
            return
        statement, is_suspect, groups_digits = frames.statement()
        key, part = (is_log, statement), self.running.part if self.running else None
        self._counts[key] += 1
        kept = self._lines.setdefault(key, deque(maxlen=_KEPT_LINES))
        for text in texts:
            self._moment += 1
            text = re.sub(r"(?<=\d),(?=\d{3})", "", text) if groups_digits else text
            kept.append((self._moment, Line(text, statement, part, is_suspect)))
        if self._counts[key] <= MOST_PRINTS + 1:
            self._send_draft()

    def end_part(self, value: object, seconds: float, *, has_failed: bool) -> None:
        is_on_input, call, self.running = self.is_on_input, self.running, None
        if not (call and is_on_input):
            return
        if has_failed:
            self.failed.add(call.part)
            return
        self._moment += 1
        returns = self.returns.setdefault(call.part, {}).setdefault(call.caller.name, [])
        if len(returns) <= MOST_PRINTS:
            certainty = 2 if call.has_input else int(not call.caller.is_suspect)
            returns.append(Returned(value, seconds, certainty, self._moment))
            self._send_draft()
        elif all(map(self.best_returns, (1, 2))):
            raise SystemExit  # both answers are in, and the script has gone on to time itself

    def _send_draft(self) -> None:
        """So that a time-out or a crash of the process keeps the answers that came before it."""
        self._drafts += 1
        if self._drafts <= _MOST_DRAFTS + 1 and os.getpid() == self._pid:
            started = perf_counter()
            self._send(self.printout(is_complete=False) if self._drafts <= _MOST_DRAFTS else None)
            self._own_seconds += perf_counter() - started

    def clock(self) -> float:
        """The time, less what has gone into reading the script's lines."""
        return perf_counter() - self._own_seconds

    def end(self) -> None:
        for stream in self._streams:
            stream.end_line()

    def printout(self, *, is_complete: bool) -> Printout:
        lines = self._lines_of(is_log=False)
        found = read_lines([line for _, line in lines], is_complete=is_complete)
        if not (found.labelled or found.unlabelled):
            lines = self._lines_of(is_log=True)
            found = read_lines([line for _, line in lines], is_complete=is_complete)
        loose = [str(answer) for part, answer in self.delivery.submitted if not part]
        if loose:
            found = read_lines([Line(text, "submit") for text in loose], is_complete=is_complete)
        values = {part: self._return_value(part, lines) for part in self.returns}
        submitted = {part: answer for part, answer in self.delivery.submitted if part}
        answers = {part: to_answer(value) for part, value in (values | submitted).items()}
        returned = {part: tuple(answer) for part, answer in answers.items() if answer}
        return found._replace(returned=returned, submitted=tuple(submitted))

    def _lines_of(self, *, is_log: bool) -> list[tuple[int, Line]]:
        return sorted(
            (moment, line._replace(is_repeated=self._counts[key] > MOST_PRINTS))
            for key, kept in self._lines.items()
            for moment, line in kept
            if key[0] == is_log
        )

    def best_returns(self, part: int) -> list[Returned]:
        """A function that is called for each line, or timed in a loop, does not give the answer."""
        by_statement = self.returns.get(part, {}).values()
        single = [each for calls in by_statement if len(calls) <= MOST_PRINTS for each in calls]
        certainty = max((each.certainty for each in single), default=0)
        return sorted((e for e in single if e.certainty == certainty), key=lambda e: e.moment)

    @property
    def called_by_item(self) -> set[int]:
        """The parts whose functions work on one piece of the input at a time."""
        return self.given_a_line | {part for part in self.returns if not self.best_returns(part)}

    def _return_value(self, part: int, lines: list[tuple[int, Line]]) -> object:
        returns = self.best_returns(part)
        if 3 - part not in self.returns and len({to_answer(each.value) for each in returns}) > 1:
            return None  # the one function serves both parts
        best = returns[-1] if returns else None
        answer = best and to_answer(best.value)
        if not best or not answer or (answer.flaw and not answer.picture):
            return None
        # If the script goes on to print something else, it has more to do with the value.
        after = [line for moment, line in lines if moment > best.moment and not line.part]
        later = read_lines(after[:1])
        words = re.findall(r"[-\w]+", " ".join(line.text for _, line in lines).replace(",", ""))
        is_shown = not answer.text.isalnum() or answer.text in words
        return best.value if is_shown or not (part in later.labelled or later.last) else None


class _Tee:
    """A text stream that also hands each finished line to the transcript."""

    def __init__(self, stream: TextIO, transcript: Transcript, *, is_log: bool) -> None:
        self._stream, self._transcript, self._is_log = stream, transcript, is_log
        self._begun = ""

    def write(self, text: str) -> int:
        written = self._stream.write(text)
        self._begun = self._begun[-2000:] + text
        if "\n" in text:
            *lines, self._begun = self._begun.split("\n")
            self._transcript.note_lines(lines[-_KEPT_LINES:], is_log=self._is_log)
        return written

    def writelines(self, texts: list[str]) -> None:
        self.write("".join(texts))

    def end_line(self) -> None:
        if self._begun:
            self.write("\n")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
