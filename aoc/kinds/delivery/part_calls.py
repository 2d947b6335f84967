"""Seeing what a script's part functions are handed, and what they return."""

import ast
import os
import re
from copy import deepcopy
from types import CodeType
from typing import Any

from ...running.worker.offline import Stopped
from ..outline import Outline, name_of
from . import frames
from .transcript import RunningPart, Transcript

HOOK = "__aoc_call__"


def compile_watched(
    outline: Outline, filename: str, parts: dict[int, ast.FunctionDef], params: dict[str, Any]
) -> CodeType:
    """Each part's body goes inside `with Call(...)`. A wrapper would show in the stack."""
    bodies = {function: function.body for function in parts.values()}
    for part, function in parts.items():
        nodes = [node for statement in function.body for node in ast.walk(statement)]
        is_compiled = any("jit" in ast.unparse(each) for each in function.decorator_list)
        is_recursive = function.name in (name_of(n.func) for n in nodes if isinstance(n, ast.Call))
        if not (is_compiled or is_recursive or any(isinstance(n, ast.Yield) for n in nodes)):
            function.body = _watched_body(part, function, params)
    code = compile(outline.tree, filename, "exec", dont_inherit=True)
    for function, body in bodies.items():
        function.body = body
    return code


def _watched_body(part: int, function: ast.FunctionDef, params: dict[str, Any]) -> list[ast.stmt]:
    positional = [each.arg for each in function.args.args if each.arg != "self"]
    keywords = [*positional[1:], *(each.arg for each in function.args.kwonlyargs)]
    given = "".join(f"{name} = {params[name]!r}; " for name in keywords if name in params)
    header = f"with {HOOK}({part}, {', '.join(positional[:1])}) as {HOOK}_: {given}pass"
    [block] = ast.parse(header).body
    assert isinstance(block, ast.With)
    for node in ast.walk(block):
        ast.copy_location(node, function.body[0])
    block.body += [_NoteReturns().visit(deepcopy(statement)) for statement in function.body]
    docstring = function.body[:1] if ast.get_docstring(function) else []
    return [*docstring, ast.fix_missing_locations(block)]


class _NoteReturns(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if node.value:
            note = ast.Attribute(ast.Name(f"{HOOK}_", ast.Load()), "returns", ast.Load())
            node.value = ast.copy_location(ast.Call(note, [node.value], []), node.value)
        return node


class Call:
    """One call of a part function."""

    def __init__(
        self, transcript: Transcript, text: str, source: str, part: int, *arguments: object
    ) -> None:
        self._transcript, self._value = transcript, None
        self._running: RunningPart | None = None
        if transcript.running:
            return  # as when part two calls part one
        form, rows = _form_of(arguments)
        has_input = bool(rows) and "\n".join(rows).split() == text.split()
        if len(rows) == 1 and not has_input and f"\n{rows[0]}\n" in f"\n{text}\n":
            transcript.given_a_line.add(part)
            return
        has_sample = not has_input and len(rows) > 1 and all(row.strip() in source for row in rows)
        is_raw = has_input or has_sample or form in ("path", "nothing")
        transcript.forms.add(form if is_raw else "other")
        self._running = RunningPart(part, frames.statement(), has_input, has_sample)

    def __enter__(self) -> "Call":
        self._transcript.running = self._running or self._transcript.running
        self._refusals, self._started = self._transcript.delivery.refusals, self._transcript.clock()
        return self

    def returns(self, value: Any) -> Any:
        self._value = value
        return value

    def __exit__(self, error: type[BaseException] | None, *_: object) -> bool:
        if not self._running:
            return False
        # A helper that may not submit often gives up, which need not cost the other part.
        was_refused = self._transcript.delivery.refusals > self._refusals
        is_forgiven = was_refused and error in (Stopped, AssertionError, SystemExit)
        seconds = self._transcript.clock() - self._started
        self._transcript.end_part(self._value, seconds, has_failed=bool(error) and not is_forgiven)
        return is_forgiven


def _form_of(arguments: tuple[object, ...]) -> tuple[str, list[str]]:
    """What a part was handed, and its lines if it is text."""
    match arguments:
        case ():
            return "nothing", []
        case [str(text)] if "\n" in text or not re.search(r"\.[a-z]+$|input", text):
            return "text", text.strip().splitlines()
        case [str() | os.PathLike()]:
            return "path", []
        case [list(rows)] if all(type(row) is str for row in rows):
            return "lines", rows
    return "other", []
