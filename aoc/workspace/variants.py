"""What each of a day's files is to the day: the day itself, one part of it, or a variant."""

import re
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from aoc.model.solution import BUNDLED, WORKSPACE, Solution
from aoc.solving.names import FIRST_PART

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
    def of(cls, solution: Solution, *, is_alone: bool) -> "Name":
        assert solution.path and solution.root
        year, day = solution.puzzle
        words, marks, has_day = [], [], False
        for name in solution.path.relative_to(solution.root).with_suffix("").parts:
            name = re.sub(r"(?i)(part)(one|two|a|b)\b", r"\1 \2", name.replace(str(year), " "))
            own = [word.lower() for word in re.findall(_WORD, name)]
            is_day_taken = False
            for before, word in zip(["", *own], own, strict=False):
                is_numbered = before in _FILE_WORDS and not (is_alone or word[0] == "0")  # main2.py
                is_a_part = has_day and (before in _PART_WORDS or is_numbered)
                if word.isdecimal() and int(word) == day and not (is_day_taken or is_a_part):
                    has_day = is_day_taken = True
                elif has_day and word in _PART_NUMBERS and before != "v":
                    marks.append(word.lstrip("0"))
                elif not (has_day and word in _PART_WORDS):
                    words.append(word)
        parts = {1 if mark in FIRST_PART else 2 for mark in marks}
        return cls(words, parts.pop() if len(parts) == 1 else None)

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


def arrange(files: list[Solution]) -> tuple[list[Solution], dict[Path, str]]:
    """The day's solutions, and the files whose names say that they are none."""
    names = {each: Name.of(each, is_alone=len(files) == 1) for each in files}
    # Part functions outweigh a name, unless another file of the day has a better one.
    reasons = {each: name.why_no_solution for each, name in names.items()}
    kept = [each for each in files if not reasons[each]] or [f for f in files if f.part_functions]
    skipped = {f.path: why for f, why in reasons.items() if f.path and why and f not in kept}
    return _solvers({each: names[each] for each in kept}) if kept else [], skipped


def _solvers(names: dict[Solution, Name]) -> list[Solution]:
    """The day first, and then its variants. Files that are equally plain all come as the day."""
    files = list(names)
    files = [_marked(each, names[each]) for each in files]
    names = dict(zip(files, names.values(), strict=True))
    files.sort(key=lambda each: (names[each].plainness, len(str(each.path))))
    day, rest = _join(files, names)
    rivals = [
        each
        for each in rest
        if not (day.second or day.part or each.part or names[each].telling_words)
        and names[each].plainness == names[files[0]].plainness
        and each.path and day.path and each.path.stem != day.path.stem
    ]  # fmt: skip
    found, taken = [day, *rivals], {WORKSPACE, BUNDLED, "all", ""}
    shared = names[files[0]].words

    def solver_of(file: Solution) -> str:
        assert file.path
        own = [word for word in names[file].telling_words if word not in shared]
        return re.sub(r"-(?=\d)", "", "-".join(own)) or file.path.stem.strip("_").lower()

    rest = sorted((each for each in rest if each not in rivals), key=solver_of)
    for solver, group in groupby(rest, solver_of):
        left = list(group)
        while left:
            variant, left = _join(left, names)
            solver = next(
                n for n in (solver, *(f"{solver}-{k}" for k in range(2, 999))) if n not in taken
            )
            taken.add(solver)
            found.append(_renamed(variant, solver))
    return found


def _marked(file: Solution, name: Name) -> Solution:
    """Its functions can show that a file is for one part, or for both whatever its name."""
    if len(file.part_functions) == 2 and file.kind != "script":
        return file
    return file._replace(part=name.part)


def _join(files: list[Solution], names: dict[Solution, Name]) -> tuple[Solution, list[Solution]]:
    """One solution from the plainest file for each part, and the files that are left."""

    def best_for(part: int) -> Solution | None:
        def rank(file: Solution) -> tuple[object, ...]:
            name = names[file]
            is_whole = not name.part and len(file.part_functions) == 2
            lacks_it = file.part_functions == (3 - part,) and name.part != part
            return lacks_it, name.plainness[0], not is_whole, name.part != part

        return min((each for each in files if each.part in (None, part)), key=rank, default=None)

    one, two = best_for(1), best_for(2)
    joined = one or two
    assert joined
    if one and two and one != two:
        joined = one._replace(second=two._replace(part=2))
    return joined, [each for each in files if each not in (one, two)]


def _renamed(solution: Solution, solver: str) -> Solution:
    return solution._replace(
        solver=solver, second=solution.second and _renamed(solution.second, solver)
    )
