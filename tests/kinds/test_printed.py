import random

import pytest

from aoc.kinds.printed_values import values_in

LETTERS = """\
#..#.####
#..#.#...
####.###.
#..#.#...
#..#.#...
#..#.####"""


def reading(text):
    """The last labelled value of each part, or else all the values."""
    values = values_in(text.split("\n"))
    return {each.part: each.text for each in values if each.part} or [each.text for each in values]


@pytest.mark.parametrize(
    ("printed", "value"),
    [
        *((text, text) for text in ("46C91", "2=-1=0", "BUILDING", "231,107,114", "-7", "ab,cd")),
        *(
            (text, "35")
            for text in (
                "35 seconds",
                "35n",
                "35 steps",
                "35 ways are possible",
                "Some(35)",
                "**35**",
                "35.",
            )
        ),
        *(
            (text, "35")
            for text in ("35 in 3 ms", "35, took 0.2s", "the total is 35", "35 (7 tries)")
        ),
    ],
)
def test_all_that_follows_a_plain_label_is_the_value_less_a_timing_or_a_unit(printed, value):
    assert reading(f"Part 1: {printed}") == {1: value}


@pytest.mark.parametrize(
    "text",
    [
        "Part 1: 65\nPart 2: 35",
        "part two = 35\npart one = 65",
        "P1: 65, P2: 35",
        "answer_a: 65\nanswer_b: 35",
        "The answer to part one is 65.\nFound 35 for part 2",
        "Day 2, 2023-12-02\nPart 1:\n65\nTook 12 ms\n--- Part 2 ---\n35\nTime: 3",
        "TASK 1\nsolve([1, 2...) = 65\nTASK 2\nsolve(['Task 1: 2...) = 35",
        "\x1b[32mPart 1\x1b[0m: \x1b[1m65\x1b[0m (0.31s)\nPart 2: 35 [17 µs]",
        "Part 1: 65\nPart 2: 35\nPart 1 (example): 7\nPart 2 test.txt: 8",
        "Part 1 visited: 400\nPart 1: 65\nPart 2: 35\npart2  3.5 ms (1000 loops)",
        "1. The sum is 65, with size=2\n2. The sum is 35, with size=1,000,000",
        "First answer: 65\nSecond answer: 35",
        "Solution 1: 65\nSolution 2: 35",
        "Answer 1 65\nAnswer 2 35",
        "Example\nPart 1: 7\nPart 2: 8\nReal\nPart 1: 65\nPart 2: 35",
        "Real\nPart 1: 65\nPart 2: 35\nExample\nPart 1: 7\nPart 2: 8",
    ],
)
def test_labelled_lines_win(text):
    assert reading(f"99\n{text}") == {1: "65", 2: "35"}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("65\n35\nDone\n0.0012", ["65", "35"]),
        ("65\n22_674\nBye", ["65", "22674"]),
        ("65 35", ["65", "35"]),
        ("(np.int64(65), -35)", ["65", "-35"]),
        ("[1, 2, 3]\n{1: 2}\n1 2 3\nresult = 65", ["65"]),
        ("input.txt\nThe sum of all cards is: 65", ["65"]),
        ("CMZ\nabcdef\n4,6,3\nab,cd", ["CMZ", "abcdef", "4,6,3", "ab,cd"]),
        ("Total: 1,234,567", ["1,234,567"]),
        ("10100110\n11100011", ["10100110", "11100011"]),
        ("Found 65 in 3 rounds", [""]),
        ("Puzzle 2: 65", ["65"]),
        ("⭐ CMZ\ndt1 = 0.15 sec", ["CMZ"]),
        (f"65\n{LETTERS}", ["65", "HE"]),
        ("65\n" + "..#.....#.\n" * 10, ["65"]),
    ],
)
def test_other_lines_give_their_one_value(text, values):
    assert reading(text) == values


@pytest.mark.parametrize("debug", ["Card 1: 8\nCard 2: 2", "1: 7\n2: 8\n3: 9"])
def test_a_numbered_debug_line_is_no_label(debug):
    assert reading(f"{debug}\n65\n35")[-2:] == ["65", "35"]


def test_a_very_long_line_is_passed_over():
    assert reading("7," * 10**6 + "\n65") == ["65"]


def test_timings_and_collections_never_change_a_reading():
    noise = ["took 12 ms", "[4, 5]", "", "Solving...", "0.25", "Elapsed: 0:00:03", "=" * 20]
    rng = random.Random(2)
    for _ in range(200):
        answers = [str(rng.randrange(10**12)) for _ in range(2)]
        lines = [*rng.sample(noise, 2), answers[0], *rng.sample(noise, 2), answers[1]]
        assert reading("\n".join(lines + rng.sample(noise[2:], 2))) == answers
