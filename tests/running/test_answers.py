import random
from decimal import Decimal
from fractions import Fraction

import numpy
import pytest
from aococr.resources import read_resource

from aoc.running.answers import plain_answer


def banner(letters, font=(6, 4), lit="#", dark="."):
    glyphs = dict(read_resource(font))
    rows = [".".join("".join(glyphs[letter][row]) for letter in letters) for row in range(font[0])]
    return "\n".join(rows).translate({ord("#"): lit, ord("."): dark})


class Inexact(float):
    """Like sympy's Float, it equals no integer."""

    def __eq__(self, other):
        return False

    def __ne__(self, other):
        return True

    def __add__(self, other):
        return Inexact(float(self) + other)

    def __sub__(self, other):
        return Inexact(float(self) - other)

    def __abs__(self):
        return Inexact(abs(float(self)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "value",
    [
        Inexact(12), numpy.complex64(12), numpy.array(12 + 0j), numpy.longdouble(12),
        12, 12.0, " 12\n", "12.0", b"12", Decimal("12.00"), Fraction(24, 2), 12 + 0j,
        numpy.int8(12), numpy.float32(12), numpy.array(12), numpy.str_("12"),
    ],
    ids=repr,
)  # fmt: skip
def test_every_spelling_of_twelve(value):
    assert plain_answer(value) == ("12", "", "")


@pytest.mark.parametrize("text", ["00123", "12e45678", "4,6,3", "a-b=2", "#abc", str(10**30)])
def test_text_answers_are_left_alone(text):
    assert plain_answer(text) == (text, "", "")


@pytest.mark.parametrize("value", [None, "", " \n", "None", "undefined"])
def test_nothing_is_unsolved(value):
    assert plain_answer(value) is None


@pytest.mark.parametrize(
    ("flaw", "values"),
    [
        ("boolean", [True, numpy.True_, "False"]),
        ("collection", [[1], (1, 2), {1}, {}, numpy.arange(3), iter([1]), "[1, 2]", range(10**30)]),
        ("whole", [Inexact(1.5), "12.5", Fraction(1, 3), float("nan"), float("inf"), 1e-7, "nan"]),
        ("whole", ["NaN", "Infinity", "-Infinity"]),
        ("exact", [1e23, 2.0**53, -(2.0**53) - 2, numpy.float32(2**24), "1e+23", f"{2**60}.0"]),
        ("too long", [10**5000, "x" * 10**6]),
        ("several lines", ["1\n2", "1\r2"]),
        ("control", ["1\x002", "a\x1b[0m"]),
        ("not an integer", [object(), len]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_can_never_be_an_answer(flaw, values):
    for value in values:
        assert flaw in plain_answer(value).flaw


def test_block_letters_are_read_in_any_ink():
    generator = random.Random(8)
    for _ in range(60):
        font = generator.choice([(6, 4), (10, 6)])
        word = "".join(generator.choices([letter for letter, _ in read_resource(font)], k=8))
        picture = banner(word, font, *generator.choice(["#.", "█ ", "10", "# "]))
        assert plain_answer(f"\n{picture}\n")[:2] == (word, "")


def test_a_picture_with_one_unknown_letter_is_not_half_read():
    assert "cannot be read" in plain_answer("#" + banner("ABC")[1:]).flaw
