import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ...flows.context import Context
from ...model.errors import AocError, suggestion
from ...model.files import shown
from ...output import terminal
from ...running.worker.interpreter import examine
from ...site import doctor
from ...site.doctor import Finding
from ...workspace.own_inputs import own_inputs
from ...workspace.python import python_of

EXAMPLE = "aoc doctor"


def configure(parser: ArgumentParser) -> None:
    """It takes no arguments."""


def run(context: Context, options: Namespace) -> int:
    folder = context.workspace.root if context.workspace else Path.cwd()
    checks = {
        "token": (doctor.check_tokens(context.settings.contact), ""),
        "modes": (doctor.check_modes(), "other users cannot read your tokens"),
        "cache": (doctor.check_cache(), "it can be read and written"),
        "python": (_check_python(context), ""),
        "plugins": (_check_plugins(context), "none is broken"),
        "git": (
            doctor.check_git(folder, own_inputs(folder) if context.workspace else []),
            "no input or token is tracked here",
        ),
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


def _check_python(context: Context) -> Iterator[Finding]:
    if python := context.workspace and python_of(context.workspace):
        version, place = examine(python)[0], f"{shown(python.executable)}, from {python.origin}"
    else:
        version, place = sys.version.split()[0], f"{shown(sys.executable)}, aoc's own"
    yield Finding(True, f"days run in Python {version} ({place})")


def _check_plugins(context: Context) -> Iterator[Finding]:
    context.hook.aoc_solvers(workspace=context.workspace)  # it may fail only when called
    for name in set(context.settings.disable) - set(known := context.plugins.names):
        yield Finding(False, f"`disable` names no plugin {name!r}. {suggestion(name, known)}")
    for problem in context.plugins.problems:
        yield Finding(False, f"{problem} Fix the plugin or remove it.")
