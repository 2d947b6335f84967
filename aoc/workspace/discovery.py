"""Finding days by the names of their files. Nothing is imported."""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from aoc.model.puzzle import Puzzle
from aoc.model.solution import BUNDLED, WORKSPACE, Solution
from aoc.workspace.root import Workspace
from aoc.workspace.settings import Settings

TEMPLATE_FILE = "days/template.py"
_FOREIGN_FOLDERS = {"build", "dist", "node_modules", "site-packages", "target", "test", "tests"}
_YEAR = re.compile(r"(?<!\d)20[1-9]\d(?=(?:\d\d)?(?!\d))")  # `aoc202309` runs on into its day
_NAMED_DAY = re.compile(r"day[-_ ]?(\d\d?)(?!\d)")
_BARE_DAY = re.compile(r"(?:aoc|puzzle|problem|[dqy])?[-_ ]*d?(\d\d?)(?!\d)")


def year_in(name: str) -> int | None:
    years = _YEAR.findall(name)
    return int(years[-1]) if years else None


def puzzle_at(relative: str, settings: Settings) -> Puzzle | str:
    """The puzzle that a path (with `/`, from the root) stands for, or why it stands for none.

    The year is the last one in the path. The day is the last `day10`, or else the first
    folder or file name that opens with a number.
    """
    if any(fnmatch(f"{relative}/", f"{pattern.rstrip('/')}/*") for pattern in settings.exclude):
        return "excluded in the settings"
    names = _YEAR.sub("", relative.lower().removesuffix(".py")).split("/")
    if names[-1].startswith("test") or names[-1].endswith(("_test", "_tests", "conftest")):
        return "it is a test"
    named = _NAMED_DAY.findall("/".join(names))
    days = named[-1:] or [bare[1] for name in names if (bare := _BARE_DAY.match(name))]
    if not days:
        return "its path names no day"
    if not (year := year_in(relative) or settings.year):
        return "its path names no year; set `year` in aoc.toml"
    puzzle = Puzzle(year, int(days[0]))
    return puzzle if puzzle.exists else f"there is no {puzzle}"


def scan(workspace: Workspace) -> Iterator[tuple[str, Puzzle | str]]:
    """Each Python file of the workspace, with its puzzle or the reason that it has none."""
    for relative in python_files(workspace.root, "" if workspace.config_file else "days/"):
        yield relative, puzzle_at(relative, workspace.settings)


def python_files(root: Path, prefix: str) -> Iterator[str]:
    try:
        entries = sorted(os.scandir(os.path.join(root, prefix)), key=lambda entry: entry.name)
    except OSError:
        return
    if prefix and any(entry.name in ("pyvenv.cfg", "conda-meta") for entry in entries):
        return
    for entry in entries:
        name = entry.name
        if name.startswith((".", "__pycache__")):
            continue
        if name.endswith(".py") and entry.is_file():
            yield prefix + name
        elif name not in _FOREIGN_FOLDERS and entry.is_dir() and not _leads_back(entry, root):
            yield from python_files(root, f"{prefix}{name}/")


def _leads_back(folder: os.DirEntry[str], root: Path) -> bool:
    """Whether a link would show the same files again, or go round for ever."""
    if not folder.is_symlink():
        return False
    target = Path(folder).resolve()
    return target.is_relative_to(root) or Path(folder).parent.resolve().is_relative_to(target)


def workspace_solutions(workspace: Workspace) -> list[Solution]:
    root, argument = workspace.root, workspace.settings.argument
    return [
        Solution(WORKSPACE, puzzle, root / relative, root=root, argument=argument)
        for relative, puzzle in scan(workspace)
        if isinstance(puzzle, Puzzle)
    ]


def bundled_solutions() -> list[Solution]:
    # They load by file name, so the package name `days` stays free for the user's own.
    home = Workspace(Path(__file__).parents[2], Settings(), config_file=None)
    return [Solution(BUNDLED, found.puzzle, found.path) for found in workspace_solutions(home)]
