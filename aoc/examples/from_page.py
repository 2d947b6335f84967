"""Putting a page's examples in a day's file, once.

A note in our folder of the cache says what was put there. It keeps a deleted example from coming
back, and it is the proof that a guess is still as we wrote it.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from ..model.errors import AocError
from ..model.example import Alternative, Example
from ..model.program import Program
from ..site.client import Site
from ..site.storage import load_json, save_json, state_dir
from .params import why_waiting
from .writer import ExampleFile, to_toml

BLANK_FORM = "# [[example]]\n# input = '''\n# ...\n# '''\n# part_one = 0\n"


class Note:
    def __init__(self, examples_path: Path) -> None:
        name = crc32(os.fsencode(examples_path.resolve()))
        self._path = state_dir() / "examples" / f"{name:08x}.json"
        stored = load_json(self._path)
        self.exists = bool(stored)
        self.parts: set[int] = set(stored.get("parts", ()))  # whose examples have been added
        self._guesses: dict[str, list[tuple[str, bool]]] = stored.get("guesses", {})

    def untouched(self, file: ExampleFile) -> dict[int, Example]:
        """The guesses that stand as we wrote them, by index and with their alternatives."""
        return {
            index: example._replace(alternatives=tuple(Alternative(*each) for each in others))
            for index, example in enumerate(file.examples)
            if example.guessed
            and (others := self._guesses.get(to_toml(example))) is not None
            and file.is_plain(index)
        }

    def start_afresh(self) -> None:
        self.parts.clear()
        self.save()

    def save(self, written: Iterable[Example] = (), gone: Iterable[Example] = ()) -> None:
        for example in gone:
            self._guesses.pop(to_toml(example), None)
        self._guesses |= {to_toml(e): list(e.alternatives) for e in written if e.guessed}
        with suppress(AocError, OSError):  # without the note, a guess is merely never rewritten
            save_json(self._path, {"parts": sorted(self.parts), "guesses": self._guesses})


def add_page_examples(day: Program, page: str, *, is_solved: bool = False) -> list[Example]:
    """Append the examples of each part that has never had any, and give them."""
    assert day.examples_path
    puzzle, file = day.puzzle, ExampleFile(day.examples_path)
    note = Note(file.path)
    if not note.exists and file.path.exists() and file.data.split() != BLANK_FORM.encode().split():
        # From another machine or an older version: what is missing was probably deleted.
        note.parts = {1, 2} if is_solved else {1}
    covered = {part for example in file.examples for part in example.answers or {1}}
    if note.exists and note.parts >= set(puzzle.parts):
        return []
    from .extraction import extract_examples

    new = []
    found = extract_examples(puzzle, page, file.examples)
    for example in found:
        [part] = example.answers or {1}
        if part not in note.parts | covered:
            waits = bool(example.params and why_waiting(day, example, (part,)))
            new.append(example._replace(waits_for_params=waits))
    if new := _merged(new):
        file.save(added=new)
    note.parts |= {part for example in found for part in example.answers or {1}}
    note.save(new)
    return new


def add_part_two_examples(day: Program | None, site: Site) -> None:
    with suppress(AocError):  # a broken file counts as a failed example when it is run
        if day and day.examples_path and day.examples_path.exists():
            add_page_examples(day, site.page(day.puzzle))


def _merged(examples: list[Example]) -> list[Example]:
    """Both parts' answers under one input, except for guesses, which are checked one by one."""
    merged: dict[object, Example] = {}
    for example in examples:
        key = repr(example if example.guessed else example._replace(answers={}))
        merged.setdefault(key, example._replace(answers={})).answers.update(example.answers)
    return list(merged.values())
