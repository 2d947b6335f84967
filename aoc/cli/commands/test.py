import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

import pytest

from ...flows.context import Context
from ...flows.plan import choose_programs
from ...integrations.pytest_items import DayFile
from ...model.errors import AocError
from ...model.program import Program
from .. import arguments, selection

EXAMPLE = "aoc test 2023 1-10"


def configure(parser: ArgumentParser) -> None:
    arguments.add_days(parser, default="all")


class _Chosen:
    """Collects just these solutions, which need not lie in a workspace."""

    def __init__(self, programs: dict[Path, list[Program]]) -> None:
        self._programs = programs

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> DayFile | None:
        programs = self._programs.get(file_path)
        if not programs:
            return None
        return DayFile.from_parent(parent, path=file_path, programs=programs)


def run(context: Context, options: Namespace) -> int:
    solvers = context.solvers(options.solver)
    days = selection.select_days(context, options.days or ["all"], solvers)
    chosen: dict[Path, list[Program]] = {}
    for program in choose_programs(context, days, solvers):
        if (path := program.examples_path) and path.exists():
            chosen.setdefault(path, []).append(program)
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
