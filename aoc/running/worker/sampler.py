"""The profiler. At each signal from the runner, a worker says which line the solution is at.

The runner adds the samples up, so they outlive a time-out or a kill. Python handles a signal only
after a call or at the end of a loop's round, so that is where the steps before it are counted.
"""

import os
import re
import signal
import sys
from _thread import get_ident
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from numbers import Number
from opcode import opmap
from time import perf_counter
from types import FrameType, ModuleType

from ...model.profile import Variables
from .channel import Channel
from .libraries import OUR_FOLDER, STANDARD_LIBRARY
from .messages import SAMPLE_SIGNAL, Frame, Sample, send

_RESUME = opmap["RESUME"]
_OUTER_FRAMES = 3  # a loop's counter is seldom in the innermost one
_MOST_VARIABLES = 20
_MOST_ITEMS = 4
_WIDTH = 50
_MAY_BE_A_TOKEN = r"(?i)[0-9a-f]{40,}"
_PLAIN_TYPES_FROM = "builtins", "collections", "decimal", "fractions", "numpy"


class Sampler:
    """The runner asks for the variables too by adding a line end to the file `requests`."""

    def __init__(self, channel: Channel, requests: int, is_library: Callable[[str], bool]) -> None:
        self._channel, self._requests, self._is_library = channel, requests, is_library
        self._asked, self._last = os.fstat(requests).st_size, perf_counter()
        self.is_on = True
        signal.signal(SAMPLE_SIGNAL, self._sample)
        channel.note("sampled")  # until now, the signal would have ended the process

    def _sample(self, _: int, interrupted: FrameType | None) -> None:
        # A message must not get into the middle of another.
        if not self.is_on or (interrupted and interrupted.f_code is send.__code__):
            return
        self.is_on = False  # first, since the next signal is handled after any call
        now, asked = perf_counter(), os.fstat(self._requests).st_size
        with suppress(Exception):  # it would be raised in the middle of the solution
            self._report(interrupted, now - self._last, with_variables=asked > self._asked)
        self.is_on, self._last, self._asked = True, now, asked

    def _report(self, interrupted: FrameType | None, seconds: float, with_variables: bool) -> None:
        # A function that has only just been entered has taken none of the time.
        if interrupted and interrupted.f_code.co_code[interrupted.f_lasti] == _RESUME:
            interrupted = interrupted.f_back
        if frame := next(self._own_frames(interrupted), None):
            self._channel.send(Sample(_line_of(frame), seconds))
        frames = list(self._own_frames(interrupted)) if with_variables else []
        for frame in frames[:0:-1][:_OUTER_FRAMES] + frames[:1]:
            self._channel.send(Frame(_line_of(frame), _variables_of(frame), frame is frames[0]))

    def _own_frames(self, interrupted: FrameType | None) -> Iterator[FrameType]:
        """From the inside out, in the newest thread that has any."""
        is_safe = getattr(sys, "_is_gil_enabled", lambda: True)()
        threads = sys._current_frames() if is_safe else {}
        threads[get_ident()] = interrupted or sys._getframe()
        is_foreign = _is_pythons if self._channel.order.job.program.solve else self._is_library
        for innermost in threads.values():
            frames = (f for f in _frames_from(innermost) if not is_foreign(f.f_code.co_filename))
            if first := next(frames, None):
                return chain([first], frames)
        return iter(())


def _frames_from(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        if not frame.f_code.co_filename.startswith(OUR_FOLDER):
            yield frame
        elif frame.f_code.co_name == "serve":
            return  # a fork has the runner's frames below this one
        frame = frame.f_back


def _is_pythons(file: str) -> bool:
    return file.startswith(("<", STANDARD_LIBRARY)) and "-packages" not in file


def _line_of(frame: FrameType) -> tuple[str, int, str]:
    code = frame.f_code
    return code.co_filename, frame.f_lineno or code.co_firstlineno, code.co_name


def _variables_of(frame: FrameType) -> Variables:
    variables = [
        (name, value)
        for name, value in dict(frame.f_locals).items()
        if not (name.startswith(("__", ".")) or callable(value) or isinstance(value, ModuleType))
    ]
    return {name[:_WIDTH]: _short(value)[:_WIDTH] for name, value in variables[-_MOST_VARIABLES:]}


def _short(value: object, depth: int = 0) -> str:
    """No method of the player's is called, since it may be slow or change something."""
    if isinstance(value, tuple):
        value = tuple.__getitem__(value, slice(None))  # a named one as a plain one
    if type(value).__module__ not in _PLAIN_TYPES_FROM:
        return f"<{type(value).__name__}>"
    if isinstance(value, str | bytes):
        text = re.sub(_MAY_BE_A_TOKEN, "<secret>", repr(value[: _WIDTH * 3]))
        return text if len(text) <= _WIDTH else text[: _WIDTH - 1] + "…"
    if isinstance(value, int) and value.bit_length() > _WIDTH * 2:
        return f"an integer of {value.bit_length():,} bits"
    if value is None or isinstance(value, Number):
        return str(value)
    if isinstance(value, tuple | list) and len(value) <= _MOST_ITEMS and depth < 2:
        items = ", ".join(_short(each, depth + 1) for each in [*value])
        return f"({items})" if isinstance(value, tuple) else f"[{items}]"
    if isinstance(value, tuple | list | set | frozenset | dict | deque):
        return f"{type(value).__name__} of {len(value):,}"
    shape = getattr(value, "shape", "") if type(value).__module__ == "numpy" else ""
    return f"<{type(value).__name__}{shape}>"
