from argparse import ArgumentParser, Namespace

from ...flows.context import Context
from ...flows.plan import Selection
from ...flows.run import Request, Run
from ...flows.submit import Sender
from ...model.errors import NoAccount
from ...model.puzzle import Puzzle
from ...model.result import Result
from ...output import terminal
from ...output.report import Report
from ...running.answers import plain_answer
from ...running.runner import DEFAULT_TIMEOUT
from ...running.worker.pool import Pool
from ...site.accounts import Account, find_account
from ...site.submit import Refused, claim_last_star
from .. import arguments

EXAMPLE = "aoc submit 2023 10 1 1234"
_PARTS = {"1": 1, "2": 2, "a": 1, "b": 2}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("year", type=int, metavar="YEAR")
    parser.add_argument("day", type=int, metavar="DAY")
    parser.add_argument("part", choices=_PARTS, metavar="PART", help="1 or 2")
    parser.add_argument("answer", metavar="ANSWER", help="or - to read it from standard input")
    arguments.add_force(parser)
    arguments.add_account(parser)


def run(context: Context, options: Namespace) -> int:
    puzzle, part = Puzzle(options.year, options.day), _PARTS[options.part]
    puzzle.require_unlocked()
    if not (account := find_account(options.account)):
        raise NoAccount
    if part not in puzzle.parts:
        return _claim(context, account, puzzle)
    answer = plain_answer(arguments.read_input("-") if options.answer == "-" else options.answer)
    if not answer:
        raise Refused("Not sent: the answer is empty.")
    if answer.picture:
        terminal.say(answer.picture, "" if answer.flaw else f"\nreads {answer.text}")
    solver = context.own_solver(None, puzzle)
    result = Result(puzzle, part, solver, "personal", account.name, "unverified", answer)
    days, force = Selection([puzzle], [puzzle]), options.force
    request = Request(days, [solver], [account], timeout=DEFAULT_TIMEOUT, force=force, quiet=True)
    context.listener = Report(rows=False)
    with Pool() as pool:
        checks = Run(context, request, pool)
        for program in [] if force else context.catalog.runnable(solver, puzzle)[:1]:
            checks.solve(checks.example_jobs(program, (part,)))
        sent = Sender(checks, account).send_when_current(result._replace(is_typed=True), ask=False)
    return int(not sent or sent.status != "right")


def _claim(context: Context, account: Account, puzzle: Puzzle) -> int:
    site = context.site(account)
    if verdict := claim_last_star(site, puzzle.year, ask_site=True):
        context.listener.last_star(puzzle.year, verdict)
        return int(not verdict.is_right)
    if site.cache.stars(puzzle) < 2:
        raise Refused(f"Not sent: the last star of {puzzle.year} needs all the others first.")
    terminal.say(f"You already have the last star of {puzzle.year}.")
    return 0
