"""A throw-away account and workspace, and a way to time rivals fairly."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from aoc.model.puzzle import Puzzle
from tests.support import pages
from tests.support.standin import Content
from tests.support.user import AS_ON_MACOS

AOC = str(Path(sysconfig.get_path("scripts"), "aoc"))
AOCD_RUNNER = [sys.executable, "-c", "from aocd.runner import main; main()"]
WORKERS = [AOC], [sys.executable, "-Pc", f"{AS_ON_MACOS}; from aoc.cli.main import main; main()"]
_TOKEN, _OWNER = "0123456789abcdef", "github.bench.1"
_NOWHERE = "http://127.0.0.1:9"


class Row(NamedTuple):
    work: str
    ours: float
    peer: float
    target: float | None  # the highest ratio that will do
    unit: str = "ms"
    spawned: float | None = None  # ours again, with workers started as on macOS and Windows
    spawned_target: float | None = None


def both_ways(work: str, times: list[float], target: float | None, spawned_target=None) -> Row:
    """From the times of each of WORKERS, and then the peer's."""
    ours, spawned, peer = times
    return Row(work, ours, peer, target, "ms", spawned, spawned_target)


class Sandbox:
    """A warm cache. Any request, ours or a peer's, would go to a closed port on loopback."""

    def __init__(self, root: Path, venv: str | None = None) -> None:
        self.folder, self.home, self._packages = root / "work", root / "aocd", root / "packages"
        self.folder.mkdir(parents=True)
        self._write(self.home / "token2id.json", json.dumps({_TOKEN: _OWNER}))
        self.env = {
            k: v
            for k, v in os.environ.items()
            if not k.startswith(("AOC", "PYTHON", "CONDA", "VIRTUAL_ENV"))
        } | {
            "AOCD_DIR": str(self.home),
            "AOC_SESSION": _TOKEN,
            "AOC_SITE_URL": _NOWHERE,
            "http_proxy": _NOWHERE,
            "PYTHONPATH": str(self._packages),
        }
        self.env |= {"VIRTUAL_ENV": venv} if venv else {}

    def cache(self, puzzle: Puzzle, text: str, answers: tuple[object, ...]) -> None:
        stem = f"{puzzle.year}_{puzzle.day:02}"
        self._write(self.home / _OWNER / f"{stem}_input.txt", text)
        for letter, answer in zip("ab", answers, strict=False):
            self._write(self.home / _OWNER / f"{stem}{letter}_answer.txt", str(answer))
        page = pages.puzzle(*puzzle, Content(), None, 0, False, False)
        self._write(self.home / "prose" / f"{stem}_prose.0.html", page)

    def cache_calendars(self, years: range) -> None:
        copy = {"stars": {"1": 2}, "times": {}, "fetched_at": time.time()}
        copies = {str(year): copy for year in years}
        self._write(self.home / "aoc-runner/stars" / f"{_OWNER}.json", json.dumps(copies))

    def write(self, name: str, text: str) -> None:
        self._write(self.folder / name, text)

    def install_aocd_solver(self, name: str, modules: dict[str, str]) -> None:
        info = self._packages / f"{name}-1.dist-info"
        self._write(info / "METADATA", f"Name: {name}\nVersion: 1\n")
        self._write(info / "entry_points.txt", f"[adventofcode.user]\n{name} = {name}:solve\n")
        for module, source in modules.items():
            self._write(self._packages / f"{module}.py", source)

    def command(self, *words: str, expect: str = "", times: int = 1) -> Callable[[], None]:
        """A call that fails unless the command passes and prints `expect` that many times."""

        def call() -> None:
            done = subprocess.run(words, cwd=self.folder, env=self.env, capture_output=True)
            if done.returncode or (expect and done.stdout.decode().count(expect) != times):
                raise SystemExit(f"{words} failed:\n{(done.stdout + done.stderr).decode()}")

        return call

    def time_saves(self, aoc: list[str], puzzle: Puzzle, saves: int, pause_ms: float) -> float:
        """Median milliseconds from a save to the last row in watch, with a pause before each."""
        path = self.folder / f"days/y{puzzle.year}/day{puzzle.day:02}.py"
        source, times = path.read_text("utf-8"), []
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        command = [*aoc, "watch", *map(str, puzzle)]
        with subprocess.Popen(command, cwd=self.folder, env=self.env, **pipes) as watch:
            try:
                for save in range(saves + 1):
                    started = time.perf_counter()
                    if save:
                        self._write(path, f"{source}SAVE = {save}\n")
                    row = next(line for line in watch.stdout if re.search("input part two|✗", line))
                    times.append((time.perf_counter() - started) * 1000)
                    assert "✓" in row
                    time.sleep((pause_ms + 1.3 * save) / 1000)  # out of step with the polling
            finally:
                watch.terminate()
        return median(times[1:])

    @staticmethod
    def _write(path: Path, text: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def race(rounds: int, *rivals: Callable[[], object], warm_up: bool = True) -> list[float]:
    """Median milliseconds of each. They take turns, so the machine's moods hit all alike."""
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(rounds + warm_up):
        for rival, samples in zip(rivals, times, strict=True):
            started = time.perf_counter()
            rival()
            samples.append((time.perf_counter() - started) * 1000)
    return [median(samples[warm_up:]) for samples in times]
