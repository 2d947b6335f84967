"""One module for each command, with `configure(parser)` and `run(context, options)`."""

from argparse import ArgumentParser, Namespace
from importlib import import_module

from ...flows.context import Context
from ...plugins.hookspecs import Command, hookimpl

_SUMMARIES = {
    "run": "run days on their examples and your input",
    "watch": "wait for the unlock, then run on each save and send on a key",
    "init": "make this folder a workspace",
    "new": "start a day, with its input and examples",
    "example": "list a day's examples, or add one",
    "read": "show a puzzle's text",
    "test": "run the examples through pytest",
    "show": "draw a day's picture",
    "submit": "send an answer that you type",
    "input": "print your input",
    "list": "list the days, and the files that were skipped",
    "bench": "time days",
    "shrink": "find a small input on which another solver disagrees",
    "stars": "show your stars and times",
    "leaderboard": "show a private leaderboard",
    "login": "store your session token",
    "doctor": "check the token, the cache, Python, the plugins and git",
    "completion": "print a completion script for your shell",
}


class BuiltinCommands:
    def __init__(self, context: Context) -> None:
        self._context = context

    @hookimpl(tryfirst=True)
    def aoc_commands(self) -> list[Command]:
        return [self.command(name, summary) for name, summary in _SUMMARIES.items()]

    def command(self, name: str, summary: str) -> Command:
        """The module is imported only if the command is used."""
        module = f"{__name__}.{name}"

        def configure(parser: ArgumentParser) -> None:
            parser.epilog = f"example: {import_module(module).EXAMPLE}"
            import_module(module).configure(parser)

        def run(options: Namespace) -> int:
            return int(import_module(module).run(self._context, options))

        return Command(name, summary, run, configure)
