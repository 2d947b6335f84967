"""What happens inside a worker: one solution meets one input, and the process ends."""

import faulthandler
import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from time import perf_counter
from types import ModuleType
from typing import Any, TextIO

from aoc.model.errors import AocError
from aoc.model.picture import to_picture
from aoc.solving.answers import to_answer
from aoc.solving.worker.calling import Day
from aoc.solving.worker.crashes import describe
from aoc.solving.worker.importing import forget_package, import_day
from aoc.solving.worker.messages import OUTPUT_FILE, STACK_FILE, Message, Outcome, Task

_HOTTEST = 10


def serve(task: Task, send: Callable[[Message], None], wait: Callable[[], object]) -> None:
    """Run the task, and send an outcome for each part. `wait` blocks until the runner says go."""
    _Server(task, send, wait).run()


class _Server:
    def __init__(
        self, task: Task, send: Callable[[Message], None], wait: Callable[[], object]
    ) -> None:
        self._task, self._send, self._wait = task, send, wait
        self._options = task.options

    def run(self) -> None:
        self._set_up_process()
        solution = self._task.solution
        self._start_timer()
        try:
            solvers = self._call_solve() if solution.solve else self._load_day()
        except BaseException as error:
            solvers = dict.fromkeys(self._task.parts, partial(self._failure, error))
        for part in self._task.parts:
            try:
                outcome = solvers[part](part)
            except BaseException as error:
                outcome = self._failure(error, part)
            for stream in sys.stdout, sys.stderr:
                with suppress(Exception):  # the solver may have closed or replaced it
                    stream.flush()
            if self._options.timeout:
                faulthandler.cancel_dump_traceback_later()
            self._send(("outcome", tuple(outcome._replace(peak_bytes=_peak_bytes()))))
            if self._options.shares_terminal:
                self._wait()  # the row comes before the next part's prints
            if part != self._task.parts[-1]:
                self._start_timer()

    def _load_day(self) -> dict[int, Callable[[int], Outcome]]:
        task = self._task
        assert task.solution.path
        module = import_day(task.solution.path, task.solution.root)
        day = Day(module, task.text, task.solution.argument, lambda: self._input_file)
        day.check_params(task.params)
        self._send(("loaded", None))
        return dict.fromkeys(task.parts, partial(self._run_part, day))

    def _run_part(self, day: Day, part: int) -> Outcome:
        params = self._task.params
        if self._options.action == "draw":
            if not day.draw:
                raise AocError("This day has no `draw` function.")
            return Outcome(
                part, to_picture(day.draw(day.argument_for(day.draw, params)[0], params))
            )
        if not (function := day.parts[part]):
            return Outcome(part)
        if not function.input:
            reason = f"{function.name} takes no input, so its answer would not be for this one"
            return Outcome(part, note=f"skipped: {reason}")
        if self._options.action == "profile":
            return _profile(lambda: function(day.argument_for(function, params)[0], params), part)
        argument, parse_seconds = day.argument_for(function, params)
        started = perf_counter()
        value = function(argument, params)
        return _solved(value, perf_counter() - started + parse_seconds, parse_seconds, part)

    def _call_solve(self) -> dict[int, Callable[[int], Outcome]]:
        """Call as aocd's runner does: once for both parts, in a folder that holds `input.txt`."""
        task = self._task
        assert task.solution.solve
        os.chdir(self._input_file.parent)
        if task.params:
            import json

            os.environ["AOCD_EXTRA"] = json.dumps(task.params, default=str)
        year, day = task.solution.puzzle
        call = partial(task.solution.solve, year=year, day=day, data=task.text)
        if self._options.action == "profile":
            return {task.parts[0]: partial(_profile, call)}
        if self._options.action == "draw":
            raise AocError("This solver does not draw.")
        started = perf_counter()
        one, two = call()
        times = {task.parts[0]: perf_counter() - started}
        values = {1: one, 2: two}
        return {part: partial(_solved, values[part], times.get(part, 0.0), 0.0) for part in values}

    def _failure(self, error: BaseException, part: int) -> Outcome:
        summary, traceback = describe(error, self._task.solution.path)
        return Outcome(part, error=summary, traceback=traceback)

    def _set_up_process(self) -> None:
        gc.enable()
        sys.modules["__main__"] = ModuleType("__main__")  # or a spawned pool would run ours
        sys.breakpointhook = partial(self._break, sys.breakpointhook)
        _lend_token_to_aocd(self._task.token)
        if not self._options.shares_terminal:
            is_kept = self._options.output == "capture"
            sink = self._scratch / OUTPUT_FILE if is_kept else os.devnull
            os.dup2(os.open(sink, os.O_WRONLY | os.O_CREAT | os.O_APPEND), 1)
            os.dup2(1, 2)
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        # pytest and multiprocessing put other objects here, with which pdb cannot work.
        sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
        if sys.stdin and sys.stdin.closed:
            sys.stdin = open(0, closefd=False)  # noqa: SIM115
        if sys.__stdout__:
            sys.__stdout__.reconfigure(line_buffering=True)  # a kill must not swallow prints

    def _start_timer(self) -> None:
        # faulthandler's thread needs no GIL, so it also stops a runaway regex or C loop.
        if self._options.timeout:
            faulthandler.enable(self._stack_file)
            faulthandler.dump_traceback_later(
                self._options.timeout, exit=True, file=self._stack_file
            )

    def _break(self, debugger: Callable[..., object], *args: Any, **keywords: Any) -> None:
        faulthandler.cancel_dump_traceback_later()
        if debugger is not sys.__breakpointhook__ or os.environ.get("PYTHONBREAKPOINT"):
            debugger(*args, **keywords)
            return
        import pdb

        pdb.Pdb().set_trace(sys._getframe(1))  # stop in the solver, not here

    @cached_property
    def _scratch(self) -> Path:
        """A private folder, which the runner removes however we end."""
        from tempfile import mkdtemp

        folder = mkdtemp(prefix="aoc-")
        self._send(("scratch", folder))
        return Path(folder)

    @cached_property
    def _stack_file(self) -> TextIO:
        return (self._scratch / STACK_FILE).open("w")

    @cached_property
    def _input_file(self) -> Path:
        path = self._scratch / "work" / "input.txt"
        path.parent.mkdir()
        # A saved file ends in a newline, but the one that aocd's runner lays down does not.
        ending = "" if self._task.solution.solve else "\n"
        path.write_text(self._task.text + ending, encoding="utf-8", newline="\n")
        return path


def _solved(value: object, seconds: float, parse_seconds: float, part: int) -> Outcome:
    answer = to_answer(value)
    return Outcome(part, answer and tuple(answer), seconds, parse_seconds)


def _profile(call: Callable[[], object], part: int) -> Outcome:
    """The functions with the most time of their own: seconds, calls, name, file and line."""
    from cProfile import Profile

    with Profile() as profile:
        call()
    profile.create_stats()
    ours = os.path.dirname(__file__)
    rows = [
        (own_time, calls, name, file, line)
        for (file, line, name), (_, calls, own_time, *_) in profile.stats.items()
        if not file.startswith(ours) and "Profile" not in file + name
    ]
    return Outcome(part, sorted(rows, reverse=True)[:_HOTTEST])


def _lend_token_to_aocd(token: str | None) -> None:
    """Keep the token out of the environment, which gets printed, until aocd is imported."""
    os.environ.pop("AOC_SESSION", None)

    class Lender:
        def find_spec(self, name: str, *_: object) -> None:
            if token and name == "aocd":
                os.environ["AOC_SESSION"] = token

    sys.meta_path.insert(0, Lender())
    forget_package("aocd")  # the runner's copy, if it has fetched anything


def _peak_bytes() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
