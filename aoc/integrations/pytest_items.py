"""Examples and cached inputs as pytest items, judged by the same code as in `aoc run`."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from ..examples.jobs import example_jobs
from ..examples.reader import examples_of
from ..flows.look_up import look_up_offline
from ..flows.plan import personal_job
from ..kinds.ways import run_jobs
from ..model.errors import AocError
from ..model.program import WORKSPACE, Program
from ..model.puzzle import FIRST_YEAR, PART_KEYS, Puzzle
from ..output.terminal import plain
from ..running.jobs import Job
from ..running.worker.messages import Options
from ..running.worker.pool import Pool
from ..site.accounts import EVERY, select_accounts
from ..site.cache import cache_of
from ..workspace.catalog import Catalog
from ..workspace.discovery import own_solutions, puzzle_at
from ..workspace.root import Workspace, find_workspace
from ..workspace.settings import Settings

_POOL = pytest.StashKey[Pool]()
_DAYS_BY_FOLDER = pytest.StashKey[dict[Path, dict[Path | None, list[Program]]]]()


def collect_from_workspace(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    known = parent.config.stash.setdefault(_DAYS_BY_FOLDER, {})
    if path.parent not in known:
        try:
            workspace = find_workspace(path.parent)
        except AocError as error:
            if not _may_be_a_days(path, parent.config.rootpath):
                return None  # other tools have an `aoc.toml` too
            raise pytest.Collector.CollectError(plain(str(error))) from None
        if workspace and workspace.root not in known:
            known[workspace.root] = _programs_by_file(workspace)
        known[path.parent] = known[workspace.root] if workspace else {}
    programs = known[path.parent].get(path)
    return DayFile.from_parent(parent, path=path, programs=programs) if programs else None


def _may_be_a_days(path: Path, root: Path) -> bool:
    relative = path.relative_to(root if path.is_relative_to(root) else path.parent)
    return isinstance(puzzle_at(relative.as_posix(), Settings(year=FIRST_YEAR)), Puzzle)


def _programs_by_file(workspace: Workspace) -> dict[Path | None, list[Program]]:
    catalog, found = Catalog(own_solutions(workspace), workspace), defaultdict(list)
    for solver in catalog.solvers:
        for puzzle in catalog.puzzles(solver):
            for program in catalog.runnable(solver, puzzle):
                found[program.path].append(program)
                found[program.examples_path].append(program)
    return found


class DayFile(pytest.File):
    """A day's `.toml` stands for its examples, and its code for the personal inputs."""

    def __init__(self, *, programs: list[Program], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._programs = programs

    def collect(self) -> Iterator[pytest.Item]:
        jobs_of = self._examples if ".toml" in self.path.name.lower() else self._personal
        try:
            jobs = [job for program in self._programs for job in jobs_of(program)]
        except AocError as error:
            raise self.CollectError(plain(str(error))) from None
        for job in jobs:
            solver = "" if job.program.solver == WORKSPACE else f"{job.program.solver}-"
            for part in job.parts:
                name = plain(f"{solver}{job.label.replace(' ', '_')}-{PART_KEYS[part]}")
                yield PartItem.from_parent(
                    self, name=name, job=job._replace(parts=(part,), look_up=look_up_offline)
                )

    def _examples(self, program: Program) -> list[Job]:
        return example_jobs(program, examples_of(program), program.puzzle.parts)

    def _personal(self, program: Program) -> list[Job]:
        puzzle, jobs = program.puzzle, []
        for account in select_accounts([EVERY]) or (None,):
            cache = cache_of(account)
            label = f"personal {account.name}" if account else "personal"
            text = cache.input(puzzle)
            job = personal_job(program, label, puzzle.parts, text or "", cache.record(puzzle))
            jobs.append(job if text else job._replace(obstacle="the input is not in the cache"))
        return jobs


class PartItem(pytest.Item):
    def __init__(self, *, job: Job, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._job = job
        if job.obstacle or job.parts[0] not in job.expected:
            reason = job.obstacle or job.skip or "the answer is not known"
            self.add_marker(pytest.mark.skip(reason=f"{job.program.puzzle}: {reason}"))

    def runtest(self) -> None:
        if _POOL not in self.config.stash:
            self.config.stash[_POOL] = Pool()
            self.config.add_cleanup(self.config.stash[_POOL].close)
        try:
            [result] = run_jobs([self._job], Options(), self.config.stash[_POOL])
        except AocError as error:
            raise pytest.fail.Exception(plain(str(error)), pytrace=False) from None
        self.config.stash[_POOL].launcher.prepare(2)  # the next days get ready meanwhile
        if result.answer and result.traceback:
            self.warn(pytest.PytestWarning(plain(f"After its answer:\n{result.traceback}")))
        if result.status in ("unsolved", "unverified"):
            reason = f"{result.puzzle}: {result.note or 'not solved yet'}"
            raise pytest.skip.Exception(reason, _use_item_location=True)
        if result.failed:
            got = result.answer.text if result.answer else None
            wrong = f"expected {result.expected}, got {got}" + (result.note and f" ({result.note})")
            failure = wrong if result.answer else result.traceback or result.error or wrong
            pytest.fail(plain(failure), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self._job.program.puzzle}, {self.name}"
