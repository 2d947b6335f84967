"""What one `aoc run` is asked to do, in either spelling of its options."""

from typing import NamedTuple

from aoc.cli.selection import Selection
from aoc.site.accounts import Account


class Request(NamedTuple):
    selection: Selection
    solvers: list[str]
    accounts: list[Account]
    examples_only: bool
    submit: bool | None  # None leaves it to the `submit` setting
    timeout: float | None
    part: int | None = None
    input_file: str | None = None
    force: bool = False
    jobs: int | None = None
    as_json: bool = False
    quiet: bool = False
