"""Following which input the text is talking about, as it is read from the top."""

from .passages import Block, Passage, Sentence, any_of

EXAMPLE = any_of("examples?|suppose|consider|for instance|puzzle input")
_PRESENTS = any_of(r"for example(?=:$)|for example, (consider|given)|suppose|puzzle input")
_ANOTHER = any_of(
    r"(a|an|another|this) (\w+ ){0,2}(new|different|larger|longer|bigger|complex|interesting)"
    r"|(another|a second) (\w+ )?example|here('s| is) (a|an|another)"
)
_REFERS_BACK = any_of(
    r"above|same|previous|earlier|original|before|again"
    r"|((in|for) this|the(?! following)) (\w+ )?example"
)
_NAMES_ONE = any_of(r"the (?:\w+,? )?(first|original|second|third|last|larger|smaller) example")
_POINTS_AHEAD = any_of(r"here is|here's|^this \w+ has|^finally, this")
_SHORTEST_INLINE = 5


class Inputs:
    """What a page has shown as inputs so far. It carries on from part one into part two."""

    def __init__(self) -> None:
        self.current = ""
        self.introduced: list[str] = []
        self.doubtful: list[str] = []  # called examples, but they look like something else
        self._is_format_known = False
        self._blocks: list[str] = []

    def settle_on(self, text: str) -> None:
        """End a part. The next starts from this input, and keeps to its format."""
        self._turn_to(text)
        self._is_format_known = True

    def _turn_to(self, text: str) -> None:
        self.current = text
        if text not in self.introduced:
            self.introduced.append(text)

    def follow(self, passage: Passage) -> str:
        """The input that the text is about, once it has come to this passage."""
        if isinstance(passage, Block):
            if self._is_introduced(passage):
                self._turn_to(passage.text)
            elif _is_called_an_example(passage) and not self.is_drawing(passage.text):
                self.doubtful.append(passage.text)
            self._blocks.append(passage.text)
        elif (named := _NAMES_ONE.search(passage.words)) and self.current:
            self.current = self._named(named[1].lower())
        elif EXAMPLE.search(passage.words) and not self._is_settled:
            longest = max((code.text for code in passage.codes), key=len, default="")
            if len(longest) >= _SHORTEST_INLINE:
                self._turn_to(longest)
        return self.current or next(iter(self._blocks), "")

    def is_drawing(self, text: str) -> bool:
        """Whether a block is an input that was shown before, with marks drawn on it."""
        return any(_is_drawn_on(text, original) for original in self.introduced)

    @property
    def _is_settled(self) -> bool:
        return self._is_format_known or self.current in self._blocks

    def _named(self, word: str) -> str:
        alike = [text for text in self.introduced if is_same_format(text, self.current)]
        if word in ("larger", "smaller"):
            return (max if word == "larger" else min)(alike, key=len)
        place = {"second": 2, "third": 3, "last": len(alike)}.get(word, 1)
        return alike[:place][-1]

    def _is_introduced(self, block: Block) -> bool:
        if block.text in self.introduced:
            return True
        last = block.lead_in[-1].words if block.lead_in else ""
        if block.text in self._blocks and EXAMPLE.search(last):
            return True  # what the page repeats as an example was an input the first time
        if not self._is_settled:
            has_cue = any(EXAMPLE.search(each.words) for each in block.lead_in)
            return bool(EXAMPLE.search(last) or (has_cue and not self.current))
        is_another = bool(_ANOTHER.search(last))
        if _REFERS_BACK.search(last) and not is_another:
            return False
        if is_same_format(block.text, self.current):
            is_new = is_another or EXAMPLE.search(last) or any(map(_presents_input, block.lead_in))
            return bool(is_new) and not self.is_drawing(block.text)
        # Part one may show a piece of the input, or a diagram, before the whole of it.
        is_whole = _PRESENTS.search(last) or (is_another and EXAMPLE.search(last))
        return bool(is_whole) and not self._is_format_known


def _is_called_an_example(block: Block) -> bool:
    return any(
        EXAMPLE.search(last.words) and not _REFERS_BACK.search(last.words)
        for last in block.lead_in[-1:]
    )


def _presents_input(sentence: Sentence) -> bool:
    return "puzzle input" in sentence.words or points_ahead(sentence)


def points_ahead(sentence: Sentence) -> bool:
    """Whether a sentence states a result for the block that follows it."""
    has_result = any(code.stressed.isdecimal() for code in sentence.codes)
    return (
        has_result and sentence.words.endswith(":") and bool(_POINTS_AHEAD.search(sentence.words))
    )


def is_same_format(text: str, other: str) -> bool:
    """Whether a solution that reads the other could well read this one."""
    known = {_kind(char) for char in other} | {"\n"}
    lines = [set(line.split()) for line in other.split("\n")]
    on_every_line = set.intersection(*lines) if len(lines) > 1 else set()
    has_few_strangers = sum(_kind(char) not in known for char in text) <= len(text) / 25
    return has_few_strangers and on_every_line <= set(text.split())


def _kind(char: str) -> str:
    return "a" if char.isalnum() else char


def _is_drawn_on(text: str, original: str) -> bool:
    # A drawing may leave out what follows the map.
    pairs = list(zip(text.split("\n"), original.split("\n"), strict=False))
    if any(len(new) != len(old) for new, old in pairs) or len(text) > len(original):
        return False
    unchanged = sum(new == old for new, old in zip(text, original, strict=False))
    return unchanged > len(text) / 2 and bool(set(text) - set(original))
