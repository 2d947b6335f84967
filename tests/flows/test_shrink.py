import random
import re

import pytest

from tests.support.standin import Content
from tests.support.user import BELL_EXAMPLES

SHRINK = "shrink 2023 2 --against brute"
NUMBERS = "[int(n) for n in __import__('re').findall(r'\\d+', text)]"
RIGHT = f"sum({NUMBERS})"
WRONG = f"sum(n for n in {NUMBERS} if n != 777)"


def solvers(aoc, text, ours=WRONG, theirs=RIGHT):
    aoc.warm(2, text=text)
    aoc.answers(ours)
    aoc.write("days/y2023/day02_brute.py", f"def part_one(text): return {theirs}")


def found_in(done):
    return re.search(r"(?s):\n(.*)\n\n", done.out)[1]


@pytest.mark.parametrize("separator", ["\n", "\n\n", ",", " "])
def test_the_one_bad_piece_is_found_and_nothing_is_given_away(aoc, site, separator):
    numbers = random.Random(separator).sample(range(1000, 9999), 200)
    numbers.insert(numbers[0] % 200, 777)
    solvers(aoc, separator.join(map(str, numbers)))
    done = aoc(SHRINK)
    assert found_in(done) == "777" and done.out.endswith("workspace gives 0\nbrute gives 777\n")
    assert str(sum(numbers)) not in done.text and site.log == []


def test_a_wide_grid_loses_its_columns(aoc):
    grid = f"{'.' * 30}#.\n{'.' * 30}#.\n"
    solvers(aoc, grid, "text.count('#') == 2 and 'a pair' or 'none'", "'none'")
    assert found_in(aoc(SHRINK)) == "#\n#"


def test_long_lines_are_cut_too_and_a_part_that_is_not_written_is_passed_over(aoc):
    aoc.warm(2, text=f"{'x' * 600}on\nxx\n{'y' * 300}off\n")
    aoc.day("def part_two(text): return len(text) + ('on\\n' in text and 'off' in text)")
    aoc.write("days/y2023/day02_brute.py", "def part_two(text): return len(text)")
    assert found_in(aoc(SHRINK)) == "on\noff"


def test_a_crash_or_a_hang_on_a_piece_is_no_disagreement(aoc):
    needs_both = (
        f"({WRONG} + 0 * text.index('head')) if 'tail' in text else __import__('time').sleep(99)"
    )
    solvers(aoc, "head\n\n1\n777\n2\n\ntail\n", needs_both)
    assert found_in(aoc(SHRINK)) == "head\n\n777\n\ntail"


@pytest.mark.parametrize(("crash", "found"), [("1 / 0", "777"), ("ns[1]", "777\n2")])
def test_a_crash_after_the_answer_counts_only_if_the_whole_input_has_one(aoc, crash, found):
    solvers(aoc, "777\n2\n")
    aoc.day(f"text = open(0).read()\nns = {NUMBERS}\nprint('Part 1:', {WRONG})\n{crash}")
    assert found_in(aoc(SHRINK)) == found


def test_what_is_saved_is_a_failing_example_with_the_other_solvers_answer(aoc):
    solvers(aoc, "1\n777\n2\n")
    examples = aoc.write("days/y2023/day02.toml", BELL_EXAMPLES)
    for _ in 1, 2:
        assert aoc(SHRINK, "--save").status == 0
    assert examples.read_text().startswith(BELL_EXAMPLES)
    rows = aoc("run 2023 2 --example --part 1 --json").json
    assert [(row["expected"], row["status"]) for row in rows] == [("7", "right"), ("777", "wrong")]


def test_an_answer_that_is_also_the_whole_inputs_is_neither_shown_nor_saved(aoc):
    solvers(aoc, "1\n777\n2\n", f"max({NUMBERS}) % 777 * 2", f"max({NUMBERS}) * 2")
    done = aoc(SHRINK, "--save")
    assert "1554" not in done.text and "Not saved" in done.err
    assert not (aoc.folder / "days/y2023/day02.toml").exists()


def test_too_much_of_an_input_is_not_saved(aoc):
    solvers(aoc, f"{'x' * 199}\n" * 10 + "777\n5\n", f"{WRONG} + 0 * len(text[2000])")
    assert "too much of an input" in aoc(SHRINK, "--save").err


@pytest.mark.parametrize(
    ("ours", "theirs", "said"),
    [
        (RIGHT, RIGHT, "workspace and brute agree on your input"),
        ("1 / 0", RIGHT, "workspace solver fails (ZeroDivisionError)"),
        (WRONG, f"int(str({RIGHT}) + '!')", "brute solver fails (ValueError)"),
    ],
)
def test_where_there_is_nothing_to_find_one_line_says_so(aoc, ours, theirs, said):
    solvers(aoc, "1\n777\n", ours, theirs)
    [line] = aoc(SHRINK).text.splitlines()
    assert said in line and "778" not in line


def test_ctrl_c_gives_the_best_so_far(aoc):
    slow = f"{WRONG} + (__import__('time').sleep(0.3) or 0)"
    solvers(aoc, "777\n" + "1\n" * 1023, slow)
    with aoc.terminal(SHRINK) as terminal:
        terminal.expect("Down to 512 lines")
        terminal.type("\x03")
        terminal.expect(r"They disagree .* \d+ lines:\n777\n1\n(.|\n)*brute gives \d+")


def test_a_wrong_guess_mentions_it_if_another_solver_has_the_day(aoc, site):
    site.puzzles[2023, 2], site.seconds_per_minute = Content("1\n777\n", ("778", "0")), 0
    aoc.answers(WRONG, examples=BELL_EXAMPLES)
    assert "shrink" not in aoc("run 2023 2 --part 1 --submit").text
    aoc.skip_time(100)
    solvers(aoc, "1\n777\n", f"{WRONG} + 2 * ('777' in text)")
    assert f"`aoc {SHRINK}`" in aoc("run 2023 2 --part 1 --submit").out
