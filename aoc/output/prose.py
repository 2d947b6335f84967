"""A puzzle's text, for the terminal or as Markdown."""

import re
from typing import Any

from bs4 import Tag
from bs4.element import NavigableString

from ..model.puzzle import SITE_URL
from . import terminal

_WIDEST = 100
_TAG_STYLES = {"h2": "bold green", "em": "bold bright_white", "code": "cyan", "a": "underline"}


def show_prose(articles: list[Tag]) -> None:
    """Drawn from the HTML, since Markdown cannot hold the emphasis inside a code block."""
    from rich.padding import Padding
    from rich.text import Text

    def styled(element: Tag, *, keep_spaces: bool = False) -> Text:
        text = Text(style=_TAG_STYLES.get(element.name, ""))
        for child in element.children:
            if isinstance(child, Tag):
                text.append_text(styled(child, keep_spaces=keep_spaces or child.name == "code"))
            elif type(child) is NavigableString:  # not a comment or a script
                text.append(terminal.plain(child if keep_spaces else re.sub(r"\s+", " ", child)))
        return text

    def show(block: Tag, depth: int) -> None:
        if block.name == "pre":
            text = styled(block, keep_spaces=True)
            text.remove_suffix("\n")
            console.print(text, soft_wrap=True)  # untouched, so that it can be copied
        elif block.name in ("ul", "ol"):
            for item in block.find_all("li", recursive=False):
                show(item, depth + 1)
        else:
            nested = [
                each.extract() for each in block.find_all(["pre", "ul", "ol"], recursive=False)
            ]
            text = Text("• " if block.name == "li" else "").append_text(styled(block))
            console.print(Padding.indent(text, 2 * depth), width=min(console.width, _WIDEST))
            for each in nested:
                show(each, depth)

    console = terminal.console()
    for article in articles:
        for block in article.find_all(True, recursive=False):
            show(block, 0)
            console.print()


def as_markdown(articles: list[Tag]) -> str:
    from markdownify import MarkdownConverter

    class Converter(MarkdownConverter):
        def convert_pre(self, el: Any, text: str, parent_tags: Any) -> str:
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"\n\n{fence}\n{text.removesuffix(chr(10))}\n{fence}\n\n"

    for article in articles:
        for heading in article.select("h2"):
            heading.string = heading.get_text().removeprefix("--- ").removesuffix(" ---")
        for link in article.select('a[href^="/"]'):
            link["href"] = f"{SITE_URL}{link['href']}"
        for emphasis in article.select("em"):
            emphasis.name = "strong"
        # Markdown has no emphasis inside code, so it moves outside.
        for inner in article.select("code > strong"):
            outer = inner.parent
            if outer and outer.get_text() == inner.get_text() and not inner.find_parent("pre"):
                inner.name, outer.name = "code", "strong"
    converter = Converter(heading_style="atx", bullets="-", escape_misc=True)
    return "\n\n".join(converter.convert_soup(article).strip() for article in articles)
