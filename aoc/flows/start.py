"""Starting a day: its file, its input and its examples, as far as each can be had."""

from contextlib import suppress
from pathlib import Path

from ..examples.extraction import extract_examples
from ..examples.from_page import BLANK_FORM, Note
from ..model.errors import AocError, ExpiredToken, Offline, Outage, SiteError, UsageError
from ..model.files import shown
from ..model.program import WORKSPACE, Program
from ..model.puzzle import Puzzle
from ..site import pages
from ..site.accounts import Account
from ..site.cache import cache_of
from ..workspace import scaffold
from ..workspace.catalog import only_one
from ..workspace.init import make_workspace
from .context import Context
from .examples import add_from_page
from .plan import Planner


def enter_workspace(context: Context) -> None:
    """An empty folder becomes a workspace without a question."""
    here = Path.cwd()
    is_empty = here != Path.home() and all(path.name.startswith(".") for path in here.iterdir())
    if is_empty and not context.workspace:
        make_workspace(here, year=None)
        context.listener.info("Made this folder a workspace.")
        context.reload()
    context.require_workspace()


def start_days(
    context: Context, puzzles: list[Puzzle], account: Account | None, solver: str | None
) -> None:
    planner = Planner(context, account)  # one for all, so that a site that is down is asked once
    for puzzle in puzzles:
        try:
            day = day_to_write(context, context.own_solver(solver, puzzle), puzzle)
            write_day(context, day, account, fetch_day(context, puzzle, account, planner))
        except UsageError as error:
            if len(puzzles) == 1:
                raise
            context.carry_on_after(error)


def day_to_write(context: Context, solver: str, puzzle: Puzzle) -> Program:
    """The day as it is, or else as it will be. A variant's examples are the day's own."""
    workspace, catalog = context.require_workspace(), context.catalog
    solver = solver if solver in workspace.settings.solvers else WORKSPACE
    if existing := catalog.runnable(solver, puzzle):
        return only_one(existing)
    if solver == WORKSPACE:
        return Program(solver, puzzle, scaffold.new_day_path(workspace, puzzle))
    path = scaffold.new_command_path(workspace, solver, puzzle)
    examples = next((each.examples_path for each in catalog.runnable(WORKSPACE, puzzle)), None)
    return Program(
        solver, puzzle, path, commands=workspace.settings.solvers[solver], day_examples=examples
    )


def write_day(
    context: Context,
    day: Program,
    account: Account | None,
    page: str | None,
    *,
    is_open: bool = False,
) -> None:
    """Write what is missing. A file that `is_open` may be empty because it is being saved."""
    workspace, listener, puzzle = context.require_workspace(), context.listener, day.puzzle
    path, examples_path = day.path, day.examples_path
    assert path and examples_path
    examples, title = extract_examples(puzzle, page) if page else [], pages.title(page or "")
    if day.commands:
        source = scaffold.command_source(workspace, day.solver, puzzle, title)
    else:
        source = scaffold.day_source(workspace, puzzle, title, examples)
    is_new = not (is_open and path.exists()) and scaffold.create(path, source)
    listener.info(f"{'Wrote' if is_new else 'Your day is'} {shown(path)}")
    if is_new and (params := {name: None for each in examples for name in each.params}):
        listener.warning(
            f"The example has its own {' and '.join(params)}. "
            + (
                "They are JSON in the variable AOCD_EXTRA, which is not set for your input."
                if day.commands
                else "Give each the real puzzle's value, as its default in the new file."
            )
        )
    is_solved = cache_of(account).stars(puzzle) == 2
    if is_new and not examples_path.exists():
        Note(examples_path).start_afresh()
    try:
        if page:
            add_from_page(context, day, page, is_solved=is_solved)
    except UsageError as error:
        listener.warning(f"Left out the examples. {error}")
    if not (examples or examples_path.exists() or Note(examples_path).parts):
        scaffold.create(examples_path, BLANK_FORM)
        if page:
            listener.warning(f"Found no example. Add your own to {shown(examples_path)}.")


def fetch_day(
    context: Context, puzzle: Puzzle, account: Account | None, planner: Planner
) -> str | None:
    """Get the input and give the page, as far as each can be had, and say what was left out."""
    trouble: AocError | None = None
    try:
        puzzle.require_unlocked()
        planner.input(puzzle, account)
    except AocError as error:
        trouble = error
    # Part one's text is public, so a dead token need not cost us the examples.
    site = context.site(None if isinstance(trouble, ExpiredToken) else account)
    try:
        if isinstance(trouble, Offline | Outage) and not cache_of(account).page(puzzle, stars=0):
            raise trouble
        if account and not trouble and not site.cache.stars(puzzle):
            with suppress(SiteError):
                site.catch_up(puzzle)  # a star from the browser opens part two
        page = site.page(puzzle)
    except SiteError as error:
        context.listener.warning(
            f"Left out the {'input, ' if trouble else ''}title and examples. {error}"
        )
        return None
    if trouble:
        context.listener.warning(f"Left out the input. {trouble}")
    return page
