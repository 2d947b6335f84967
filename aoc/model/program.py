"""One solver's code for one puzzle."""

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


def split_command(command: str) -> list[str]:
    """Its words, as a shell finds them. On Windows a backslash is part of a path."""
    from shlex import shlex

    words = shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.escape = "" if sys.platform == "win32" else "\\"
    return list(words)


class Program(NamedTuple):
    """A file at `path`, or else `solve(year=, day=, data=)`, which gives both answers."""

    solver: str
    puzzle: Puzzle
    path: Path | None = None
    solve: Callable[..., tuple[object, object]] | None = None
    root: Path | None = None  # the workspace that the module's imports start from
    argument: str | None = None  # the setting of that name
    input_file: str | None = None  # likewise
    commands: Commands | None = None
    python: Python | None = None
    # The catalog fills in the rest.
    kind: str = ""  # the module in `aoc.kinds` that runs it
    part_functions: tuple[int, ...] = ()  # the parts that have a function or method of their own
    reads_for_itself: bool = False  # whether those are called with no input
    called_otherwise: tuple[int, ...] = ()  # those that its main block calls in another way
    part: int | None = None  # the one part that the file is for, by its name
    second: "Program | None" = None  # part two, where it has a file of its own
    day_examples: Path | None = None  # for a variant or a command that has none of its own

    @property
    def gives_both_parts(self) -> bool:
        """Whether one run gives both answers, so that the parts cannot be run apart."""
        is_called_by_part = self.part_functions and self.kind in ("functions", "class")
        return not (self.second or is_called_by_part)

    def for_part(self, part: int) -> "Solution":
        return self.second if self.second and part == 2 else self

    @property
    def files(self) -> list[Path]:
        return [each.path for each in (self, self.second) if each and each.path]

    @property
    def examples_path(self) -> Path | None:
        own = [path.with_suffix(".toml") for path in self.files]
        return next(
            (path for path in own if path.exists()), self.day_examples or next(iter(own), None)
        )
