"""A program that a `[solvers.NAME]` table builds and runs. It prints its answers."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from threading import Thread
from time import perf_counter
from typing import Any
from zlib import crc32

from ..model.errors import AocError
from ..model.program import split_command
from ..running.jobs import Job
from ..running.worker.crashes import ending_of
from ..running.worker.messages import Outcome
from ..running.worker.offline import CLOSED_PROXY
from ..running.worker.process import Process
from ..running.worker.traces import quoted_in

_LONGEST_REPORT = 10_000
_OUT = "out.exe" if sys.platform == "win32" else "out"


def run(job: Job, process: Process) -> Iterator[Outcome]:
    program, commands, channel = job.program, job.program.commands, process.channel
    assert commands and program.path and program.root
    # A build that is given the input may put it into the program.
    version = program[:3], job.text if "{input" in commands.build else ""
    out = Path(channel.folder, f"{crc32(ascii(version).encode()):x}", _OUT)
    out.parent.mkdir(exist_ok=True)
    given = Path(channel.write_input(job.text))
    values = program.puzzle._asdict() | {"file": program.path, "out": out, "input": given}
    channel.note("started a program")
    os.chdir(program.root)
    words, build = _words(commands.run, values), _words(commands.build, values)
    if build and (errors := _build_once(build, words[0], out, process)):
        yield from (Outcome(part, error="the build failed", traceback=errors) for part in job.parts)
        return
    os.environ.update(CLOSED_PROXY, AOCD_CONFIG_DIR=str(given.parent))  # where no token is
    if not job.leaves_traces:
        os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(given.parent)))
    if commands.input_file:
        words = [_from_here(word) for word in words]
        _enter_private_folder(given, commands.input_file.format_map(values))
    process.tracker.look_at_named_files(program)
    process.counts_prints = lambda: True
    started = perf_counter()
    with (
        given.open("rb") as stdin,
        _start(words, stdin=stdin.fileno(), stderr=subprocess.PIPE) as child,
    ):
        errors_thread = Thread(target=_relay, args=(child.stderr, sys.stderr))
        errors_thread.start()
        _relay(child.stdout, sys.stdout)
        errors_thread.join()
    seconds = perf_counter() - started
    if child.returncode:
        named = next((name for name in quoted_in(program.path) if "input." in name), None)
        is_cured = named and not commands.input_file
        cure = f'. If it opens {named}, set input_file = "{named}"' if is_cured else ""
        raise AocError(f"the command {ending_of(child.returncode)}{cure}")
    yield Outcome(job.parts[0], seconds=seconds)


def _enter_private_folder(given: Path, name: str) -> None:
    """One from which that name leads to the input, even if it is `../input.txt`."""
    folder = given.parent.joinpath("run", *["in"] * name.count(".."))
    folder.mkdir(parents=True)
    (folder / name).resolve().parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(given, (folder / name).resolve())
    os.chdir(folder)


def _relay(source: Any, target: Any) -> None:
    while text := source.readline(2**16):
        target.write(text)


def _from_here(word: str) -> str:
    is_a_file = os.path.isfile(word) or os.path.isfile(f"{word}.exe")
    return os.path.abspath(word) if is_a_file else word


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


def _build_once(words: list[str], product: str, out: Path, process: Process) -> str:
    """The compiler's errors, if any. Another day may have built the same product since."""
    report = Path(process.channel.folder, "builds", f"{crc32(os.fsencode(product)):x}")
    report.parent.mkdir(exist_ok=True)
    version = out.parent.name + "\n"
    if not (report.exists() and report.read_text("utf-8").startswith(version)):
        process.stop_timer()
        with _start(words, stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT) as compiler:
            said = compiler.communicate()[0].strip()[:_LONGEST_REPORT]
        errors = said or f"{words[0]} ended with status {compiler.returncode}"
        report.write_text(version + (errors if compiler.returncode else ""), "utf-8")
        process.start_timer()
    return report.read_text("utf-8").removeprefix(version)
