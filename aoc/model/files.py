"""Reading the files that people save, and writing ours so that a kill cannot tear them."""

import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from .errors import NotText, UsageError

MAX_BYTES = 64 * 2**20
_BUSY_FOR = 2.0 if os.name == "nt" else 0  # seconds

T = TypeVar("T")


def read_text(path: Path, *, missing_ok: bool = False) -> str:
    try:
        with once_free(lambda: path.open("rb")) as file:
            return read_stream(file, shown(path))
    except OSError as error:
        if missing_ok and isinstance(error, FileNotFoundError):
            return ""
        raise UsageError(f"Cannot read {shown(path)}: {error.strerror}.") from None


def read_stream(file: BinaryIO, name: str) -> str:
    """The stream's text, with `\\n` line ends and no byte-order mark."""
    status = os.fstat(file.fileno())
    # A pipe has no size, so its read is bounded. A file's is not, as that allocates the bound.
    most = -1 if stat.S_ISREG(status.st_mode) else MAX_BYTES + 1
    if status.st_size > MAX_BYTES or len(data := file.read(most)) > MAX_BYTES:
        raise UsageError(f"{name} is over the limit of {MAX_BYTES // 2**20} MiB.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise NotText(name) from None
    if "\0" in text:  # UTF-16 without a byte-order mark decodes as UTF-8
        raise NotText(name)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text := read_text(path))
    except tomllib.TOMLDecodeError as error:
        is_curly = set(text) & set("\u2018\u2019\u201c\u201d")
        cure = " It has curly quotes: type straight ones." if is_curly else ""
        raise UsageError(f"{shown(path)} is not valid TOML: {error}.{cure}") from None


def write_atomically(path: Path, data: bytes, *, private: bool = True) -> None:
    """Replace the file in one step. Other users can never read a private one."""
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
        replace(draft, path)
    except OSError as error:
        error.filename = str(path)  # a full disk names no file, and the draft's would mean nothing
        raise
    finally:
        with suppress(OSError):  # it is gone, unless an error is on its way that says more
            draft.unlink()


def replace(draft: Path, path: Path) -> None:
    once_free(lambda: os.replace(draft, path))


def once_free(action: Callable[[], T]) -> T:
    """Windows refuses to replace a file that is being read, and to read one being replaced."""
    deadline = time.monotonic() + _BUSY_FOR
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return action()
        time.sleep(0.01)
    return action()


def shown(path: Path | str) -> str:
    """The path as the user would type it from here."""
    text, here = str(path), os.getcwd() + os.sep
    is_below = os.path.normcase(text[: len(here)]) == os.path.normcase(here)
    return text[len(here) :] if is_below else text
