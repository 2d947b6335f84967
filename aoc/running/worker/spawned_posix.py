"""A spawned worker on macOS: its process group, which ends with the runner at the latest."""

import fcntl
import os
import signal
import sys
import time
from contextlib import suppress

from .messages import SAMPLE_SIGNAL, Descriptors

assert sys.platform != "win32"  # for mypy

# A worker that is stuck in C cannot notice that the runner has died, so a shell does.
_WATCHDOG = 'read line; kill -s KILL -- "-$0"'
_GRACE = 0.1  # seconds

pipe = os.pipe


class Group:
    """A worker and all that it starts."""

    def __init__(
        self, command: list[str], _base: str, env: dict[str, str], files: Descriptors
    ) -> None:
        from subprocess import DEVNULL, PIPE, Popen  # here, or each worker would import it

        fcntl.fcntl(files.output, fcntl.F_SETFL, os.O_APPEND)  # the runner empties it now and then
        self.worker = Popen(
            [*command, *map(str, files)], env=env, pass_fds=files, start_new_session=True
        )
        self._watchdog = Popen(
            ["/bin/sh", "-c", _WATCHDOG, str(self.worker.pid)],
            stdin=PIPE,
            stdout=DEVNULL,
            stderr=DEVNULL,
            start_new_session=True,
        )

    def ask_for_stack(self) -> None:
        self.worker.send_signal(signal.SIGUSR2)

    def ask_for_sample(self) -> None:
        self.worker.send_signal(SAMPLE_SIGNAL)

    def kill(self) -> None:
        """In two steps, so that multiprocessing's tracker gets to remove a pool's semaphores."""
        self.worker.kill()
        self.worker.wait()
        deadline = time.monotonic() + _GRACE
        with suppress(ProcessLookupError, PermissionError):  # the group is empty
            while time.monotonic() < deadline:
                os.killpg(self.worker.pid, signal.SIGTERM)  # which the tracker ignores
                time.sleep(0.005)
            os.killpg(self.worker.pid, signal.SIGKILL)
        self._watchdog.kill()
        self._watchdog.communicate()


def take_over(*files: int) -> Descriptors:
    """In the worker: the files that it has inherited."""
    for file in files:
        os.set_inheritable(file, False)
    return Descriptors(*files)
