"""Choosing each part's answer among the values that a run printed."""

import re
from collections import Counter
from itertools import groupby

from ..model.files import shown
from ..model.result import Reading
from ..running.answers import to_answer
from ..running.jobs import Job
from ..running.worker.messages import Outcome
from .printed_line import LABEL, tidy
from .printed_values import Value, values_in

Chosen = dict[int, Value]  # by part
Pointers = dict[int, str]  # by part, the name of the line that had a known answer
_IN_DOUBT = Value("", None, False, "")
_CANNOT_TELL = 'aoc cannot tell which printed value is the answer. Print it as "Part {}: ..."'


def with_printed_answers(
    job: Job, outcomes: list[Outcome], pointers: Pointers, only_part: int | None
) -> list[Outcome]:
    """`only_part` is the one that the run was for, if it was not for both."""
    last = outcomes[-1]
    streams = ((s, values_in(last.printed.get(s, []))) for s in ("submit", "stdout", "stderr"))
    stream, values = next(((stream, values) for stream, values in streams if values), ("", []))
    failure = next((each.traceback or each.error for each in outcomes if each.error), "") or ""
    chosen = _choose(job, values, pointers, only_part, is_complete=not failure)
    printer = f"{job.program.path} {stream}"
    found = []
    for outcome in outcomes:
        value = None if outcome.value else chosen.get(outcome.part)
        if value and (answer := to_answer(value.text)):
            reading = Reading(value.name, len(values), printer)
            if value.is_plain and value == _labelled(values).get(outcome.part):
                # If a label is printed before the work, a progress line can get between the two.
                is_followed = any(
                    not each.wording for each in values[values.index(value) + 1 :][:1]
                )
                reading = Reading(f"{stream} label{', and a bare value' * is_followed}")
            doubt = "the run failed after it gave this value" if failure else ""
            outcome = outcome._replace(value=tuple(answer), reading=reading, doubt=doubt)
            outcome = outcome._replace(error=None, traceback=failure, timed_out=False)
        elif value and not failure:
            outcome = outcome._replace(note=_CANNOT_TELL.format(outcome.part))
        elif outcome.part == 1 and job.is_past_part_one and chosen.keys() == {2}:
            outcome = outcome._replace(is_skipped=not failure, note="no longer given")
        found.append(outcome)
    if len(found) == 2 and found[0].is_skipped:  # the run's time is then part two's
        found = [found[0]._replace(seconds=0.0), found[1]._replace(seconds=found[0].seconds)]
    return found


def _choose(
    job: Job, values: list[Value], pointers: Pointers, only_part: int | None, *, is_complete: bool
) -> Chosen:
    if not values:
        return {}
    labelled = _labelled(values)
    if only_part and labelled and only_part not in labelled:
        # It was copied from the other part's file, label and all.
        labelled = {only_part: labelled[3 - only_part]}
    parts = [only_part] if only_part else list(job.program.puzzle.parts)
    if not is_complete:  # a line that was printed several times may have had more to come
        times = Counter(value.wording for value in values)
        labelled = {part: value for part, value in labelled.items() if times[value.wording] == 1}
        if len(values) > 1 or only_part or job.is_past_part_one:
            return _known(job, values, labelled) | labelled
    loose = _loose(values, labelled) if all(each.text for each in labelled.values()) else []
    if len(loose) == 1 and len(parts) == 2 and not labelled:
        return _lone(job, loose[0], pointers, is_complete=is_complete)
    may_be_a_point = only_part or len(loose) == 3  # then a pair may be one part's answer
    if loose and loose[-1].wording in (["unread", "pair"] if may_be_a_point else ["unread"]):
        loose = [_IN_DOUBT, _IN_DOUBT]
    if len(loose) == 2 and job.program.second and not job.program.part:
        loose = [_IN_DOUBT]  # it may give both parts, and `11b.py` be another try
    usual = _last_values(loose, parts, labelled)
    known = _known(job, values, usual)
    if job.is_second_opinion:
        # A running total may pass through the call's answer, so only the usual line can agree.
        return usual | {p: _IN_DOUBT for p in known if known[p] != usual.get(p)} | labelled
    for part, value in known.items():
        if job.source == "example" or part not in pointers:
            pointers[part] = value.name
    by_name = {value.name: value for value in values}
    pointed = {part: by_name.get(pointers[part], _IN_DOUBT) for part in parts if part in pointers}
    for part, value in pointed.items():
        if value is not _IN_DOUBT and value != usual.get(part) and 3 - part not in labelled:
            usual = _beside(value, part, values, loose)
    return (
        usual | {part: v for part, v in pointed.items() if v.text or part not in labelled} | known
    )


def _labelled(values: list[Value]) -> Chosen:
    """The last for each part. A label in a sentence may be a remark, if a bare value follows."""
    found: Chosen = {}
    for before, value in zip([_IN_DOUBT, *values], values, strict=False):
        if value.part:
            found[value.part] = value
        elif before.part and not (before.is_plain or value.wording):
            found[before.part] = before._replace(text="")
    return found


def _loose(values: list[Value], labelled: Chosen) -> list[Value]:
    """The values without a label that may be answers. Part one's comes before part two's."""
    if 1 in labelled:
        values = values[max(index for index, value in enumerate(values) if value.part == 1) :]
    elif 2 in labelled:
        values = values[: next(index for index, value in enumerate(values) if value.part)]
    loose = [value for value in values if not (value.part or value.is_in_a_loop)]
    if sum(value.text.isdecimal() for value in loose) > 1:  # then a word is a remark
        loose = [each for each in loose if not each.text.isalpha() or each.wording == "letters"]
    same_values = groupby(loose, lambda value: value.text.removesuffix(".0"))
    once = [list(same)[-1] for _, same in same_values]  # an answer may be worked out in two ways
    return once if len(once) > 1 else loose


def _last_values(loose: list[Value], parts: list[int], labelled: Chosen) -> Chosen:
    """Any of several values that are worded alike may be part one's."""
    open_parts = [part for part in parts if part not in labelled]
    last = dict(zip(open_parts, loose[-len(open_parts) :], strict=False))
    earlier = {value.wording for value in loose[: -len(open_parts)]}
    if len(parts) == 2 and 1 in last and any(each.wording in earlier for each in last.values()):
        last[1] = _IN_DOUBT
    return last | labelled


def _known(job: Job, values: list[Value], usual: Chosen) -> Chosen:
    """The lines that have a known answer. The usual line is preferred, and then the last."""
    found, likely = {}, [value for value in values if not (value.is_in_a_loop and value.place)]
    for part, expected in job.expected.items():
        if matches := [value for value in likely if _gives(value, expected)]:
            found[part] = usual[part] if usual.get(part) in matches else matches[-1]
    return found


def _gives(value: Value, expected: str | None) -> bool:
    return (answer := to_answer(value.text)) is not None and answer.text == expected


def _beside(value: Value, part: int, values: list[Value], loose: list[Value]) -> Chosen:
    """The other part's is the last value on its side of this one."""
    edge = values.index(value)
    side = values[edge + 1 :] if part == 1 else values[:edge]
    other = next((each for each in reversed(side) if each in loose), None)
    return {3 - part: other} if other else {}


def _lone(job: Job, value: Value, pointers: Pointers, *, is_complete: bool) -> Chosen:
    """It is part one's until that is solved, unless a known answer shows otherwise."""
    if known := {part: value for part, expected in job.expected.items() if _gives(value, expected)}:
        pointers.update(dict.fromkeys(list(known)[:1], value.name))
        return known
    if job.is_past_part_one:
        return {2: value}
    if shown := [part for part, name in pointers.items() if name == value.name and is_complete]:
        return {shown[0]: value}
    has_both = is_complete and len(job.program.kind.parts) == 2
    is_either = has_both and not (job.source == "example" or job.is_second_opinion)
    return dict.fromkeys((1, 2), _IN_DOUBT) if is_either else {1: value}


def doubt_in_opinion(job: Job, outcome: Outcome) -> str:
    """Why a main block may have had another answer than it showed, if it showed one."""
    noted = outcome.noted
    if own := noted.get("differs"):
        return f"opens {shown(own)}, which is not your input"
    if outcome.value:
        return ""
    if outcome.timed_out:
        return "timed out before it gave this answer"
    if "read" not in noted:
        return "needs arguments that aoc cannot give" if "read arguments" in noted else ""
    if outcome.error or outcome.traceback:
        return "fails before it gives this answer"
    if not outcome.printed:
        return "reads the input and prints no answer"
    text = " ".join(re.sub(LABEL, "", tidy(line)) for line in outcome.printed.get("stdout", []))
    numbers = set(re.findall(r"(?<![\w.-])-?\d+(?![\w-]|\.\d)", text))
    has_others = numbers - {*job.expected.values()} or "read a sample" in noted
    return "prints something that may be another answer" if has_others else ""
