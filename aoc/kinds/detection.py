"""Which kind of solution a Python file is, by the names that it defines."""

from importlib.util import decode_source
from pathlib import Path

from ..model.errors import NotText
from ..model.files import shown
from ..model.program import Kind
from .names import SOLVERS, part_names, solver_class
from .outline import outline_of


def kind_of_file(path: Path) -> Kind | None:
    """None if it is no solution."""
    outline = outline_of(_source_of(path))
    functions, name = outline.functions, "functions"
    others = [each for each in outline.other_names if not each[0].isupper()]  # those are classes
    # In a file that runs itself, `part1 = ...` is more likely a total than a function.
    parts = part_names([*functions, *([] if outline.runs_itself else others)])
    if not parts and (owner := solver_class(outline.classes)):
        functions, name = outline.classes[owner], "class"
        parts = part_names(functions)
    called = [*parts.values()] or [each for each in SOLVERS if each in functions][:1]
    runs_itself = outline.runs_itself or bool({*called, "main"} & {*outline.called})
    if not (called or runs_itself):
        return None
    is_for_aoc = name == "functions" and bool({"part_one", "part_two"} & {*called})
    return Kind(
        name if is_for_aoc or not runs_itself else "script",
        parts=tuple(sorted(parts)),
        can_be_called=bool(called or part_names(others)),
        is_for_aoc=is_for_aoc,
        reads_for_itself=name == "class" or [] in map(functions.get, called),
        runs_itself=runs_itself,
        reads_params="extra" in others,
    )


def _source_of(path: Path) -> str:
    data = path.read_bytes()
    try:
        if b"\0" not in data:
            return decode_source(data)
    except (SyntaxError, ValueError):
        pass
    raise NotText(shown(path))
