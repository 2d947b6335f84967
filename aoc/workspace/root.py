"""Finding the folder that holds the user's days."""

import os
from pathlib import Path
from typing import NamedTuple

from ..model.files import read_text, read_toml, shown
from .settings import Settings, to_settings


class Workspace(NamedTuple):
    root: Path
    settings: Settings
    config_file: Path | None  # with none, only `days/` is searched


def find_workspace(start: Path) -> Workspace | None:
    for folder in (start, *start.parents):
        if not is_ours(folder):
            break  # a workspace's code gets run, so it must not be a stranger's
        if workspace := workspace_at(folder):
            return workspace
    return None


def workspace_at(folder: Path) -> Workspace | None:
    config, project, days = folder / "aoc.toml", folder / "pyproject.toml", folder / "days"
    if is_ours(config):
        return Workspace(folder, to_settings(read_toml(config), shown(config)), config)
    if is_ours(project) and "tool.aoc" in read_text(project):
        table = read_toml(project).get("tool", {}).get("aoc")
        if table is not None:
            return Workspace(folder, to_settings(table, shown(project)), project)
    return Workspace(folder, Settings(), None) if is_ours(days) and days.is_dir() else None


def is_ours(path: Path) -> bool:
    """Whether it exists and no other user owns it."""
    try:
        owner = path.stat().st_uid
    except OSError:
        return False
    return not hasattr(os, "geteuid") or owner == os.geteuid()
