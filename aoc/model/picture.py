"""What a day's `draw` returns, in the one form that we print."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

from .errors import AocError

COLOURS = ("red", "green", "yellow", "blue", "magenta", "cyan", "white", "grey")
_MOST_CELLS = 4_000_000

Span = tuple[str, str]  # text and its colour, "" for the default
Picture = list[list[Span]]


def to_picture(drawing: Any) -> Picture:
    """Take text, rows whose cells are text or (text, colour), or a set or a dict of points."""
    from itertools import groupby

    if not isinstance(drawing, Iterable):
        raise AocError(f"draw must return text, rows or points, not {type(drawing).__name__}.")
    drawing = list(drawing) if isinstance(drawing, Iterator) else drawing
    rows = drawing.splitlines() if isinstance(drawing, str) else drawing
    if isinstance(drawing, Set | Mapping) or (isinstance(drawing, list) and _is_path(drawing)):
        rows = _rows_of_points(drawing)
    return [
        [
            ("".join(text for text, _ in run), colour)
            for colour, run in groupby(map(_to_span, row), key=lambda span: span[1])
        ]
        for row in rows
    ]


def _is_path(items: list[Any]) -> bool:
    """Whether it is a list of points, and not of rows."""
    return all(
        isinstance(item, complex) or (isinstance(item, tuple) and [*map(type, item)] == [int, int])
        for item in items
    )


def _rows_of_points(points: Iterable[object]) -> list[list[Span]]:
    marks = points.items() if isinstance(points, Mapping) else ((each, "#") for each in points)
    if not (cells := {_to_place(point): _to_span(mark) for point, mark in marks}):
        return []
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    if (xs.stop - xs.start) * (ys.stop - ys.start) > _MOST_CELLS:
        raise AocError(f"The points of draw span more than {_MOST_CELLS:,} cells.")
    width = max(len(text) for text, _ in cells.values())
    width += width > 1  # so that longer values stand apart
    rows = [[cells.get((x, y), (".", "grey")) for x in xs] for y in ys]
    return [[(text.rjust(width), colour) for text, colour in row] for row in rows]


def _to_place(point: Any) -> tuple[int, int]:
    try:
        x, y = point if isinstance(point, tuple) else (point.real, point.imag)
        if (x, y) == (int(x), int(y)):
            return int(x), int(y)
    except (AttributeError, TypeError, ValueError, OverflowError):
        pass
    raise AocError(f"draw gave the point {point!r}, which is no whole (x, y) or complex number.")


def _to_span(cell: object) -> Span:
    if not (isinstance(cell, tuple) and len(cell) == 2):
        return str(cell), ""
    text, colour = cell
    if colour and colour not in COLOURS:
        raise AocError(f"draw gave the colour {colour!r}; choose from {', '.join(COLOURS)}.")
    return str(text), str(colour or "")
