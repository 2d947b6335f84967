"""Where aocd keeps things, and our own folder beside them."""

import json
import os
import time
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from aoc.model.files import write_atomically


def data_dir() -> Path:
    return Path(os.environ.get("AOCD_DIR") or "~/.config/aocd").expanduser()


def config_dir() -> Path:
    return Path(os.environ.get("AOCD_CONFIG_DIR") or data_dir()).expanduser()


def state_dir() -> Path:
    return data_dir() / "aoc-runner"


def make_private_dir(folder: Path) -> None:
    # mkdir(parents=True) would leave the parents open to others.
    if not folder.parent.is_dir():
        make_private_dir(folder.parent)
    folder.mkdir(mode=0o700, exist_ok=True)


def save(path: Path, text: str) -> None:
    make_private_dir(path.parent)
    write_atomically(path, text.encode())


def save_json(path: Path, value: object) -> None:
    save(path, json.dumps(value, indent=2))


def read_or_empty(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except FileNotFoundError:
        return ""


def load_json(path: Path) -> dict[str, Any]:
    """The stored object. A missing or torn file holds nothing."""
    try:
        value = json.loads(read_or_empty(path))
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}


def keep_aside(path: Path) -> None:
    """Copy a damaged file to a name of its own, before it is replaced."""
    copy = path.with_name(f"{path.name}.corrupt-{time.time_ns()}")
    write_atomically(copy, path.read_bytes())


def lock(name: str) -> AbstractContextManager[object]:
    """A re-entrant lock across processes, which a killed process lets go of."""
    from filelock import FileLock

    folder = state_dir() / "locks"
    make_private_dir(folder)
    return FileLock(folder / f"{name}.lock", is_singleton=True)
