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


def start_days(context: Context, puzzles: list[Puzzle], account: Account | None) -> None:
    planner = Planner(
        context, account
    )  # one for all, so that a site that is down is asked only once
    for puzzle in puzzles:
        try:
            start_day(context, puzzle, account, planner=planner)
        except UsageError as error:
            if len(puzzles) == 1:
                raise
            context.carry_on_after(error)


def start_day(
    context: Context,
    puzzle: Puzzle,
    account: Account | None,
    path: Path | None = None,
    planner: Planner | None = None,
) -> str | None:
    """Write what is missing, and say what was left out. Gives the puzzle page, if there is one."""
    workspace, listener = context.require_workspace(), context.listener
    is_open = bool(path and path.exists())  # watch knows its file, even while that is half written
    existing = context.catalog.runnable(WORKSPACE, puzzle)
    if path:
        day = next((e for e in existing if e.path == path), Program(WORKSPACE, puzzle, path))
    elif existing:
        day = only_one(existing)
    else:
        day = Program(WORKSPACE, puzzle, scaffold.new_day_path(workspace, puzzle))
    path, examples_path = day.path, day.examples_path
    assert path and examples_path
    page = _fetch(context, puzzle, account, planner or Planner(context, account))
    examples = extract_examples(puzzle, page) if page else []
    source = scaffold.day_source(workspace, puzzle, pages.title(page or ""), examples)
    is_new = not is_open and scaffold.create(path, source)
    listener.info(f"{'Wrote' if is_new else 'Your day is'} {shown(path)}")
    if is_new and (params := {name: None for each in examples for name in each.params}):
        listener.warning(
            f"The example has its own {' and '.join(params)}. "
            "Give each the real puzzle's value, as its default in the new file."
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
    return page


def _fetch(
    context: Context, puzzle: Puzzle, account: Account | None, planner: Planner
) -> str | None:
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
