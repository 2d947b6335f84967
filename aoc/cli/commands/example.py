import tomllib
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress

from ...examples.from_page import Note
from ...examples.reader import read_examples
from ...flows import examples
from ...flows.context import Context
from ...model.errors import SiteError, UsageError
from ...model.example import Example
from ...model.puzzle import PART_KEYS, PART_NAMES, Puzzle
from ...output.examples import show_blocks, show_examples
from ...running.answers import plain_answer
from ...site.accounts import find_account
from .. import arguments, selection

EXAMPLE = "aoc example --block 2 --part-one 4361"


def configure(parser: ArgumentParser) -> None:
    arguments.add_day(parser)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--block", type=int, metavar="N", help="add this block of the page")
    source.add_argument("--input", metavar="FILE", help="add this text; - for standard input")
    source.add_argument("--restore", action="store_true", help="add the page's examples again")
    for part, key in PART_KEYS.items():
        flag = "--" + key.replace("_", "-")
        parser.add_argument(flag, metavar="ANSWER", help=f"its answer to {PART_NAMES[part]}")
    parser.add_argument(
        "--param",
        type=_param,
        metavar="NAME=VALUE",
        action="append",
        default=[],
        help="a value that differs from the real puzzle's",
    )
    parser.add_argument("--only", type=int, metavar="N", help="give the params to example N")
    parser.add_argument("--solver", metavar="NAME", help="the solver whose examples these are")
    arguments.add_account(parser)


def _param(text: str) -> tuple[str, object]:
    name, equals, value = text.partition("=")
    if not (equals and name.isidentifier()):
        raise ArgumentTypeError(f"{text!r} is not a name and a value, such as steps=6")
    with suppress(tomllib.TOMLDecodeError):
        return name, tomllib.loads(f"value = {value}")["value"]
    return name, value


def run(context: Context, options: Namespace) -> int:
    context.require_workspace()
    puzzle = selection.day_at_hand(context, options)
    answers = _answers(options, puzzle)
    is_adding = options.block is not None or options.input is not None
    if answers and not is_adding:
        raise UsageError("Say what the example's input is, with --block or --input.")
    program = context.catalog.program(context.own_solver(options.solver, puzzle), puzzle)
    assert program.examples_path
    if options.param and not is_adding:
        examples.set_params(context, program.examples_path, dict(options.param), options.only)
        return 0
    if not (is_adding or options.restore):
        show_examples(program.examples_path, read_examples(program.examples_path))
    try:
        page = context.site(find_account(options.account)).page(puzzle)
    except SiteError as error:
        if options.restore or options.block is not None:
            raise
        page = ""
        if not is_adding:
            context.listener.warning(f"Left out the page's blocks. {error}")
    from ...examples.extraction import page_blocks

    blocks = page_blocks(page)
    if options.restore:
        Note(program.examples_path).start_afresh()
        is_mended = examples.restore_blank_space(context, program.examples_path, blocks)
        if not (examples.add_from_page(context, program, page) or is_mended):
            context.listener.info("The page has no examples for a part that lacks them.")
    elif is_adding:
        example = Example(_input(options, blocks), answers, dict(options.param))
        examples.add_own(context, program.examples_path, example, blocks)
    elif page:
        show_blocks(blocks)
    return 0


def _answers(options: Namespace, puzzle: Puzzle) -> dict[int, str]:
    answers = {}
    for part, key in PART_KEYS.items():
        if (given := getattr(options, key)) is None:
            continue
        if part not in puzzle.parts:
            raise UsageError("The final day has no part two.")
        if not (answer := plain_answer(given)):
            raise UsageError(f"The answer to {PART_NAMES[part]} is empty.")
        answers[part] = answer.text
    return answers


def _input(options: Namespace, blocks: list[str]) -> str:
    number: int | None = options.block
    if number is None:
        if not (text := arguments.read_input(options.input)).strip():
            raise UsageError("The example's input is empty.")
        return text
    if not 1 <= number <= len(blocks):
        has = f"blocks 1 to {len(blocks)}" if blocks else "no blocks"
        raise UsageError(f"There is no block {number}: the page has {has}.")
    return blocks[number - 1]
