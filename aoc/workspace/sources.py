"""The files that a command's answer may depend on. What a compiler reads cannot be seen."""

import re
from pathlib import Path

from ..model.program import Program
from ..model.puzzle import Puzzle
from .discovery import files_in, puzzle_at
from .settings import Settings

_HEADERS = ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp"
_LANGUAGES = (
    (".c", ".cc", ".cpp", ".cxx", *_HEADERS, "Makefile", "CMakeLists.txt"),
    (".js", ".mjs", ".cjs", ".ts", ".mts", "package.json"),
    (".rs", "Cargo.toml"),
    (".go", "go.mod"),
    (".java", ".kt"),
)


def sources_of(program: Program) -> list[Path]:
    """Every file of its language in the workspace, but for build products and unnamed days."""
    assert program.path and program.root
    suffix = program.path.suffix or program.path.name
    endings = next((each for each in _LANGUAGES if suffix in each), (suffix,))
    settings = Settings(year=program.puzzle.year)
    words = set(re.findall(r"\w+", program.path.read_text("utf-8", "replace")))
    named = words - {*program.path.with_suffix("").parts}  # as in `mod day01;`
    return [
        program.root / relative
        for relative in files_in(program.root, "", endings)
        if not isinstance(day := puzzle_at(relative, settings), Puzzle)
        or day == program.puzzle
        or named.intersection(Path(relative).with_suffix("").parts)
    ]
