"""Reading installed entry points. `importlib.metadata` takes 40 ms for it, most of a warm run."""

import os
import sys
from collections import Counter
from functools import cache, reduce
from importlib import import_module
from typing import Any, NamedTuple

PLUGINS = "aoc"
AOCD_SOLVERS = "adventofcode.user"
_GROUPS = PLUGINS, AOCD_SOLVERS
_ARCHIVES = ".zip", ".egg", ".whl", ".pyz"  # rare enough to be read the slow way


class EntryPoint(NamedTuple):
    group: str
    name: str
    target: str

    def load(self) -> Any:
        module, _, attributes = self.target.partition("[")[0].replace(" ", "").partition(":")
        return reduce(getattr, filter(None, attributes.split(".")), import_module(module))


def entry_points(group: str) -> list[EntryPoint]:
    return [entry for entry in _installed() if entry.group == group]


def distinctly_named(group: str) -> list[EntryPoint]:
    """Packages may use the same name. The second `elf` becomes `elf-2`, so that both count."""
    entries, uses = [], Counter[str]()
    for entry in entry_points(group):
        uses[entry.name] += 1
        number = uses[entry.name]
        entries.append(entry._replace(name=f"{entry.name}-{number}") if number > 1 else entry)
    return entries


@cache
def _installed() -> list[EntryPoint]:
    if any(path.endswith(_ARCHIVES) and os.path.exists(path) for path in sys.path):
        from importlib import metadata

        every = (entry for group in _GROUPS for entry in metadata.entry_points(group=group))
        return [EntryPoint(entry.group, entry.name, entry.value) for entry in every]
    packages: dict[str, str] = {}  # the first of a name on the path shadows the rest
    for folder in filter(os.path.isdir, (path or "." for path in sys.path)):
        for name in os.listdir(folder) if os.access(folder, os.R_OK) else ():
            if name.lower().endswith((".dist-info", ".egg-info")):
                words = name.rpartition(".")[0].partition("-")[0].lower().replace(".", "_")
                package = "_".join(filter(None, words.split("_")))
                packages.setdefault(package, os.path.join(folder, name, "entry_points.txt"))
    return [entry for _, path in sorted(packages.items()) for entry in _read(path)]


def _read(path: str) -> list[EntryPoint]:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            lines = [line.strip() for line in file]
    except OSError:
        return []
    entries, group = [], ""
    for line in lines:
        if line.startswith("["):
            group = line.strip("[]")
        elif group in _GROUPS and "=" in line and not line.startswith("#"):
            name, _, target = line.partition("=")
            entries.append(EntryPoint(group, name.strip(), target.strip()))
    return entries
