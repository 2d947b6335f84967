"""A worker's main loop: take an order, run its job, and send each part's outcome."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import Context
from importlib import import_module
from pathlib import Path
from time import perf_counter

from ...model.program import Program
from ...model.puzzle import FIRST_YEAR, Puzzle
from ..jobs import Job
from .crashes import describe, quote_as_run
from .libraries import PACKAGE, preload
from .messages import (
    Descriptors,
    Keyboard,
    Options,
    Order,
    Outcome,
    receive,
)
from .process import Process
from .streams import flush_streams

if sys.platform == "win32":
    from .spawned_windows import peak_working_set


def serve(files: Descriptors, order: Order | None = None, process: Process | None = None) -> None:
    """A fork may bring its first order. A spawned worker imports libraries before it sets up."""
    while message := order or receive(files.orders):
        order = None
        if not isinstance(message, Order):
            preload(message.module)
            os.write(files.messages, b".")  # a spare says that it is through
            continue
        run = import_module(message.module, PACKAGE).run
        process = process or Process(files)
        with process.running(message):
            # In a context of its own, since decimal and numpy keep their settings there.
            Context().run(_run, run, message, process)


def rehearse(files: Descriptors) -> Process:
    path, process = Path(__file__).with_name("rehearsal.py"), Process(files)
    # With a root of its own, or it would be imported as part of a package called `aoc`.
    program = Program("", Puzzle(FIRST_YEAR, 1), path, root=path.parent)
    job = Job(program, "personal", "", (1,), "1 2")
    order = Order(job, Options(output="discard"), ".kinds.functions")
    with process.running(order), suppress(Exception):  # the user's job will meet the same trouble
        process.channel.send = lambda message: None  # type: ignore[method-assign]
        list(import_module(order.module, PACKAGE).run(job, process))
    return process


def _run(run: Callable[[Job, Process], Iterator[Outcome]], order: Order, process: Process) -> None:
    remaining = list(order.job.parts)

    def finish(outcome: Outcome) -> None:
        process.stop_timer()
        flush_streams()
        process.tracker.end_part()
        remaining.remove(outcome.part)
        process.send(
            outcome._replace(peak_bytes=_peak_bytes(), late_stamps=process.tracker.late_stamps())
        )

    started = perf_counter()
    process.start_timer()
    try:
        for outcome in run(order.job, process):
            if outcome.part in remaining:
                finish(outcome)
            if remaining:
                process.start_timer()
    except BaseException as error:
        process.stop_timer()
        seconds = perf_counter() - started
        flush_streams()
        process.counts_prints = lambda: False
        quote_as_run(process.tracker.read.values())
        summary, traceback = describe(error, order.job.program.path)
        if type(error).__name__ == "BdbQuit" and order.options.output == "terminal":
            process.send(Keyboard("quit"))
        elif order.options.debug and remaining:
            _debug(error, traceback or summary, process)
        while remaining:
            finish(Outcome(remaining[0], None, seconds, error=summary, traceback=traceback))
            seconds = 0.0
    while remaining:
        finish(Outcome(remaining[0]))


def _debug(error: BaseException, description: str, process: Process) -> None:
    import pdb

    process.take_keyboard()
    sys.stdin, sys.stdout = sys.__stdin__, sys.__stdout__
    print(description)
    debugger = pdb.Pdb()
    debugger.reset()
    debugger.interaction(None, error.__traceback__)
    if debugger.quitting:
        process.send(Keyboard("quit"))


def _peak_bytes() -> int:
    if sys.platform == "win32":
        return peak_working_set()
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
