"""Puzzles and the calendar of events."""

import time
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from .errors import PuzzleLocked, UsageError
from .units import clock

SITE_URL = "https://adventofcode.com"
SITE_ZONE = timezone(timedelta(hours=-5))
FIRST_YEAR = 2015
PART_NAMES = {1: "part one", 2: "part two"}
PART_KEYS = {1: "part_one", 2: "part_two"}


class Puzzle(NamedTuple):
    year: int
    day: int

    def __str__(self) -> str:
        return f"{self.year} day {self.day}"

    @property
    def exists(self) -> bool:
        return FIRST_YEAR <= self.year <= 9999 and 1 <= self.day <= days_in(self.year)

    @property
    def is_final(self) -> bool:
        return self.day == days_in(self.year)

    @property
    def parts(self) -> tuple[int, ...]:
        """The parts that have an answer: the last star of an event has none."""
        return (1,) if self.is_final else (1, 2)

    @property
    def url(self) -> str:
        return f"{SITE_URL}/{self.year}/day/{self.day}"

    @property
    def unlocks_at(self) -> float:
        return datetime(self.year, 12, self.day, tzinfo=SITE_ZONE).timestamp()

    @property
    def is_unlocked(self) -> bool:
        return time.time() >= self.unlocks_at

    def require_existing(self) -> "Puzzle":
        if not Puzzle(self.year, 1).exists:
            raise UsageError(f"There is no {self.year} event: the first was in {FIRST_YEAR}.")
        if not self.exists:
            raise UsageError(f"There is no {self}: that year has days 1 to {days_in(self.year)}.")
        return self

    def require_unlocked(self) -> None:
        if not self.require_existing().is_unlocked:
            raise PuzzleLocked(
                f"{self} is locked for another {clock(self.unlocks_at - time.time())}. "
                f"`aoc watch {self.year} {self.day}` waits for it."
            )


def days_in(year: int) -> int:
    return 25 if year < 2025 else 12


def puzzles_of(year: int) -> list[Puzzle]:
    return [Puzzle(year, day) for day in range(1, days_in(year) + 1)]


def _site_now() -> datetime:
    return datetime.fromtimestamp(time.time(), SITE_ZONE)


def latest_year() -> int:
    """The year of the last event that has begun."""
    now = _site_now()
    return now.year if now.month == 12 else now.year - 1


def event_years() -> range:
    return range(FIRST_YEAR, latest_year() + 1)


def todays_puzzle() -> Puzzle | None:
    now = _site_now()
    puzzle = Puzzle(now.year, now.day)
    return puzzle if now.month == 12 and puzzle.exists else None


def upcoming_puzzle() -> Puzzle:
    today = todays_puzzle()
    if today and not today.is_final:
        return Puzzle(today.year, today.day + 1)
    return Puzzle(latest_year() + 1, 1)
