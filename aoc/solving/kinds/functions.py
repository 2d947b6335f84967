"""A module with part functions, each called with the argument that it wants."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from time import perf_counter
from types import ModuleType
from typing import Any

from aoc.model.errors import AocError, suggestion
from aoc.model.picture import to_picture
from aoc.model.solution import PARSERS, PART_FUNCTIONS
from aoc.solving.jobs import Job
from aoc.solving.worker.importing import import_day
from aoc.solving.worker.libraries import is_library
from aoc.solving.worker.messages import Outcome
from aoc.solving.worker.process import Process, answered

_FILE_PARAMETERS = ("filename", "file_name", "filepath", "file_path", "fname", "input_path")
_ANNOTATIONS = {
    "text": {"str"},
    "lines": {"list[str]", "List[str]", "Sequence[str]", "Iterable[str]"},
    "path": {"Path", "PathLike", "PathLike[str]", "str"},
}


def run(job: Job, process: Process) -> Iterator[Outcome]:
    solution, params, [part] = job.solution, job.params, job.parts
    assert solution.path
    module = import_day(solution.path, solution.root)
    day = Day(module, job.text, solution.argument, partial(process.input_file, job.text + "\n"))
    day.check_params(params)
    function = day.parts[part]
    if process.options.action == "draw":
        if not day.draw:
            raise AocError("This day has no `draw` function.")
        yield Outcome(part, to_picture(day.draw(day.argument_for(day.draw, params)[0], params)))
    elif function and not function.input:
        reason = f"{function.name} takes no input, so its answer would not be for this one"
        yield Outcome(part, note=f"skipped: {reason}")
    elif function and (unset := [name for name in function.unset if name not in params]):
        yield Outcome(part, note=f"set {' and '.join(unset)} to the real puzzle's value first")
    elif function:
        with process.profiled():
            argument, parse_seconds = day.argument_for(function, params)
            started = perf_counter()
            value = function(argument, params)
        yield answered(part, value, perf_counter() - started + parse_seconds, parse_seconds)


class Function:
    """One of a day's functions, with what its signature tells."""

    def __init__(self, module: ModuleType, name: str) -> None:
        self.name = name
        self._function = getattr(module, name)
        if sys.version_info >= (3, 14):
            from annotationlib import Format

            signature = inspect.signature(self._function, annotation_format=Format.STRING)
        else:
            signature = inspect.signature(self._function)
        parameters = list(signature.parameters.values())
        takes_input = parameters and parameters[0].kind < inspect.Parameter.KEYWORD_ONLY
        self.input = parameters[0] if takes_input else None
        self.keywords = [parameter.name for parameter in parameters[1:]]
        # `aoc new` writes `...` where only the example's value is known.
        self.unset = [parameter.name for parameter in parameters[1:] if parameter.default is ...]
        annotation = self.input.annotation if self.input else None
        if isinstance(annotation, str):
            annotation = vars(module).get(annotation, annotation)  # it may name an alias
        self.annotation = inspect.formatannotation(annotation).strip("'\"")
        self.annotated_form = _form_named_by(self.annotation)

    def __call__(self, argument: object, params: dict[str, Any]) -> Any:
        named = {name: value for name, value in params.items() if name in self.keywords}
        return self._function(argument, **named)

    def form(self, setting: str | None) -> str:
        """How it wants the input: as text, as lines or as a file's path."""
        annotated = self.annotated_form
        names_a_file = self.input is not None and self.input.name in _FILE_PARAMETERS
        if annotated in (None, "text") and (setting == "path" or names_a_file):
            return "path"  # a `str` may be either
        return annotated or setting or "text"

    def parses_for_itself(self, parser: "Function") -> bool:
        """Whether it hands its own argument, or each line of it, to the parser."""
        code = getattr(inspect.unwrap(self._function), "__code__", None)
        if not code or not self.input:
            return False
        nested = [each for each in code.co_consts if inspect.iscode(each)]
        if not any(parser.name in each.co_names for each in (code, *nested)):
            return False
        own = self.input.name
        call = rf"(?<![.\w]){parser.name}(\({own}\b|(\(\w+\) for \w+ in|,) {own}\b)"
        return re.search(call, inspect.getsource(code)) is not None

    def is_borrowed(self, module: ModuleType) -> bool:
        """Whether it comes from a library, as after `from parse import parse`."""
        home = inspect.getmodule(self._function)
        return home is not module and is_library(getattr(home, "__file__", None) or "")


class Day:
    """A day module, ready to be called on one input."""

    def __init__(
        self, module: ModuleType, text: str, setting: str | None, as_file: Callable[[], Path]
    ) -> None:
        self._text, self._setting, self._as_file = text, setting, as_file
        self.parts = {part: _first(module, names) for part, names in PART_FUNCTIONS.items()}
        self.draw = _first(module, ["draw"])
        self._parser = _first(module, PARSERS)
        if self._parser and (not self._parser.input or self._parser.is_borrowed(module)):
            self._parser = None

    def check_params(self, params: dict[str, Any]) -> None:
        functions = filter(None, [self._parser, self.draw, *self.parts.values()])
        known = {keyword for function in functions for keyword in function.keywords}
        for name in params.keys() - known:
            hint = suggestion(name, known) if known else f"Add `*, {name}=...` to a part."
            raise AocError(f"No function of this day takes the example's param {name!r}. {hint}")

    def argument_for(self, function: Function, params: dict[str, Any]) -> tuple[object, float]:
        """A fresh argument for the function, and the seconds that parsing it took."""
        parser = self._parser
        if not parser or function.parses_for_itself(parser):
            return self._raw(function), 0.0
        raw = self._raw(parser)
        started = perf_counter()
        parsed = parser(raw, params)
        seconds = perf_counter() - started
        form = function.annotated_form
        if form and not _fits(parsed, form):
            return self._raw(function), 0.0
        return parsed, seconds

    def _raw(self, function: Function) -> object:
        form = function.form(self._setting)
        if form == "path":
            return str(self._as_file()) if function.annotation == "str" else self._as_file()
        return self._text.split("\n") if form == "lines" else self._text


def _form_named_by(annotation: str) -> str | None:
    names = {each.rpartition(".")[2] for each in annotation.split(" | ")}
    return next((form for form, known in _ANNOTATIONS.items() if names <= known), None)


def _fits(value: object, form: str) -> bool:
    if form == "lines":
        return isinstance(value, Iterable) and not isinstance(value, str)
    return isinstance(value, (str, Path) if form == "path" else str)


def _first(module: ModuleType, names: Iterable[str]) -> Function | None:
    found = (name for name in names if callable(getattr(module, name, None)))
    return next((Function(module, name) for name in found), None)
