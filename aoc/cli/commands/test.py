import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

import pytest

from ...flows.context import Context
from ...flows.plan import choose_solutions
from ...integrations.pytest_items import DayFile
from ...model.errors import AocError
from ...model.solution import Solution
from .. import arguments, selection

EXAMPLE = "aoc test 2023 1-10"


def configure(parser: ArgumentParser) -> None:
    arguments.add_days(parser, default="all")


class _Chosen:
    """Collects just these solutions, which need not lie in a workspace."""

    def __init__(self, solutions: dict[Path, list[Solution]]) -> None:
        self._solutions = solutions

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> DayFile | None:
        solutions = self._solutions.get(file_path)
        if not solutions:
            return None
        return DayFile.from_parent(parent, path=file_path, solutions=solutions)


def run(context: Context, options: Namespace) -> int:
    solvers = context.solvers(options.solver)
    days = selection.select_days(context, options.days or ["all"], solvers)
    chosen: dict[Path, list[Solution]] = {}
    for solution in choose_solutions(context, days, solvers):
        if (path := solution.examples_path) and path.exists():
            chosen.setdefault(path, []).append(solution)
    if not chosen:
        raise AocError("These days have no examples. `aoc new YEAR DAY` extracts them.")
    root = os.path.commonpath([path.parent for path in chosen])
    # The repo's own pytest set-up is for its own tests.
    alone = [
        "-c",
        os.devnull,
        "--noconftest",
        "--disable-plugin-autoload",
        "-p",
        "no:cacheprovider",
    ]
    status = pytest.main(
        [*alone, "--rootdir", root, "-q", "-rs", *map(str, chosen)], plugins=[_Chosen(chosen)]
    )
    return int(status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED))
