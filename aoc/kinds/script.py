"""A file that runs as `__main__`, gets the input in its own way, and prints its answers."""

import ast
import sys
import tempfile  # noqa: F401 (each run needs it, so it is loaded once, before the forks)
from collections.abc import Iterator
from functools import partial
from types import CodeType, ModuleType

from ..model.errors import AocError
from ..running.jobs import Job
from ..running.worker.crashes import describe
from ..running.worker.importing import enter_folders, package_of
from ..running.worker.messages import Outcome, Printed
from ..running.worker.process import Process
from . import functions
from .arguments import Uses
from .delivery.command_line import CommandLine
from .delivery.delivery import Delivery
from .delivery.part_calls import HOOK, Call, compile_watched
from .delivery.transcript import Transcript
from .names import ENTRIES, part_names
from .outline import Outline, count_required, functions_in, name_of
from .own_calls import argument_is_known
from .printed import Printout


def run(job: Job, process: Process) -> Iterator[Outcome]:
    if process.options.action == "draw":
        yield from functions.run(job._replace(parts=job.parts[:1]), process)
        return
    script = _Script(job, process, with_path=None)
    if not script.has_input and (script.arguments.has_path or script.arguments.is_consulted):
        # It may want the path after all, or take its argument for something else.
        other_way = _Script(job, process, with_path=not script.arguments.has_path)
        script = other_way if other_way.has_input or script.delivery.has_read else script
    if not script.arguments.has_part:
        yield from script.outcomes(job.parts)
        return
    yield from script.outcomes(job.parts[:1])
    if job.parts[1:]:
        yield from run(job._replace(parts=job.parts[1:]), process)


class _Script:
    """One run of the file, from its start to its end or its crash."""

    def __init__(self, job: Job, process: Process, *, with_path: bool | None) -> None:
        program, path = job.program, job.program.path
        assert path
        self._job, self._process = job, process
        self._error: BaseException | None = None
        self._outline = Outline(path.read_bytes(), str(path))
        self._parts = _part_functions(self._outline, program.part)
        code = compile_watched(self._outline, str(path), self._parts, job.params)
        self.arguments = CommandLine(str(path), program.puzzle, job.parts[0], with_path=with_path)
        with Delivery(job, process) as self.delivery:
            self.delivery.serve_script(path.parent)
            enter_folders(path, program.root)
            self.arguments.install(self._outline, self.delivery)
            self._transcript = Transcript(self.delivery, self._send)
            self._transcript.is_paused = process.options.action == "profile"
            started = self._transcript.clock()
            try:
                with process.profiled():
                    self._execute(code)
            except BaseException as error:
                self._error = error
            self._seconds = self._transcript.clock() - started
            self._transcript.end()
        is_path_unread = self.arguments.has_path and not self.arguments.is_path_read
        self.has_input = self.delivery.has_read and not is_path_unread

    def _send(self, printout: Printout | None) -> None:
        part = self._job.parts[0] if self.arguments.has_part else self._only_part_in_use(printout)
        self._process.send(Printed(tuple(printout._replace(part=part)) if printout else ()))

    def _only_part_in_use(self, printout: Printout | None) -> int | None:
        """A script that sums up one of its two part functions prints that part's answer."""
        transcript = self._transcript
        called = transcript.given_a_line | transcript.returns.keys() | transcript.failed
        if not printout or printout.labelled or len(self._parts) < 2 or len(called) != 1:
            return None
        return min(transcript.called_by_item, default=None) if len(printout.last) == 1 else None

    def _execute(self, code: CodeType) -> None:
        program, outline = self._job.program, self._outline
        assert program.path
        module = sys.modules["__main__"] = ModuleType("__main__")
        self.delivery.callback(sys.modules.update, __main__=ModuleType("__main__"))
        module.__file__ = str(program.path)
        module.__package__ = package_of(program.path, program.root)
        vars(module)[HOOK] = partial(Call, self._transcript, self._job.text, outline.text)
        try:
            exec(code, vars(module))
            if not outline.actions or (not self.delivery.has_read and _has_idle_entry(outline)):
                self._start_for_its_runner(module)
            _wait_for_threads()
        except SystemExit as end:
            if end.code:
                raise

    def _start_for_its_runner(self, module: ModuleType) -> None:
        """Some files only define functions that print, for a runner of the author's to call."""
        day = functions.Day(module, self._job, self.delivery)
        has_main = day.solver and day.solver.name in ENTRIES
        for function in [day.solver] if has_main or not day.parts else day.parts.values():
            if function:
                day.call(function)

    def outcomes(self, parts: tuple[int, ...]) -> Iterator[Outcome]:
        """Their answers are chosen from the printout by the runner, which knows the examples."""
        job, transcript = self._job, self._transcript
        printout = transcript.printout(is_complete=not self._has_more_to_print())
        second = [each.seconds for each in transcript.best_returns(2) if len(parts) == 2]
        seconds = {2: sum(second[-1:])} | {parts[0]: self._seconds - sum(second[-1:])}
        self._send(printout._replace(seconds=seconds))
        error = self._error or (None if self.has_input else AocError(self.delivery.why_unread()))
        for part in parts:
            is_answered = part in printout.returned or part in printout.labelled
            if is_answered and not self._error:
                yield Outcome(part)
            elif not is_answered and (form := self._form_for_uncalled(part)) is not None:
                summary, traceback = (
                    describe(e, job.program.path) if (e := self._error) else ("", "")
                )
                for outcome in functions.run(job._replace(parts=(part,)), self._process, form):
                    yield outcome._replace(traceback=traceback or summary)
            elif not error:
                yield Outcome(part, note=self._why_unanswered(part, printout))
            elif part == job.parts[-1] or self._process.options.debug:
                raise error
            else:
                summary, traceback = describe(error, job.program.path)
                yield Outcome(part, error=summary, traceback=traceback)

    def _why_unanswered(self, part: int, printout: Printout) -> str:
        called = self._transcript.given_a_line | self._transcript.returns.keys()
        if part in self._parts and part not in called:
            return f"the script never calls {self._parts[part].name}"
        is_silent = not (printout.returned or printout.labelled or printout.last)
        return "it printed nothing that looks like an answer" if is_silent else ""

    def _form_for_uncalled(self, part: int) -> str | None:
        """What to hand a part function that the script never got to call with the input."""
        function, transcript = self._parts.get(part), self._transcript
        if not function or part in transcript.returns or part in transcript.failed:
            return None
        if transcript.called_by_item or self._outline.solver_class or count_required(function) > 1:
            return None
        is_used = transcript.returns or not self.has_input or self._error
        if is_used and argument_is_known(self._outline, function, self._job.program.argument):
            return ""
        if len(transcript.forms) == 1 and "other" not in transcript.forms:
            [form] = transcript.forms
            return form if (form == "nothing") == (count_required(function) == 0) else None
        if transcript.forms or (self.delivery.has_read and not self._error):
            return None
        return self._job.program.argument or Uses(self._outline, function).form

    def _has_more_to_print(self) -> bool:
        """Whether it crashed with a `print` still ahead, so that its last line may not be."""
        lines, entry = [], self._error and self._error.__traceback__
        while entry:
            if entry.tb_frame.f_code.co_filename == str(self._job.program.path):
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


def _part_functions(outline: Outline, only_part: int | None) -> dict[int, ast.FunctionDef]:
    """Those whose returned values count. In a file for one part, that may be its `solve`."""
    defined = functions_in(outline.tree if outline.parts else outline.solver_class or outline.tree)
    found = {part: defined[name] for part, name in part_names(defined).items()}
    if not found and only_part and outline.solver and outline.solver.name not in ENTRIES:
        return {only_part: outline.solver}
    return found


def _has_idle_entry(outline: Outline) -> bool:
    """Whether there is a `main` that the file itself never calls."""
    return bool((outline.functions.keys() & ENTRIES) - {each.id for each in outline.names_read})


def _wait_for_threads() -> None:
    """A script may solve in a thread, to have a larger stack."""
    if threading := sys.modules.get("threading"):
        for thread in threading.enumerate():
            is_pools = "Executor" in thread.name + type(thread).__name__
            if not (thread.daemon or is_pools or thread is threading.current_thread()):
                thread.join()
