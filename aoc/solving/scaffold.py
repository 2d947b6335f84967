"""Writing a new day and its examples. What the user wrote is never changed."""

import re
import tomllib
from collections.abc import Iterable
from keyword import iskeyword
from pathlib import Path
from string import Template

import tomlkit

from aoc.model.errors import UsageError
from aoc.model.example import Example
from aoc.model.files import read_text, shown, write_atomically
from aoc.model.puzzle import PART_KEYS, Puzzle
from aoc.solving.discovery import TEMPLATE_FILE, puzzle_at
from aoc.solving.examples import read_examples
from aoc.solving.workspace import Workspace

DEFAULT_TEMPLATE = '''\
"""Day $day: $title

$url
"""


def parse(text: str) -> list[str]:
    return text.splitlines()


def part_one(lines: list[str]) -> int | None:
    return None


def part_two(lines: list[str]) -> int | None:
    return None
'''


def new_day_path(workspace: Workspace, puzzle: Puzzle) -> Path:
    settings = workspace.settings
    try:
        relative = settings.layout.format(year=puzzle.year, day=puzzle.day)
    except (LookupError, ValueError, AttributeError):
        relative = ""
    is_inside = (workspace.root / relative).resolve().is_relative_to(workspace.root.resolve())
    if not (is_inside and relative.endswith(".py") and puzzle_at(relative, settings) == puzzle):
        raise UsageError(f"The layout {settings.layout!r} gives no Python file named for {puzzle}.")
    return workspace.root / relative


def create(path: Path, text: str) -> bool:
    """Write the file unless it exists."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        return False
    return True


def day_source(workspace: Workspace, puzzle: Puzzle, title: str, examples: list[Example]) -> str:
    custom = workspace.root / TEMPLATE_FILE
    source = read_text(custom) if custom.exists() else DEFAULT_TEMPLATE
    params = {name: value for example in examples for name, value in example.params.items()}
    # No default is taken from an example: the real puzzle's value differs.
    keywords = [
        f"{name}: {type(value).__name__} | None = None"
        for name, value in params.items()
        if name.isidentifier() and not iskeyword(name)
    ]
    if keywords:
        signature = r"(?m)^(def part_(?:one|two)\([^()*]*?),?\s*\)"
        source = re.sub(signature, rf"\1, *, {', '.join(keywords)})", source)
    values = {"year": puzzle.year, "day": puzzle.day, "url": puzzle.url, "title": _escaped(title)}
    filled = Template(source).safe_substitute(values)
    return filled if title else filled.replace(f"Day {puzzle.day}: \n", f"Day {puzzle.day}\n")


def _escaped(text: str) -> str:
    """The text as it may stand in any Python string or comment."""
    return "".join(f"\\{char}" if char in "'\"" else repr(char)[1:-1] for char in text)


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
