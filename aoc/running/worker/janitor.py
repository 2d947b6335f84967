"""Clearing up after a run, however it ends: its temporary folder, and the programs that it started.

A runner that is killed cannot do so itself, so this file also runs as a process of its own. It is
told of each worker's session on standard input, and sets to work when that closes.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress


class Janitor:
    def __init__(self) -> None:
        self.folder = tempfile.mkdtemp(prefix="aoc-")
        self._process = subprocess.Popen(
            [vars(sys)["_base_executable"], "-IS", __file__, self.folder],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=os.path.dirname(self.folder),
            start_new_session=True,
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
        )

    def watch(self, session: int) -> None:
        self._tell(f"+{session}\n")

    def end(self, session: int) -> None:
        kill_session(session)
        self._tell(f"-{session}\n")

    def _tell(self, line: str) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.write(line.encode())

    def empty_folder(self) -> None:
        for entry in os.scandir(self.folder) if os.path.isdir(self.folder) else ():
            shutil.rmtree(entry, ignore_errors=True)

    def dismiss(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self._process.kill()
        self._process.communicate()


def kill_session(session: int) -> None:
    """A program such as `timeout` leaves the worker's process group, but not its session."""
    if sys.platform == "win32":
        return  # nothing leaves a job object
    if sys.platform == "linux":
        processes = os.listdir("/proc")
    else:
        processes = subprocess.check_output(["ps", "-A", "-o", "pid="], text=True).split()
    for pid in map(int, filter(str.isdecimal, processes)):
        with suppress(OSError):
            if os.getsid(pid) == session:
                os.killpg(os.getpgid(pid), 9)


if __name__ == "__main__":
    sessions: set[int] = set()
    for line in sys.stdin:
        (sessions.add if line[0] == "+" else sessions.discard)(int(line[1:]))
    for each in sessions:
        kill_session(each)
    shutil.rmtree(sys.argv[1], ignore_errors=True)
