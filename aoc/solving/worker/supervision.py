"""Seeing one task through, however its worker behaves."""

import os
import sys
from collections import deque
from pathlib import Path

from aoc.solving.worker.crashes import running_line
from aoc.solving.worker.messages import OUTPUT_FILE, STACK_FILE, Outcome, Task

if sys.platform == "linux":
    from aoc.solving.worker.forked import Worker
else:
    from aoc.solving.worker.spawned import Worker

_FLOOD_BYTES = 2**20
_KEPT_BYTES = 4000
_KEPT_LINES = 20


class Run:
    """A task in progress. If a part takes its worker down, the next part gets a new one."""

    def __init__(self, task: Task) -> None:
        self.outcomes: deque[Outcome] = deque()
        self._task = task
        self._remaining = list(task.parts)
        self._worker: Worker | None = None
        self._scratch: Path | None = None
        self._is_loaded = self._flooded = self._is_waiting = False
        self._start()

    @property
    def is_active(self) -> bool:
        return bool(self._remaining)

    @staticmethod
    def advance(runs: "list[Run]", timeout: float) -> bool:
        """Wait until a worker has news or the time is up, and collect it. False if none had."""
        for run in runs:
            run._resume()
        has_news = Worker.wait_for_any([run._worker for run in runs if run._worker], timeout)
        for run in runs:
            run._collect()
        return has_news

    def stop(self) -> None:
        if self._worker:
            self._read_messages()  # one of them may name the scratch folder
            self._worker.stop()
            self._worker = None
        if self._scratch:
            from shutil import rmtree

            rmtree(self._scratch, ignore_errors=True)
            self._scratch = None

    def _start(self) -> None:
        self._is_loaded = self._flooded = self._is_waiting = False
        self._worker = Worker(self._task._replace(parts=tuple(self._remaining)))

    def _resume(self) -> None:
        if not self._worker:
            self._start()
        elif self._is_waiting:
            self._is_waiting = False
            self._worker.proceed()

    def _collect(self) -> None:
        assert self._worker
        exit_code = self._worker.exit_code()  # first, so that no last message is missed
        self._read_messages()
        if exit_code is not None and self._remaining:
            # What died before the day was loaded would die again for the next part.
            lost = self._remaining[:1] if self._is_loaded else self._remaining
            self.outcomes.extend(self._death(part, exit_code) for part in lost)
            self._remaining = self._remaining[len(lost) :]
        if exit_code is None and self._remaining:
            self._stem_flood()
        else:
            self.outcomes[-1] = self.outcomes[-1]._replace(output=self._output())
            self.stop()

    def _read_messages(self) -> None:
        assert self._worker
        for kind, content in self._worker.receive():
            if kind == "scratch":
                self._scratch = Path(content)
            elif kind == "loaded":
                self._is_loaded = True
            elif (outcome := Outcome(*content)).part in self._remaining:
                self._remaining.remove(outcome.part)
                self.outcomes.append(outcome)
                self._is_waiting = self._task.options.shares_terminal

    def _death(self, part: int, exit_code: int) -> Outcome:
        dump = self._read_scratch(STACK_FILE, 2**20)
        if dump.startswith("Timeout"):
            limit = self._task.options.timeout
            error = f"timed out after {limit:g} s{running_line(dump)}"
            return Outcome(part, seconds=limit, error=error, timed_out=True)
        if exit_code >= 0:
            return Outcome(part, error=f"the solver exited with status {exit_code}")
        from signal import strsignal

        return Outcome(part, error=f"the solver died ({strsignal(-exit_code)}){running_line(dump)}")

    def _stem_flood(self) -> None:
        path = self._scratch and self._scratch / OUTPUT_FILE
        if path and path.exists() and path.stat().st_size > _FLOOD_BYTES:
            tail = self._read_scratch(OUTPUT_FILE, _KEPT_BYTES)
            path.write_text(tail, encoding="utf-8")
            self._flooded = True

    def _output(self) -> str:
        text = self._read_scratch(OUTPUT_FILE, _KEPT_BYTES)
        lines = text.splitlines()
        if self._flooded or len(lines) > _KEPT_LINES or len(text.encode()) >= _KEPT_BYTES:
            # The first line may be cut in the middle of a secret, which would then not be hidden.
            lines = ["(earlier output is cut)", *lines[1:][-_KEPT_LINES:]]
        return "\n".join(lines)

    def _read_scratch(self, name: str, most: int) -> str:
        """The end of one of the worker's files."""
        if not self._scratch or not (self._scratch / name).exists():
            return ""
        with (self._scratch / name).open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - most))
            return file.read(most).decode(errors="replace")
