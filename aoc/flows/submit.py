"""Taking an answer to the guarded path, and telling the user what came of it."""

import time
from collections.abc import Callable
from contextlib import suppress

from aoc.flows.context import Context
from aoc.model.errors import AocError, SiteError
from aoc.model.puzzle import PART_NAMES
from aoc.model.result import Guess, Result
from aoc.model.solution import Solution
from aoc.model.units import clock
from aoc.model.verdict import Ruling, Verdict
from aoc.output import report, terminal
from aoc.site import submit
from aoc.site.accounts import Account
from aoc.site.cache import cache_of
from aoc.workspace.examples import read_examples

_MOST_TRIES = 3  # after "too soon", which judges nothing


def make_guess(result: Result, solution: Solution | None, results: list[Result]) -> Guess:
    """The result's answer, with what the same run says about the day's examples."""
    assert result.answer
    subject = ("example", result.puzzle, result.solver, result.part)
    examples = tuple(r for r in results if (r.source, r.puzzle, r.solver, r.part) == subject)
    known: list[str] = []
    with suppress(AocError):  # a broken file already counts as a failed example
        for example in read_examples(solution.examples_path if solution else None):
            known += example.answers.values()
    return Guess(result.puzzle, result.part, result.answer, examples, frozenset(known))


def count_down(until: float, what: str, pause: Callable[[float], None]) -> None:
    while (left := until - time.time()) > 0:
        terminal.status(f"{what} in {clock(left)}")
        pause(min(left, 0.2))
    terminal.status("")


class Sender:
    """A lock-out is waited out on a terminal, or with a `pause`, which may raise to end it."""

    def __init__(
        self, context: Context, account: Account, pause: Callable[[float], None] | None = None
    ) -> None:
        self._context = context
        self._site = context.site(account)
        self._pause = pause or (time.sleep if terminal.is_interactive() else None)

    def review(self, guess: Guess, *, force: bool) -> None:
        """Raise `Refused` if the guess would be refused, without asking the site."""
        submit.review(cache_of(self._site.account), guess, None if force else self._objections)

    def send(self, result: Result, guess: Guess, *, force: bool) -> Result:
        """Gives the result as it now stands, or raises `Refused` or `SiteError`."""
        try:
            verdict = self._submit(result, guess, force)
        except submit.AlreadySolved as solved:
            is_same = solved.answer == guess.answer.text
            terminal.say((str(solved), "green" if is_same else "red"))
            result = result._replace(status="right" if is_same else "wrong", expected=solved.answer)
        else:
            result = result._replace(verdict=verdict)
            if verdict.is_right:
                result = result._replace(status="right", expected=guess.answer.text)
            elif verdict.is_wrong:
                result = result._replace(status="wrong")
            self._context.hook.aoc_result(result=result, verdict=verdict)
        if result.status == "right":
            self.claim_last_star(result.puzzle.year)
        return result

    def claim_last_star(self, year: int) -> None:
        try:
            verdict = submit.claim_last_star(self._site, year)
        except (SiteError, submit.Refused) as error:
            terminal.note(f"The last star of {year} was not checked. {error}")
        else:
            if verdict:
                report.show_last_star(year, verdict)

    def _submit(self, result: Result, guess: Guess, force: bool) -> Verdict:
        tries = 0
        while True:
            try:
                verdict = submit.submit(self._site, guess, None if force else self._objections)
            except submit.LockedOut as lock_out:
                if not self._pause:
                    raise
                waiting = f"Locked out. {guess.answer.text} goes for {PART_NAMES[guess.part]}"
                count_down(lock_out.until, waiting, self._pause)
                continue
            report.show_verdict(result, verdict)
            tries += 1
            if not (verdict.ruling is Ruling.TOO_SOON and self._pause and tries < _MOST_TRIES):
                return verdict

    def _objections(self, guess: Guess) -> list[str]:
        return [reason for reason in self._context.hook.aoc_check_answer(guess=guess) if reason]
