"""Which days a command line means."""

import re
from argparse import Namespace
from pathlib import Path

from ..flows.context import Context
from ..flows.plan import Selection
from ..model.errors import UsageError
from ..model.program import WORKSPACE
from ..model.puzzle import Puzzle, latest_year, puzzles_of, todays_puzzle


def select(context: Context, options: Namespace) -> tuple[list[str], Selection]:
    """The solvers and the days. A file names both, and its part if it has only one."""
    words = options.days
    if len(words) != 1 or re.fullmatch(r"[\w-]*", words[0]):
        solvers = context.solvers(options.solver)
        return solvers, select_days(context, words, solvers)
    file = Path(words[0])
    if not file.is_file():
        raise UsageError(f"There is no file {file}. Give a file, a year such as 2023, or `all`.")
    context.require_workspace()
    if not (program := context.catalog.program_in(file)):
        raise UsageError(f"{file} is not a day's solution. `aoc list` says why.")
    if program.second and not vars(options).get("part"):
        options.part = 1 if file.samefile(program.files[0]) else 2
    solvers = context.solvers(options.solver) if options.solver else [program.solver]
    return solvers, Selection([program.puzzle], [program.puzzle])


def select_days(context: Context, words: list[str], solvers: list[str]) -> Selection:
    if not words:
        if not (last := changed_last(context, solvers)):
            raise UsageError("No day to choose here. Name one, as in `2023 10`, or run `aoc new`.")
        return Selection([last], [last])
    if words == ["all"]:
        return Selection(
            sorted({p for name in solvers for p in context.catalog.puzzles_for(name)}), []
        )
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
    puzzle = changed_last(context, own_solvers(context), options.year) or todays_puzzle()
    if not puzzle or options.year not in (None, puzzle.year):
        raise UsageError("Name a year and a day, as in `2023 10`.")
    return puzzle


def day_to_start(context: Context, options: Namespace) -> Puzzle:
    """The day named, or else today's, or else the first that is not written yet."""
    if puzzle := named_day(context, options):
        return puzzle
    if (today := todays_puzzle()) and options.year in (None, today.year):
        return today
    year = Puzzle(options.year or default_year(context), 1).require_existing().year
    for puzzle in puzzles_of(year):
        if not context.catalog.candidates(
            context.own_solver(vars(options).get("solver"), puzzle), puzzle
        ):
            return puzzle
    raise UsageError(f"Every day of {year} is written. Name a year and a day.")


def own_solvers(context: Context) -> list[str]:
    return [WORKSPACE, *context.settings.solvers]


def default_year(context: Context) -> int:
    return context.settings.year or latest_year()


def changed_last(context: Context, solvers: list[str], year: int | None = None) -> Puzzle | None:
    catalog = context.catalog
    files = [
        (each.path.stat().st_mtime_ns, puzzle, solver)
        for name in solvers
        for puzzle in catalog.puzzles_for(name)
        for solver in [catalog.solver_for(name, puzzle)]
        for each in catalog.candidates(solver, puzzle) or catalog.runnable(solver, puzzle)
        if each.path and each.path.exists() and year in (None, puzzle.year)
    ]
    newest_first = sorted(files, reverse=True)
    return next(
        (puzzle for _, puzzle, name in newest_first if catalog.runnable(name, puzzle)), None
    )
