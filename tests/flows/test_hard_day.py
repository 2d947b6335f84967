"""A slow run survives what cannot change its answer, and can be looked into."""

import re
import time

import pytest

from tests.support.standin import OTHER_TOKEN, TOKEN
from tests.support.systems import BRIEF
from tests.support.user import BELL_EXAMPLES

WATCH = "watch 2023 2"
DAY = "days/y2023/day02.py"
SLOW = """
import os
from helper import STEP
def spin(rounds):
    seen, note = set(range(1000)), "a bell"
    while not os.path.getsize("go"):
        rounds += STEP
        sum(range(10**6))
def part_one(text):
    print("starts")
    spin(0)
    return 65
"""
SCRIPT = f"{SLOW}\nprint('Part 1:', part_one(open(0).read()))".replace("part_one", "count")


@pytest.fixture
def aoc(aoc):
    aoc.warm(2)
    aoc.write("days/y2023/helper.py", "STEP = 1")
    aoc.write("days/y2023/day02.toml", "#")
    aoc.write("go", "")
    return aoc


@pytest.mark.parametrize("source", [SLOW, SCRIPT], ids=["functions", "script"])
def test_a_run_and_its_offer_survive_whatever_cannot_change_the_answer(aoc, site, source):
    source = source.replace('"go"', repr(str(aoc.folder / "go")))
    aoc.day(source)
    with aoc.terminal(WATCH) as terminal:
        terminal.expect("starts")
        aoc.day(source)
        terminal.expect("day02.py has the same code")
        aoc.write("days/y2023/scratch.py", "print(1)")
        aoc.write("days/y2023/day02_fast.py", "def part_one(text): return 1")
        aoc("new 2023 3")
        aoc.write("days/y2023/helper.py", "STEP  =  (1)  # a comment")
        aoc.write("days/y2023/day02_fast.py", "def part_one(text): return 2")
        aoc.day("# a comment\n" + source)
        terminal.expect("the same code")
        terminal.type("p")
        terminal.expect(r"day02.py:8, in spin\n.*\n.*\n +8 +sum\(range")
        aoc.write("go", "on")
        terminal.expect("send 65")
        aoc.day(source + "\n# another")
        terminal.expect("the same code")
        terminal.type("s")
        terminal.expect("is right")
        assert terminal.text.partition("is right")[0].count("starts\n") == 1
    assert site.posts == [(1, "65")]


def test_a_run_survives_an_editor_that_saves_all_files_at_once(aoc):
    day = aoc.day(SLOW)
    with aoc.terminal(WATCH) as terminal:
        terminal.expect("starts")
        terminal.type("p")
        terminal.expect("in spin")  # by now it has seen the helper
        with day.open("w") as first:
            time.sleep(0.02)
            second = day.with_name("helper.py").open("w")
            first.write(SLOW)
        with second:
            time.sleep(0.02)
            second.write("STEP = 1")
        terminal.expect("day02.py has the same code")
        aoc.write("go", "on")
        terminal.expect("send 65")
        assert terminal.text.count("starts\n") == 1


@pytest.mark.parametrize(
    ("source", "name", "text"),
    [
        ("def part_one(_): return open(__file__).read()[-2:]  # 64", DAY, "{}65"),
        ("from more import N\ndef part_one(_): return N", "days/y2023/more.py", "N = 65"),
        (
            "print(len(open(0).read()) + 55)",
            "days/y2023/day02a.py",
            "print(len(open(0).read()) + 56)",
        ),
        ("def part_one(_): return 64", "days/y2023/day02/__init__.py", "part_one = lambda _: 65"),
    ],
    ids=["a comment that is read", "a nearer module", "a file for the part", "a package"],
)
def test_what_can_change_the_answer_still_runs_the_day(aoc, source, name, text):
    aoc.write("more.py", "N = 64")
    aoc.day(source)
    with aoc.terminal(WATCH) as terminal:
        terminal.expect("send 64")
        aoc.write(name, text.format(source[:-2]))
        terminal.expect("send 65")


@pytest.mark.usefixtures("any_worker")
def test_p_shows_the_hot_lines_and_the_variables_but_no_token_and_the_part_runs_on(aoc):
    aoc.write("token", OTHER_TOKEN)
    tokens = f"cookie, pair = 'session={TOKEN}', (1, open('token').read())"
    aoc.day(SLOW.replace('print("starts")', f'{tokens}; print("starts")'))
    with aoc.terminal(WATCH) as terminal:
        terminal.expect("starts")
        for _ in 1, 2:
            time.sleep(0.2)
            terminal.type("p")
            terminal.expect(r"part one, on your input, after [\d.]+ m?s\n +\d+% .*in spin")
            terminal.expect(r"in part_one\n.*cookie='session=<secret>'  pair=\(1, '<secret>'\)")
            terminal.expect(r"in spin\n +rounds=\d+  seen=set of 1,000  note='a bell'")
        first, second = map(int, re.findall(r"rounds=(\d+)", terminal.text))
        aoc.write("go", "on")
        terminal.expect("send 65")
    assert first < second and OTHER_TOKEN[:8] not in terminal.text


def test_p_hides_a_token_in_capitals(aoc):
    aoc.write("token", OTHER_TOKEN.upper())
    aoc.day(SLOW.replace('"a bell"', "open('token').read()"))
    with aoc.terminal(WATCH) as terminal:
        terminal.expect("starts")
        time.sleep(0.1)
        terminal.type("p")
        terminal.expect("note='<secret>'")


def test_a_value_that_cannot_be_shown_does_not_disturb_the_part(aoc):
    aoc.day(SLOW.replace('"a bell"', "__import__('fractions').Fraction(1, 10**5000)"))
    with aoc.terminal(WATCH) as terminal:
        terminal.expect("starts")
        time.sleep(0.1)
        terminal.type("p")
        terminal.expect("in part_one")
        aoc.write("go", "on")
        terminal.expect("send 65")


def test_p_calls_no_method_of_the_players(aoc):
    heap = "type('Heap', (list,), {'__iter__': exit, '__len__': exit})()"
    point = "type('Point', (tuple,), {'__iter__': exit})([3, 41])"
    aoc.day(SLOW.replace('"a bell"', f"[{heap}, {point}]"))
    with aoc.terminal(WATCH) as terminal:
        terminal.expect("starts")
        time.sleep(0.1)
        terminal.type("p")
        terminal.expect(r"\[<Heap>, \(3, 41\)\]")
        aoc.write("go", "on")
        terminal.expect("send 65")


def test_a_key_that_does_nothing_says_why(aoc, site):
    aoc.day(SLOW)
    with aoc.terminal(WATCH) as terminal:
        terminal.expect("starts")
        terminal.type("s")
        terminal.expect("Nothing was sent: the run has not offered an answer yet")
        aoc.answers(0)
        terminal.expect("send 0")
        for key, reason in {
            "s": "Press f",
            "p": "No part is",
            "i": "not waiting",
            "x": "no key",
        }.items():
            terminal.type(key)
            terminal.expect(reason)
    assert site.posts == []


def test_a_profile_comes_of_one_run_and_outlives_a_time_out(aoc):
    aoc.day(SLOW)
    done = aoc(f"run 2023 2 --part 1 --profile --timeout {BRIEF}")
    assert re.search(r"timeout(.|\n)*\d+% .*day02.py:8, in spin", done.out)
    assert done.out.count("starts\n") == 1
    [timing] = aoc(f"bench 2023 2 --profile --timeout {BRIEF} --json").json
    assert [timing["profile"][0][key] for key in ("part", "function")] == [1, "spin"]


@pytest.mark.parametrize("head", ["while True", "while time()"])
def test_a_slow_step_that_calls_nothing_is_among_the_lines_shown(aoc, head):
    aoc.day(f"""
        from time import time
        def step(n): return n + 1
        def part_one(text):
            seen, state = list(range(-10**5, 0)), 0
            {head}:
                if state in seen: break
                seen.append(state)
                state {"= step(state)" if "True" in head else "+= 1"}
    """)
    assert (
        "if state in seen" in aoc(f"run 2023 2 --profile --timeout {BRIEF}").out.partition("%")[2]
    )


def test_a_time_out_names_the_line_in_a_thread(aoc):
    aoc.day(
        "import threading\ndef main():\n    while True: pass\nthreading.Thread(target=main).start()"
    )
    assert "day02.py:3, in main" in aoc("run 2023 2 --timeout", BRIEF).out


def test_a_profile_outlives_ctrl_c(aoc):
    aoc.day(SLOW, BELL_EXAMPLES)
    with aoc.terminal("run 2023 2 --profile") as terminal:
        terminal.expect("Running")
        terminal.type("\x03")
        terminal.expect(r"Stopped(.|\n)*\d+% .*day02.py:8, in spin")
        assert terminal.wait() == 130
