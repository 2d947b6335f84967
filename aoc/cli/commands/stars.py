from argparse import ArgumentParser, Namespace

from ...flows.context import Context
from ...model.errors import NoAccount
from ...model.puzzle import Puzzle, event_years
from ...output import calendars, terminal
from ...site import stars
from ...site.accounts import find_account
from .. import arguments

EXAMPLE = "aoc stars 2023"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("year", nargs="?", type=int, metavar="YEAR", help="default: all years")
    parser.add_argument("--refresh", action="store_true", help="fetch even if the copy is fresh")
    arguments.add_account(parser)
    arguments.add_json(parser)


def run(context: Context, options: Namespace) -> int:
    if options.year is not None:
        Puzzle(options.year, 1).require_unlocked()
    if not (account := find_account(options.account)):
        raise NoAccount
    years = [options.year] if options.year else list(event_years())
    found, trouble = stars.calendars(context.site(account), years, refresh=options.refresh)
    here = set(context.catalog.puzzles_for(context.usual_solver) if context.workspace else [])
    if options.json:
        terminal.print_json([calendars.as_json(calendar, here) for calendar in found])
    elif options.year:
        calendars.show_year(found[0], here)
    else:
        calendars.show_years(found, here)
    if trouble:
        terminal.note(f"This is the last copy that aoc could fetch. {trouble}")
    return 0
