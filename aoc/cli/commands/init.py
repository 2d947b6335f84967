from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...flows.context import Context
from ...model.files import shown
from ...model.puzzle import Puzzle
from ...output import listing, terminal
from ...workspace.init import make_workspace
from ...workspace.languages import proposed_tables
from .list import show_workspace

EXAMPLE = "aoc init --year 2023"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--year", type=int, help="the year of files whose path names none")


def run(context: Context, options: Namespace) -> int:
    if options.year is not None:
        Puzzle(options.year, 1).require_existing()
    written = make_workspace(Path.cwd(), options.year)
    for path in written:
        terminal.say(f"Wrote {shown(path)}")
    if not written:
        terminal.say("This folder is a workspace already.")
    context = Context(context.listener)
    if options.year not in (None, context.settings.year):
        terminal.note(f"Your settings were kept. Add `year = {options.year}` to them.")
    days = show_workspace(context, context.solvers([]))
    listing.explain_kinds(days)
    for table in proposed_tables(context.require_workspace()):
        year = "" if "{year" in table or context.settings.year else ", with `year = ...` above it"
        terminal.say(f"To run the days in another language, add this to aoc.toml{year}:")
        terminal.say(f"\n{table}\n")
    terminal.say(f"Next: `aoc login`, then `{'aoc run all' if days else 'aoc watch'}`.")
    return 0
