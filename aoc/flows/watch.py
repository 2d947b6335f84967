"""The loop of `aoc watch`: run on each save, and send on a key."""

import time
from contextlib import suppress

from aoc.flows.context import Context
from aoc.flows.plan import Planner
from aoc.flows.run import HOW_TO_LOG_IN
from aoc.flows.saves import Saved, Saves
from aoc.flows.start import start_day
from aoc.flows.submit import Sender, make_guess
from aoc.model.errors import SiteError
from aoc.model.puzzle import PART_NAMES, Puzzle
from aoc.model.result import Guess, Result
from aoc.model.solution import WORKSPACE
from aoc.model.units import clock
from aoc.output import prose, terminal
from aoc.output.keyboard import single_keys, terminal_restored
from aoc.output.report import Report
from aoc.site import pages
from aoc.site.accounts import Account
from aoc.site.cache import cache_of
from aoc.site.lockout import Lockout
from aoc.site.submit import HeldBack, Refused
from aoc.solving.runner import run_jobs
from aoc.solving.worker.messages import Options
from aoc.solving.worker.supervision import Crew

_KEY_WAIT = 0.01


class Quit(Exception):
    pass


class Watch:
    def __init__(self, context: Context, puzzle: Puzzle, account: Account | None) -> None:
        self._context, self._puzzle, self._account = context, puzzle, account
        self._sender = account and Sender(context, account, self._pause)
        self._saves = Saves(context.require_workspace().root)
        self._crew = Crew()
        self._parts_shown = 0
        self._catch_up()

    def until_quit(self) -> None:
        try:
            while True:
                with suppress(Saved):
                    self._respond_to(self._run())
        except Quit:
            return
        finally:
            self._crew.dismiss()

    def _catch_up(self) -> None:
        """Get what is new from the site. Never after a save: saves make no requests."""
        context = self._context
        page = start_day(context, self._puzzle, self._account)
        if unseen := pages.articles(page or "")[self._parts_shown :]:
            self._parts_shown += len(unseen)
            terminal.say()
            prose.show_prose(unseen)
        del context.catalog  # it may have been read before the day's file existed
        self._solution = context.catalog.solution(WORKSPACE, self._puzzle)
        self._personal = Planner(context).personal(self._solution, self._account)
        self._saves.forget()  # our own writes; the next run reads every file anyway

    def _run(self) -> list[Result]:
        terminal.say((f"\n── {time.strftime('%H:%M:%S')} {'─' * 56}", "grey"))
        jobs = Planner(self._context).examples(self._solution)
        if self._personal:
            answers, history = cache_of(self._account).record(self._puzzle)
            jobs.append(self._personal._replace(expected=answers, history=history))
        results, report = [], Report()
        with terminal_restored():
            for result in run_jobs(jobs, Options(), 1, lambda _: self._saves.check(), self._crew):
                results.append(result)
                report.show(result)
                self._context.hook.aoc_result(result=result, verdict=None)
        if not self._personal:
            terminal.note(HOW_TO_LOG_IN)
        return results

    def _respond_to(self, results: list[Result]) -> None:
        """Wait for a key. Returns, or raises `Saved`, when it is time to run again."""
        # Only the first open part can be sent.
        result = next((r for r in results if r.source == "personal" and r.expected is None), None)
        guess = make_guess(result, self._solution, results) if result and result.answer else None
        may_send_unasked = self._context.settings.submit == "always"
        while True:
            key = self._key_that_sends(result, guess)
            pressed = "s" if key == "s" and may_send_unasked else self._wait_for_key(key, guess)
            may_send_unasked = False
            if pressed == "r":
                self._catch_up()
                return
            assert result and guess
            result = self._send(result, guess, force=pressed == "f")
            if result.expected is not None:
                if result.part == self._puzzle.parts[-1]:
                    terminal.say((f"{self._puzzle} is done.", "green"))
                else:
                    self._catch_up()
                return

    def _key_that_sends(self, result: Result | None, guess: Guess | None) -> str | None:
        if not (self._sender and result and guess and result.is_worth_offering):
            return None
        try:
            self._sender.review(guess, force=False)
        except HeldBack as held:
            terminal.note(f"Held back: {held.reason}.")
            return "f"
        except Refused as refusal:
            terminal.note(str(refusal))
            return None
        return "s"

    def _wait_for_key(self, sending_key: str | None, guess: Guess | None) -> str:
        offer = ""
        if sending_key and guess:
            anyway = " anyway" if sending_key == "f" else ""
            offer = (
                f"[{sending_key}] send {guess.answer.text} for {PART_NAMES[guess.part]}{anyway}  "
            )
        locked_until = Lockout(cache_of(self._account).owner).locked_until
        with single_keys() as read_key:
            terminal.say((offer, "bold"), ("[r] run again  [q] quit", "grey"))
            while True:
                key = read_key(_KEY_WAIT)
                self._saves.check()  # before the key: it must not send an answer that is stale
                if key == "q":
                    raise Quit
                if key in ("r", sending_key):
                    return key
                left = locked_until - time.time()
                terminal.status(f"Locked out for {clock(left)}" if left > 0 else "")

    def _send(self, result: Result, guess: Guess, *, force: bool) -> Result:
        assert self._sender
        self._saves.check()
        try:
            return self._sender.send(result, guess, force=force)
        except (Refused, SiteError) as error:
            terminal.error(str(error))
            return result

    def _pause(self, seconds: float) -> None:
        time.sleep(min(seconds, 0.05))
        try:
            self._saves.check()
        except Saved:
            terminal.note("The code changed, so the answer that was waiting is dropped.")
            raise
