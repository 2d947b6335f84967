"""Whether a file's own calls of a part agree with how aoc would call it."""

import ast
import re

from .arguments import Uses
from .names import ENTRIES, FILE_PARAMETERS, PARSERS
from .outline import (
    Outline,
    count_required,
    gives_something,
    is_main_block,
    name_of,
    parameters_of,
)

_GIVES_TEXT = {"read", "read_text", "get_data", "input_data"}
_LONGEST_CHAIN = 5  # of assignments that a value is traced through


def argument_is_known(outline: Outline, part: ast.FunctionDef, setting: str | None) -> bool:
    """`setting` is the `argument` setting."""
    if count_required(part) > 1 or not (parameters_of(part) and gives_something(part)):
        return False
    parser = next((outline.functions[n] for n in PARSERS if n in outline.functions), None)
    receiver, given = part, _values_given(outline, part.name)
    if parser and parameters_of(parser) and parser.name not in Uses(outline, part).passed_to:
        parsed = [g for g in given if isinstance(g, ast.Call) and name_of(g.func) == parser.name]
        if len(parsed) < len(given) or not all(len(call.args) == 1 for call in parsed):
            return False
        receiver, given = parser, [_origin(outline, call.args[0]) for call in parsed]
    first = parameters_of(receiver)[0]
    annotation = ast.unparse(first.annotation).lower() if first.annotation else ""
    is_path = first.arg in FILE_PARAMETERS or annotation.endswith("path")
    if setting or is_path or (given and all(map(_is_text, given))):
        return True
    if any(_may_be_a_piece(outline, value) for value in given):
        return False
    form = Uses(outline, receiver).form
    if annotation == "str":
        return form != "path" and not re.search("file|path", first.arg)
    return form == "text" or (annotation, form) == ("list[str]", "lines")


def is_called_otherwise(outline: Outline, name: str) -> bool:
    """Whether the main block passes more, sets a global, or goes on to work with the value."""
    entries = [outline.functions[each] for each in ENTRIES if each in outline.functions]
    blocks = [*filter(is_main_block, outline.tree.body)]
    nodes = [node for scope in (*blocks, *entries) for node in ast.walk(scope)]
    checks = {each for node in nodes if isinstance(node, ast.Assert) for each in ast.walk(node)}
    nodes = [node for node in nodes if node not in checks]
    calls = [node for node in nodes if isinstance(node, ast.Call) and name_of(node.func) == name]
    if not calls:
        return False
    if any(len(call.args) + len(call.keywords) > 1 for call in calls):
        return True
    set_here = {each for node in nodes if isinstance(node, ast.Global) for each in node.names}
    set_here.update(*map(_names_set, blocks))
    for function in outline.functions.values():
        read = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
        if function not in entries and set_here & (read - _names_set(function)):
            return True
    results = [n for n in nodes if isinstance(n, ast.Assign) and n.value in calls]
    holders = {each for node in results for each in _names_set(node)}
    return any(each in calls or name_of(each) in holders for n in nodes for each in _worked_on(n))


def _names_set(scope: ast.AST) -> set[str]:
    nodes = list(ast.walk(scope))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}


def _worked_on(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.BinOp(ast.Constant(str())):
            return []  # it formats the value
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            return [left, right]
        case ast.Call(ast.Name("len" | "sum" | "min" | "max" | "abs"), arguments):
            return arguments
    return []


def _values_given(outline: Outline, function: str) -> list[ast.expr]:
    found = []
    for call in outline.calls:
        if name_of(call.func) == function and call.args:
            found.append(_origin(outline, call.args[0]))
        elif name_of(call.func) == "map" and function in map(name_of, call.args):
            found.append(ast.Subscript(call.args[-1], ast.Constant(0), ast.Load()))
    return found


def _origin(outline: Outline, value: ast.expr) -> ast.expr:
    """The expression behind a variable that is assigned once, without any `strip`."""
    assignments = [node for node in outline.nodes if isinstance(node, ast.Assign)]
    for _ in range(_LONGEST_CHAIN):
        match value:
            case ast.Name(name):
                sources = [each.value for each in assignments if name in map(name_of, each.targets)]
                value = sources[0] if len(sources) == 1 else value
            case ast.Call(ast.Attribute(stripped, "strip" | "rstrip")):
                value = stripped
    return value


def _is_text(value: ast.expr) -> bool:
    if isinstance(value, ast.Constant):
        return isinstance(value.value, str) and "\n" in value.value
    source = value.func if isinstance(value, ast.Call) else value
    return isinstance(source, ast.Attribute) and source.attr in _GIVES_TEXT


def _may_be_a_piece(outline: Outline, value: ast.expr) -> bool:
    """Such as one line, or the blocks between blank lines."""
    match value:
        case ast.Name(name):  # one that a loop or an unpacking sets
            names = (node for node in outline.nodes if isinstance(node, ast.Name))
            return any(each.id == name and isinstance(each.ctx, ast.Store) for each in names)
        case ast.Call(function):
            return name_of(function) == "split"
    return not isinstance(value, ast.Constant | ast.IfExp)
