"""The other texts of a page that a solution may try, when it fails a guessed example.

A wrong solution can give the stated answer on the wrong text, in two ways. A small number comes
up by luck. And a solution that leaves out a step is right on the block that shows that step done.
So a later state of the guess is never offered, and for a small answer few texts are, and only to a
solution that cannot read the guess.
"""

import re
from collections.abc import Iterator

from ...model.example import Alternative
from .claims import Claim
from .inputs import Inputs
from .passages import Block, Passage, Sentence

_MOST = 40
_WRAPPED = re.compile(
    r"\bwrapped|line breaks|legibility|(actual|really).*\b(single|one) line", re.I
)
_ARITHMETIC = re.compile(r"[\d\s()]+([-+*/=] [-\d\s()]+)+")


def alternatives(
    claim: Claim, claims: list[Claim], inputs: Inputs, passages: list[Passage]
) -> tuple[Alternative, ...]:
    if claim.answer in ("0", "1"):
        return ()
    blocks = [each.text for each in passages if isinstance(each, Block)]
    later = blocks[blocks.index(claim.input) :] if claim.input in blocks else []
    states = {text for text in later if _is_made_of(text, claim.input)}
    taken = {each.input for each in claims} | states.difference(inputs.introduced, inputs.doubtful)
    found: dict[str, Alternative] = {}
    for each in _likeliest_first(claim, inputs, passages):
        if each.input not in taken:
            found.setdefault(each.input, each)
    return tuple(found.values())[:_MOST]


def _likeliest_first(
    claim: Claim, inputs: Inputs, passages: list[Passage]
) -> Iterator[Alternative]:
    is_tiny, is_small = len(claim.answer) < 2, len(claim.answer) < 3
    blocks = [each.text for each in passages if isinstance(each, Block)]
    sentences = [each for each in passages if isinstance(each, Sentence)]
    if any(_WRAPPED.search(each.words) for each in sentences):
        yield from (Alternative(text, is_tiny) for text in _unwrapped(claim.input))
    yield from (Alternative(text, is_small) for text in inputs.introduced[::-1] + inputs.doubtful)
    if is_tiny:
        return
    yield from (Alternative(t, is_small) for t in blocks if not (is_small and inputs.is_drawing(t)))
    inline = sorted((code.text for each in sentences for code in each.codes), key=len, reverse=True)
    for text in *inline, *map(_opening, blocks):
        if len(text) > 2 and not _gives_away(text, claim.answer):
            yield Alternative(text, is_small)


def _unwrapped(text: str) -> Iterator[str]:
    """The ways to undo line breaks that were added to fit the page."""
    yield re.sub(r"(?<=,)\n", "", re.sub(r"(?<= [^\w\s])\n", " ", text))
    first, gap, rest = text.partition("\n\n")
    yield first.replace("\n", "") + gap + rest
    yield "\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))


def _opening(block: str) -> str:
    """The state that a walk through an example starts from, without its label."""
    return re.sub(r"^[A-Za-z ]+:\s+", "", block).partition("\n")[0]


def _is_made_of(text: str, original: str) -> bool:
    known = set(original) | (set("0123456789") if re.search(r"\d", original) else set())
    marks = "".join(text.split())
    return sum(char in known for char in marks) > len(marks) / 2


def _gives_away(text: str, answer: str) -> bool:
    """Whether a piece of code is the answer, or the sum that leads to it."""
    return bool(_ARITHMETIC.fullmatch(text) or re.search(rf"(?<!\w){re.escape(answer)}\b", text))
