"""Reading single keys, and leaving the terminal as it was."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

KeyReader = Callable[[float], str]  # waits that many seconds at most; "" for no key


def _has_keyboard() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


@contextmanager
def terminal_restored() -> Iterator[None]:
    """A debugger that is killed at its prompt leaves the terminal raw."""
    if sys.platform == "win32" or not _has_keyboard():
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
    if not _has_keyboard():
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

    # All that is there is read at once, so that an arrow key or a paste matches no command.
    return (
        os.read(0, 4096).decode(errors="replace") or "q" if select([0], [], [], seconds)[0] else ""
    )
