"""Which of the user's lines led to the present call."""

import linecache
import os
import re
import sys
from functools import lru_cache
from types import FrameType
from typing import NamedTuple

from ...running.worker.libraries import OUR_FOLDER, is_library
from ..names import SAMPLE_WORDS

_DEEPEST = 20
_KINDS = tuple(os.path.join(OUR_FOLDER, "kinds", name) for name in ("script", "functions"))


def _frames() -> list[FrameType]:
    """From here out to the kind that runs the solution."""
    frame: FrameType | None = sys._getframe(2)
    found: list[FrameType] = []
    while frame and len(found) < _DEEPEST and not frame.f_code.co_filename.startswith(_KINDS):
        found.append(frame)
        frame = frame.f_back
    return found


class Statement(NamedTuple):
    """The user's lines that led here."""

    name: str
    is_suspect: bool  # whether any of them speaks of a sample
    groups_digits: bool  # whether one formats a number as 1,234


def statement() -> Statement:
    return _describe(tuple((frame.f_code.co_filename, frame.f_lineno) for frame in _frames()))


def code_at_work() -> str:
    """The text of the functions that led here. An installed helper counts, but not Python's own."""
    text = ""
    for code in {frame.f_code for frame in _frames()}:
        file = code.co_filename
        if _is_users(file) or ("-packages" in file and not file.startswith(OUR_FOLDER)):
            last = max(line or 0 for _, _, line in code.co_lines())
            text += "".join(linecache.getlines(file)[code.co_firstlineno - 1 : last])
    return text


def _is_users(filename: str) -> bool:
    return not (filename.startswith(OUR_FOLDER) or is_library(filename))


@lru_cache(maxsize=1000)
def _describe(places: tuple[tuple[str, int], ...]) -> Statement:
    places = tuple(dict.fromkeys(place for place in places if _is_users(place[0])))[:4]
    code = [linecache.getline(*place).partition("#")[0] for place in places]
    is_suspect = any(
        re.search(SAMPLE_WORDS, line) and not re.search(r"\belse\b|False", line) for line in code
    )
    groups_digits = any(re.search(r":[<>\d]*,d?}", line) for line in code)
    return Statement(".".join(str(number) for _, number in places), is_suspect, groups_digits)
