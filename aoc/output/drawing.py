"""A day's picture, in the terminal or as SVG."""

from html import escape

from rich.cells import cell_len

from aoc.model.picture import Picture
from aoc.output import terminal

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
        terminal.say(*row)


def as_svg(picture: Picture) -> str:
    """Each span is pinned to its cells, so the columns line up in any monospaced font."""
    elements, columns = [], 0
    for number, row in enumerate(picture, 1):
        column = 0
        for raw, colour in row:
            text = terminal.plain(raw).replace("\n", " ").replace("\t", " ")
            if ink := text.strip(" "):
                x = _MARGIN + (column + text.index(ink)) * _CELL_WIDTH
                elements.append(
                    f'<text x="{x}" y="{_MARGIN + number * _CELL_HEIGHT - 4}" '
                    f'textLength="{cell_len(ink) * _CELL_WIDTH}" fill="{_FILLS[colour]}">'
                    f"{escape(ink)}</text>\n"
                )
            column += cell_len(text)
        columns = max(columns, column)
    width, height = columns * _CELL_WIDTH + 2 * _MARGIN, len(picture) * _CELL_HEIGHT + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" xml:space="preserve" font-size="{_FONT_SIZE}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">\n'
        f'<rect width="100%" height="100%" fill="{_BACKGROUND}"/>\n{"".join(elements)}</svg>\n'
    )
