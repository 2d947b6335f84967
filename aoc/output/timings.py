"""The figures of `aoc bench`."""

from rich.table import Column, Table

from aoc.model.files import shown
from aoc.model.puzzle import PART_NAMES
from aoc.model.units import duration
from aoc.output import terminal
from aoc.solving.timing import Figure, Timing

STAGES = {"parse": "Parse", "part_one": "Part one", "part_two": "Part two"}
ProfileRow = tuple[float, int, str, str, int]


def show_timings(timings: list[Timing]) -> None:
    headings = [*STAGES.values(), "Memory", "Runs", "Change"]
    columns = [Column(heading, justify="right", no_wrap=True) for heading in headings]
    table = Table("Day", *columns, box=None, padding=(0, 1, 0, 0), header_style="bright_black")
    for timing in timings:
        if timing.total is not None:
            year, day = timing.job.solution.puzzle
            table.add_row(
                f"{year} {day:>2}{'' if timing.verified else '?'}",
                *(_figure(timing.figures.get(stage)) for stage in STAGES),
                f"{timing.peak_bytes / 2**20:.0f} MiB" if timing.peak_bytes else "-",
                str(timing.runs),
                f"{timing.total / timing.previous_total - 1:+.0%}"
                if timing.previous_total
                else "-",
            )
    if table.rows:
        terminal.console().print(table)
    if any(timing.figures and not timing.verified for timing in timings):
        terminal.say(("? The answers are not verified.", "grey"))
    for timing in timings:
        if not timing.figures:
            reason = timing.failure or "it is not solved yet"
            terminal.say((f"{timing.job.solution.puzzle} is not timed: {reason}", "red"))


def _figure(figure: Figure | None) -> str:
    if not figure:
        return "-"
    return f" {duration(figure.median)} ±{figure.spread and figure.spread / figure.median:.0%}"


def show_profile(timing: Timing, profiles: dict[int, list[ProfileRow]]) -> None:
    for part, rows in profiles.items():
        terminal.say((f"\n{timing.job.solution.puzzle}, {PART_NAMES[part]}", "bold"))
        terminal.say((" Own time     Calls  Function", "grey"))
        for seconds, calls, name, file, line in rows:
            place = f"  {shown(file)}:{line}" if line else ""
            terminal.say(f"{duration(seconds):>9} {calls:>9}  {name}", (place, "grey"))


def as_json(timing: Timing, profiles: dict[int, list[ProfileRow]]) -> dict[str, object]:
    solution = timing.job.solution
    figures = {stage: figure._asdict() for stage, figure in timing.figures.items()}
    fields = "seconds", "calls", "function", "file", "line"
    return {
        "year": solution.puzzle.year,
        "day": solution.puzzle.day,
        "solver": solution.solver,
        **{stage: figures.get(stage) for stage in STAGES},
        "total": timing.total,
        "previous_total": timing.previous_total,
        "runs": timing.runs,
        "peak_bytes": timing.peak_bytes,
        "verified": timing.verified,
        "error": timing.failure,
        "profile": [
            {"part": part, **dict(zip(fields, row, strict=True))}
            for part, rows in profiles.items()
            for row in rows
        ],
    }
