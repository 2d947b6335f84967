"""An account's stars and times, kept for when the site is away."""

import time
from pathlib import Path
from typing import Any, NamedTuple

from ..model.errors import ExpiredToken, SiteError
from ..model.puzzle import Puzzle, puzzles_of
from .cache import Cache, cache_of
from .client import Site
from .storage import is_recent, load_json, save_json, state_dir

FRESH_FOR = 15 * 60


class DayStars(NamedTuple):
    puzzle: Puzzle
    stars: int
    times: list[str | None]


class Calendar(NamedTuple):
    year: int
    days: list[DayStars]
    fetched_at: float


def calendars(site: Site, years: list[int], *, refresh: bool) -> tuple[list[Calendar], str]:
    """The calendars, and what went wrong if old copies stand in for new ones."""
    path = _copies_file(site.cache)
    copies = load_json(path)
    fetched = {year: copies.get(str(year), {}).get("fetched_at", 0) for year in years}
    stale = [year for year in years if refresh or not is_recent(fetched[year], FRESH_FOR)]
    trouble = ""
    if stale:
        try:
            _update(site, copies, stale)
        except SiteError as error:
            if isinstance(error, ExpiredToken) or not any(str(year) in copies for year in years):
                raise
            trouble = str(error)
        finally:
            save_json(path, copies)
    return [_calendar(site, y, copies[str(y)]) for y in years if str(y) in copies], trouble


def catch_up_with_stars(site: Site, puzzle: Puzzle) -> None:
    """Read the puzzle page if the last calendar has a star whose answer the cache lacks."""
    cache = cache_of(site.account)
    copies = load_json(path := _copies_file(cache))
    copy = copies.get(str(puzzle.year), {})
    # The last star of an event has no answer to learn.
    stars = min(copy.get("stars", {}).get(str(puzzle.day), 0), len(puzzle.parts))
    if not stars or cache.stars(puzzle) >= stars or is_recent(copy.get("failed_at", 0), FRESH_FOR):
        return
    try:
        site.catch_up(puzzle)
    finally:
        if cache.stars(puzzle) < stars:  # or every run would wait for the site
            copy["failed_at"] = time.time()
            save_json(path, copies)


def _copies_file(cache: Cache) -> Path:
    return state_dir() / "stars" / f"{cache.owner}.json"


def _update(site: Site, copies: dict[str, Any], years: list[int]) -> None:
    from . import pages

    # One request for all the totals saves two for each year that has not changed.
    totals = pages.event_stars(site.account_page("/events")) if len(years) > 1 else {}
    for year in years:
        copy = copies.get(str(year), {"stars": {}, "times": {}})
        if totals.get(year) != sum(copy["stars"].values()):
            stars = pages.calendar_stars(site.account_page(f"/{year}"))
            has_times = any(stars.values())
            html = site.account_page(f"/{year}/leaderboard/self") if has_times else ""
            copy = {
                "stars": {str(day): count for day, count in stars.items()},
                "times": {str(day): pair for day, pair in pages.personal_times(html).items()},
            }
        copies[str(year)] = copy | {"fetched_at": time.time(), "failed_at": 0}


def _calendar(site: Site, year: int, copy: dict[str, Any]) -> Calendar:
    days = []
    for puzzle in puzzles_of(year):
        stars = copy["stars"].get(str(puzzle.day), 0)
        if stars < 2:
            stars = max(stars, site.cache.stars(puzzle))  # earned here since the copy was made
        days.append(DayStars(puzzle, stars, copy["times"].get(str(puzzle.day), [None, None])))
    return Calendar(year, days, copy["fetched_at"])
