"""A day's picture, in the terminal or as SVG."""

import re
from html import escape

from rich.cells import cell_len

from ..model.picture import Picture
from . import terminal

_FONT_SIZE = 15
_CELL_WIDTH = 9
_CELL_HEIGHT = 17
_MARGIN = 12
_BACKGROUND = "#14161f"
_FILLS = {
    "": "#d5d9e3", "red": "#ff6b6b", "green": "#69db7c", "yellow": "#ffd43b", "blue": "#74a7ff",
    "magenta": "#e599f7", "cyan": "#4fb8cc", "white": "#ffffff", "grey": "#6c7385",
}  # fmt: skip


def show_picture(picture: Picture) -> None:
    for row in picture:
        terminal.say(*row, wrap=False)


def as_svg(picture: Picture) -> str:
    """Each word is pinned to its cells: browsers collapse spaces, and fonts differ in width."""
    elements, columns = [], 0
    for number, row in enumerate(picture, 1):
        column, y = 0, _MARGIN + number * _CELL_HEIGHT - 4
        for text, colour in row:
            for piece in re.findall(r"\s+|\S+", terminal.plain(text)):
                cells = len(piece) if piece.isspace() else cell_len(piece)
                if not piece.isspace():
                    elements.append(
                        f'<text x="{_MARGIN + column * _CELL_WIDTH}" y="{y}" '
                        f'textLength="{cells * _CELL_WIDTH}" fill="{_FILLS[colour]}">'
                        f"{escape(piece)}</text>\n"
                    )
                column += cells
        columns = max(columns, column)
    width, height = columns * _CELL_WIDTH + 2 * _MARGIN, len(picture) * _CELL_HEIGHT + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-size="{_FONT_SIZE}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">\n'
        f'<rect width="100%" height="100%" fill="{_BACKGROUND}"/>\n{"".join(elements)}</svg>\n'
    )
