"""Finding the answers in what a program printed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ..running.answers import plain_answer
from .names import SAMPLE_WORDS
from .printed_line import (
    LABEL,
    MEASUREMENT,
    WEAK_LABEL,
    labelled_values,
    part_of,
    tidy,
    values,
)

MOST_PRINTS = 4  # by one statement: two parts of two inputs. More is a loop of debug lines.
_LONGEST_LINE = 400

_PROGRESS_WORDS = r"(?i)\b(?:lines|iterations?|loops|cache|debug|loaded|read|processed|checked)\b"
_PIXELS = r"[ .#█░▓▒■□·*@XO_01⬛⬜]{8,}"


class Line(NamedTuple):
    text: str
    statement: str = ""  # which one printed it, where that can be told
    part: int | None = None  # whose function was running
    is_suspect: bool = False  # whether it may be for a sample
    is_repeated: bool = False  # whether its statement printed more than MOST_PRINTS times


class Candidate(NamedTuple):
    text: str  # empty where a line holds several numbers, and any may be the answer
    line: Line
    has_label: bool = False  # in the line itself


class Printout(NamedTuple):
    """All that a run gave. `readings.py` chooses each part's answer from it."""

    returned: dict[int, tuple[str, ...]]  # by part, the fields of an Answer
    labelled: dict[int, str]
    unlabelled: dict[str, str]  # by a name for the line that holds on every input
    last: list[str]  # the names of those that look like answers, in their order
    is_complete: bool = True  # False if it ended early, with more to print
    part: int | None = None  # the one that the script was asked for
    seconds: dict[int, float] = {}  # noqa: RUF012
    submitted: tuple[int, ...] = ()  # the returned parts that were in fact passed to `submit`


def read_lines(lines: Iterable[Line], *, is_complete: bool = True) -> Printout:
    found = list(_candidates([line for line in lines if len(line.text) <= _LONGEST_LINE]))
    found = found if is_complete else _outside_loops(found)
    by_part = {
        p: own for p in (1, 2) if (own := _likeliest([e for e in found if e.line.part == p]))
    }
    labelled = {part: _labelled(own, found, 2 - len(by_part)) for part, own in by_part.items()}
    named = _by_name([each for each in found if not each.line.part])
    likely = _beside_label(found, 1 in labelled) if labelled else _without_label(found)
    likely = likely if all(labelled.values()) else []  # any may be the doubtful part's
    last = [name for name, each in named.items() if any(each is other for other in likely)]
    return Printout({}, labelled, {n: each.text for n, each in named.items()}, last, is_complete)


def _outside_loops(found: list[Candidate]) -> list[Candidate]:
    """In a run that was cut off, a statement's latest value may not have been its last."""
    lines = {id(each.line): each.line for each in found}.values()
    prints = Counter((line.statement, line.part) for line in lines)
    return [each for each in found if prints[each.line.statement, each.line.part] == 1]


def _labelled(own: list[Candidate], found: list[Candidate], unlabelled_parts: int) -> str:
    """A part's value among its `own`, or nothing if another line has as good a claim."""
    if plain := [each for each in own if _is_plain(each)]:
        is_disputed = len({each.text for each in plain if each.has_label}) > 1
        return "" if is_disputed else plain[-1].text
    # A line that says more may be a remark, if bare values follow that no other part accounts for.
    last = own[-1]
    later = _likeliest([each for each in found[found.index(last) :] if not each.line.part])
    accounted_for = unlabelled_parts if re.search(r"[:=]|\bis\b", last.line.text) else 0
    return "" if last.has_label and sum(map(_is_plain, later)) > accounted_for else last.text


def _by_name(found: list[Candidate]) -> dict[str, Candidate]:
    """A statement's last few values, each named by the statement and its place from the end."""
    named, later = [], Counter[str]()
    for each in reversed(found):
        later[statement := each.line.statement] += 1
        if later[statement] <= MOST_PRINTS:
            named.append((f"{statement}-{later[statement]}", each))
    return dict(reversed(named))


def _beside_label(found: list[Candidate], is_part_one: bool) -> list[Candidate]:
    """Only a bare value, on the right side of the label, can be the other part's."""
    edge = next(index for index, each in enumerate(found) if each.line.part)
    side = found[edge:] if is_part_one else found[:edge]
    return _likeliest([each for each in side if not each.line.part and _is_plain(each)])


def _without_label(found: list[Candidate]) -> list[Candidate]:
    likely = _likeliest([each for each in found if not each.line.part])
    if sum(each.text.isdecimal() for each in likely) > 1:  # then a word is a remark
        likely = [each for each in likely if not (each.text.isalpha() and each.line.text)]
    same_values = groupby(likely, lambda each: each.text.removesuffix(".0"))
    once = [list(same)[-1] for _, same in same_values]  # an answer may be worked out in two ways
    return once if len(once) > 1 else likely


def _likeliest(found: list[Candidate]) -> list[Candidate]:
    """Leave out a loop's debug lines, and whatever is suspect unless there is nothing else."""
    found = [each for each in found if not each.line.is_repeated]
    found = [each for each in found if not each.line.is_suspect] or found
    prints = Counter(line.statement for line in {id(e.line): e.line for e in found}.values())
    return [e for e in found if prints[e.line.statement] <= prints[found[-1].line.statement]]


def _is_plain(candidate: Candidate) -> bool:
    """Whether its line says nothing more than that this is an answer."""
    rest = re.sub(LABEL, "", tidy(candidate.line.text)).replace(candidate.text, "")
    return bool(re.search(r"(?i)answer|result|solution", rest)) or not re.search(r"\w", rest)


def _candidates(lines: list[Line]) -> Iterator[Candidate]:
    """Each value, with the part that its label, its function or the heading above gives it."""
    pattern = _label_pattern([tidy(line.text) for line in lines if not line.is_repeated])
    last_line = next((each for each in reversed(lines) if values(tidy(each.text))), None)
    heading, is_under_sample = None, False
    for line, letters in _with_letters(lines):
        text, is_sample = tidy(line.text), bool(re.search(SAMPLE_WORDS, line.text))
        pieces = [(None, [letters])] if letters else labelled_values(text, pattern)
        if not any(found for _, found in pieces):
            if re.search(r"[A-Za-z]", text) and not re.search(MEASUREMENT, line.text):
                label = pieces[-1][0]
                is_under_sample = is_sample or (is_under_sample and label == 2)
                heading = label or heading
            continue
        # Two values are both answers on the last line, and more likely a point elsewhere.
        is_point = len(pieces[0][1]) == 2 and (text[0] == "[" or line is not last_line)
        is_suspect = is_under_sample or is_point or bool(re.search(_PROGRESS_WORDS, text))
        for label, found in () if is_sample else pieces:
            heading = None if label else heading
            part = label or line.part or heading
            placed = line._replace(part=part, is_suspect=line.is_suspect or is_suspect)
            if len(found) == 1 or not part:
                yield from (Candidate(value, placed, bool(label)) for value in found)


def _label_pattern(texts: list[str]) -> str:
    weak = {part_of(label) for text in texts for label in re.finditer(WEAK_LABEL, text)}
    has_labels = any(re.search(LABEL, text) for text in texts)
    is_a_list = any(re.match(r"\W*[03c][:)\].] ", text) for text in texts)
    return WEAK_LABEL if len(weak) == 2 and not (has_labels or is_a_list) else LABEL


def _with_letters(lines: list[Line]) -> Iterator[tuple[Line, str]]:
    """Each line, but a block of letters as one line with what it spells."""
    for is_picture, group in groupby(lines, lambda line: _is_row(line.text)):
        rows = list(group)
        if not is_picture or (len(rows) < 6 and rows[0].text.strip().isalnum()):
            yield from ((row, "") for row in rows)
            continue
        for height in {min(len(rows), 10), 6} if len(rows) >= 6 else ():
            answer = plain_answer("\n".join(row.text for row in rows[-height:]))
            if answer and not answer.flaw:
                yield rows[-1]._replace(text="", is_repeated=False), answer.text
                break


def _is_row(text: str) -> bool:
    return re.fullmatch(_PIXELS, text) is not None and bool(text.strip())
