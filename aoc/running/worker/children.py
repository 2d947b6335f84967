"""Setting up the processes of a spawned pool, each of which imports the solution anew."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from .channel import FOLDER, Channel
from .interpreter import LOAD_PACKAGE
from .libraries import OPEN, PACKAGE
from .messages import HEADER, decode, encode
from .patches import Patches

_START = f"{LOAD_PACKAGE}from _aoc_runner.running.worker.children import start\nstart(*DATA)"


def serve_children(
    patches: Patches, channel: Channel, module: str, detail: Callable[[], object]
) -> None:
    """Each calls that module's `start_in_child(channel, detail)` before it runs the user's code."""
    job = channel.order.job
    job = job._replace(program=job.program._replace(solve=None))
    # Now, while `aoc` still means our package and not one of the player's.
    order = encode(channel.order._replace(job=job))

    def patch_spawning(spawn: Any) -> None:
        prepare = spawn.get_preparation_data

        def with_start(name: str) -> Any:
            channel.ask(FOLDER)
            replies = {tuple(question): reply for question, reply in channel.replies.items()}
            start = _Start(order, replies, module.removeprefix(PACKAGE), detail())
            return prepare(name) | {"aoc": start, "sys_argv": list.copy(sys.argv)}

        patches.set(spawn, "get_preparation_data", with_start)

    def preload_nothing(forkserver: Any) -> None:
        """The server would import the script before any child is set up."""
        patches.set(forkserver._forkserver, "_preload_modules", [])
        patches.set(forkserver, "set_forkserver_preload", lambda *_, **__: None)

    patches.when_imported("multiprocessing.spawn", patch_spawning)
    patches.when_imported("multiprocessing.forkserver", preload_nothing)


class _Start:
    """Unpickling it runs `start`, which is the first thing that a child does."""

    def __init__(self, *data: object) -> None:
        self._data = data

    def __reduce__(self) -> tuple[object, ...]:
        return exec, (_START, {"DATA": self._data})


def start(order: bytes, replies: dict[Any, Any], module: str, detail: object) -> None:
    OPEN.install()
    channel = Channel(decode(order[HEADER:]), None)
    channel.replies = replies
    import_module(module, PACKAGE).start_in_child(channel, detail)
