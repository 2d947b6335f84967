"""One solver's code for one puzzle."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from aoc.model.puzzle import Puzzle

WORKSPACE = "workspace"
BUNDLED = "bundled"

PART_FUNCTIONS = {
    1: ("part_one", "part1", "part_1", "part_a", "solve_part_1", "solve_part1", "solve_part_one"),
    2: ("part_two", "part2", "part_2", "part_b", "solve_part_2", "solve_part2", "solve_part_two"),
}
PARSERS = ("parse", "parse_data", "parse_input")


class Solution(NamedTuple):
    """A day module at `path`, or else `solve(year=, day=, data=)`, which gives both answers."""

    solver: str
    puzzle: Puzzle
    path: Path | None = None
    solve: Callable[..., tuple[object, object]] | None = None
    root: Path | None = None  # the workspace that the module's imports start from
    argument: str | None = None  # the `argument` setting

    @property
    def kind(self) -> str:
        """The name of the module in `aoc.solving.kinds` that runs it."""
        return "callable" if self.solve else "functions"

    @property
    def gives_both_parts(self) -> bool:
        """Whether one run gives both answers, so that the parts cannot be run apart."""
        return self.kind != "functions"

    @property
    def examples_path(self) -> Path | None:
        return self.path.with_suffix(".toml") if self.path else None
