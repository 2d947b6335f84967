"""The arguments that a script is started with: the input's path, and a part if it asks for one."""

import ast
import re
import sys
from functools import partial
from typing import Any

from ...model.puzzle import Puzzle
from ..names import part_names
from ..outline import Outline, name_of
from .delivery import Delivery


class NotAFilename(BaseException):
    """The script was given a path, but it gets its input from somewhere else."""


class CommandLine(list[str]):
    """A `sys.argv`. With `with_path` None, the script's code decides whether it has the path."""

    def __init__(self, script: str, puzzle: Puzzle, part: int, *, with_path: bool | None) -> None:
        super().__init__([script])
        self._puzzle, self._part, self._with_path = puzzle, part, with_path
        self.is_consulted = self.has_path = self.is_path_read = self.has_part = False

    def install(self, outline: Outline, delivery: Delivery) -> None:
        self._path = str(delivery.file)
        wanted = _places_read(outline)
        if self._with_path and "path" not in wanted.values():
            wanted[len(wanted) + 1] = "path"
        for _, what in sorted(wanted.items()):
            self.extend([self._give_part("12")] if what == "part" else self._give_path())
        delivery.set(sys, "argv", self)
        delivery.when_imported("argparse", partial(self._answer_argparse, delivery))
        delivery.listeners.insert(0, self._on_read)

    def __len__(self) -> int:
        self.is_consulted = True
        return super().__len__()

    def __getitem__(self, index: Any) -> Any:
        self.is_consulted |= index != 0
        return super().__getitem__(index)

    def _on_read(self, path: str | None, is_sample: bool) -> None:
        # Any argument may be a switch, as for debugging or the sample, and change the answer.
        self.is_path_read |= path is not None and self._path in path
        if self.has_path and path and not (is_sample or self.is_path_read):
            raise NotAFilename

    def _give_path(self) -> list[str]:
        if self.has_path or self._with_path is False:
            return []
        self.has_path = True
        return [self._path]

    def _give_part(self, choices: Any) -> str:
        self.has_part = True
        names = [str(choice) for choice in choices or "12"]
        return next((n for n in names if self._part in part_names([n, f"part{n}"])), names[0])

    def _answer_argparse(self, delivery: Delivery, argparse: Any) -> None:
        parse = argparse.ArgumentParser.parse_known_args

        def parse_ours(parser: Any, args: Any = None, namespace: Any = None) -> Any:
            if args is None or args == self[1:]:
                self.has_path = False
                args = [word for action in parser._actions for word in self._words_for(action)]
            return parse(parser, args, namespace)

        delivery.set(argparse.ArgumentParser, "parse_known_args", parse_ours)

    def _words_for(self, action: Any) -> list[str]:
        name, option = action.dest.lower(), action.option_strings[-1:]
        if action.nargs == 0:  # a switch, such as --part2
            self.has_part |= 2 in part_names([name])
            return list(option) if self._part in part_names([name]) else []
        if name in ("part", "parts", "p"):
            return [*option, self._give_part(action.choices)]
        if name in ("year", "day"):
            return [*option, str(getattr(self._puzzle, name))]
        names_a_file = re.search(r"file|input|path|data|^[fi]$", name) and "out" not in name
        if (names_a_file or not option) and not action.choices and action.type is not int:
            return [*option, *path] if (path := self._give_path()) else []
        return []


def _places_read(outline: Outline) -> dict[int, str]:
    """What the script seems to want at each place in `sys.argv`."""
    wanted: dict[int, str] = {}
    for node in outline.nodes if outline.mentions("argv", "click", "typer") else ():
        match node:
            case ast.Assign([target], value) if name_of(target).lower() == "part":
                wanted |= dict.fromkeys(filter(None, map(_place_in, ast.walk(value))), "part")
            case ast.Compare(value, [ast.Eq()], [ast.Constant("1" | "2")]) if _place_in(value):
                wanted[_place_in(value)] = "part"
            case ast.Call(function) if name_of(function).lower() == "argument":
                wanted.setdefault(1, "path")
            case _ if place := _place_in(node):
                wanted.setdefault(place, "path")
    return wanted


def _place_in(node: ast.AST) -> int:
    if not (isinstance(node, ast.Subscript) and name_of(node.value) == "argv"):
        return 0
    index = node.slice
    return index.value if isinstance(index, ast.Constant) and type(index.value) is int else 1
