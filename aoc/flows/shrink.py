"""Cutting an input down to a small piece on which two solvers still disagree."""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import NamedTuple

from ..kinds.ways import run_jobs
from ..model.errors import AocError
from ..model.puzzle import PART_NAMES
from ..model.result import Result
from ..running.jobs import Job
from ..running.worker.messages import Options
from ..running.worker.pool import Pool
from .events import Listener
from .run import cores

_LEAST_PATIENCE = 0.2  # seconds; a cut input may make a solver hang
_EXAMPLE_PATIENCE = 2.0
_BATCH = 32  # pieces whose jobs are made at once
_SEPARATORS = ", ", " ", ","  # between a line's items, which are otherwise its characters
_NARROW_GRID = 20  # columns; shorter lines may be equally long by chance
_LONG_LINE = 200  # characters, which no row of a grid has


class Case(NamedTuple):
    """A text on which the two disagree."""

    text: str
    part: int
    ours: str
    theirs: str
    has_crashed: bool  # after its answer, as a script whose part two is unfinished may


class Shrinker:
    """`best` is the smallest case so far, also after Ctrl-C."""

    def __init__(self, ours: Job, theirs: Job, pool: Pool, listener: Listener) -> None:
        self._jobs, self._pool, self._listener = (ours, theirs), pool, listener
        self._tries = 0
        self._patience = _LEAST_PATIENCE

    def find_disagreement(self, examples: list[Job]) -> Case | None:
        """On the whole input, for the first part that has one. Raises if either solver fails.

        The examples show which of a script's printed values is the answer.
        """
        list(run_jobs(examples, Options(_EXAMPLE_PATIENCE, "discard"), self._pool, cores()))
        failures, has_agreed = [], False
        for part in self._jobs[0].parts:
            self._listener.progress(f"Running both solvers on the whole input, {PART_NAMES[part]}")
            started, text = time.monotonic(), self._jobs[0].text.rstrip("\n")
            [(ours, theirs)] = self._run([text], part, timeout=0)
            if case := _case_of(text, ours, theirs):
                self._patience += 2 * (time.monotonic() - started)
                self.best = case
                return case
            failures += [each for each in (ours, theirs) if not each.answer]
            has_agreed |= bool(ours.answer and theirs.answer)
        for failed in failures:
            if failed.error or not has_agreed:  # else that part is not written yet
                raise AocError(_why_failed(failed))
        return None

    def shrink(self) -> None:
        """By blocks and lines until nothing more can go, and then by columns or within lines."""
        before = None
        while before != self.best:
            before = self.best
            self._cut(self.best.text.split("\n\n"), "\n\n".join)
            for index in range(self.best.text.count("\n\n") + 1):
                self._cut_within("\n\n", index, "\n")
        if _is_grid(rows := self.best.text.split("\n")):
            self._cut(_turned(rows), lambda columns: "\n".join(_turned(columns)))
        lines = self.best.text.split("\n")
        for index, line in enumerate(lines):
            is_lone = not any(lines[max(index - 1, 0) : index] + lines[index + 1 : index + 2])
            if line and (is_lone or len(line) > _LONG_LINE):
                self._cut_within("\n", index, next(filter(line.count, _SEPARATORS), ""))
            if len(line) > _LONG_LINE:
                self._cut_within("\n", index, "")

    def _cut_within(self, outer: str, index: int, inner: str) -> None:
        """Cut one block or line, which keeps its place among the others."""
        units = self.best.text.split(outer)
        pieces = units[index].split(inner) if inner else list(units[index])
        self._cut(
            pieces, lambda kept: outer.join([*units[:index], inner.join(kept), *units[index + 1 :]])
        )

    def _cut(self, pieces: list[str], join: Callable[[list[str]], str]) -> None:
        """Leave out runs of pieces, halving their length whenever no more can go."""
        length = len(pieces)
        while length > 1:
            length, start = (min(length, len(pieces)) + 1) // 2, 0
            while start < len(pieces) > length:
                starts = range(start, len(pieces), length)[:_BATCH]
                cuts = [pieces[:each] + pieces[each + length :] for each in starts]
                if (index := self._first_to_disagree([join(cut) for cut in cuts])) is None:
                    start = starts[-1] + length
                else:
                    pieces, start = cuts[index], starts[index]

    def _first_to_disagree(self, texts: list[str]) -> int | None:
        with closing(self._run(texts, self.best.part, self._patience)) as pairs:
            for index, (ours, theirs) in enumerate(pairs):
                self._tries += 1
                self._listener.progress(
                    f"Down to {size_of(self.best.text)} after {self._tries} tries"
                )
                case = _case_of(texts[index], ours, theirs)
                if case and (self.best.has_crashed or not case.has_crashed):
                    self.best = case
                    return index
        return None

    def _run(
        self, texts: list[str], part: int, timeout: float
    ) -> Generator[tuple[Result, Result], None, None]:
        jobs = [job._replace(text=text, parts=(part,)) for text in texts for job in self._jobs]
        options = Options(timeout, "discard", as_examples=True)
        with closing(run_jobs(jobs, options, self._pool, cores())) as results:
            yield from zip(results, results, strict=True)


def _is_grid(rows: list[str]) -> bool:
    widths = set(map(len, rows))
    has_items = any(separator in rows[0] for separator in _SEPARATORS)
    return len(rows) > 1 and len(widths) == 1 and min(widths) > _NARROW_GRID and not has_items


def _turned(rows: list[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows, strict=True)]


def _case_of(text: str, ours: Result, theirs: Result) -> Case | None:
    if not (text.strip() and ours.answer and theirs.answer):
        return None
    has_crashed = bool(ours.traceback or theirs.traceback)
    case = Case(text, ours.part, ours.answer.text, theirs.answer.text, has_crashed)
    return case if case.ours != case.theirs else None


def _why_failed(result: Result) -> str:
    # The rest of an error could give the other solver's answer away.
    cause = result.error and f"fails ({result.error.partition(': ')[0]})"
    subject = f"The {result.solver} solver {cause or 'gives no answer'}"
    return (
        f"{subject} for {PART_NAMES[result.part]} of the whole input, so nothing can be compared."
    )


def size_of(text: str) -> str:
    if lines := text.count("\n"):
        return f"{lines + 1:,} lines"
    return f"one line of {len(text):,} character{'s' * (len(text) != 1)}"
