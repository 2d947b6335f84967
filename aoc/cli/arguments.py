"""The arguments that several commands share."""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from ..model.errors import UsageError
from ..model.files import read_stream, read_text


def add_days(parser: ArgumentParser, default: str = "the day changed last") -> None:
    parser.add_argument(
        "days",
        nargs="*",
        metavar="YEAR DAY",
        help=f"a year and its days (2023 1-10 12), a year, or all (default: {default})",
    )
    add_solver(parser)


def add_day(parser: ArgumentParser) -> None:
    parser.add_argument("year", nargs="?", type=int, metavar="YEAR")
    parser.add_argument("day", nargs="?", type=int, metavar="DAY")


def add_solver(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--solver",
        metavar="NAME",
        action="append",
        default=[],
        help="workspace, bundled, a plugin's solver, or all",
    )


def add_account(parser: ArgumentParser) -> None:
    parser.add_argument("--account", metavar="NAME", help="a named account")


def add_input(parser: ArgumentParser) -> None:
    parser.add_argument("--input", metavar="FILE", help="use this input; - for standard input")


def add_part(parser: ArgumentParser) -> None:
    parser.add_argument("--part", type=int, choices=(1, 2), help="run only this part")


def add_example(parser: ArgumentParser) -> None:
    parser.add_argument("--example", action="store_true", help="run only the examples")


def add_pdb(parser: ArgumentParser) -> None:
    parser.add_argument("--pdb", action="store_true", help="open the debugger where a part crashes")


def add_profile(parser: ArgumentParser) -> None:
    parser.add_argument("--profile", action="store_true", help="show each part's hottest lines")


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="send an answer that is held back")


def add_timeout(parser: ArgumentParser, default_text: str) -> None:
    text = f"the limit for each part; 0 for none (default: {default_text})"
    parser.add_argument("--timeout", type=seconds, metavar="SECONDS", help=text)


def seconds(text: str) -> float:
    if not re.fullmatch(r"\d{1,7}(\.\d{1,3})?|\.\d{1,3}", text):
        raise ArgumentTypeError(f"{text!r} is not a number of seconds")
    return float(text)


def read_input(name: str) -> str:
    if name == "-":
        return read_stream(sys.stdin.buffer, "Standard input")
    return read_text(Path(name))


def input_file(name: str | None) -> tuple[str, str] | None:
    """The label and the text of what `--input` names."""
    if name is None:
        return None
    if not (name and (text := read_input(name)).strip()):
        what = {"": "The name", "-": "Standard input"}.get(name, name)
        raise UsageError(f"{what} is empty, so --input has nothing to run on.")
    return "stdin" if name == "-" else name, text
