"""What a row says about a run, from the facts that its worker noted."""

import re

from ..model.files import shown
from ..running.worker.messages import Outcome
from .names import SAMPLE_WORDS

NO_VALUE = "no value is printed for it"
NEVER_READ = "it never read the input, so its answer would not be for this one."
WANTS_ARGUMENTS = "aoc called it, as the script wants arguments. Have it run without any"
_NAME_THE_ARGUMENT = (
    "{} was given the text. If it takes something else, annotate it or set `argument`"
)


def with_advice(outcome: Outcome, *, has_main: bool = False) -> Outcome:
    """A part without an answer says why, and what cures it."""
    noted = outcome.noted
    if "read" not in noted and not outcome.error and (outcome.value or "as a script" in noted):
        cure = "Have it read a file, standard input or aocd's data."
        if "read another" in noted:
            cure = f"It read {noted['read another']}. If that is the input, set `input_file`."
        return outcome._replace(value=None, error=f"{NEVER_READ} {cure}")
    is_usual = noted.get("assumed text") in ("part_one", "part_two", "parse") and not has_main
    if outcome.error and "assumed text" in noted and not is_usual:
        return outcome._replace(note=_NAME_THE_ARGUMENT.format(noted["assumed text"]))
    return with_cure_for_silence(outcome) if "as a script" in noted else outcome


def with_cure_for_silence(outcome: Outcome) -> Outcome:
    if outcome.value or outcome.error or outcome.note:
        return outcome
    if not outcome.printed and (sample := outcome.noted.get("read a sample")):
        return outcome._replace(note=f"nothing counts after it opened {sample}; open that first")
    cure = f'print one as "Part {outcome.part}: ..."'
    if word := re.search(SAMPLE_WORDS, " ".join(outcome.printed.get("stdout", []))):
        cure += f", without the word {word[0]!r}"
    return outcome._replace(note=f"{NO_VALUE}; {cure}")


def with_doubts(outcome: Outcome) -> Outcome:
    """An answer that may be for something other than the input needs a question."""
    doubt = outcome.doubt
    if own := outcome.noted.get("differs"):
        doubt = f"{shown(own)} is not your input, so aoc gave it the site's"
    elif "printed on import" in outcome.noted:
        doubt = 'its import reads the input and prints; if that is the answer, set kind = "script"'
    elif outcome.noted.get("started a program"):
        doubt = doubt or "it starts another program, whose files aoc cannot follow"
    return outcome._replace(doubt=doubt)
