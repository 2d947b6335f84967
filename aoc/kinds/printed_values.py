"""The values in what a program printed, each with the part that it is labelled with."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ..running.answers import plain_answer
from .names import SAMPLE_WORDS
from .printed_line import LABEL, TIMING, WEAK_LABEL, Found, part_of, read_line, tidy

_LONGEST_LINE = 400
_MOST_ALIKE = 4  # lines with the same wording: two parts of two inputs. More are a loop's.
_PIXELS = r"(?=.*\S)[ .#█░▓▒■□·*@XO_01⬛⬜]{8,}\r*"


class Value(NamedTuple):
    text: str  # empty where a line holds several numbers, and any may be the answer
    part: int | None
    is_plain: bool  # whether its own line has the label, and ends in the value
    wording: str  # its line without the numbers
    place: int = 0  # among the lines with that wording, counted from the end
    is_in_a_loop: bool = False

    @property
    def name(self) -> str:
        """The same line has this name on every input."""
        return f"{self.wording}/{self.place}"


def values_in(lines: list[str]) -> list[Value]:
    found = list(_values([line[-_LONGEST_LINE:] for line in lines]))
    # Two values are both answers on the last line, and more likely a point anywhere else.
    found = [each for each in found[:-2] if each.wording != "pair"] + found[-2:]
    if len(found) > 1 and found[-2].wording == "pair" != found[-1].wording:
        del found[-2]
    count = Counter(value.wording for value in found)
    left, named = count.copy(), []
    for value in found:
        left[wording := value.wording] -= 1
        is_in_a_loop = count[wording] > _MOST_ALIKE and bool(wording)
        named.append(value._replace(place=left[wording], is_in_a_loop=is_in_a_loop))
    return named


def _values(lines: list[str]) -> Iterator[Value]:
    pattern = _label_pattern([tidy(line) for line in lines])
    heading, is_under_sample, is_last_unread = None, False, False
    for line, letters in _with_letters(lines):
        text, is_sample = tidy(line), bool(re.search(SAMPLE_WORDS, line))
        found = read_line(text, pattern) if len(line) < _LONGEST_LINE else []
        found = [Found(None, [letters])] if letters else found
        if any(each.texts for each in found):
            is_last_unread = False
        elif re.search(r"\b\d", re.sub(rf"{pattern}|[\d.]+e-\d+|\d*\.\d+", "", text)):
            is_last_unread = not is_sample
        elif found and re.search(r"[A-Za-z]", text) and not re.search(TIMING, line):
            is_under_sample = is_sample or (is_under_sample and found[-1].part == 2)
            heading = found[-1].part or heading
        for part, texts, is_plain in [] if is_sample or is_under_sample else found:
            heading = None if part and texts else heading
            for value in texts:
                wording = re.sub(r"[-\d.\s]+", " ", text.replace(value, " ")).strip()
                wording = "letters" if letters else f"{part or heading or ''}{wording}"
                wording = "pair" if len(texts) == 2 else wording
                yield Value(value, part or heading, is_plain and bool(part), wording)
    if is_last_unread:  # the answer may well be among its numbers
        yield Value("", None, False, "unread")


def _label_pattern(texts: list[str]) -> str:
    weak = {part_of(label) for text in texts for label in re.finditer(WEAK_LABEL, text)}
    has_labels = any(re.search(LABEL, text) for text in texts)
    is_a_list = any(re.match(r"\W*[03c][:)\].] ", text) for text in texts)
    return WEAK_LABEL if len(weak) == 2 and not (has_labels or is_a_list) else LABEL


def _with_letters(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each line, but a block of letters as one line with what it spells."""
    for is_picture, group in groupby(lines, lambda line: bool(re.fullmatch(_PIXELS, line))):
        rows = [row.rstrip("\r") for row in group]
        if not is_picture or (len(rows) < 6 and rows[0].strip().isalnum()):
            yield from ((row, "") for row in rows)
            continue
        for height in {min(len(rows), 10), 6} if len(rows) >= 6 else ():
            answer = plain_answer("\n".join(rows[-height:]))
            if answer and not answer.flaw:
                yield "", answer.text
                break
