"""The `aocd` that a solution imports, whether its Python has that library or not.

It gives the job's input, takes answers in place of posting them, and asks the runner for the rest.
So a solution needs no token. Other modules, such as `aocd.utils`, are the installed ones.
"""

import os
import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from ...model import puzzle as model
from ...model.secrets import TOKEN_VARIABLE
from ...running.worker.messages import Question
from ...running.worker.offline import Stopped

_PLACEHOLDER = "placeholder"
_PARTS = {"a": 1, "1": 1, "b": 2, "2": 2}


class Desk(NamedTuple):
    """Where the stand-in turns for the job that is running."""

    puzzle: model.Puzzle
    params: dict[str, Any]
    read: Callable[[], str]
    ask: Callable[[Question], Any]
    hand_over: Callable[[int | None, object], None]
    given: dict[int | None, object]


_desk: Desk


class AocdError(Exception):
    pass


class PuzzleUnsolvedError(AocdError, AttributeError):
    pass


class Example(NamedTuple):
    input_data: str
    answer_a: str | None = None
    answer_b: str | None = None
    extra: dict[str, Any] | None = None

    @property
    def answers(self) -> tuple[str | None, str | None]:
        return self.answer_a, self.answer_b


class User(NamedTuple):
    token: str = _PLACEHOLDER


def _answer_property(part: int) -> property:
    def get(puzzle: "Puzzle") -> str:
        given = _desk.given if puzzle.is_running else {}
        if part not in (known := puzzle.look_up("answers") | given):
            raise PuzzleUnsolvedError(f"part {part} has no answer yet")
        return str(known[part])

    return property(get, lambda puzzle, value: submit(value, part, puzzle.day, puzzle.year))


class Puzzle:
    answer_a, answer_b = _answer_property(1), _answer_property(2)
    answered_a = property(lambda puzzle: puzzle.answered("a"))
    answered_b = property(lambda puzzle: puzzle.answered("b"))
    title = property(lambda puzzle: puzzle.look_up("title"))

    def __init__(self, year: int, day: int, user: User | None = None) -> None:
        self.year, self.day, self.user = int(year), int(day), user or User()
        self.is_running = (self.year, self.day) == _desk.puzzle
        self.url = model.Puzzle(self.year, self.day).url

    def look_up(self, topic: str) -> Any:
        return _desk.ask(Question(topic, self.year, self.day))

    def answered(self, part: str) -> bool:
        return hasattr(self, f"answer_{part}")

    @property
    def input_data(self) -> str:
        return _desk.read() if self.is_running else str(self.look_up("input")).rstrip("\n")

    @property
    def examples(self) -> list[Example]:
        return [Example(*fields) for fields in self.look_up("examples")]

    @property
    def answers(self) -> tuple[str, str]:
        return self.answer_a, self.answer_b

    @answers.setter
    def answers(self, values: tuple[object, object]) -> None:
        self.answer_a, self.answer_b = values


def get_puzzle(session: object = None, day: int = 0, year: int = 0, block: object = None) -> Puzzle:
    return Puzzle(year or _desk.puzzle.year, day or _desk.puzzle.day)


def get_data(session: object = None, day: int = 0, year: int = 0, block: object = None) -> str:
    return get_puzzle(session, day, year).input_data


def submit(
    answer: object, part: object = None, day: int = 0, year: int = 0, *_: object, **__: object
) -> None:
    if not get_puzzle(None, day, year).is_running:
        raise Stopped
    number = _PARTS.get(str(part).lower())
    _desk.given[number or (2 if get_puzzle().answered("a") else 1)] = answer
    _desk.hand_over(number, answer)


_ERRORS = "PuzzleLocked", "DeadToken", "UnknownUser", "ExampleParser", "Coercion"
_MODULES: dict[str, dict[str, object]] = {
    "models": {"Puzzle": Puzzle, "User": User, "default_user": User},
    "post": {"submit": submit},
    "examples": {"Example": Example},
    "get": {
        "get_data": get_data,
        "get_puzzle": get_puzzle,
        "get_day_and_year": lambda: (_desk.puzzle.day, _desk.puzzle.year),
        "current_day": lambda: _desk.puzzle.day,
        "most_recent_year": lambda: _desk.puzzle.year,
    },
    "exceptions": {"AocdError": AocdError, "PuzzleUnsolvedError": PuzzleUnsolvedError}
    | {f"{name}Error": type(f"{name}Error", (AocdError,), {}) for name in _ERRORS},
}


def _on_demand(name: str) -> object:
    match name:
        case "data":
            return get_data()
        case "puzzle":
            return get_puzzle()
        case "extra":
            return _desk.params
        case "lines":  # this and the next are aocd 1's
            return get_data().splitlines()
        case "numbers":
            return import_module("aocd.transforms").numbers(get_data())
    try:
        return import_module(f"aocd.{name}")
    except ModuleNotFoundError:
        raise AttributeError(f"aoc's stand-in for aocd has no {name!r}") from None


def fill_module(desk: Desk, aocd: ModuleType) -> None:
    global _desk
    _desk = desk
    os.environ[TOKEN_VARIABLE] = _PLACEHOLDER  # some pass it on by hand
    for name, contents in _MODULES.items():
        module = sys.modules[f"aocd.{name}"] = ModuleType(f"aocd.{name}")
        vars(module).update(contents)
        vars(aocd).update(contents, **{name: module})
    vars(aocd)["__getattr__"] = _on_demand
