"""Which of an example's params a day takes, as far as its signatures show."""

from pathlib import Path
from typing import Any

from ..kinds.names import PARSERS, part_names
from ..kinds.outline import outline_of
from ..model.example import Example
from ..model.program import Program
from ..model.puzzle import PART_NAMES


def _not_taken(path: Path, example: Example, part: int) -> list[str]:
    source = path.read_text("utf-8-sig", "replace") if path.is_file() else ""
    outline = outline_of(source)
    if "extra" in outline.other_names:  # aocd's, which holds them all
        return []
    taken = {
        parameter
        for functions in (outline.functions, *outline.classes.values())
        for name, parameters in functions.items()
        if part in part_names([name]) or name in (*PARSERS, "solve")
        for parameter in parameters
    }
    return [name for name in example.params if name not in taken]


def params_taken(program: Program, example: Example, parts: tuple[int, ...]) -> dict[str, Any]:
    paths = [] if program.commands else [(program.for_part(part).path, part) for part in parts]
    others = {name for path, part in paths if path for name in _not_taken(path, example, part)}
    return {name: value for name, value in example.params.items() if name not in others}


def why_waiting(program: Program, example: Example, parts: tuple[int, ...]) -> str:
    """The reason to skip an example whose params the day does not take yet, or ""."""
    for part in parts:
        path = program.for_part(part).path
        if path and not program.commands and (names := _not_taken(path, example, part)):
            return f"{PART_NAMES[part]} does not take {' and '.join(names)}"
    return ""
