"""Finding days by the names of their files. Nothing is imported."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatch
from itertools import chain
from pathlib import Path

from ..model.errors import UsageError
from ..model.program import BUNDLED, WORKSPACE, Solution
from ..model.puzzle import Puzzle, event_years, latest_year, puzzles_of
from .root import Workspace
from .settings import Settings

TEMPLATE_FILE = "days/template.py"
_FOREIGN_FOLDERS = {"build", "dist", "node_modules", "site-packages", "target", "test", "tests"}
_YEAR = re.compile(r"(?<!\d)20[1-9]\d(?=(?:\d\d)?(?!\d))")  # `aoc202309` runs on into its day
_SHORT_YEAR = r"(?:aoc|advent[a-z_-]*|year|(?<![a-z])y)[-_ ']?(1[5-9]|[2-9]\d)(?!\d)"
_NAMED_DAY = re.compile(r"day[-_ ]?0?(\d\d?)(?!\d)")
_BARE_DAY = re.compile(r"(?:aoc|puzzle|problem|[dqy])?[-_ ]*d?0?(\d\d?)(?!\d)")
_RARER_DAY = r"(?:advent|solution|solve|de[cs][a-z]*|dag|tag|jour|dia|[a-uw-z])[-_ ]*(\d\d?)(?!\d)"
_TEST = re.compile(r"(?:^|/)(?:test[^/]*|[^/]*[_.-]tests?|conftest)$")


def year_in(name: str) -> int | None:
    years = _YEAR.findall(name)
    return int(years[-1]) if years else None


def short_year_in(name: str) -> int | None:
    """The year in a name such as `aoc23`."""
    found = re.search(_SHORT_YEAR, name.lower())
    return 2000 + int(found[1]) if found else None


def puzzle_at(relative: str, settings: Settings) -> Puzzle | str:
    """The puzzle that a path (with `/`, from the root) stands for, or why it stands for none.

    The year is the last one in the path. The day is the last `day10`, or else the first
    folder or file name that opens with a number.
    """
    if any(fnmatch(f"{relative}/", f"{pattern.rstrip('/')}/*") for pattern in settings.exclude):
        return "excluded in the settings"
    if puzzle := _by_layout(relative, settings):
        return puzzle
    path, year = _YEAR.sub("", os.path.splitext(relative.lower())[0]), year_in(relative)
    if _TEST.search(path):
        return "it is a test"
    top, _, rest = path.partition("/")
    if not year and top[-2:].isdecimal() and _day_in(rest, least=3):
        is_bare = not settings.year and top.isdecimal()  # `23/day09.py`, as well as `y23/day09.py`
        if year := short_year_in(f"y{top}" if is_bare else top):
            path = rest
    if not (day := _day_in(path)):
        return "its path names no day; if it is one, set `layout` in aoc.toml"
    if not (year := year or settings.year):
        return "its path names no year; set `year` in aoc.toml"
    puzzle = Puzzle(year, int(day))
    return puzzle if puzzle.exists else f"there is no {puzzle}"


def _by_layout(relative: str, settings: Settings) -> Puzzle | None:
    """The day that `aoc new` would put at this path."""
    if settings.layout == Settings().layout:
        return None
    numbers = [int(each) for each in re.findall(r"\d\d?", _YEAR.sub("", relative))]
    year = year_in(relative) or settings.year or 0
    with suppress(LookupError, ValueError, AttributeError):  # `aoc new` says what is wrong with it
        for puzzle in (Puzzle(year, day) for day in numbers):
            if puzzle.exists and settings.layout.format(**puzzle._asdict()) == relative:
                return puzzle
    return None


def _day_in(path: str, least: int = 0) -> str | None:
    """A bare number under `least` may be a part's, as in `15/2.py`."""
    if named := _NAMED_DAY.findall(path):
        return str(named[-1])
    names = path.split("/")
    found = chain(map(_BARE_DAY.match, names), (re.match(_RARER_DAY, name) for name in names))
    bare = next(filter(None, found), None)
    return bare[1] if bare and (int(bare[1]) >= least or "0" in bare[0]) else None


def scan(workspace: Workspace) -> Iterator[tuple[str, Puzzle | str]]:
    """Each Python file and notebook, with its puzzle or the reason that it has none."""
    for relative in files_in(workspace.root, "" if workspace.config_file else "days/"):
        yield relative, puzzle_at(relative, workspace.settings)


def files_in(
    root: Path, prefix: str, endings: tuple[str, ...] = (".py", ".ipynb")
) -> Iterator[str]:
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
        if name.endswith(endings) and entry.is_file():
            yield prefix + name
        elif name not in _FOREIGN_FOLDERS and entry.is_dir() and not _leads_back(entry, root):
            yield from files_in(root, f"{prefix}{name}/", endings)


def _leads_back(folder: os.DirEntry[str], root: Path) -> bool:
    """Whether a link would show the same files again, or go round for ever."""
    if not folder.is_symlink():
        return False
    target = Path(folder).resolve()
    return target.is_relative_to(root) or Path(folder).parent.resolve().is_relative_to(target)


def own_solutions(workspace: Workspace) -> list[Solution]:
    """Every file that is named for a day. The catalog tells what each is to its day."""
    days = [
        Solution(WORKSPACE, puzzle, workspace.root / relative)
        for relative, puzzle in scan(workspace)
        if isinstance(puzzle, Puzzle)
    ]
    return days + _command_solutions(workspace)


def _command_solutions(workspace: Workspace) -> list[Solution]:
    root, found = workspace.root, []
    for name, commands in workspace.settings.solvers.items():
        year = year_in(commands.files) or workspace.settings.year
        if "{year" in commands.files:
            years = [*event_years(), latest_year() + 1]
        elif not (years := [year] if year else []):
            raise UsageError(f"The files of [solvers.{name}] name no year. Set `year` in aoc.toml.")
        for puzzle in (puzzle for year in years for puzzle in puzzles_of(year)):
            if os.path.isfile(
                path := os.path.join(root, commands.files.format(**puzzle._asdict()))
            ):
                found.append(Solution(name, puzzle, Path(path)))
    return found


def bundled_solutions() -> list[Solution]:
    home, found = Path(__file__).parents[2], []
    folder = "aoc_runner_days" if (home / "aoc_runner_days").is_dir() else "days"  # in a clone
    for relative in files_in(home, f"{folder}/"):
        if isinstance(puzzle := puzzle_at(relative, Settings()), Puzzle):
            found.append(Solution(BUNDLED, puzzle, home / relative))
    return found
