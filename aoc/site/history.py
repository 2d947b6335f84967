"""An account's past guesses at one puzzle, in aocd's format, and what follows from them."""

import json
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from ..model.verdict import Ruling, Verdict
from .storage import is_recent, keep_aside, read_or_empty, save_json
from .verdicts import phrase_for, read_verdict

PART_LETTERS = {1: "a", 2: "b"}
_FIELDS = ("part", "value", "when", "message")


class PastGuess(NamedTuple):
    part: int
    answer: str
    verdict: Verdict
    when: str

    @property
    def locks_out_until(self) -> float:
        """0 if its lock-out is over."""
        try:
            sent_at = datetime.fromisoformat(self.when).timestamp()
        except ValueError:
            return 0
        return sent_at + self.verdict.wait if is_recent(sent_at, self.verdict.wait) else 0


def read_history(path: Path) -> list[PastGuess]:
    return [
        PastGuess(
            part=1 if entry["part"] == PART_LETTERS[1] else 2,
            answer=str(entry["value"]).strip(),
            verdict=read_verdict(str(entry["message"])),
            when=str(entry["when"]),
        )
        for entry in _whole_entries(read_or_empty(path))
    ]


def is_damaged(path: Path) -> bool:
    text = read_or_empty(path)
    try:
        return path.exists() and bool(json.loads(text) != _whole_entries(text))
    except ValueError:
        return True


def rewrite(path: Path) -> None:
    """Write the whole entries in the form that aocd reads. A damaged file is kept aside."""
    if is_damaged(path):
        keep_aside(path)
    save_json(path, _whole_entries(read_or_empty(path)))


def add_late(path: Path, part: int, answer: str, ruling: Ruling) -> None:
    """Enter a guess of which only the ruling was kept."""
    known = [(past.part, past.answer, past.verdict.ruling) for past in read_history(path)]
    if (part, answer, ruling) not in known:
        # With no time, since its lock-out did not begin now.
        values = PART_LETTERS[part], answer, "", phrase_for(ruling)
        entry = dict(zip(_FIELDS, values, strict=True))
        save_json(path, [*_whole_entries(read_or_empty(path)), entry])


def _whole_entries(text: str) -> list[dict[str, Any]]:
    """Read entry by entry, so that a torn file still gives all that precedes the tear."""
    entries = []
    decoder = json.JSONDecoder()
    for opening in re.finditer("{", text) if text else ():
        with suppress(ValueError):
            entry, _ = decoder.raw_decode(text, opening.start())
            if all(field in entry for field in _FIELDS):
                entries.append(entry)
    return entries


def why_wrong(history: list[PastGuess], part: int, answer: str) -> str | None:
    """How past verdicts prove that this answer is wrong, if they do."""
    for past in history:
        if past.part != part or not past.verdict.is_wrong:
            continue
        ruling = past.verdict.ruling
        if past.answer == answer:
            return f"already judged {ruling}"
        bound, number = _as_number(past.answer), _as_number(answer)
        if ruling is Ruling.WRONG or bound is None:
            continue
        if number is None or (number >= bound if ruling is Ruling.TOO_HIGH else number <= bound):
            return f"{past.answer} was {ruling}"
    return None


def bounds(history: list[PastGuess], part: int) -> str:
    """What earlier guesses have shown, as in "above 10, below 90"."""
    found = []
    for word, ruling, tightest in ("above", Ruling.TOO_LOW, max), ("below", Ruling.TOO_HIGH, min):
        judged = [
            past.answer for past in history if (past.part, past.verdict.ruling) == (part, ruling)
        ]
        if numbers := [number for each in judged if (number := _as_number(each)) is not None]:
            found.append(f"{word} {tightest(numbers)}")
    return ", ".join(found)


def _as_number(text: str) -> int | float | None:
    if not re.fullmatch(r"[+-]?\d{1,1000}(\.\d+)?", text):
        return None
    return float(text) if "." in text else int(text)
