"""Whether a file's own calls of a part agree with how aoc would call it."""

import ast
import re

from aoc.solving.arguments import Uses
from aoc.solving.names import FILE_PARAMETERS, PARSERS
from aoc.solving.outline import Outline, count_required, gives_something, name_of, parameters_of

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
