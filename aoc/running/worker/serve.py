"""A worker's main loop: take an order, run its job, and send each part's outcome."""

import os
import sys
from contextlib import suppress
from contextvars import Context
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ...model.program import Program
from ...model.puzzle import FIRST_YEAR, Puzzle
from ..jobs import Job
from .crashes import describe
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
        kind = kind_of(message.job.program)
        process = process or Process(files)
        with process.running(message):
            # In a context of its own, since decimal and numpy keep their settings there.
            Context().run(_run, kind, message, process)


def rehearse(process: Process) -> None:
    path = Path(__file__).with_name("rehearsal.py")
    program = Program("", Puzzle(FIRST_YEAR, 1), path, kind="functions", part_functions=(1,))
    order = Order(Job(program, "example", "", (1,), "1 2"), Options(output="discard"))
    with process.running(order), suppress(Exception):  # the user's job will meet the same trouble
        list(kind_of(program).run(order.job, process))


def kind_of(program: Program) -> ModuleType:
    return import_module(module_for(program), PACKAGE)


def module_for(program: Program) -> str:
    name = "functions" if program.kind == "class" else program.kind  # methods are called alike
    return f".kinds.{name}"


def _run(kind: ModuleType, order: Order, process: Process) -> None:
    remaining = list(order.job.parts)

    def finish(outcome: Outcome) -> None:
        process.stop_timer()
        flush_streams()
        process.tracker.end_part()
        if order.options.action == "profile":
            outcome, process.profile = outcome._replace(value=process.profile), []
        remaining.remove(outcome.part)
        process.send(outcome._replace(peak_bytes=_peak_bytes()))

    process.start_timer()
    try:
        for outcome in kind.run(order.job, process):
            if outcome.part in remaining:
                finish(outcome)
            if remaining:
                process.start_timer()
    except BaseException as error:
        process.stop_timer()
        summary, traceback = describe(error, order.job.program.path)
        if type(error).__name__ == "BdbQuit" and order.options.output == "terminal":
            process.send(Keyboard("quit"))
        elif order.options.debug and remaining:
            _debug(error, traceback or summary, process)
        while remaining:
            finish(Outcome(remaining[0], error=summary, traceback=traceback))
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
