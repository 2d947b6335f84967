"""A script's arguments: the input's path, and a part if argparse asks for one."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ...running.worker.channel import Channel
from ..names import part_names
from .delivery import Delivery


class _PathRefused(BaseException):
    """Any argument may be a switch, as for debugging or the sample, and change the answer."""


class _Arguments(list[str]):
    """A `sys.argv` that notes whether it was "counted", and whether the path was "taken"."""

    def __init__(self, words: list[str], path: str, uses: set[str]) -> None:
        super().__init__(words)
        self._path, self._uses = path, uses

    def __len__(self) -> int:
        self._uses.add("counted")
        return super().__len__()

    def __contains__(self, word: object) -> bool:
        self._uses.add("counted")
        return super().__contains__(word)

    def __iter__(self) -> Iterator[str]:
        self._uses.add("taken")
        return super().__iter__()

    def pop(self, index: Any = -1) -> str:
        self[index]
        return super().pop(index)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and index >= super().__len__():
            self._uses.add("counted")
        found = super().__getitem__(index)
        if isinstance(found, list):
            return _Arguments(found, self._path, self._uses)
        self._uses.update(["taken"] if found == self._path else [])
        return found


class CommandLine:
    def __init__(self, delivery: Delivery, channel: Channel) -> None:
        self._delivery, self._channel, self._job = delivery, channel, channel.order.job
        self._path = "example.txt" if self._job.source == "example" else "input.txt"
        self._words = [self._path] if channel.order.with_path else []
        self._uses: set[str] = set()
        self._is_path_read = False

    @contextmanager
    def installed(self) -> Iterator[None]:
        delivery, files = self._delivery, self._delivery.files
        words = [sys.argv[0], *self._words]
        delivery.set(sys, "argv", _Arguments(words, self._path, self._uses))
        delivery.when_imported("argparse", self._answer_argparse)
        self._absolute = os.path.abspath(self._path)
        files.on_read = self._on_read
        files.is_argument = lambda path: "taken" in self._uses and path == self._absolute
        try:
            yield
        except _PathRefused:
            pass
        except Exception:
            if self._words or not self._uses or delivery.has_read():
                raise
        finally:
            files.on_read = lambda path: None
            if self._uses:
                self._channel.note("read arguments")
            if self._uses and not (self._is_path_read if self._words else delivery.has_read()):
                self._channel.note("wants other arguments")

    def _on_read(self, path: str | None) -> None:
        self._is_path_read |= "taken" in self._uses and os.path.basename(path or "") == self._path
        if self._words and self._uses and path and not self._is_path_read:
            raise _PathRefused

    def _answer_argparse(self, argparse: Any) -> None:
        parse = argparse.ArgumentParser.parse_known_args

        def parse_ours(parser: Any, args: Any = None, namespace: Any = None) -> Any:
            if args is None or list.copy(args if isinstance(args, list) else []) == self._words:
                self._uses.clear()
                self._channel.note("read arguments")
                args = [word for action in parser._actions for word in self._words_for(action)]
            return parse(parser, args, namespace)

        self._delivery.set(argparse.ArgumentParser, "parse_known_args", parse_ours)

    def _words_for(self, action: Any) -> list[str]:
        name, option, part = action.dest.lower(), action.option_strings[-1:], self._job.parts[0]
        if action.nargs == 0:  # a switch, such as --part2
            if 2 in part_names([name]):
                self._channel.note("asked for a part")
            return list(option) if part in part_names([name]) else []
        if name in ("part", "parts", "p"):
            self._channel.note("asked for a part")
            names = [str(choice) for choice in action.choices or "12"]
            return [
                *option,
                next((n for n in names if part in part_names([n, f"part{n}"])), names[0]),
            ]
        if name in ("year", "day"):
            return [*option, str(getattr(self._job.program.puzzle, name))]
        names_a_file = re.search(r"file|input|path|data|^[fi]$", name) and "out" not in name
        takes_a_path = (names_a_file or not option) and action.type is not int
        if not takes_a_path or action.choices or "taken" in self._uses:
            return []
        self._uses.add("taken" if self._words or action.required else "counted")
        return [*option, self._path] if "taken" in self._uses else []
