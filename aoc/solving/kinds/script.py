"""A file that runs as `__main__`, gets the input in its own way, and prints its answers."""

import ast
import sys
from collections.abc import Iterator
from functools import partial
from time import perf_counter
from types import ModuleType
from typing import Any

from aoc.model.errors import AocError
from aoc.solving.arguments import Uses
from aoc.solving.intercept.delivery import Delivery
from aoc.solving.intercept.transcript import HOOK, Call, Transcript, watch_parts
from aoc.solving.jobs import Job
from aoc.solving.kinds import functions
from aoc.solving.outline import Outline, count_required, functions_in, name_of, part_names
from aoc.solving.worker.crashes import describe
from aoc.solving.worker.importing import enter_folders, package_of
from aoc.solving.worker.messages import Outcome, Printed
from aoc.solving.worker.process import Process


class _NotAFilename(BaseException):
    """The script takes an argument, but gets its input from somewhere else."""


class _Arguments(list[str]):
    """A `sys.argv` that notes whether the script looks for an argument."""

    is_consulted = False

    def __len__(self) -> int:
        self.is_consulted = True
        return super().__len__()

    def __getitem__(self, index: Any) -> Any:
        self.is_consulted |= index != 0
        return super().__getitem__(index)


def run(job: Job, process: Process) -> Iterator[Outcome]:
    assert job.solution.path
    if process.options.action == "draw":
        yield from functions.run(job._replace(parts=job.parts[:1]), process)
        return
    source = job.solution.path.read_bytes()
    script = _Script(job, process, source)
    with_path = script.seems_to_take_a_path
    script.execute(with_path=with_path)
    if not script.has_input and (with_path or script.arguments.is_consulted):
        first, script = script, _Script(job, process, source)
        script.execute(with_path=not with_path)
        script = script if script.has_input or first.delivery.has_read else first
    yield from script.outcomes()


class _Script:
    """One run of the file."""

    def __init__(self, job: Job, process: Process, source: bytes) -> None:
        self._job, self._process, self._source = job, process, source
        self._outline = outline = Outline(source, str(job.solution.path))
        scope = outline.tree if outline.parts else outline.solver_class or outline.tree
        defined = functions_in(scope)
        self._parts = {part: defined[name] for part, name in part_names(defined).items()}
        self._error: BaseException | None = None
        self.has_used_path = False

    @property
    def seems_to_take_a_path(self) -> bool:
        """Only which way is tried first depends on this."""
        for node in self._outline.nodes if b"arg" in self._source else ():
            match node:
                case ast.Subscript(value, index) if name_of(value) == "argv":
                    if ast.unparse(index) != "0":
                        return True
                case ast.Call(function, [ast.Constant(str(name)), *_]) if name[:1] != "-":
                    if name_of(function) in ("add_argument", "argument"):
                        return True
        return False

    def execute(self, *, with_path: bool) -> None:
        job, process, path = self._job, self._process, self._job.solution.path
        assert path
        tree = ast.parse(self._source, path) if self._parts else self._outline.tree
        places = {(each.lineno, each.name): part for part, each in self._parts.items()}
        found = (n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)) if places else ()
        watch_parts(
            {places[n.lineno, n.name]: n for n in found if (n.lineno, n.name) in places}, job.params
        )
        code = compile(tree, str(path), "exec", dont_inherit=True)
        with Delivery(job, process) as self.delivery:
            self.delivery.serve_script(path.parent)
            source = self._source.decode(errors="replace")
            self._transcript = Transcript(job.text, source, self.delivery, process)
            enter_folders(path, job.solution.root)
            self.arguments = _Arguments([str(path), *[str(self.delivery.file)] * with_path])
            self.delivery.set(sys, "argv", self.arguments)
            if with_path:
                self.delivery.listeners.insert(0, self._require_path_used)
            started = perf_counter()
            try:
                with process.profiled():
                    self._execute(code)
            except BaseException as error:
                self._error = error
            self._seconds = perf_counter() - started
            self._transcript.end()
        self.has_input = self.has_used_path if with_path else self.delivery.has_read

    def _execute(self, code: Any) -> None:
        solution, outline = self._job.solution, self._outline
        assert solution.path
        module = sys.modules["__main__"] = ModuleType("__main__")
        self.delivery.callback(sys.modules.update, __main__=ModuleType("__main__"))
        module.__file__ = str(solution.path)
        module.__package__ = package_of(solution.path, solution.root)
        vars(module)[HOOK] = partial(Call, self._transcript)
        try:
            exec(code, vars(module))
            if not outline.actions:
                self._start_for_its_runner(module)
            _wait_for_threads()
        except SystemExit as end:
            if end.code:
                raise

    def _start_for_its_runner(self, module: ModuleType) -> None:
        """Some files only define functions that print, for a runner of the author's to call."""
        day = functions.Day(module, self._job, self.delivery)
        has_main = day.solver and day.solver.name in ("main", "run")
        for function in [day.solver] if has_main or not day.parts else day.parts.values():
            if function:
                day.call(function)

    def _require_path_used(self, path: str | None, is_sample: bool) -> None:
        self.has_used_path |= path is not None and str(self.delivery.file) in path
        if path and not (is_sample or self.has_used_path):
            raise _NotAFilename

    def outcomes(self) -> Iterator[Outcome]:
        job, transcript = self._job, self._transcript
        printout = transcript.printout(is_complete=not self._has_more_to_print())
        second = [each.seconds for each in transcript.best_returns(2) if len(job.parts) == 2]
        seconds = {2: sum(second[-1:])} | {job.parts[0]: self._seconds - sum(second[-1:])}
        self._process.send(Printed(tuple(printout._replace(seconds=seconds))))
        error = self._error or (None if self.has_input else AocError(self.delivery.why_unread()))
        for part in job.parts:
            if part in printout.returned or part in printout.labelled:
                yield Outcome(part)
            elif form := self._form_for_uncalled(part):
                yield from functions.run(job._replace(parts=(part,)), self._process, form)
            elif not error:
                yield Outcome(part)
            elif part == job.parts[-1] or self._process.options.debug:
                raise error
            else:
                summary, traceback = describe(error, job.solution.path)
                yield Outcome(part, error=summary, traceback=traceback)

    def _form_for_uncalled(self, part: int) -> str | None:
        """What to hand a part function that the script never got to call with the input."""
        function, transcript = self._parts.get(part), self._transcript
        if not function or part in transcript.returns or part in transcript.failed:
            return None
        if not self._outline.parts or count_required(function) > 1:
            return None
        if len(transcript.forms) == 1 and "other" not in transcript.forms:
            [form] = transcript.forms
            return form if (form == "nothing") == (count_required(function) == 0) else None
        if transcript.forms or (self.delivery.has_read and not self._error):
            return None
        return self._job.solution.argument or Uses(self._outline, function).form

    def _has_more_to_print(self) -> bool:
        """Whether it crashed with a `print` still ahead, so that its last line may not be."""
        lines, entry = [], self._error and self._error.__traceback__
        while entry:
            if entry.tb_frame.f_code.co_filename == str(self._job.solution.path):
                lines.append(entry.tb_lineno)
            entry = entry.tb_next
        if not lines:
            return bool(self._error)
        loops = [n for n in self._outline.nodes if isinstance(n, ast.For | ast.While)]
        lines += [
            n.lineno for n in loops for line in lines if n.lineno <= line <= (n.end_lineno or 0)
        ]
        prints = [call for call in self._outline.calls if "print" in name_of(call.func)]
        return not prints or any((call.end_lineno or 0) >= min(lines) for call in prints)


def _wait_for_threads() -> None:
    """A script may solve in a thread, to have a larger stack."""
    if threading := sys.modules.get("threading"):
        for thread in threading.enumerate():
            is_pools = "Executor" in thread.name + type(thread).__name__
            if not (thread.daemon or is_pools or thread is threading.current_thread()):
                thread.join()
