"""Reading the site's reply to a guess."""

import re

from ..model.verdict import Ruling, Verdict

# The first match wins: "too high" and "too low" come inside the reply for a wrong answer.
_PHRASES = {
    "your answer is too high": Ruling.TOO_HIGH,
    "your answer is too low": Ruling.TOO_LOW,
    "That's not the right answer": Ruling.WRONG,
    "That's the right answer": Ruling.RIGHT,
    "You gave an answer too recently": Ruling.TOO_SOON,
    "You don't seem to be solving the right level": Ruling.WRONG_LEVEL,
    "You've finished every puzzle": Ruling.FINISHED,
}
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
_SHORTEST_LOCK_OUT = 60


def read_verdict(reply: str) -> Verdict:
    """The verdict in the text of a reply's article."""
    message = " ".join(reply.split())
    ruling = next((kind for phrase, kind in _PHRASES.items() if phrase in message), Ruling.UNKNOWN)
    verdict = Verdict(ruling, message, is_someone_elses="for someone else" in message)
    if verdict.is_wrong or ruling is Ruling.TOO_SOON:
        return verdict._replace(wait=_read_wait(message))
    return verdict


def phrase_for(ruling: Ruling) -> str:
    return next(phrase for phrase, kind in _PHRASES.items() if kind is ruling)


def _read_wait(message: str) -> int:
    stated = re.search(r"You have ([\dhms ]+) left|wait (\d+ (?:hour|minute|second))", message)
    if not stated:
        return _SHORTEST_LOCK_OUT  # which the site spells "one minute"
    amounts = re.findall(r"(\d+) ?([hms])", stated[1] or stated[2])
    return sum(int(amount) * _SECONDS_IN[unit] for amount, unit in amounts)
