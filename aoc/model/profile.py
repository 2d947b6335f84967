"""Where a part spends its time, and what it is doing at one moment."""

from typing import NamedTuple

CLOSELY, IN_PASSING = 0.0005, 0.025  # seconds between samples, for a profile and in watch


class Line(NamedTuple):
    file: str
    number: int
    function: str


Profile = dict[Line, float]  # seconds
Variables = dict[str, str]  # each value cut short
