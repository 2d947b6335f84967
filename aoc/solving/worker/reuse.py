"""Deciding whether a worker is as good as new after a day, and making it so.

A process for each input would be simplest, but costs more than most examples take. So a day's own
modules are thrown away after each input, and the worker goes on only if the day cannot have left
state anywhere else: it imported nothing but the libraries below, and changed none of them.
"""

import builtins
import os
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from aoc.solving.worker.importing import OUR_FOLDER, is_library, modules_of

# numpy keeps its settings in context variables, and each input gets a new context.
_STATELESS = frozenset(
    """
    __future__ abc array bisect cmath collections copy dataclasses enum fractions functools
    graphlib hashlib heapq itertools json math operator pathlib re statistics string textwrap
    typing networkx numpy
    """.split()  # noqa: SIM905
)
# Slow to import, and safe to fork with. The last three are most of aocd's import.
_WORTH_PRELOADING = ("numpy", "networkx", "sympy", "bs4", "pebble", "urllib3")
_IMMUTABLE_TYPE = 1 << 8  # Py_TPFLAGS_IMMUTABLETYPE

Snapshot = list[tuple[Mapping[str, Any], dict[str, Any]]]  # live names, and a copy


class Footprint:
    """What one day does to the process, from now until `undo`."""

    def __init__(self, day_path: Path) -> None:
        self._folder = str(day_path.parent)
        self._modules = set(sys.modules)
        self._import_state = list(sys.path), list(sys.path_hooks)
        self._imported: set[str] = set()
        self._real_import = builtins.__import__
        vars(builtins)["__import__"] = self._import
        self._builtins = dict(vars(builtins))
        self._runner = sys.modules["aoc"]

    def _import(self, *arguments: Any, **keywords: Any) -> ModuleType:
        module = self._real_import(*arguments, **keywords)
        caller = sys._getframe().f_back  # none in a thread that a C library started
        if caller and self._is_days(caller.f_code.co_filename):
            package = getattr(module, "__name__", "").partition(".")[0]
            self._imported.add(package)
            if package in _STATELESS:
                _snapshot(package)  # before the day can touch it
        return module

    def _is_days(self, filename: str) -> bool:
        # The day's own folder counts even in site-packages, where the bundled days are.
        if filename == "<string>" or os.path.dirname(filename) == self._folder:
            return True
        return not (is_library(filename) or filename.startswith(OUR_FOLDER))

    def _is_days_module(self, module: object) -> bool:
        if filename := getattr(module, "__file__", None):
            return filename.endswith(".py") and self._is_days(filename)
        return any(map(self._is_days, getattr(module, "__path__", ())))

    def undo(self) -> bool:
        """Throw the day's modules away. False if that may not be all that it left behind."""
        own = {
            n for n in sys.modules.keys() - self._modules if self._is_days_module(sys.modules[n])
        }
        if not (
            self._imported <= _STATELESS | own
            and sys.modules.get("aoc") is self._runner
            and _is_unchanged([(vars(builtins), self._builtins)])
            and all(_is_unchanged(_snapshot(package)) for package in self._imported - own)
        ):
            return False
        for name in own:
            del sys.modules[name]
        sys.path[:], sys.path_hooks[:] = self._import_state
        builtins.__import__ = self._real_import
        return True


def slow_libraries() -> list[str]:
    """Those that were imported, so that the runner can load them once for all later forks."""
    files = {name: getattr(sys.modules.get(name), "__file__", None) for name in _WORTH_PRELOADING}
    return [name for name, file in files.items() if file and is_library(file)]


@cache
def _snapshot(package: str) -> Snapshot:
    """The names in a library and in its classes, as they were before any day ran."""
    modules = [sys.modules[name] for name in modules_of(package)]
    classes = {
        each for module in modules for each in vars(module).values() if isinstance(each, type)
    }
    holders = [*modules, *(each for each in classes if not each.__flags__ & _IMMUTABLE_TYPE)]
    return [(vars(holder), vars(holder).copy()) for holder in holders]


def _is_unchanged(snapshot: Snapshot) -> bool:
    try:
        return all(now == before for now, before in snapshot)
    except ValueError:  # only a new value is asked for equality, and an array will not say
        return False
