"""The one way to the terminal. Whatever is printed stays text, and holds no secret."""

import os
import re
import sys
from typing import TYPE_CHECKING, TextIO

from aoc.model.picture import Span
from aoc.model.secrets import redact

if TYPE_CHECKING:
    from rich.console import Console

_STYLES = {
    "bold": 1, "red": 31, "green": 32, "yellow": 33, "blue": 34,
    "magenta": 35, "cyan": 36, "white": 37, "grey": 90,
}  # fmt: skip
# Control characters but tab and newline, and those that reorder or break lines.
_UNSAFE = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
_CLEAR_LINE = "\r\x1b[K"

_status_text = ""
_json_stream: TextIO | None = None


def prepare() -> None:
    for stream in sys.__stdout__, sys.__stderr__:
        if stream:
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.platform == "win32":
        os.system("")  # as a side effect, the console starts to honour escape codes


def plain(text: str) -> str:
    text = redact(text)
    if text.replace("\n", "").isprintable():
        return text
    return re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text)


def has_keyboard() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def is_interactive() -> bool:
    return has_keyboard() and sys.stdout.isatty()


def _has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def say(*pieces: str | Span, end: str = "\n", stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    has_colour = _has_colour(stream)
    painted = []
    for piece in pieces:
        text, style = (piece, "") if isinstance(piece, str) else piece
        text = plain(text)
        painted.append(f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if style and has_colour else text)
    status("")
    stream.write("".join(painted) + end)
    stream.flush()


def note(text: str) -> None:
    say((text, "yellow"), stream=sys.stderr)


def error(text: str) -> None:
    say(("error: ", "red"), text, stream=sys.stderr)


def status(text: str) -> None:
    """Show a line that the next one replaces, on a terminal only."""
    global _status_text
    if text != _status_text and sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
        width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        sys.stderr.write(_CLEAR_LINE + plain(text)[: width - 1])
        sys.stderr.flush()
        _status_text = text


def confirm(question: str) -> bool:
    say((question, "bold"), " [y/N] ", end="")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def data(text: str) -> None:
    """Print a file's content: exactly, unless a terminal would act on it."""
    sys.stdout.buffer.write((plain(text) if sys.stdout.isatty() else text).encode())


def reserve_stdout_for_json() -> None:
    """From here on, what anyone else prints goes to standard error."""
    global _json_stream
    _json_stream = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)


def print_json(value: object) -> None:
    import json

    print(redact(json.dumps(value, indent=2)), file=_json_stream, flush=True)


def console() -> "Console":
    """For rich's layouts. Pass it only text that has been through `plain`."""
    from rich.console import Console

    status("")
    colours = "standard" if _has_colour(sys.stdout) else None
    return Console(markup=False, emoji=False, highlight=False, color_system=colours)  # type: ignore[arg-type]


def log_to_stderr(level: int) -> None:
    import logging

    class Formatter(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            return plain(super().format(record))

    handler = logging.StreamHandler()
    handler.setFormatter(Formatter("%(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=level, handlers=[handler])
