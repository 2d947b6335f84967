"""Changing a day's examples file. What the user wrote in it stays, byte for byte."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from ..model.errors import UsageError
from ..model.example import Example
from ..model.files import shown, write_atomically
from ..model.puzzle import PART_KEYS
from ..model.stamps import Stamp, stamp_of
from .reader import read_examples


class ExampleFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.data = self._read()
        self.examples = read_examples(path)

    def is_plain(self, index: int) -> bool:
        """Whether an example stands just as we would write it, so that it can be replaced."""
        return self.data.count(self._encoded(to_toml(self.examples[index]))) == 1

    def save(
        self, replaced: Mapping[int, Example | None] = {}, added: Sequence[Example] = ()
    ) -> None:
        """Replace or remove plain examples, by index, and append new ones."""
        data, line_end = self.data, self._encoded("\n")
        # Found before any is replaced, since a new text may equal another example's old one.
        old = {index: self._encoded(to_toml(self.examples[index])) for index in replaced}
        for start, index in sorted(((data.index(old[i]), i) for i in old), reverse=True):
            before, after = data[:start], data[start + len(old[index]) :]
            if new := replaced[index]:
                data = before + self._encoded(to_toml(new)) + after
            else:
                data = before + after.removeprefix(line_end)
        for example in added:
            while data and not data.endswith(line_end * 2):
                data += line_end
            data += self._encoded(to_toml(example))
        self._write(data)

    def change(self, index: int, example: Example) -> None:
        """Give any example these params and this input. The rest of what the user wrote stays."""
        if self.is_plain(index):
            self.save({index: example})
            return
        import tomlkit

        document: Any = tomlkit.parse(self.data.decode("utf-8-sig").replace("\r\n", "\n"))
        table, new = document["example"][index], tomlkit.parse(to_toml(example)).item("example")
        for key in "input", "params":
            if getattr(example, key) != getattr(self.examples[index], key):
                table[key] = cast(Any, new)[0].item(key)
        self._write(self._encoded(document.as_string()))

    def _write(self, data: bytes) -> None:
        try:
            tomllib.loads(data.decode("utf-8-sig"))
        except tomllib.TOMLDecodeError:
            raise UsageError(
                f"Cannot add to {shown(self.path)}: open each example with [[example]]."
            ) from None
        if self._read() != self.data:
            raise UsageError(f"{shown(self.path)} was saved just now, so it is left as it is.")
        write_atomically(self.path, data, private=False)
        self.data = data

    @property
    def stamp(self) -> Stamp:
        """Of what was read or written here, even if the user has saved since."""
        return stamp_of(self.path, self.data)

    def _read(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def _encoded(self, text: str) -> bytes:
        return text.replace("\n", "\r\n" if b"\r\n" in self.data else "\n").encode()


def to_toml(example: Example) -> str:
    lines = ["[[example]]", "input = " + _toml_block(example.input.rstrip("\n"))]
    for part, answer in sorted(example.answers.items()):
        is_integer = re.fullmatch(r"0|-?[1-9][0-9]{0,17}", answer)
        lines.append(f"{PART_KEYS[part]} = {answer if is_integer else toml_string(answer)}")
    if example.params:
        from tomlkit import inline_table

        params = inline_table()
        params.update(example.params)
        lines.append(f"params = {params.as_string()}")
    if example.waits_for_params:
        lines.append("waits_for_params = true")
    if example.guessed:
        lines.append("guessed = true")
    if example.skip:
        lines.append(f"skip = {toml_string(example.skip)}")
    return "\n".join(lines) + "\n"


def _toml_block(text: str) -> str:
    is_literal = "'''" not in text and re.sub(r"[\n\t]", "", text).isprintable()
    return f"'''\n{text}\n'''" if is_literal else toml_string(text)


def toml_string(text: str) -> str:
    from tomlkit import string

    # tomlkit writes the escape character as \e, which tomllib only reads from Python 3.15.
    pieces = (string(piece).as_string()[1:-1] for piece in text.split("\x1b"))
    return '"' + "\\u001b".join(pieces) + '"'
