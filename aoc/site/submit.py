"""The one guarded path by which an answer reaches the site."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ..model.errors import AocError, NoAccount, Outage, SiteError, StorageError
from ..model.puzzle import PART_NAMES, Puzzle, days_in
from ..model.result import Guess
from ..model.units import clock
from ..model.verdict import Ruling, Verdict
from . import history, throttle
from .cache import Cache
from .client import Site
from .lockout import Lockout, Sent
from .storage import lock

Objector = Callable[[Guess], list[str]]


class Refused(AocError):
    """The answer was not sent."""


class HeldBack(Refused):
    """The answer looks like a mistake, but the user may insist."""

    def __init__(self, reasons: list[str]) -> None:
        self.reason = "; ".join(reasons)
        super().__init__(f"Held back: {self.reason}. Send it anyway with --force.")


class AlreadySolved(Refused):
    def __init__(self, part: int, answer: str) -> None:
        self.answer = answer
        super().__init__(f"You have already solved {PART_NAMES[part]}, with {answer}.")


class LockedOut(Refused):
    def __init__(self, until: float) -> None:
        left = until - time.time()
        self._end = time.monotonic() + left  # the wall clock may be set back while we wait
        super().__init__(f"Not sent: you are locked out for another {clock(left)}.")

    def seconds_left(self) -> float:
        return self._end - time.monotonic()


def review(cache: Cache, guess: Guess, objector: Objector | None) -> None:
    """Raise `Refused` if what is known here speaks against the guess. No objector means force."""
    answers, past = cache.record(guess.puzzle)
    answer = guess.answer.text
    if guess.answer.flaw:
        raise Refused(f"Not sent: {guess.answer.flaw}.")
    if guess.part in answers:
        raise AlreadySolved(guess.part, answers[guess.part])
    if reason := history.why_wrong(past, guess.part, answer):
        raise Refused(f"Not sent: {answer} cannot be right ({reason}).")
    if objector:
        reasons = objector(guess._replace(part_one=answers.get(1)))
        if (guess.puzzle, guess.part, answer) in Lockout(cache.owner).unanswered:
            reasons.append("you sent it before, the reply was lost, and it earned no star")
        if reasons:
            raise HeldBack(reasons)


def submit(
    site: Site, guess: Guess, objector: Objector | None, last_check: Callable[[], None]
) -> Verdict:
    """Send the guess once if every guard allows it, else raise `Refused`.

    `last_check` is called when nothing is left to wait for, and raises to stop the guess.
    """
    if not site.account:
        raise NoAccount
    puzzle = guess.puzzle
    puzzle.require_unlocked()
    with _exclusively(site):
        _settle(site)
        review(site.cache, guess, objector)
        _require_no_lock_out(site.cache, puzzle)
        site.catch_up(puzzle)  # the browser may be ahead of us
        if guess.part == 2 and not site.cache.stars(puzzle):
            raise Refused("Not sent: part one is not solved yet.")
        review(site.cache, guess, objector)
        return _post(site, (puzzle, guess.part, guess.answer.text), last_check)


def claim_last_star(site: Site, year: int, *, ask_site: bool = False) -> Verdict | None:
    """Claim the star that has no puzzle, if the final day's page offers it."""
    from .pages import last_star_answer

    puzzle = Puzzle(year, days_in(year))
    if site.cache.stars(puzzle) not in ((0, 1) if ask_site else (1,)):
        return None
    with _exclusively(site):
        _settle(site)
        _require_no_lock_out(site.cache, puzzle)
        answer = last_star_answer(site.fetch_page(puzzle))
        return None if answer is None else _post(site, (puzzle, 2, answer))


@contextmanager
def _exclusively(site: Site) -> Iterator[None]:
    """Hold the account's lock. A failed write can only come out of it before the POST."""
    try:
        with lock(site.cache.owner):
            yield
    except StorageError as error:
        raise StorageError(f"Not sent, because aoc could not record the verdict. {error}") from None


def _require_no_lock_out(cache: Cache, puzzle: Puzzle) -> None:
    lockout = Lockout(cache.owner)
    if lockout.was_clock_set_back:
        lockout.finish(wait=lockout.locked_for)
    # The history also knows of guesses that aocd sent without us.
    last = [past.locks_out_until for past in cache.record(puzzle).history[-1:]]
    until = max([lockout.locked_until, *last])
    if until > time.time():
        raise LockedOut(until)


def _post(site: Site, sent: Sent, last_check: Callable[[], None] = lambda: None) -> Verdict:
    puzzle, part, answer = sent
    history.rewrite(site.cache.history_path(puzzle))  # which proves that it can be written
    throttle.wait_turn()
    last_check()
    lockout = Lockout(site.cache.owner)
    lockout.begin(sent)  # if we are killed now, the next submission settles it
    try:
        verdict = site.post_unguarded(puzzle, part, answer)
    except Outage:
        return _recover_lost_reply(site, sent)
    except SiteError:
        lockout.finish()
        raise
    verdict = _record(lockout, verdict)
    if verdict.ruling in (Ruling.WRONG_LEVEL, Ruling.UNKNOWN):
        with suppress(SiteError):
            site.fetch_page(puzzle)
        if accepted := site.cache.record(puzzle).answers.get(part):
            raise AlreadySolved(part, accepted)
    return verdict


def _record(lockout: Lockout, verdict: Verdict) -> Verdict:
    """Never raises: the verdict is shown even if the disk has filled since the POST went out."""
    # The time left is rounded down, and a second too early would be turned away again.
    wait = verdict.wait + (verdict.ruling is Ruling.TOO_SOON)
    if not verdict.unrecorded:
        try:
            lockout.finish(wait=wait)
            return verdict
        except StorageError as error:
            verdict = verdict._replace(unrecorded=str(error))
    lockout.leave_receipt(verdict.ruling, wait)
    return verdict


def _recover_lost_reply(site: Site, sent: Sent) -> Verdict:
    puzzle, part, answer = sent
    lost = f"The reply to {answer} was lost"
    try:
        _settle(site)
    except SiteError:
        raise Outage(
            f"{lost}. Nothing more is sent until aoc can read the puzzle page, "
            "to see whether it was accepted."
        ) from None
    if site.cache.stars(puzzle) < part:
        raise Outage(
            f"{lost}, and the puzzle page shows no star. Either the answer was wrong or it never "
            "arrived. To send it again, add --force."
        )
    if (accepted := site.cache.record(puzzle).answers.get(part, answer)) != answer:
        raise AlreadySolved(part, accepted)
    return Verdict(Ruling.RIGHT, f"{lost}, but the puzzle page shows the star.", is_from_page=True)


def _settle(site: Site) -> None:
    """Complete the record of the last guess, if its reply was never written down or never seen."""
    lockout = Lockout(site.cache.owner)
    if not lockout.in_flight:
        return
    puzzle, part, answer = lockout.in_flight
    if receipt := lockout.receipt():
        verdict, wait = Verdict(receipt[0], ""), receipt[1]
        if verdict.is_right or verdict.is_wrong:
            history.add_late(site.cache.history_path(puzzle), part, answer, verdict.ruling)
        lockout.finish(wait=wait)
        return
    for past in site.cache.record(puzzle).history:
        if (past.part, past.answer) == (part, answer) and past.verdict.is_wrong:
            lockout.finish(wait=past.locks_out_until - time.time())
            return
    site.fetch_page(puzzle)
    lockout.finish(unanswered=site.cache.stars(puzzle) < part)
