"""A terminal for a test to type at and read: a pseudo-terminal, or on Windows a console."""

import os
import re
import select
import signal
import subprocess
import sys
import time
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

from tests.support.systems import WINDOWS, WINE, as_on_posix

PATIENCE = 90 if WINE else 40  # seconds


class Screen:
    raw = b""
    _seen = 0

    def __enter__(self):
        return self

    @property
    def text(self):
        codes = r"\x1b(\[[?\d;]*[A-Za-z@]|[78DM=>])"
        text = re.sub(codes, "", self.raw.decode(errors="ignore"))
        return as_on_posix(text.replace("\r\n", "\n"))

    def expect(self, pattern):
        if WINE:  # its console never erases the live line, so what follows may wrap at any space
            pattern = re.sub(r"\\? ", r"\\s", pattern)
        deadline = time.monotonic() + PATIENCE
        while not (found := re.compile(pattern).search(self.text, self._seen)):
            assert time.monotonic() < deadline, f"no {pattern!r} in:\n{self.text}"
            assert self._read() or self.process.poll() is None or self._read(), self.text
        self._seen = found.end()

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def wait(self):
        deadline = time.monotonic() + PATIENCE
        while self._read() or self.process.poll() is None:
            assert time.monotonic() < deadline, self.text
        return self.process.returncode


class PseudoTerminal(Screen):
    def __init__(self, user, command, columns):
        import fcntl
        import pty
        import termios

        def take_terminal():
            os.setsid()
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background job ignores it
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)

        self.keyboard, self._screen = pty.openpty()
        termios.tcsetwinsize(self.keyboard, (24, columns))
        self.modes_at_start = self.modes
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self._screen)
        self.process = user.launch(command, preexec_fn=take_terminal, **streams)

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)
        os.close(self._screen)

    @property
    def modes(self):
        import termios

        return termios.tcgetattr(self._screen)

    def _read(self):
        has_more = select.select([self.keyboard], [], [], 0.02)[0]
        self.raw += os.read(self.keyboard, 65536) if has_more else b""
        return has_more


class Console(Screen):
    modes = modes_at_start = None  # aoc leaves the keyboard's modes alone here

    def __init__(self, user, command, columns):
        host = [sys.executable, Path(__file__).with_name("console.py"), str(columns), *command]
        env = user.environment()
        env["COMMAND_STARTUP"] = env.pop("TEST_STARTUP")
        flags = {"creationflags": subprocess.CREATE_NO_WINDOW}
        self.process = user.launch(host, env=env, stderr=subprocess.STDOUT, **flags)
        self.keyboard = self.process.stdin.fileno()
        self._chunks = SimpleQueue()
        Thread(target=self._listen, daemon=True).start()

    def __exit__(self, *_):
        self.process.stdin.close()
        self.process.wait()

    def _listen(self):
        with self.process.stdout as screen:
            while chunk := screen.read1():
                self._chunks.put(chunk)

    def _read(self):
        try:
            self.raw += self._chunks.get(timeout=0.02)
        except Empty:
            return False
        return True


Terminal = Console if WINDOWS else PseudoTerminal
