"""Pieces of made-up puzzle text, marked up as the site does it."""

from html import escape

from aoc.model.puzzle import Puzzle
from tests.support import pages
from tests.support.standin import Content

NEW_PUZZLE = Puzzle(2099, 2)  # no example parser covers it
QUESTION = "<p><em>How many bells ring?</em></p>"


def block(lead_in, text):
    return f"<p>{lead_in}</p><pre><code>{escape(text)}\n</code></pre>"


def value(text):
    return f"<code><em>{escape(str(text))}</em></code>"


def answer(text):
    return f"<p>That makes {value(text)} bells after <code>1000</code> spins.</p>"


def page(one, two=None, puzzle=NEW_PUZZLE):
    return pages.puzzle(*puzzle, Content(prose=(one, two)), None, int(bool(two)), False, False)


def serve_new(aoc, one, two="", **content):
    """Have the stand-in serve this text as a puzzle that nobody has curated."""
    aoc.site.puzzles[NEW_PUZZLE] = Content(prose=(one, two), **content)
    aoc.set_clock("2099-12-02T12:00:00Z")
