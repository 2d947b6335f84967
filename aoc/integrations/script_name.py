"""Keeps the command `aoc` ours when aocd's script of that name has overwritten our own.

Installers do not agree on which script wins, and aocd's submits answers when run bare. Python
imports this module at start-up, through `aoc_runner.pth`, only if the script is called `aoc`.
aocd's script is `from aocd.runner import main`, so a stand-in for that module hands over.
"""

import sys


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


if _is_aocds(sys.argv[0]):
    sys.modules["aocd.runner"] = type(sys)("aocd.runner")
    vars(sys.modules["aocd.runner"])["main"] = _main
