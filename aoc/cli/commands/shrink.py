from argparse import ArgumentParser, Namespace

from ...examples.writer import ExampleFile, to_toml
from ...flows.context import Context
from ...flows.plan import Planner
from ...flows.shrink import Case, Shrinker, size_of
from ...model.errors import AocError, UsageError
from ...model.example import Example
from ...model.files import shown
from ...model.program import Program
from ...model.puzzle import PART_NAMES
from ...output import terminal
from ...running.worker.pool import Pool
from ...site.accounts import find_account
from .. import arguments, selection

EXAMPLE = "aoc shrink 2023 1 --against brute"
_LARGEST_SAVED = 2000  # characters; an examples file is published, and an input must not be


def configure(parser: ArgumentParser) -> None:
    arguments.add_day(parser)
    parser.add_argument("--against", metavar="NAME", required=True, help="the solver to trust")
    parser.add_argument("--save", action="store_true", help="add what is found as an example")
    arguments.add_part(parser)
    arguments.add_input(parser)
    arguments.add_account(parser)


def run(context: Context, options: Namespace) -> int:
    puzzle, account = selection.day_at_hand(context, options), find_account(options.account)
    ours = context.catalog.program_for(context.usual_solver, puzzle)
    theirs = context.catalog.program(context.solvers([options.against])[0], puzzle)
    if ours.solver == theirs.solver:
        raise UsageError(f"The day is the {ours.solver} solver's. Give --against another.")
    planner = Planner(context, account, options.part)
    if not planner.parts(ours):
        raise UsageError("The final day has no part two to run.")
    file = arguments.input_file(options.input)
    name, text = file or ("your input", planner.input(puzzle, account))
    scripts = [each for each in (ours, theirs) if each.gives_both_parts]
    with Pool() as pool:
        jobs = planner.file(ours, name, text), planner.file(theirs, name, text)
        shrinker = Shrinker(*jobs, pool, context.listener)
        whole = shrinker.find_disagreement([job for s in scripts for job in planner.examples(s)])
        if not whole:
            terminal.say(f"{ours.solver} and {theirs.solver} agree on {name}.")
            return 0
        try:
            shrinker.shrink()
        except KeyboardInterrupt:
            terminal.note("Stopped. This is the smallest piece so far.")
        _show(shrinker.best, whole, ours, theirs)
    if options.save:
        _save(ours, shrinker.best, whole)
    return 0


def _show(case: Case, whole: Case, ours: Program, theirs: Program) -> None:
    heading = f"They disagree on {PART_NAMES[case.part]} of this, {size_of(case.text)}:"
    terminal.say((heading, "bold"), f"\n{case.text}\n")
    terminal.say((f"{ours.solver} gives ", "grey"), case.ours)
    hidden = "the same as for the whole input, so that is not shown"
    answer = hidden if case.theirs == whole.theirs else case.theirs
    terminal.say((f"{theirs.solver} gives ", "grey"), answer)


def _save(day: Program, case: Case, whole: Case) -> None:
    if case.theirs == whole.theirs:
        raise AocError("Not saved: its answer is the other solver's for the whole input.")
    if len(case.text) > _LARGEST_SAVED:
        raise AocError(f"Not saved: over {_LARGEST_SAVED:,} characters is too much of an input.")
    if not (day.root and day.examples_path):
        raise UsageError("Not saved: the day is not in your workspace.")
    file = ExampleFile(day.examples_path)
    new = Example(case.text, {case.part: case.theirs}, {})
    if to_toml(new) not in map(to_toml, file.examples):
        file.save(added=[new])
    terminal.say(f"It is in {shown(file.path)}. Delete it if the puzzle allows no such input.")
