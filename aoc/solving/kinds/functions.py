"""A module's functions, or a class's methods, each called with the argument that it wants."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from itertools import chain, repeat
from pathlib import Path
from time import perf_counter
from types import ModuleType
from typing import Any

from aoc.model.errors import AocError, suggestion
from aoc.model.picture import to_picture
from aoc.solving.arguments import Uses
from aoc.solving.intercept.delivery import Delivery
from aoc.solving.jobs import Job
from aoc.solving.names import FILE_PARAMETERS, PARSERS, SOLVERS, USUAL_NAMES, part_names
from aoc.solving.outline import Outline, functions_in
from aoc.solving.worker.importing import import_day
from aoc.solving.worker.libraries import is_library
from aoc.solving.worker.messages import Outcome
from aoc.solving.worker.process import Process, answered

_TEXT_BY_DEFAULT = {*USUAL_NAMES[1], *USUAL_NAMES[2], *PARSERS, "draw", "solve"}
_EXTRA_PARAMETER = r"year|day|part|(?:is_)?(?:part_?(?:2|two)|example|test|sample|debug|verbose)"
_ANNOTATIONS = {
    "text": {"str"},
    "lines": {"list[str]", "List[str]", "Sequence[str]", "Iterable[str]"},
    "path": {"Path", "PathLike", "PathLike[str]", "str"},
    "file": {"TextIO", "TextIOWrapper", "TextIOBase", "IO[str]"},
}


def run(job: Job, process: Process, form: str | None = None) -> Iterator[Outcome]:
    """`form` is what the parts are known to take, from seeing their script call them."""
    solution, part = job.solution, job.parts[0]
    assert solution.path
    with Delivery(job, process) as delivery:
        if solution.reads_for_itself or form:
            delivery.serve_script(solution.path.parent)
        else:
            delivery.serve_files(is_only_way=False)
        day = Day(import_day(solution.path, solution.root), job, delivery, form)
        day.check_params()
        day.profiled = process.profiled
        if process.options.action == "draw":
            if not day.draw:
                raise AocError("This day has no `draw` function.")
            yield Outcome(part, to_picture(day.call(day.draw)))
        elif function := day.parts.get(part):
            if unset := " and ".join(name for name in function.unset if name not in job.params):
                yield Outcome(part, note=f"set {unset} to the real puzzle's value first")
                return
            yield day.outcome(part, day.call(function))
        elif day.solver and any("part" in name for name in day.solver.extras) and not day.parts:
            for day.part in job.parts:
                yield day.outcome(day.part, day.call(day.solver))
        elif day.solver and not day.parts:
            values = _answers_in(day.call(day.solver), solution.part)
            for part in 1, 2:
                started = perf_counter()
                with process.profiled():
                    value = next(values)
                day.seconds += perf_counter() - started
                if part in job.parts:
                    yield day.outcome(part, value)


def _answers_in(value: object, only_part: int | None) -> Iterator[object]:
    """What one function gives for the two parts, which a generator works out in turn."""
    if isinstance(value, Iterator) or (isinstance(value, tuple | list) and len(value) == 2):
        return chain(value, repeat(None))
    return iter([None, value] if only_part == 2 else [value, None])


class Function:
    """One of a day's functions, with what its signature tells."""

    def __init__(self, name: str, function: Any, module: ModuleType) -> None:
        self.name, self.function = name, function
        if sys.version_info >= (3, 14):
            from annotationlib import Format

            signature = inspect.signature(function, annotation_format=Format.STRING)
        else:
            signature = inspect.signature(function)
        # An author's own runner also passes such things as the day, or whether this is a test.
        self.extras = [
            name
            for name, each in signature.parameters.items()
            if each.default is each.empty and re.fullmatch(_EXTRA_PARAMETER, name)
        ]
        if len(self.extras) == len(signature.parameters) and not inspect.isclass(function):
            self.extras = []
        parameters = [
            each for each in signature.parameters.values() if each.name not in self.extras
        ]
        positional = [each for each in parameters if each.kind < each.VAR_POSITIONAL]
        takes_input = parameters and parameters[0].kind < inspect.Parameter.KEYWORD_ONLY
        self.input = parameters[0] if takes_input else None
        self.positional = [each.name for each in positional]
        self.required = [each.name for each in positional if each.default is each.empty]
        self.keywords = [parameter.name for parameter in parameters[bool(self.input) :]]
        # `aoc new` writes `...` where only the example's value is known.
        self.unset = [parameter.name for parameter in parameters[1:] if parameter.default is ...]
        annotation = self.input.annotation if self.input else None
        if isinstance(annotation, str):
            annotation = vars(module).get(annotation, annotation)  # it may name an alias
        self.annotation = inspect.formatannotation(annotation).strip("'\"")
        names = {each.rpartition(".")[2] for each in self.annotation.split(" | ")}
        self.annotated_form = next((f for f, known in _ANNOTATIONS.items() if names <= known), None)

    def mentions(self, name: str) -> bool:
        """A quick look, which spares most days the parsing of their source."""
        code = getattr(inspect.unwrap(self.function), "__code__", None)
        nested = [each for each in code.co_consts if inspect.iscode(each)] if code else []
        return any(name in each.co_names for each in (code, *nested) if each)


class Day:
    """A day module, ready to be called on one input."""

    def __init__(
        self, module: ModuleType, job: Job, delivery: Delivery, form: str | None = None
    ) -> None:
        self._module, self._job, self._delivery, self._form = module, job, delivery, form
        self.seconds = self._parse_seconds = 0.0
        self.profiled: Callable[[], AbstractContextManager[None]] = nullcontext
        self.part = job.parts[0]
        self._owner: object = module
        names = [name for name, value in vars(module).items() if _is_function(value)]
        if not part_names(names) and (solver_class := self._outline.solver_class):
            self._owner = self._instance_of(getattr(module, solver_class.name))
            names = list(functions_in(solver_class))
        self.parts = {part: self._function(name) for part, name in part_names(names).items()}
        self.draw, parser = self._first(["draw"], names), self._first(PARSERS, names)
        is_needed = not self.parts or job.solution.kind == "script"
        self.solver = self._first(SOLVERS, names) if is_needed else None
        is_own = parser and not self._is_borrowed(parser)
        self._parser = parser if parser and parser.input and is_own and not form else None

    def _first(self, choices: Iterable[str], names: list[str]) -> Function | None:
        return next((self._function(name) for name in choices if name in names), None)

    def _function(self, name: str) -> Function:
        return Function(name, getattr(self._owner, name), self._module)

    def _instance_of(self, solver_class: type) -> object:
        constructor = Function("__init__", solver_class, self._module)
        wanted = [self._raw(constructor)] if constructor.required else []
        started = perf_counter()
        instance = self._call(constructor, *wanted)
        self.seconds = self._parse_seconds = perf_counter() - started
        return instance

    def _is_borrowed(self, parser: Function) -> bool:
        """Whether it comes from a library, as after `from parse import parse`."""
        home = inspect.getmodule(parser.function)
        return home is not self._module and is_library(getattr(home, "__file__", None) or "")

    def check_params(self) -> None:
        functions = filter(None, [self._parser, self.draw, self.solver, *self.parts.values()])
        known = {keyword for function in functions for keyword in function.keywords}
        for name in () if "aocd" in sys.modules else self._job.params.keys() - known:
            hint = suggestion(name, known) if known else f"Add `*, {name}=...` to a part."
            raise AocError(f"No function of this day takes the example's param {name!r}. {hint}")

    def call(self, function: Function) -> Any:
        arguments = self._arguments_for(function)
        started = perf_counter()
        value = self._call(function, *arguments)
        self.seconds += perf_counter() - started
        return value

    def outcome(self, part: int, value: object) -> Outcome:
        """It takes the time that has been spent since the last one."""
        if value is None:
            value = next((v for p, v in self._delivery.submitted[::-1] if p in (part, None)), None)
        if value is not None and not self._delivery.has_read:
            return Outcome(part, note=f"skipped: {self._delivery.why_unread()}")
        outcome = answered(part, value, self.seconds, self._parse_seconds)
        self.seconds = self._parse_seconds = 0.0
        return outcome

    def _call(self, function: Function, *arguments: object) -> Any:
        named = {name: v for name, v in self._job.params.items() if name in function.keywords}
        if function.extras:
            values = self._job.solution.puzzle._asdict() | {"part": self.part}
            for name in function.extras:
                named[name] = values.get(name, "part" in name and self.part == 2)
            named |= zip(function.positional, arguments, strict=False)
            arguments = ()
        with self.profiled():
            return function.function(*arguments, **named)

    def _arguments_for(self, function: Function) -> Iterable[object]:
        parser = self._parser
        if not function.input or self._form == "nothing":
            self._delivery.is_only_way = True  # a decorator may have taken its parameter
            return ()
        if not parser or (function.mentions(parser.name) and self._passes_on(function, parser)):
            return [self._raw(function)]
        raw, started = self._raw(parser), perf_counter()
        parsed = self._call(parser, raw)
        if isinstance(parsed, Iterator) and function.annotated_form == "lines":
            parsed = list(parsed)
        self._parse_seconds += perf_counter() - started
        self.seconds += perf_counter() - started
        unfilled = [name for name in function.required if name not in self._job.params]
        if isinstance(parsed, tuple) and len(parsed) == len(unfilled) > 1:
            return parsed
        return [parsed if _fits(parsed, function.annotated_form) else self._raw(function)]

    def _passes_on(self, function: Function, parser: Function) -> bool:
        """Whether it hands its own argument, or each line of it, to the parser."""
        uses = self._uses(function)
        return uses is not None and bool({parser.name, f"self.{parser.name}"} & uses.passed_to)

    def _raw(self, function: Function) -> object:
        text = self._delivery.text()
        match self._form or self._form_for(function):
            case "lines":
                return text.split("\n")
            case "file":
                return self._delivery.enter_context(self._delivery.file.open(encoding="utf-8"))
            case "path":
                is_path = function.annotation != "str" and not self._form
                return self._delivery.file if is_path else str(self._delivery.file)
        return text

    def _form_for(self, function: Function) -> str | None:
        annotated, setting = function.annotated_form, self._job.solution.argument
        name = function.input.name if function.input else ""
        if annotated in (None, "text") and (setting == "path" or name in FILE_PARAMETERS):
            return "path"  # a `str` may be either
        if annotated and not (annotated == "text" and re.search("file|path", name)):
            return annotated
        uses = None if setting == "text" else self._uses(function)
        form = uses.form if uses else None
        form = form if form == "path" else annotated or form or setting
        if not (form or (self._owner is self._module and function.name in _TEXT_BY_DEFAULT)):
            raise AocError(
                f"aoc cannot tell what {function.name} takes. Annotate it, or set `argument` "
                'to "text", "lines" or "path" in aoc.toml.'
            )
        return form

    def _uses(self, function: Function) -> Uses | None:
        """A part may be imported, or be another function's second name."""
        target = inspect.unwrap(function.function)
        outline, name = self._outline, getattr(target, "__name__", "")
        if outline.solver_class and not outline.parts:
            node = functions_in(outline.solver_class).get(function.name)
        elif not (node := outline.functions.get(function.name)) and inspect.isfunction(target):
            file = Path(target.__code__.co_filename)
            outline = Outline(file.read_bytes() if file.is_file() else b"")
            node = outline.functions.get(name)
        return Uses(outline, node) if node else None

    @cached_property
    def _outline(self) -> Outline:
        assert self._job.solution.path
        return Outline(self._job.solution.path.read_bytes(), str(self._job.solution.path))


def _is_function(value: object) -> bool:
    return callable(value) and not isinstance(value, type)


def _fits(value: object, form: str | None) -> bool:
    if form == "lines":
        is_collection = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
        return is_collection and all(isinstance(each, str) for each in value)  # type: ignore[attr-defined]
    return not form or form == "file" or isinstance(value, (str, Path) if form == "path" else str)
