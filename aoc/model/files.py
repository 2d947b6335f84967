"""Reading the files that people save, and writing ours so that a kill cannot tear them."""

import os
from pathlib import Path
from typing import Any, BinaryIO

from aoc.model.errors import UsageError

MAX_BYTES = 64 * 2**20


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return read_stream(file, shown(path))
    except OSError as error:
        raise UsageError(f"Cannot read {shown(path)}: {error.strerror}.") from None


def read_stream(file: BinaryIO, name: str) -> str:
    """The stream's text, with `\\n` line ends and no byte-order mark."""
    # A pipe has no size, so the read is bounded too.
    if os.fstat(file.fileno()).st_size > MAX_BYTES or (
        len(data := file.read(MAX_BYTES + 1)) > MAX_BYTES
    ):
        raise UsageError(f"{name} is over the limit of {MAX_BYTES // 2**20} MiB.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(f"{name} is not UTF-8 text. Save it as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{shown(path)} is not valid TOML: {error}.") from None


def write_atomically(path: Path, data: bytes, *, private: bool = True) -> None:
    """Replace the file in one step. A private one is the user's alone from its first byte."""
    path = Path(os.path.realpath(path))  # a link into someone's dotfiles stays a link
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    mode = 0o600 if private else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not private and path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def shown(path: Path | str) -> str:
    """The path as the user would type it from here."""
    return str(path).removeprefix(os.getcwd() + os.sep)
