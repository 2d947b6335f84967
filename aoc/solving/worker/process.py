"""Setting up a worker's process, so that a day runs in it as it would in a script."""

import faulthandler
import gc
import os
import sys
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from types import ModuleType
from typing import Any, TextIO

from aoc.site.accounts import VARIABLE
from aoc.solving.worker.importing import forget_package
from aoc.solving.worker.messages import OUTPUT_FILE, STACK_FILE, Message, Options

_OUR_DEPTH = 100  # room for the frames below the day's, which a script would not have


class Process:
    def __init__(self, options: Options, send: Callable[[Message], None]) -> None:
        self._timeout, self._send = options.timeout, send
        self.token: str | None = None
        gc.freeze()  # a collection would copy every page that a fork shares
        gc.enable()
        sys.setrecursionlimit(sys.getrecursionlimit() + _OUR_DEPTH)
        sys.modules["__main__"] = ModuleType("__main__")  # or a spawned pool would run ours
        sys.breakpointhook = partial(_break, sys.breakpointhook)
        # Environments get printed, so the token is put back only for code that imports aocd.
        os.environ.pop(VARIABLE, None)
        forget_package("aocd")
        sys.meta_path.insert(0, self)
        self._connect_streams(options)

    def find_spec(self, name: str, *_: object) -> None:
        if self.token and name == "aocd":
            os.environ[VARIABLE] = self.token

    def _connect_streams(self, options: Options) -> None:
        if not options.shares_terminal:
            sink = self.scratch / OUTPUT_FILE if options.output == "capture" else os.devnull
            os.dup2(os.open(sink, os.O_WRONLY | os.O_CREAT | os.O_APPEND), 1)
            os.dup2(1, 2)
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        # pytest and multiprocessing put other objects here, with which pdb cannot work.
        sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
        if sys.stdin and sys.stdin.closed:
            sys.stdin = open(0, closefd=False)  # noqa: SIM115
        if sys.__stdout__:
            # A kill must not swallow prints.
            sys.__stdout__.reconfigure(line_buffering=True, encoding="utf-8", errors="replace")

    def start_timer(self) -> None:
        # faulthandler's thread needs no GIL, so it also stops a runaway regex or C loop.
        if self._timeout:
            faulthandler.enable(self._stack_file)
            faulthandler.dump_traceback_later(self._timeout, exit=True, file=self._stack_file)

    def stop_timer(self) -> None:
        if self._timeout:
            faulthandler.cancel_dump_traceback_later()

    @cached_property
    def scratch(self) -> Path:
        """A private folder, which the runner removes however we end."""
        from tempfile import mkdtemp

        folder = mkdtemp(prefix="aoc-")
        self._send(("scratch", folder))
        return Path(folder)

    @cached_property
    def _stack_file(self) -> TextIO:
        return (self.scratch / STACK_FILE).open("w")


def _break(debugger: Callable[..., object], *arguments: Any, **keywords: Any) -> None:
    faulthandler.cancel_dump_traceback_later()
    if debugger is not sys.__breakpointhook__ or os.environ.get("PYTHONBREAKPOINT"):
        debugger(*arguments, **keywords)
        return
    import pdb

    pdb.Pdb().set_trace(sys._getframe(1))  # stop in the solver, not here


def peak_bytes() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
