"""Reading single keys, and leaving the terminal as it was."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from aoc.output.terminal import has_keyboard

KeyReader = Callable[[float], str]  # waits that many seconds at most; "" for no key


@contextmanager
def terminal_restored() -> Iterator[None]:
    """A debugger that is killed at its prompt leaves the terminal raw."""
    if sys.platform == "win32" or not has_keyboard():
        yield
        return
    import termios

    before = termios.tcgetattr(0)
    try:
        yield
    finally:
        with suppress(termios.error):  # the terminal may be gone
            if termios.tcgetattr(0) != before:
                termios.tcsetattr(0, termios.TCSANOW, before)


@contextmanager
def single_keys() -> Iterator[KeyReader]:
    """Keys typed before now are dropped, so none can send an answer that was not yet shown."""
    if not has_keyboard():
        yield _no_key
    elif sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
        yield lambda seconds: msvcrt.getwch() if msvcrt.kbhit() else _no_key(seconds)
    else:
        import tty

        with terminal_restored():
            tty.setcbreak(0)
            yield _read_key


def _no_key(seconds: float) -> str:
    time.sleep(seconds)
    return ""


def _read_key(seconds: float) -> str:
    from select import select

    if not select([0], [], [], seconds)[0]:
        return ""
    # All that is there is read at once, so that an arrow key or a paste matches no command.
    return os.read(0, 4096).decode(errors="replace") or "q"  # nothing: the terminal has closed
