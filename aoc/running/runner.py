"""Running jobs in workers, and giving their results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext

from ..model.result import Result
from .jobs import Job
from .judging import judge
from .worker.messages import Options, Order, Outcome
from .worker.pool import Pool, Worker

DEFAULT_TIMEOUT = 60.0
_TICK = 0.01

Tick = Callable[[list[Worker]], None]
Outcomes = deque[Outcome]


class Interrupted(KeyboardInterrupt):
    """The user stopped the run, with Ctrl-C or by quitting the debugger."""

    def __init__(self, places: list[tuple[Job, str]]) -> None:
        self.places = places  # each job that was running, with its traceback


def run_jobs(
    jobs: Iterable[Job],
    options: Options,
    pool: Pool | None = None,
    width: int = 1,
    tick: Tick | None = None,
) -> Iterator[Result]:
    """The results, in the jobs' order, with up to `width` parts running at once.

    `tick` is called often with the workers that are busy. It may raise to stop them.
    """
    for job, outcome in run_for_outcomes(jobs, options, pool, width, tick):
        yield judge(job, outcome)


def run_for_outcomes(
    jobs: Iterable[Job],
    options: Options,
    pool: Pool | None = None,
    width: int = 1,
    tick: Tick | None = None,
) -> Iterator[tuple[Job, Outcome]]:
    waiting = deque(piece for job in jobs for piece in job.pieces())
    begun: deque[tuple[Job, Outcomes]] = deque()
    busy: dict[Worker, Outcomes] = {}
    with nullcontext(pool) if pool else Pool() as pool:
        try:
            while waiting or begun:
                while waiting and len(busy) < width:
                    job, outcomes = waiting[0], Outcomes()
                    if job.obstacle or job.skip:
                        outcomes += (Outcome(part, error=job.obstacle) for part in job.parts)
                    elif worker := pool.start(Order(job, options)):
                        busy[worker] = outcomes
                    else:
                        break
                    begun.append((waiting.popleft(), outcomes))
                if busy or waiting:
                    pool.launcher.wait([worker.child for worker in busy], _TICK)
                _collect(busy, pool)
                for job, outcome in _in_order(begun, busy):
                    yield job, _with_printed_answer(job, outcome, pool)
                if tick and (busy or waiting):
                    tick(list(busy))
        except KeyboardInterrupt as interrupt:
            if isinstance(interrupt, Interrupted):
                raise
            raise Interrupted([(each.order.job, each.where()) for each in busy]) from None
        finally:
            for worker in busy:
                pool.stop(worker)


def _with_printed_answer(job: Job, outcome: Outcome, pool: Pool) -> Outcome:
    if not outcome.printed:
        return outcome
    from ..kinds.readings import with_answer

    return with_answer(job, outcome, pool.readings)


def _collect(busy: dict[Worker, Outcomes], pool: Pool) -> None:
    for worker, outcomes in list(busy.items()):
        outcomes += worker.outcomes()
        if worker.has_quit:
            raise Interrupted([])
        if not worker.parts_left:
            del busy[worker]
            pool.release(worker)


def _in_order(
    begun: deque[tuple[Job, Outcomes]], busy: dict[Worker, Outcomes]
) -> Iterator[tuple[Job, Outcome]]:
    """Take the outcomes that no earlier job stands in front of."""
    while begun:
        job, outcomes = begun[0]
        while outcomes:
            yield job, outcomes.popleft()
        if any(outcomes is each for each in busy.values()):
            return
        begun.popleft()
