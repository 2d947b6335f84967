from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...flows.context import Context
from ...flows.plan import Planner, choose_programs
from ...flows.timing import Timing, time_job
from ...model.errors import AocError, NoAccount, UsageError
from ...model.files import shown
from ...model.profile import CLOSELY
from ...output import terminal, timings
from ...output.readme_table import update_readme
from ...running.runner import DEFAULT_TIMEOUT
from ...running.worker.messages import Options
from ...running.worker.pool import Pool
from ...site.accounts import find_account
from ...site.cache import cache_of
from .. import arguments, selection

EXAMPLE = "aoc bench 2023 --readme"


def configure(parser: ArgumentParser) -> None:
    arguments.add_days(parser)
    arguments.add_profile(parser)
    parser.add_argument("--readme", action="store_true", help="keep a table in README.md")
    arguments.add_part(parser)
    arguments.add_input(parser)
    arguments.add_timeout(parser, "60")
    arguments.add_account(parser)
    arguments.add_json(parser)


def run(context: Context, options: Namespace) -> int:
    solvers, days = selection.select(context, options)
    if options.readme and (len(solvers) > 1 or options.part):
        raise UsageError("The README's table is for both parts of one solver. Drop --readme.")
    if options.input is not None and (options.readme or not days.is_one_day):
        raise UsageError("--input is for one day, and its times do not go into the README.")
    readme = _readme_in(context.require_workspace().root) if options.readme else None
    if options.json:
        terminal.reserve_stdout_for_json()
    account = find_account(options.account)
    planner = Planner(context, account, options.part)
    timeout = DEFAULT_TIMEOUT if options.timeout is None else options.timeout
    limits = Options(timeout, "discard", sample_every=CLOSELY if options.profile else 0)
    file = arguments.input_file(options.input)
    measured: list[Timing] = []
    for program in filter(planner.parts, choose_programs(context, days, solvers)):
        terminal.status(f"Timing {program.puzzle}")
        if not (job := planner.file_or_personal(program, file, account)):
            raise NoAccount
        if job.obstacle:
            raise AocError(job.obstacle)
        with Pool() as pool:
            measured.append(time_job(job, planner.examples(program), limits, pool))
        if not options.json:
            _show_latest(measured, names_solver=len(solvers) > 1)
    if options.json:
        terminal.print_json([timings.as_json(each) for each in measured])
    else:
        timings.show_legend(measured)
        for each in measured if options.profile else ():
            timings.show_profiles(each)
    if readme:
        update_readme(readme, measured, cache_of(account))
        terminal.say(f"Updated {shown(readme)}")
    return int(any(each.failure for each in measured))


def _show_latest(measured: list[Timing], *, names_solver: bool) -> None:
    *earlier, puzzle = (timing.job.program.puzzle for timing in measured)
    if not earlier:
        timings.show_heading()
    if names_solver and puzzle not in earlier:
        terminal.say((str(puzzle), "bold"))
    timings.show_timing(measured[-1], names_solver=names_solver)


def _readme_in(root: Path) -> Path:
    return next((p for p in root.iterdir() if p.name.lower() == "readme.md"), root / "README.md")
