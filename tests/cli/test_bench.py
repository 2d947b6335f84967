import re

import pytest

from tests.support.standin import Content
from tests.support.systems import BRIEF
from tests.support.user import BELL_EXAMPLES

START, END = "<!-- aoc bench start -->", "<!-- aoc bench end -->"


@pytest.fixture
def aoc(aoc):
    aoc.warm(1, 2)
    aoc.startup.append("from aoc.flows import timing; timing.MOST_RUNS = 5")
    return aoc


def test_figures_and_the_change_since_last_time(aoc):
    aoc.day(examples=BELL_EXAMPLES)
    [first] = aoc("bench 2023 2 --json").json
    stages = [first[stage]["median"] for stage in ("parse", "part_one", "part_two")]
    assert first["total"] == pytest.approx(sum(stages)) and min(stages) > 0
    assert first["previous_total"] is None and first["peak_bytes"] > 2**20
    assert aoc("bench 2023 2 --json").json[0]["previous_total"] == first["total"]
    assert re.search(r"2023  2\? .* ±\d+% .* MiB +[345] +[+-]\d+%", aoc("bench 2023 2").out)


def test_every_run_of_every_part_starts_fresh(aoc):
    aoc.day("""
        import functools
        @functools.cache
        def work():
            with open("calls", "a") as file: return file.write("x")
        def part_one(text): return work()
        def part_two(text): return work()
    """)
    runs = aoc("bench 2023 2 --json").json[0]["runs"]
    assert (aoc.folder / "calls").read_text() == "xx" * runs


@pytest.mark.parametrize("fault", ["answer", "example", "unstable"])
def test_a_wrong_answer_is_never_a_time(aoc, fault):
    if fault == "answer":
        (aoc.cache / "2023_02a_answer.txt").write_text("65")
    value = "__import__('os').getpid()" if fault == "unstable" else 64
    aoc.answers(value, examples=BELL_EXAMPLES if fault == "example" else None)
    done = aoc("bench 2023 2 --json")
    assert (done.status, done.json[0]["total"], done.json[0]["part_one"]) == (1, None, None)


def test_the_profile_names_the_hot_function(aoc):
    aoc.day("def hot(): return sum(range(10**6))\ndef part_one(text): return hot()")
    assert "days/y2023/day02.py:1, in hot" in aoc("bench 2023 2 --profile").out


def test_the_readme_table_changes_only_the_rows_timed(aoc):
    before, after = f"\ufeff# Mine\r\n\r\n{START}".encode(), f"{END}\r\nbye".encode()
    readme = aoc.write("README.md", before + b"\r\n" + after)
    (aoc.cache / "2023_01a_answer.txt").write_text("987654321")
    aoc.write("days/y2023/day01 (a#b).py", "def part_one(text): return 987654321")
    aoc.day()
    aoc("bench 2023 --readme")
    [row] = [line for line in readme.read_bytes().split(b"\r\n") if b"day 1]" in line]
    assert "| ★ |" in row.decode() and b"(days/y2023/day01%20%28a%23b%29.py)" in row
    aoc("bench 2023 2 --readme")
    text = readme.read_bytes()
    assert text.startswith(before) and text.endswith(after) and row in text
    assert text.count(b"day 2]") == 1 and b"987654321" not in text


def test_a_readme_with_one_marker_is_left_alone(aoc):
    readme = aoc.write("README.md", f"{START}\nmy essay")
    aoc.day()
    assert aoc("bench 2023 2 --readme").status == 2
    assert readme.read_text() == f"{START}\nmy essay"


def test_the_readme_table_has_titles_as_text_and_a_total_over_old_rows(aoc, site):
    site.puzzles[2023, 2] = Content(title="A | <b>*")
    aoc("read 2023 2")
    old = "| [2022 day 1](url) | ★★ | 500 µs | 1.50 s | 250.0 ms | [code](x.py) |"
    readme = aoc.write("README.md", f"{START}\n{old}\n{END}\n")
    aoc.day()
    for _ in range(2):
        aoc("bench 2023 2 --readme")
    *_, kept, new, total, _ = readme.read_text(encoding="utf-8").splitlines()
    assert kept == old and "day/2) A &#124; &#60;b&#62;&#42; |" in new
    assert re.fullmatch(r"\| \*\*Total\*\* \| 2 \| .* \| 1.50 s \| 25\d.\d ms \| 1.75 s \|", total)


def test_part_one_keeps_its_time_when_part_two_times_out(aoc):
    aoc.answers(1, "__import__('time').sleep(60)")
    done = aoc("bench 2023 2 --json --timeout", BRIEF)
    [timing] = done.json
    assert timing["part_one"]["median"] > 0 and "part two timed out" in timing["error"]
    assert (done.status, timing["part_two"], timing["total"]) == (1, None, None)
    assert aoc("bench 2023 2 --part 1").status == 0


def test_a_row_shows_while_the_next_day_is_being_timed(aoc):
    aoc.day(day=1)
    aoc.answers("__import__('time').sleep(60)", day=2)
    with aoc.start("bench 2023") as process:
        rows = [process.stdout.readline() for _ in range(2)]
        is_running = process.poll() is None
        process.kill()
        assert rows[1].startswith(b"2023  1") and is_running, process.stderr.read()


def test_several_solvers_stand_under_their_day(aoc):
    aoc.warm(10, text="S7\nLJ\n")
    aoc.answers(2, day=10)
    out = aoc("bench 2023 10 --solver all").out
    assert re.search(r"2023 day 10\n workspace\? .* MiB .*\n bundled\? .* MiB", out)
