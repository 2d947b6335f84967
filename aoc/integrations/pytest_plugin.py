"""Collects a workspace's examples. Every pytest run loads this, so it imports the rest late."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("aoc").addoption(
        "--aoc-personal",
        action="store_true",
        help="also check cached Advent of Code inputs against their known answers, offline",
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    is_examples = file_path.suffix == ".toml" and file_path.with_suffix(".py").exists()
    if not (is_examples or (file_path.suffix == ".py" and parent.config.option.aoc_personal)):
        return None
    from aoc.integrations.pytest_items import collect_from_workspace

    return collect_from_workspace(file_path, parent)
