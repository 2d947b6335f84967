"""Making aocd give the job's input, and hand over its answers in place of posting them.

Each job imports aocd anew, so these changes need no undoing.
"""

import sys
from collections.abc import Callable
from typing import Any

from aoc.model.puzzle import Puzzle
from aoc.solving.intercept.posting import Stopped

_PARTS = {"a": 1, "1": 1, "b": 2, "2": 2}


def redirect_aocd(
    ours: Puzzle,
    read: Callable[[], str],
    hand_over: Callable[[int | None, object], None],
    aocd: Any,
) -> None:
    if "aocd.models" not in sys.modules:
        return  # a module of the user's own with that name
    puzzle_class, given = aocd.models.Puzzle, dict[int | None, object]()
    set_up, fetch = puzzle_class.__init__, puzzle_class.input_data.func
    look_up_answer = puzzle_class._get_answer

    def is_ours(puzzle: Any) -> bool:
        return (int(puzzle.year), int(puzzle.day)) == ours

    def start(puzzle: Any, year: int, day: int, user: object = None) -> None:
        # The rest waits until it is needed, since it takes a token and may take a request.
        puzzle.year, puzzle.day, puzzle.pending_user = year, day, user

    def finish_starting(puzzle: Any, name: str) -> object:
        if "pending_user" in vars(puzzle) and not hasattr(puzzle_class, name):
            set_up(puzzle, puzzle.year, puzzle.day, vars(puzzle).pop("pending_user"))
        return object.__getattribute__(puzzle, name)

    def known_answer(puzzle: Any, part: str) -> object:
        # A script may skip a part that is answered, so none is until it hands that one over.
        if not is_ours(puzzle):
            return look_up_answer(puzzle, part)
        if _PARTS[part] not in given:
            raise aocd.exceptions.PuzzleUnsolvedError
        return str(given[_PARTS[part]])

    def submit(
        answer: object,
        part: object = None,
        day: int | None = None,
        year: int | None = None,
        *_: object,
        **__: object,
    ) -> None:
        if (int(year or ours.year), int(day or ours.day)) != ours:
            raise Stopped
        number = _PARTS.get(str(part).lower())
        given[number] = answer
        hand_over(number, answer)

    puzzle_class.__init__, puzzle_class.__getattr__ = start, finish_starting
    puzzle_class.input_data = property(lambda puzzle: read() if is_ours(puzzle) else fetch(puzzle))
    puzzle_class._get_answer = known_answer
    puzzle_class._submit = lambda p, value, part, *_, **__: submit(value, part, p.day, p.year)
    aocd.submit = aocd.post.submit = aocd._impartial_submit = submit
    aocd.get_day_and_year = aocd.get.get_day_and_year = lambda: (ours.day, ours.year)
    aocd.get.current_day, aocd.get.most_recent_year = lambda: ours.day, lambda: ours.year
    aocd.get.default_user = lambda: None
