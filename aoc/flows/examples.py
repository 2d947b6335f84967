"""Adding examples to a day's file: the page's, or one that the user gives."""

from pathlib import Path
from typing import Any

from ..examples.from_page import Note, add_page_examples
from ..examples.jobs import example_label
from ..examples.reader import read_examples
from ..examples.writer import ExampleFile, to_toml
from ..model.errors import UsageError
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


def set_params(context: Context, path: Path, params: dict[str, Any], number: int | None) -> None:
    """For the example of that number, or else for all, if they are the same text."""
    examples = read_examples(path)
    if number is not None and not 1 <= number <= len(examples):
        raise UsageError(f"There is no example {number}: the day has {len(examples)}.")
    if not examples:
        raise UsageError("The day has no example yet. Add one with --block or --input.")
    if number is None and len({each.input.strip() for each in examples}) > 1:
        raise UsageError("The day has several examples. Say which with --only N.")
    for index in range(len(examples)) if number is None else [number - 1]:
        _change(path, index, params=examples[index].params | params)
        context.listener.info(
            f"Gave {example_label(index)} in {shown(path)} its {' and '.join(params)}"
        )


def blocks_like(examples: list[Example], blocks: list[str]) -> dict[int, str]:
    """The page's block for each example that differs from it only in blank space."""
    blocks = [block.rstrip("\n") for block in blocks]
    return {
        index: block
        for index, example in enumerate(examples)
        for block in blocks
        if example.input.split() == block.split() and example.input.rstrip("\n") not in blocks
    }


def restore_blank_space(context: Context, path: Path, blocks: list[str]) -> bool:
    for index, block in (found := blocks_like(read_examples(path), blocks)).items():
        _change(path, index, input=block)
        context.listener.info(
            f"Gave {example_label(index)} in {shown(path)} the page's blank space"
        )
    return bool(found)


def _change(path: Path, index: int, **fields: Any) -> None:
    """A guess that aoc wrote stays one that it may confirm."""
    file, note = ExampleFile(path), Note(path)
    guess = note.untouched(file).get(index)
    file.change(index, (guess or file.examples[index])._replace(**fields))
    if guess:
        note.save([guess._replace(**fields)], gone=[guess])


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
