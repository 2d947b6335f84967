from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from aoc.flows.context import Context
from aoc.model.errors import AocError
from aoc.output import terminal
from aoc.site import doctor
from aoc.site.doctor import Finding

EXAMPLE = "aoc doctor"


def configure(parser: ArgumentParser) -> None:
    """It takes no arguments."""


def run(context: Context, options: Namespace) -> int:
    folder = context.workspace.root if context.workspace else Path.cwd()
    checks = {
        "token": (doctor.check_tokens(context.settings.contact), ""),
        "modes": (doctor.check_modes(), "other users cannot read your tokens"),
        "cache": (doctor.check_cache(), "it can be read and written"),
        "plugins": (_check_plugins(context), "none is broken"),
        "git": (doctor.check_git(folder), "no input or token is tracked here"),
    }
    is_healthy = True
    for topic, (check, all_clear) in checks.items():
        try:
            findings = list(check) or [Finding(True, all_clear)]
        except AocError as error:
            findings = [Finding(False, str(error))]
        for is_fine, text in findings:
            terminal.say(("✓", "green") if is_fine else ("✗", "red"), f" {topic:<8} {text}")
            is_healthy &= is_fine
    return int(not is_healthy)


def _check_plugins(context: Context) -> Iterator[Finding]:
    context.hook.aoc_solvers(workspace=context.workspace)  # it may fail only when called
    for problem in context.plugins.problems:
        yield Finding(False, f"{problem} Fix the plugin or remove it.")
