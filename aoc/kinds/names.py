"""What people call their functions, and their samples."""

import re
from collections.abc import Iterable, Mapping

SAMPLE_WORDS = r"(?i)(?<!la)(?<!con)(?<!shor)(?<!fas)(?<!grea)test|sample|example|demo(?![a-z])"
PARSERS = ("parse", "parse_data", "parse_input")
SOLVERS = ("solve", "solution", "solver", "compute", "main", "run")  # one function for the day

# Where a file has several names for a part, the first of these wins.
_USUAL_NAMES = {
    1: ("part_one", "part1", "part_1", "part_a", "solve_part_1", "solve_part1", "solve_part_one"),
    2: ("part_two", "part2", "part_2", "part_b", "solve_part_2", "solve_part2", "solve_part_two"),
}
_PART_NAME = (  # in lower case, and without its underscores
    r"(?:solve|solution|calculate|calc|compute|get|do|run|answer|day\d+)?(?:for)?"
    r"(?:(?:part|pt|star|puzzle|task|problem|challenge|solve|solution)0?(1|2|one|two|a|b|ii?)"
    r"|(?:p|(?<=run)step|(?<=solve)step)([12])|(first|second)(?:part|star))"
    r"(?:solution|answer|result)?"
)
FIRST_PART = ("1", "one", "a", "i", "first", "silver")


def part_names(names: Iterable[str]) -> dict[int, str]:
    """The name that stands for each part, among these. `task2` beside `part_one` is a helper."""
    names = list(names)
    found = {
        part: name
        for part, usual in _USUAL_NAMES.items()
        for name in reversed(usual)
        if name in names
    }
    families: dict[str, dict[int, str]] = {}  # by what comes before the part's number
    for name in names if len(found) < 2 else ():
        if match := re.fullmatch(_PART_NAME, name.lower().replace("_", "")):
            number = match.lastindex or 0
            family = families.setdefault(match[0][: match.start(number)], {})
            family.setdefault(1 if match[number] in FIRST_PART else 2, name)
    fitting = [each for each in families.values() if found.items() <= each.items()]
    return max(fitting, key=len, default=found)


def solver_class(classes: Mapping[str, Iterable[str]]) -> str | None:
    """The last class with part methods, or else one called like `Solution` that has `solve`."""
    found = [name for name, methods in classes.items() if part_names(methods)] or [
        name
        for name, methods in classes.items()
        if "solve" in methods and re.match(r"(?i)sol|day|puzzle", name)
    ]
    return found[-1] if found else None
