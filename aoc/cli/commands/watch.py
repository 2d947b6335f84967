import time
from argparse import ArgumentParser, Namespace

from ...flows.context import Context
from ...flows.countdown import wait_for_unlock
from ...flows.plan import Selection
from ...flows.run import Request
from ...flows.start import enter_workspace
from ...flows.watch import Watch
from ...model.errors import UsageError
from ...model.profile import IN_PASSING
from ...model.puzzle import Puzzle, todays_puzzle, upcoming_puzzle
from ...output import keyboard
from ...output.watch_screen import WatchScreen
from ...running.worker.pool import Pool
from ...site.accounts import Account, find_account
from ...site.cache import cache_of
from .. import arguments, selection

EXAMPLE = "aoc watch 2023 10"
_HOUR = 3600


def configure(parser: ArgumentParser) -> None:
    arguments.add_day(parser)
    parser.add_argument("--solver", metavar="NAME", help="a variant or a command to follow")
    arguments.add_part(parser)
    arguments.add_example(parser)
    arguments.add_pdb(parser)
    arguments.add_account(parser)


def run(context: Context, options: Namespace) -> int:
    account = find_account(options.account)
    puzzle = _choose(context, options, account)
    enter_workspace(context)
    if options.part not in (None, *puzzle.parts):
        raise UsageError("The final day has no part two to run.")
    request = Request(
        Selection([puzzle], [puzzle]),
        solvers=[context.own_solver(options.solver, puzzle)],
        accounts=[account] if account else [],
        examples_only=options.example,
        part=options.part,
        debug=options.pdb,
        sample_every=IN_PASSING,
    )
    context.listener = screen = WatchScreen()
    if not puzzle.is_unlocked:
        wait_for_unlock(screen, context.site(account), puzzle)
    with Pool() as pool:
        Watch(context, screen, request, pool).until_quit()
    keyboard.mend_terminal()
    return 0


def _choose(context: Context, options: Namespace, account: Account | None) -> Puzzle:
    """With no arguments: a puzzle about to unlock, or else today's, or else the one in hand."""
    if options.year is None:
        today, upcoming = todays_puzzle(), upcoming_puzzle()
        current = today or selection.changed_last(context, selection.own_solvers(context))
        is_open = current and cache_of(account).stars(current) < len(current.parts)
        if upcoming.unlocks_at - time.time() < (_HOUR if today and is_open else 24 * _HOUR):
            return upcoming
        if current and is_open:
            return current
    return selection.day_to_start(context, options)
