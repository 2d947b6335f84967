"""Which Python runs a workspace's days: the one that the player would start."""

import os
import sys
from pathlib import Path

from ..model.program import Python
from .root import Workspace

_IN_A_FOLDER = ("Scripts/python.exe", "python.exe") if sys.platform == "win32" else ("bin/python",)


def python_of(workspace: Workspace) -> Python | None:
    """None stands for aoc's own."""
    if setting := workspace.settings.python:
        return _python_at(_from_setting(setting, workspace.root), "the `python` setting")
    if active := os.environ.get("VIRTUAL_ENV"):
        return _python_at(Path(active).absolute(), "VIRTUAL_ENV")
    is_base = os.environ.get("CONDA_DEFAULT_ENV") in ("base", "root")
    if (active := os.environ.get("CONDA_PREFIX")) and not is_base:
        return _python_at(Path(active), "CONDA_PREFIX")
    if (own := workspace.root / ".venv").is_dir() or own.is_symlink():
        return _python_at(own, "the workspace's .venv")
    return None


def _from_setting(setting: str, root: Path) -> Path:
    if (path := root / os.path.expanduser(setting)).exists():
        return path
    from shutil import which

    return Path(which(setting) or path).absolute()


def _python_at(path: Path, origin: str) -> Python | None:
    if path.is_dir():
        if path.samefile(sys.prefix):
            return None
        places = [path / name for name in _IN_A_FOLDER]
        path = next(filter(Path.exists, places), places[0])
    return None if str(path) == sys.executable else Python(str(path), origin)
