"""The hooks. A plugin defines a function of the same name, with the arguments that it needs."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from typing import NamedTuple

import pluggy

from ..model.program import Kind, Solution
from ..model.puzzle import Puzzle
from ..model.result import Guess, Result
from ..model.verdict import Verdict
from ..workspace.root import Workspace

hookspec = pluggy.HookspecMarker("aoc")
hookimpl = pluggy.HookimplMarker("aoc")  # only needed for options such as `tryfirst`


class Command(NamedTuple):
    name: str
    summary: str
    run: Callable[[Namespace], int | None]  # gives the exit status
    configure: Callable[[ArgumentParser], object] | None = None  # adds the arguments


@hookspec
def aoc_solvers(workspace: Workspace | None) -> Iterable[Solution] | None:
    """Offer days. Each solution names the solver that it belongs to."""


@hookspec(firstresult=True)
def aoc_kind(solution: Solution, workspace: Workspace | None) -> Kind | None:
    """Say how a solution's file is run. The first result wins, and the built-in kinds come last."""


@hookspec(firstresult=True)
def aoc_input(puzzle: Puzzle, account: str | None) -> str | None:
    """Give the named account's input. The first result wins, and aocd comes last."""


@hookspec
def aoc_check_answer(guess: Guess) -> str | None:
    """Give a reason to hold this answer back. `--force` overrules it."""


@hookspec
def aoc_result(result: Result, verdict: Verdict | None) -> None:
    """Be told of each result, and again with the verdict if its answer is sent."""


@hookspec
def aoc_commands() -> Iterable[Command] | None:
    """Offer sub-commands."""
