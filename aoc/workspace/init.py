"""Making a folder a workspace, with the settings that its existing solutions need."""

import re
from pathlib import Path

from aoc.model.files import read_text
from aoc.model.puzzle import Puzzle
from aoc.workspace.catalog import skip_reason
from aoc.workspace.discovery import (
    TEMPLATE_FILE,
    puzzle_at,
    python_files,
    workspace_solutions,
    year_in,
)
from aoc.workspace.example_writer import toml_string
from aoc.workspace.root import Workspace, workspace_at
from aoc.workspace.scaffold import DEFAULT_TEMPLATE, create
from aoc.workspace.settings import Settings

_CONFIG = """\
# A new answer is sent after a question ("ask"), at once ("always") or only with --submit ("never").
submit = "ask"

# The site asks that tools say who runs them. This goes into the User-Agent header.
# contact = "you@example.com"
"""
_IGNORED = ("__pycache__/", ".venv/", ".env", "token", "token*.json", "input*.txt", "inputs/")


def make_workspace(root: Path, year: int | None) -> list[Path]:
    """Write whatever is missing. Gives the files that were written."""
    existing = workspace_at(root)
    files = {root / TEMPLATE_FILE: DEFAULT_TEMPLATE}
    if not (existing and existing.config_file):
        files[root / "aoc.toml"] = _CONFIG + _needed_settings(root, year)
    written = [path for path, text in files.items() if create(path, text)]
    return written + _extend_gitignore(root / ".gitignore")


def _needed_settings(root: Path, year: int | None) -> str:
    guess = Settings(year=year or year_in(root.name))
    lacks_year = any(
        puzzle_at(f, guess) != puzzle_at(f, Settings()) for f in python_files(root, "")
    )
    settings = guess if year or lacks_year else Settings()
    lines = [f"year = {settings.year}"] if settings.year else []
    found = workspace_solutions(Workspace(root, settings, root / "aoc.toml"))
    for solution in sorted(found, key=lambda each: each.puzzle, reverse=True):
        if solution.path and not skip_reason(solution):
            relative = solution.path.relative_to(root).as_posix()
            if layout := _layout_of(relative, solution.puzzle, settings):
                lines.append(f"layout = {toml_string(layout)}")
            break
    return "".join(f"\n{line}\n" for line in lines)


def _layout_of(relative: str, puzzle: Puzzle, settings: Settings) -> str | None:
    """The pattern behind a day's path, if new days can follow it."""
    layout = relative.replace(str(puzzle.year), "{year}")
    is_unpadded = re.search(rf"(?<!\d){puzzle.day}(?!\d)", layout) and puzzle.day < 10
    field = "{day}" if is_unpadded else "{day:02}"
    layout = re.sub(rf"(?<!\d)0?{puzzle.day}(?!\d)", field, layout)
    has_title = re.search(r"\{day[^}]*\}[-_ ]+[A-Za-z]", layout)
    return None if has_title or layout == settings.layout else layout


def _extend_gitignore(path: Path) -> list[Path]:
    old = read_text(path) if path.exists() else ""
    missing = [pattern for pattern in _IGNORED if pattern not in old.split()]
    if not missing:
        return []
    with path.open("a", encoding="utf-8") as file:
        file.write(("\n" if old and not old.endswith("\n") else "") + "\n".join(missing) + "\n")
    return [path]
