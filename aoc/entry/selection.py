"""The arguments that choose days, accounts and inputs, and what they choose."""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import NamedTuple

from aoc.entry.context import Context
from aoc.model.errors import UsageError
from aoc.model.files import read_stream, read_text
from aoc.model.puzzle import Puzzle, latest_year, puzzles_of, todays_puzzle
from aoc.solving.solution import WORKSPACE


class Selection(NamedTuple):
    puzzles: list[Puzzle]
    named: list[Puzzle]  # one by one, so a missing day is worth a word

    @property
    def is_one_day(self) -> bool:
        return len(self.puzzles) == len(self.named) == 1


def add_days(parser: ArgumentParser, default: str = "the day changed last") -> None:
    parser.add_argument(
        "days",
        nargs="*",
        metavar="YEAR DAY",
        help=f"a year and its days (2023 1-10 12), a year, or all (default: {default})",
    )
    add_solver(parser)


def add_day(parser: ArgumentParser) -> None:
    parser.add_argument("year", nargs="?", type=int, metavar="YEAR")
    parser.add_argument("day", nargs="?", type=int, metavar="DAY")


def add_solver(parser: ArgumentParser) -> None:
    parser.add_argument("--solver", metavar="NAME", action="append", default=[], help="whose days")


def add_account(parser: ArgumentParser) -> None:
    parser.add_argument("--account", metavar="NAME", help="a named account")


def add_input(parser: ArgumentParser) -> None:
    parser.add_argument("--input", metavar="FILE", help="use this input; - for standard input")


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="send an answer that is held back")


def add_timeout(parser: ArgumentParser, default_text: str) -> None:
    text = f"the limit for each part; 0 for none (default: {default_text})"
    parser.add_argument("--timeout", type=seconds, metavar="SECONDS", help=text)


def seconds(text: str) -> float:
    if not re.fullmatch(r"\d{1,7}(\.\d{1,3})?|\.\d{1,3}", text):
        raise ArgumentTypeError(f"{text!r} is not a number of seconds")
    return float(text)


def read_input(name: str) -> str:
    if name == "-":
        return read_stream(sys.stdin.buffer, "Standard input")
    return read_text(Path(name))


def select_days(context: Context, words: list[str], solvers: list[str]) -> Selection:
    if not words:
        if not (last := changed_last(context, solvers)):
            raise UsageError("No day to choose here. Name one, as in `2023 10`, or run `aoc new`.")
        return Selection([last], [last])
    if words == ["all"]:
        return Selection(sorted({p for name in solvers for p in context.catalog.puzzles(name)}), [])
    if len(words) == 1 and re.fullmatch(r"\d\d?(-\d\d?)?", words[0]):
        words = [str(default_year(context)), *words]
    if not words[0].isdecimal():
        raise UsageError(f"{words[0]!r} is not a year. Give one such as 2023, or `all`.")
    year = Puzzle(int(words[0]), 1).require_existing().year
    puzzles, named = set(), set()
    for word in words[1:]:
        found = re.fullmatch(r"(\d+)(?:-(\d+))?", word)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise UsageError(f"{word!r} is not a day or a range of days, such as 7 or 1-10.")
        first, last = (
            Puzzle(year, int(day)).require_existing() for day in (found[1], found[2] or found[1])
        )
        puzzles.update(puzzles_of(year)[first.day - 1 : last.day])
        named.update([] if found[2] else [first])
    return Selection(sorted(puzzles) or puzzles_of(year), sorted(named))


def named_day(context: Context, options: Namespace) -> Puzzle | None:
    """The day that YEAR and DAY name. A small number alone is a day of the current year."""
    if options.day is not None:
        return Puzzle(options.year, options.day).require_existing()
    if options.year is not None and options.year < 100:
        return Puzzle(default_year(context), options.year).require_existing()
    return None


def day_at_hand(context: Context, options: Namespace) -> Puzzle:
    """The day named, or else the one changed last, or else today's."""
    if puzzle := named_day(context, options):
        return puzzle
    puzzle = changed_last(context, [WORKSPACE], options.year) or todays_puzzle()
    if not puzzle or options.year not in (None, puzzle.year):
        raise UsageError("Name a year and a day, as in `2023 10`.")
    return puzzle


def day_to_start(context: Context, options: Namespace) -> Puzzle:
    """The day named, or else today's, or else the first that is not written yet."""
    today = todays_puzzle()
    if puzzle := named_day(context, options) or (
        options.year in (None, today and today.year) and today
    ):
        return puzzle
    year = Puzzle(options.year or default_year(context), 1).require_existing().year
    for puzzle in puzzles_of(year):
        if not context.catalog.candidates(WORKSPACE, puzzle):
            return puzzle
    raise UsageError(f"Every day of {year} is written. Name a year and a day.")


def default_year(context: Context) -> int:
    return context.settings.year or latest_year()


def changed_last(context: Context, solvers: list[str], year: int | None = None) -> Puzzle | None:
    catalog = context.catalog
    files = [
        (each.path.stat().st_mtime_ns, puzzle, solver)
        for solver in solvers
        for puzzle in catalog.puzzles(solver)
        for each in catalog.candidates(solver, puzzle)
        if each.path and each.path.exists() and year in (None, puzzle.year)
    ]
    newest_first = sorted(files, reverse=True)
    return next(
        (puzzle for _, puzzle, name in newest_first if catalog.runnable(name, puzzle)), None
    )
