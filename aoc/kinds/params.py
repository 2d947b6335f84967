"""Which of an example's params a day takes, as far as its source shows."""

import ast
from pathlib import Path

from ..model.example import Example
from ..model.program import Program
from ..model.puzzle import PART_NAMES
from .names import PARSERS, part_names
from .outline import name_of


def _not_taken(path: Path, example: Example, part: int) -> list[str]:
    try:
        tree = ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return list(example.params)  # running the day says what is wrong with it
    taken: set[object] = {
        argument.arg
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
        and (part in part_names([node.name]) or node.name in (*PARSERS, "solve"))
        for argument in node.args.args + node.args.kwonlyargs
    }
    if any(name_of(node) == "extra" for node in ast.walk(tree)):  # aocd's, which holds them all
        taken |= {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    return [name for name in example.params if name not in taken]


def why_waiting(program: Program, example: Example, parts: tuple[int, ...]) -> str:
    """The reason to skip an example whose params the day does not take yet, or ""."""
    for part in parts:
        path = program.for_part(part).path
        if path and (names := _not_taken(path, example, part)):
            return f"{PART_NAMES[part]} does not take {' and '.join(names)}"
    return ""
