"""Describing a solver's failure in terms of the user's own code."""

import os
import re
import sys
from pathlib import Path

from aoc.model.errors import AocError
from aoc.model.files import shown
from aoc.solving.worker.importing import OUR_FOLDER, is_library

_LONGEST_SUMMARY = 300
_LONGEST_TRACEBACK = 10_000


def describe(error: BaseException, day_path: Path | None) -> tuple[str, str]:
    """One line, and a traceback unless the day raised the error to refuse its input."""
    from traceback import StackSummary, TracebackException

    home = getattr(sys.modules.get(type(error).__module__), "__file__", None)
    is_days_own = isinstance(error, ValueError) and day_path is not None and home == str(day_path)
    if is_days_own or isinstance(error, AocError):
        return _one_line(str(error)), ""
    report = TracebackException.from_exception(error)
    summary = next(line for line in report.format_exception_only() if not line.startswith(" "))
    link: TracebackException | None = report
    while link:
        theirs = [f for f in link.stack if not f.filename.startswith((OUR_FOLDER, "<frozen"))]
        link.stack = StackSummary([f for f in theirs if not is_library(f.filename)] or theirs)
        link = link.__cause__ or link.__context__
    text = "".join(report.format()).replace(f'File "{os.getcwd()}{os.sep}', 'File "').rstrip()
    if len(text) > _LONGEST_TRACEBACK:
        text = f"{text[: _LONGEST_TRACEBACK // 2]}\n...\n{text[-_LONGEST_TRACEBACK // 2 :]}"
    return _one_line(summary), text if "\n" in text else ""


def _one_line(text: str) -> str:
    return text.strip().partition("\n")[0][:_LONGEST_SUMMARY]


def running_line(stack_dump: str) -> str:
    """Where the solver was, from faulthandler's dump. It lists the main thread last."""
    frames = []
    escape = r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4}))"  # for what is not ASCII in a path
    readable = re.sub(escape, lambda found: chr(int(found[1] or found[2], 16)), stack_dump)
    python_stacks = readable.partition("C stack trace")[0]
    main_thread = python_stacks.rpartition("most recent call first")[2]
    for filename, line, function in re.findall(r'File "(.*)", line (\d+) in (.*)', main_thread):
        if not filename.startswith(OUR_FOLDER):
            frames.append((is_library(filename), f" at {shown(filename)}:{line}, in {function}"))
        elif function == "serve":
            break  # a fork has the runner's frames below this one
    return min(frames, key=lambda frame: frame[0])[1] if frames else ""
