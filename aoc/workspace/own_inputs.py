"""The player's own copies of their inputs, which must stay out of git."""

import os
import re
from pathlib import Path

from ..running.seen_files import INPUTS, remembered
from .discovery import files_in

_INPUT_NAME = (
    r"(?i)(?:[-_ \d]|day|d|my|puzzle|real|data|aoc|p|input|inp?)+(?:\.(?:txt|in|input|dat|csv))?"
)
_NOT_AN_INPUT = r"(?i)example|sample|test|answer|output|expected"


def own_inputs(root: Path) -> list[str]:
    """Those that a day was seen to take for its input, and those that are named like one."""
    named = [
        relative
        for relative in files_in(root, "", ("",))
        if re.fullmatch(_INPUT_NAME, os.path.basename(relative))
        and not re.search(_NOT_AN_INPUT, relative)
    ]
    return sorted({*named, *remembered(root, INPUTS)})


def as_ignore_pattern(relative: str) -> str:
    """For any day, so that tomorrow's file is covered too."""
    escaped = re.sub(r"[\\*?\[ ]", lambda found: f"\\{found[0]}", relative).replace("\n", "?")
    return "/" + re.sub(r"\d", "[0-9]", escaped)
