"""The examples of past puzzles, as aocd's example parser has them."""

import re
from importlib.metadata import version
from typing import Any

from ..model.example import Example
from ..model.puzzle import Puzzle

# The parser's stand-ins for an answer that is a picture, which no solution returns.
_PICTURES = {"\N{WHITE SQUARE}", "\N{MATHEMATICAL RISING DIAGONAL}", "CRT"}

# The parser gives an example's params to both parts. These belong to one part.
_ONE_PART_ONLY = {
    (2017, 16): {"iterations": 2},
    (2018, 7): {"delay": 2, "n_workers": 2},
    (2019, 12): {"iterations": 1},
    (2019, 24): {"iterations": 2},
    (2022, 15): {"y": 1, "maxd": 2},
    (2023, 11): {"expansion_factor": 2},
    (2023, 24): {"test_area_min": 1, "test_area_max": 1},
    (2024, 24): {"n_swapped_pairs": 2},
    (2025, 8): {"n_pairs": 1},
}


def is_curated(puzzle: Puzzle) -> bool:
    """The parser's version is the date of the last puzzle that it covers."""
    released = tuple(map(int, re.findall(r"\d+", version("aocd-example-parser"))))
    return (puzzle.year, 12, puzzle.day) <= released


def curated_examples(puzzle: Puzzle, html: str) -> list[Example]:
    from aocd_example_parser import reference

    from ..site.bridge import ExamplePage

    return [
        Example(found.input_data, {part: answer}, _params(puzzle, part, found.extra or {}))
        for found in reference(ExamplePage.from_raw(html), [])
        for part, answer in zip(puzzle.parts, found.answers, strict=False)
        if answer and answer not in _PICTURES
    ]


def _params(puzzle: Puzzle, part: int, extra: dict[str, Any]) -> dict[str, Any]:
    only = _ONE_PART_ONLY.get(puzzle, {})
    return {name: value for name, value in extra.items() if only.get(name, part) == part}
