"""The table of days that `aoc bench --readme` keeps in the user's README."""

import os
import re
from pathlib import Path
from urllib.parse import quote

from ..flows.timing import Timing
from ..model.errors import UsageError
from ..model.files import read_text, shown, write_atomically
from ..model.puzzle import Puzzle
from ..model.units import duration
from ..site import pages
from ..site.cache import Cache
from .terminal import plain
from .timings import STAGES

START, END = "<!-- aoc bench start -->", "<!-- aoc bench end -->"
_SECONDS_IN = {"µs": 1e-6, "ms": 1e-3, "s": 1.0}
_HEADER = [
    f"| Day | Stars | {' | '.join(STAGES.values())} | Solution |",
    "|---|---|--:|--:|--:|---|",
]


def update_readme(path: Path, timings: list[Timing], cache: Cache) -> None:
    """Rewrite the rows of these days. Every other byte of the file stays."""
    if path.exists():
        read_text(path)  # for its errors: we edit the bytes as they are
    text = path.read_bytes().decode() if path.exists() else ""
    newline = "\r\n" if "\r\n" in text else "\n"
    if START not in text and END not in text:
        gap = "" if not text else newline if text.endswith("\n") else newline * 2
        text += gap + START + newline + END + newline
    before, _, rest = text.partition(START)
    inside, end, after = rest.partition(END)
    if not end or START in rest:
        raise UsageError(f"{shown(path)} must hold {START} once, and then {END}.")
    rows = {
        Puzzle(int(row[1]), int(row[2])): row[0]
        for row in re.finditer(r"(?m)^\| *\[(\d{4}) day (\d+)\][^\r\n]*", inside)
    }
    for timing in timings:
        puzzle = timing.job.program.puzzle
        rows[puzzle] = _row(timing, cache, path.parent)
    days = [rows[puzzle] for puzzle in sorted(rows)]
    table = newline.join([START, *_HEADER, *days, _total_row(days), END])
    write_atomically(path, (before + table + after).encode(), private=False)


def _row(timing: Timing, cache: Cache, folder: Path) -> str:
    program = timing.job.program
    times = [timing.figures.get(stage) for stage in STAGES]
    link = program.path and quote(Path(os.path.relpath(program.path, folder)).as_posix())
    cells = [
        f"[{program.puzzle}]({program.puzzle.url}) {_title(program.puzzle, cache)}".rstrip(),
        "★" * cache.stars(program.puzzle),
        *(duration(figure.median) if figure else "-" for figure in times),
        f"[code]({link})" if link else "",
    ]
    return f"| {' | '.join(cells)} |"


def _title(puzzle: Puzzle, cache: Cache) -> str:
    page = cache.latest_page(puzzle)
    # As character references, so that a title can neither end its cell nor become markup.
    words = " ".join(plain(pages.title(page)).split())
    return re.sub(r"[\\`*_\[\]<>|&~$@:★]", lambda found: f"&#{ord(found[0])};", words)


def _total_row(rows: list[str]) -> str:
    """From the rows' own text, since most of them were timed on earlier occasions."""
    totals = dict.fromkeys(STAGES, 0.0)
    for row in rows:
        for stage, cell in zip(STAGES, row.split("|")[3:], strict=False):
            if time := re.fullmatch(r" *(\d+\.?\d*) (µs|ms|s) *", cell):
                totals[stage] += float(time[1]) * _SECONDS_IN[time[2]]
    times = " | ".join(duration(total) if total else "-" for total in totals.values())
    return (
        f"| **Total** | {''.join(rows).count('★')} | {times} | {duration(sum(totals.values()))} |"
    )
