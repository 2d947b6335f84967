"""Finding the pattern that the paths of existing days follow."""

import re
from collections import Counter

from ..model.puzzle import Puzzle
from .discovery import puzzle_at
from .settings import Settings


def layout_of(days: list[tuple[str, Puzzle]], settings: Settings) -> str | None:
    """The pattern that most days of the last year follow. Days 10 and up fit either padding."""
    votes, totals = Counter[str](), Counter[str]()
    last_year = max((puzzle.year for _, puzzle in days), default=0)
    for relative, (year, number) in days:
        pattern = relative.replace("{", "{{").replace("}", "}}").replace(str(year), "{year}")
        for field in "{day:02}", "{day}":
            layout = re.sub(
                rf"(?<!\d)(?<!part)(?<!part_){field.format(day=number)}(?!\d)", field, pattern
            )
            if field in layout:
                totals[layout] += 1
                votes[layout] += year == last_year
    best = max(totals, key=lambda each: (votes[each], totals[each]), default=None)
    if not best or re.search(r"\{day[^}]*\}[-_ ]+(?!part|p\d)[A-Za-z]", best):
        return None  # a title follows the number, and a new day's is not known here
    is_shared = totals[best] > 1 or len(days) == 1
    next_day = Puzzle(last_year, 3)
    fits = puzzle_at(best.format(**next_day._asdict()), settings) == next_day
    return best if is_shared and fits else None
