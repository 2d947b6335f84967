"""Finding the answers in what a program printed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from aoc.solving.answers import plain_answer
from aoc.solving.names import FIRST_PART, SAMPLE_WORDS

MOST_PRINTS = 4  # by one statement: two parts of two inputs. More is a loop of debug lines.
_LONGEST_LINE = 400

_COLOURS = r"\x1b\[[0-9;?]*[A-Za-z]"
_LABEL = (
    r"(?i)(?<![a-z])(?:(?:part|pt\.?|star)[ _#-]*0?(1|2|one|two|a|b|ii?)|p([12])|answer_([ab])"
    r"|(first|second) (?:part|star|half))(?![a-z0-9])"
)
# These count as labels only where both parts have one: a sentence may open with "first" anyway.
_ANSWER = (
    r"(?<![a-z])(?:ans(?:wer)?|sol(?:ution)?|res(?:ult)?|task|puzzle|problem|level|challenge"
    r"|question|sum|total|score|teil|partie|parte|dee?l|[qs])[ _#-]*"
)
_WEAK_LABEL = (
    r"(?i)^[\s*#>(\[-]*(?:day ?)?(?:\d\d?[.-]|\d\d?(?=[ab]))?([12ab])(?:[:)\]]|\.\s|\s+[-=:])"
    rf"|{_ANSWER}([12ab]|one|two)\s*(?:[:=)]|is\b)|^\W*(?:task|puzzle|problem|level) ([12])\W*$"
    r"|\b(first|second|silver|gold)\b"
)
_DURATION = (
    r"(?i)\d[\d.,]*(?:e-?\d+)? ?(?:[mnuµμ]?s|m?secs?|(?:milli|micro|nano)?seconds?|[km]i?b|%)(?!\w)"
    r"|(?:(?<![a-z])time(?: taken)?|runtime|elapsed|took|duration)[\s:=]+[\d.]+(?:e-?\d+)? ?\w*"
    r"|\d+ (?:loops|runs)\b|\d+:\d\d:\d\d(?:[.,:]\d+)?"
)
_ASIDES = (
    r"(?i)\d{4}-\d\d-\d\d|(?:aoc|code|year)\W{0,2}20\d\d|(?:20\d\d\W+)?day[ _#-]*\d\d?(?!\d)"
    r"|\S*\.(?:txt|in|py)\b(?:[:(]\d+\)?(?=[: ]))?"
)
_NUMBER = r"(?<![\w.])-?\d+(?:,\d+)*(?:\.\d+)?(?:e[-+]?\d+)?(?![\w]|\.\d)"
_INTRODUCTIONS = (r"(?::|\bis|\bare|->|=>| =)[\s*]*$", r"=$")
_STATUS_WORDS = r"(?i)done|ok|start\w*|end|finished|passed|failed|true|false|none|todo|n|\w+ing"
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


class Printout(NamedTuple):
    """All that a run gave. `readings.py` chooses each part's answer from it."""

    returned: dict[int, tuple[str, ...]]  # by part, the fields of an Answer
    labelled: dict[int, str]
    unlabelled: dict[str, str]  # by a name for the line that holds on every input
    last: list[str]  # the names of those that look like answers, in their order
    is_complete: bool = True  # False if it ended early, with more to print
    part: int | None = None  # the one that the script was asked for
    seconds: dict[int, float] = {}  # noqa: RUF012


def read_lines(lines: Iterable[Line], *, is_complete: bool = True) -> Printout:
    found = list(_candidates([line for line in lines if len(line.text) <= _LONGEST_LINE]))
    labelled = {}
    for part in 1, 2:
        if own := _likeliest([each for each in found if each.line.part == part]):
            plain = [each for each in own if _is_plain(each)]
            labelled[part] = (plain or own)[-1].text
    loose = [each for each in found if each.line.part is None]
    if labelled:  # only a bare value, on the right side of the label, can be the other part's
        edge = next(index for index, each in enumerate(found) if each.line.part)
        side = found[edge:] if 1 in labelled else found[:edge]
        likely = _likeliest([each for each in side if not each.line.part and _is_plain(each)])
    else:
        likely = _likeliest(loose)
        once = [
            list(same)[-1] for _, same in groupby(likely, lambda each: each.text.removesuffix(".0"))
        ]
        likely = once if len(once) > 1 else likely  # an answer may be worked out in two ways
    names, later = {}, Counter[str]()
    for each in reversed(loose):
        later[each.line.statement] += 1
        if later[each.line.statement] <= MOST_PRINTS:
            names[id(each)] = f"{each.line.statement}-{later[each.line.statement]}"
    unlabelled = {names[id(each)]: each.text for each in loose if id(each) in names}
    last = [names[id(each)] for each in likely if id(each) in names]
    return Printout({}, labelled, unlabelled, last, is_complete)


def _likeliest(found: list[Candidate]) -> list[Candidate]:
    """Leave out a loop's debug lines, and whatever is suspect unless there is nothing else."""
    found = [each for each in found if not each.line.is_repeated]
    found = [each for each in found if not each.line.is_suspect] or found
    prints = Counter(line.statement for line in {id(e.line): e.line for e in found}.values())
    return [e for e in found if prints[e.line.statement] <= prints[found[-1].line.statement]]


def _is_plain(candidate: Candidate) -> bool:
    """Whether its line says nothing more than that this is an answer."""
    rest = re.sub(_LABEL, "", _tidy(candidate.line.text)).replace(candidate.text, "")
    return bool(re.search(r"(?i)answer|result|solution", rest)) or not re.search(r"\w", rest)


def _candidates(lines: list[Line]) -> Iterator[Candidate]:
    tidy = [_tidy(line.text) for line in lines if not line.is_repeated]
    weak = {_part_of(label) for text in tidy for label in re.finditer(_WEAK_LABEL, text)}
    has_labels = any(re.search(_LABEL, text) for text in tidy)
    is_a_list = any(re.match(r"\W*[03c][:)\].] ", text) for text in tidy)
    pattern = _WEAK_LABEL if len(weak) == 2 and not (has_labels or is_a_list) else _LABEL
    last_line = next((each for each in reversed(lines) if _values(_tidy(each.text))), None)
    heading, is_under_sample = None, False
    for line, letters in _with_letters(lines):
        text = _tidy(line.text)
        pieces = [(None, [letters])] if letters else _pieces(text, pattern)
        is_sample = bool(re.search(SAMPLE_WORDS, line.text))
        if not any(values for _, values in pieces):
            if re.search(r"[A-Za-z]", text) and not re.search(_DURATION, line.text):
                label = pieces[-1][0]
                is_under_sample = is_sample or (is_under_sample and bool(label) and label != 1)
                heading = label or heading
        elif not is_sample:
            is_suspect = is_under_sample or bool(re.search(_PROGRESS_WORDS, text))
            # Two values are both answers on the last line, and more likely a point elsewhere.
            is_suspect |= len(pieces[0][1]) == 2 and (text[0] == "[" or line is not last_line)
            line = line._replace(is_suspect=line.is_suspect or is_suspect)
            for label, values in pieces:
                heading = None if label else heading
                part = label or line.part or heading
                placed = line._replace(part=part) if part != line.part else line
                # Two bare numbers are both answers, but under one label they are neither.
                yield from (Candidate(v, placed) for v in values if len(values) == 1 or not part)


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


@lru_cache(maxsize=1000)
def _tidy(text: str) -> str:
    text = re.sub(_COLOURS, "", text).rpartition("\r")[2]
    text = re.sub(r"np\.\w+\((.*?)\)", r"\1", text)
    text = re.sub(r"(?<=\w)\(.*\)(?=\s*(?:=|->) )", "", text)  # a call, shown with its value
    return re.sub(_ASIDES, " ", re.sub(_DURATION, " ", text)).strip()


@lru_cache(maxsize=1000)
def _pieces(text: str, label_pattern: str) -> list[tuple[int | None, list[str]]]:
    """The values in a line, by the part that each is labelled with."""
    labels = list(re.finditer(label_pattern, text))
    if len({_part_of(label) for label in labels}) == 2:
        ends = [label.start() for label in labels[1:]] + [len(text)]
        return [
            (_part_of(label), _values(f": {text[label.end() : end].rstrip(' ,;|')}"))
            for label, end in zip(labels, ends, strict=True)
        ]
    if labels:
        return [(_part_of(labels[0]), _values(re.sub(label_pattern, _as_colon, text)))]
    return [(None, _values(re.sub(_WEAK_LABEL, _as_colon, text)))]


def _as_colon(label: re.Match[str]) -> str:
    return " : " if re.search(r"(?:[:=)]|is)$", label[0]) else " "


def _part_of(label: re.Match[str]) -> int:
    return 1 if label[label.lastindex or 0].lower() in FIRST_PART else 2


def _values(text: str) -> list[str]:
    bare = text.strip(" \t:=*>|!.")
    if pair := re.fullmatch(r"[(\[]?(-?\d+(?:\.0)?|'\w+'),?\s+(-?\d+(?:\.0)?|'\w+')[)\]]?", bare):
        return [value.strip("'") for value in pair.groups()]
    text = re.sub(r"(?<=\d) +\([^()]*\)$", "", text)  # a remark, such as the expected answer
    if re.search(r"[\[{(][^\])]*, |\{|\[\s*\d+\s+\d", text):
        return []  # a collection
    numbers = list(re.finditer(_NUMBER, text))
    last_word = re.search(r"(?:^|[:=]|\bis )\s*([\w,=-]*\w[\w,=-]*)$", text.strip())
    if last_word and not re.search(r"(?:^|=)-?[\d,]+$", last_word[1]):
        word = last_word[1].strip("=")
        is_word = not (re.fullmatch(_STATUS_WORDS, word) or word.istitle() or "--" in word)
        if is_word and (not numbers or "," in word):
            return [word]
    if len(numbers) > 1:
        if not re.search(r"[A-Za-z]", text):
            return []
        for sign in _INTRODUCTIONS:
            if introduced := [each for each in numbers if re.search(sign, text[: each.start()])]:
                numbers = introduced
                break
    whole = [each[0] for each in numbers if not re.search(r"\.\d*[1-9]|e", each[0])]
    if len(whole) > 1:
        return [""]
    is_grouped = r"\d{1,3}(?:,\d{3}){2,}"
    return [n.replace(",", "") if re.fullmatch(is_grouped, n) else n for n in whole]
