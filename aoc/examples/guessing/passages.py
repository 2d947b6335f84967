"""A part of a puzzle as a flat list of sentences and blocks, in reading order."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from bs4.element import NavigableString, Tag

CODE = "§"  # stands for a piece of code in a sentence's words
_SENTENCE_END = re.compile(r"(?:(?<=[.!?])|(?<=[.!?]\)))\s+(?=\S)")


class Code(NamedTuple):
    text: str
    stressed: str  # the value that the emphasis sets off, if any


class Sentence(NamedTuple):
    words: str
    codes: list[Code]
    paragraph: int
    in_list: bool


class Block(NamedTuple):
    text: str
    lead_in: list[Sentence]  # the paragraph just before it


Passage = Sentence | Block


def any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.I)


def read_passages(article: Tag) -> list[Passage]:
    passages: list[Passage] = []
    sentences: list[Sentence] = []
    # The site leaves some paragraphs unclosed, so the tree's nesting says little.
    runs = groupby(_pieces(article), key=lambda piece: id(_container(piece)))
    for paragraph, (_, run) in enumerate(runs):
        pieces = list(run)
        container = _container(pieces[0])
        if container.name == "h2" or not any(piece.get_text().strip() for piece in pieces):
            continue
        if container.name == "pre":
            passages.append(Block(container.get_text().strip("\n"), sentences))
            sentences = []
        else:
            sentences = _sentences(pieces, paragraph, in_list=container.name == "li")
            passages += sentences
    return passages


def _pieces(tag: Tag) -> Iterator[Tag | NavigableString]:
    for child in tag.children:
        if isinstance(child, Tag) and child.name not in ("pre", "code"):
            yield from _pieces(child)
        elif isinstance(child, Tag | NavigableString):
            yield child


def _container(piece: Tag | NavigableString) -> Tag:
    if isinstance(piece, Tag) and piece.name == "pre":
        return piece
    return next(tag for tag in piece.parents if tag.name in ("p", "li", "h2", "article"))


def _sentences(
    pieces: list[Tag | NavigableString], paragraph: int, in_list: bool
) -> list[Sentence]:
    codes = (_code(piece) for piece in pieces if isinstance(piece, Tag))
    text = "".join(CODE if isinstance(piece, Tag) else piece.replace(CODE, "") for piece in pieces)
    return [
        Sentence(words, [next(codes) for _ in range(words.count(CODE))], paragraph, in_list)
        for words in _SENTENCE_END.split(text.strip())
    ]


def _code(tag: Tag) -> Code:
    """A value is stressed as a whole, or as the end of a sum. Other emphasis only highlights."""
    text = tag.get_text()
    if tag.find_parent("em"):
        return Code(text, text.rpartition("= ")[2].strip())
    last = [em.get_text().strip() for em in tag.select("em")][-1:]
    is_value = last == [text.rpartition("= ")[2].strip()]
    return Code(text, last[0] if is_value else "")
