"""Seeing tasks through, however their workers behave."""

import sys
from collections import deque

from aoc.solving.worker.crashes import running_line
from aoc.solving.worker.messages import Outcome, Task
from aoc.solving.worker.scratch import Scratch

if sys.platform == "linux":
    from aoc.solving.worker.forked import Worker
else:
    from aoc.solving.worker.spawned import Worker


class _Seat:
    """A worker, and what it has told us about itself."""

    def __init__(self, task: Task) -> None:
        self.worker = Worker(task)
        self.scratch: Scratch | None = None
        self.libraries: list[str] = []
        self.is_loaded = self.is_clean = False

    def outcomes(self) -> list[Outcome]:
        found = []
        for kind, content in self.worker.receive():
            if kind == "scratch":
                self.scratch = Scratch(content)
            elif kind == "libraries":
                self.libraries = content
            elif kind == "outcome":
                found.append(Outcome(*content))
            self.is_loaded |= kind == "loaded"
            self.is_clean |= kind == "clean"
        return found

    def stop(self) -> None:
        self.outcomes()  # a message may yet name the scratch folder
        self.worker.stop()
        if self.scratch:
            self.scratch.remove()


class Crew:
    """The workers that are alive. Every task of one crew has the same options."""

    def __init__(self) -> None:
        self._all: set[_Seat] = set()
        self._idle: list[_Seat] = []
        self._libraries: list[str] = []

    def assign(self, task: Task) -> _Seat:
        # A `solve` callable reaches its worker by the fork, since it may not pickle.
        if self._idle and not task.solution.solve:
            seat = self._idle.pop()
            seat.is_loaded = seat.is_clean = False
            seat.worker.send(task)
        else:
            while self._libraries:
                Worker.preload(self._libraries.pop())
            self._all.add(seat := _Seat(task))
        return seat

    def release(self, seat: _Seat) -> None:
        if seat.is_clean and seat.worker.exit_code() is None:
            self._idle.append(seat)
        else:
            self._all.discard(seat)
            self._libraries += seat.libraries
            seat.stop()

    def dismiss(self) -> None:
        self._idle.clear()
        while self._all:
            self._all.pop().stop()


class Run:
    """A task in progress. If a part takes its worker down, the next part gets a new one."""

    def __init__(self, task: Task, crew: Crew) -> None:
        self.outcomes: deque[Outcome] = deque()
        self._task, self._crew = task, crew
        self._remaining = list(task.parts)
        self._seat: _Seat | None = crew.assign(task)
        self._is_waiting = False

    @property
    def is_active(self) -> bool:
        return bool(self._remaining)

    @staticmethod
    def advance(runs: "list[Run]", timeout: float) -> bool:
        """Wait until a worker has news or the time is up, and collect it. False if none had."""
        seats = [run._resume() for run in runs]
        has_news = Worker.wait_for_any([seat.worker for seat in seats], timeout)
        for run, seat in zip(runs, seats, strict=True):
            run._collect(seat)
        return has_news

    def stop(self) -> None:
        if self._seat:
            self._crew.release(self._seat)
            self._seat = None

    def _resume(self) -> _Seat:
        if not self._seat:
            self._seat = self._crew.assign(self._task._replace(parts=tuple(self._remaining)))
        elif self._is_waiting:
            self._seat.worker.send(None)
        self._is_waiting = False
        return self._seat

    def _collect(self, seat: _Seat) -> None:
        exit_code = seat.worker.exit_code()  # first, so that no last message is missed
        for outcome in seat.outcomes():
            if outcome.part in self._remaining:
                self._remaining.remove(outcome.part)
                self.outcomes.append(outcome)
                self._is_waiting = self._task.options.shares_terminal
        if exit_code is None and self._remaining:
            if seat.scratch:
                seat.scratch.stem_flood()
            return
        # What died before the day was loaded would die again for the next part.
        for part in self._remaining[: 1 if seat.is_loaded else None]:
            self._remaining.remove(part)
            self.outcomes.append(self._death(part, exit_code or 0, seat))
        if seat.scratch:
            self.outcomes[-1] = self.outcomes[-1]._replace(output=seat.scratch.take_output())
        self.stop()

    def _death(self, part: int, exit_code: int, seat: _Seat) -> Outcome:
        dump = seat.scratch.stack_dump() if seat.scratch else ""
        if dump.startswith("Timeout"):
            limit = self._task.options.timeout
            error = f"timed out after {limit:g} s{running_line(dump)}"
            return Outcome(part, seconds=limit, error=error, timed_out=True)
        if exit_code >= 0:
            return Outcome(part, error=f"the solver exited with status {exit_code}")
        from signal import strsignal

        return Outcome(part, error=f"the solver died ({strsignal(-exit_code)}){running_line(dump)}")
