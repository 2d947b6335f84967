"""What happens inside a worker: a solution meets an input, and each part's outcome is sent."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from aoc.model.errors import AocError
from aoc.model.picture import to_picture
from aoc.solving.answers import to_answer
from aoc.solving.worker.calling import Day
from aoc.solving.worker.crashes import describe
from aoc.solving.worker.importing import forget_modules_under, import_day
from aoc.solving.worker.messages import Message, Outcome, Task
from aoc.solving.worker.process import Process, peak_bytes
from aoc.solving.worker.reuse import Footprint, slow_libraries

_HOTTEST = 10
_WORTH_A_NEW_PROCESS = 1.0  # seconds of solving; its garbage is then quickest freed by a kill

PartRunner = Callable[[int], Outcome]


def serve(task: Task, send: Callable[[Message], None], receive: Callable[[], Any]) -> None:
    """Run tasks for as long as the runner sends them."""
    process = Process(task.options, send)
    if task.solution.root and not task.solution.solve:
        forget_modules_under(task.solution.root)  # a plugin or a test may have imported helpers
    while True:
        Context().run(_Server(task, process, send, receive).run)
        task = receive()


class _Server:
    def __init__(
        self,
        task: Task,
        process: Process,
        send: Callable[[Message], None],
        receive: Callable[[], object],
    ) -> None:
        self._task, self._process, self._send, self._receive = task, process, send, receive
        self._footprint: Footprint | None = None
        process.token = task.token

    def run(self) -> None:
        task, started = self._task, perf_counter()
        self._process.start_timer()
        try:
            run_part = self._call_solve() if task.solution.solve else self._load_day()
        except BaseException as error:
            run_part = partial(self._failure, error)
        for part in task.parts:
            try:
                outcome = run_part(part)
            except BaseException as error:
                outcome = self._failure(error, part)
            for stream in sys.stdout, sys.stderr:
                with suppress(Exception):  # the solver may have closed or replaced it
                    stream.flush()
            self._process.stop_timer()
            is_last = part == task.parts[-1]
            is_quick = perf_counter() - started < _WORTH_A_NEW_PROCESS
            if is_last and is_quick and self._footprint and self._footprint.undo():
                self._send(("clean", None))
            elif is_last:
                self._send(("libraries", slow_libraries()))
            self._send(("outcome", tuple(outcome._replace(peak_bytes=peak_bytes()))))
            if not is_last:
                if task.options.shares_terminal:
                    self._receive()  # the row comes before the next part's prints
                self._process.start_timer()

    def _load_day(self) -> PartRunner:
        task = self._task
        assert task.solution.path
        self._footprint = Footprint(task.solution.path)
        module = import_day(task.solution.path, task.solution.root)
        day = Day(module, task.text, task.solution.argument, self._input_file)
        day.check_params(task.params)
        if len(task.parts) > 1:
            self._send(("loaded", None))
        return partial(self._draw if task.options.action == "draw" else self._run_part, day)

    def _run_part(self, day: Day, part: int) -> Outcome:
        params = self._task.params
        if not (function := day.parts[part]):
            return Outcome(part)
        if not function.input:
            reason = f"{function.name} takes no input, so its answer would not be for this one"
            return Outcome(part, note=f"skipped: {reason}")
        if self._task.options.action == "profile":
            return _profile(lambda: function(day.argument_for(function, params)[0], params), part)
        argument, parse_seconds = day.argument_for(function, params)
        started = perf_counter()
        value = function(argument, params)
        return _solved(part, value, perf_counter() - started + parse_seconds, parse_seconds)

    def _draw(self, day: Day, part: int) -> Outcome:
        if not day.draw:
            raise AocError("This day has no `draw` function.")
        argument, _ = day.argument_for(day.draw, self._task.params)
        return Outcome(part, to_picture(day.draw(argument, self._task.params)))

    def _call_solve(self) -> PartRunner:
        """Call as aocd's runner does: once for both parts, in a folder that holds `input.txt`."""
        task = self._task
        assert task.solution.solve
        if task.options.action == "draw":
            raise AocError("This solver does not draw.")
        os.chdir(self._input_file().parent)
        if task.params:
            import json

            os.environ["AOCD_EXTRA"] = json.dumps(task.params, default=str)
        year, day = task.solution.puzzle
        call = partial(task.solution.solve, year=year, day=day, data=task.text)
        if task.options.action == "profile":
            return partial(_profile, call)
        started = perf_counter()
        one, two = call()
        seconds = {task.parts[0]: perf_counter() - started}
        return lambda part: _solved(part, one if part == 1 else two, seconds.get(part, 0.0), 0.0)

    def _failure(self, error: BaseException, part: int) -> Outcome:
        self._footprint = None
        summary, traceback = describe(error, self._task.solution.path)
        return Outcome(part, error=summary, traceback=traceback)

    def _input_file(self) -> Path:
        path = self._process.scratch / "work" / "input.txt"
        path.parent.mkdir(exist_ok=True)
        # A saved file ends in a newline, but the one that aocd's runner lays down does not.
        ending = "" if self._task.solution.solve else "\n"
        path.write_text(self._task.text + ending, encoding="utf-8", newline="\n")
        return path


def _solved(part: int, value: object, seconds: float, parse_seconds: float) -> Outcome:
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
