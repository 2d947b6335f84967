import re
from argparse import ArgumentParser, Namespace

from ...flows.context import Context
from ...flows.start import enter_workspace, start_days
from ...model.errors import UsageError
from ...model.puzzle import Puzzle
from ...site.accounts import find_account
from .. import arguments, selection

EXAMPLE = "aoc new 2023 11"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "days",
        nargs="*",
        metavar="YEAR DAY",
        help="a year and its days (2023 1-10 12) (default: today's, or the first not written)",
    )
    parser.add_argument("--solver", metavar="NAME", help="the [solvers] table to start it for")
    arguments.add_account(parser)


def run(context: Context, options: Namespace) -> int:
    puzzles = _choose(context, options.days, options.solver)
    enter_workspace(context)
    start_days(context, puzzles, find_account(options.account), options.solver)
    return int(context.has_errors)


def _choose(context: Context, words: list[str], solver: str | None) -> list[Puzzle]:
    if words and re.fullmatch(r"\d\d?(-\d\d?)?", words[0]):
        words = [str(selection.default_year(context)), *words]
    if words and not words[0].isdecimal():
        raise UsageError(f"{words[0]!r} is not a year. Name a year and its days, as in `2023 1-5`.")
    if len(words) > 1:
        return selection.select_days(context, words, []).puzzles
    year = int(words[0]) if words else None
    return [selection.day_to_start(context, Namespace(year=year, day=None, solver=solver))]
