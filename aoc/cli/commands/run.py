from argparse import ArgumentParser, Namespace

from ...flows.context import Context
from ...flows.run import Request, Run
from ...flows.solve import solve_all
from ...flows.submit import send_new_answers
from ...model.errors import NoAccount, UsageError
from ...model.profile import CLOSELY
from ...output import terminal
from ...output.report import JsonReport, Report, as_json
from ...running.worker.pool import Pool
from ...site.accounts import select_accounts
from .. import arguments, selection

EXAMPLE = "aoc run 2023 10 --submit"


def configure(parser: ArgumentParser) -> None:
    arguments.add_days(parser)
    arguments.add_part(parser)
    arguments.add_input(parser)
    arguments.add_example(parser)
    parser.add_argument("--only", type=int, metavar="N", help="run example N alone")
    parser.add_argument("--submit", action="store_true", help="send new answers without asking")
    parser.add_argument("--no-submit", action="store_true", help="send nothing, and do not ask")
    arguments.add_force(parser)
    arguments.add_timeout(parser, "60 for several days")
    parser.add_argument("--jobs", type=int, metavar="N", help="days at once (default: the cores)")
    parser.add_argument(
        "--account", metavar="NAME", action="append", default=[], help="a named account, or all"
    )
    arguments.add_pdb(parser)
    arguments.add_profile(parser)
    arguments.add_json(parser)


def run(context: Context, options: Namespace) -> int:
    has_file = options.input is not None
    is_example = options.example or options.only is not None
    if options.submit and options.no_submit:
        raise UsageError("Give --submit or --no-submit, not both.")
    if has_file and is_example:
        raise UsageError(f"Give --input or --{'example' if options.example else 'only'}, not both.")
    if options.submit and (has_file or is_example):
        raise UsageError("An answer from --input or an example is never sent. Drop --submit.")
    if options.profile and (options.submit or options.json):
        raise UsageError("--profile goes with neither --submit nor --json.")
    if options.jobs is not None and options.jobs < 1:
        raise UsageError("--jobs must be 1 or more.")
    solvers, days = selection.select(context, options)
    for_one_day = {"--input": has_file, "--pdb": options.pdb, "--only": options.only is not None}
    for option, is_given in for_one_day.items():
        if is_given and not days.is_one_day:
            raise UsageError(f"{option} is for one day. Name a year and a day.")
    if options.json:
        terminal.reserve_stdout_for_json()
    request = Request(
        selection=days,
        solvers=solvers,
        accounts=[] if has_file else select_accounts(options.account),
        examples_only=is_example,
        only=options.only,
        submit=True if options.submit else False if options.no_submit or options.profile else None,
        timeout=options.timeout,
        part=options.part,
        input_file=arguments.input_file(options.input),
        force=options.force,
        jobs=options.jobs,
        debug=options.pdb,
        sample_every=CLOSELY if options.profile else 0,
        shows_profile=options.profile,
    )
    return carry_out(context, request, is_json=options.json)


def carry_out(context: Context, request: Request, *, is_json: bool = False) -> int:
    if request.submit and not request.accounts:
        raise NoAccount
    context.listener = JsonReport(request) if is_json else Report(request)
    with Pool() as pool:
        run = Run(context, request, pool)
        solve_all(run)
        is_fine = send_new_answers(run)
    if is_json:
        terminal.print_json([as_json(result) for result in run.results])
    return int(not is_fine or any(result.failed for result in run.results))
