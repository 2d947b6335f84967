"""`aoc init` and `aoc new`."""

import ast
import random
import sys
import tomllib

import pytest

from aoc.examples.reader import read_examples
from aoc.examples.writer import ExampleFile
from aoc.model.example import Example
from tests.support.prose import answer, block, serve_new
from tests.support.standin import Content
from tests.support.user import BELLS

NASTY = "\"\"\" ''' \\n \\ [bold]x[/] <b>&amp; $day \x1b[31m é"


def examples_of(aoc, day=2, year=2023):
    return tomllib.loads(
        (aoc.folder / f"days/y{year}/day{day:02}.toml").read_text(encoding="utf-8")
    )["example"]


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
    assert examples_of(aoc) == [{"input": "1\n2\n4\n", "part_one": 7}]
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


def test_a_new_file_does_not_run_the_input_until_its_params_are_set(aoc, site):
    site.puzzles[2025, 8] = Content(prose=(block("So:", "1,2") + "<p><code>40</code></p>", ""))
    assert "n_pairs" in aoc("new 2025 8").err
    day = aoc.folder / "days/y2025/day08.py"
    assert day.read_text().count("n_pairs") == 1  # part two does not take it
    day.write_text(day.read_text().replace("return None", "return 40 if n_pairs == 10 else 65", 1))
    assert "set n_pairs" in aoc("run --submit").out and site.posts == []
    day.write_text(day.read_text().replace("...", "1000"))
    aoc("run --submit")
    assert site.posts == [(1, "65")]


def test_a_param_that_comes_with_part_two_waits_until_the_day_takes_it(aoc, site):
    site.puzzles[2023, 11] = Content(prose=(Content.prose[0], "<p><code>800</code></p>"))
    aoc("new 2023 11")
    aoc.day(day=11)
    done = aoc("run --submit")
    assert site.posts == [(1, "65")] and "no example of this part has run" in done.err
    assert "skipped (part two does not take expansion_factor)" in done.out
    aoc.day(BELLS + "def part_two(bells, expansion_factor=1): return 8 * expansion_factor", day=11)
    assert aoc("run --example --json").column("status") == ["right", "right"]


def test_new_takes_lists_and_ranges_and_a_final_day_has_no_part_two(aoc):
    assert aoc("new 2023 2 24-25").status == 0
    days = {path.stem: path.read_text() for path in aoc.folder.glob("days/y2023/*.py")}
    has_two = {name: "part_two" in source for name, source in days.items()}
    assert has_two == {"day02": True, "day24": True, "day25": False}
    assert days["day25"].endswith("-> int | None:\n    return None\n")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on a file's size")
def test_out_of_space_new_leaves_no_half_file_and_mends_an_empty_one(aoc):
    aoc("new 2023 2")
    day = aoc.folder / "days/y2023/day02.py"
    whole = day.read_text()
    day.unlink()
    aoc.startup.append("import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (60, 60))")
    assert aoc("new 2023 2").status == 1
    assert [path.name for path in day.parent.iterdir()] == ["day02.toml"]
    aoc.startup.clear()
    day.touch()
    aoc("new 2023 2")
    assert day.read_text() == whole


def test_the_sites_text_stays_text(aoc, site):
    prose = block("For example:", f"  {NASTY}\n x") + answer("007")
    serve_new(aoc, prose, title=NASTY + "\nimport os")
    aoc("new 2099 2")
    module = ast.parse((aoc.folder / "days/y2099/day02.py").read_bytes())
    assert ast.get_docstring(module).startswith(f"Day 2: {NASTY}\nimport os\n")
    assert examples_of(aoc, year=2099) == [
        {"input": f"  {NASTY}\n x", "part_one": "007", "guessed": True}
    ]
    assert "\x1b" not in aoc("example").out
    shown = aoc("read 2099 2").out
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
        ExampleFile(path).save(added=[Example(text, {1: "1"}, {"name": "a b"})])
        [found] = read_examples(path)
        assert (found.input.rstrip("\n"), found.params) == (text, {"name": "a b"})
