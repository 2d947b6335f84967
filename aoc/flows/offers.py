"""The answer that watch has on offer, and the one that waits to be sent."""

from collections.abc import Callable

from ..model.errors import AocError
from ..model.result import Result
from ..site.accounts import Account
from .run import Run
from .submit import MOST_TRIES, Offer, Outdated, Sender, habit_of


class Offers:
    def __init__(self, run: Run, account: Account | None, pause: Callable[[float], None]) -> None:
        self._run, self._listener = run, run.context.listener
        self._sender = account and Sender(run, account, pause)
        self.open_part: int | None = None
        self.current: Offer | None = None
        self.confirmed: Offer | None = None  # the user said to send it, and it has not gone yet
        self.times_outdated = 0

    def is_for_open_part(self, result: Result) -> bool:
        return (result.source, result.part) == ("personal", self.open_part)

    def make(self) -> Offer | None:
        result = next(filter(self.is_for_open_part, self._run.results), None)
        is_new = result and result.expected is None
        self.current = self._sender.offer(result) if self._sender and result and is_new else None
        return self.current

    def decide(self) -> bool:
        """Make the offer. Gives whether the user has said already that it is to be sent."""
        offer, confirmed, self.confirmed = self.make(), self.confirmed, None
        if confirmed and offer and _is_same(confirmed, offer):
            self.current = offer._replace(needs_force=confirmed.needs_force)
        elif confirmed:
            self._listener.warning("The waiting answer is dropped: this run did not give it again.")
            confirmed = None
        is_habit = offer and offer.is_sure and habit_of(self._run) == "always"
        return bool(confirmed or is_habit) and self.times_outdated < MOST_TRIES

    def send(self) -> Result | None:
        """The result as it now stands, or None if the day has to be run again first."""
        offer, self.confirmed, self.current = self.current, self.current, None
        assert offer and self._sender
        try:
            result = self._sender.send(offer.result, force=offer.needs_force)
        except Outdated as outdated:
            self.times_outdated += 1
            self._listener.warning(f"{outdated.news}, so the day is run again first.")
            return None
        except AocError as error:
            self._listener.error(str(error))
            result = offer.result
        self.confirmed, self.times_outdated = None, 0
        return result

    def why_not(self, key: str, *, is_running: bool) -> str:
        """Why `s` or `f` sends nothing. Empty if it sends."""
        if self.current:
            reasons = {"s": "it is held back. Press f to send it anyway"}
            if not self.current.needs_force:
                reasons = {"f": "it is not held back. Press s to send it"}
            return reasons.get(key, "")
        if not self._sender:
            return "you are not logged in"
        if not self.open_part:
            return "both parts are solved"
        if self.confirmed:
            return "an answer is waiting to go already"
        return "the run has not offered an answer yet" if is_running else "no answer is on offer"


def _is_same(confirmed: Offer, offer: Offer) -> bool:
    """Whether the user's word for the one still covers the other."""
    old, new = confirmed.result, offer.result
    is_covered = confirmed.needs_force or not offer.needs_force
    return is_covered and (old.part, old.answer) == (new.part, new.answer)
