"""The events of a run, as rows or as JSON."""

import sys
import time
from collections import Counter

from ..flows.run import Request
from ..kinds.advice import NO_VALUE
from ..model.picture import Span
from ..model.profile import Profile
from ..model.program import WORKSPACE
from ..model.puzzle import PART_NAMES
from ..model.result import Result, Status
from ..model.units import clock, duration
from ..model.verdict import Ruling, Verdict
from ..running.jobs import Job
from ..running.runner import Interrupted
from ..running.worker.worker import Worker
from ..site.accounts import DEFAULT
from . import keyboard, terminal

_SLOW = 0.5  # seconds, after which a live line names what is running
_MARKS: dict[Status, Span] = {
    "right": ("✓ right", "green"),
    "wrong": ("✗ wrong", "red"),
    "unverified": ("? unverified", "yellow"),
    "unsolved": ("- unsolved", "grey"),
    "skipped": ("- skipped", "grey"),
    "error": ("✗ error", "red"),
    "timeout": ("✗ timeout", "red"),
}
_SAID_NOTHING = {
    Ruling.TOO_SOON: "it came too soon after the last one",
    Ruling.WRONG_LEVEL: "the site says that this is not the part you are on",
}


class Report:
    """Prints each event as it comes. In a run of several days, examples that pass are left out."""

    info = staticmethod(terminal.info)
    warning = staticmethod(terminal.note)
    error = staticmethod(terminal.error)
    progress = staticmethod(terminal.status)

    def __init__(self, request: Request | None = None, *, rows: bool = True) -> None:
        solvers = request.solvers if request else []
        self._several_days = bool(request and not request.selection.is_one_day)
        self._solver_width = max(map(len, solvers)) if len(solvers) > 1 else 0
        has_inputs = bool(request and request.accounts and not request.examples_only)
        self._all_examples = not (self._several_days and has_inputs)
        self._rows, self._request = rows, request
        self.forget_shown()

    def forget_shown(self) -> None:
        self._explained: set[object] = set()
        self._troubled: set[object] = set()  # the runs whose prints may help
        self._heading: object = None

    def can_ask(self) -> bool:
        return terminal.is_interactive()

    def confirm(self, question: str) -> bool:
        return keyboard.ask(f"{question} [y/N]").lower() in ("y", "yes")

    def running(self, workers: list[Worker]) -> None:
        now = time.monotonic()
        slow = [w for w in workers if now - w.started_at > _SLOW and not w.has_keyboard]
        names = [f"{job_name(each.order.job)} for {now - each.started_at:.1f} s" for each in slow]
        is_shared = any(worker.order.options.output == "terminal" for worker in slow)
        terminal.status(f"Running {'; '.join(names)}" if slow else "", pinned=is_shared)

    def interrupted(self, stop: Interrupted) -> None:
        keyboard.mend_terminal()
        for job, traceback, profile in stop.places:
            terminal.note(f"\nStopped {job_name(job)}{', here:' if traceback else '.'}")
            if traceback:
                terminal.say(traceback + "\n", end="", stream=sys.stderr)
            if profile:
                _show_profile(profile)

    def result(self, result: Result) -> None:
        if result.status == "timeout":
            keyboard.mend_terminal()
        if not result.started:
            if self._is_news(result.error):
                terminal.error(result.error or "")
        elif self._rows and self._is_worth_a_row(result):
            self._show_row(result)
            if self._is_worth_a_profile(result):
                _show_profile(result.profile)
        if result.failed or not (result.answer or result.status == "skipped"):
            self._troubled.add((result.puzzle, result.solver, result.label))
        if result.output and (result.puzzle, result.solver, result.label) in self._troubled:
            heading = f"  {result.puzzle}, {result.label}, printed:"
            terminal.say((heading, "grey"), stream=sys.stderr)
            terminal.say(_indented(result.output), stream=sys.stderr)

    def _is_worth_a_row(self, result: Result) -> bool:
        if result.source == "example":
            return self._all_examples or result.failed
        is_unwritten = result.status == "unsolved" and (not result.note or NO_VALUE in result.note)
        return self._several_days or result.is_open or not is_unwritten

    def _is_worth_a_profile(self, result: Result) -> bool:
        if not (self._request and self._request.shows_profile and result.seconds):
            return False
        return (
            result.source != "example" or self._request.examples_only or result.status == "timeout"
        )

    def finished(self, results: list[Result], seconds: float) -> None:
        if self._rows and self._several_days and results:
            _show_summary(results, seconds)

    def verdict(self, result: Result, verdict: Verdict) -> None:
        subject = f"{result.answer.text if result.answer else ''} for {result.puzzle}, "
        subject += PART_NAMES[result.part]
        wait = f" The next guess can go in {clock(verdict.wait)}." if verdict.wait else ""
        if verdict.is_right:
            lost = f" {verdict.message}" if verdict.is_from_page else ""
            terminal.say((f"★ {subject}, is right.", "yellow"), lost)
        elif verdict.is_wrong:
            other = " It fits another account's input." if verdict.is_someone_elses else ""
            terminal.say((f"✗ {subject}, is {verdict.ruling}.", "red"), other, wait)
        else:
            unknown = f"the reply is unknown ({verdict.message[:200]!r})"
            reason = _SAID_NOTHING.get(verdict.ruling, unknown)
            terminal.say((f"? {subject}, was not judged: {reason}.", "yellow"), wait)
        if verdict.unrecorded:
            terminal.note(f"{verdict.unrecorded} Until then no other answer is sent.")

    def last_star(self, year: int, verdict: Verdict) -> None:
        if verdict.is_right:
            terminal.say((f"★ The last star of {year} is yours.", "yellow"))
        else:
            terminal.note(f"The last star of {year} was not given: {verdict.message[:200]}")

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
        failure = result.traceback or result.error  # it may have come after the answer
        if failure and self._is_news((result.puzzle, result.solver, failure)):
            terminal.say((_indented(failure), "red"))

    def _is_news(self, explanation: object) -> bool:
        is_new = explanation not in self._explained
        self._explained.add(explanation)
        return is_new


class JsonReport(Report):
    """For a program to read: the rows are left to the JSON, and no question is asked."""

    def __init__(self, request: Request) -> None:
        super().__init__(request, rows=False)

    def can_ask(self) -> bool:
        return False


def _label(subject: Result | Job) -> str:
    is_own = (subject.source, subject.label) == ("personal", DEFAULT)
    return "your input" if is_own else subject.label


def job_name(job: Job) -> str:
    parts = PART_NAMES[job.parts[0]] if len(job.parts) == 1 else "both parts"
    return f"{job.program.puzzle}, {parts}, on {_label(job)}"


def _remarks(result: Result) -> list[str | Span]:
    remarks: list[str | Span] = []
    if result.status == "wrong" and result.expected is not None:
        remarks.append(f", expected {result.expected}")
    if result.note:
        remarks.append((f" ({result.note})", "grey"))
    return remarks


def _show_profile(profile: Profile) -> None:
    from .profile import show_profile

    show_profile(profile)


def _indented(text: str) -> str:
    return "    " + text.replace("\n", "\n    ")


def _show_summary(results: list[Result], seconds: float) -> None:
    has_inputs = any(result.source != "example" for result in results)
    counts = Counter(r.status for r in results if r.source != "example" or not has_inputs)
    tally = [f"{counts[status]} {status}" for status in _MARKS if status in counts]
    examples = [r for r in results if r.source == "example" and r.status != "skipped"]
    if has_inputs and examples:
        tally.append(f"examples {sum(r.status == 'right' for r in examples)}/{len(examples)}")
    days = len({result.puzzle for result in results})
    colour = "red" if any(result.failed for result in results) else "green"
    terminal.say(
        (f"{days} day{'s' * (days != 1)} in {duration(seconds)}: {', '.join(tally)}", colour)
    )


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
