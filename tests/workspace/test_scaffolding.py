"""`aoc init`, `aoc new` and the extraction of examples."""

import ast
import random
import tomllib
from html import escape

import pytest

from aoc.model.example import Example
from aoc.workspace.example_writer import add_examples
from aoc.workspace.examples import read_examples
from tests.support.standin import Content
from tests.support.user import BELLS

NASTY = "\"\"\" ''' \\n \\ [bold]x[/] <b>&amp; $day \x1b[31m é"


def examples_of(aoc, day=2, year=2023):
    return tomllib.loads((aoc.folder / f"days/y{year}/day{day:02}.toml").read_text())["example"]


def block(lead_in, text):
    return f"<p>{lead_in}</p><pre><code>{escape(text)}\n</code></pre>"


def answer(text):
    return f"<p>That gives <code><em>{escape(text)}</em></code> after <code>1000</code> spins.</p>"


def test_init_makes_a_workspace_and_keeps_what_is_there(aoc):
    aoc.write(".gitignore", "mine")
    assert aoc("init").status == 0
    assert (aoc.folder / ".gitignore").read_text().startswith("mine\n__pycache__/")
    aoc.write("days/template.py", "# $year/$day costs $5: $title\n")
    assert "already" in aoc("init").out
    aoc("new 2023 2")
    assert (aoc.folder / "days/y2023/day02.py").read_text() == "# 2023/2 costs $5: Bell Count\n"


def test_new_gives_a_day_that_runs_and_nothing_personal(aoc, site):
    assert aoc("new 2023 2").status == 0
    assert examples_of(aoc) == [{"input": "1\n2\n4\n", "part_one": 7, "guessed": True}]
    assert site.paths == ["/settings", "/2023/day/2/input", "/2023/day/2"]
    assert set(aoc("run --json").column("status")) == {"unsolved"}
    assert not any(b"20\n35" in p.read_bytes() for p in aoc.folder.rglob("*") if p.is_file())


def test_new_does_not_take_over_a_folder_with_other_things(aoc):
    aoc.write("thesis.tex", "")
    done = aoc("new 2023 2")
    assert done.status == 2 and "aoc init" in done.err


@pytest.mark.parametrize("how", ["submit", "browser"])
def test_part_twos_examples_are_added_and_edits_stay(aoc, site, how):
    aoc("new 2023 2")
    mine = b"# mine\r\n[[example]]\r\ninput = '2 2'  # edited\r\npart_one = 4"
    path = aoc.write("days/y2023/day02.toml", mine)
    day = aoc.day()
    if how == "submit":
        aoc("run 2023 2 --part 1 --submit")
    else:
        site.user.stars[2023, 2] = 1
        aoc("new 2023 2")
    grown = path.read_bytes()
    assert grown.startswith(mine) and examples_of(aoc)[1]["part_two"] == 8
    aoc("new 2023 2")
    assert (path.read_bytes(), day.read_text()) == (grown, BELLS)


@pytest.mark.parametrize("lack", ["account", "token", "network", "unlock"])
def test_new_goes_as_far_as_it_can_and_says_what_it_left_out(aoc, site, lack):
    {
        "account": aoc.log_out,
        "token": site.users.clear,
        "network": site.close,
        "unlock": lambda: aoc.set_clock("2023-12-01T12:00:00Z"),
    }[lack]()
    done = aoc("new 2023 2")
    assert done.status == 0 and "Left out the input" in done.err
    assert ("and examples" in done.err) == (lack in ("network", "unlock"))
    assert "def part_one" in (aoc.folder / "days/y2023/day02.py").read_text()


@pytest.mark.parametrize(
    ("moment", "file"),
    [
        ("2024-12-06T04:30:00Z", "y2024/day05.py"),
        ("2024-12-06T05:30:00Z", "y2024/day06.py"),
        ("2024-01-15T12:00:00Z", "y2023/day02.py"),
        ("2025-12-14T12:00:00Z", "y2025/day01.py"),
    ],
)
def test_new_without_arguments(aoc, moment, file):
    aoc.day(day=1)
    aoc.set_clock(moment)
    assert f"Wrote days/{file}" in aoc("new").out


def test_curated_examples_bring_params_that_the_template_names(aoc, site):
    site.puzzles[2025, 8] = Content(prose=(block("So:", "1,2") + "<p><code>40</code></p>", ""))
    aoc("new 2025 8")
    assert examples_of(aoc, 8, 2025) == [
        {"input": "1,2\n", "part_one": 40, "params": {"n_pairs": 10}}
    ]
    assert set(aoc("run --json").column("status")) == {"unsolved"}


@pytest.mark.parametrize(
    ("second", "second_input"),
    [
        (block("In the example above, they move:", "@.\n.@"), None),
        (block("For example, marked with x:", "..x@\n@x.."), None),
        (block("For example:", "step 1 -> ok"), None),
        (
            block("Here is a larger example than before:", "@@@@@\n.....\n@.@.@"),
            "@@@@@\n.....\n@.@.@",
        ),
    ],
)
def test_the_guess_takes_the_introduced_block_and_the_emphasised_answer(
    aoc, site, second, second_input
):
    first = (
        block("A roll looks like this:", "@")
        + block("For example:", "..@@\n@@..")
        + answer("13")
        + "<pre><code>x.x.<em>@</em></code></pre><p><em>In row <code>9</code>?</em></p>"
    )
    site.puzzles[2023, 2] = Content(prose=(first, second + answer("6,4")))
    site.user.stars[2023, 2] = 1
    aoc("new 2023 2")
    found = examples_of(aoc)
    assert (found[0]["input"], found[0]["part_one"]) == ("..@@\n@@..\n", 13)
    assert (found[-1]["input"].strip(), found[-1]["part_two"]) == (
        second_input or "..@@\n@@..",
        "6,4",
    )


def test_the_sites_text_stays_text(aoc, site):
    prose = block("For example:", f"  {NASTY}\n x") + answer("007")
    site.puzzles[2023, 2] = Content(title=NASTY + "\nimport os", prose=(prose, ""))
    aoc("new 2023 2")
    module = ast.parse((aoc.folder / "days/y2023/day02.py").read_text())
    assert ast.get_docstring(module).startswith(f"Day 2: {NASTY}\nimport os\n")
    assert examples_of(aoc) == [{"input": f"  {NASTY}\n x", "part_one": "007", "guessed": True}]
    shown = aoc("read 2023 2").out
    assert "\x1b" not in shown and "  " + NASTY.replace("\x1b", r"\x1b") + "\n x\n" in shown


def test_any_example_survives_being_written(tmp_path):
    generator = random.Random(4)
    pieces = [
        "'",
        "'''",
        '"',
        "\\",
        "\\e",
        "\n",
        "\r",
        "\t",
        " ",
        "\x1b",
        "\x7f",
        "\0",
        "é",
        "🎄",
        "#",
    ]
    for number in range(200):
        text = "".join(generator.choices(pieces, k=generator.randint(1, 8))) + "x"
        path = tmp_path / f"{number}.toml"
        add_examples(path, [Example(text, {1: "1"}, {"name": "a b"})])
        [found] = read_examples(path)
        assert (found.input.rstrip("\n"), found.params) == (text, {"name": "a b"})
