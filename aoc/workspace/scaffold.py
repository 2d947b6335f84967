"""Writing a new day from the template."""

import re
from keyword import iskeyword
from pathlib import Path
from string import Template

from aoc.model.errors import UsageError
from aoc.model.example import Example
from aoc.model.files import read_text
from aoc.model.puzzle import Puzzle
from aoc.workspace.discovery import TEMPLATE_FILE, puzzle_at
from aoc.workspace.root import Workspace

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


def create(path: Path, text: str) -> bool:
    """Write the file unless it exists."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        return False
    return True


def day_source(workspace: Workspace, puzzle: Puzzle, title: str, examples: list[Example]) -> str:
    custom = workspace.root / TEMPLATE_FILE
    source = read_text(custom) if custom.exists() else DEFAULT_TEMPLATE
    params = {name: value for example in examples for name, value in example.params.items()}
    # No default is taken from an example: the real puzzle's value differs.
    keywords = [
        f"{name}: {type(value).__name__} | None = None"
        for name, value in params.items()
        if name.isidentifier() and not iskeyword(name)
    ]
    if keywords:
        signature = r"(?m)^(def part_(?:one|two)\([^()*]*?),?\s*\)"
        source = re.sub(signature, rf"\1, *, {', '.join(keywords)})", source)
    values = {"year": puzzle.year, "day": puzzle.day, "url": puzzle.url, "title": _escaped(title)}
    filled = Template(source).safe_substitute(values)
    return filled if title else filled.replace(f"Day {puzzle.day}: \n", f"Day {puzzle.day}\n")


def _escaped(text: str) -> str:
    """The text as it may stand in any Python string or comment."""
    return "".join(f"\\{char}" if char in "'\"" else repr(char)[1:-1] for char in text)
