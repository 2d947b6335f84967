"""Deciding which answers of a finished run may be sent."""

from aoc.flows.context import Context
from aoc.flows.request import Request
from aoc.model.puzzle import PART_NAMES, Puzzle
from aoc.model.result import Result
from aoc.output import terminal


def disputed_days(results: list[Result]) -> set[Puzzle]:
    """The days on which solvers disagree, which are named on the way."""
    answers: dict[tuple[Puzzle, int, str], dict[str, str]] = {}
    for result in results:
        if result.answer and result.source != "example":
            subject = result.puzzle, result.part, result.label
            answers.setdefault(subject, {})[result.solver] = result.answer.text
    disputed = set()
    for (puzzle, part, _), by_solver in answers.items():
        if len(set(by_solver.values())) > 1:
            disputed.add(puzzle)
            claims = ", ".join(f"{solver} says {text}" for solver, text in by_solver.items())
            terminal.error(f"The solvers disagree on {puzzle}, {PART_NAMES[part]}: {claims}.")
    return disputed


def offer_answers(
    context: Context, request: Request, results: list[Result], disputed: set[Puzzle]
) -> bool:
    """Send what the request and the settings allow. True if something was refused or failed."""
    is_one_day = request.selection.is_one_day
    habit = context.settings.submit if is_one_day else "never"
    if habit == "always" and request.solvers[0] != context.usual_solver:
        habit = "ask"  # a look at someone else's solver must not spend the user's guess
    habit = {True: "always", False: "never", None: habit}[request.submit]
    # Other solvers are there to compare with, so only the first one's answers are ours to send.
    own = [r for r in results if r.source == "personal" and r.solver == request.solvers[0]]
    new = [r for r in own if r.answer and r.expected is None and r.puzzle not in disputed]
    if habit == "never" or (habit == "ask" and (request.as_json or not terminal.is_interactive())):
        is_sendable = any(r.is_worth_offering for r in new)
        if is_sendable and request.accounts and request.submit is None and not request.as_json:
            terminal.note("Nothing was sent. Add --submit to send new answers.")
        return False
    solved = [r for r in own if habit == "always" and r.puzzle.is_final and r.status == "right"]
    if not new and not solved:
        return False

    from aoc.flows.delivery import Delivery

    has_failed = False
    for account in request.accounts:
        delivery = Delivery(context, account, ask=habit == "ask", force=request.force)
        delivery.claim_last_stars(solved)
        delivery.send(new, results)
        has_failed |= delivery.failed
    return has_failed
