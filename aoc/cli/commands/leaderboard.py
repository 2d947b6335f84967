from argparse import ArgumentParser, Namespace

from ...flows.context import Context
from ...model.errors import UsageError
from ...model.puzzle import Puzzle
from ...output import standings, terminal
from ...site import leaderboard
from ...site.accounts import find_account
from .. import arguments

EXAMPLE = "aoc leaderboard 123456 --day 10 --sort gap"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("board", nargs="?", metavar="ID", help="an id or URL (default: the last)")
    parser.add_argument("--year", type=int, help="default: the URL's, or the latest")
    parser.add_argument("--day", type=int, metavar="N", help="show each member's times for a day")
    parser.add_argument("--sort", choices=standings.SORTS, help="for a day (default: part-two)")
    arguments.add_account(parser)
    arguments.add_json(parser)


def run(context: Context, options: Namespace) -> int:
    if options.sort and options.day is None:
        raise UsageError("--sort orders the table of one day. Add --day N.")
    sort = options.sort or "part-two"
    board = leaderboard.find_board(options.board, options.year)
    Puzzle(board.year, 1 if options.day is None else options.day).require_unlocked()
    found = leaderboard.standings(board, find_account(options.account), context.settings.contact)
    if options.json:
        terminal.print_json(standings.as_json(found, options.day, sort))
    elif options.day:
        standings.show_day(found, options.day, sort)
    else:
        standings.show_board(found)
    if found.trouble:
        terminal.note(f"This is the last copy that aoc could fetch. {found.trouble}")
    return 0
