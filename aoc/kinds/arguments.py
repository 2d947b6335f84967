"""Telling from a function's body how it wants the input, when its signature does not say."""

import ast
from collections.abc import Iterator

from .outline import Outline, functions_in, name_of, parameters_of

_METHODS = {
    "text": {"split", "splitlines", "strip", "rstrip", "lstrip", "replace", "partition", "find"},
    "file": {"read", "readline", "readlines"},
    "path": {"open", "read_text", "read_bytes"},
}
_FUNCTIONS = {
    "text": {"findall", "finditer", "search", "match", "fullmatch", "sub", "StringIO", "loads"},
    "path": {"open", "Path", "loadtxt", "genfromtxt"},
}
_NOT_FOR_ONE_CHARACTER = {"split", "partition", "rsplit", "removeprefix", "findall", "finditer"}
_KEEPS_ITEMS = {"enumerate", "reversed", "sorted", "list", "tuple", "iter", "tqdm"}
_DEEPEST = 4  # calls that an argument is followed through


class Uses:
    """Everything that is done to a function's first argument, there and where it is passed on."""

    def __init__(self, outline: Outline, function: ast.FunctionDef) -> None:
        self._class = next((each for each in outline.classes if function in each.body), None)
        self._functions = outline.functions | (functions_in(self._class) if self._class else {})
        self.passed_to: set[str] = set()  # the functions that get it, or each of its lines
        self._forms: set[str] = set()
        self._hint: str | None = None  # for code that would work on the text and on lines alike
        for parameter in parameters_of(function)[:1]:
            if parameter.arg.endswith(("lines", "rows")):
                self._hint = "lines"
            elif parameter.arg.endswith(("text", "str", "string")):
                self._hint = "text"
            self._follow(function, parameter.arg, is_item=False, depth=0)

    @property
    def form(self) -> str | None:
        return self.sure_form or self._hint

    @property
    def sure_form(self) -> str | None:
        return next((f for f in ("path", "file", "text", "lines") if f in self._forms), None)

    def _follow(self, scope: ast.AST, name: str, *, is_item: bool, depth: int) -> None:
        if depth > _DEEPEST:
            return
        parents = {child: node for node in ast.walk(scope) for child in ast.iter_child_nodes(node)}
        for use in _uses_of(name, parents):
            if is_item:
                self._item_used(use, parents, depth)
            else:
                self._whole_used(use, parents, depth)

    def _whole_used(self, use: ast.AST, parents: dict[ast.AST, ast.AST], depth: int) -> None:
        match parent := parents[use]:
            case ast.Attribute(attr=method):
                self._forms.update(form for form, names in _METHODS.items() if method in names)
                if isinstance(call := parents[parent], ast.Call) and method in _METHODS["text"]:
                    self._note_receivers(call, parents)
            case ast.Call(function, arguments) if use in arguments:
                called = name_of(function)
                self._forms.update(form for form, names in _FUNCTIONS.items() if called in names)
                self._note_receivers(use, parents)
                if ast.unparse(function) == r"'\n'.join":
                    self._forms.add("lines")
                elif called in _KEEPS_ITEMS:
                    self._whole_used(parent, parents, depth)
                elif called == "map" and use is not arguments[0]:
                    self._pass_on(arguments[0], 0, is_item=True, depth=depth)
                else:
                    self._pass_on(function, arguments.index(use), is_item=False, depth=depth)
            case ast.For(target) | ast.comprehension(target) if parent.iter is use:
                self._note_receivers(use, parents)
                if isinstance(use, ast.Call) and name_of(use.func) == "enumerate":
                    target = target.elts[-1] if isinstance(target, ast.Tuple) else target
                loop = parent if isinstance(parent, ast.For) else parents[parent]
                self._follow(loop, ast.unparse(target), is_item=True, depth=depth + 1)
            case ast.Subscript(value, index) if value is use and not isinstance(index, ast.Slice):
                self._item_used(parent, parents, depth)
            case ast.Assign([ast.Attribute() as target]) if self._class:
                self._follow(self._class, ast.unparse(target), is_item=False, depth=depth + 1)

    def _item_used(self, use: ast.AST, parents: dict[ast.AST, ast.AST], depth: int) -> None:
        """An item is a character of the text, unless it is treated as something longer."""
        match parent := parents[use]:
            case ast.Attribute(attr="strip" | "rstrip"):
                user = parents[parents[parent]]
                is_a_test = isinstance(user, ast.If | ast.comprehension | ast.Compare)
                self._forms.update([] if is_a_test else ["lines"])
            case ast.Attribute(attr=method) if method in _NOT_FOR_ONE_CHARACTER:
                self._forms.add("lines")
            case ast.Subscript(value, index) if value is use and ast.unparse(index) in ("0", "-1"):
                self._hint = "lines"
            case ast.For(iter=value) | ast.comprehension(iter=value) | ast.Subscript(value):
                self._forms.update(["lines"] if value is use else [])
            case ast.Call(function, arguments) if use in arguments:
                if name_of(function) in (*_NOT_FOR_ONE_CHARACTER, *_KEEPS_ITEMS, "len"):
                    self._forms.add("lines")
                self._pass_on(function, arguments.index(use), is_item=True, depth=depth)

    def _pass_on(self, callee: ast.expr, position: int, *, is_item: bool, depth: int) -> None:
        if isinstance(callee, ast.Lambda):
            for parameter in callee.args.args[:1]:
                self._follow(callee, parameter.arg, is_item=is_item, depth=depth + 1)
        elif function := self._functions.get(name_of(callee)):
            for parameter in parameters_of(function)[position : position + 1]:
                self._follow(function, parameter.arg, is_item=is_item, depth=depth + 1)

    def _note_receivers(self, value: ast.AST, parents: dict[ast.AST, ast.AST]) -> None:
        match parent := parents[value]:
            case ast.Call(ast.Name("map"), [receiver, *_]):
                self.passed_to.add(ast.unparse(receiver))
            case ast.Call(receiver, [first, *_]) if first is value:
                self.passed_to.add(ast.unparse(receiver))
            case ast.Attribute(attr=method) if method in _METHODS["text"]:
                self._note_receivers(parents[parent], parents)
            case ast.For(ast.Name(item)) | ast.comprehension(ast.Name(item)):
                loop = parent if isinstance(parent, ast.For) else parents[parent]
                for call in ast.walk(loop):
                    if isinstance(call, ast.Call) and item in map(name_of, call.args[:1]):
                        self.passed_to.add(ast.unparse(call.func))


def _uses_of(name: str, parents: dict[ast.AST, ast.AST]) -> Iterator[ast.AST]:
    """Where the name is read, up to the statement that gives it another value."""
    named = [
        node
        for node in parents
        if isinstance(node, ast.Name | ast.Attribute)
        and name_of(node) == name.rpartition(".")[2]
        and ast.unparse(node) == name
    ]
    rebound = [
        statement.end_lineno or 0
        for node in named
        if isinstance(statement := parents[node], ast.Assign | ast.AnnAssign)
        and isinstance(node, ast.Name)
        and isinstance(node.ctx, ast.Store)
    ]
    for node in named:
        if isinstance(node.ctx, ast.Load) and node.lineno <= min(rebound, default=node.lineno):
            yield node
