"""Timing a day over many fresh runs, and remembering the last figures."""

import hashlib
import time
from collections import Counter, defaultdict
from contextlib import suppress
from statistics import median
from typing import NamedTuple

from ..kinds.ways import run_jobs
from ..model.errors import StorageError
from ..model.profile import Profile
from ..model.puzzle import PART_KEYS, PART_NAMES
from ..model.result import Answer, Result
from ..running.jobs import Job
from ..running.worker.messages import Options
from ..running.worker.pool import Pool
from ..site.storage import load_json, lock, save_json, state_dir

FEWEST_RUNS = 5
FEWEST_SLOW_RUNS = 3  # once SLOW seconds are spent
MOST_RUNS = 30
BUDGET = 0.5  # seconds for each day, once it has had its fewest runs
SLOW = 5.0


class Figure(NamedTuple):
    median: float
    spread: float  # the median absolute deviation


class Timing(NamedTuple):
    job: Job
    figures: dict[str, Figure]  # "parse", "part_one" and "part_two", where they exist
    runs: int = 0
    peak_bytes: int | None = None
    verified: bool = False
    failure: str | None = None
    previous_total: float | None = None
    profiles: dict[int, Profile] = {}  # noqa: RUF012

    @property
    def total(self) -> float | None:
        is_whole = self.figures and not self.failure
        return sum(figure.median for figure in self.figures.values()) if is_whole else None


def time_job(job: Job, examples: list[Job], options: Options, pool: Pool) -> Timing:
    """Time the job, unless its answers or those of its examples are wrong.

    A part that times out is left out from then on, and the other keeps its time.
    """
    runs: list[list[Result]] = []
    first: dict[int, Answer | None] = {}
    timed_out: list[Result] = []
    failure, parts, started = None, job.parts, time.monotonic()
    while parts and not _is_enough(len(runs), time.monotonic() - started):
        runs.append([])
        for result in run_jobs([*examples, job._replace(parts=parts)], options, pool):
            is_example = result.source == "example"
            if result.status == "timeout":
                failure = f"{PART_NAMES[result.part]} {result.error}"
                parts = tuple(part for part in parts if part != result.part)
                started += result.seconds
                timed_out.append(result)
            elif is_example and result.failed:
                return Timing(job, {}, failure=f"{result.label} fails: {_why(result)}")
            elif not is_example:
                if result.failed or first.setdefault(result.part, result.answer) != result.answer:
                    return Timing(job, {}, failure=_why(result))
                runs[-1].append(result)
        examples = []
    solved = [result for run in runs for result in run if result.answer and result.part in parts]
    samples = {"parse": [result.parse_seconds for result in solved if result.parse_seconds]}
    for part, key in PART_KEYS.items():
        samples[key] = [r.seconds - r.parse_seconds for r in solved if r.part == part and r.seconds]
    timing = Timing(
        job,
        figures={stage: _figure(times) for stage, times in samples.items() if times},
        runs=len(runs),
        peak_bytes=max((result.peak_bytes or 0 for result in solved), default=0) or None,
        verified=bool(solved) and all(result.status == "right" for result in solved),
        failure=failure,
        profiles=_mean_profiles(solved + timed_out),
    )
    if not timing.total or options.sample_every:  # the profiler's share is no change of the day's
        return timing
    return timing._replace(previous_total=_exchange_total(timing))


def _mean_profiles(results: list[Result]) -> dict[int, Profile]:
    runs = Counter(result.part for result in results if result.seconds)
    profiles: dict[int, Profile] = {part: defaultdict(float) for part in sorted(runs)}
    for result in results:
        for line, seconds in result.profile.items() if result.seconds else ():
            profiles[result.part][line] += seconds / runs[result.part]
    return profiles


def _why(result: Result) -> str:
    wrong = "its answer is wrong" if result.failed else "its answer changes from run to run"
    return result.error or wrong


def _is_enough(runs: int, spent: float) -> bool:
    if spent > SLOW:
        return runs >= FEWEST_SLOW_RUNS
    return runs >= MOST_RUNS or (runs >= FEWEST_RUNS and spent > BUDGET)


def _figure(times: list[float]) -> Figure:
    middle = median(times)
    return Figure(middle, median(abs(each - middle) for each in times))


def _exchange_total(timing: Timing) -> float | None:
    """Store this total, and give the last one for the same file, input and stages."""
    program = timing.job.program
    subject = (program.solver, program.puzzle, str(program.path), *timing.figures)
    key = hashlib.sha256(f"{subject}{timing.job.text}".encode()).hexdigest()[:16]
    path = state_dir() / "timings.json"
    totals = {}
    with suppress(OSError, StorageError), lock("timings"):  # the times are worth showing anyway
        totals = load_json(path)
        save_json(path, totals | {key: timing.total})
    return totals.get(key)
