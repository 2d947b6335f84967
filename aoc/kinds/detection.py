"""Which kind of solution a Python file is.

Functions are called directly when it is known what they take. If it is not, and the file calls
them itself, the author's way is the right one, so the file is run as a script.
"""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from .arguments import Uses
from .names import ENTRIES, PARSERS, USUAL_NAMES, part_names
from .outline import (
    Outline,
    functions_in,
    gives_something,
    is_main_block,
    name_of,
    parameters_of,
)
from .own_calls import argument_is_known, is_called_otherwise


class Shape(NamedTuple):
    kind: str  # empty if the file is no solution
    parts: tuple[int, ...] = ()  # those that have a function or a method of their own
    reads_for_itself: bool = False  # whether they take no input
    called_otherwise: tuple[int, ...] = ()  # those that the main block calls in another way


def shape_of(outline: Outline, argument: str | None) -> Shape:
    """`argument` is the setting of that name."""
    if names := outline.parts:
        is_script = _needs_its_own_caller(outline, outline.functions, names, argument)
        takes_nothing = _takes_nothing(outline.functions, names)
        otherwise = tuple(part for part in names if is_called_otherwise(outline, names[part]))
        # Under its usual names, a part keeps its answer whatever the main block does.
        is_script |= any(names[part] not in USUAL_NAMES[part] for part in otherwise)
        kind = "script" if is_script else "functions"
        return Shape(kind, tuple(sorted(names)), takes_nothing, otherwise)
    if solver_class := outline.solver_class:
        methods = functions_in(solver_class)
        names = part_names(methods)
        is_used = any(name.id == solver_class.name for name in _names_in_use(outline))
        is_script = is_used or _only_prints(methods, names or {1: "solve"})
        return Shape("script" if is_script else "class", tuple(sorted(names)), True)
    if solver := outline.solver:
        names = {1: solver.name}
        is_ready = _gives_both(solver) if outline.actions else gives_something(solver)
        is_ready = is_ready and not is_called_otherwise(outline, solver.name)
        if is_ready and not _needs_its_own_caller(outline, outline.functions, names, argument):
            return Shape("functions", (), _takes_nothing(outline.functions, names))
    return Shape("script" if outline.actions or solver else "")


def unannotated_forms(outline: Outline) -> Iterator[str | None]:
    """What each function that is handed the input does with it, where its signature is silent."""
    defined = functions_in(outline.tree if outline.parts else outline.solver_class or outline.tree)
    parser = next((defined[name] for name in PARSERS if name in defined), None)
    for part in (defined[name] for name in part_names(defined).values()):
        passed_to = {name.removeprefix("self.") for name in Uses(outline, part).passed_to}
        receiver = parser if parser and parser.name not in passed_to else part
        if any(not first.annotation for first in parameters_of(receiver)[:1]):
            yield Uses(outline, receiver).form


def _takes_nothing(functions: dict[str, ast.FunctionDef], names: dict[int, str]) -> bool:
    parts = [functions[name] for name in names.values() if name in functions]
    return any(not parameters_of(part) for part in parts)


def _needs_its_own_caller(
    outline: Outline,
    functions: dict[str, ast.FunctionDef],
    names: dict[int, str],
    argument: str | None,
) -> bool:
    if names.get(1) != "part_one" and _only_prints(functions, names):
        return True  # under the name that `aoc new` writes, such a part is only unfinished
    in_use = [name for name in _names_in_use(outline) if name.id in names.values()]
    if not in_use:
        return False
    # Importing such a file for each part would solve both parts each time.
    unguarded = [node for node in outline.actions if not is_main_block(node)]
    if any(name_of(n) in (*names.values(), "main") for node in unguarded for n in ast.walk(node)):
        return True
    parts = [functions[name] for name in names.values() if name in functions]
    return not all(argument_is_known(outline, part, argument) for part in parts)


def _names_in_use(outline: Outline) -> list[ast.Name]:
    """The names that the top-level code reads, itself or through the functions that it calls."""
    entries = [outline.functions[name] for name in ENTRIES if name in outline.functions]
    if not (outline.actions or entries):
        return []
    definitions = ast.FunctionDef | ast.ClassDef
    waiting: list[ast.AST] = [n for n in outline.tree.body if not isinstance(n, definitions)]
    waiting += [] if outline.actions else entries
    unseen, found = dict(outline.functions), []
    while waiting:
        for node in ast.walk(waiting.pop()):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                found.append(node)
                waiting += [unseen.pop(node.id)] if node.id in unseen else []
    return found


def _only_prints(functions: dict[str, ast.FunctionDef], names: dict[int, str]) -> bool:
    parts = [functions.get(name) for name in names.values()]
    if any(part is None or gives_something(part) for part in parts):
        return False
    calls = [n for part in parts if part for n in ast.walk(part) if isinstance(n, ast.Call)]
    return any(re.search("print|answer|submit|info", name_of(call.func)) for call in calls)


def _gives_both(function: ast.FunctionDef) -> bool:
    match function.body[-1]:
        case ast.Return(ast.Tuple([_, _])) | ast.Expr(ast.Yield()):
            return len(parameters_of(function)) == 1 and not function.args.kwonlyargs
    return False
