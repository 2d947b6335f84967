"""Reading a day's examples file."""

from pathlib import Path
from typing import Any

from ..model.errors import UsageError, suggestion
from ..model.example import Example
from ..model.files import read_toml, shown
from ..model.program import Program
from ..model.puzzle import PART_KEYS
from ..running.answers import plain_answer

_ANSWER = (int, str, float), "a number or text"
_FIELDS: dict[str, tuple[tuple[type, ...], str]] = {
    "input": ((str,), "text in quotes"),
    "part_one": _ANSWER,
    "part_two": _ANSWER,
    "params": ((dict,), "a table such as { steps = 6 }"),
    "guessed": ((bool,), "true or false"),
    "skip": ((str,), 'a reason in quotes, such as "too slow"'),
    "waits_for_params": ((bool,), "true or false"),
}


def examples_of(program: Program) -> list[Example]:
    path = program.examples_path
    for other in program.examples_files:
        if path and other.exists() and not other.samefile(path):
            raise UsageError(
                f"{shown(other)} is not read, since {path.name} is. Put its examples there."
            )
    return read_examples(path)


def read_examples(path: Path | None) -> list[Example]:
    if not path or not path.exists():
        return []
    document = read_toml(path)
    tables = document.pop("example", [])
    if document or not isinstance(tables, list) or not all(isinstance(t, dict) for t in tables):
        found = next(iter(document), "example")
        raise UsageError(f"{shown(path)}: cannot use {found!r}. Open each with [[example]].")
    return [_to_example(table, f"{shown(path)}, example {n}") for n, table in enumerate(tables, 1)]


def _to_example(table: dict[str, Any], origin: str) -> Example:
    for key, value in table.items():
        if key not in _FIELDS:
            raise UsageError(f"{origin}: there is no key {key!r}. {suggestion(key, _FIELDS)}")
        kinds, wanted = _FIELDS[key]
        if not isinstance(value, kinds):
            raise UsageError(f"{origin}: {key} must be {wanted}.")
    if "input" not in table:
        raise UsageError(f"{origin}: it has no input.")
    answers = {part: plain_answer(table.get(key)) for part, key in PART_KEYS.items()}
    return Example(
        input=table["input"],
        answers={part: answer.text for part, answer in answers.items() if answer},
        params=table.get("params", {}),
        guessed=table.get("guessed", False),
        skip=table.get("skip", ""),
        waits_for_params=table.get("waits_for_params", False),
    )
