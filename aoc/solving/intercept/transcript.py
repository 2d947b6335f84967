"""Noting what a script prints and what its part functions return, and for which input.

Scripts often solve a sample as well. What comes before the input is read, or after a sample has
taken its place, is not for the input. What the code calls a test counts only as a last resort.
"""

import ast
import os
import re
import sys
from collections import Counter, deque
from time import perf_counter
from typing import Any, NamedTuple, TextIO

from aoc.solving.answers import to_answer
from aoc.solving.intercept import frames
from aoc.solving.intercept.delivery import Delivery
from aoc.solving.intercept.posting import Stopped
from aoc.solving.outline import name_of
from aoc.solving.printed import MOST_PRINTS, Line, Printout, read_lines
from aoc.solving.worker.messages import Printed
from aoc.solving.worker.process import Process

HOOK = "__aoc_call__"
_KEPT_LINES = 12  # of each statement: the tallest letters, and a blank line on each side
_MOST_DRAFTS = 40


class Returned(NamedTuple):
    value: object
    seconds: float
    certainty: int  # that it is for the input: 2 if it was handed the input, 0 if it is suspect
    moment: int


class Transcript:
    def __init__(self, text: str, source: str, delivery: Delivery, process: Process) -> None:
        self.text, self.source, self.delivery, self._process = text, source, delivery, process
        self.call: Call | None = None
        self.forms: set[str] = set()  # of the arguments that the parts were called with
        self.failed: set[int] = set()  # the parts that crashed on the input
        self.returns: dict[int, dict[str, list[Returned]]] = {}  # by part and statement
        self._lines: dict[tuple[bool, str], deque[tuple[int, Line]]] = {}
        self._counts = Counter[tuple[bool, str]]()
        self._moment = self._read_at = self._drafts = 0
        self._is_on_sample = False
        self._pid = os.getpid()
        self._streams = [_Tee(sys.stdout, self, is_log=False), _Tee(sys.stderr, self, is_log=True)]
        delivery.set(sys, "stdout", self._streams[0])
        delivery.set(sys, "stderr", self._streams[1])
        delivery.listeners.append(self._on_read)

    @property
    def is_on_input(self) -> bool:
        return self.delivery.has_read and not self._is_on_sample

    def _on_read(self, _path: str | None, is_sample: bool) -> None:
        # Two files that are read in a row are both in play.
        self._is_on_sample = is_sample and (self._is_on_sample or self._moment > self._read_at)
        self._read_at = self._moment

    def note_lines(self, texts: list[str], *, is_log: bool) -> None:
        if not ((self.call and self.call.has_input) or self.is_on_input):
            return
        statement, is_suspect = frames.statement()
        key, part = (is_log, statement), self.call.part if self.call else None
        self._counts[key] += 1
        kept = self._lines.setdefault(key, deque(maxlen=_KEPT_LINES))
        for text in texts:
            self._moment += 1
            if not (self.call and self.call.has_sample):
                kept.append((self._moment, Line(text, statement, part, is_suspect)))
        if self._counts[key] <= MOST_PRINTS + 1:
            self._send_draft()

    def note_return(self, call: "Call", seconds: float) -> None:
        if call.has_input or (self.is_on_input and not call.has_sample):
            self._moment += 1
            certainty = 2 if call.has_input else int(not call.is_suspect)
            by_statement = self.returns.setdefault(call.part, {})
            returns = by_statement.setdefault(call.statement, [])
            if len(returns) <= MOST_PRINTS:
                returns.append(Returned(call.value, seconds, certainty, self._moment))
                self._send_draft()
            elif all(map(self.best_returns, (1, 2))):
                raise SystemExit  # both answers are in, and the script has gone on to time itself

    def _send_draft(self) -> None:
        """So that a time-out or a crash of the process keeps the answers that came before it."""
        self._drafts += 1
        if self._drafts <= _MOST_DRAFTS + 1 and os.getpid() == self._pid:
            draft = self.printout(is_complete=False) if self._drafts <= _MOST_DRAFTS else ()
            self._process.send(Printed(tuple(draft)))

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
        values |= {part: answer for part, answer in self.delivery.submitted if part}
        answers = {part: to_answer(value) for part, value in values.items()}
        returned = {part: tuple(answer) for part, answer in answers.items() if answer}
        return found._replace(returned=returned)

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


class Call:
    """One call of a part function, whose body `watch_parts` has put inside `with Call(...)`."""

    def __init__(self, transcript: Transcript, part: int, *arguments: object) -> None:
        self._transcript, self.part, self.value = transcript, part, None
        self._is_inner = transcript.call is not None  # as when part two calls part one
        self.has_input = self.has_sample = False
        if self._is_inner:
            return
        self.statement, self.is_suspect = frames.statement()
        form, rows = _form_of(arguments)
        own_rows = transcript.text.strip().split("\n", 1)[:1]
        self.has_input = bool(rows) and "".join(rows).split() == transcript.text.split()
        if rows and len(rows) > 1 and rows[0].strip() not in ("", own_rows[0].strip()):
            self.has_sample = all(row.strip() in transcript.source for row in rows)
        is_raw = self.has_input or self.has_sample or form in ("path", "nothing")
        transcript.forms.add(form if is_raw else "other")

    def __enter__(self) -> "Call":
        if not self._is_inner:
            self._transcript.call = self
        self._refusals, self._started = self._transcript.delivery.refusals, perf_counter()
        return self

    def returns(self, value: Any) -> Any:
        self.value = value
        return value

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        if self._is_inner:
            return False
        transcript, seconds = self._transcript, perf_counter() - self._started
        transcript.call = None
        # A helper that may not submit often gives up, which need not cost the other part.
        was_refused = transcript.delivery.refusals > self._refusals
        if not kind or was_refused:
            transcript.note_return(self, seconds)
        elif self.has_input or (transcript.is_on_input and not self.has_sample):
            transcript.failed.add(self.part)
        return was_refused and kind in (Stopped, AssertionError, SystemExit)


def _form_of(arguments: tuple[object, ...]) -> tuple[str, list[str]]:
    """What a part was handed, and its lines if it is text."""
    match arguments:
        case ():
            return "nothing", []
        case [str(text)] if "\n" in text or not re.search(r"\.[a-z]+$|input", text):
            return "text", text.strip().splitlines(keepends=True)
        case [str() | os.PathLike()]:
            return "path", []
        case [list(rows)] if all(type(row) is str for row in rows):
            return "lines", [f"{row}\n" for row in rows]
    return "other", []


def watch_parts(functions: dict[int, ast.FunctionDef], params: dict[str, Any]) -> None:
    """Rewrite the functions in place. A wrapper would show in the stack, and to decorators."""
    for part, function in functions.items():
        nodes = [node for statement in function.body for node in ast.walk(statement)]
        is_compiled = any("jit" in ast.unparse(each) for each in function.decorator_list)
        is_recursive = function.name in (name_of(n.func) for n in nodes if isinstance(n, ast.Call))
        if is_compiled or is_recursive or any(isinstance(n, ast.Yield) for n in nodes):
            continue
        positional = [each.arg for each in function.args.args if each.arg != "self"]
        names = [*positional[1:], *(each.arg for each in function.args.kwonlyargs)]
        given = "".join(f"{name} = {params[name]!r}; " for name in names if name in params)
        header = f"with {HOOK}({part}, {', '.join(positional[:1])}) as {HOOK}_: {given}pass"
        [block] = ast.parse(header).body
        assert isinstance(block, ast.With)
        for node in ast.walk(block):
            ast.copy_location(node, function.body[0])
        docstring = function.body[:1] if ast.get_docstring(function) else []
        block.body += [_NoteReturns().visit(statement) for statement in function.body]
        function.body = [*docstring, block]
        ast.fix_missing_locations(function)


class _NoteReturns(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if node.value:
            note = ast.Attribute(ast.Name(f"{HOOK}_", ast.Load()), "returns", ast.Load())
            node.value = ast.copy_location(ast.Call(note, [node.value], []), node.value)
        return node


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
