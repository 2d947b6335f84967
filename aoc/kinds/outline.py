"""What a Python file holds, from its syntax tree. Nothing is imported."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property

from .names import SOLVERS, part_names


class Outline:
    """Most questions look at top-level statements only, since a walk of the tree is slow."""

    def __init__(self, source: bytes, filename: str = "<day>") -> None:
        self.source, self.text = source, source.decode(errors="replace")
        self.tree = ast.parse(source, filename)
        self.functions = functions_in(self.tree)
        self.classes = [node for node in self.tree.body if isinstance(node, ast.ClassDef)]

    def mentions(self, *words: str) -> bool:
        """A quick look, to spare a walk that would find nothing."""
        return any(word in self.text for word in words)

    @cached_property
    def parts(self) -> dict[int, str]:
        """The part functions that the file defines, imports or assigns."""
        return part_names([*self.functions, *self._other_functions()])

    def _other_functions(self) -> Iterator[str]:
        for node in self.tree.body:
            if isinstance(node, ast.ImportFrom):
                names = (alias.asname or alias.name for alias in node.names)
                yield from (name for name in names if not name[0].isupper())  # a class
            elif isinstance(node, ast.Assign):
                for name in map(name_of, node.targets):
                    if part_names([name]) and self._is_function(name, node.value):
                        yield name

    def _is_function(self, name: str, value: ast.expr) -> bool:
        if isinstance(value, ast.Lambda) or name_of(value) in self.functions:
            return True
        # `part_one = make(1)` is a function, but `part1 = sum(scores)` goes on to be printed.
        called = [call.func for call in self.calls]
        is_used = any(node.id == name and node not in called for node in self.names_read)
        return isinstance(value, ast.Call) and not is_used

    @cached_property
    def solver_class(self) -> ast.ClassDef | None:
        """The one class with part methods, or else the one called like `Solution` that solves."""
        found = [each for each in self.classes if part_names(functions_in(each))] or [
            each
            for each in self.classes
            if "solve" in functions_in(each) and re.match(r"(?i)sol|day|puzzle", each.name)
        ]
        return found[-1] if found else None

    @cached_property
    def solver(self) -> ast.FunctionDef | None:
        return next((self.functions[name] for name in SOLVERS if name in self.functions), None)

    @cached_property
    def actions(self) -> list[ast.stmt]:
        """The top-level statements that do something besides setting the file up."""
        return [node for node in self.tree.body if _acts(node)]

    @cached_property
    def calls(self) -> list[ast.Call]:
        return [node for node in self.nodes if isinstance(node, ast.Call)]

    @cached_property
    def names_read(self) -> list[ast.Name]:
        return [n for n in self.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)]

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.tree))


def functions_in(scope: ast.Module | ast.ClassDef) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in scope.body if isinstance(node, ast.FunctionDef)}


def name_of(node: ast.AST | None) -> str:
    """The last name of `name` or `some.name`, and nothing for any other expression."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def parameters_of(function: ast.FunctionDef) -> list[ast.arg]:
    positional = function.args.posonlyargs + function.args.args
    return [each for each in positional if each.arg not in ("self", "cls")]


def count_required(function: ast.FunctionDef) -> int:
    return len(parameters_of(function)) - len(function.args.defaults)


def gives_something(function: ast.FunctionDef) -> bool:
    if isinstance(function.body[-1], ast.Return | ast.Raise):
        return True
    return any(
        isinstance(node, ast.Yield | ast.YieldFrom) or (isinstance(node, ast.Return) and node.value)
        for node in ast.walk(function)
    )


def is_main_block(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "__name__" in map(name_of, ast.walk(node.test))


def _acts(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Call(function)):
            return not ast.unparse(function).startswith(("sys.path", "sys.set", "logging.basic"))
        case ast.Expr(ast.Constant()):
            return False
        case ast.Assign([ast.Attribute(attr=name)]):
            return name.startswith("answer")  # how aocd's `Puzzle` submits
        case ast.If() | ast.Try() | ast.With() | ast.For() | ast.While():
            inner = (each for each in ast.walk(node) if isinstance(each, ast.Expr | ast.Assign))
            return is_main_block(node) or any(map(_acts, inner))
    return isinstance(node, ast.Expr | ast.Assert)
