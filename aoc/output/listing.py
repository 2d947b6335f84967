"""The days on offer, and the files that are not days."""

from collections import Counter

from ..model.files import shown
from ..model.program import Program
from .terminal import say

_HOW_IT_RUNS = {
    "functions": "aoc calls the functions with the input, and takes what they return.",
    "class": "aoc makes an instance, calls its part methods, and takes what they return.",
    "script": "aoc runs the file with the input in place of its own, and reads what it prints.",
    "command": "aoc runs the command with the input on standard input, and reads what it prints.",
}


def show_days(programs: list[Program]) -> None:
    width = max((len(program.solver) for program in programs), default=0)
    for program in programs:
        year, day = program.puzzle
        about = f"{program.solver:<{width}}  {program.kind.name:<9}  "
        say(f"{year} day {day:>2}  ", (about, "grey"), ", ".join(map(shown, program.files)))


def show_skipped(reasons: dict[str, str]) -> None:
    for file, reason in reasons.items():
        say(("skipped  ", "yellow"), file, (f": {reason}", "grey"))


def explain_kinds(programs: list[Program]) -> None:
    for kind, count in Counter(program.kind.name for program in programs).most_common():
        if kind in _HOW_IT_RUNS:
            say(f"{kind} ({count} day{'s' * (count > 1)}): {_HOW_IT_RUNS[kind]}")
