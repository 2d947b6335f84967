"""Which of the user's lines led to the present call."""

import linecache
import os
import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from types import FrameType

from aoc.solving.printed import SAMPLE_WORDS
from aoc.solving.worker.libraries import OUR_FOLDER, is_library

_DEEPEST = 20
_KINDS = os.path.join(OUR_FOLDER, "aoc", "solving", "kinds")


def users_frames() -> Iterator[FrameType]:
    """From the innermost out, as far as the kind that runs the solution."""
    frame: FrameType | None = sys._getframe(1)
    for _ in range(_DEEPEST):
        if not frame or frame.f_code.co_filename.startswith(_KINDS):
            return
        if _is_users(frame.f_code.co_filename):
            yield frame
        frame = frame.f_back


def statement() -> tuple[str, bool]:
    """A name for the lines that led here, and whether any of them speaks of a sample."""
    places = dict.fromkeys((frame.f_code.co_filename, frame.f_lineno) for frame in users_frames())
    return _describe(tuple(places)[:4])


@lru_cache
def _is_users(filename: str) -> bool:
    return not (filename.startswith(os.path.join(OUR_FOLDER, "aoc", "")) or is_library(filename))


@lru_cache(maxsize=1000)
def _describe(places: tuple[tuple[str, int], ...]) -> tuple[str, bool]:
    code = [linecache.getline(*place).partition("#")[0] for place in places]
    is_suspect = any(
        re.search(SAMPLE_WORDS, line) and not re.search(r"\belse\b|False", line) for line in code
    )
    return ".".join(str(number) for _, number in places), is_suspect
