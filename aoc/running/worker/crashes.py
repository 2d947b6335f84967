"""Describing a solver's failure in terms of the user's own code."""

import re
import signal
import sys
from collections.abc import Iterable
from pathlib import Path

from ...model.errors import AocError
from ...model.files import shown
from ...model.stamps import Stamp, sources
from .libraries import OUR_FOLDER, is_library

_LONGEST_SUMMARY = 300
_LONGEST_TRACEBACK = 10_000
_MOST_FRAMES = 2000


def describe(error: BaseException, day_path: Path | None) -> tuple[str, str]:
    """One line, and a traceback unless the day raised the error to refuse its input."""
    from traceback import StackSummary, TracebackException

    home = getattr(sys.modules.get(type(error).__module__), "__file__", None)
    is_days_own = isinstance(error, ValueError) and day_path is not None and home == str(day_path)
    if is_days_own or isinstance(error, AocError):
        return _one_line(str(error)), ""
    left_out = _shorten(error)
    report = TracebackException.from_exception(error)
    summary = next(line for line in report.format_exception_only() if not line.startswith(" "))
    link: TracebackException | None = report
    while link:
        theirs = [f for f in link.stack if not f.filename.startswith((OUR_FOLDER, "<frozen"))]
        own = [frame for frame in theirs if not is_library(frame.filename)]
        link.stack = StackSummary(own if own or isinstance(error, SyntaxError) else theirs)
        link = link.__cause__ or link.__context__
    text = _from_here("".join(report.format()))
    if len(text) > _LONGEST_TRACEBACK:
        text = f"{text[: _LONGEST_TRACEBACK // 2]}\n...\n{text[-_LONGEST_TRACEBACK // 2 :]}"
    if isinstance(error, ImportError | SyntaxError):
        text += f"\nThis ran in Python {sys.version.split()[0]} ({shown(sys.executable)})."
    if left_out:
        text += f"\n({left_out} earlier calls are not shown)"
    return _one_line(summary), text if "\n" in text else ""


def _shorten(error: BaseException) -> int:
    """Keep the innermost frames: describing each of a runaway recursion's takes half a minute."""
    entries, entry = [], error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    if len(entries) > _MOST_FRAMES:
        error.__dict__["whole_traceback"] = entries[0]  # freeing the frames is slow too
        error.__traceback__ = entries[-_MOST_FRAMES]
    return max(0, len(entries) - _MOST_FRAMES)


def _one_line(text: str) -> str:
    return text.strip().partition("\n")[0][:_LONGEST_SUMMARY]


def quote_as_run(stamps: Iterable[Stamp]) -> None:
    """Have lines quoted from the code that ran. A new comment may since have moved them."""
    import linecache

    linecache.checkcache()
    for version in filter(sources.__contains__, stamps):
        lines = sources[version].decode("utf-8-sig", "replace").splitlines(keepends=True)
        linecache.cache[version[0]] = 0, None, lines, version[0]


def where_stopped(stack_dump: str) -> tuple[str, str]:
    """The solver's line and its traceback, in the newest thread that runs its code."""
    from traceback import FrameSummary, StackSummary

    escape = r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4}))"  # for what is not ASCII in a path
    readable = re.sub(escape, lambda found: chr(int(found[1] or found[2], 16)), stack_dump)
    threads: list[list[FrameSummary]] = []
    for thread in readable.partition("C stack trace")[0].split("most recent call first"):
        threads.append(frames := [])
        for filename, line, function in re.findall(r'File "(.*)", line (\d+) in (.*)', thread):
            if not filename.startswith(OUR_FOLDER):
                frames.append(FrameSummary(filename, int(line), function.strip()))
            elif function.strip() == "serve":
                break  # a fork has the runner's frames below this one
    own = ([frame for frame in each if not is_library(frame.filename)] for each in threads)
    if not (frames := next(filter(None, own), threads[-1])):
        return "", ""
    place = f" at {shown(frames[0].filename)}:{frames[0].lineno}, in {frames[0].name}"
    return place, _from_here("".join(StackSummary(reversed(frames)).format()))


def _from_here(traceback: str) -> str:
    return re.sub(r'(?<=File ")[^"\n]+', lambda path: shown(path[0]), traceback).rstrip()


def ending_of(exit_code: int) -> str:
    """How a process ended, as in "died (segmentation fault)"."""
    if exit_code < 0:
        return f"died ({(signal.strsignal(-exit_code) or f'signal {-exit_code}').lower()})"
    return (
        f"ended with status {exit_code:#x}" if exit_code > 255 else f"ended with status {exit_code}"
    )
