"""Making a folder a workspace, with the settings that its existing solutions need."""

import re
from pathlib import Path

from ..examples.writer import toml_string
from ..model.files import read_text
from ..model.program import WORKSPACE
from .catalog import Catalog
from .discovery import (
    TEMPLATE_FILE,
    files_in,
    own_solutions,
    puzzle_at,
    short_year_in,
    year_in,
)
from .languages import ENDINGS
from .layouts import layout_of
from .own_inputs import as_ignore_pattern, own_inputs
from .root import Workspace, workspace_at
from .scaffold import DEFAULT_TEMPLATE, create
from .settings import Settings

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
    return written + _extend_gitignore(root)


def _needed_settings(root: Path, year: int | None) -> str:
    guess = Settings(year=year or _year_of(root))
    lacks_year = any(
        puzzle_at(f, guess) != puzzle_at(f, Settings())
        for f in files_in(root, "", (".py", *ENDINGS))
    )
    settings = guess if year or lacks_year else Settings()
    lines = [f"year = {settings.year}"] if settings.year else []
    workspace = Workspace(root, settings, root / "aoc.toml")
    catalog = Catalog(own_solutions(workspace), workspace)
    days = [day for p in catalog.puzzles(WORKSPACE) for day in catalog.runnable(WORKSPACE, p)]
    paths = [(day.files[0].relative_to(root).as_posix(), day.puzzle) for day in days]
    if (layout := layout_of(paths, settings)) not in (None, settings.layout):
        lines.append(f"layout = {toml_string(str(layout))}")
    return "".join(f"\n{line}\n" for line in lines)


def _year_of(root: Path) -> int | None:
    """From the folder's name, or else the README's, if that speaks of one year only."""
    if year := year_in(root.name) or short_year_in(root.name):
        return year
    readmes = [path for path in root.iterdir() if path.stem.lower() == "readme" and path.is_file()]
    text = " ".join(path.read_text("utf-8", "replace") for path in readmes)
    years = set(re.findall(r"(?i)(?:advent[ -]?of[ -]?code(?:\.com)?|aoc)\W{0,3}(20\d\d)\b", text))
    return int(years.pop()) if len(years) == 1 else None


def _extend_gitignore(root: Path) -> list[Path]:
    path = root / ".gitignore"
    names = (
        name
        for name in own_inputs(root)
        if not re.search(r"(?:^|/)(?:inputs/|input[^/]*\.txt$)", name)
    )
    wanted = dict.fromkeys([*_IGNORED, *map(as_ignore_pattern, names)])
    old = read_text(path) if path.exists() else ""
    missing = [pattern for pattern in wanted if pattern not in map(str.strip, old.splitlines())]
    if not missing:
        return []
    with path.open("a", encoding="utf-8") as file:
        file.write(("\n" if old and not old.endswith("\n") else "") + "\n".join(missing) + "\n")
    return [path]
