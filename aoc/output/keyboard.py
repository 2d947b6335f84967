"""Reading single keys, and handing the terminal back as it was, also on Ctrl-Z."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ..running.worker.worker import live_workers
from . import terminal

_shell_modes: list[Any] | None = None  # as we found them, if they are ours to change
_key_modes: list[Any] | None = None

if sys.platform == "win32":
    import msvcrt

    _PASTE_GAP = 0.01  # seconds

    @contextmanager
    def terminal_kept() -> Iterator[None]:
        yield

    def take_keyboard() -> None:
        """A console gives single keys as it is."""

    def drop_typed_keys() -> None:
        _typed_keys()

    def read_key(seconds: float) -> str:
        if not (terminal.has_keyboard() and (keys := _typed_keys())):
            return _no_key(seconds)
        # All that comes together is one string, so that a paste matches no command. Nor does
        # Ctrl+Left, which is a prefix and then "s".
        while more := _no_key(_PASTE_GAP) or _typed_keys():
            keys += more
        return keys

    def _typed_keys() -> str:
        keys = b""
        while msvcrt.kbhit():
            keys += msvcrt.getch()  # with getwch, kbhit would not see a key's second code
        if b"\x03" in keys:  # it is a plain key while getch is reading
            raise KeyboardInterrupt
        return keys.decode(errors="replace")

else:

    @contextmanager
    def terminal_kept() -> Iterator[None]:
        """A debugger that is killed at its prompt leaves the terminal raw."""
        if terminal.is_interactive():  # in a pipeline, the modes may be a pager's
            _remember_modes()
        signal.signal(signal.SIGTSTP, _suspend)
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        try:
            yield
        finally:
            _set_modes(_shell_modes)

    def take_keyboard() -> None:
        """Have keys come one by one, and not be shown."""
        global _key_modes
        if terminal.has_keyboard() and (not _key_modes or _modes() != _key_modes):
            import termios
            import tty

            _remember_modes()
            _set_modes(_shell_modes)
            with suppress(termios.error):
                tty.setcbreak(0)
            _key_modes = _modes()

    def drop_typed_keys() -> None:
        import termios

        termios.tcflush(0, termios.TCIFLUSH)

    def read_key(seconds: float) -> str:
        from select import select

        # Other modes than ours mean that a debugger is reading.
        if not (_key_modes and terminal.has_keyboard() and _modes() == _key_modes):
            return "q" if _key_modes and _modes() is None else _no_key(seconds)
        if not select([0], [], [], seconds)[0]:
            return ""
        # All that is there is read at once, so that an arrow key or a paste matches no command.
        return os.read(0, 4096).decode(errors="replace") or "q"  # nothing: the terminal has closed

    def _modes() -> list[Any] | None:
        import termios

        with suppress(termios.error):  # the terminal may be gone
            return termios.tcgetattr(0)
        return None

    def _remember_modes() -> None:
        global _shell_modes
        _shell_modes = _shell_modes or _modes()

    def _set_modes(modes: list[Any] | None) -> None:
        if modes and terminal.has_keyboard() and _modes() != modes:
            import termios

            with suppress(termios.error):
                termios.tcsetattr(0, termios.TCSANOW, modes)

    def _suspend(*_: object) -> None:
        """Workers have sessions of their own, so the terminal does not stop them with us."""
        _signal_workers(signal.SIGSTOP)
        terminal.status("")
        modes = _shell_modes and _modes()
        _set_modes(_shell_modes)
        os.kill(os.getpid(), signal.SIGSTOP)
        while any(worker.has_keyboard for worker in live_workers) and not terminal.has_keyboard():
            os.kill(os.getpid(), signal.SIGSTOP)  # a debugger would take the shell's keys
        _set_modes(modes)
        _signal_workers(signal.SIGCONT)

    def _signal_workers(number: int) -> None:
        for worker in live_workers:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(worker.child.pid, number)


def mend_terminal() -> None:
    """A solver that is stopped cannot tidy up after its progress bar or its curses screen."""
    if terminal.is_interactive():
        if sys.platform != "win32":
            _set_modes(_key_modes or _shell_modes)
        terminal.restore_screen()


def _no_key(seconds: float) -> str:
    time.sleep(seconds)
    return ""


def ask(question: str) -> str:
    """Keys typed before now are dropped, so none can answer a question that was not yet shown."""
    drop_typed_keys()
    terminal.say((question, "bold"), " ", end="")
    return sys.stdin.readline().strip()
