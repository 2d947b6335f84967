"""The reasons to hold an answer back."""

import re

from ...model.result import Guess, Result


def aoc_check_answer(guess: Guess) -> str | None:
    answer = guess.answer.text
    for result in guess.examples:
        if result.misses_its_answer and not result.guessed:
            return f"{result.label} fails{_how(result)}"
    for result in guess.examples:
        if result.misses_its_answer and result.expected is not None:
            return (
                f"{result.label} fails{_how(result)}, but it is a guess and may be what is wrong "
                "(`aoc example` mends it)"
            )
    if guess.objection:
        return guess.objection
    if answer in guess.example_answers:
        return f"{answer} is also an example's answer"
    is_grouped = re.fullmatch(r"\d{1,3}([,_ ]\d{3})+", answer)
    if is_grouped and guess.example_answers and all(map(str.isdecimal, guess.example_answers)):
        return f"{answer} has separators, and the example's answer is a plain number"
    if guess.part == 2 and answer == guess.part_one:
        return f"{answer} is also part one's answer"
    if answer.removeprefix("-").isdecimal() and (answer[0] == "-" or not answer.strip("0")):
        return f"{answer} is not above zero, and answers nearly always are"
    return None


def _how(example: Result) -> str:
    """Its row may have scrolled away by now."""
    if example.error or example.expected is None:
        return ""
    given = example.answer.text if example.answer and not example.answer.picture else "no answer"
    return f" (it gives {given}, expected {example.expected})"
