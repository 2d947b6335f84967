"""A library is imported once for a run and not again after a save, whichever library it is."""

import os
import shutil
import time

import pytest

from tests.support.user import PACKAGE

RUN = "run 2023 2 --json"
EXAMPLES = "[[example]]\ninput = 'a'\n" * 3
# Each import leaves a mark, and a part tells whether its own job had to wait for one.
LIBRARY = """
    import os, sys
    with open(os.environ["MARKS"], "a") as marks: marks.write("x")
    print("loading")
    VALUE = os.environ.get("MODE", "plain")
"""
DAY = """
    import sys
    was_ready = "heavy" in sys.modules
    import heavy
    def part_one(text): return "ready" if was_ready else "cold"
    def part_two(text): return part_one(text)
"""


@pytest.fixture
def aoc(aoc):
    aoc.warm(2)
    aoc.env["MARKS"] = str(aoc.write("marks", ""))
    return aoc


def install(aoc, source=LIBRARY):
    aoc.install("heavy", "", {"heavy.py": source})


@pytest.mark.usefixtures("any_worker")
def test_only_the_first_example_waits_for_a_library(aoc):
    install(aoc)
    aoc.day(DAY, EXAMPLES)
    done = aoc(RUN)
    assert done.column("answer") == ["cold", *["ready"] * 7] and done.err.count("loading") == 1


@pytest.mark.usefixtures("any_worker")
def test_a_save_waits_for_no_library_until_that_changes(aoc):
    install(aoc)
    aoc.day(DAY, EXAMPLES)
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect("run again")
        aoc.day(DAY.replace('"ready"', "heavy.VALUE"))
        terminal.expect(r"example 1  part one  plain(.|\n)*run again")
        (aoc.home.parent / "packages/heavy.py").write_text("VALUE = 'upgraded'")
        terminal.expect("your input part one  upgraded")


def test_a_library_that_leaves_a_thread_running_is_never_forked_after(aoc):
    source = """
        import queue, threading
        jobs, done = queue.Queue(), queue.Queue()
        threading.Thread(target=lambda: done.put(jobs.get()), daemon=True).start()
    """
    install(aoc, source)
    day = """
        import heavy, numpy
        def part_one(text): heavy.jobs.put(1); return heavy.done.get(timeout=2)
        part_two = part_one
    """
    aoc.day(day)
    assert aoc(RUN).column("answer") == ["1", "1"]


@pytest.mark.usefixtures("any_worker")
def test_a_variable_that_the_day_sets_first_reaches_the_library(aoc):
    install(aoc)
    day = """
        import os
        os.environ["MODE"] = "mine"
        import heavy
        def part_one(text): return heavy.VALUE
        def part_two(text): return heavy.VALUE
    """
    aoc.day(day)
    assert aoc(RUN).column("answer") == ["mine", "mine"]


def test_another_days_library_does_not_hide_a_helper(aoc):
    install(aoc)
    aoc.warm(2, year=2022)
    aoc.day("import heavy\ndef part_one(text): return heavy.VALUE", year=2022)
    aoc.day("import heavy\ndef part_one(text): return heavy.VALUE")
    aoc.write("days/y2023/heavy.py", "VALUE = 'helper'")
    assert aoc("run all --part 1 --jobs 1 --json").column("answer") == ["plain", "helper"]


def test_an_installed_solver_that_solves_on_import_is_no_library(aoc):
    modules = {
        "elf.py": "def solve(year, day, data):\n    import q\n    return q.ANSWER, None",
        "q.py": "import numpy\nANSWER = open('input.txt').read()",
    }
    aoc.install("elf", "[adventofcode.user]\nelf = elf:solve\n", modules)
    aoc.write("input.txt", "a stray input")
    for day in 1, 2, 3:
        aoc.warm(day, text=f"text{day}")
    done = aoc("run 2023 1-3 --solver elf --part 1 --jobs 1 --json")
    assert done.column("answer") == ["text1", "text2", "text3"]


def test_an_installed_helper_that_imports_aocd_is_loaded_by_each_job(aoc):
    install(aoc, "import aocd")
    aoc.day(DAY)
    assert aoc(RUN).column("answer") == ["cold", "cold"]


def test_each_fork_draws_random_numbers_of_its_own(aoc):
    draw = "numpy.random.randint(2**31 - 1)"
    aoc.day(f"import numpy.random\npart_one = part_two = lambda text: {draw}", EXAMPLES)
    assert len(set(aoc(RUN).column("answer"))) == 8


def test_watch_notices_a_package_that_is_installed_again(aoc):
    packages = aoc.write("env/site-packages/kit/__init__.py", "from kit.core import N").parents[1]
    aoc.write("env/site-packages/kit/core.py", "N = 64")
    aoc.env["PYTHONPATH"] = os.pathsep.join([os.environ["PYTHONPATH"], str(packages)])
    aoc.answers("__import__('kit').N", examples=EXAMPLES)
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect("send 64")
        aoc.write("env/site-packages/kit/core.py", "N = 650")
        aoc.write("env/site-packages/kit-2.dist-info/METADATA", "")
        terminal.expect("send 650")


def test_a_library_that_is_installed_beside_aoc_is_not_imported_again(aoc):
    once = "import sys; sys.once = 1 / ('once' not in vars(sys))"  # as numpy insists
    packages = aoc.write("env/site-packages/once.py", once).parent
    shutil.copytree(PACKAGE, packages / "aoc")
    aoc.env["PYTHONPATH"] = os.pathsep.join([os.environ["PYTHONPATH"], str(packages)])
    aoc.answers("__import__('once') and 64", examples=EXAMPLES)
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect("send 64")
        time.sleep(0.5)  # for the spare workers to get ready
        aoc.answers("__import__('once') and 65")
        terminal.expect("send 65|error")
        assert "send 65" in terminal.text and "error" not in terminal.text


def test_a_day_that_is_installed_is_still_imported_anew(aoc):
    plugin = """
        import pathlib
        from aoc.plugins import Puzzle, Solution
        path = pathlib.Path(__file__).parent / "theirs" / "two.py"
        def aoc_solvers(): return [Solution("theirs", Puzzle(2023, 2), path)]
    """
    aoc.install("theirs", "[aoc]\ntheirs = plugin\n", {"plugin.py": plugin})
    day = aoc.home.parent / "packages/theirs/two.py"
    aoc.write(day, "seen = []\ndef part_one(text): return seen.append(1) or len(seen)")
    aoc.write(day.with_suffix(".toml"), EXAMPLES)
    assert aoc(RUN, "--solver", "theirs", "--part", 1).column("answer") == ["1"] * 4
