import time
from argparse import ArgumentParser, Namespace

from aoc.cli import arguments, selection
from aoc.flows.context import Context
from aoc.flows.start import in_workspace
from aoc.flows.submit import count_down
from aoc.flows.watch import Watch
from aoc.model.errors import ExpiredToken, NoAccount, PuzzleLocked, SiteError
from aoc.model.puzzle import Puzzle, todays_puzzle, upcoming_puzzle
from aoc.model.solution import WORKSPACE
from aoc.output import terminal
from aoc.site.accounts import Account, find_account
from aoc.site.cache import cache_of
from aoc.site.client import Site

EXAMPLE = "aoc watch 2023 10"
_HOUR = 3600
_CLOCK_SLACK = (1, 2, 4)  # seconds to pause while the site's midnight lags behind ours


def configure(parser: ArgumentParser) -> None:
    arguments.add_day(parser)
    arguments.add_account(parser)


def run(context: Context, options: Namespace) -> int:
    account = find_account(options.account)
    puzzle = _choose(context, options, account)
    context = in_workspace(context)
    if not puzzle.is_unlocked:
        _wait_for_unlock(context.site(account), puzzle)
    Watch(context, puzzle, account).until_quit()
    return 0


def _choose(context: Context, options: Namespace, account: Account | None) -> Puzzle:
    """With no arguments: a puzzle about to unlock, or else today's, or else the one in hand."""
    if options.year is None:
        today, upcoming = todays_puzzle(), upcoming_puzzle()
        current = today or selection.changed_last(context, [WORKSPACE])
        is_open = current and cache_of(account).stars(current) < len(current.parts)
        if upcoming.unlocks_at - time.time() < (_HOUR if today and is_open else 24 * _HOUR):
            return upcoming
        if current and is_open:
            return current
    return selection.day_to_start(context, options)


def _wait_for_unlock(site: Site, puzzle: Puzzle) -> None:
    try:
        terminal.say(f"Logged in as {site.identify()}. Waiting for {puzzle}.")
    except ExpiredToken:
        raise
    except (NoAccount, SiteError) as error:
        terminal.note(f"Waiting for {puzzle}, with no token checked. {error}")
    count_down(puzzle.unlocks_at, f"{puzzle} unlocks", time.sleep)
    for pause in _CLOCK_SLACK:
        try:
            site.fetch_page(puzzle)
        except PuzzleLocked:
            time.sleep(pause)
            continue
        except SiteError:
            pass  # starting the day tries again, and says what is wrong
        return
