"""What must be remembered between submissions and has no place in aocd's history."""

import time

from aoc.model.puzzle import Puzzle
from aoc.site.storage import load_json, save_json, state_dir

Sent = tuple[Puzzle, int, str]  # the puzzle, the part and the answer


class Lockout:
    """One account's lock-out and unanswered guesses. Change it only under the account's lock."""

    def __init__(self, owner: str) -> None:
        self._path = state_dir() / "submissions" / f"{owner}.json"
        stored = load_json(self._path)
        # Whether a lock-out spans puzzles is not known, so we assume that it does.
        self.locked_until: float = stored.get("locked_until", 0)
        self.in_flight = _to_sent(*stored["in_flight"]) if stored.get("in_flight") else None
        self.unanswered = [_to_sent(*sent) for sent in stored.get("unanswered", [])]

    def begin(self, sent: Sent) -> None:
        self.in_flight = sent
        self._save()

    def finish(self, *, wait: float = 0, unanswered: bool = False) -> None:
        """Close the guess in flight. `wait` is the lock-out that it brought."""
        if unanswered and self.in_flight:
            self.unanswered.append(self.in_flight)
        self.in_flight = None
        self.locked_until = time.time() + wait if wait > 0 else 0
        self._save()

    def _save(self) -> None:
        fields = ("locked_until", "in_flight", "unanswered")
        save_json(self._path, {field: getattr(self, field) for field in fields})


def _to_sent(puzzle: list[int], part: int, answer: str) -> Sent:
    return Puzzle(*puzzle), part, answer
