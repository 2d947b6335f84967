"""Days run in the project's own Python. OTHER_PYTHON may name another version to make it from."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from tests.support.systems import WINDOWS, needs_posix
from tests.support.user import BELL_EXAMPLES, BELLS

RUN = "run 2023 2 --json"
WHERE = "__import__('os').path.basename(__import__('sys').prefix)"
PYTHON = "Scripts/python.exe" if WINDOWS else "bin/python"


@pytest.fixture(scope="session")
def bare_environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bare") / "env"
    python = os.environ.get("OTHER_PYTHON", sys.executable)
    subprocess.run([python, "-m", "venv", "--without-pip", folder], check=True)
    return folder


@pytest.fixture
def make(aoc, bare_environment):
    """Makes an environment, and gives its folder of packages."""
    aoc.warm(2)

    def make(name=".venv"):
        shutil.copytree(bare_environment, aoc.folder / name, symlinks=True)
        return next((aoc.folder / name).rglob("site-packages"))

    return make


def test_each_way_of_choosing_a_python_outranks_the_next(aoc, make):
    def chosen():
        return aoc(RUN).json[0]["answer"]

    aoc.answers(WHERE)
    assert chosen() == os.path.basename(sys.prefix)
    for name in ".venv", "conda", "active", "named":
        make(name)
    aoc.env |= {"CONDA_PREFIX": str(aoc.folder / "conda"), "CONDA_DEFAULT_ENV": "base"}
    assert chosen() == ".venv"
    aoc.env["CONDA_DEFAULT_ENV"] = "advent"
    assert chosen() == "conda"
    aoc.env["VIRTUAL_ENV"] = str(aoc.folder / "active")
    assert chosen() == "active"
    for setting in "named", f"named/{PYTHON}":
        aoc.write("aoc.toml", f"python = '{setting}'")
        assert chosen() == "named"
    assert f"named/{PYTHON}, from the `python` setting" in aoc("doctor").out.replace("\\", "/")


@pytest.mark.usefixtures("any_worker")
def test_every_command_uses_the_projects_packages_and_its_own_aoc(aoc, make):
    aoc.write(make() / "only_here.py", "N = 0")
    aoc.write("aoc/__init__.py", "N = 0")
    aoc.day(
        "import aoc, only_here\nN = aoc.N, only_here.N\ndef draw(x): return str(x)" + BELLS,
        BELL_EXAMPLES,
    )
    assert aoc(RUN).column("answer") == ["7", "8", "65", "7000"]
    assert "2 passed" in aoc("test").out and "2 passed" in aoc("-q", program="pytest").out
    assert aoc("show 2023 2").out == "[10, 20, 35]\n"
    assert aoc("bench 2023 2 --part 1 --json").column("error") == [None]


@pytest.mark.usefixtures("any_worker")
def test_nothing_of_aocs_is_on_its_path_and_a_failed_import_names_the_python(aoc, make):
    make()
    aoc.answers("__import__('pluggy')", "__import__('aoc')")
    for row in aoc(RUN).json:
        assert row["error"].startswith("ModuleNotFoundError")
        assert "This ran in Python 3." in row["traceback"] and ".venv" in row["traceback"]
    aoc.day("def part_one(text): return (")
    assert ".venv" in aoc(RUN).json[0]["traceback"]


@pytest.mark.usefixtures("any_worker")
def test_watch_survives_saves_with_a_library_and_sends(aoc, site, make):
    aoc.write(make() / "only_here.py", "N = 60")
    aoc.answers("__import__('only_here').N", examples="#")
    with aoc.terminal("watch 2023 2") as terminal:
        for more in range(1, 6):
            terminal.expect(f"send {59 + more} ")
            aoc.answers(f"__import__('only_here').N + {more}")
        terminal.expect("send 65")
        terminal.type("s")
        terminal.expect("is right")
    assert site.posts == [(1, "65")]


def test_an_installed_solver_stays_in_aocs_own_python(aoc, make):
    make()
    solver = f"def solve(year, day, data): return {WHERE}, None"
    aoc.install("elf", "[adventofcode.user]\nelf = elf:solve\n", {"elf.py": solver})
    aoc.answers(WHERE)
    answers = aoc(RUN, "--solver", "all", "--part", 1).column("answer")
    assert answers == [".venv", os.path.basename(sys.prefix)]


@pytest.mark.usefixtures("any_worker")
@pytest.mark.parametrize(
    ("script", "problem"),
    [
        (None, "cannot be started"),
        pytest.param("seq 9 >&2; exit 1", "does not work as a Python", marks=needs_posix("sh")),
        pytest.param(
            """echo '[[3, 9, 2], ""]' >&$([ $1 = -P ] && echo 2 || echo 1)""",
            "is Python 3.9.2",
            marks=needs_posix("sh"),
        ),
    ],
)
def test_an_unfit_python_gets_one_line(aoc, script, problem):
    aoc.warm(2)
    aoc.day()
    aoc.write(".venv/pyvenv.cfg", "")
    if script:
        aoc.write(".venv/bin/python", f"#!/bin/sh\n{script}").chmod(0o755)
    done = aoc("run 2023 2")
    assert (done.status, done.text.count("\n")) == (2, 1) and problem in done.err
    assert "day02.py" in aoc("list").out


def test_watch_goes_on_once_the_environment_is_mended(aoc, make):
    aoc.answers(WHERE, examples="#")
    aoc.write(".venv/pyvenv.cfg", "")
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect("(?s)cannot be started.*run again")
        shutil.rmtree(aoc.folder / ".venv")
        make()
        terminal.type("r")
        terminal.expect("send .venv")


def test_aocd_works_where_it_is_not_installed_and_version_1_has_its_numbers(aoc, make):
    packages = make()
    aoc.day("from aocd import data, submit\nsubmit(len(data), part='a')")
    assert aoc(RUN).json[0]["answer"] == "8"
    aoc.write(packages / "aocd/__init__.py", "raise SystemExit('it would ask the site')")
    aoc.write(
        packages / "aocd/transforms.py", "def numbers(data): return [*map(int, data.split())]"
    )
    aoc.day("from aocd import lines, numbers\nprint(sum(numbers))\nprint(lines[-1])")
    assert aoc(RUN).column("answer") == ["65", "35"]


def test_a_script_is_known_by_syntax_that_aocs_own_python_lacks(aoc):
    aoc.day("from the future import (\n  it\n)\nprint(f'{'#' if 1 else '.'}', open(0).read())")
    assert "script" in aoc("list").out


@pytest.mark.skipif(sys.version_info < (3, 12), reason="there is no `type` statement")
def test_a_type_statement_counts_as_its_annotation(aoc):
    aoc.warm(2)
    aoc.day("type Lines = list[str]\ndef part_one(rows: Lines): return rows[1]")
    assert aoc(RUN).json[0]["answer"] == "20"


def test_watch_notices_a_package_that_was_missing(aoc, make):
    packages = make()
    aoc.answers("__import__('late').N", examples="#")
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect("(?s)ModuleNotFoundError.*run again")
        aoc.write("elsewhere/late.py", "N = 65")
        aoc.write(packages / "late.pth", str(aoc.folder / "elsewhere"))
        terminal.expect("send 65")


def test_an_answer_from_before_an_edit_inside_a_library_is_not_sent(aoc, site, make):
    packages = make()
    aoc.write(packages / "kit/__init__.py", "from kit.core import N")
    aoc.write(packages / "kit/core.py", "N = 165")
    aoc.answers("__import__('kit').N", examples="#")
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect("send 165")
        aoc.write(packages / "kit/core.py", "N = 65")
        terminal.type("s")
        terminal.expect("send 65")
    assert site.posts == []


@pytest.mark.usefixtures("any_worker")
def test_lazy_imports_and_a_missing_part_of_aocd_do_not_break_the_worker(aoc, make):
    make()
    aoc.env["PYTHON_LAZY_IMPORTS"] = "all"
    aoc.answers("__import__('aocd.transforms')", 2)
    one, two = aoc(RUN).json
    assert "aocd.transforms" in one["error"] and two["answer"] == "2"


def test_a_worker_that_has_waited_knows_no_module_called_aoc(aoc, make):
    make()
    aoc.answers(1, examples="#")
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect("send 1")
        time.sleep(0.2)
        aoc.answers("__import__('aoc')")
        terminal.expect("ModuleNotFoundError")
