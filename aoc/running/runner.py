"""Seeing tasks through in workers, several at once, and giving their outcomes in order."""

import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress

from ..model.profile import Profile
from .jobs import Job
from .worker.messages import Order, Outcome
from .worker.pool import Pool
from .worker.worker import Worker

DEFAULT_TIMEOUT = 60.0
_TICK = 0.01
_HARMLESS = {
    "read",
    "assumed text",
    "sampled",
}  # any other fact may yet put a returned value in doubt

Tick = Callable[[list[Worker]], None]
# Yields each order that a job takes, is sent its outcomes, and returns those that count.
Steps = Generator[Order, list[Outcome], list[Outcome]]


class Interrupted(KeyboardInterrupt):
    """The user stopped the run, with Ctrl-C or by quitting the debugger."""

    def __init__(self, places: list[tuple[Job, str, Profile]]) -> None:
        self.places = places  # each job that was running, with its traceback and its profile


class Task:
    def __init__(self, job: Job, steps: Steps) -> None:
        self.job, self._steps = job, steps
        self.day = job.program.solver, job.program.puzzle
        self.is_done = False
        self.outcomes: deque[Outcome] = deque()
        self._order: Order | None = None
        self._received: list[Outcome] = []
        self._given: set[int] = set()

    @property
    def waits_its_turn(self) -> bool:
        """What the earlier examples point at, or part one's file writes, may matter to it."""
        return self.job.program.gives_both_parts or bool(
            self.job.program.second or self.job.program.part
        )

    def next_order(self) -> Order | None:
        if not (self._order or self.is_done):
            try:
                self._order = self._steps.send(self._received or None)  # type: ignore[arg-type]
                self._received = []
            except StopIteration as end:
                self.is_done = True
                self.outcomes += (each for each in end.value if each.part not in self._given)
        return self._order

    def receive(self, outcomes: list[Outcome], *, is_last: bool) -> None:
        self._received += outcomes
        if is_last:
            self._order = None
        elif self.job.program.kind.is_called and not self.job.is_second_opinion:
            early = [
                each
                for each in outcomes
                if each.value and "read" in each.noted and each.noted.keys() <= _HARMLESS
            ]
            self._given.update(each.part for each in early)  # part one need not wait for part two
            self.outcomes += early


def run_tasks(
    tasks: Iterable[Task], pool: Pool, width: int, tick: Tick | None
) -> Iterator[tuple[Job, Outcome]]:
    """`tick` is called often with the workers that are busy. It may raise to stop them."""
    left = deque(tasks)
    busy: dict[Worker, Task] = {}
    try:
        while left:
            if _start_some(left, busy, pool, width):
                pause = min([_TICK, *(each.order.options.sample_every or _TICK for each in busy)])
                pool.launcher.wait([worker.child for worker in busy], pause)
            _collect(busy, pool)
            while left:
                while left[0].outcomes:
                    outcome = left[0].outcomes.popleft()
                    yield left[0].job, outcome._replace(stamps=outcome.stamps | pool.library_stamps)
                if not left[0].is_done:
                    break
                left.popleft()
            if tick and left:
                tick(list(busy))
    except KeyboardInterrupt as interrupt:
        if isinstance(interrupt, Interrupted):
            raise
        raise Interrupted([(w.order.job, w.where(), w.profile) for w in busy]) from None
    finally:
        for worker in busy:
            pool.stop(worker)


def _start_some(left: deque[Task], busy: dict[Worker, Task], pool: Pool, width: int) -> bool:
    """Gives whether there is anything to wait for."""
    days_begun = set()
    for task in left:
        # Commands may build to one path, and aoc can tell what one wrote only if it runs alone.
        is_crowded = busy and any(each.job.program.commands for each in (task, *busy.values()))
        if len(busy) == width or is_crowded:
            break
        is_free = task not in busy.values() and not (task.waits_its_turn and task.day in days_begun)
        if is_free and (order := task.next_order()):
            with _keys_put_off():  # or a process might be running that nobody knows of
                if not (worker := pool.start(order)):
                    return True
                busy[worker] = task
        if not task.is_done:
            days_begun.add(task.day)
    return bool(busy)


@contextmanager
def _keys_put_off() -> Iterator[None]:
    """Ctrl-C and Ctrl-Z."""
    pressed: list[int] = []
    usual = {}
    with suppress(ValueError):  # this is not the main thread, so they do not reach it
        for key in signal.SIGINT, *([] if sys.platform == "win32" else [signal.SIGTSTP]):
            usual[key] = signal.signal(key, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        for key, handler in usual.items():
            signal.signal(key, handler)
        for number in pressed:
            signal.raise_signal(number)


def _collect(busy: dict[Worker, Task], pool: Pool) -> None:
    for worker, task in list(busy.items()):
        task.receive(worker.outcomes(), is_last=not worker.parts_left)
        if worker.has_quit:
            raise Interrupted([])
        if not worker.parts_left:
            del busy[worker]
            pool.release(worker)
            task.next_order()
