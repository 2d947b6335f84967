"""Adding examples to a day's file: the page's, or one that the user gives."""

from pathlib import Path

from ..examples.from_page import Note, add_page_examples
from ..examples.jobs import example_label
from ..examples.writer import ExampleFile, to_toml
from ..model.example import Example
from ..model.files import shown
from ..model.program import Program
from .context import Context


def add_from_page(context: Context, day: Program, page: str, *, is_solved: bool = False) -> bool:
    added = add_page_examples(day, page, is_solved=is_solved)
    if added and day.examples_path:
        count = f"{len(added)} example{'s' * (len(added) > 1)}"
        origin = ", guessed from the page" if added[0].guessed else ""
        context.listener.info(f"Added {count} to {shown(day.examples_path)}{origin}")
    return bool(added)


def add_own(context: Context, path: Path, new: Example, blocks: list[str]) -> None:
    """Add an example in place of its parts' guesses, where that loses nothing of the user's."""
    file = ExampleFile(path)
    untouched = Note(path).untouched(file)
    replaced: dict[int, Example | None] = {}
    for index, guess in _guesses_for(new, file.examples).items():
        # An older version's guess has no note, but it holds only what the page has.
        is_from_page = guess.input.rstrip("\n") in blocks and not (guess.params or guess.skip)
        if index in untouched or (is_from_page and file.is_plain(index)):
            rest = {part: text for part, text in guess.answers.items() if part not in new.answers}
            replaced[index] = guess._replace(answers=rest) if rest else None
        elif not guess.skip:
            context.listener.warning(
                f"{example_label(index).capitalize()} is marked as a guess, but it was edited, "
                f"so it stays. Delete it from {shown(path)} if it is wrong."
            )
    count = len(file.examples)
    # Taking the first guess's place keeps the other examples' numbers.
    place = next((index for index, rest in replaced.items() if not rest), None)
    if to_toml(new) in map(to_toml, file.examples):
        outcome = f"{shown(path)} has that example already"
        file.save(replaced)
    elif place is None:
        outcome = f"Added {example_label(count)} to {shown(path)}"
        file.save(replaced, [new])
    else:
        outcome = f"Put {example_label(place)} in {shown(path)}, in place of the guess"
        file.save(replaced | {place: new})
    context.listener.info(outcome)


def _guesses_for(new: Example, examples: list[Example]) -> dict[int, Example]:
    """The guesses of its parts. Among several, those that share its input or its answer."""
    found: dict[int, Example] = {}
    for part, answer in new.answers.items():
        guesses = {
            index: each
            for index, each in enumerate(examples)
            if each.guessed and part in (each.answers or {1})
        }
        alike = {
            index: each
            for index, each in guesses.items()
            if each.answers.get(part) == answer or each.input.strip() == new.input.strip()
        }
        found |= alike or guesses
    return dict(sorted(found.items()))
