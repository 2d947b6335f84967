"""Running jobs in workers, and giving their results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from aoc.model.result import Result
from aoc.solving.jobs import Job
from aoc.solving.worker.messages import Options, Outcome
from aoc.solving.worker.supervision import Crew, Run

DEFAULT_TIMEOUT = 60.0
_TICK = 0.02

Tick = Callable[[list[Job]], None]


def run_jobs(
    jobs: Iterable[Job],
    options: Options,
    width: int = 1,
    tick: Tick | None = None,
    standing_crew: Crew | None = None,
) -> Iterator[Result]:
    """The results, in the jobs' order, with up to `width` jobs running at once.

    `tick` is called with the running jobs whenever there is a lull. It may raise to stop them.
    A `standing_crew` keeps its workers for the next call, until its owner dismisses it.
    """
    for job, outcome in run_for_outcomes(jobs, options, width, tick, standing_crew):
        yield job.judge(outcome)


def run_for_outcomes(
    jobs: Iterable[Job],
    options: Options,
    width: int = 1,
    tick: Tick | None = None,
    standing_crew: Crew | None = None,
) -> Iterator[tuple[Job, Outcome]]:
    crew = standing_crew or Crew()
    waiting = iter(jobs)
    begun: deque[tuple[Job, Run | None]] = deque()
    active: list[tuple[Job, Run]] = []
    try:
        while True:
            yield from _ready(begun)
            active = [(job, run) for job, run in active if run.is_active]
            if len(active) < width and (job := next(waiting, None)):
                run = None if job.obstacle else Run(job.task(options), crew)
                begun.append((job, run))
                active += [(job, run)] if run else []
            elif not active:
                return
            elif not Run.advance([run for _, run in active], _TICK) and tick:
                tick([job for job, _ in active])
    finally:
        for _, run in active:
            run.stop()
        if not standing_crew:
            crew.dismiss()


def _ready(begun: deque[tuple[Job, Run | None]]) -> Iterable[tuple[Job, Outcome]]:
    """Take the outcomes that no earlier job stands in front of."""
    while begun:
        job, run = begun[0]
        if not run:
            yield from ((job, Outcome(part, error=job.obstacle)) for part in job.parts)
        while run and run.outcomes:
            yield job, run.outcomes.popleft()
        if run and run.is_active:
            return
        begun.popleft()
