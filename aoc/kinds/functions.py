"""A module's functions, or a class's methods, each called with the argument that it wants."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cache, cached_property, partial
from itertools import chain, repeat
from pathlib import Path
from time import perf_counter
from types import ModuleType
from typing import Any

from ..model.errors import AocError, suggestion
from ..model.picture import to_picture
from ..running.jobs import Job
from ..running.worker.importing import import_day
from ..running.worker.libraries import is_library
from ..running.worker.messages import SUBMITTED, Outcome
from ..running.worker.process import Process, answered
from .arguments import Uses
from .delivery.delivery import Delivery
from .names import FILE_PARAMETERS, PARSERS, SOLVERS, USUAL_NAMES, part_names
from .outline import Outline, functions_in
from .signatures import Function

_TEXT_BY_DEFAULT = {*USUAL_NAMES[1], *USUAL_NAMES[2], *PARSERS, "draw", "solve"}
_CALLED_OTHERWISE = "the main block calls this part differently, and may get another answer"
# A day's examples share a process, so its source is read once for all of them.
_outline_of, _uses_in = cache(Outline), cache(Uses)


def run(job: Job, process: Process, form: str | None = None) -> Iterator[Outcome]:
    """A script's run may show the `form` that its parts take, or leave it "" as for any day."""
    program, part = job.program, job.parts[0]
    assert program.path
    with Delivery(job, process) as delivery:
        if program.reads_for_itself or form is not None:
            delivery.serve_script(program.path.parent)
        else:
            delivery.serve_files(is_only_way=False)
        day = Day(import_day(program.path, program.root), job, delivery, form)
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
        elif day.solver and not day.parts:
            yield from _solve_both(day, day.solver, job)


def _solve_both(day: "Day", solver: Function, job: Job) -> Iterator[Outcome]:
    if any("part" in name for name in solver.extras):
        for part in job.parts:
            day.part = part
            yield day.outcome(part, day.call(solver))
        return
    values = _answers_in(day.call(solver), job.program.part)
    for part in range(1, job.parts[-1] + 1):
        value = day.timed(partial(next, values))
        if part in job.parts:
            yield day.outcome(part, value)


def _answers_in(value: object, only_part: int | None) -> Iterator[object]:
    """What one function gives for the two parts, which a generator works out in turn."""
    if isinstance(value, Iterator) or (isinstance(value, tuple | list) and len(value) == 2):
        return chain(value, repeat(None))
    return iter([None, value] if only_part == 2 else [value, None])


class Day:
    """A day module, ready to be called on one input."""

    def __init__(
        self, module: ModuleType, job: Job, delivery: Delivery, form: str | None = None
    ) -> None:
        self._module, self._job, self._delivery, self._form = module, job, delivery, form
        self._seconds = self._parse_seconds = 0.0
        self.profiled: Callable[[], AbstractContextManager[None]] = nullcontext
        self.part = job.parts[0]
        self._owner: object = module
        names = [name for name, value in vars(module).items() if callable(value)]
        parts = part_names(name for name in names if not inspect.isclass(getattr(module, name)))
        if not parts and (solver_class := self._outline.solver_class):
            self._owner = self._instance_of(getattr(module, solver_class.name))
            parts = part_names(names := list(functions_in(solver_class)))
        self.parts = {part: self._function(name) for part, name in parts.items()}
        self.draw, parser = self._first(["draw"], names), self._first(PARSERS, names)
        is_needed = not self.parts or job.program.kind == "script"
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
        instance = self._call(constructor, *wanted)
        self._parse_seconds = self._seconds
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
        return self._call(function, *self._arguments_for(function))

    def timed(self, work: Callable[[], Any]) -> Any:
        with self.profiled():
            started = perf_counter()
            value = work()
            self._seconds += perf_counter() - started
        return value

    def outcome(self, part: int, value: object) -> Outcome:
        """It takes the time that has been spent since the last one."""
        reading = SUBMITTED if value is None and self._delivery.submitted else ""
        if reading:
            value = next((v for p, v in self._delivery.submitted[::-1] if p in (part, None)), None)
        if value is not None and not self._delivery.has_read:
            return Outcome(part, note=f"skipped: {self._delivery.why_unread()}")
        outcome = answered(part, value, self._seconds, self._parse_seconds)
        self._seconds = self._parse_seconds = 0.0
        doubt = _CALLED_OTHERWISE if part in self._job.program.called_otherwise else ""
        return outcome._replace(reading=reading, doubt=doubt)

    def _call(self, function: Function, *arguments: object) -> Any:
        named = {name: v for name, v in self._job.params.items() if name in function.keywords}
        if function.extras:
            values = self._job.program.puzzle._asdict() | {"part": self.part}
            for name in function.extras:
                named[name] = values.get(name, "part" in name and self.part == 2)
            named |= zip(function.positional, arguments, strict=False)
            arguments = ()
        return self.timed(partial(function.function, *arguments, **named))

    def _arguments_for(self, function: Function) -> Iterable[object]:
        parser = self._parser
        if not function.input or self._form == "nothing":
            self._delivery.is_only_way = True  # a decorator may have taken its parameter
            return ()
        if not parser or (function.mentions(parser.name) and self._passes_on(function, parser)):
            return [self._raw(function)]
        parsed = self._call(parser, self._raw(parser))
        self._parse_seconds = self._seconds
        if isinstance(parsed, Iterator) and function.annotated_form == "lines":
            parsed = list(parsed)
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
        annotated, setting = function.annotated_form, self._job.program.argument
        name = function.input.name if function.input else ""
        if annotated in (None, "text") and (setting == "path" or name in FILE_PARAMETERS):
            return "path"  # a `str` may be either
        if annotated and not (annotated == "text" and re.search("file|path", name)):
            return annotated
        is_usual = self._owner is self._module and function.name in _TEXT_BY_DEFAULT
        needs_proof = is_usual and function.name != "solve" and self._job.program.kind != "script"
        uses = self._uses(function)
        shown = (uses.sure_form if needs_proof else uses.form) if uses else None
        form = shown if shown in ("path", "file") else annotated or setting or shown
        if not (form or is_usual):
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
            outline = _outline_of(file.read_bytes() if file.is_file() else b"")
            node = outline.functions.get(name)
        return _uses_in(outline, node) if node else None

    @cached_property
    def _outline(self) -> Outline:
        assert self._job.program.path
        return _outline_of(self._job.program.path.read_bytes(), str(self._job.program.path))


def _fits(value: Any, form: str | None) -> bool:
    if form == "lines":
        is_collection = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
        return is_collection and all(isinstance(each, str) for each in value)
    return not form or form == "file" or isinstance(value, (str, Path) if form == "path" else str)
