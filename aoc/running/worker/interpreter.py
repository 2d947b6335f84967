"""Starting our worker's code in a new interpreter, in which aoc need not be installed."""

import os
import sys

from ...model.errors import UsageError
from ...model.files import shown
from ...model.program import Python
from ...model.secrets import TOKEN_VARIABLE, redact
from .libraries import OUR_FOLDER

_OLDEST = (3, 11)
# Our package gets a private name, and is put on no path. Its imports must not be lazy, since a
# day's folders and hooks would be in place by the time they were carried out.
LOAD_PACKAGE = f"""\
import sys
getattr(sys, "set_lazy_imports", str)("normal")
from importlib import machinery, util
spec = machinery.ModuleSpec("_aoc_runner", None)
spec.submodule_search_locations = [{os.path.dirname(OUR_FOLDER)!a}]
sys.modules[spec.name] = util.module_from_spec(spec)
"""
_WHO_ARE_YOU = """\
import json, sys
print(json.dumps([sys.version_info[:3], getattr(sys, "_base_executable", sys.executable)]))
"""


def arguments_for(module: str, python: Python | None) -> list[str]:
    """Python's arguments for calling that module's `main` with the numbers that follow them."""
    code = LOAD_PACKAGE + ("" if python else f"sys.path[:] = {sys.path!a}\n")
    code += f"from _aoc_runner.{module.partition('.')[2]} import main\n"
    # With -P, a `signal.py` in the current folder cannot stand in for Python's own.
    return ["-P", "-c", code + "main(*map(int, sys.argv[1:]))"]


def environment() -> dict[str, str]:
    """Without the token, under whatever name. Environments get printed."""
    return {name: redact(value) for name, value in os.environ.items() if name != TOKEN_VARIABLE}


def examine(python: Python) -> tuple[str, str]:
    """Its version, and the interpreter behind it if it is a venv's. Raises if it is unfit."""
    import json
    import subprocess

    command = [python.executable, "-E", "-c", "import sys; sys.path.pop(0)\n" + _WHO_ARE_YOU]
    try:
        done = subprocess.run(command, input=b"", capture_output=True, env=environment())
        numbers, base = json.loads(done.stdout.splitlines()[-1])
    except OSError as error:
        raise unfit(python, f"cannot be started ({error.strerror})") from None
    except (ValueError, LookupError, TypeError):
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0][:100]
        cause = said or f"exit status {done.returncode}"
        raise unfit(python, f"does not work as a Python ({cause})") from None
    version = ".".join(map(str, numbers))
    if tuple(numbers) < _OLDEST:
        raise unfit(python, f"is Python {version}, and aoc needs 3.11 or later")
    return version, base


def unfit(python: Python, problem: str) -> UsageError:
    return UsageError(
        f"{shown(python.executable)}, from {python.origin}, {problem}. "
        "Make that environment again, or name another with `python` in aoc.toml."
    )
