"""What a part's text claims that its examples give. The last claim is nearly always the answer."""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from .inputs import EXAMPLE, Inputs, is_same_format, points_ahead
from .passages import CODE, Block, Passage, Sentence, any_of

_ASKS_FOR_A_NUMBER = any_of("how many|how much|sum|total|score|multiply|add up|fewest")
_MULTIPLIES = re.compile(r"multipl|product|\*", re.I)
_SUPPOSES = any_of("your answer would be")
_LISTS_MORE = any_of("examples?|other|more")
_NUMBER = re.compile(r"-?\d+")
_CLOSING = 6  # the question is among so many last sentences


class Claim(NamedTuple):
    input: str
    answer: str
    paragraph: int
    wording: frozenset[str] = frozenset()  # the words around the answer


class _Question(NamedTuple):
    words: str
    given: set[str]  # the values in its paragraph, which are settings and not results

    def could_be_answered_by(self, value: str) -> bool:
        pattern = _NUMBER if _ASKS_FOR_A_NUMBER.search(self.words) else r"\d|\S{2,}"
        return value not in self.given and bool(re.fullmatch(pattern, value))


def read_claims(passages: list[Passage], inputs: Inputs) -> list[Claim]:
    """One claim for each example of the part, the main one last."""
    body, question = _split_off_question(passages)
    from_part_one = inputs.current
    topics = [inputs.follow(passage) for passage in body]
    sentences = [each for each in body if isinstance(each, Sentence)]
    stated = _stated(body, topics, question, stressed=True)
    if listed := _listed(sentences, question, stated):
        are_lines = all(claim.input in inputs.current for claim in listed)
        if not (are_lines or "\n" in from_part_one):
            return listed
        # The items are about pieces of an input, so their values are not its answer.
        stated = [claim for claim in stated if claim.paragraph < listed[0].paragraph]
    stated = stated or _stated(body, topics, question, stressed=False)
    if not stated or _is_only_a_factor(stated[-1], sentences, question):
        return []
    main = stated[-1]
    last_of_each = {claim.input: claim for claim in stated if claim.input != main.input}
    return [*(claim for claim in last_of_each.values() if _is_like(claim, main, question)), main]


def _split_off_question(passages: list[Passage]) -> tuple[list[Passage], _Question]:
    sentences = [each for each in passages if isinstance(each, Sentence)]
    asking = next((each for each in sentences[:-_CLOSING:-1] if "?" in each.words), None)
    if not asking:
        return passages, _Question("", set())
    closing = [each for each in sentences if each.paragraph == asking.paragraph]
    # A short part may have its example in the same paragraph as its question.
    closing = closing[_after_last_example(closing[: closing.index(asking)]) :]
    given = {code.text for each in closing for code in each.codes if len(code.text) > 1}
    return passages[: passages.index(closing[0])], _Question(asking.words, given)


def _after_last_example(sentences: list[Sentence]) -> int:
    return max((n for n, each in enumerate(sentences, 1) if "example" in each.words), default=0)


def _stated(
    body: list[Passage], topics: list[str], question: _Question, *, stressed: bool
) -> list[Claim]:
    """The values in the running text: those with emphasis, or else such as "it has 36 paths"."""
    claims = []
    is_past_the_rules = False
    for passage, topic, next_topic in zip(body, topics, topics[1:] + topics[-1:], strict=True):
        is_past_the_rules |= isinstance(passage, Block) or _mentions_an_example(passage)
        if isinstance(passage, Block) or not is_past_the_rules or _SUPPOSES.search(passage.words):
            continue
        text = next_topic if points_ahead(passage) else topic
        around = [_words(piece) for piece in passage.words.split(CODE)]
        for code, before, after in zip(passage.codes, around, around[1:], strict=False):
            counts_what_is_asked = _long(after[:1]) & set(_words(question.words))
            is_result = stressed or ("example" in passage.words and counts_what_is_asked)
            value = code.stressed if stressed else code.text
            if text and is_result and question.could_be_answered_by(value):
                claims.append(Claim(text, value, passage.paragraph, _long(before[-3:] + after[:3])))
    return claims


def _mentions_an_example(sentence: Sentence) -> bool:
    return bool(EXAMPLE.search(sentence.words)) or "above" in sentence.words


def _listed(sentences: list[Sentence], question: _Question, stated: list[Claim]) -> list[Claim]:
    """The examples of a closing list, in which each item has an input and then its result."""
    last_stated = stated[-1].paragraph if stated else -1
    runs = [list(run) for _, run in groupby(sentences, lambda each: each.in_list)]
    for lead_in, run in reversed(list(pairwise(runs))):
        if not run[0].in_list or run[-1].paragraph < last_stated:
            continue
        is_stressed = run[0].paragraph <= last_stated
        claims = []
        for paragraph, item in groupby(run, lambda each: each.paragraph):
            codes = [code for sentence in item for code in sentence.codes]
            values = [code.stressed if is_stressed else code.text for code in codes[1:]]
            answer = next(filter(None, reversed(values)), "")
            if question.could_be_answered_by(answer) and not codes[0].stressed:
                claims.append(Claim(codes[0].text, answer, paragraph))
        if len(claims) > 1 and (is_stressed or _LISTS_MORE.search(lead_in[-1].words)):
            return claims
    return []


def _is_only_a_factor(claim: Claim, sentences: list[Sentence], question: _Question) -> bool:
    """The question asks for a product, and the text stops before it multiplies."""
    paragraphs = sorted({each.paragraph for each in sentences if each.paragraph <= claim.paragraph})
    nearby = [each for each in sentences if each.paragraph >= paragraphs[-2:][0]]
    text = " ".join(each.words + "".join(code.text for code in each.codes) for each in nearby)
    return bool(_MULTIPLIES.search(question.words)) and not _MULTIPLIES.search(text)


def _is_like(claim: Claim, main: Claim, question: _Question) -> bool:
    """An earlier value is an answer too where the text gives it in the same words."""
    shared = claim.wording & main.wording
    is_worded_alike = len(shared) > 1 or bool(shared & set(_words(question.words)))
    return is_worded_alike and is_same_format(claim.input, main.input)


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", text.lower())


def _long(words: list[str]) -> frozenset[str]:
    return frozenset(word for word in words if len(word) > 3)
