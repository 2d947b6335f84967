"""Reading aocd's cache without importing aocd, which takes longer than a whole warm run."""

from pathlib import Path
from typing import NamedTuple

from ..model.errors import AocError, NotText
from ..model.puzzle import Puzzle
from ..model.verdict import Ruling
from .accounts import Account
from .history import PART_LETTERS, PastGuess, read_history
from .storage import data_dir, read_if_text, read_or_empty

ANONYMOUS = "anonymous"
# Real inputs may open with "<", so only real tags count.
_OPENINGS_OF_PAGES = (
    *("<!doctype", "<!--", "<?xml", "<html", "<head", "<body", "<meta", "<script", "<title", "<h1"),
    *("puzzle inputs differ by user", "please don't repeatedly request"),
)


class Record(NamedTuple):
    """What one account is known to have done on one puzzle."""

    answers: dict[int, str]
    history: list[PastGuess]


class Cache:
    """One account's part of the cache. A file that holds something else counts as absent."""

    def __init__(self, owner: str) -> None:
        self.owner = owner
        self.folder = data_dir() / owner

    def _path(self, puzzle: Puzzle, ending: str) -> Path:
        return self.folder / f"{puzzle.year}_{puzzle.day:02}{ending}"

    def input_path(self, puzzle: Puzzle) -> Path:
        return self._path(puzzle, "_input.txt")

    def answer_path(self, puzzle: Puzzle, part: int) -> Path:
        return self._path(puzzle, f"{PART_LETTERS[part]}_answer.txt")

    def history_path(self, puzzle: Puzzle) -> Path:
        return self._path(puzzle, "_post.json")

    def page_path(self, puzzle: Puzzle, stars: int) -> Path:
        path = self._path(puzzle, f"_prose.{stars}.html")
        return path if stars else data_dir() / "prose" / path.name

    def input(self, puzzle: Puzzle) -> str | None:
        try:
            text = read_or_empty(self.input_path(puzzle))
        except NotText as error:
            raise AocError(f"{error} Or run `{refresh_command(puzzle)}`.") from None
        return text if is_input(text) else None

    def page(self, puzzle: Puzzle, stars: int) -> str | None:
        html = read_if_text(self.page_path(puzzle, stars))
        return html if is_puzzle_page(html) else None

    def latest_page(self, puzzle: Puzzle) -> str:
        """The stored page with the most stars, or "" if there is none."""
        return next(filter(None, (self.page(puzzle, stars) for stars in (2, 1, 0))), "")

    def record(self, puzzle: Puzzle) -> Record:
        history = read_history(self.history_path(puzzle))
        answers = {p.part: p.answer for p in history if p.verdict.ruling is Ruling.RIGHT}
        for part in puzzle.parts:
            if answer := read_or_empty(self.answer_path(puzzle, part)).strip():
                answers[part] = answer
        return Record(answers, history)

    def stars(self, puzzle: Puzzle) -> int:
        answers, history = self.record(puzzle)
        claimed = any(past.part == 2 and past.verdict.is_right for past in history)
        if claimed or (puzzle.is_final and self.page(puzzle, stars=2)):
            return 2
        return max(answers, default=0)


def cache_of(account: Account | None) -> Cache:
    """The account's cache, without asking the site. An unknown account has an empty one."""
    return Cache((account and account.owner) or ANONYMOUS)


def refresh_command(puzzle: Puzzle) -> str:
    return f"aoc input {puzzle.year} {puzzle.day} --refresh"


def is_input(text: str) -> bool:
    opening = text.lstrip()[:40].lower()
    return opening != "" and not opening.startswith(_OPENINGS_OF_PAGES)


def is_puzzle_page(html: str) -> bool:
    return "<article" in html and "--- Day " in html and "</main>" in html
