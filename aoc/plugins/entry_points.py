"""Reading installed entry points. `importlib.metadata` takes 40 ms for it, most of a warm run."""

import os
import sys
from functools import cache, reduce
from importlib import import_module
from typing import Any, NamedTuple

PLUGINS = "aoc"
AOCD_SOLVERS = "adventofcode.user"


class EntryPoint(NamedTuple):
    group: str
    name: str
    target: str

    def load(self) -> Any:
        module, _, attributes = self.target.partition("[")[0].replace(" ", "").partition(":")
        return reduce(getattr, filter(None, attributes.split(".")), import_module(module))


def entry_points(group: str) -> list[EntryPoint]:
    return [entry for entry in _installed() if entry.group == group]


@cache
def _installed() -> list[EntryPoint]:
    found: dict[tuple[str, str], EntryPoint] = {}
    for folder in filter(os.path.isdir, sys.path):
        for name in sorted(os.listdir(folder) if os.access(folder, os.R_OK) else ()):
            if name.endswith((".dist-info", ".egg-info")):
                for entry in _read(os.path.join(folder, name, "entry_points.txt")):
                    found.setdefault((entry.group, entry.name), entry)
    return list(found.values())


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
        elif group in (PLUGINS, AOCD_SOLVERS) and "=" in line and not line.startswith("#"):
            name, _, target = line.partition("=")
            entries.append(EntryPoint(group, name.strip(), target.strip()))
    return entries
