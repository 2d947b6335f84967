from argparse import ArgumentParser, Namespace
from itertools import groupby

from ...flows.context import Context
from ...model.errors import UsageError
from ...model.files import shown
from ...model.program import WORKSPACE, Program
from ...output import listing, terminal
from ...plugins.manager import LOCAL_PLUGIN
from ...workspace.catalog import only_one
from ...workspace.discovery import TEMPLATE_FILE, scan
from .. import arguments

EXAMPLE = "aoc list --solver all"


def configure(parser: ArgumentParser) -> None:
    arguments.add_solver(parser)


def run(context: Context, options: Namespace) -> int:
    solvers = context.solvers(options.solver)
    if not show_workspace(context, solvers):
        terminal.say("There are no days yet. `aoc new` starts one.")
    if others := [name for name in context.catalog.solvers if name not in solvers]:
        terminal.say((f"Other solvers, for --solver: {', '.join(others)}", "grey"))
    return 0


def show_workspace(context: Context, solvers: list[str]) -> list[Program]:
    """List the days, the files that are none, and any clashes. Gives the days."""
    catalog, workspace = context.catalog, context.workspace
    offers = dict.fromkeys(
        (catalog.solver_for(s, p), p) for s in solvers for p in catalog.puzzles_for(s)
    )
    days = [each for offer in offers for each in catalog.runnable(*offer)]
    skipped = {
        shown(path): reason
        for offer in offers
        for path, reason in catalog.day(*offer).skipped.items()
    }
    if workspace and WORKSPACE in solvers:
        for relative, found in scan(workspace):
            if isinstance(found, str) and relative not in (TEMPLATE_FILE, f"{LOCAL_PLUGIN}.py"):
                skipped[shown(workspace.root / relative)] = found
    listing.show_days(days)
    listing.show_skipped(dict(sorted(skipped.items())))
    for _, rivals in groupby(days, key=lambda each: (each.solver, each.puzzle)):
        try:
            only_one(list(rivals))
        except UsageError as clash:
            context.carry_on_after(clash)
    return days
