"""Which of the loaded modules a job must not find: the user's own, and aocd.

A fork pays for every page that it touches, and looking through `sys.modules` touches nearly all
of them. So its parent looks, and the fork only keeps the lists up to date.
"""

import sys
from types import ModuleType

from .libraries import PACKAGE, forget_package, is_library

_own: set[str] = set()
_aocd: set[str] = set()
_ours: dict[str, ModuleType] = {}
_surveyed = 0


def survey() -> None:
    global _surveyed
    if _surveyed == len(sys.modules):
        return
    _surveyed = len(sys.modules)
    for name, module in list(sys.modules.items()):
        package = name.partition(".")[0]
        if package == PACKAGE:
            _ours[name] = module
        elif package == "aocd":
            _aocd.add(name)
        elif _is_users(module):
            _own.add(name)


def _is_users(module: object) -> bool:
    names = vars(module) if type(module) is ModuleType else {}  # a lazy one would load if asked
    place = names.get("__file__") or next(iter(names.get("__path__") or ()), None)
    return isinstance(place, str) and not is_library(place)


def note_own(name: str) -> None:
    """Its packages count too, since each holds on to the modules in it."""
    while name and name != PACKAGE:
        _own.add(name)
        name = name.rpartition(".")[0]


def forget_own() -> None:
    _forget(_own - _ours.keys() - {"__main__"})
    _own.clear()


def forget_aocd() -> None:
    _forget(_aocd)


def restore_ours() -> None:
    """After a day that had a module `aoc` of its own."""
    if sys.modules.get(PACKAGE) is not _ours[PACKAGE]:
        forget_package(PACKAGE)
        sys.modules.update(_ours)


def _forget(names: set[str]) -> None:
    for name in names:
        sys.modules.pop(name, None)
