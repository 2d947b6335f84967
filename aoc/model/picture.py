"""What a day's `draw` returns, in the one form that we print."""

from collections.abc import Iterable

COLOURS = ("red", "green", "yellow", "blue", "magenta", "cyan", "white", "grey")

Span = tuple[str, str]  # text and its colour, "" for the default
Picture = list[list[Span]]


def to_picture(drawing: str | Iterable[Iterable[str | Span]]) -> Picture:
    """Take text, or rows whose cells are text or (text, colour)."""
    from itertools import groupby

    if not isinstance(drawing, Iterable):
        raise TypeError(f"draw must return text or rows, not {type(drawing).__name__}")
    rows = drawing.splitlines() if isinstance(drawing, str) else drawing
    return [
        [
            ("".join(text for text, _ in run), colour)
            for colour, run in groupby(map(_to_span, row), key=lambda span: span[1])
        ]
        for row in rows
    ]


def _to_span(cell: object) -> Span:
    if not isinstance(cell, tuple):
        return str(cell), ""
    text, colour = cell
    if colour and colour not in COLOURS:
        raise ValueError(f"draw gave the colour {colour!r}; choose from {', '.join(COLOURS)}")
    return str(text), str(colour or "")
