"""What must be remembered between submissions and has no place in aocd's history."""

import time
from contextlib import suppress
from pathlib import Path

from ..model.puzzle import Puzzle
from ..model.verdict import Ruling
from .storage import load_json, save_json, state_dir, writing_in

Sent = tuple[Puzzle, int, str]  # the puzzle, the part and the answer

_LONGEST_KNOWN = 15 * 60 + 1  # for a file that does not say how long its lock-out is
_BLANK = "no verdict"


def submissions_dir() -> Path:
    return state_dir() / "submissions"


class Lockout:
    """One account's lock-out and unanswered guesses. Change it only under the account's lock."""

    def __init__(self, owner: str) -> None:
        self._path = submissions_dir() / f"{owner}.json"
        self._receipts = submissions_dir() / owner
        stored = load_json(self._path)
        # Whether a lock-out spans puzzles is not known, so we assume that it does.
        self.locked_for: float = stored.get("locked_for", _LONGEST_KNOWN)
        until, latest = stored.get("locked_until", 0), time.time() + self.locked_for
        self.locked_until: float = min(until, latest)
        self.was_clock_set_back: bool = until > latest
        self.in_flight = _to_sent(*stored["in_flight"]) if stored.get("in_flight") else None
        self.unanswered = [_to_sent(*sent) for sent in stored.get("unanswered", [])]

    def begin(self, sent: Sent) -> None:
        with writing_in(self._receipts):
            for old in self._receipts.iterdir():
                old.unlink()
            (self._receipts / _BLANK).touch()
        self.in_flight = sent
        self._save()

    def finish(self, *, wait: float = 0, unanswered: bool = False) -> None:
        """Close the guess in flight. `wait` is the lock-out that it brought."""
        if unanswered and self.in_flight:
            self.unanswered.append(self.in_flight)
        self.in_flight = None
        self.locked_for = max(wait, 0)
        self.locked_until = time.time() + wait if wait > 0 else 0
        self._save()

    def leave_receipt(self, ruling: Ruling, wait: int) -> None:
        """Keep a verdict in the name of an empty file, since a full disk still allows a rename."""
        with suppress(OSError):
            name = f"{ruling},{wait},{int(time.time()) + 1}"
            (self._receipts / _BLANK).rename(self._receipts / name)

    def receipt(self) -> tuple[Ruling, float] | None:
        """The ruling on the guess in flight and what is left of its lock-out, if one was left."""
        for path in self._receipts.glob("*,*,*"):
            ruling, wait, since = path.name.split(",")
            return Ruling(ruling), int(wait) - max(0, time.time() - int(since))
        return None

    def _save(self) -> None:
        fields = ("locked_until", "locked_for", "in_flight", "unanswered")
        save_json(self._path, {field: getattr(self, field) for field in fields})


def _to_sent(puzzle: list[int], part: int, answer: str) -> Sent:
    return Puzzle(*puzzle), part, answer
