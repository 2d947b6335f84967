from argparse import ArgumentParser, Namespace

from ...flows.context import Context
from ...flows.plan import Planner
from ...output import terminal
from ...site.accounts import find_account
from .. import arguments, selection

EXAMPLE = "aoc input 2023 10 | wc"


def configure(parser: ArgumentParser) -> None:
    arguments.add_day(parser)
    parser.add_argument("--refresh", action="store_true", help="fetch it again")
    arguments.add_account(parser)


def run(context: Context, options: Namespace) -> int:
    puzzle, account = selection.day_at_hand(context, options), find_account(options.account)
    if options.refresh:
        context.site(account).fetch_input(puzzle, replace=True)
    terminal.data(Planner(context, account).input(puzzle, account))
    return 0
