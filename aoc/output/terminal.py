"""The one way to the terminal. Whatever is printed stays text, and holds no secret."""

import os
import re
import sys
from contextlib import nullcontext, suppress
from errno import EINVAL
from io import FileIO
from stat import S_ISFIFO
from typing import TYPE_CHECKING, TextIO

from ..model.picture import Span
from ..model.secrets import redact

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
_pinned_row = 0
_json_stream: TextIO | None = None


def prepare() -> None:
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:  # it was closed, and a pipe of ours must not get its number
            os.dup2(os.open(os.devnull, os.O_RDWR), number)
            os.set_inheritable(number, True)
            stream = open(number, "w" if number else "r", closefd=False)  # noqa: SIM115
            vars(sys)[name] = vars(sys)[f"__{name}__"] = stream
    for output in filter(None, (sys.__stdout__, sys.__stderr__)):
        output.reconfigure(encoding="utf-8", errors="backslashreplace")
        if sys.platform == "win32" and _is_terminal(output):
            _honour_escape_codes(output)


if sys.platform == "win32":

    def _is_terminal(stream: TextIO) -> bool:
        """NUL calls itself a terminal too."""
        return stream.isatty() and not isinstance(
            getattr(stream.buffer, "raw", stream.buffer), FileIO
        )

    def _honour_escape_codes(console: TextIO) -> None:
        from ctypes import byref, c_uint32, c_void_p, windll
        from msvcrt import get_osfhandle

        handle, mode = c_void_p(get_osfhandle(console.fileno())), c_uint32()
        windll.kernel32.GetConsoleMode(handle, byref(mode))
        windll.kernel32.SetConsoleMode(handle, mode.value | 4)  # ENABLE_VIRTUAL_TERMINAL_PROCESSING

else:

    def _is_terminal(stream: TextIO) -> bool:
        return stream.isatty()


def is_reader_gone(error: OSError) -> bool:
    """Whether it comes of printing into a closed pipe, for which Windows says EINVAL."""
    is_bare = sys.platform == "win32" and error.errno == EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (is_bare and not sys.stdout.isatty())


def plain(text: str) -> str:
    text = redact(text)
    if text.replace("\n", "").isprintable():
        return text
    return re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text)


def has_keyboard() -> bool:
    return bool(sys.stdin) and _is_ours(sys.stdin)


def _is_ours(stream: TextIO) -> bool:
    """Whether it is a terminal, and we are not in its background."""
    if sys.platform != "win32" and stream.isatty():
        with suppress(OSError):  # it need not be our controlling terminal
            return os.tcgetpgrp(stream.fileno()) == os.getpgrp()
    return _is_terminal(stream)


def is_interactive() -> bool:
    return has_keyboard() and _is_terminal(sys.stdout)


def _has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def width(stream: TextIO | None = None) -> int:
    return _size(stream or sys.stdout).columns


def _size(stream: TextIO) -> os.terminal_size:
    with suppress(OSError, ValueError):
        if (size := os.get_terminal_size(stream.fileno())).columns:
            return size
    return os.terminal_size((80, 24))


def cut_to_width(line: str) -> str:
    line, most = plain(line[:1000]).expandtabs(), width() - 1
    return line if len(line) <= most else line[: most - 1] + "…"


def say(
    *pieces: str | Span, end: str = "\n", stream: TextIO | None = None, wrap: bool = True
) -> None:
    stream = stream or sys.stdout
    spans = [(plain(p), "") if isinstance(p, str) else (plain(p[0]), p[1]) for p in pieces]
    if wrap and stream.isatty() and not any("\n" in text for text, _ in spans):
        spans = _wrapped(spans, width(stream) - 1)
    has_colour = _has_colour(stream)
    painted = (
        f"\x1b[{_STYLES[s]}m{text}\x1b[0m" if s and has_colour else text for text, s in spans
    )
    status("")
    with suppress(OSError) if stream is sys.stderr else nullcontext():  # nowhere to report it
        stream.write("".join(painted) + end)
        stream.flush()


def _wrapped(spans: list[Span], columns: int) -> list[Span]:
    """Break a long line between words. A row's later lines are indented."""
    line = "".join(text for text, _ in spans)
    if len(line) <= columns:
        return spans
    indent = "    " if "  " in line else ""
    wrapped, column, gap = [], 0, ""
    for text, style in spans:
        for word in re.findall(" +|[^ ]+", text):
            if word[0] == " ":
                gap += word
            elif gap and column and column + len(gap + word) > columns:
                wrapped += [("\n" + indent, ""), (word, style)]
                column, gap = len(indent + word), ""
            else:
                wrapped.append((gap + word, style))
                column, gap = column + len(gap + word), ""
    return [*wrapped, (gap, "")]


def info(text: str) -> None:
    say(text)


def note(text: str) -> None:
    say((text, "yellow"), stream=sys.stderr)


def error(text: str) -> None:
    say(("error: ", "red"), text, stream=sys.stderr)


def status(text: str, *, pinned: bool = False) -> None:
    """Show a line that the next one replaces, on a terminal only.

    A pinned line takes the bottom row, and the rest of the screen scrolls above it. So a solver can
    print or draw a progress bar meanwhile.
    """
    global _status_text, _pinned_row
    if text == _status_text or (text and not _can_show_status()):
        return
    columns, rows = _size(sys.stderr)
    line, row = plain(text)[: columns - 1], rows if pinned and text else 0
    codes = _CLEAR_LINE if _status_text and not _pinned_row else ""
    if _pinned_row and _pinned_row != row:
        codes += f"\x1b7\x1b[r\x1b[{rows};1H\x1b[K\x1b8"
    if row and row != _pinned_row:
        codes += f"\x1bD\x1bM\x1b7\x1b[1;{row - 1}r\x1b8"  # make room, and fence the row off
    codes += f"\x1b7\x1b[{row};1H\x1b[K{line}\x1b8" if row else line
    _status_text, _pinned_row = text, row
    with suppress(OSError, RuntimeError):  # Ctrl-Z may come in the middle of another write
        sys.stderr.write(codes)
        sys.stderr.flush()


def restore_screen() -> None:
    """Leave the alternate screen, show the cursor, and drop any colour."""
    if _can_show_status():
        status("")
        sys.stdout.write("\x1b[?1047l\x1b[?25h\x1b[m")
        sys.stdout.flush()


def _can_show_status() -> bool:
    is_piped = S_ISFIFO(os.fstat(1).st_mode)  # perhaps to a pager, which has the screen
    return _is_ours(sys.stderr) and not is_piped and os.environ.get("TERM") != "dumb"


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
