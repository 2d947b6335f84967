"""The settings in `aoc.toml` or `[tool.aoc]`."""

import re
from collections.abc import Callable, Mapping, Sequence
from fnmatch import fnmatch
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from ..model.errors import UsageError, suggestion
from ..model.program import BUNDLED, WORKSPACE, Commands, FileSettings, split_command
from ..model.puzzle import Puzzle
from ..site.contact import fits_a_header


class Settings(NamedTuple):
    submit: str = "ask"
    solver: str | None = None
    contact: str = ""
    year: int | None = None
    argument: str | None = None
    exclude: Sequence[str] = ()
    layout: str = "days/y{year}/day{day:02}.py"
    kind: str | None = None
    input_file: str | None = None
    python: str | None = None
    solvers: Mapping[str, Commands] = {}
    files: Mapping[str, Mapping[str, Any]] = {}
    disable: Sequence[str] = ()

    def for_file(self, relative: str) -> FileSettings:
        """Each `[files]` table that matches overrides what stands above it."""
        found = FileSettings(self.kind, self.argument, None, self.input_file)
        for pattern, table in self.files.items():
            if fnmatch(relative, pattern):
                found = found._replace(**table)
        return found


def _is_text(value: object) -> bool:
    return isinstance(value, str) and "\0" not in value


def _is_list(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_text, value))


Rules = dict[str, tuple[str, Callable[[Any], bool]]]
_RULES: Rules = {
    "submit": ('"ask", "always" or "never"', lambda v: v in ("ask", "always", "never")),
    "solver": ("a solver's name", _is_text),
    "contact": ("one line of ASCII", fits_a_header),
    "year": ("a year such as 2023", lambda v: isinstance(v, int) and Puzzle(v, 1).exists),
    "argument": (
        '"text", "lines", "path" or "file"',
        lambda v: v in ("text", "lines", "path", "file"),
    ),
    "exclude": ("a list of patterns", _is_list),
    "disable": ("a list of plugins' names", _is_list),
    "files": ('tables such as [files."2023/day05*.py"]', lambda v: isinstance(v, dict)),
    "layout": ('a path such as "{year}/day{day:02}.py"', _is_text),
    "kind": ('"functions", "class" or "script"', lambda v: v in ("functions", "class", "script")),
    "input_file": ('a file name such as "cards.txt" or "data/*.txt"', _is_text),
    "python": ('an interpreter or an environment, such as ".venv"', _is_text),
    "solvers": ("tables such as [solvers.rust]", lambda v: isinstance(v, dict)),
}
_FILE_RULES: Rules = {name: _RULES[name] for name in ("kind", "argument", "input_file")}
_FILE_RULES["part"] = "1 or 2", lambda v: type(v) is int and v in (1, 2)
_DAY: dict[str, object] = {"year": 2023, "day": 1}
_COMMAND = _DAY | {"file": "", "out": "", "input": ""}
_PLACEHOLDERS = {
    "files": _DAY,
    "template": _DAY,
    "input_file": _DAY,
    "build": _COMMAND,
    "run": _COMMAND,
}


def _checked(table: object, rules: Rules, origin: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise UsageError(f"{origin}: the settings must be a table.")
    for name, value in table.items():
        if name not in rules:
            raise UsageError(f"{origin}: there is no setting {name!r}. {suggestion(name, rules)}")
        wanted, is_valid = rules[name]
        if not is_valid(value):
            is_quoted = isinstance(value, str) and value.isdecimal() and is_valid(int(value))
            cure = " Leave out the quotes." if is_quoted else ""
            raise UsageError(f"{origin}: {name} must be {wanted}, not {value!r}.{cure}")
    return table


def to_settings(document: object, origin: str) -> Settings:
    table = _checked(document, _RULES, origin)
    for pattern, each in table.get("files", {}).items():
        _checked(each, _FILE_RULES, f'{origin}, [files."{pattern}"]')
    solvers = {
        name: _to_commands(name, each, f"{origin}, [solvers.{name}]")
        for name, each in table.get("solvers", {}).items()
    }
    return Settings(**table)._replace(solvers=solvers)


def _to_commands(name: str, table: object, origin: str) -> Commands:
    if name in (WORKSPACE, BUNDLED, "all") or not re.fullmatch(r"\w[\w.+-]*", name):
        raise UsageError(f"{origin}: a solver of yours cannot have that name.")
    if not (isinstance(table, dict) and table.get("files") and table.get("run")):
        raise UsageError(f"{origin}: it must be a table with `files` and `run`.")
    for key, value in table.items():
        if key not in _PLACEHOLDERS:
            raise UsageError(f"{origin}: there is no key {key!r}. {suggestion(key, _PLACEHOLDERS)}")
        if not (isinstance(value, str) and value.strip()):
            raise UsageError(f"{origin}: {key} must be text in quotes, not {value!r}.")
        try:
            for word in split_command(value) if key in ("build", "run") else [value]:
                word.format_map(_PLACEHOLDERS[key])
        except (LookupError, ValueError, AttributeError, TypeError) as error:
            known = ", ".join(f"{{{each}}}" for each in _PLACEHOLDERS[key])
            problem = f"cannot use {key} = {value!r} ({error})"
            raise UsageError(f"{origin}: {problem}. It may hold {known}.") from None
    if "{day" not in table["files"]:
        raise UsageError(f"{origin}: files must hold {{day}} or {{day:02}}.")
    if PureWindowsPath(table.get("input_file", "")).anchor:
        raise UsageError(f"{origin}: input_file must be a relative path, as the program opens it.")
    return Commands(**table)
