"""Telling installed libraries from the user's own code, and importing one ahead of its use."""

import builtins
import faulthandler
import io
import os
import sys
from contextlib import suppress
from functools import cache, update_wrapper
from importlib import import_module
from typing import Any

from .streams import connect_streams

OUR_FOLDER = os.path.dirname(os.path.dirname(os.path.dirname(__file__))) + os.sep
PACKAGE = __name__.partition(".")[0]  # "aoc", or our private name
STANDARD_LIBRARY = os.path.dirname(os.__file__)
_SEARCH_PATH = tuple(sys.path)  # before a day adds its own folders
_LONGEST_IMPORT = 20.0


def is_library(filename: str) -> bool:
    is_installed = "site-packages" in filename or "dist-packages" in filename
    return is_installed or filename.startswith(_library_folders())


@cache
def _library_folders() -> tuple[str, ...]:
    """Python's own, and those that an installer was pointed at, as by `pip install --target`."""
    folders = ["<", STANDARD_LIBRARY, os.path.join(sys.base_prefix, "DLLs")]
    for folder in _SEARCH_PATH:
        if "-packages" not in folder and not folder.startswith(STANDARD_LIBRARY):
            with suppress(OSError):
                if any(name.endswith(".dist-info") for name in os.listdir(folder)):
                    folders.append(os.path.join(folder, ""))
    return tuple(folders)


class _Open:
    """What a worker has for `open`. Libraries such as numpy keep the one that they find as they
    load, so it is put in place before any does, and only its `target` ever changes."""

    def __init__(self) -> None:
        self.target: Any = builtins.open
        update_wrapper(self, builtins.open)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.target(*arguments, **options)

    def install(self) -> None:
        vars(builtins)["open"] = vars(io)["open"] = self
        # A fork may have numpy from before, through a plugin or a conftest.py.
        if files := sys.modules.get("numpy.lib._datasource"):
            files._file_openers._file_openers[None] = self


OPEN = _Open()


class _NoAocd:
    """A library that imports aocd may read an input as it loads, so only a job may import it."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "aocd":
            os._exit(1)


def preload(module: str) -> None:
    """Import quietly. If the library hangs, needs aocd or changes a setting, the process ends."""
    settings = process_settings()
    forget_package("aocd")
    OPEN.install()
    streams = [os.dup(number) for number in range(3)]
    with open(os.devnull, "w") as nowhere:
        connect_streams([nowhere.fileno()] * 3)  # which also makes reading the input an error
        sys.meta_path.insert(0, guard := _NoAocd())
        faulthandler.dump_traceback_later(_LONGEST_IMPORT, exit=True, file=nowhere)
        with suppress(Exception, SystemExit):  # the solution will meet it, and report it
            import_module(module, PACKAGE)
        faulthandler.cancel_dump_traceback_later()
        sys.meta_path.remove(guard)
    if process_settings() != settings:
        os._exit(1)  # it would hold for days that never import the library, or get lost
    connect_streams(streams)
    for saved in streams:
        os.close(saved)


def process_settings() -> object:
    """What an import may change for all other code, and a worker does not keep between jobs."""
    context = sys.modules["decimal"].getcontext() if "decimal" in sys.modules else None
    precision = (context.prec, context.rounding) if context else (28, "ROUND_HALF_EVEN")
    return precision, sys.getrecursionlimit(), sys.get_int_max_str_digits()


def reseed() -> None:
    """Python gives a fork new random numbers, but numpy would repeat its parent's for ever."""
    if seed := getattr(sys.modules.get("numpy.random"), "seed", None):
        seed()


def forget_package(package: str) -> None:
    if package in sys.modules:
        for name in [name for name in sys.modules if name.partition(".")[0] == package]:
            del sys.modules[name]
