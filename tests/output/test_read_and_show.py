from xml.etree import ElementTree

import pytest

from tests.support.standin import Content
from tests.support.user import NO_BROWSER, REPO


def test_read_looks_again_until_its_page_has_part_two(aoc, site):
    first = aoc("read 2023 2").out
    assert "--- Day 2: Bell Count ---" in first and "Part Two" not in first
    site.user.stars[2023, 2] = 1  # in the browser
    assert all("Now they multiply" in aoc("read 2023 2").out for _ in range(2))
    assert site.paths.count("/2023/day/2") == 2


def test_read_shows_its_copy_when_offline_and_asks_once_when_logged_out(aoc, site):
    aoc("read 2023 2")
    site.close()
    done = aoc("read 2023 2")
    assert done.status == 0 and "Bell Count" in done.out and "offline" in done.err
    aoc.log_out()
    assert aoc("read 2023 2").err == ""


def test_read_shows_one_part(aoc, site):
    done = aoc("read 2023 2 --part 2")
    assert (done.status, done.out) == (1, "") and "once you have solved part one" in done.err
    site.user.stars[2023, 2] = 1
    two, one = aoc("read 2023 2 --part 2").out, aoc("read 2023 2 --part 1 --markdown").out
    assert "multiply" in two and "reindeer" not in two
    assert "reindeer" in one and "multiply" not in one


def test_read_keeps_the_emphasis_on_a_terminal(aoc):
    with aoc.terminal("read 2023 2") as terminal:
        assert terminal.wait() == 0
        assert b"\x1b[1;97mbells\x1b[0m" in terminal.raw and "\n1\n2\n4\n" in terminal.text


def test_markdown_keeps_code_and_escapes_the_rest(aoc, site):
    prose = (
        "<p>*not bold* &lt;b&gt; is <code><em>7</em></code></p><ul><li>one</li></ul>"
        "<pre><code>  a\n```\n<em>b</em>\n</code></pre>"
    )
    site.puzzles[2023, 2] = Content(prose=(prose, ""))
    text = aoc("read 2023 2 --markdown").out
    assert r"\*not bold\* \<b\> is **`7`**" in text and "- one" in text
    assert text.startswith("## Day 2: Bell Count\n")
    assert text.endswith("````\n  a\n```\nb\n````\n")


def test_browser_opens_the_page_without_a_request(aoc, site):
    aoc.startup.append(NO_BROWSER)
    assert "opened https://adventofcode.com/2023/day/2" in aoc("read 2023 2 --browser").out
    assert site.log == []


def test_day_10_is_readable_without_colour(aoc):
    rows = aoc("show 2023 10 --example").out.splitlines()
    assert [row.rstrip() for row in rows] == ["", "  ╭─╮", "  X■S", "  ╰─╯"]


def test_a_picture_stays_text_in_the_svg(aoc):
    aoc.day(r"""
        def part_one(text): ...
        def draw(text): return [[(text, "red"), " ", 5], "\x1b[2J\x00"]
    """)
    aoc("show 2023 2 --input - --output out.svg", stdin="<script>&\"'")
    svg = ElementTree.parse(aoc.folder / "out.svg").getroot()
    assert [each.text for each in svg if each.text] == ["<script>&\"'", "5", r"\x1b[2J\x00"]


def test_gaps_keep_their_width_in_the_svg(aoc):
    aoc.day("def part_one(text): ...\ndef draw(text): return text")
    aoc("show 2023 2 --input - --output out.svg", stdin="a   b\n雪  c")
    svg = ElementTree.parse(aoc.folder / "out.svg").getroot()
    x = {each.text: int(each.get("x")) for each in svg if each.text}
    assert x["b"] == x["c"] > x["a"]


def test_show_names_what_is_missing(aoc):
    aoc.day()
    assert "no `draw` function" in aoc("show 2023 2").err
    assert "no example 3" in aoc("show 2023 2 --example 3").err
    assert "must end in .svg" in aoc("show 2023 2 --output days/y2023/day02.py").err


def test_the_readmes_picture_is_what_show_draws(aoc):
    aoc("show 2023 10 --output maze.svg --input", REPO / "docs/maze.txt")
    assert (aoc.folder / "maze.svg").read_text() == (REPO / "docs/maze.svg").read_text()


@pytest.mark.parametrize(
    ("points", "shown"),
    [
        ("{(0, 0), (2, -1)}", "..#\n#..\n"),
        ("{0: 'S', 1 + 1j: ('E', 'red')}", "S.\n.E\n"),
        ("{(0, 0): 5, (1, 0): 12}.copy()", "  5 12\n"),
        ("set()", ""),
        ("((x, x) for x in (0, 1))", "#.\n.#\n"),
        ("[(0, 0), 1 + 1j]", "#.\n.#\n"),
        ("{(0, 0), (10**9, 1)}", "error: The points of draw span more than 4,000,000 cells.\n"),
        ("{(1, 2, 3)}", "error: draw gave the point (1, 2, 3), which is no whole (x, y) or"),
    ],
)
def test_a_set_or_a_dict_of_points_is_a_picture(aoc, points, shown):
    aoc.day(f"def part_one(text): ...\ndef draw(text): return {points}")
    text = aoc("show 2023 2 --input -", stdin="1").text
    assert text == shown or (shown.startswith("error") and text.startswith(shown))
