"""The table of days that `aoc bench --readme` keeps in the user's README."""

import os
import re
from pathlib import Path
from urllib.parse import quote

from aoc.model.errors import UsageError
from aoc.model.files import read_text, shown, write_atomically
from aoc.model.puzzle import Puzzle
from aoc.model.units import duration
from aoc.output.timings import STAGES
from aoc.solving.timing import Timing

START, END = "<!-- aoc bench start -->", "<!-- aoc bench end -->"
_HEADER = [
    f"| Day | Stars | {' | '.join(STAGES.values())} | Solution |",
    "|---|---|--:|--:|--:|---|",
]


def update_readme(path: Path, timings: list[Timing], stars: dict[Puzzle, int]) -> None:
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
        puzzle = timing.job.solution.puzzle
        rows[puzzle] = _row(timing, stars[puzzle], path.parent)
    table = newline.join([START, *_HEADER, *(rows[puzzle] for puzzle in sorted(rows)), END])
    write_atomically(path, (before + table + after).encode(), private=False)


def _row(timing: Timing, stars: int, folder: Path) -> str:
    solution = timing.job.solution
    times = [timing.figures.get(stage) for stage in STAGES]
    link = solution.path and quote(Path(os.path.relpath(solution.path, folder)).as_posix())
    cells = [
        f"[{solution.puzzle}]({solution.puzzle.url})",
        "★" * stars,
        *(duration(figure.median) if figure else "-" for figure in times),
        f"[code]({link})" if link else "",
    ]
    return f"| {' | '.join(cells)} |"
