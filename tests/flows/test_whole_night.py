"""A new day from an empty folder to two stars: in another language, and as a rewritten script."""

import json
import re
import shlex
import sys

import pytest

from tests.support.standin import Content
from tests.support.systems import needs_program
from tests.support.user import BELL_EXAMPLES, BELLS, REPO

MANUAL = re.findall(r"```toml\n(.*?)```", (REPO / "docs/languages.md").read_text("utf-8"), re.S)
PROGRAMS = {
    "rs": (
        "rustc",
        "2026/day02.rs",
        """fn main() {
            let ns = std::io::stdin().lines().map(|l| l.unwrap().parse::<i64>().unwrap());
            println!("{}", ns.fold(START, |a, n| a OP n));
        }""",
    ),
    "go": (
        "go",
        "2026/day02/main.go",
        """package main
        import "fmt"
        func main() {
            a, n := START, 0
            for { if _, e := fmt.Scan(&n); e != nil { break }; a = a OP n }
            fmt.Println(a)
        }""",
    ),
    "js": (
        "node",
        "2026/day02.js",
        """const ns = require("fs").readFileSync(0, "utf8").trim().split("\\n").map(BigInt);
        console.log(ns.reduce((a, n) => a OP n, STARTn));""",
    ),
    "cpp": (
        "c++",
        "2026/day02.cpp",
        """#include <cstdio>
        int a = START, n;
        int main() { while (scanf("%d", &n) > 0) a = a OP n; printf("%d", a); }""",
    ),
}
SCRIPT = "a = START\nfor n in open('input.txt'): a = a OP int(n)\nprint('ran', end=' ')\nprint(a)"
PYTHON = shlex.quote(sys.executable)


def version(source, start, operator):
    return source.replace("START", str(start)).replace("OP", operator)


def play(aoc, file, source):
    with aoc.terminal("watch 2026 2") as terminal:
        terminal.expect(rf"(?s)Bell Count.*Your input has.*Wrote {file}.*run again")
        aoc.write(file, version(source, 0, "+"))
        terminal.expect(r"\[s\] send 65 for part one")
        terminal.type("s")
        terminal.expect("(?s)Now they multiply.*is right.*run again")
        aoc.write(file, version(source, 2, "*"))
        terminal.expect(r"Held back: example 2 fails \(it gives 16, expected 8\)")
        aoc.write(file, version(source, 1, "*"))
        terminal.expect(r"\[s\] send 7000 for part two")
        terminal.type("s")
        terminal.expect("is done")
        terminal.type("q")
        assert terminal.wait() == 0 and "──" not in terminal.text.partition("is done")[2]
    assert aoc.site.posts == [(1, "65"), (2, "7000")]
    done = aoc("run all")
    assert done.status == 0 and "no longer given" in done.out and "7000" in done.out


@pytest.mark.parametrize(
    "solver", [pytest.param(name, marks=needs_program(PROGRAMS[name][0])) for name in PROGRAMS]
)
def test_the_manuals_tables(aoc, solver):
    aoc.write("aoc.toml", f"solver = '{solver}'\n{MANUAL[1]}")
    play(aoc, *PROGRAMS[solver][1:])
    assert not list(aoc.folder.rglob("*.py"))


def test_a_script_that_is_rewritten_for_part_two(aoc):
    play(aoc, "days/y2026/day02.py", SCRIPT)
    assert aoc("run 2026 2 --example").out.count("ran") == 1
    assert aoc("bench 2026 2 --json").json[0]["part_two"]["median"] > 0
    assert aoc("-q", program="pytest").status == 0
    aoc.day(version(SCRIPT, 2, "*"), year=2026)
    aoc.log_out()
    wrong = aoc("run 2026 2 --part 2 --example")
    assert wrong.status == 1 and "expected 8" in wrong.out
    assert "expected 8, got 16" in aoc("-q", program="pytest").out


def table(run="{file}", **more):
    keys = {"files": "{year}/{day:02}.x", "run": f"{PYTHON} {run}", **more}
    return "[solvers.x]\n" + "".join(f"{key} = {json.dumps(text)}\n" for key, text in keys.items())


def test_a_new_day_comes_from_the_solvers_template_and_counts_in_a_mixed_year(aoc, site):
    aoc.write("aoc.toml", table(template="new.x"))
    aoc.write("new.x", "# $title, $year/$day\nprint('Part 1:', sum(map(int, open(0))))")
    assert "`aoc new 2023 3 --solver x`" in aoc("run 2023 3 --solver x").err
    aoc.day()
    assert "Wrote 2023/03.x" in aoc("new 2023 3 --solver x").out
    assert (aoc.folder / "2023/03.x").read_text().startswith("# Bell Count, 2023/3")
    aoc.write("2023/03.toml", BELL_EXAMPLES)
    assert aoc("run all --part 1 --submit").status == 0 and site.posts == [(1, "65")] * 2
    assert aoc("bench all --part 1 --json").column("solver") == ["workspace", "x"]
    assert "2023/03.x" in aoc("list").out
    assert json.dumps(aoc("stars 2023 --json").json).count("true") == 2


def test_a_title_stays_text_in_another_languages_template(aoc, site):
    site.puzzles[2023, 3] = Content(title='Bells */"; `x`')
    aoc.write("aoc.toml", table(template="new.x"))
    aoc.write("new.x", "/* $title */")
    aoc("new 2023 3 --solver x")
    assert (aoc.folder / "2023/03.x").read_text() == "/* Bells  x */"


def test_a_new_day_is_not_put_among_another_years_files(aoc):
    aoc.write("aoc.toml", "year = 2022\n" + table(files="src/{day:02}.x"))
    assert "are for 2022" in aoc("new 2023 3 --solver x").err
    assert not (aoc.folder / "src").exists()


@pytest.mark.parametrize("name", ["input.txt", "../inputs/{day:02}.txt"])
def test_a_program_that_opens_its_own_file_is_served(aoc, name):
    aoc.write("aoc.toml", table("2023/{day:02}.x", input_file=name))
    aoc.write("input.txt", "1")
    aoc.write("2023/02.x", f"print(sum(map(int, open({name.format(day=2)!r}))))")
    assert aoc("run 2023 2 --json").column("answer") == ["65", None]


def test_a_build_that_is_given_the_input_runs_for_each(aoc):
    aoc.write("aoc.toml", table("{out}", build=f"{PYTHON} embed.py {{input}} {{out}}"))
    total = "sum(map(int, open(sys.argv[1])))"
    aoc.write("embed.py", f"import sys\nprint('print(', {total}, ')', file=open(sys.argv[2], 'w'))")
    aoc.write("2023/02.x", "")
    aoc.write("2023/02.toml", BELL_EXAMPLES)
    assert aoc("run 2023 2 --part 1 --json").column("answer") == ["7", "65"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals")
def test_a_crash_after_part_ones_known_answer_is_part_twos(aoc):
    aoc.write("aoc.toml", table())
    aoc.write(
        "2023/02.x",
        "import os\nprint(sum(map(int, open(0))), flush=True)\nos.kill(os.getpid(), 11)",
    )
    aoc("submit 2023 2 1 65")
    one, two = aoc("run 2023 2 --json").json
    assert (one["status"], two["answer"]) == ("right", None)
    assert "segmentation fault" in two["error"]


def test_init_proposes_a_table_for_each_language(aoc):
    for name in "Cargo.toml", "src/bin/01.rs", "src/bin/02.rs", "2023/day1.js", "2023/day2.js":
        aoc.write(name, "")
    aoc.write("2023/day1.js", 'read("input.txt")')
    out = aoc("init --year 2023").out
    assert out.count('input_file = "input.txt"') == 1
    assert 'build = "cargo build --release --bin {day:02}"' in out
    assert '[solvers.js]\nfiles = "{year}/day{day}.js"\nrun = "node {file}"' in out


def test_the_screen_leaves_out_what_is_no_news_and_shows_the_bounds(aoc, site):
    site.seconds_per_minute = 0
    for guess in 10, 20, 900:
        aoc("submit 2023 2 1", guess)
    aoc.answers("print('fine') or 64")
    out = aoc("run 2023 2").out
    assert "(above 20, below 900)" in out and "part two" not in out
    aoc.answers("print('broken') or 1 / 0", day=3)
    text = aoc("run 2023").text
    assert "broken" in text.replace("'broken'", "") and "fine" not in text
    aoc("submit 2023 2 1 65")
    assert re.findall(r"(?m)^20\d\d", aoc("stars").out) == ["2023"]


@pytest.mark.parametrize("written", [BELL_EXAMPLES, "# mine\n" + BELL_EXAMPLES.replace(" = ", "=")])
def test_a_param_alone_goes_to_the_existing_example(aoc, written):
    aoc.day("def part_one(text, *, lo=1): return lo", written)
    assert aoc("example 2023 2 --param lo=7").status == 0
    assert aoc("run 2023 2 --part 1 --example").status == 0
    assert (aoc.folder / "days/y2023/day02.toml").read_text().startswith(written[:10])


def test_an_example_that_has_lost_the_pages_blank_space_is_named_and_mended(aoc):
    indented = "[[example]]\ninput = '''\n  1\n  2\n  4\n'''\npart_one = 5  # mine\n"
    aoc.write("days/y2026/day02.toml", indented.encode())
    aoc.answers("len(text)", year=2026)
    assert "only in blank space" in aoc("run 2026 2").err
    aoc("example 2026 2 --restore")
    assert aoc("run 2026 2 --example").status == 0
    assert "# mine" in (aoc.folder / "days/y2026/day02.toml").read_text()


@pytest.mark.parametrize(
    ("settings", "words", "cause"),
    [
        ("submit = \u201cask\u201d", ["list"], "curly quotes"),
        ('year = "2026"', ["list"], "Leave out the quotes"),
        ("", ["run", 2023, 2, "--input", "aoc.toml"], "aoc.toml is empty"),
        ('python = "a\\u0000"', ["list"], "python must be"),
        ("", ["list", ""], "An argument is empty"),
    ],
)
def test_a_slip_is_named(aoc, settings, words, cause):
    aoc.day(BELLS)
    aoc.write("aoc.toml", settings)
    done = aoc(*words)
    assert done.status == 2 and cause in done.err


@pytest.mark.parametrize(
    "line", ["AOC_SESSION={}", "export AOC_SESSION='{}'", "Cookie: a=b; session={}"]
)
def test_a_token_file_may_hold_the_line_that_was_copied(aoc, line):
    aoc.write(aoc.home / "token", line.format(aoc.env["AOC_SESSION"]))
    aoc.log_out()
    assert aoc("input 2023 2").out == "10\n20\n35\n"
