"""One solver's code for one puzzle, and how it is run."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from .puzzle import Puzzle

WORKSPACE = "workspace"
BUNDLED = "bundled"


class Python(NamedTuple):
    """An interpreter other than aoc's own."""

    executable: str
    origin: str  # what chose it


class Commands(NamedTuple):
    """A `[solvers.NAME]` table."""

    files: str
    run: str
    build: str = ""
    template: str = ""
    input_file: str = ""


def split_command(command: str) -> list[str]:
    """Its words, as a shell finds them. On Windows a backslash is part of a path."""
    from shlex import shlex

    words = shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.escape = "" if sys.platform == "win32" else "\\"
    return list(words)


class Solution(NamedTuple):
    """What a plugin offers: a file at `path`, or a `solve(year=, day=, data=)` for both answers."""

    solver: str
    puzzle: Puzzle
    path: Path | None = None
    solve: Callable[..., tuple[object, object]] | None = None


class Kind(NamedTuple):
    """How a solution is run. A plugin's kind has a `source`, which runs as a script."""

    name: str
    source: str | None = None
    parts: tuple[int, ...] = ()  # those that have a function or a method of their own
    can_be_called: bool = False
    is_for_aoc: bool = False  # whether it has a function `part_one` or `part_two`
    reads_for_itself: bool = False  # whether what is called takes no input
    runs_itself: bool = False  # whether it has a main block or other top-level code
    reads_params: bool = False  # whether it imports aocd's `extra`

    @property
    def is_called(self) -> bool:
        return self.name in ("functions", "class")

    @property
    def must_return(self) -> bool:
        """Whether what its parts print is only for debugging."""
        return self.is_for_aoc and not self.reads_for_itself


class FileSettings(NamedTuple):
    kind: str | None = None
    argument: str | None = None
    part: int | None = None
    input_file: str | None = None


class Program(NamedTuple):
    """A solution, with all that is known about how to run it."""

    solver: str
    puzzle: Puzzle
    path: Path | None = None
    solve: Callable[..., tuple[object, object]] | None = None
    kind: Kind = Kind("functions")
    root: Path | None = None  # the workspace that its imports start from
    python: Python | None = None
    commands: Commands | None = None
    settings: FileSettings = FileSettings()
    part: int | None = None  # the one part that the file is for
    second: "Program | None" = None  # part two, where it has a file of its own
    examples_files: tuple[Path, ...] = ()  # those beside it that are named for it, or nearly so
    day_examples: Path | None = None  # for a variant or a command that has none of its own

    @property
    def gives_both_parts(self) -> bool:
        """Whether one run gives both answers, so that the parts cannot be run apart."""
        return not (self.second or (self.kind.parts and self.kind.is_called))

    @property
    def has_main_block(self) -> bool:
        """Whether a file that is called can be run too. The `kind` setting rules that out."""
        return self.kind.is_called and self.kind.runs_itself and not self.settings.kind

    def for_part(self, part: int) -> "Program":
        return self.second if self.second and part == 2 else self

    @property
    def files(self) -> list[Path]:
        return [each.path for each in (self, self.second) if each and each.path]

    @property
    def examples_path(self) -> Path | None:
        own = [path.with_suffix(".toml") for path in self.files]
        alike = [path for each in (self, self.second) if each for path in each.examples_files]
        found = next((path for path in own + alike if path.exists()), None)
        return found or self.day_examples or next(iter(own), None)
