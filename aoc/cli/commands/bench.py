from argparse import ArgumentParser, Namespace
from pathlib import Path

from aoc.cli import arguments, selection
from aoc.flows.context import Context
from aoc.flows.plan import Planner, choose_solutions
from aoc.model.errors import AocError, NoAccount, UsageError
from aoc.model.files import shown
from aoc.output import terminal, timings
from aoc.output.readme_table import update_readme
from aoc.site.accounts import find_account
from aoc.site.cache import cache_of
from aoc.solving.runner import DEFAULT_TIMEOUT, run_for_outcomes
from aoc.solving.timing import Timing, time_job
from aoc.solving.worker.messages import Options
from aoc.solving.worker.pool import Pool

EXAMPLE = "aoc bench 2023 --readme"


def configure(parser: ArgumentParser) -> None:
    arguments.add_days(parser)
    parser.add_argument("--profile", action="store_true", help="show the hottest functions")
    parser.add_argument("--readme", action="store_true", help="keep a table in README.md")
    arguments.add_input(parser)
    arguments.add_timeout(parser, "60")
    arguments.add_account(parser)
    arguments.add_json(parser)


def run(context: Context, options: Namespace) -> int:
    solvers = context.solvers(options.solver)
    days = selection.select_days(context, options.days, solvers)
    if len(solvers) > 1:
        raise UsageError("`aoc bench` times one solver at a time.")
    if options.input is not None and (options.readme or not days.is_one_day):
        raise UsageError("--input is for one day, and its times do not go into the README.")
    readme = _readme_in(context.require_workspace().root) if options.readme else None
    if options.json:
        terminal.reserve_stdout_for_json()
    planner, account = Planner(context), find_account(options.account)
    limits = Options(DEFAULT_TIMEOUT if options.timeout is None else options.timeout, "discard")
    measured = []
    for solution in choose_solutions(context, days, solvers):
        terminal.status(f"Timing {solution.puzzle}")
        job = planner.file_or_personal(solution, arguments.input_file(options.input), account)
        if not job:
            raise NoAccount
        if job.obstacle:
            raise AocError(job.obstacle)
        with Pool() as pool:
            measured.append(time_job(job, planner.examples(solution), limits, pool))
    profiled = [(each, _profile(each, limits) if options.profile else {}) for each in measured]
    if options.json:
        terminal.print_json([timings.as_json(*pair) for pair in profiled])
    else:
        timings.show_timings(measured)
        for pair in profiled:
            timings.show_profile(*pair)
    if readme:
        puzzles = [each.job.solution.puzzle for each in measured]
        update_readme(readme, measured, {p: cache_of(account).stars(p) for p in puzzles})
        terminal.say(f"Updated {shown(readme)}")
    return int(any(each.failure for each in measured))


def _readme_in(root: Path) -> Path:
    return next((p for p in root.iterdir() if p.name.lower() == "readme.md"), root / "README.md")


def _profile(timing: Timing, limits: Options) -> dict[int, list[timings.ProfileRow]]:
    job = (
        timing.job._replace(parts=timing.job.parts[:1])
        if timing.job.solution.gives_both_parts
        else timing.job
    )
    # The profiler slows code down, and the day is known to end.
    options = limits._replace(action="profile", timeout=0)
    outcomes = run_for_outcomes([job] if timing.figures else [], options)
    return {outcome.part: outcome.value for _, outcome in outcomes if outcome.value}
