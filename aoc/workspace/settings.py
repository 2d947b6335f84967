"""The settings in `aoc.toml` or `[tool.aoc]`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from aoc.model.errors import UsageError, suggestion
from aoc.model.puzzle import Puzzle


class Settings(NamedTuple):
    submit: str = "ask"
    solver: str | None = None
    contact: str = ""
    year: int | None = None
    argument: str | None = None
    exclude: Sequence[str] = ()
    layout: str = "days/y{year}/day{day:02}.py"


def _is_text(value: object) -> bool:
    return isinstance(value, str)


_RULES: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "submit": ('"ask", "always" or "never"', lambda v: v in ("ask", "always", "never")),
    "solver": ("a solver's name", _is_text),
    # It goes into a header, where anything else would not stay text.
    "contact": ("one line of ASCII", lambda v: _is_text(v) and v.isascii() and v.isprintable()),
    "year": ("a year such as 2023", lambda v: isinstance(v, int) and Puzzle(v, 1).exists),
    "argument": ('"text", "lines" or "path"', lambda v: v in ("text", "lines", "path")),
    "exclude": ("a list of patterns", lambda v: isinstance(v, list) and all(map(_is_text, v))),
    "layout": ('a path such as "{year}/day{day:02}.py"', _is_text),
}


def to_settings(table: object, origin: str) -> Settings:
    if not isinstance(table, dict):
        raise UsageError(f"{origin}: the settings must be a table.")
    for name, value in table.items():
        if name not in _RULES:
            raise UsageError(f"{origin}: there is no setting {name!r}. {suggestion(name, _RULES)}")
        wanted, is_valid = _RULES[name]
        if not is_valid(value):
            raise UsageError(f"{origin}: {name} must be {wanted}, not {value!r}.")
    return Settings(**table)
