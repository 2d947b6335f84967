from argparse import ArgumentParser, Namespace

from aoc.cli import arguments, selection
from aoc.flows import run as running
from aoc.flows.context import Context
from aoc.flows.request import Request
from aoc.model.errors import UsageError
from aoc.output import terminal
from aoc.site.accounts import select_accounts

EXAMPLE = "aoc run 2023 10 --submit"


def configure(parser: ArgumentParser) -> None:
    arguments.add_days(parser)
    parser.add_argument("--part", type=int, choices=(1, 2), help="run only this part")
    arguments.add_input(parser)
    parser.add_argument("--example", action="store_true", help="run only the examples")
    parser.add_argument("--submit", action="store_true", help="send new answers without asking")
    parser.add_argument("--no-submit", action="store_true", help="send nothing, and do not ask")
    arguments.add_force(parser)
    arguments.add_timeout(parser, "60 for several days")
    parser.add_argument("--jobs", type=int, metavar="N", help="days at once (default: the cores)")
    parser.add_argument(
        "--account", metavar="NAME", action="append", default=[], help="a named account, or all"
    )
    arguments.add_json(parser)


def run(context: Context, options: Namespace) -> int:
    has_file = options.input is not None
    if options.submit and options.no_submit:
        raise UsageError("Give --submit or --no-submit, not both.")
    if has_file and options.example:
        raise UsageError("Give --input or --example, not both.")
    if options.submit and (has_file or options.example):
        raise UsageError("An answer from --input or an example is never sent. Drop --submit.")
    if options.jobs is not None and options.jobs < 1:
        raise UsageError("--jobs must be 1 or more.")
    solvers = context.solvers(options.solver)
    days = selection.select_days(context, options.days, solvers)
    if has_file and not days.is_one_day:
        raise UsageError("--input is for one day. Name a year and a day.")
    if options.json:
        terminal.reserve_stdout_for_json()
    request = Request(
        selection=days,
        solvers=solvers,
        accounts=[] if has_file else select_accounts(options.account),
        examples_only=options.example,
        submit=True if options.submit else False if options.no_submit else None,
        timeout=options.timeout,
        part=options.part,
        input_file=options.input,
        force=options.force,
        jobs=options.jobs,
        as_json=options.json,
    )
    return running.run(context, request)
