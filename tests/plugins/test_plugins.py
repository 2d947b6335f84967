import json
import re
import tomllib

import pytest

from tests.support.systems import needs_program
from tests.support.user import REPO

EVERY_HOOK = """
    from aoc.plugins import Command, Puzzle, Solution

    def solve(year, day, data):
        return len(data), None

    def aoc_solvers():
        return [Solution("mine", Puzzle(2023, 2), solve=solve)]

    def aoc_input(puzzle):
        return "abc\\n" if puzzle.day == 2 else None

    def aoc_check_answer(guess):
        return f"{guess.answer.text} is unlucky"

    def aoc_result(result, verdict):
        print("told", result.part, result.status, verdict and verdict.ruling)

    def aoc_commands():
        greet = lambda options: print("hello", options.name)
        return [
            Command("greet", "say 100% hello", greet, lambda parser: parser.add_argument("name")),
            Command("submit", "a way round the guards", lambda options: print("hijacked")),
        ]
"""


@pytest.mark.usefixtures("any_worker")
@pytest.mark.parametrize("where", ["workspace", "installed"])
def test_every_hook(aoc, site, where):
    aoc.write("aoc.toml", "solver = 'mine'")
    if where == "workspace":
        aoc.write("aoc_plugins.py", EVERY_HOOK)
    else:
        aoc.install("mine", "[aoc]\nmine = mine\n", {"mine.py": EVERY_HOOK})
    done = aoc("run 2023 2 --submit")
    assert "told 1 unverified None" in done.out and "3 is unlucky" in done.err
    assert "told 1 wrong too low" in aoc("run 2023 2 --submit --force").out
    assert site.posts == [(1, "3")] and "/2023/day/2/input" not in site.paths
    assert aoc("greet you").out == "hello you\n" and "say 100% hello" in aoc("--help").out
    assert "hijacked" not in aoc("submit 2023 2 1 3").text


@pytest.mark.parametrize(
    ("source", "cause", "status"),
    [
        ("def aoc_imput(puzzle): ...", "aoc_imput is no hook. Did you mean 'aoc_input'?", 1),
        ("def aoc_input(puzle): ...", "puzle", 0),
        ("import no_such_module", "no_such_module", 0),
        ("raise SystemExit(3)", "SystemExit", 0),
        ("def aoc_solvers(): return 1 / 0", "ZeroDivisionError", 0),
        ("def aoc_commands(): return ['x']", "list of Command", 0),
        ("def aoc_result(): raise KeyError('x')", "KeyError", 0),
    ],
)
def test_a_broken_plugin_is_named_once_and_skipped(aoc, source, cause, status):
    aoc.install("wonky", "[aoc]\nwonky = wonky\n", {"wonky.py": source})
    done = aoc("run 2023 10 --example")
    assert done.status == status and "✓ right" in done.out
    assert done.err.count("plugin wonky") == done.err.count("\n") == 1 and cause in done.err


def test_a_solver_need_not_be_hashable_to_be_listed(aoc):
    aoc.write("aoc.toml", "solver = 'mine'")
    source = """
        from dataclasses import dataclass
        from aoc.plugins import Puzzle, Solution
        @dataclass
        class Solve:
            def __call__(self, year, day, data): return 1, 2
        def aoc_solvers(): return [Solution("mine", Puzzle(2023, 2), solve=Solve())]
    """
    aoc.write("aoc_plugins.py", source)
    assert "2023 day  2  mine" in aoc("list").out


def test_a_check_that_crashes_holds_the_answer_back(aoc, site):
    aoc.day()
    aoc.write("aoc_plugins.py", "def aoc_check_answer(): return 1 / 0")
    assert (aoc("run 2023 2 --submit").status, site.posts) == (1, [])


@needs_program("awk")
def test_the_manuals_plugin_installs_and_runs(aoc):
    page = (REPO / "docs/plugins.md").read_text()
    for name, text in re.findall(r"(?ms)^`([\w./-]+)`:\n\n```\w*\n(.*?)^```", page):
        aoc.write(name, text.encode())
    assert tomllib.loads((aoc.folder / "aoc-awk/pyproject.toml").read_text())["project"]
    target = aoc.home.parent / "packages"
    offline = "install -q --no-index --no-deps --no-build-isolation --target"
    assert aoc(f"-m pip {offline}", target, "./aoc-awk", program="python").status == 0
    aoc.install("nothing", "", {})  # which puts that folder on the path
    done = aoc("run 2023 2 --solver awk --json")
    assert (done.column("answer"), done.status) == (["7", "8", "65", "7000"], 0)


def test_a_plugin_adds_a_kind_and_a_setting_turns_plugins_off(aoc):
    plugin = re.search(
        r"```python\n(import json.*?)```", (REPO / "docs/plugins.md").read_text("utf-8"), re.S
    )
    aoc.write("aoc_plugins.py", plugin[1])
    cells = [{"cell_type": "code", "source": ["print(len(open('input.txt').read()))"]}]
    aoc.write("days/2023/day02.ipynb", json.dumps({"cells": cells}))
    assert "notebook" in aoc("list").out and aoc("run 2023 2 --json").json[0]["answer"] == "9"
    aoc.write("aoc.toml", "disable = ['aoc_plugins', 'bundled', 'bundeld']")
    assert "it is a notebook" in (out := aoc("list").out) and "bundled" not in out
    assert "Did you mean 'bundled'" in aoc("doctor").out
