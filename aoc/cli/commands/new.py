from argparse import ArgumentParser, Namespace

from aoc.cli import arguments, selection
from aoc.flows.context import Context
from aoc.flows.start import enter_workspace, start_day
from aoc.site.accounts import find_account

EXAMPLE = "aoc new 2023 11"


def configure(parser: ArgumentParser) -> None:
    arguments.add_day(parser)
    arguments.add_account(parser)


def run(context: Context, options: Namespace) -> int:
    puzzle = selection.day_to_start(context, options)
    enter_workspace(context)
    start_day(context, puzzle, find_account(options.account))
    return 0
