"""From a command line to the command that it means."""

import gc
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from functools import partial
from typing import Any, NoReturn

from .. import __version__
from ..flows.context import Context
from ..model.errors import UsageError, suggestion
from ..output import terminal
from ..output.keyboard import terminal_kept
from ..output.report import Report
from ..plugins.hookspecs import Command
from ..running.runner import Interrupted
from .commands import BuiltinCommands

_HELP = ("-h", "--help")


class Parser(ArgumentParser):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        # Asking for the terminal's width would import shutil on every run.
        formatter = partial(RawDescriptionHelpFormatter, width=79)
        # An abbreviation such as --s must never turn out to mean --submit.
        options.update(formatter_class=formatter, allow_abbrev=False)
        super().__init__(*arguments, **options)

    def error(self, message: str) -> NoReturn:
        mistyped = message.removeprefix("unrecognized arguments: ").partition(" ")[0]
        hint = suggestion(mistyped, self._option_string_actions) if mistyped[:2] == "--" else ""
        hint = hint if hint.startswith("Did") else f"See `{self.prog} --help`."
        raise UsageError(f"{message if mistyped else 'An argument is empty'}. {hint}")


def dispatch(arguments: list[str]) -> int:
    if arguments[:1] == ["--version"]:
        terminal.say(f"aoc-runner {__version__}")
        return 0
    context = Context(Report())
    builtin = BuiltinCommands(context)
    context.plugins.register(builtin, "built-in commands")
    name = arguments[0] if arguments else "--help"
    if name in (*_HELP, "help"):
        terminal.say(whole_parser(context).format_help(), end="")
        return 0
    if name.startswith("-"):
        command, parser = builtin.command("aocd_options", ""), Parser(prog="aoc")
    elif command_found := context.commands.get(name):
        command, arguments = command_found, arguments[1:]
        parser = Parser(prog=f"aoc {name}", description=command.summary)
    else:
        raise UsageError(f"There is no command {name!r}. {suggestion(name, context.commands)}")
    _configure(command, parser)
    # Intermixed, so that options may stand between a year and its days.
    has_list = any(action.nargs == "*" and not action.option_strings for action in parser._actions)
    is_mixed = has_list and any(argument.startswith("-") for argument in arguments)
    options = parser.parse_intermixed_args(arguments) if is_mixed else parser.parse_args(arguments)
    gc.freeze()
    gc.enable()
    with terminal_kept():
        try:
            return command.run(options) or int(context.has_errors)
        except Interrupted as stop:
            Report().interrupted(stop)
            raise


def whole_parser(context: Context, *, with_arguments: bool = False) -> ArgumentParser:
    parser = Parser(
        prog="aoc",
        description="Run, check and submit Advent of Code solutions.",
        epilog="example: aoc run 2023 10\n\n`aoc COMMAND --help` tells more about each.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in context.commands.values():
        subparser = subparsers.add_parser(command.name, help=command.summary.replace("%", "%%"))
        if with_arguments:
            _configure(command, subparser)
    return parser


def _configure(command: Command, parser: ArgumentParser) -> None:
    if command.configure:
        command.configure(parser)
