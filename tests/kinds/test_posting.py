"""A solution's answers go through our guards, and by no other way."""

import pytest

from tests.support.solving import SUM_AND_MOST
from tests.support.user import BELL_EXAMPLES

READ = "import math\nns = [int(n) for n in open('input.txt')]\n"
PRINTS = READ + "print(sum(ns))\nprint(math.prod(ns))"


@pytest.fixture
def aoc(aoc):
    aoc.warm(2)
    return aoc


@pytest.mark.parametrize(
    "submitting",
    [
        "from aocd import submit; submit(max(ns), part='b'); submit(sum(ns), part='a')",
        "import aocd; aocd.submit(sum(ns)); aocd.post.submit(max(ns), day=2, year=2023)",
        "from aocd.models import Puzzle; p = Puzzle(2023, 2)\n"
        "if not p.answered_a: p.answer_a = sum(ns)\np.answer_b = max(ns); print(p.answer_a, 1)",
    ],
)
def test_aocds_submit_hands_the_answer_over(repo, submitting):
    assert repo.write(READ + submitting).answers() == SUM_AND_MOST


@pytest.mark.parametrize(
    "attempt",
    [
        "urllib.request.urlopen(url + '/answer', b'level=1&answer=65')",
        "urllib.request.urlopen(url + '/input')",
        "subprocess.run([sys.executable, '-c', 'open(\"posted\", \"w\")', url + '/answer'])",
        "__import__('aocd').submit(65, part='a', day=3, year=2023)",
    ],
)
def test_a_helper_that_contacts_the_site_on_import_is_stopped(aoc, attempt):
    url = f"{aoc.site.url}/2023/day/2"
    aoc.write("helper.py", f"import subprocess, sys, urllib.request\nurl = {url!r}\n{attempt}")
    aoc.day("import helper\ndef part_one(text): return 65")
    done = aoc("run 2023 2 --input - --no-submit")
    assert "stopped this solution from contacting the site" in done.out
    assert not aoc.site.log and not (aoc.folder / "posted").exists()


def test_a_question_is_answered_with_no(repo):
    repo.write("""
        def give(answer):
            print("Part 1:", answer)
            assert input("Submit? [y]/n ") != "n"
            open("posted", "w")
        def part1(ns): give(sum(ns))
        def part2(ns): give(max(ns))
        ns = [int(input()), int(input()), int(input())]
        part1(ns)
        part2(ns)
    """)
    assert repo.answers() == ["65", None] and not list(repo.root.rglob("posted"))


def test_a_printed_answer_is_sent_unasked_only_after_an_example_has_passed(aoc):
    aoc.day(PRINTS)
    done = aoc("run 2023 2 --submit")
    assert "no example has shown" in done.err and done.status == 1 and not aoc.site.posts
    aoc.day(PRINTS, BELL_EXAMPLES)
    assert aoc("run 2023 2 --submit").status == 0 and len(aoc.site.posts) == 2


def test_an_unchecked_printed_answer_is_asked_about_whatever_the_habit(aoc):
    aoc.write("aoc.toml", "submit = 'always'")
    aoc.day(PRINTS)
    with aoc.terminal("run 2023 2 --part 1") as terminal:
        terminal.expect(r"Send 65 for part one\?")
    assert not aoc.site.posts


def test_watch_waits_for_the_key_before_it_sends_an_unchecked_printed_answer(aoc):
    aoc.write("aoc.toml", "submit = 'always'")
    aoc.day(PRINTS, "[[example]]\ninput = '1'")
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect(r"\[s\] send 65 for part one")
        assert not aoc.site.posts


@pytest.mark.parametrize(
    ("source", "examples", "reason"),
    [
        (READ + "print('Part 1:', sum(ns))\nassert sum(ns) < 60", BELL_EXAMPLES, "failed after"),
        (READ + "import aocd; aocd.submit(sum(ns), part='a')", None, "Add an example"),
        ("import aocd\ndef part_one(text): aocd.submit(65)", None, "Add an example"),
        (READ + "print('Part 1:', 65)", BELL_EXAMPLES, "Make this part's example pass"),
        (
            "def part_one(text, n=0): return sum(map(int, text.split())) + n\n"
            "if __name__ == '__main__': print(part_one(open(0).read(), 1))",
            BELL_EXAMPLES,
            "main block",
        ),
    ],
)
def test_an_answer_in_doubt_is_not_sent_unasked(aoc, source, examples, reason):
    aoc.day(source, *filter(None, [examples]))
    done = aoc("run 2023 2 --part 1 --submit")
    assert "65" in done.out and reason in done.err and not aoc.site.posts


@pytest.mark.parametrize(
    "starting",
    [
        "subprocess.run([sys.executable, 'post.py'])",
        "subprocess.run([sys.executable, 'post.py'], env=dict(os.environ, no_proxy='*'))",
        "os.system(f'\"{sys.executable}\" post.py')",
    ],
)
def test_a_program_that_a_solution_starts_cannot_post(aoc, starting):
    post = f"urllib.request.urlopen('{aoc.site.url}/2023/day/2/answer', b'level=1&answer=65')"
    aoc.write("days/y2023/post.py", f"import urllib.request\nopen('started', 'w')\n{post}")
    aoc.day(f"import os, subprocess, sys\nopen(0).read()\n{starting}\nprint(len(os.environ))")
    aoc("run 2023 2 --input - --no-submit", stdin="1")
    assert (aoc.folder / "days/y2023/started").exists() and not aoc.site.log
