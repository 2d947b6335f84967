"""The figures of `aoc bench`."""

from ..flows.timing import Figure, Timing
from ..model.puzzle import PART_NAMES
from ..model.units import duration
from . import profile, terminal

STAGES = {"parse": "Parse", "part_one": "Part one", "part_two": "Part two"}
_ROW = "{:<12} {:>14} {:>14} {:>14} {:>9} {:>4} {:>6}"


def show_heading() -> None:
    terminal.say((_ROW.format("Day", *STAGES.values(), "Memory", "Runs", "Change"), "grey"))


def show_timing(timing: Timing, *, names_solver: bool) -> None:
    program, total, before = timing.job.program, timing.total, timing.previous_total
    day = f"{program.puzzle.year} {program.puzzle.day:>2}"
    if timing.figures:
        row = _ROW.format(
            (f" {program.solver}" if names_solver else day) + ("" if timing.verified else "?"),
            *(_figure(timing.figures.get(stage)) for stage in STAGES),
            f"{timing.peak_bytes / 2**20:.0f} MiB" if timing.peak_bytes else "-",
            timing.runs,
            f"{total / before - 1:+.0%}" if total and before else "-",
        )
        terminal.say(row)
    if timing.failure or not timing.figures:
        how = "is only partly timed" if timing.figures else "is not timed"
        reason = timing.failure or "it is not solved yet"
        terminal.say(
            (f"{program.solver if names_solver else program.puzzle} {how}: {reason}", "red")
        )


def show_legend(timings: list[Timing]) -> None:
    if any(timing.figures and not timing.verified for timing in timings):
        terminal.say(("? The answers are not verified.", "grey"))


def _figure(figure: Figure | None) -> str:
    if not figure:
        return "-"
    return f"{duration(figure.median)} ±{figure.spread and figure.spread / figure.median:.0%}"


def show_profiles(timing: Timing) -> None:
    for part, samples in timing.profiles.items():
        terminal.say((f"\n{timing.job.program.puzzle}, {PART_NAMES[part]}", "bold"))
        profile.show_profile(samples)


def as_json(timing: Timing) -> dict[str, object]:
    program = timing.job.program
    figures = {stage: figure._asdict() for stage, figure in timing.figures.items()}
    return {
        "year": program.puzzle.year,
        "day": program.puzzle.day,
        "solver": program.solver,
        **{stage: figures.get(stage) for stage in STAGES},
        "total": timing.total,
        "previous_total": timing.previous_total,
        "runs": timing.runs,
        "peak_bytes": timing.peak_bytes,
        "verified": timing.verified,
        "error": timing.failure,
        "profile": [
            {"part": part, **row}
            for part, samples in timing.profiles.items()
            for row in profile.as_json(samples)
        ],
    }
