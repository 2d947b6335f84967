"""Giving each job a worker, and keeping what the workers of a run have in common.

A real input always gets a process that has run nothing. The examples of one program share one.
"""

import sys
from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ...model.errors import AocError
from ...model.program import Python
from ...model.puzzle import Puzzle
from ...model.stamps import Stamp, changed, stamp
from .backend import Launcher
from .channel import FOLDER
from .libraries import PACKAGE
from .messages import Library, LibraryFiles, Message, Noted, Order, Question, Reply
from .traces import written_at
from .worker import Worker, live_workers

if sys.platform == "linux":
    from .forked import ForkLauncher as SystemLauncher
else:
    from .spawned import SpawnLauncher as SystemLauncher

if TYPE_CHECKING:
    from .janitor import Janitor


class Pool:
    def __init__(self) -> None:
        self.launcher: Launcher = SystemLauncher(None)  # the one that was used last
        self.library_stamps: set[Stamp] = set()
        self.readings: dict[object, Any] = {}  # which printed values the examples have pointed at
        self._launchers: dict[Python | None, Launcher] = {None: self.launcher}
        self._preloaded: set[tuple[Launcher, str]] = set()
        self.library_times: dict[str, int] = {}
        self._written: dict[str, Stamp] = {}  # as the solvers left them
        self._workers: list[Worker] = []
        self._with_programs: set[Worker] = set()
        self._janitor: Janitor | None = None

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self, order: Order) -> Worker | None:
        """A worker at work on the order, or None while a library is being imported for it."""
        job = order.job
        order = order._replace(folder=self._janitor.folder if self._janitor else "")
        for worker in [each for each in self._workers if not each.parts_left]:
            is_same = worker.order.job.program == job.program
            if not (is_same or order.options.as_examples) or worker.child.exit_code() is not None:
                self.stop(worker)
            elif is_same and order.shares_a_worker:
                worker.go_on_with(order)
                return worker
        self.turn_to(job.program.python, order.module)
        if not self.launcher.is_ready():
            return None
        self._workers.append(worker := Worker(self.launcher, order, self._on_message))
        return worker

    def turn_to(self, python: Python | None, module: str) -> None:
        """Use that Python, and have our module loaded in it once, and not by every worker."""
        if python not in self._launchers:
            self._launchers[python] = SystemLauncher(python)
        self.launcher = self._launchers[python]
        if not python:
            import_module(module, PACKAGE)
        self._preload(self.launcher, Library(module, ()))

    def release(self, worker: Worker) -> None:
        # A plugin's `solve` is not imported anew, so it could carry state to the next example.
        is_spoilt = worker.order.job.program.solve or "changed settings" in worker.noted
        if is_spoilt or not worker.order.shares_a_worker:
            self.stop(worker)

    def stop(self, worker: Worker) -> None:
        if worker not in self._workers:
            return
        worker.stop()
        if self._janitor and worker in self._with_programs:
            self._with_programs.remove(worker)
            self._janitor.end(worker.child.pid)
        self._written |= {path: stamp(path) for path in worker.written}
        self._workers.remove(worker)

    def changed(self, stamps: Iterable[Stamp]) -> list[str]:
        """The files that someone other than a solver has changed."""
        found = changed(self._written.get(each[0], each) for each in stamps)
        for worker in self._workers if found else ():
            worker.receive()  # it says so before it writes
            found = [path for path in found if path not in worker.written]
        return found

    def forget_run(self) -> None:
        self._written.clear()
        self.readings.clear()

    def clear(self) -> None:
        """Start afresh, but keep the libraries unless they have changed."""
        if changed(self.library_stamps) or edited(self.library_times):
            self.close()
        self.stop_all()

    def close(self) -> None:
        self.stop_all()
        self._preloaded.clear()
        self.library_stamps.clear()
        self.library_times = {}  # a new one, since a run keeps the old for its results
        for launcher in self._launchers.values():
            launcher.close()
        self.launcher = self._launchers[None]
        self._launchers = {None: self.launcher}
        if self._janitor:
            self._janitor.dismiss()
            self._janitor = None

    def stop_all(self) -> None:
        for worker in list(self._workers):
            self.stop(worker)
        if self._janitor:
            self._janitor.empty_folder()

    def _on_message(self, worker: Worker, message: Message) -> None:
        match message:
            case Library():
                self._preload(worker.launcher, message)
            case LibraryFiles(times):
                self.library_times = times | self.library_times
            case Noted("started a program"):
                self._with_programs.add(worker)
                self._hire_janitor().watch(worker.child.pid)
            case Question() if worker in live_workers:
                worker.send(self._reply(worker, message))

    def _reply(self, worker: Worker, question: Question) -> Reply:
        if question == FOLDER:
            return Reply(self._hire_janitor().folder)
        look_up, (topic, year, day) = worker.order.job.look_up, question
        assert look_up
        try:
            return Reply(look_up(topic, Puzzle(year, day)))
        except AocError as error:
            return Reply(None, str(error))

    def _hire_janitor(self) -> "Janitor":
        from .janitor import Janitor  # most runs need none

        self._janitor = self._janitor or Janitor()
        return self._janitor

    def _preload(self, launcher: Launcher, library: Library) -> None:
        if (launcher, library.module) not in self._preloaded:
            self._preloaded.add((launcher, library.module))
            self.library_stamps.update(library.stamps)
            launcher.preload(library)


def edited(times: dict[str, int]) -> list[str]:
    return [path for path, time in times.items() if written_at(path) != time]
