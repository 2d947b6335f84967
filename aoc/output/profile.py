"""A part's hottest lines, and the variables of one that is running."""

from linecache import getline

from ..model.files import shown
from ..model.profile import Line, Profile
from ..model.units import duration
from ..running.worker.messages import Frame
from . import terminal

_MOST_LINES = 10
_LEAST_SHARE, _LARGE_SHARE = 0.01, 0.2
_LONGEST_STRETCH = 5


def _hottest(profile: Profile) -> list[Line]:
    least = sum(profile.values()) * _LEAST_SHARE
    lines = sorted(profile, key=profile.__getitem__, reverse=True)[:_MOST_LINES]
    return [line for line in lines if profile[line] >= least]


def _place(line: Line) -> str:
    return f"{shown(line.file)}:{line.number}, in {line.function}"


def show_profile(profile: Profile) -> None:
    if not (lines := _hottest(profile)):
        terminal.say(("    The profiler got no sample of your code.", "grey"))
    for line in lines:
        share = profile[line] / sum(profile.values())
        row = f"{share:8.0%} {duration(profile[line]):>9}  {_place(line)}"
        if share < _LARGE_SHARE:
            terminal.say(terminal.cut_to_width(f"{row}  {getline(*line[:2]).strip()}"))
            continue
        terminal.say(row)
        for number in _stretch_up_to(line):
            code = getline(line.file, number).strip()
            terminal.say((terminal.cut_to_width(f"{number:>23}  {code}"), "grey"))


def _stretch_up_to(line: Line) -> range:
    """A sample is taken after a call, so the time may be that of a step before, such as `in`."""
    first = line.number
    while first > line.number - _LONGEST_STRETCH and not _opens_a_block(line.file, first):
        if not getline(line.file, first - 1).strip() or "(" in getline(line.file, first - 1):
            break
        first -= 1
    return range(first, line.number + 1)


def _opens_a_block(file: str, number: int) -> bool:
    return getline(file, number).lstrip().startswith(("for ", "while ", "def "))


def show_frames(frames: list[Frame]) -> None:
    for line, variables, _ in frames:
        terminal.say((f"  At {_place(Line(*line))}", "grey"))
        if variables:
            terminal.say("    " + "  ".join(f"{name}={text}" for name, text in variables.items()))


def as_json(profile: Profile) -> list[dict[str, object]]:
    return [
        {
            "seconds": profile[line],
            "function": line.function,
            "file": line.file,
            "line": line.number,
        }
        for line in _hottest(profile)
    ]
