"""Adding to a day's examples file. The bytes that are there never change."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

import tomlkit

from aoc.model.errors import UsageError
from aoc.model.example import Example
from aoc.model.files import shown, write_atomically
from aoc.model.puzzle import PART_KEYS
from aoc.workspace.examples import read_examples


def add_examples(path: Path, found: Iterable[Example]) -> int:
    """Append the examples of each part that the file does not cover yet. Gives their number."""
    present = read_examples(path)
    covered = {part for example in present for part in example.answers} | (
        {1} if present else set()
    )
    new: dict[str, Example] = {}
    for example in found:
        if covered.isdisjoint(example.answers or {1}):
            same = new.setdefault(
                repr((example.input, example.params)), example._replace(answers={})
            )
            same.answers.update(example.answers)
    if not new:
        return 0
    old = path.read_bytes() if path.exists() else b""
    gap = "" if not old else "\n" if old.endswith(b"\n") else "\n\n"
    text = gap + "\n".join(map(_to_toml, new.values()))
    data = old + text.replace("\n", "\r\n" if b"\r\n" in old else "\n").encode()
    try:
        tomllib.loads(data.decode("utf-8-sig"))
    except tomllib.TOMLDecodeError:
        raise UsageError(
            f"Cannot add to {shown(path)}: open each example with [[example]]."
        ) from None
    write_atomically(path, data, private=False)
    return len(new)


def _to_toml(example: Example) -> str:
    lines = ["[[example]]", f"input = {_toml_block(example.input)}"]
    for part, answer in sorted(example.answers.items()):
        is_integer = re.fullmatch(r"0|-?[1-9][0-9]{0,17}", answer)
        lines.append(f"{PART_KEYS[part]} = {answer if is_integer else toml_string(answer)}")
    if example.params:
        params = tomlkit.inline_table()
        params.update(example.params)
        lines.append(f"params = {params.as_string()}")
    if example.guessed:
        lines.append("guessed = true")
    return "\n".join(lines) + "\n"


def _toml_block(text: str) -> str:
    is_literal = "'''" not in text and re.sub(r"[\n\t]", "", text).isprintable()
    return f"'''\n{text}\n'''" if is_literal else toml_string(text)


def toml_string(text: str) -> str:
    # tomlkit writes the escape character as \e, which tomllib only reads from Python 3.15.
    pieces = (tomlkit.string(piece).as_string()[1:-1] for piece in text.split("\x1b"))
    return '"' + "\\u001b".join(pieces) + '"'
