"""Turning what a solver returns, or a user types, into the plain answer."""

import operator
import re
from collections.abc import Collection, Iterator
from typing import Any

from ..model.result import Answer

MAX_LENGTH = 10_000
_SHOWN_LENGTH = 200
_TOO_LONG = "it is far too long for an answer"
_DARK_PIXELS = " .0_░·"
_NOT_WORDS = ("True", "False", "nan", "inf", "NaN", "Inf", "Infinity")
_FLAWED_TEXT = {
    r"True|False": "it is a boolean",
    r"[-+]?(\d*\.\d+(e-\d+)?|\d+e-\d+|\d+/\d+|(?i:nan|inf(inity)?))": "it is not a whole number",
    r"[-+]?\d(\.\d+)?e\+\d+": "it is a float too large to be exact",
    r"[\[({].*[\])}]": "it is a collection",
}


def to_answer(value: object) -> Answer | None:
    """The answer that a value stands for, or None if it stands for "not solved yet"."""
    if value is None:
        return None
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, str):
        return _from_text(value)
    if type(value).__name__ in ("bool", "bool_"):  # an older numpy's would pass for an integer
        return _from_text(str(value))
    if isinstance(value, Collection | Iterator) and getattr(value, "shape", None) != ():
        from reprlib import repr as short_repr

        return Answer(short_repr(value), "it is a collection")
    return _from_number(value)


def _from_number(value: Any) -> Answer:
    try:
        whole = operator.index(value)
    except TypeError:
        is_complex = bool(getattr(value, "imag", 0))
        value = value if is_complex else getattr(value, "real", value)
        text = str(value).strip()
        try:
            is_whole = not (is_complex or text in ("True", "False")) and _equals(value, int(value))
        except (TypeError, ValueError, ArithmeticError):
            is_whole = False
        if not is_whole:
            # Solver libraries have integers of their own, which at least print as digits.
            flaw = _flaw_in(text) or f"it is a {type(value).__name__}, not an integer or text"
            return Answer(text[:_SHOWN_LENGTH], "" if re.fullmatch(r"-?\d+", text) else flaw)
        one = value / value if value and hasattr(value, "dtype") else 1  # numpy 1 widens for an int
        if not _equals(abs(value) + one - abs(value), 1):
            return Answer(text, "it is a float too large to be exact")
        whole = int(value)
    if whole.bit_length() > MAX_LENGTH:
        return Answer(f"an integer of {whole.bit_length()} bits", _TOO_LONG)
    return Answer(str(int(whole)))


def _equals(value: Any, whole: int) -> bool:
    return bool(value == whole or whole <= value <= whole)  # sympy's Float equals no integer


def _from_text(raw: str) -> Answer | None:
    text = raw.strip()
    if text in ("", "None", "undefined", "null"):
        return None
    if len(text) > MAX_LENGTH:
        return Answer(text[:_SHOWN_LENGTH], _TOO_LONG)
    if len(text.splitlines()) > 1:
        picture = "\n".join(row.rstrip() for row in raw.splitlines()).strip("\n")
        return Answer(picture, "it has several lines that cannot be read as letters", picture)
    if text.isalnum() and text not in _NOT_WORDS:
        return Answer(text)
    if re.fullmatch(r"[1-9]\d{0,2}\.000", text):
        return Answer(text, "its dot may be a thousands separator")
    if whole := re.fullmatch(r"(-?\d+)\.0*", text):
        return _from_number(float(whole[1]))
    return Answer(text, _flaw_in(text))


def _flaw_in(text: str) -> str:
    if re.search("[\ufffd\udc80-\udcff]", text):  # what decoding leaves of them
        return "it holds bytes that are not UTF-8"
    if not text.isprintable():
        return "it holds control characters"
    return next((flaw for form, flaw in _FLAWED_TEXT.items() if re.fullmatch(form, text)), "")


def read_letters(answer: Answer) -> Answer:
    """Read a picture of block letters, if every lit pixel belongs to a letter."""
    rows = ["".join(".#"[c not in _DARK_PIXELS] for c in row) for row in answer.picture.split("\n")]
    lit_rows = [index for index, row in enumerate(rows) if "#" in row]
    rows = rows[lit_rows[0] : lit_rows[-1] + 1] if lit_rows else []
    font = {6: (6, 4), 10: (10, 6)}.get(len(rows))
    if not font:
        return answer

    from aococr import aococr
    from aococr.resources import read_resource

    width = max(map(len, rows)) + 1
    letters = aococr([list(row.ljust(width, ".")) for row in rows], ("#", "."), font)
    # The library passes over what it does not know, which would send part of the word.
    pixels = {letter: str(glyph).count("#") for letter, glyph in read_resource(font)}
    if sum(pixels[letter] for letter in letters) != "".join(rows).count("#"):
        return answer
    return Answer(letters, picture=answer.picture)


def plain_answer(value: object) -> Answer | None:
    """Both steps, for a value that does not come from a worker."""
    answer = to_answer(value)
    return answer and read_letters(answer)
