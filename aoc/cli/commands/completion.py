from argparse import ArgumentParser, Namespace

import shtab

from ...flows.context import Context
from ...output import terminal
from ..dispatch import whole_parser

EXAMPLE = 'eval "$(aoc completion bash)"'


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))


def run(context: Context, options: Namespace) -> int:
    terminal.say(shtab.complete(whole_parser(context, with_arguments=True), options.shell))
    return 0
