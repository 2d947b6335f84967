"""Keeps the command `aoc` ours when aocd's script of that name has overwritten our own.

Installers do not agree on which script wins, and aocd's submits answers when run bare. Python
calls `hand_over` at start-up, through `aoc_runner.start` or `aoc_runner.pth`. aocd's script is
`from aocd.runner import main`, so a stand-in for that module leads it to our `main`.
"""

import os
import sys


def hand_over() -> None:
    # Windows and macOS find a program in any case, and pass its name on as it was given.
    name = os.path.basename(sys.argv[0]).lower()
    if name in ("aoc", "aoc.exe", "aoc-script.py") and _is_aocds(sys.argv[0]):
        sys.modules["aocd.runner"] = type(sys)("aocd.runner")
        vars(sys.modules["aocd.runner"])["main"] = _main


def _main() -> None:
    del sys.modules["aocd.runner"]  # aocd itself needs the real one
    from runpy import run_module

    run_module("aoc", run_name="__main__")


def _is_aocds(script: str) -> bool:
    try:
        with open(script, "rb") as file:
            return b"from aocd.runner import main" in file.read()
    except OSError:
        return False
