"""Giving the input to the processes of a spawned pool, each of which imports the script anew."""

import sys
from typing import Any

from ...running.worker.patches import Patches

# It runs before the child imports anything of the user's, and needs nothing of ours.
_START = """
import builtins, io, os, sys
def redirect(real):
    def call(file, *arguments, **options):
        is_name = isinstance(file, (str, os.PathLike))
        served = FILES.get(os.path.abspath(file), file) if is_name else file
        return real(served, *arguments, **options)
    return call
builtins.open = io.open = redirect(open)
os.stat = redirect(os.stat)
if TEXT is not None:
    aocd = sys.modules["aocd"] = sys.modules["aocd.models"] = type(sys)("aocd")
    aocd.data, aocd.get_data = TEXT, lambda *_, **__: TEXT
    aocd.Puzzle = type("Puzzle", (), {"input_data": TEXT, "__init__": lambda *_, **__: None})
    aocd.submit = None
"""


class _Start:
    def __init__(self, files: dict[str, str], text: str | None) -> None:
        self._names = {"FILES": files, "TEXT": text}

    def __reduce__(self) -> tuple[object, ...]:
        return exec, (_START, self._names)


def serve_children(patches: Patches, files: dict[str, str], text: str) -> None:
    """`files` says which of ours stands in for which path, when a child is started."""

    def patch(spawn: Any) -> None:
        prepare = spawn.get_preparation_data

        def with_input(name: str) -> Any:
            start = _Start(files, text if "aocd" in sys.modules else None)
            return prepare(name) | {"aoc": start, "sys_argv": list(sys.argv)}

        patches.set(spawn, "get_preparation_data", with_input)

    def preload_nothing(forkserver: Any) -> None:
        """The server would import the script before any child is told of the input."""
        patches.set(forkserver._forkserver, "_preload_modules", [])
        patches.set(forkserver, "set_forkserver_preload", lambda *_, **__: None)

    patches.when_imported("multiprocessing.spawn", patch)
    patches.when_imported("multiprocessing.forkserver", preload_nothing)
