"""Writing a new day from the template."""

import os
import re
from keyword import iskeyword
from pathlib import Path
from string import Template

from ..model.errors import UsageError
from ..model.example import Example
from ..model.files import read_text, write_atomically
from ..model.puzzle import PART_KEYS, Puzzle
from .discovery import TEMPLATE_FILE, puzzle_at, year_in
from .root import Workspace

DEFAULT_TEMPLATE = '''\
"""Day $day: $title

$url
"""


def parse(text: str) -> list[str]:
    return text.splitlines()


def part_one(lines: list[str]) -> int | None:
    return None


def part_two(lines: list[str]) -> int | None:
    return None
'''


def new_day_path(workspace: Workspace, puzzle: Puzzle) -> Path:
    settings = workspace.settings
    try:
        relative = settings.layout.format(year=puzzle.year, day=puzzle.day)
    except (LookupError, ValueError, AttributeError):
        relative = ""
    is_inside = (workspace.root / relative).resolve().is_relative_to(workspace.root.resolve())
    if not (is_inside and relative.endswith(".py") and puzzle_at(relative, settings) == puzzle):
        raise UsageError(f"The layout {settings.layout!r} gives no Python file named for {puzzle}.")
    return workspace.root / relative


def new_command_path(workspace: Workspace, solver: str, puzzle: Puzzle) -> Path:
    files = workspace.settings.solvers[solver].files
    year = year_in(files) or workspace.settings.year
    if "{year" not in files and year != puzzle.year:
        raise UsageError(f"The files of [solvers.{solver}] are for {year}. Put {{year}} in them.")
    return workspace.root / files.format_map(puzzle._asdict())


def create(path: Path, text: str) -> bool:
    """Write the file, whole or not at all, unless it is there and has something in it."""
    if path.exists() and (path.stat().st_size or not text):
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, text.replace("\n", os.linesep).encode(), private=False)
    return True


def day_source(workspace: Workspace, puzzle: Puzzle, title: str, examples: list[Example]) -> str:
    custom = workspace.root / TEMPLATE_FILE
    source = read_text(custom) if custom.exists() else DEFAULT_TEMPLATE
    if puzzle.is_final:
        source = _without_part_two(source)
    for part in puzzle.parts:
        params = {k: v for each in examples if part in each.answers for k, v in each.params.items()}
        source = _with_keywords(source, part, params)
    return _filled_in(source, puzzle, _escaped(title))


def command_source(workspace: Workspace, solver: str, puzzle: Puzzle, title: str) -> str:
    if not (template := workspace.settings.solvers[solver].template):
        return ""
    source = read_text(workspace.root / template.format_map(puzzle._asdict()))
    # Languages escape in different ways, so only what is plain text in all of them is kept.
    return _filled_in(source, puzzle, re.sub(r"[^\w ,.:!?()-]", "", title))


def _filled_in(source: str, puzzle: Puzzle, title: str) -> str:
    values = {"year": puzzle.year, "day": puzzle.day, "url": puzzle.url, "title": title}
    filled = Template(source).safe_substitute(values)
    return filled if title else filled.replace(f"Day {puzzle.day}: \n", f"Day {puzzle.day}\n")


def _without_part_two(source: str) -> str:
    """A template whose other code uses `part_two` keeps it, so that the file still runs."""
    function = r"(?m)\n*^(@.*\n)*def part_two\(.*(\n+[ \t)].*)*"
    shorter = re.sub(function, "", source)
    return source if "part_two" in shorter else shorter


def _with_keywords(source: str, part: int, params: dict[str, object]) -> str:
    # The real puzzle's value is not the example's, and a part does not run until `...` is replaced.
    keywords = ", ".join(
        f"{name}: {type(value).__name__} = ..."
        for name, value in params.items()
        if name.isidentifier() and not iskeyword(name)
    )
    signature = rf"(?m)^(def {PART_KEYS[part]}\([^()*]*?),?\s*\)"
    return re.sub(signature, rf"\1, *, {keywords})", source) if keywords else source


def _escaped(text: str) -> str:
    """The text as it may stand in any Python string or comment."""
    return "".join(f"\\{char}" if char in "'\"" else repr(char)[1:-1] for char in text)
