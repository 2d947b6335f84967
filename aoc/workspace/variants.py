"""What each of a day's files is to the day: the day itself, one part of it, or a variant."""

import re
from collections.abc import Iterator
from itertools import chain, count, groupby
from pathlib import Path
from typing import NamedTuple

from ..kinds.names import FIRST_PART
from ..model.program import BUNDLED, WORKSPACE, Program

_WORD = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+"
_PART_NUMBERS = {*FIRST_PART, "01", "2", "02", "two", "b", "ii", "second", "secondary", "gold"}
_PART_WORDS = {"part", "p", "pt", "star", "task", "level", "and"}
# Words that tell no file from another. Of two files named by the second list, the first wins.
_DAY_WORDS = ("day", "days", "d", "q", "p", "aoc", "advent", "dec", "december", "y", "year")
_FILE_WORDS = ["solution", "solve", "sol", "solver", "puzzle", "problem", "main", "code", "init"]
_PLAIN_WORDS = {*_DAY_WORDS, *_FILE_WORDS, "solutions", "src", "py"}
_HELPER = r"(?:^| )(?:utils?|helpers?|common|shared|lib|tools|parsing|parser|setup)$"
_NO_SOLUTION = {
    "it is a visualisation": r"\b(?:vi[sz]|visuali?[sz]?\w*|anim|animat\w+|plot|render|draw)\b",
    "it is a template": r"\b(?:template|skeleton|boilerplate)\b",
    "it is a helper": _HELPER,
}


class Name(NamedTuple):
    """What a file's path says besides its year and day."""

    words: list[str]
    part: int | None

    @classmethod
    def of(cls, program: Program, *, is_alone: bool) -> "Name":
        assert program.path and program.root
        year, day = program.puzzle
        words, marks, has_day = [], [], False
        for name in program.path.relative_to(program.root).with_suffix("").parts:
            name = re.sub(
                r"(?i)(part)(one|two|a|b)(?![a-z])", r"\1 \2", name.replace(str(year), " ")
            )
            found, is_day_taken = list(re.finditer(_WORD, name)), False
            own = [each[0].lower() for each in found]
            for index, word in enumerate(own):
                before = own[index - 1] if index else ""
                is_numbered = before in _FILE_WORDS and not (is_alone or word[0] == "0")  # main2.py
                is_a_part = has_day and (before in _PART_WORDS or is_numbered)
                if word.isdecimal() and int(word) == day and not (is_day_taken or is_a_part):
                    has_day = is_day_taken = True
                elif (
                    has_day and word in _PART_NUMBERS and _marks_a_part(name, found[index], before)
                ):
                    marks.append(word.lstrip("0"))
                elif not (has_day and word in _PART_WORDS):
                    words.append(word)
        parts = {1 if mark in FIRST_PART else 2 for mark in marks}
        return cls(words, program.part or (parts.pop() if len(parts) == 1 else None))

    @property
    def telling_words(self) -> list[str]:
        return [word for word in self.words if word not in _PLAIN_WORDS]

    @property
    def plainness(self) -> tuple[int, int, int]:
        """The lower, the plainer."""
        plain = [_FILE_WORDS.index(word) + 1 for word in self.words if word in _FILE_WORDS]
        return len(self.telling_words), max(plain, default=0), len(set(self.words) - {"day"})

    @property
    def why_no_solution(self) -> str | None:
        text = " ".join(self.words)
        return next((why for why, words in _NO_SOLUTION.items() if re.search(words, text)), None)


def _marks_a_part(name: str, word: re.Match[str], before: str) -> bool:
    """Not so the "a" or the "two" of a title, nor the 2 of `day03 (2)` or of `v2`."""
    if name[: word.start()].endswith("(") or before == "v":
        return False
    is_last = not re.search(_WORD, name[word.end() :])
    follows_a_number = before.isdecimal() and (
        word[0].isdecimal() or name[word.start() - 1].isdecimal()
    )
    is_alone = is_last and (not before or before.isdecimal() or before in _PLAIN_WORDS)
    return (
        before in _PART_WORDS or follows_a_number or is_alone or (is_last and word[0].isdecimal())
    )


class File(NamedTuple):
    program: Program
    name: Name
    path: Path

    @property
    def part(self) -> int | None:
        """Its functions can show that it is for both parts, whatever its name."""
        is_whole = len(self.program.kind.parts) == 2 and self.program.kind.is_called
        return None if is_whole and not self.program.part else self.name.part

    def rank_for(self, part: int) -> tuple[object, ...]:
        """The lower, the better it serves as this part's file."""
        own, marked = self.program.kind.parts, self.name.part
        lacks_it = own == (3 - part,) and marked != part
        is_whole = len(own) == 2 and not marked
        return (
            self.program.part != part,
            lacks_it,
            len(self.name.telling_words),
            not is_whole,
            marked != part,
        )


def arrange(programs: list[Program]) -> tuple[list[Program], dict[Path, str]]:
    """The day and then its variants, and the files whose names say that they are neither."""
    # The files beside a `__main__.py` are its modules.
    packages = {each.path.parent for each in programs if each.path and each.path.stem == "__main__"}
    programs = [
        each
        for each in programs
        if each.path
        and (
            each.path.stem == "__main__"
            or each.path.parent not in packages
            or each.kind.runs_itself
        )
    ]
    is_alone = len(programs) == 1
    files = [File(s, Name.of(s, is_alone=is_alone), s.path) for s in programs if s.path]
    files.sort(key=lambda file: (file.name.plainness, len(str(file.path))))
    kept = [file for file in files if not file.name.why_no_solution]
    kept = kept or [file for file in files if file.program.kind.parts]  # those outweigh a name
    skipped = {file.path: str(file.name.why_no_solution) for file in files if file not in kept}
    if not kept:
        return [], skipped
    day, rest = _join(kept, WORKSPACE)
    rivals = (
        [] if day.second or day.part else [file for file in rest if _is_as_plain(file, kept[0])]
    )
    variants = _variants([file for file in rest if file not in rivals], kept[0].name)
    return [day, *(file.program for file in rivals), *variants], skipped


def _is_as_plain(file: File, day: File) -> bool:
    """Then nothing says which is the day, and the catalog reports the two."""
    is_plain = not (file.part or file.name.telling_words)
    return (
        is_plain and file.name.plainness == day.name.plainness and file.path.stem != day.path.stem
    )


def _variants(files: list[File], day: Name) -> Iterator[Program]:
    def solver_of(file: File) -> str:
        own = [word for word in file.name.telling_words if word not in day.words]
        return re.sub(r"-(?=\d)", "", "-".join(own)) or file.path.stem.strip("_").lower()

    taken = {WORKSPACE, BUNDLED, "all", ""}
    for solver, group in groupby(sorted(files, key=solver_of), solver_of):
        left, names = list(group), chain([solver], (f"{solver}-{n}" for n in count(2)))
        while left:
            variant, left = _join(left, next(name for name in names if name not in taken))
            taken.add(variant.solver)
            yield variant


def _join(files: list[File], solver: str) -> tuple[Program, list[File]]:
    """One solution from the best file for each part, and the files that are left."""
    one, two = (
        min(
            (f for f in files if f.part in (None, part)),
            key=lambda f: f.rank_for(part),
            default=None,
        )
        for part in (1, 2)
    )
    first = one or two
    assert first
    joined = first.program._replace(solver=solver, part=first.part)
    if two and two != first:
        joined = joined._replace(second=two.program._replace(solver=solver, part=2))
    return joined, [file for file in files if file not in (one, two)]
