"""Starting a day: its file, its input and its examples, as far as each can be had."""

from contextlib import suppress
from pathlib import Path

from aoc.flows.context import Context
from aoc.flows.plan import Planner
from aoc.model.errors import AocError, ExpiredToken, Offline, Outage, SiteError, UsageError
from aoc.model.files import shown
from aoc.model.puzzle import Puzzle
from aoc.model.solution import WORKSPACE
from aoc.site import pages
from aoc.site.accounts import Account
from aoc.site.cache import cache_of
from aoc.site.extraction import extract_examples
from aoc.workspace import scaffold
from aoc.workspace.catalog import only_one
from aoc.workspace.example_writer import add_examples
from aoc.workspace.init import make_workspace

_EXAMPLE_FORM = "# [[example]]\n# input = '''\n# ...\n# '''\n# part_one = 0\n"


def enter_workspace(context: Context) -> None:
    """An empty folder becomes a workspace without a question."""
    here = Path.cwd()
    is_empty = here != Path.home() and all(path.name.startswith(".") for path in here.iterdir())
    if is_empty and not context.workspace:
        make_workspace(here, year=None)
        context.listener.info("Made this folder a workspace.")
        context.reload()
    context.require_workspace()


def start_day(
    context: Context, puzzle: Puzzle, account: Account | None, path: Path | None = None
) -> str | None:
    """Write what is missing, and say what was left out. Gives the puzzle page, if there is one."""
    workspace = context.require_workspace()
    if not path:  # watch knows its file, even while that is half written
        existing = context.catalog.runnable(WORKSPACE, puzzle)
        path = only_one(existing).path if existing else scaffold.new_day_path(workspace, puzzle)
    assert path
    page = _fetch(context, puzzle, account)
    examples = extract_examples(puzzle, page) if page else []
    source = scaffold.day_source(workspace, puzzle, pages.title(page or ""), examples)
    context.listener.info(
        f"{'Wrote' if scaffold.create(path, source) else 'Your day is'} {shown(path)}"
    )
    examples_path = path.with_suffix(".toml")
    try:
        added = add_examples(examples_path, examples)
    except UsageError as error:
        context.listener.warning(f"Left out the examples. {error}")
        return page
    if added:
        guessed = " (guessed: check against the text)" if examples[0].guessed else ""
        context.listener.info(
            f"Added {added} example{'s' * (added > 1)} to {shown(examples_path)}{guessed}"
        )
    elif scaffold.create(examples_path, _EXAMPLE_FORM) and page:
        context.listener.warning(f"Found no example. Add your own to {shown(examples_path)}.")
    return page


def _fetch(context: Context, puzzle: Puzzle, account: Account | None) -> str | None:
    trouble: AocError | None = None
    try:
        puzzle.require_unlocked()
        Planner(context).input(puzzle, account)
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
