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
    if ".toml" in file_path.name.lower():
        is_wanted = b"example" in file_path.read_bytes().lower()
    else:
        is_wanted = parent.config.option.aoc_personal
    if not is_wanted:
        return None
    from .pytest_items import collect_from_workspace

    return collect_from_workspace(file_path, parent)
