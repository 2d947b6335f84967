"""Sending a run's new answers in order, so that part two follows a right part one."""

from aoc.flows.context import Context
from aoc.flows.submit import Sender, make_guess
from aoc.model.errors import SiteError
from aoc.model.puzzle import PART_NAMES
from aoc.model.result import Guess, Result
from aoc.output import terminal
from aoc.site.accounts import Account
from aoc.site.submit import LockedOut, Refused


class Delivery:
    """The answers of one account. With `ask`, the user confirms each."""

    def __init__(self, context: Context, account: Account, *, ask: bool, force: bool) -> None:
        self._context, self._account = context, account
        self._ask, self._force = ask, force
        self._sender = Sender(context, account)
        self.failed = False

    def send(self, candidates: list[Result], results: list[Result]) -> None:
        """Send from `candidates`, and put what is learnt into `results`."""
        stuck = set()
        for result in candidates:
            if result.label != self._account.name:
                continue
            if result.puzzle in stuck:
                if not self._ask:
                    terminal.note(f"Part two of {result.puzzle} waits until part one is solved.")
                continue
            try:
                updated = self._send_one(result, results)
            except (SiteError, LockedOut) as error:
                terminal.error(str(error))
                self.failed = True
                return
            results[results.index(result)] = updated
            if updated.expected is None:
                stuck.add(result.puzzle)

    def claim_last_stars(self, solved_final_days: list[Result]) -> None:
        for result in solved_final_days:
            if result.label == self._account.name:
                self._sender.claim_last_star(result.puzzle.year)

    def _send_one(self, result: Result, results: list[Result]) -> Result:
        guess = make_guess(
            result, self._context.catalog.solution(result.solver, result.puzzle), results
        )
        if self._ask and not self._is_wanted(result, guess):
            return result
        try:
            result = self._sender.send(result, guess, force=self._force)
        except LockedOut:
            raise
        except Refused as refusal:
            terminal.error(f"{result.puzzle}, {PART_NAMES[result.part]}. {refusal}")
            result = result._replace(note=str(refusal))
        self.failed |= result.status != "right"
        return result

    def _is_wanted(self, result: Result, guess: Guess) -> bool:
        if not result.is_worth_offering:
            return False
        try:
            self._sender.review(guess, force=self._force)
        except Refused as refusal:
            terminal.note(str(refusal))
            return False
        return terminal.confirm(f"Send {guess.answer.text} for {PART_NAMES[guess.part]}?")
