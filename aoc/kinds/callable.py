"""A plugin's or an aocd entry point's `solve`, called as aocd's runner calls it."""

import os
from collections.abc import Iterator
from time import perf_counter

from ..running.jobs import Job
from ..running.worker.messages import Outcome
from ..running.worker.process import Process, answered
from .delivery.delivery import Delivery


def run(job: Job, process: Process) -> Iterator[Outcome]:
    solve, (year, day) = job.program.solve, job.program.puzzle
    assert solve
    # Such a solver often imports a module that solves the day as it loads. That is no library.
    process.tracker.fresh_packages.add(getattr(solve, "package", ""))
    process.tracker.follows_late_imports = False
    text = job.text.rstrip("\n")
    os.chdir(os.path.dirname(process.channel.write_input(text)))
    started = perf_counter()
    with Delivery(process.channel, process):
        answers = dict(zip((1, 2), solve(year=year, day=day, data=text), strict=True))
    seconds = perf_counter() - started
    for part in job.parts:
        yield answered(part, answers[part], seconds if part == job.parts[0] else 0.0)
