"""The label and the value in one printed line."""

import re
from functools import lru_cache

from .names import FIRST_PART

LABEL = r"""(?ix) (?<![a-z]) (?:
    (?: part | pt\.? | star ) [ _\#-]* 0? ( 1 | 2 | one | two | a | b | ii? )
    | p ([12])
    | answer_ ([ab])
    | ( first | second ) \s (?: part | star | half )
) (?![a-z0-9])"""

# These count only where both parts have one, since a sentence may open with "first" anyway.
WEAK_LABEL = r"""(?ix)
    ^ [\s*\#>(\[-]* (?: \d\d?[.-] | \d\d?(?=[ab]) )? ([12ab]) (?: [:)\]] | \.\s | \s+[-=:] )  # 1)
    | (?<![a-z]) (?: ans[a-z]* | sol[a-z]* | res[a-z]* | task | puzzle | problem | level
        | challenge | question | sum | total | score | teil | partie | parte | dee?l | [qs] )
        [ _\#-]* ( [12ab] | one | two ) \s* (?: [:=)] | is\b )  # Answer 1:
    | ^ \W* (?: task | puzzle | problem | level ) \s ([12]) \W* $  # a heading
    | \b ( first | second | silver | gold ) \b"""

MEASUREMENT = r"""(?ix)
    \d [\d.,]* (?:e-?\d+)? \s?
        (?: [mnuµμ]?s | m?secs? | (?:milli|micro|nano)?seconds? | [km]i?b | % ) (?!\w)
    | (?: (?<![a-z]) time (?:\staken)? | runtime | elapsed | took | duration )
        [\s:=]+ [\d.]+ (?:e-?\d+)? \s? \w*
    | \d+ \s (?: loops | runs ) \b
    | \d+:\d\d:\d\d (?:[.,:]\d+)?"""

_ASIDE = r"""(?ix)
    \d{4}-\d\d-\d\d
    | (?: aoc | code | year ) \W{0,2} 20\d\d
    | (?:20\d\d\W+)? day [ _\#-]* \d\d? (?!\d)
    | \S* \. (?: txt | in | py ) \b (?: [:(] \d+ \)? (?=[:\s]) )?  # a file, as a logger names it"""

_COLOUR = r"\x1b\[[0-9;?]*[A-Za-z]"
_NUMBER = r"(?<![\w.])-?\d+(?:,\d+)*(?:\.\d+)?(?:e[-+]?\d+)?(?!\w|\.\d)"
_PAIR = r"[(\[]?(-?\d+(?:\.0)?|'\w+'),?\s+(-?\d+(?:\.0)?|'\w+')[)\]]?"
_COLLECTION = r"[\[{(][^\])]*, |\{|\[\s*\d+\s+\d"
_INTRODUCTIONS = (r"(?::|\bis|\bare|->|=>| =)[\s*]*$", r"=$")  # the surer first
_STATUS_WORD = r"(?i)done|ok|start\w*|end|finished|passed|failed|true|false|none|todo|n|\w+ing"


@lru_cache(maxsize=1000)
def tidy(text: str) -> str:
    """The line without what holds a number and is never an answer."""
    text = re.sub(_COLOUR, "", text).rpartition("\r")[2]
    text = re.sub(r"np\.\w+\((.*?)\)", r"\1", text)
    text = re.sub(r"(?<=\d)_(?=\d{3}(?!\d))", "", text)
    text = re.sub(r"(?<=\w)\(.*\)(?=\s*(?:=|->) )", "", text)  # a call, shown with its value
    return re.sub(_ASIDE, " ", re.sub(MEASUREMENT, " ", text)).strip()


def part_of(label: re.Match[str]) -> int:
    return 1 if label[label.lastindex or 0].lower() in FIRST_PART else 2


@lru_cache(maxsize=1000)
def labelled_values(text: str, label_pattern: str) -> list[tuple[int | None, list[str]]]:
    """The values in a tidy line, by the part that each is labelled with."""
    labels = list(re.finditer(label_pattern, text))
    if len(set(map(part_of, labels))) == 2:
        ends = [label.start() for label in labels[1:]] + [len(text)]
        return [
            (part_of(label), values(f": {text[label.end() : end].rstrip(' ,;|')}"))
            for label, end in zip(labels, ends, strict=True)
        ]
    if labels:
        return [(part_of(labels[0]), values(re.sub(label_pattern, _colon_of, text)))]
    return [(None, values(re.sub(WEAK_LABEL, _colon_of, text)))]


def _colon_of(label: re.Match[str]) -> str:
    return " : " if re.search(r"(?:[:=)]|is)$", label[0]) else " "


def values(text: str) -> list[str]:
    """None, one or a bare pair. An empty one stands for several numbers, any of which may be it."""
    if pair := re.fullmatch(_PAIR, text.strip(" \t:=*>|!.")):
        return [value.strip("'") for value in pair.groups()]
    text = re.sub(r"(?<=\d) +\([^()]*\)$", "", text)  # a remark, such as the expected answer
    if re.search(_COLLECTION, text):
        return []
    numbers = list(re.finditer(_NUMBER, text))
    if (word := _last_word(text)) and (not numbers or "," in word):
        return [word]
    if len(numbers) > 1 and not re.search(r"[A-Za-z]", text):
        return []
    for sign in _INTRODUCTIONS:
        if introduced := [each for each in numbers if re.search(sign, text[: each.start()])]:
            numbers = introduced
            break
    whole = [each[0] for each in numbers if not re.search(r"\.\d*[1-9]|e", each[0])]
    if len(whole) > 1:
        return [""]
    # With one comma, it may as well be a point such as 33,245.
    return [n.replace(",", "") if re.fullmatch(r"\d{1,3}(?:,\d{3}){2,}", n) else n for n in whole]


def _last_word(text: str) -> str | None:
    """An answer in letters stands alone, or after a colon."""
    found = re.search(r"(?:^|[:=]|\bis )\s*([\w,=-]*\w[\w,=-]*)$", text.strip())
    if not found or re.search(r"(?:^|=)-?[\d,]+$", found[1]):
        return None
    word = found[1].strip("=")
    return None if re.fullmatch(_STATUS_WORD, word) or word.istitle() or "--" in word else word
