"""Results and verdicts, as rows or as JSON."""

import sys
from collections import Counter

from aoc.model.picture import Span
from aoc.model.puzzle import PART_NAMES
from aoc.model.result import Result, Status
from aoc.model.solution import WORKSPACE
from aoc.model.units import clock, duration
from aoc.model.verdict import Ruling, Verdict
from aoc.output import terminal
from aoc.site.accounts import DEFAULT

_MARKS: dict[Status, Span] = {
    "right": ("✓ right", "green"),
    "wrong": ("✗ wrong", "red"),
    "unverified": ("? unverified", "yellow"),
    "unsolved": ("- unsolved", "grey"),
    "error": ("✗ error", "red"),
    "timeout": ("✗ timeout", "red"),
}
_SAID_NOTHING = {
    Ruling.TOO_SOON: "it came too soon after the last one",
    Ruling.WRONG_LEVEL: "the site says that this is not the part you are on",
}


class Report:
    """Prints each result as it comes. In a run of several days, examples that pass are left out."""

    def __init__(
        self,
        *,
        several_days: bool = False,
        solver_width: int = 0,
        all_examples: bool = True,
        rows: bool = True,
    ) -> None:
        self._several_days = several_days
        self._solver_width = solver_width  # 0 when only one solver runs
        self._all_examples = all_examples
        self._rows = rows
        self._explained: set[object] = set()
        self._heading: object = None

    def show(self, result: Result) -> None:
        if not result.started:
            if self._is_news(result.error):
                terminal.error(result.error or "")
        elif self._rows and (self._all_examples or result.source != "example" or result.failed):
            self._show_row(result)
        if result.output:
            terminal.say(
                (f"  {result.puzzle}, {result.label}, printed:", "grey"), stream=sys.stderr
            )
            terminal.say(_indented(result.output), stream=sys.stderr)

    def _show_row(self, result: Result) -> None:
        year, day = result.puzzle
        if not self._several_days and self._heading != result.puzzle:
            self._heading = result.puzzle
            is_plain = result.solver == WORKSPACE or self._solver_width
            terminal.say((str(result.puzzle), "bold"), "" if is_plain else f" ({result.solver})")
        answer = result.answer
        text = "" if not answer or "\n" in answer.text else answer.text
        terminal.say(
            f"{year} day {day:>2}  " if self._several_days else "  ",
            f"{result.solver:<{self._solver_width}}  " if self._solver_width else "",
            (f"{_label(result):<10} {PART_NAMES[result.part]}  ", "grey"),
            (f"{text:<16}", "" if result.source == "example" else "bold"),
            (f" {duration(result.seconds) if result.seconds else '':>9}  ", "grey"),
            _MARKS[result.status],
            *_remarks(result),
        )
        if answer and (answer.picture or not text):
            terminal.say(_indented(answer.picture or answer.text))
        if result.error and self._is_news(
            (result.puzzle, result.solver, result.traceback or result.error)
        ):
            terminal.say((_indented(result.traceback or result.error), "red"))

    def _is_news(self, explanation: object) -> bool:
        is_new = explanation not in self._explained
        self._explained.add(explanation)
        return is_new


def _label(result: Result) -> str:
    return "your input" if (result.source, result.label) == ("personal", DEFAULT) else result.label


def _remarks(result: Result) -> list[str | Span]:
    remarks: list[str | Span] = []
    if result.status == "wrong" and result.expected is not None:
        remarks.append(f", expected {result.expected}")
    if result.note:
        remarks.append((f" ({result.note})", "grey"))
    return remarks


def _indented(text: str) -> str:
    return "    " + text.replace("\n", "\n    ")


def show_summary(results: list[Result], seconds: float) -> None:
    has_inputs = any(result.source != "example" for result in results)
    counts = Counter(r.status for r in results if r.source != "example" or not has_inputs)
    tally = [f"{counts[status]} {status}" for status in _MARKS if status in counts]
    if has_inputs and (examples := [r for r in results if r.source == "example"]):
        tally.append(f"examples {sum(r.status == 'right' for r in examples)}/{len(examples)}")
    days = len({result.puzzle for result in results})
    colour = "red" if any(result.failed for result in results) else "green"
    terminal.say(
        (f"{days} day{'s' * (days != 1)} in {duration(seconds)}: {', '.join(tally)}", colour)
    )


def show_verdict(result: Result, verdict: Verdict) -> None:
    subject = f"{result.answer.text if result.answer else ''} for {result.puzzle}, "
    subject += PART_NAMES[result.part]
    wait = f" The next guess can go in {clock(verdict.wait)}." if verdict.wait else ""
    if verdict.is_right:
        lost = f" {verdict.message}" if "was lost" in verdict.message else ""
        terminal.say((f"★ {subject}, is right.", "yellow"), lost)
    elif verdict.is_wrong:
        other = " It fits another account's input." if "someone else" in verdict.message else ""
        terminal.say((f"✗ {subject}, is {verdict.ruling}.", "red"), other, wait)
    else:
        reason = _SAID_NOTHING.get(
            verdict.ruling, f"the reply is unknown ({verdict.message[:200]!r})"
        )
        terminal.say((f"? {subject}, was not judged: {reason}.", "yellow"), wait)


def show_last_star(year: int, verdict: Verdict) -> None:
    if verdict.is_right:
        terminal.say((f"★ The last star of {year} is yours.", "yellow"))
    else:
        terminal.note(f"The last star of {year} was not given: {verdict.message[:200]}")


def as_json(result: Result) -> dict[str, object]:
    return {
        "year": result.puzzle.year,
        "day": result.puzzle.day,
        "part": result.part,
        "solver": result.solver,
        "source": result.source,
        "label": result.label,
        "answer": result.answer.text if result.answer else None,
        "expected": result.expected,
        "status": result.status,
        "seconds": result.seconds,
        "error": result.error,
        "traceback": result.traceback or None,
        "note": result.note or None,
        "verdict": result.verdict.ruling if result.verdict else None,
    }
