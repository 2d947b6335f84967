"""`aoc run`, spelt as for aocd's runner, whose name we take."""

from argparse import ArgumentParser, Namespace

from ...flows.context import Context
from ...flows.plan import Selection
from ...flows.run import Request
from ...model.errors import UsageError
from ...model.puzzle import Puzzle, event_years
from ...model.result import Result
from ...model.verdict import Verdict
from ...output import terminal
from ...plugins.builtin.solvers import OUR_AOCD_SOLVER, aocd_solvers
from ...running.runner import DEFAULT_TIMEOUT
from ...site.accounts import EVERY, select_accounts
from ..arguments import seconds
from .run import carry_out

EXAMPLE = "aoc -y 2023 -d 10 -s"
_INFO, _DEBUG = 20, 10


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-y", "--years", nargs="+", type=int, help="default: all")
    add("-d", "--days", nargs="+", type=int, help="default: all")
    add("-p", "--plugins", nargs="+", help="solvers")
    add("-u", "--users", nargs="+", help="accounts (default: all)")
    add("-e", "--example", action="store_true", help="run only the examples")
    add("-t", "--timeout", type=seconds, default=DEFAULT_TIMEOUT, help="seconds; 0 for no limit")
    add("-s", "--no-submit", action="store_true", help="send nothing, and do not ask")
    add("--submit", action="store_true", help="send new answers without asking")
    add("-r", "--reopen", action="store_true", help="open the browser on a new star")
    add("-q", "--quiet", action="store_true", help="drop what solvers print")
    add("-v", "--verbose", action="count", help="log more; -vv for everything")


class _Reopen:
    def aoc_result(self, result: Result, verdict: Verdict | None) -> None:
        if verdict and verdict.is_right:
            import webbrowser

            webbrowser.open(f"{result.puzzle.url}#part2")


def run(context: Context, options: Namespace) -> int:
    if options.verbose:
        terminal.log_to_stderr(_INFO if options.verbose == 1 else _DEBUG)
    if options.reopen:
        context.plugins.register(_Reopen())
    years, days = options.years or event_years(), options.days or range(1, 26)
    wanted = sorted({Puzzle(year, day) for year in years for day in days})
    if not (puzzles := [puzzle for puzzle in wanted if puzzle.exists]):
        raise UsageError(f"There is no {wanted[0]}.")
    own = context.usual_solver
    names = options.plugins or (
        [] if context.workspace else [entry.name for entry in aocd_solvers()]
    )
    request = Request(
        selection=Selection(puzzles, named=puzzles if len(wanted) == 1 else []),
        solvers=context.solvers([own if name == OUR_AOCD_SOLVER else name for name in names]),
        accounts=select_accounts(options.users or [EVERY]),
        examples_only=options.example,
        submit=False if options.no_submit else options.submit or None,
        timeout=options.timeout,
        quiet=options.quiet,
    )
    return carry_out(context, request)
