"""A small input with the answers that it should give."""

from typing import Any, NamedTuple


class Alternative(NamedTuple):
    """Another text on the page that may be the input of a guessed example."""

    input: str
    needs_crash: bool  # a match could be luck, unless the solution cannot read the guess at all


class Example(NamedTuple):
    input: str
    answers: dict[int, str]  # by part
    params: dict[str, Any]
    guessed: bool = False  # and no solution has confirmed it yet
    skip: str = ""  # why it is not run
    waits_for_params: bool = False  # skipped, and no error, while the day does not take them
    alternatives: tuple[Alternative, ...] = ()  # the likeliest first
