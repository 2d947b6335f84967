"""Deciding whether an answer may be sent, and taking it to the guards in `aoc.site.submit`."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..model.errors import SiteError
from ..model.files import shown
from ..model.puzzle import PART_NAMES, Puzzle
from ..model.result import Guess, Result
from ..model.verdict import Ruling, Verdict
from ..site import submit
from ..site.accounts import Account
from ..site.cache import cache_of
from ..site.submit import AlreadySolved, HeldBack, LockedOut, Refused
from .countdown import count_down
from .doubts import doubt_about, trace_before
from .run import Run
from .solve import solve_again

MOST_TRIES = 3  # after "too soon", which judges nothing, or after a change


class Outdated(Refused):
    def __init__(self, changes: list[str]) -> None:
        self.news = f"{shown(changes[0])} has changed"
        super().__init__(f"Not sent: {shown(changes[0])} keeps changing.")


class Offer(NamedTuple):
    """An answer that the user may send."""

    result: Result
    needs_force: bool
    is_sure: bool = False  # whether it may go without a question


class Sender:
    """Sends one account's answers. `pause` passes the time of a lock-out, and may raise."""

    def __init__(self, run: Run, account: Account, pause: Callable[[float], None] | None = None):
        self._run, self._context, self._listener = run, run.context, run.context.listener
        self._site = run.context.site(account)
        self._pause = pause or (time.sleep if self._listener.can_ask() else None)

    def offer(self, result: Result, *, force: bool = False) -> Offer | None:
        """Judge by what is known here, without asking the site, and say what stands in the way."""
        if not result.is_worth_offering:
            return None
        cache = cache_of(self._site.account)
        try:
            submit.review(cache, self._guess(result), None if force else self._objections)
        except HeldBack as held:
            self._listener.warning(f"Held back: {held.reason}.")
            return Offer(result, needs_force=True)
        except Refused as refusal:
            self._listener.warning(str(refusal))
            return None
        if (doubt := trace_before(self._run, result) or result.doubt) not in result.note:
            self._listener.warning(f"Take care: {doubt}.")
        return Offer(result, needs_force=False, is_sure=not doubt_about(self._run, result))

    def send(self, result: Result, *, force: bool) -> Result:
        """Gives the result as it now stands, or raises `Refused` or `SiteError`."""
        guess = self._guess(result)
        try:
            verdict = self._submit(result, guess, force)
        except AlreadySolved as solved:
            is_same = solved.answer == guess.answer.text
            self._listener.info(str(solved))
            result = result._replace(status="right" if is_same else "wrong", expected=solved.answer)
        else:
            result = result._replace(verdict=verdict)
            if verdict.is_right:
                result = result._replace(status="right", expected=guess.answer.text)
            elif verdict.is_wrong:
                result = result._replace(status="wrong")
                self._suggest_shrinking(result)
            self._context.hook.aoc_result(result=result, verdict=verdict)
        self._run.keep(result)
        if result.status == "right":
            self.claim_last_star(result.puzzle.year)
        return result

    def send_when_current(self, result: Result, *, ask: bool) -> Result | None:
        """Send, after running again what has changed. None if the user is left to decide."""
        force, approved = self._run.request.force, None if ask else result.answer
        for tries_left in range(MOST_TRIES, -1, -1):
            try:
                self._require_current(result)
                if not (ask or force) and (doubt := doubt_about(self._run, result)):
                    if not self._listener.can_ask():
                        raise Refused(f"Not sent: {doubt}, or use --force.")
                    ask, approved = True, None
                if not (result.answer and result.answer == approved):
                    if not ask:
                        raise Refused("Not sent: the answer is no longer the same.")
                    if not self._is_wanted(result, force):
                        return None
                    approved = result.answer
                return self.send(result, force=force)
            except Outdated as outdated:
                if not tries_left:
                    raise
                part = PART_NAMES[result.part]
                self._listener.warning(f"{outdated.news}, so {part} is checked again.")
                result = solve_again(self._run, result)
        return None

    def claim_last_star(self, year: int) -> None:
        try:
            if verdict := submit.claim_last_star(self._site, year):
                self._listener.last_star(year, verdict)
        except (SiteError, Refused) as error:
            self._listener.warning(f"The last star of {year} was not checked. {error}")

    def _suggest_shrinking(self, result: Result) -> None:
        catalog = self._context.catalog
        if result.is_typed or any(each.misses_its_answer for each in self._run.examples_of(result)):
            return
        for name in reversed(catalog.solvers):  # the player's own variants first
            if name != result.solver and catalog.runnable(name, result.puzzle):
                command = "aoc shrink {} {} --against {}".format(*result.puzzle, name)
                self._listener.info(f"`{command}` looks for a small input that shows the fault.")
                return

    def _is_wanted(self, result: Result, force: bool) -> bool:
        if not ((offer := self.offer(result, force=force)) and result.answer):
            return False
        if offer.needs_force:
            self._listener.warning("To send it anyway, add --force.")
            return False
        return self._listener.confirm(f"Send {result.answer.text} for {PART_NAMES[result.part]}?")

    def _submit(self, result: Result, guess: Guess, force: bool) -> Verdict:
        objector, last_check = None if force else self._objections, self._require_current
        tries = 0
        while True:
            self._listener.progress(f"Sending {guess.answer.text}")
            try:
                verdict = submit.submit(self._site, guess, objector, partial(last_check, result))
            except LockedOut as lock_out:
                if not self._pause:
                    raise
                waiting = f"Locked out. {guess.answer.text} goes for {PART_NAMES[guess.part]}"
                count_down(self._listener, lock_out.seconds_left, waiting, self._pause)
                continue
            self._listener.verdict(result, verdict)
            tries += 1
            if not (verdict.ruling is Ruling.TOO_SOON and self._pause and tries < MOST_TRIES):
                return verdict

    def _require_current(self, result: Result) -> None:
        if result.part == 2:
            self._run.add_part_two_examples(result.solver, result.puzzle, self._site.account)
        if changes := self._run.changes_under(result):
            raise Outdated(changes)

    def _guess(self, result: Result) -> Guess:
        assert result.answer
        examples = self._run.examples_of(result)
        answers = frozenset(example.expected for example in examples if example.expected)
        if result.is_typed:  # code that is not written yet says nothing about such an answer
            examples = [example for example in examples if example.failed]
        return Guess(
            result.puzzle, result.part, result.answer, tuple(examples), answers, result.objection
        )

    def _objections(self, guess: Guess) -> list[str]:
        return [reason for reason in self._context.hook.aoc_check_answer(guess=guess) if reason]


def habit_of(run: Run) -> str:
    """Whether this run's new answers are sent "always", "never", or after we "ask"."""
    request, context = run.request, run.context
    if request.submit is not None:
        return "always" if request.submit else "never"
    if not request.selection.is_one_day:
        return "never"
    if context.settings.submit == "always" and request.solvers[0] != context.usual_solver:
        return "ask"  # a look at someone else's solver must not spend the user's guess
    return context.settings.submit


def send_new_answers(run: Run) -> bool:
    """Send what the request and the settings allow. False if something was refused or failed."""
    request, listener, habit = run.request, run.context.listener, habit_of(run)
    disputes = _disputes(run.results)
    for (puzzle, part, _), claims in disputes.items():
        listener.error(f"The solvers disagree on {puzzle}, {PART_NAMES[part]}: {claims}.")
    disputed = {puzzle for puzzle, _, _ in disputes}
    own = [r for r in run.results if r.source == "personal" and run.is_own(r)]
    new = [r for r in own if r.answer and r.expected is None and r.puzzle not in disputed]
    if habit == "never" or (habit == "ask" and not listener.can_ask()):
        if request.accounts and request.submit is None and any(r.is_worth_offering for r in new):
            listener.warning("Nothing was sent. Add --submit to send new answers.")
        return not disputed
    is_fine = not disputed
    for account in request.accounts:
        sender = Sender(run, account)
        for result in (r for r in own if r.label == account.name and habit == "always"):
            if result.puzzle.is_final and result.status == "right":
                sender.claim_last_star(result.puzzle.year)
        theirs = [result for result in new if result.label == account.name]
        is_fine &= _send_in_order(run, sender, theirs, ask=habit == "ask")
    return is_fine


def _send_in_order(run: Run, sender: Sender, results: list[Result], *, ask: bool) -> bool:
    listener, is_fine, unsolved = run.context.listener, True, set()
    for result in results:
        if result.puzzle in unsolved:
            if not ask:
                listener.warning(f"Part two of {result.puzzle} waits until part one is solved.")
            continue
        try:
            sent = sender.send_when_current(result, ask=ask)
        except (SiteError, LockedOut) as error:
            listener.error(str(error))
            return False
        except Refused as refusal:
            listener.error(f"{result.puzzle}, {PART_NAMES[result.part]}. {refusal}")
            sent = run.current(result)
            run.keep(sent._replace(note=str(refusal)))
        is_fine &= not sent or sent.status == "right"
        if not sent or sent.expected is None:
            unsolved.add(result.puzzle)
    return is_fine


def _disputes(results: list[Result]) -> dict[tuple[Puzzle, int, str], str]:
    """What each solver says, for the parts and inputs on which they disagree."""
    answers: dict[tuple[Puzzle, int, str], dict[str, str]] = {}
    for result in results:
        if result.answer and result.source != "example":
            subject = result.puzzle, result.part, result.label
            answers.setdefault(subject, {})[result.solver] = result.answer.text
    return {
        subject: ", ".join(f"{solver} says {text}" for solver, text in by_solver.items())
        for subject, by_solver in answers.items()
        if len(set(by_solver.values())) > 1
    }
