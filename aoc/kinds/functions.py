"""A module's functions, or a class's methods, each called with the argument that it asks for."""

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from time import perf_counter
from types import FrameType, ModuleType
from typing import Any

from ..model.errors import AocError, suggestion
from ..model.picture import to_picture
from ..running.jobs import Job
from ..running.worker.importing import import_day
from ..running.worker.libraries import is_library
from ..running.worker.messages import Outcome
from ..running.worker.process import Process, answered
from .delivery.delivery import Delivery
from .names import PARSERS, SOLVERS, part_names, solver_class
from .signatures import Function

_TEXT_BY_DEFAULT = "part", "sol", "parse", "draw"  # in a function's name


def run(job: Job, process: Process) -> Iterator[Outcome]:
    program, part = job.program, job.parts[0]
    with Delivery(process.channel, process) as delivery:
        if program.kind.reads_for_itself:
            delivery.serve_script()
        if not program.kind.runs_itself:  # so no main block will be asked
            process.counts_prints = partial(_note_early_print, process, delivery)
        with delivery.as_for_a_script(only_if=program.kind.runs_itself):
            module = _import(job)
        caller = Caller(module, process, delivery)
        caller.check_params()
        process.counts_prints = delivery.counts_prints
        if process.options.draw:
            if not caller.draw:
                raise AocError("This day has no `draw` function.")
            yield Outcome(part, picture=to_picture(caller.call(caller.draw)))
        elif caller.parts:
            yield from (caller.solve(each) for each in job.parts)
        elif caller.solver:
            yield from caller.solve_both(caller.solver)


def _note_early_print(process: Process, delivery: Delivery) -> bool:
    """A decorator may run its part at once, with other values than aoc would give it."""
    if delivery.counts_prints():
        process.channel.note("printed on import")
    return False


def _import(job: Job) -> ModuleType:
    """A script's top level may fail after one part, as when it is told not to submit."""
    program = job.program
    assert program.path
    try:
        return import_day(program.path, program.root)
    except Exception as error:
        for frame in () if program.kind.is_called else _frames_of(error):
            names = frame.f_globals
            if names.get("__file__") == str(program.path) and job.parts[0] in part_names(names):
                vars(module := ModuleType(names["__name__"])).update(names)
                return module
        raise


class Caller:
    """A day's module, ready to be called on one input."""

    def __init__(self, module: ModuleType, process: Process, delivery: Delivery) -> None:
        self._module, self._process, self._delivery = module, process, delivery
        self._job = process.channel.order.job
        self._seconds = self._parse_seconds = 0.0
        self._called: list[Function] = []
        self._part = self._job.parts[0]
        self._owner: object = module
        names = [name for name, value in vars(module).items() if callable(value)]
        classes = {name: c for name in names if inspect.isclass(c := vars(module)[name])}
        parts = part_names(name for name in names if name not in classes)
        own = {name: vars(c) for name, c in classes.items() if c.__module__ == module.__name__}
        if not parts and (name := solver_class(own)):
            self._owner = self._instance_of(classes[name])
            parts = part_names(names := list(own[name]))
        self.parts = {part: self._function(name) for part, name in parts.items()}
        self.draw, parser = self._first(["draw"], names), self._first(PARSERS, names)
        self.solver = None if self.parts else self._first(SOLVERS, names)
        self._parser = parser if parser and parser.input and not self._is_borrowed(parser) else None

    def _first(self, choices: Iterable[str], names: list[str]) -> Function | None:
        return next((self._function(name) for name in choices if name in names), None)

    def _function(self, name: str) -> Function:
        return Function(name, getattr(self._owner, name), self._module)

    def _instance_of(self, owner: type) -> object:
        constructor = Function(owner.__name__, owner, self._module)
        wanted = [self._raw(constructor)] if constructor.required else []
        instance = self._call(constructor, *wanted)
        self._parse_seconds = self._seconds
        return instance

    def _is_borrowed(self, parser: Function) -> bool:
        """Whether it comes from a library, as after `from parse import parse`."""
        home = inspect.getmodule(parser.function)
        return home is not self._module and is_library(getattr(home, "__file__", None) or "")

    def check_params(self) -> None:
        functions = [*self._called, self._parser, self.draw, self.solver, *self.parts.values()]
        known = {keyword for each in filter(None, functions) for keyword in each.keywords}
        for name in () if "aocd" in sys.modules else self._job.params.keys() - known:
            hint = suggestion(name, known) if known else f"Add `*, {name}=...` to a part."
            raise AocError(f"No function of this day takes the example's param {name!r}. {hint}")

    def solve(self, part: int) -> Outcome:
        self._part = part
        if not (function := self.parts.get(part)):
            return Outcome(part)
        if unset := " and ".join(name for name in function.unset if name not in self._job.params):
            return Outcome(part, note=f"set {unset} to the real puzzle's value first")
        return self._outcome(part, self.call(function))

    def solve_both(self, solver: Function) -> Iterator[Outcome]:
        if any("part" in name for name in solver.extras):
            for part in self._job.parts:
                self._part = part
                yield self._outcome(part, self.call(solver))
            return
        values = _answers_in(self.call(solver), self._job.program.part)
        for part in range(1, self._job.parts[-1] + 1):
            value = self._timed(partial(next, values))
            if part in self._job.parts:
                yield self._outcome(part, value)

    def call(self, function: Function) -> Any:
        if not function.input:
            self._delivery.serve_script()  # a decorator may have taken its parameter
            return self._call(function)
        if not self._parser:
            return self._call(function, self._raw(function))
        try:
            return self._call(function, *self._parsed_for(function, self._parser))
        except Exception as error:
            if not _was_raised_in(self._parser, error):
                raise
            if _was_raised_in(function, error):  # it calls the parser by itself
                return self._call(function, self._raw(function))
            failure = error
        return self._call_to_parse_for_itself(function, self._parser, failure)

    def _parsed_for(self, function: Function, parser: Function) -> Iterable[object]:
        parsed = self._call(parser, self._raw(parser))
        self._parse_seconds = self._seconds
        if isinstance(parsed, Iterator) and function.annotated_form == "lines":
            parsed = list(parsed)
        unfilled = [name for name in function.required if name not in self._job.params]
        if isinstance(parsed, tuple) and len(parsed) == len(unfilled) > 1:
            return parsed
        return [parsed if _fits(parsed, function.annotated_form) else self._raw(function)]

    def _call_to_parse_for_itself(
        self, function: Function, parser: Function, failure: Exception
    ) -> Any:
        """The parser has failed. That is no fault of its own if the part calls it by itself."""
        calls: list[None] = []

        def counted(*arguments: object, **options: object) -> Any:
            calls.append(None)
            return parser.function(*arguments, **options)

        setattr(self._owner, parser.name, counted)
        self._seconds = self._parse_seconds = 0.0
        try:
            value = self._call(function, self._raw(function))
        except Exception:
            if calls:
                raise
        if not calls:
            raise failure
        return value

    def _call(self, function: Function, *arguments: object) -> Any:
        named = {name: v for name, v in self._job.params.items() if name in function.keywords}
        self._called.append(function)
        if function.extras:
            values = self._job.program.puzzle._asdict() | {"part": self._part}
            for name in function.extras:
                named[name] = values.get(name, "part" in name and self._part == 2)
            named |= zip(function.positional, arguments, strict=False)
            arguments = ()
        return self._timed(partial(function.function, *arguments, **named))

    def _timed(self, work: Callable[[], Any]) -> Any:
        started = perf_counter()
        value = work()
        self._seconds += perf_counter() - started
        return value

    def _outcome(self, part: int, value: object) -> Outcome:
        """It takes the time that has been spent since the last one."""
        self._delivery.has_read()
        kind = self._job.program.kind
        if not (kind.is_for_aoc and part in kind.parts):  # `import *` may bring another day's
            sizes = (name for function in self._called for name in function.sizes)
            self._process.channel.note("for another runner", " ".join(sizes))
        outcome = answered(part, value, self._seconds, self._parse_seconds)
        self._seconds = self._parse_seconds = 0.0
        return outcome

    def _raw(self, function: Function) -> object:
        match self._form_for(function):
            case "lines":
                return self._delivery.text().split("\n")
            case "file":
                return self._delivery.enter_context(open(self._delivery.path(), encoding="utf-8"))
            case "path" if function.annotated_form == "path":
                return Path(self._delivery.path())
            case "path":
                return self._delivery.path()
        return self._delivery.text()

    def _form_for(self, function: Function) -> str:
        annotated, setting = function.annotated_form, self._job.program.settings.argument
        if annotated == "text" and setting == "path":
            return setting  # a `str` may be either
        if form := annotated or setting:
            return form
        is_usual = any(word in function.name.lower() for word in _TEXT_BY_DEFAULT)
        may_assume = self._owner is self._module and self._process.channel.order.may_assume_text
        if not (is_usual and may_assume):
            raise AocError(
                f"aoc cannot tell what {function.name} takes. Annotate it, or set `argument` "
                'to "text", "lines", "path" or "file" in aoc.toml.'
            )
        self._process.channel.note("assumed text", function.name)
        if function.input and function.input.annotation is not function.input.empty:
            self._process.channel.note("for another runner")  # it asks for some other type
        return "text"


def _frames_of(error: Exception) -> list[FrameType]:
    from traceback import walk_tb

    return [frame for frame, _ in walk_tb(error.__traceback__)]


def _was_raised_in(function: Function, error: Exception) -> bool:
    code = getattr(inspect.unwrap(function.function), "__code__", None)
    return any(frame.f_code is code for frame in _frames_of(error))


def _answers_in(value: object, only_part: int | None) -> Iterator[object]:
    """What one function gives for the two parts, which a generator works out in turn."""
    if isinstance(value, Iterator) or (isinstance(value, tuple | list) and len(value) == 2):
        return chain(value, repeat(None))
    return iter([None, value] if only_part == 2 else [value, None])


def _fits(value: Any, form: str | None) -> bool:
    if form == "lines":
        is_collection = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
        return is_collection and all(isinstance(each, str) for each in value)
    return not form or form == "file" or isinstance(value, (str, Path) if form == "path" else str)
