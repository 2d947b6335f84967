"""Finding the examples in a puzzle page."""

import json
import re
from importlib.resources import files

from bs4 import Tag

from aoc.model.example import Example
from aoc.model.puzzle import Puzzle
from aoc.site.bridge import ExamplePage
from aoc.site.pages import articles

_INTRODUCES_AN_EXAMPLE = re.compile(r"\b(example|suppose|consider|for instance)", re.I)
_REFERS_BACK = re.compile(r"\b(above|same|previous|earlier|original|before|again|first)\b", re.I)
_ANNOUNCES_ANOTHER = re.compile(r"\b(new|another|different|larger|second|other) example", re.I)


def extract_examples(puzzle: Puzzle, html: str) -> list[Example]:
    """One example for each input and part: curated where that is known, else guessed."""
    positions = json.loads((files("aocd_example_parser") / "examples.json").read_bytes())
    known = positions.get(f"{puzzle.year}/{puzzle.day:02}")
    if known == []:
        return []  # curated as having none
    return (_curated(puzzle, html) if known else []) or _guessed(puzzle, html)


def _curated(puzzle: Puzzle, html: str) -> list[Example]:
    from aocd_example_parser import reference

    return [
        Example(found.input_data, {part: answer}, dict(found.extra or {}))
        for found in reference(ExamplePage.from_raw(html), [])
        for part, answer in zip(puzzle.parts, found.answers, strict=False)
        if answer
    ]


def _guessed(puzzle: Puzzle, html: str) -> list[Example]:
    examples = []
    text = None
    for part, article in zip(puzzle.parts, articles(html), strict=False):
        text = _guess_input(article, earlier=text)
        answer = _guess_answer(article)
        if text and (answer or part == 1):
            examples.append(Example(text, {part: answer} if answer else {}, {}, guessed=True))
    return examples


def _guess_answer(article: Tag) -> str | None:
    """The last emphasised code in the running text, before the closing question."""
    codes = [c for c in article.select("code > em, em > code") if not c.find_parent("pre")]
    stated = [code for code in codes if not _is_in_question(code)]
    return (stated or codes)[-1].get_text().strip() if codes else None


def _is_in_question(code: Tag) -> bool:
    emphasis = code.find_parent("em")
    return emphasis is not None and emphasis.get_text().strip().endswith("?")


def _guess_input(article: Tag, earlier: str | None) -> str | None:
    """The block that the text introduces as an example. Part two usually keeps part one's."""
    blocks = [(_lead_in(pre), pre.get_text().rstrip("\n")) for pre in article.select("pre")]
    introduced = [(lead, text) for lead, text in blocks if _INTRODUCES_AN_EXAMPLE.search(lead)]
    if earlier is None:
        return next((text for _, text in introduced or blocks), None)
    for lead, text in introduced:
        is_new = _ANNOUNCES_ANOTHER.search(lead) or not _REFERS_BACK.search(lead)
        if is_new and _is_same_format(text, earlier):
            return text
    return earlier


def _lead_in(block: Tag) -> str:
    paragraph = block.find_previous_sibling("p")
    return paragraph.get_text() if paragraph else ""


def _is_same_format(text: str, earlier: str) -> bool:
    """Whether a block could be an input, and is not the earlier one with marks drawn on it."""
    if [len(row) for row in text.split("\n")] == [len(row) for row in earlier.split("\n")]:
        unchanged = sum(new == old for new, old in zip(text, earlier, strict=True))
        if unchanged > len(text) / 2 and set(text) - set(earlier):
            return False
    return all(char.isalnum() or char.isspace() or char in earlier for char in set(text))
