from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...flows.context import Context
from ...flows.plan import Planner
from ...kinds.ways import run_jobs
from ...model.errors import AocError, UsageError
from ...model.files import write_atomically
from ...model.program import Program
from ...output import drawing, terminal
from ...running.jobs import Job
from ...running.worker.messages import Options
from ...site.accounts import find_account
from .. import arguments, selection

EXAMPLE = "aoc show 2023 10 --example --output maze.svg"


def configure(parser: ArgumentParser) -> None:
    arguments.add_day(parser)
    arguments.add_input(parser)
    parser.add_argument(
        "--example", nargs="?", type=int, const=1, metavar="N", help="draw an example (default: 1)"
    )
    parser.add_argument("--output", type=Path, metavar="FILE.svg", help="write an SVG file")
    arguments.add_solver(parser)
    arguments.add_account(parser)


def run(context: Context, options: Namespace) -> int:
    if options.output and options.output.suffix.lower() != ".svg":
        raise UsageError("--output writes SVG, so its name must end in .svg.")
    if options.input is not None and options.example is not None:
        raise UsageError("Give --input or --example, not both.")
    puzzle = selection.day_at_hand(context, options)
    program = context.catalog.program_for(context.solvers(options.solver)[0], puzzle)
    if program.solve or program.commands:
        raise AocError(f"The {program.solver} solver is no Python day, so it does not draw.")
    job = _job(context, program, options)._replace(parts=(1,), skip="")
    [result] = run_jobs([job], Options(draw=True))
    if result.error is not None:
        raise AocError(result.traceback or result.error)
    if options.output:
        write_atomically(options.output, drawing.as_svg(result.picture).encode(), private=False)
        terminal.say(f"Wrote {options.output}")
    else:
        drawing.show_picture(result.picture)
    return 0


def _job(context: Context, program: Program, options: Namespace) -> Job:
    planner = Planner(context, account := find_account(options.account))
    if options.example is None:
        if job := planner.file_or_personal(program, arguments.input_file(options.input), account):
            return job
        terminal.note("This is example 1. To draw your own input, log in with `aoc login`.")
    number = 1 if options.example is None else options.example
    for job in planner.examples(program):
        if job.obstacle or job.label == f"example {number}":
            return job
    raise UsageError(f"{program.puzzle} has no example {number}.")
