"""The days on offer, and the files that are not days."""

from aoc.model.files import shown
from aoc.model.solution import Solution
from aoc.output.terminal import say


def show_days(solutions: list[Solution]) -> None:
    width = max((len(solution.solver) for solution in solutions), default=0)
    for solution in solutions:
        year, day = solution.puzzle
        file = shown(solution.path) if solution.path else ""
        say(f"{year} day {day:>2}  ", (f"{solution.solver:<{width}}  ", "grey"), file)


def show_skipped(reasons: dict[str, str]) -> None:
    for file, reason in reasons.items():
        say(("skipped  ", "yellow"), file, (f": {reason}", "grey"))
