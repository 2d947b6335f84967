"""A small input with the answers that it should give."""

from typing import Any, NamedTuple


class Example(NamedTuple):
    input: str
    answers: dict[int, str]  # by part
    params: dict[str, Any]
    guessed: bool = False
