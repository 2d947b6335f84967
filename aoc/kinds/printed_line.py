"""The label and the value in one printed line."""

import re
from typing import NamedTuple

from .names import FIRST_PART

LABEL = r"""(?ix) (?<![a-z]) (?:
    (?: part | pt\.? | star ) [ _\#-]* 0? ( 1 | 2 | one | two | a | b | ii? )
    | p ([12])
    | answer_ ([ab])
    | ( first | second ) \s (?: part | star | half )
) (?![a-z0-9])"""

# These count only where both parts have one, since a sentence may open with "first" anyway.
WEAK_LABEL = r"""(?ix)
    ^ [\s*\#>(\[-]* (?: \d\d?[.-] | \d\d?(?=[ab]) )? ([12ab]) (?= [:)\]] | \.\s | \s+[-=:] )  # 1)
    | (?<![a-z]) (?: ans[a-z]* | sol[a-z]* | res[a-z]* | task | puzzle | problem | level
        | challenge | question | sum | total | score | teil | partie | parte | dee?l | [qs] )
        [ _\#-]* ( [12ab] | one | two ) (?= (?:\s[a-z]+)? \s* (?: [:=)] | is\b | \W*$ | \s\d+$ ) )
    | \b ( first | second | silver | gold ) \b"""

TIMING = r"""(?ix) [(\[]? (?: (?: in | took | after ) \s )? (?:
    (?: (?<![a-z]) time (?:\staken)? | runtime | elapsed | took | duration )
        [\s:=]+ [\d.:]+ (?:e-?\d+)? \s? [^\W\d]*
    | (?<![\w.]) \d [\d.,]* (?:e-?\d+)? \s?
        (?: [mnuµμ]?s | m?secs? | (?:milli|micro|nano)?seconds? | [km]i?b | %
        | loops | runs ) (?!\w)
    | \d+:\d\d:\d\d (?:[.,:]\d+)?
) [)\]]?"""

_ASIDE = r"""(?ix)
    \d{4}-\d\d-\d\d
    | (?: aoc | code | year ) \W{0,2} 20\d\d
    | (?:20\d\d\W+)? (?<![a-z]) day [ _\#-]* \d\d? (?!\d)
    | \S* \. (?: txt | in | py ) \b (?: [:(] \d+ \)? (?=[:\s]) )?  # a file, as a logger names it
    | (?<=\S) \s+ \( [^()]* \) $  # a remark, such as the expected answer"""

_NUMBER = r"(?<![^\s:=(\[*'\"])-?\d+(?:,\d+)*(?:\.\d+)?(?:e[-+]?\d+)?(?=[.,;:!)\]*'\"]*(?:\s|$))"
_PAIR = r"\(?(-?\d+(?:\.0)?|'\w+'),?\s+(-?\d+(?:\.0)?|'\w+')\)?"
_COLLECTION = r"[\[{(][^\])]*, |\{|\[\s*\d+\s+\d"
_INTRODUCTION = r"(?:^(?:[^\w\s]+\s)?|:|\bis\b|\bare\b|->|=>|\s[=-]\s)[\s*]*"
_NO_ANSWER = r"""(?x) \.\d*[1-9]\d*$ | ^[\d.]+e-\d+$ | ^[A-Za-z_]\w*=  # a fraction, or a name
    | ^(?i:done|ok|start\w*|end|finished|passed|failed
        |true|false|none|null|undefined|todo|tbd|n/?a?)$"""


class Found(NamedTuple):
    part: int | None
    texts: list[str]  # none, one, or a bare pair. An empty one stands for several numbers.
    is_plain: bool = False  # whether the value ends the line, after a colon or the like


def tidy(line: str) -> str:
    """The line without what holds a number and is never an answer."""
    line = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", line).rstrip().rpartition("\r")[2]
    line = re.sub(r"(?<=\w)\(.*\)(?=\s*(?:=|->) )", "", line)  # a call, shown with its value
    line = re.sub(r"\b(?:np\.\w+|Some|Ok)\((.*?)\)", r"\1", line)
    line = re.sub(r"(?<=\d)_(?=\d{3}(?!\d))|(?<![A-Za-z]\d)(?<=\d)n$", "", line)  # 1_000 and 70n
    label = re.search(LABEL, line)
    if label and re.fullmatch(r":\s*\d+ seconds?\.?", line[label.end() :]):
        return line.rpartition(" ")[0]  # there it is the answer's unit
    return re.sub(_ASIDE, " ", re.sub(TIMING, " ", line).strip()).strip(" \t,;|")


def part_of(label: re.Match[str]) -> int:
    return 1 if label[label.lastindex or 0].lower() in FIRST_PART else 2


def read_line(line: str, label_pattern: str) -> list[Found]:
    """What a tidy line says. It may have a value for each part."""
    labels = list(re.finditer(label_pattern, line))
    if not labels:
        return [_read(None, line)]
    if len(set(map(part_of, labels))) == 1:
        before, after = line[: labels[0].start()], line[labels[0].end() :]
        is_value_after = re.search(r"\w", after)
        found = _read(part_of(labels[0]), after if is_value_after else before + "  ")
        return [found._replace(is_plain=False) if after.startswith("=") else found]  # f"{p1=}"
    ends = [label.start() for label in labels[1:]] + [len(line)]
    return [
        _read(part_of(label), line[label.end() : end].rstrip(" ,;|}'\""))
        for label, end in zip(labels, ends, strict=True)
    ]


def _read(part: int | None, text: str) -> Found:
    text = re.sub(r"^(?:[\s)\]*>]|\.\s)*(?:=\s*)?", "", text) if part else text
    if pair := re.fullmatch(_PAIR, text.strip(" \t:=*>|!.")):
        return Found(part, [""] if part else [value.strip("'") for value in pair.groups()])
    if re.search(_COLLECTION, text):
        return Found(part, [])
    numbers = list(re.finditer(_NUMBER, text))
    introduced = [
        each for each in numbers if re.search(f"(?!^){_INTRODUCTION}$", text[: each.start()])
    ]
    last = re.search(rf"{_INTRODUCTION}['\"]?(-?\w(?:[\w,=-]|\.(?=\d))*)['\"*.!]?\**$", text)
    # As in "42 ways are possible".
    is_a_remark = last and last[1].isalpha() and re.match(rf"\W*{_NUMBER}", text)
    is_the_value = last and _may_be_an_answer(last[1], text, is_labelled=bool(part))
    if last and is_the_value and len(introduced) < 2 and not is_a_remark:
        return Found(part, [last[1]], is_plain=True)
    if len(numbers) > 1 and not re.search(r"[A-Za-z]", text):
        return Found(part, [])
    whole = [each[0] for each in introduced or numbers if not re.search(r"\.\d*[1-9]|e", each[0])]
    is_with_unit = bool(re.fullmatch(rf"{_INTRODUCTION}{_NUMBER} [a-z]+\.?", text))
    return Found(part, whole if len(whole) < 2 else [""], is_plain=is_with_unit)


def _may_be_an_answer(word: str, text: str, *, is_labelled: bool) -> bool:
    if re.search(_NO_ANSWER, word):
        return False
    if not word.isalpha():
        return True
    # A word after a label needs a colon. Without a label, it must not look like English.
    if is_labelled:
        return word != text or word.isupper()
    return len(set(word)) > 2 and not (word.istitle() or word.endswith("ing"))
