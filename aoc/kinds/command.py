"""A program that a `[solvers.NAME]` table builds and runs. It prints its answers."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from threading import Thread
from time import perf_counter

from ..model.errors import AocError
from ..model.program import split_command
from ..model.stamps import stamp
from ..running.jobs import Job
from ..running.worker.messages import Outcome, Printed
from ..running.worker.process import Process
from .printed import Line, read_lines

_FIRST_LINES = 20  # after each of which the runner is told, in case the program never ends
_LAST_LINES = 200
_LONGEST_LINE = 2**16
_LONGEST_REPORT = 10_000


def run(job: Job, process: Process) -> Iterator[Outcome]:
    program, commands = job.program, job.program.commands
    assert commands and program.path
    if process.options.action != "solve":
        raise AocError(f"The {program.solver} solver is a command, which aoc can only run.")
    sources = _sources_beside(program.path)
    for path in sources:
        process.tracker.note(str(path))
    state = program.solver, program.path, [stamp(path) for path in sources]
    version = hashlib.sha256(repr(state).encode()).hexdigest()
    out = Path(process.build_folder, version[:16] + ".exe" * (sys.platform == "win32"))
    data = f"{job.text}\n"
    values: dict[str, object] = {
        "file": program.path,
        "out": out,
        "input": process.input_file(data),
    }
    values |= program.puzzle._asdict()
    os.chdir(program.root or ".")
    if commands.build and (errors := _build_once(_words(commands.build, values), out, process)):
        yield from (Outcome(part, error="the build failed", traceback=errors) for part in job.parts)
        return
    if job.params:
        os.environ["AOCD_EXTRA"] = json.dumps(job.params, default=str)
    started, stdin = perf_counter(), _Feed(data.encode())
    with _start(_words(commands.run, values), stdin=stdin.pipe) as child:
        lines = _follow(child, process)
    seconds = {job.parts[0]: perf_counter() - started}
    has_input = stdin.was_read() or "{input}" in commands.run
    printout = read_lines(lines if has_input else [], is_complete=child.returncode == 0)
    process.send(Printed(tuple(printout._replace(seconds=seconds))))
    if child.returncode:
        raise AocError(f"the command ended with status {child.returncode}")
    if not has_input:
        raise AocError(
            "it never read the input, so its answer would not be for this one. "
            "Have it read standard input, or pass it {input} in its `run` setting."
        )


def _sources_beside(file: Path) -> list[Path]:
    """Those that it may include. What a build writes there has other endings."""
    endings = file.suffix, ".h", ".hpp"
    beside = (each for each in file.parent.iterdir() if each.suffix and each.suffix in endings)
    return sorted({file, *beside})


def _words(command: str, values: dict[str, object]) -> list[str]:
    """Split first, so that a path with a space in it stays one argument."""
    return [word.format_map(values) for word in split_command(command)]


def _start(words: list[str], *, stdin: int, stderr: int | None = None) -> "subprocess.Popen[str]":
    if sys.platform == "win32":
        words = _for_windows(words)
    try:
        return subprocess.Popen(
            words,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise AocError(f"Cannot start {words[0]}: {error.strerror}.") from None


def _for_windows(words: list[str]) -> list[str]:
    """Windows finds only an .exe by itself, and tools such as npx and kotlinc are batch files."""
    places = (shutil.which(words[0] + ending) for ending in (".exe", ".cmd", ".bat", ""))
    words = [os.path.normpath(next(filter(None, places), words[0])), *words[1:]]
    is_batch = words[0].lower().endswith((".bat", ".cmd"))
    if is_batch and (found := re.search(r'[&|<>^%"\n]', " ".join(words))):
        raise AocError(f"Cannot start {words[0]}: a batch file would act on the {found[0]!r}.")
    return words


def _build_once(words: list[str], out: Path, process: Process) -> str:
    """The compiler's errors, if any. The first of a run's jobs builds, and the others wait."""
    from filelock import FileLock

    process.stop_timer()
    report = out.with_suffix(".errors")
    process.tracker.note(str(report), is_written=True)
    with FileLock(out.with_suffix(".lock")):
        if not report.exists():
            with _start(words, stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT) as compiler:
                said = compiler.communicate()[0].strip()[:_LONGEST_REPORT]
            errors = said or f"{words[0]} ended with status {compiler.returncode}"
            report.write_text(errors if compiler.returncode else "", encoding="utf-8")
    process.start_timer()
    return report.read_text(encoding="utf-8")


def _follow(program: "subprocess.Popen[str]", process: Process) -> list[Line]:
    assert program.stdout
    first, last = list[Line](), deque[Line](maxlen=_LAST_LINES)
    while text := program.stdout.readline(_LONGEST_LINE):
        sys.stdout.write(text)
        if len(first) < _FIRST_LINES:
            first.append(Line(text.rstrip("\n")))
            process.send(Printed(tuple(read_lines(first, is_complete=False))))
        else:
            last.append(Line(text.rstrip("\n")))
    return [*first, *last]


class _Feed:
    """A pipe with the input. What is left in it shows whether the program has read any."""

    def __init__(self, data: bytes) -> None:
        self._size, (self.pipe, writing) = len(data), os.pipe()
        Thread(target=self._write, args=(writing, data), daemon=True).start()

    @staticmethod
    def _write(pipe: int, data: bytes) -> None:
        with suppress(OSError), open(pipe, "wb") as stream:
            stream.write(data)

    def was_read(self) -> bool:
        with open(self.pipe, "rb") as stream:
            return len(stream.read()) < self._size
