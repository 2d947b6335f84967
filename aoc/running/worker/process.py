"""A worker's process from the inside, set up so that a day runs in it as it would in a script."""

import builtins
import faulthandler
import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import ModuleType
from typing import Any

from ...model.secrets import TOKEN_VARIABLE
from ..answers import to_answer
from . import interpreter, loaded_modules, messages
from .channel import Channel
from .libraries import forget_package, reseed
from .messages import Descriptors, Keyboard, Options, Order, Outcome
from .patches import Patches
from .sampler import Sampler
from .streams import connect_streams
from .tracking import Tracker

_OUR_DEPTH = 100  # room for the frames below the day's, which a script would not have


class Process:
    def __init__(self, files: Descriptors) -> None:
        loaded_modules.survey()
        self.options = Options()
        self._sampler: Sampler | None = None
        self.send = partial(messages.send, files.messages)
        self._files = files
        self.terminal = [os.dup(number) for number in range(3)]
        gc.freeze()  # a collection would copy every page that a fork shares
        gc.enable()
        sys.setrecursionlimit(sys.getrecursionlimit() + _OUR_DEPTH)
        self._report_stack_on_signals()
        # For multiprocessing's tracker, which would complain of each pool that we end.
        sys.warnoptions.append("ignore:resource_tracker")
        sys.breakpointhook = partial(self._break, sys.breakpointhook)
        self._plain_input = builtins.input
        vars(builtins)["input"] = self._input
        os.environ.pop(TOKEN_VARIABLE, None)
        os.environ.update(interpreter.environment().items() - os.environ.items())
        loaded_modules.forget_aocd()
        reseed()
        self.tracker = Tracker(self.send)
        if sys.platform != "win32":  # a pool's forks share the folder, and cannot all ask for it
            os.register_at_fork(before=lambda: self.channel.folder)

    def _report_stack_on_signals(self) -> None:
        faulthandler.enable(self._files.stack)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGUSR2, self._files.stack)
            for number in signal.SIGTERM, signal.SIGTSTP:  # a fork has the runner's handlers
                signal.signal(number, signal.SIG_DFL)
            signal.signal(signal.SIGINT, signal.default_int_handler)

    @contextmanager
    def running(self, order: Order) -> Iterator[None]:
        """Set up for one job, and afterwards undo what would reach a next example."""
        self.options, self.channel = order.options, Channel(order, self._files)
        self.counts_prints: Callable[[], bool] = lambda: False
        self._connect_streams()
        self.tracker.start_job(self.channel)
        sys.modules["__main__"] = ModuleType("__main__")  # or a spawned pool would run ours
        path, folder, limit = list(sys.path), os.getcwd(), sys.getrecursionlimit()
        environment = self.tracker.environment
        if order.job.params:
            import json

            os.environ["AOCD_EXTRA"] = json.dumps(order.job.params, default=str)
        with Patches() as self.patches:
            self.patches.when_imported("pdb", partial(self._lend_keyboard, self.patches))
            self.patches.when_imported(
                "ctypes", partial(self.tracker.follow_c_libraries, self.patches)
            )
            yield
        for package in self.tracker.fresh_packages:
            forget_package(package)
        loaded_modules.restore_ours()
        sys.path[:] = path
        os.chdir(folder)
        sys.setrecursionlimit(limit)
        if os.environ != environment:
            os.environ.clear()
            os.environ.update(environment)

    def _connect_streams(self) -> None:
        nowhere = os.open(os.devnull, os.O_RDWR)
        sink = self._files.output if self.options.output == "capture" else nowhere
        wanted = self.terminal if self.options.output == "terminal" else [nowhere, sink, sink]
        connect_streams(wanted, self._tap)
        os.close(nowhere)

    def _tap(self, number: int, data: bytes) -> None:
        if self.counts_prints():
            self.channel.print("stdout" if number == 1 else "stderr", data)

    def start_timer(self) -> None:
        # faulthandler's thread needs no GIL, so it also stops a runaway regex or C loop.
        if timeout := self.options.timeout:
            faulthandler.dump_traceback_later(timeout, exit=True, file=self._files.stack)
        if self.options.sample_every:
            self._sampler = Sampler(self.channel, self._files.stack, self.tracker.is_library)

    def stop_timer(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        if self._sampler:
            self._sampler.is_on = False

    def take_keyboard(self) -> None:
        self.stop_timer()
        self.send(Keyboard("taken"))
        if sys.platform != "win32" and os.isatty(0):
            import termios

            modes = termios.tcgetattr(0)  # watch reads single keys, and does not show them
            if not modes[3] & termios.ICANON:
                modes[3] |= termios.ICANON | termios.ECHO
                modes[0] |= termios.ICRNL
                termios.tcsetattr(0, termios.TCSANOW, modes)

    def free_keyboard(self) -> None:
        self.send(Keyboard("freed"))

    def _input(self, *prompt: object) -> str:
        if not (self.options.output == "terminal" and sys.stdin and sys.stdin.isatty()):
            return self._plain_input(*prompt)
        self.take_keyboard()
        line = self._plain_input(*prompt)
        self.free_keyboard()
        return line

    def _break(self, debugger: Callable[..., object], *arguments: Any, **keywords: Any) -> None:
        if self.options.output != "terminal":
            return  # nobody would see the prompt
        self.take_keyboard()
        if debugger is not sys.__breakpointhook__ or os.environ.get("PYTHONBREAKPOINT"):
            debugger(*arguments, **keywords)
            return
        import pdb

        pdb.Pdb().set_trace(sys._getframe(1))  # stop in the solver, not here

    def _lend_keyboard(self, patches: Patches, pdb: Any) -> None:
        """Also where standard input is the puzzle's. What the debugger prints is no answer."""
        set_up, interact = pdb.Pdb.__init__, pdb.Pdb.interaction

        @contextmanager
        def at_keyboard() -> Iterator[None]:
            saved = os.dup(0), sys.stdin, builtins.input, self.counts_prints
            os.dup2(self.terminal[0], 0)
            sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
            vars(builtins)["input"], self.counts_prints = self._plain_input, lambda: False
            try:
                yield
            finally:
                file, sys.stdin, vars(builtins)["input"], self.counts_prints = saved
                os.dup2(file, 0)
                os.close(file)

        def with_keyboard(*arguments: Any) -> Any:
            if self.options.output != "terminal":
                return arguments[0].set_continue()  # nobody would see the prompt
            try:
                with at_keyboard():
                    self.take_keyboard()
                    return interact(*arguments)
            except SystemExit:  # how `q` leaves it from Python 3.14
                raise pdb.bdb.BdbQuit from None
            finally:
                self.free_keyboard()

        patches.set(pdb.Pdb, "__init__", at_keyboard()(set_up))
        patches.set(pdb.Pdb, "interaction", with_keyboard)


def answered(part: int, value: object, seconds: float, parse_seconds: float = 0.0) -> Outcome:
    answer = to_answer(value)
    return Outcome(part, answer and tuple(answer), seconds, parse_seconds)
