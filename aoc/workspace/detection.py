"""Which kind of solution a Python file is.

Functions are called directly when it is known what they take. If it is not, and the file calls
them itself, the author's way is the right one, so the file is run as a script.
"""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from aoc.solving.arguments import Uses
from aoc.solving.names import ENTRIES, FILE_PARAMETERS, PARSERS, part_names
from aoc.solving.outline import (
    Outline,
    count_required,
    functions_in,
    is_main_block,
    name_of,
    parameters_of,
)

_GIVES_TEXT = {"read", "read_text", "get_data", "input_data"}
_KEEPS_TEXT = {"strip", "rstrip"}


class Shape(NamedTuple):
    kind: str  # empty if the file is no solution
    parts: tuple[int, ...] = ()  # those that have a function or a method of their own
    reads_for_itself: bool = False  # whether they take no input


def shape_of(outline: Outline, argument: str | None) -> Shape:
    """`argument` is the setting of that name."""
    if names := outline.parts:
        is_script = _needs_its_own_caller(outline, outline.functions, names, argument)
        takes_nothing = _takes_nothing(outline.functions, names)
        return Shape("script" if is_script else "functions", tuple(sorted(names)), takes_nothing)
    if solver_class := outline.solver_class:
        methods = functions_in(solver_class)
        names = part_names(methods)
        is_used = any(name.id == solver_class.name for name in _names_in_use(outline))
        is_script = is_used or _only_prints(methods, names or {1: "solve"})
        return Shape("script" if is_script else "class", tuple(sorted(names)), True)
    if solver := outline.solver:
        names = {1: solver.name}
        is_ready = _gives_both(solver) if outline.actions else _gives_something(solver)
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
    return not all(_argument_is_known(outline, part, argument) for part in parts)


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


def _argument_is_known(outline: Outline, part: ast.FunctionDef, setting: str | None) -> bool:
    if count_required(part) > 1 or not (parameters_of(part) and _gives_something(part)):
        return False
    parser = next((outline.functions[n] for n in PARSERS if n in outline.functions), None)
    calls = [call for call in outline.calls if name_of(call.func) == part.name and call.args]
    given = [_origin(outline, call.args[0]) for call in calls]
    receiver = part
    if parser and parameters_of(parser) and parser.name not in Uses(outline, part).passed_to:
        parsed = [g for g in given if isinstance(g, ast.Call) and name_of(g.func) == parser.name]
        if len(parsed) < len(given) or not all(len(call.args) == 1 for call in parsed):
            return False
        receiver, given = parser, [_origin(outline, call.args[0]) for call in parsed]
    if setting or (given and all(map(_is_text, given))):
        return True
    first = parameters_of(receiver)[0]
    annotation = ast.unparse(first.annotation).lower() if first.annotation else ""
    form = Uses(outline, receiver).form
    if first.arg in FILE_PARAMETERS or annotation.endswith("path"):
        return True
    # What the file passes must not speak against it, as one line or one block of the text does.
    is_whole = all(isinstance(g, ast.Call) and name_of(g.func) != "split" for g in given)
    return is_whole and (form == "text" or (annotation, form) == ("list[str]", "lines"))


def _origin(outline: Outline, value: ast.expr) -> ast.expr:
    """The expression behind a variable that is assigned once, without any `strip`."""
    for _ in range(5):
        sources = [
            node.value
            for node in outline.nodes
            if isinstance(node, ast.Assign) and isinstance(value, ast.Name)
            if value.id in map(name_of, node.targets)
        ]
        match value:
            case ast.Name() if len(sources) == 1:
                value = sources[0]
            case ast.Call(ast.Attribute(stripped, method)) if method in _KEEPS_TEXT:
                value = stripped
    return value


def _is_text(value: ast.expr) -> bool:
    if isinstance(value, ast.Constant):
        return isinstance(value.value, str) and "\n" in value.value
    source = value.func if isinstance(value, ast.Call) else value
    return isinstance(source, ast.Attribute) and source.attr in _GIVES_TEXT


def _only_prints(functions: dict[str, ast.FunctionDef], names: dict[int, str]) -> bool:
    parts = [functions.get(name) for name in names.values()]
    if any(part is None or _gives_something(part) for part in parts):
        return False
    calls = [n for part in parts if part for n in ast.walk(part) if isinstance(n, ast.Call)]
    return any(re.search("print|answer|submit|info", name_of(call.func)) for call in calls)


def _gives_something(function: ast.FunctionDef) -> bool:
    if isinstance(function.body[-1], ast.Return | ast.Raise):
        return True
    return any(
        isinstance(node, ast.Yield | ast.YieldFrom) or (isinstance(node, ast.Return) and node.value)
        for node in ast.walk(function)
    )


def _gives_both(function: ast.FunctionDef) -> bool:
    match function.body[-1]:
        case ast.Return(ast.Tuple([_, _])) | ast.Expr(ast.Yield()):
            return len(parameters_of(function)) == 1 and not function.args.kwonlyargs
    return False
