"""Telling from its name whether a file that a solution opens is its input."""

import os
import re
from fnmatch import fnmatch
from typing import Literal

from ...model.program import Program
from ...running.worker.libraries import OUR_FOLDER, is_library
from ..names import SAMPLE_WORDS

Role = Literal["input", "data", "sample", "other"]  # "data" is text that may be the input

_SYSTEM = ("/dev/", "/proc/", "/sys/", "/etc/", "/usr/share/", "/usr/lib/", OUR_FOLDER)
_TEXT_SUFFIX = r"(?:\.(?:txt|text|in|inp|input|dat|data|csv|aoc|puzzle|real|test|sample|\d+))?"
_SHORT_SAMPLE = r"small|mini|tiny|dummy|practice|(?<![a-z])(?:ex|eg|tst|toy|short|[est])(?![a-z])"
_NOT_INPUT = (
    r"token|session|cookie|secret|answer|output|result|expected|config|readme|requirements|submi"
    r"|(?<![a-z])(?:out|ans|log|env|lock)(?![a-z])|solutions?(?:\.txt)?$"
)
_INPUT = r"input|^(?:[\W\d_]|day|data?|puzzle|aoc|real|full|inp?|te?xt|[dpq])+$"
_ANY_INPUT = r"inputs?|day|data|puzzle|aoc|real|full|part|one|two"


def role_of(path: str, program: Program) -> Role:
    """`path` is absolute."""
    path = path.replace("\\", "/")
    if (named := program.settings.input_file) and fnmatch(path, f"*/{named}"):
        return "input"
    if path.endswith((".py", ".pyc")) or is_library(path) or path.startswith(_SYSTEM):
        return "other"
    # The folders that it shares with the solution say nothing about it.
    home = program.path.parents if program.path else ()
    shared = next((f for f in (each.as_posix() + "/" for each in home) if path.startswith(f)), "")
    *folders, name = path.removeprefix(shared).lower().split("/")[-4:]
    own = "/".join([*folders, name])
    if re.search(_NOT_INPUT, own) or not re.fullmatch(_TEXT_SUFFIX, os.path.splitext(name)[1]):
        return "other"
    if re.search(SAMPLE_WORDS, own) or re.search(_SHORT_SAMPLE, name):
        return "sample"
    if named or name.startswith("."):
        return "other"
    if re.search(_INPUT, name) or "input" in own:
        return "input"
    is_inside = program.root and path.startswith(program.root.as_posix() + "/")
    return "data" if is_inside else "other"


def subject_of(path: str) -> set[str]:
    """What an input file's name says that it holds: "rules" for input_rules.txt."""
    stem = os.path.splitext(os.path.basename(path))[0].lower()
    return set(re.findall(r"[a-z]{3,}", re.sub(_ANY_INPUT, " ", stem)))
