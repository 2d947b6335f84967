"""The files of a workspace that runs were seen to use: inputs, and what examples left behind."""

import os
import re
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from ..model.errors import AocError
from ..site.storage import load_json, save_json, state_dir
from .discovery import files_in

_INPUT_NAME = (
    r"(?i)(?:[-_ \d]|day|d|my|puzzle|real|data|aoc|p|input|inp?)+(?:\.(?:txt|in|input|dat|csv))?"
)
INPUTS = "files"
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


def remembered(root: Path, topic: str) -> list[str]:
    """The topic is `INPUTS`, or the puzzle whose examples wrote these files."""
    return list(load_json(_note(root)).get(topic, []))


def remember(root: Path, topic: str, file: str) -> None:
    path = Path(file)
    name = (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
    if name not in (known := remembered(root, topic)):
        with suppress(AocError, OSError):  # the run's answers matter more
            save_json(_note(root), load_json(_note(root)) | {topic: sorted([*known, name])})


def as_ignore_pattern(relative: str) -> str:
    """For any day, so that tomorrow's file is covered too."""
    escaped = re.sub(r"[\\*?\[ ]", lambda found: f"\\{found[0]}", relative).replace("\n", "?")
    return "/" + re.sub(r"\d", "[0-9]", escaped)


def _note(root: Path) -> Path:
    return state_dir() / "inputs" / f"{crc32(os.fsencode(root.resolve())):08x}.json"
