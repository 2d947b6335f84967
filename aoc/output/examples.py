"""A day's examples and a page's blocks, as `aoc example` lists them."""

from pathlib import Path

from ..examples.jobs import example_label
from ..model.example import Example
from ..model.files import shown
from ..model.puzzle import PART_NAMES
from . import terminal

_LINES = 3
_WIDTH = 72


def show_examples(path: Path, examples: list[Example]) -> None:
    terminal.say((shown(path), "bold"), "" if examples else " has no examples.")
    for index, example in enumerate(examples):
        facts = [f"{PART_NAMES[part]} {answer}" for part, answer in example.answers.items()]
        facts += [f"{name}={value!r}" for name, value in example.params.items()]
        facts += ["a guess"] * example.guessed + [f"skipped: {example.skip}"] * bool(example.skip)
        _show(f"{example_label(index)}: {', '.join(facts) or 'no answers'}", example.input)


def show_blocks(blocks: list[str]) -> None:
    terminal.say(("\nThe puzzle page", "bold"), "" if blocks else " has no blocks.")
    for number, block in enumerate(blocks, 1):
        _show(f"block {number}", block)
    source = "--block N" if blocks else "--input FILE"
    terminal.say((f"\nTo add an example: aoc example {source} --part-one ANSWER", "grey"))


def _show(heading: str, text: str) -> None:
    lines = text.rstrip("\n").split("\n")
    terminal.say(f"  {heading}", (f" ({len(lines)} line{'s' * (len(lines) > 1)})", "grey"))
    for line in lines[:_LINES]:
        terminal.say(
            ("    " + (line if len(line) <= _WIDTH else line[: _WIDTH - 3] + "..."), "grey")
        )
