"""Every way into the package that must not take the name `aoc`, which may be the player's own.

This file is installed as `_aoc_runner.py`. It is also the package itself under that name, so
`_aoc_runner.model` is `aoc/model`. Python 3.15 imports it at every start, so it loads nothing.

PYTEST_DONT_REWRITE, since it is imported before pytest is.
"""

import os
import sys


def __getattr__(name: str) -> list[str]:
    if name != "__path__":
        raise AttributeError(name)
    return [os.path.join(_home(), "aoc")]


def _home() -> str:
    """The folder that our package is in: this one, or the clone for an editable install."""
    mark = os.path.join("aoc", "integrations", "pytest_plugin.py")
    return next(folder for folder in sys.path if os.path.isfile(os.path.join(folder, mark)))


def main() -> None:
    """The command. Plugins import from `aoc`, so in this process the name is ours."""
    if sys.version_info >= (3, 15):
        sys.set_lazy_imports("normal")  # forks must find our modules loaded
    sys.path.insert(0, _home())
    import aoc  # noqa: F401

    del sys.path[0]
    from aoc.cli.main import main

    main()


def hand_over() -> None:
    """Keep the command `aoc` ours when aocd's script of that name has overwritten our own.

    Installers do not agree on which script wins, and aocd's submits answers when run bare. It is
    `from aocd.runner import main`, so a stand-in for that module leads it to our `main`.
    """
    # Windows and macOS find a program in any case, and pass its name on as it was given.
    name = os.path.basename(sys.argv[0]).lower()
    if name in ("aoc", "aoc.exe", "aoc-script.py") and _is_aocds(sys.argv[0]):
        sys.modules["aocd.runner"] = type(sys)("aocd.runner")
        vars(sys.modules["aocd.runner"])["main"] = _main_for_aocds_script


def _main_for_aocds_script() -> None:
    del sys.modules["aocd.runner"]  # aocd itself needs the real one
    main()


def _is_aocds(script: str) -> bool:
    try:
        with open(script, "rb") as file:
            return b"from aocd.runner import main" in file.read()
    except OSError:
        return False
