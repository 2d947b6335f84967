"""Proposing a `[solvers]` table for the days that are written in another language."""

from pathlib import Path

from ..examples.writer import toml_string
from ..model.puzzle import FIRST_YEAR, Puzzle
from .discovery import files_in, puzzle_at
from .layouts import layout_of
from .root import Workspace

_LANGUAGES = {  # by ending: the solver's name, `build` and `run`
    ".rs": ("rust", "rustc -O --edition 2021 {file} -o {out}", "{out}"),
    ".go": ("go", "go build -o {out} {file}", "{out}"),
    ".js": ("js", "", "node {file}"),
    ".cpp": ("cpp", "c++ -O2 -std=c++20 {file} -o {out}", "{out}"),
}
ENDINGS = tuple(_LANGUAGES)


def proposed_tables(workspace: Workspace) -> list[str]:
    root, settings, tables = workspace.root, workspace.settings, []
    covered = {Path(each.files).suffix for each in settings.solvers.values()}
    dated = settings._replace(year=settings.year or FIRST_YEAR)
    for ending, (name, build, run) in _LANGUAGES.items():
        paths = () if ending in covered else files_in(root, "", (ending,))
        days = [(path, day) for path in paths if isinstance(day := puzzle_at(path, dated), Puzzle)]
        if not (files := layout_of(days, dated)):
            continue
        if ending == ".rs" and files.startswith("src/bin/") and (root / "Cargo.toml").exists():
            binary = files.split("/")[2].removesuffix(ending)
            build, run = f"cargo build --release --bin {binary}", f"target/release/{binary}"
        opens_it = any(b"input.txt" in (root / path).read_bytes() for path, _ in days)
        keys = {"files": files, "build": build, "run": run, "input_file": "input.txt" * opens_it}
        lines = [f"{key} = {toml_string(value)}" for key, value in keys.items() if value]
        tables.append("\n".join([f"[solvers.{name}]", *lines]))
    return tables
