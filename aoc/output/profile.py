"""A part's hottest lines, and the variables of one that is running."""

from itertools import count, takewhile
from linecache import getline
from math import inf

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
        terminal.say(("    No sample: it was too quick, or in one long step of C code.", "grey"))
    for line in lines:
        share = profile[line] / sum(profile.values())
        row = f"{share:8.0%} {duration(profile[line]):>9}  {_place(line)}"
        if share < _LARGE_SHARE:
            terminal.say(terminal.cut_to_width(f"{row}  {getline(*line[:2]).strip()}"))
            continue
        terminal.say(row)
        for number in _stretch_up_to(line):
            if code := getline(line.file, number).rstrip():
                text = terminal.cut_to_width(f"{number:>12} {code}")
                terminal.say((text, "" if number == line.number else "grey"))


def _stretch_up_to(line: Line) -> list[int]:
    """The time may be that of a step that ran just before, such as `in` on a list."""
    if _opens(line.file, line.number, "for ", "while "):  # then that was the end of its last round
        depth = _indent(line.file, line.number)
        body = takewhile(lambda n: _indent(line.file, n) > depth, count(line.number + 1))
        return [line.number, *[*body][-_LONGEST_STRETCH:]]
    first = line.number
    while first > max(1, line.number - _LONGEST_STRETCH) and not _opens(
        line.file, first, "def ", "for ", "while "
    ):
        first -= 1
    return [*range(first, line.number + 1)]


def _opens(file: str, number: int, *words: str) -> bool:
    return getline(file, number).lstrip().startswith(words)


def _indent(file: str, number: int) -> float:
    code = getline(file, number)
    return inf if code.isspace() else len(code) - len(code.lstrip())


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
