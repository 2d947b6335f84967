"""Where aocd keeps things, and our own folder beside them."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..model.errors import NotText, StorageError
from ..model.files import read_text, write_atomically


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


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Make the folder, and name it if anything cannot be written."""
    try:
        make_private_dir(folder)
        yield
    except OSError as error:
        raise StorageError(
            f"Cannot write to {folder}: {error.strerror}. Free some space or make it writable."
        ) from None


def save(path: Path, text: str) -> None:
    with writing_in(path.parent):
        write_atomically(path, text.encode())


def save_json(path: Path, value: object) -> None:
    save(path, json.dumps(value, indent=2))


def read_or_empty(path: Path) -> str:
    return read_text(path, missing_ok=True)


def read_if_text(path: Path) -> str:
    """For a file that can be had again, such as a page: a damaged one holds nothing."""
    try:
        return read_or_empty(path)
    except NotText:
        return ""


def load_json(path: Path) -> dict[str, Any]:
    """The stored object. A missing or torn file holds nothing."""
    try:
        value = json.loads(read_if_text(path))
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}


def keep_aside(path: Path) -> None:
    """Copy a damaged file to a name of its own, before it is replaced."""
    copy = path.with_name(f"{path.name}.corrupt-{time.time_ns()}")
    with writing_in(path.parent):
        write_atomically(copy, path.read_bytes())


def is_recent(moment: float, seconds: float) -> bool:
    """A stored moment in the future comes from a clock that has since been set back."""
    return 0 <= time.time() - moment < seconds


@contextmanager
def lock(name: str) -> Iterator[None]:
    """A re-entrant lock across processes, which a killed process lets go of."""
    from filelock import FileLock

    folder = state_dir() / "locks"
    with writing_in(folder):
        held = FileLock(folder / f"{name}.lock", is_singleton=True).acquire()
    with held:
        yield
