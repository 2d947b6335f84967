"""Waiting for a puzzle to unlock, or for a lock-out to end."""

import time
from collections.abc import Callable

from ..model.errors import ExpiredToken, NoAccount, PuzzleLocked, SiteError
from ..model.puzzle import Puzzle
from ..model.units import clock
from ..site.client import Site
from .events import Listener

_CLOCK_SLACK = (1, 2, 4)  # seconds to pause while the site's midnight lags behind ours


def count_down(
    listener: Listener, left_now: Callable[[], float], what: str, pause: Callable[[float], None]
) -> None:
    while (left := left_now()) > 0:
        listener.progress(f"{what} in {clock(left)}")
        pause(min(left, 0.2))
    listener.progress("")


def wait_for_unlock(listener: Listener, site: Site, puzzle: Puzzle) -> None:
    try:
        listener.info(f"Logged in as {site.identify()}. Waiting for {puzzle}.")
    except ExpiredToken:
        raise
    except (NoAccount, SiteError) as error:
        listener.warning(f"Waiting for {puzzle}, with no token checked. {error}")
    count_down(listener, lambda: puzzle.unlocks_at - time.time(), f"{puzzle} unlocks", time.sleep)
    for pause in _CLOCK_SLACK:
        try:
            site.fetch_page(puzzle)
        except PuzzleLocked:
            time.sleep(pause)
            continue
        except SiteError:
            pass  # starting the day tries again, and says what is wrong
        return
