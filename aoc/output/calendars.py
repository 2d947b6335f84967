"""Stars: one year as a list of days, or all years as a grid."""

import time

from ..model.picture import Span
from ..model.puzzle import Puzzle
from ..model.units import age
from ..site.stars import Calendar
from .terminal import say

STAR_MARKS: list[Span] = [("·", "grey"), ("☆", "white"), ("★", "yellow")]
STAR_LEGEND = "★ both stars  ☆ one star"


def day_ruler(days: int) -> str:
    """Two lines that number one column for each day."""
    numbers = [f"{day:>2}" for day in range(1, days + 1)]
    return "\n".join("".join(number[digit] for number in numbers) for digit in (0, 1))


def show_year(calendar: Calendar, solved_here: set[Puzzle]) -> None:
    say((f"{calendar.year}: {_total(calendar)} stars", "bold"))
    say(("Day  Stars  Part one  Part two  Solution", "grey"))
    for puzzle, stars, times in calendar.days:
        say(
            f"{puzzle.day:>3}  ",
            (f"{'★' * stars:<5}", "yellow") if stars else ("·    ", "grey"),
            *(f"  {each or '':>8}" for each in times),
            "  here" if puzzle in solved_here else "",
        )
    _show_age([calendar])


def show_years(calendars: list[Calendar], solved_here: set[Puzzle]) -> None:
    for line in day_ruler(25).split("\n"):
        say((f"      {' '.join(line)}", "grey"))
    for calendar in calendars:
        if not any(stars or puzzle in solved_here for puzzle, stars, _ in calendar.days):
            continue
        cells: list[str | Span] = []
        for puzzle, stars, _ in calendar.days:
            cells += [STAR_MARKS[stars], ("'", "cyan") if puzzle in solved_here else " "]
        say(
            f"{calendar.year}  ",
            *cells,
            "  " * (25 - len(calendar.days)),
            f" {_total(calendar):>8}",
        )
    stars = sum(day.stars for calendar in calendars for day in calendar.days)
    say((f"{stars} stars", "bold"), (f"  {STAR_LEGEND}  ' solution here", "grey"))
    _show_age(calendars)


def _total(calendar: Calendar) -> str:
    return f"{sum(day.stars for day in calendar.days)} of {2 * len(calendar.days)}"


def _show_age(calendars: list[Calendar]) -> None:
    show_fetched(min(calendar.fetched_at for calendar in calendars))


def show_fetched(moment: float) -> None:
    say((f"Fetched {age(time.time() - moment)}.", "grey"))


def as_json(calendar: Calendar, solved_here: set[Puzzle]) -> dict[str, object]:
    return {
        "year": calendar.year,
        "stars": sum(day.stars for day in calendar.days),
        "fetched_at": calendar.fetched_at,
        "days": [
            {"day": puzzle.day, "stars": stars, "times": times, "solution": puzzle in solved_here}
            for puzzle, stars, times in calendar.days
        ],
    }
