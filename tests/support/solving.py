"""Running a made-up repo's day in a worker, without the cost of starting the command."""

from pathlib import Path
from textwrap import dedent

from aoc.flows.look_up import look_up_offline
from aoc.kinds.ways import run_jobs
from aoc.model.puzzle import Puzzle
from aoc.running.jobs import Job
from aoc.running.worker.messages import Options
from aoc.workspace.catalog import Catalog
from aoc.workspace.discovery import own_solutions
from aoc.workspace.root import workspace_at

DAY = "2023/day02.py"
NUMBERS = "10\n20\n35"
SUM_AND_MOST = ["65", "35"]


class Repo:
    def __init__(self, root: Path):
        self.root = root
        self.write({"aoc.toml": ""})

    def write(self, files):
        for name, text in ({DAY: files} if isinstance(files, str) else files).items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(dedent(text).encode())
        return self

    @property
    def catalog(self):
        workspace = workspace_at(self.root)
        return Catalog(own_solutions(workspace), workspace)

    def job(self, text=NUMBERS, source="file", solver="workspace", **fields):
        solution = self.catalog.program(solver, Puzzle(2023, 2))
        return Job(solution, source, source, (1, 2), text, look_up=look_up_offline, **fields)

    def run(self, *jobs, timeout=20):
        return list(run_jobs(jobs or [self.job()], Options(timeout, "capture")))

    def answers(self, *jobs):
        return answers_of(self.run(*jobs))


def answers_of(results):
    return [result.answer and result.answer.text for result in results]
