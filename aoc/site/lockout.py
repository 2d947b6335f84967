"""What must be remembered between submissions and has no place in aocd's history."""

import json
import time
from pathlib import Path
from typing import Any

from aoc.model.errors import StorageError
from aoc.model.puzzle import Puzzle
from aoc.site.history import Entry
from aoc.site.storage import load_json, save, state_dir

Sent = tuple[Puzzle, int, str]  # the puzzle, the part and the answer

_ROOM_FOR_A_VERDICT = " " * 4096
_LONGEST_KNOWN = 15 * 60 + 1  # for a file that does not say how long its lock-out is
_unsaved: dict[Path, dict[str, Any]] = {}  # what no disk would take, for as long as we run


def submissions_dir() -> Path:
    return state_dir() / "submissions"


class Lockout:
    """One account's lock-out and unanswered guesses. Change it only under the account's lock."""

    def __init__(self, owner: str) -> None:
        self._path = submissions_dir() / f"{owner}.json"
        stored = _unsaved.get(self._path) or load_json(self._path)
        # Whether a lock-out spans puzzles is not known, so we assume that it does.
        self.locked_until: float = stored.get("locked_until", 0)
        self.locked_for: float = stored.get("locked_for", _LONGEST_KNOWN)
        self.in_flight = _to_sent(*stored["in_flight"]) if stored.get("in_flight") else None
        self.unanswered = [_to_sent(*sent) for sent in stored.get("unanswered", [])]
        # A puzzle, and the entry that could not be written to its history.
        self.unrecorded: tuple[Puzzle, Entry] | None = stored.get("unrecorded")

    def ends_at(self) -> float:
        if self.locked_until > time.time() + self.locked_for:  # the clock was set back
            self.locked_until = time.time() + self.locked_for
            self.save()
        return self.locked_until

    def begin(self, sent: Sent) -> None:
        """Note the guess before it goes, and take the disk space that its verdict may need."""
        self.in_flight = sent
        save(self._path, json.dumps(self._fields()) + _ROOM_FOR_A_VERDICT)
        _unsaved.pop(self._path, None)

    def finish(self, *, wait: float = 0, unanswered: bool = False) -> None:
        """Close the guess in flight. `wait` is the lock-out that it brought."""
        if unanswered and self.in_flight:
            self.unanswered.append(self.in_flight)
        self.in_flight = None
        self.locked_for = max(wait, 0)
        self.locked_until = time.time() + wait if wait > 0 else 0
        self.save()

    def save(self) -> None:
        """Never raises, since a verdict may be waiting to be shown."""
        _unsaved.pop(self._path, None)
        text = json.dumps(self._fields())
        try:
            save(self._path, text)
        except StorageError:
            try:
                with self._path.open("r+b") as file:  # the space that `begin` took is still ours
                    used = len(file.read().rstrip())
                    file.seek(0)
                    file.write(text.encode().ljust(used))
            except OSError:
                _unsaved[self._path] = self._fields()

    def _fields(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}


def _to_sent(puzzle: list[int], part: int, answer: str) -> Sent:
    return Puzzle(*puzzle), part, answer
