"""What the site says about a guess."""

from enum import StrEnum
from typing import NamedTuple


class Ruling(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    TOO_HIGH = "too high"
    TOO_LOW = "too low"
    TOO_SOON = "too soon"
    WRONG_LEVEL = "wrong level"
    FINISHED = "finished"
    UNKNOWN = "unknown"


class Verdict(NamedTuple):
    ruling: Ruling
    message: str
    wait: int = 0  # seconds of lock-out
    is_from_page: bool = False  # the reply was lost, and the puzzle page told instead
    is_someone_elses: bool = False  # the answer is right for another account's input
    unrecorded: str = ""  # why it could not be written to the history

    @property
    def is_right(self) -> bool:
        return self.ruling in (Ruling.RIGHT, Ruling.FINISHED)

    @property
    def is_wrong(self) -> bool:
        """Not the opposite of `is_right`: some replies say nothing about the answer."""
        return self.ruling in (Ruling.WRONG, Ruling.TOO_HIGH, Ruling.TOO_LOW)
