"""Day 11: Cosmic Expansion

A Manhattan distance is a row distance plus a column distance, so each axis is summed on its own.
Every pair with one galaxy on each side of a line crosses that line once. So the sum over all pairs
is, for each line, its width times the number of pairs that it separates.
"""

from typing import NamedTuple


class ImageError(ValueError):
    """The input is not a rectangle of pixels."""


class Image(NamedTuple):
    galaxies_by_row: list[int]
    galaxies_by_column: list[int]


def parse(text: str) -> Image:
    rows = text.split()
    if not rows:
        raise ImageError("the image is empty")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ImageError(f"row {number} has {len(row)} pixels, not {len(rows[0])}")
    columns = zip(*rows, strict=True)
    return Image([row.count("#") for row in rows], [column.count("#") for column in columns])


def part_one(image: Image) -> int:
    return part_two(image, expansion_factor=2)


def part_two(image: Image, *, expansion_factor: int = 1_000_000) -> int:
    return sum(distances_along(axis, expansion_factor) for axis in image)


def distances_along(galaxies_by_line: list[int], empty_width: int) -> int:
    total, behind, ahead = 0, 0, sum(galaxies_by_line)
    for galaxies in galaxies_by_line:
        behind += galaxies
        ahead -= galaxies
        total += behind * ahead * (1 if galaxies else empty_width)
    return total
