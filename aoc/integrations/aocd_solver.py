"""Our solvers, as an `adventofcode.user` entry point for aocd's runner."""

import json
import os
from pathlib import Path

from ..flows.context import Context
from ..flows.look_up import look_up_offline
from ..kinds.ways import run_jobs
from ..model.errors import AocError
from ..model.puzzle import Puzzle
from ..output.report import Report
from ..running.jobs import Job
from ..running.worker.messages import Options


def solve(year: int, day: int, data: str) -> tuple[str | None, str | None]:
    context = Context(Report())
    if not context.workspace and "PWD" in os.environ:
        context = Context(Report(), Path(os.environ["PWD"]))  # aocd's runner has left the folder
    puzzle = Puzzle(year, day)
    solver = context.catalog.solver_for(context.usual_solver, puzzle)
    if not context.catalog.runnable(solver, puzzle):
        return None, None
    program = context.catalog.program(solver, puzzle)
    params = json.loads(os.environ.get("AOCD_EXTRA", "{}"))
    job = Job(program, "file", "aocd", puzzle.parts, data, params=params, look_up=look_up_offline)
    results = list(run_jobs([job], Options()))
    # aocd posts whatever it is given, so it gets nothing that cannot be an answer.
    answers = {r.part: r.answer.text for r in results if r.answer and not r.answer.flaw}
    if not answers and results[0].error:
        raise AocError(results[0].error)
    return answers.get(1), answers.get(2)
