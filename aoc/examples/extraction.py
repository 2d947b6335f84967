"""Finding the examples in a puzzle page."""

from collections.abc import Sequence
from typing import Any

from ..model.example import Example
from ..model.puzzle import Puzzle
from ..site.pages import articles
from .curated import curated_examples, is_curated
from .guessing.alternatives import alternatives
from .guessing.claims import read_claims
from .guessing.inputs import Inputs
from .guessing.passages import Block, Passage, read_passages


def extract_examples(puzzle: Puzzle, html: str, known: Sequence[Example] = ()) -> list[Example]:
    """One example for each input and part: curated where that is known, else guessed.

    Where one of the `known` examples has mended part one's guess, part two's builds on it.
    """
    if is_curated(puzzle):
        return curated_examples(puzzle, html)
    examples = []
    inputs = Inputs()
    read: list[Passage] = []
    params: dict[str, dict[str, Any]] = {}
    for part, article in zip(puzzle.parts, articles(html), strict=False):
        passages = read_passages(article)
        read += passages
        claims = read_claims(passages, inputs)
        examples += [
            Example(
                claim.input,
                {part: claim.answer},
                params.get(claim.input, {}),
                guessed=True,
                alternatives=alternatives(claim, claims, inputs, read),
            )
            for claim in claims
        ]
        if part == 1 and not claims and inputs.current:
            examples.append(Example(inputs.current, {}, {}, guessed=True))
        main = claims[-1].input if claims else inputs.current
        for example in known:
            if claims and example.answers.get(part) == claims[-1].answer and not example.guessed:
                main = example.input.rstrip("\n")
                params[main] = example.params
        if main:
            inputs.settle_on(main)
    return examples


def page_blocks(html: str) -> list[str]:
    passages = [passage for article in articles(html) for passage in read_passages(article)]
    return [passage.text for passage in passages if isinstance(passage, Block)]
