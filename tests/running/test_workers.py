"""A worker's life on each system: how it starts, what it prints to, and that all of it ends."""

import os
import re
import signal
import sys
import time
from pathlib import Path

import pytest

from tests.support.systems import WINDOWS, is_gone, needs_posix
from tests.support.user import AS_ON_MACOS, eventually

RUN = "run 2023 2 --part 1 --json"
STUCK_IN_A_REGEX = """
    import os, re
    def part_one(text):
        print("worker", os.getpid(), "runner", os.getppid(), "end")
        re.match("(a+)+b", "a" * 99)
"""
STUCK_IN_A_POOL = """
    import multiprocessing, os, time
    def hang(_):
        print("child", os.getpid(), flush=True)
        time.sleep(100)
    def part_one(text):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            print("semaphore", pool._inqueue._rlock._semlock.name)
            pool.map(hang, [0])
"""


@pytest.fixture
def aoc(aoc):
    aoc.warm(2)
    return aoc


@pytest.fixture
def spawned(aoc):
    aoc.startup.append(AS_ON_MACOS)


def word_after(word, text):
    return re.search(rf"{word} (\S+)", text)[1]


@pytest.mark.usefixtures("any_worker")
def test_a_worker_stuck_in_a_regex_does_not_outlive_a_hang_up(aoc):
    aoc.day(STUCK_IN_A_REGEX)
    with aoc.terminal("run 2023 2") as terminal:
        terminal.expect("end")
        worker, runner = (int(word_after(each, terminal.text)) for each in ("worker", "runner"))
        os.kill(runner, signal.SIGTERM if WINDOWS else signal.SIGHUP)
        if not eventually(lambda: is_gone(worker)):
            os.kill(worker, 9)
            pytest.fail("the worker was left running")


@pytest.mark.usefixtures("any_worker")
@pytest.mark.parametrize(
    ("source", "sign", "line"), [(STUCK_IN_A_REGEX, "end", 5), (STUCK_IN_A_POOL, "child", 9)]
)
def test_ctrl_c_names_a_line_that_python_cannot_interrupt(aoc, source, sign, line):
    aoc.day(source)
    with aoc.terminal("run 2023 2") as terminal:
        terminal.expect(sign)
        time.sleep(0.3)  # to get past the print
        terminal.type("\x03")
        assert terminal.wait() == 130
    assert f'day02.py", line {line}, in part_one' in terminal.text
    assert "KeyboardInterrupt" not in terminal.text


@pytest.mark.usefixtures("any_worker")
def test_a_file_named_like_a_standard_module_does_not_reach_the_worker(aoc):
    aoc.answers(1)
    for name in "signal", "pickle", "typing":
        aoc.write(f"{name}.py", "raise SystemExit('not the standard one')")
    assert aoc(RUN).column("answer") == ["1"]


@pytest.mark.usefixtures("any_worker")
def test_a_time_out_ends_a_pool_at_once_and_without_a_word(aoc):
    aoc.day(STUCK_IN_A_POOL + "    def part_two(text): input('waiting')\n")
    with aoc.terminal("run 2023 2 --timeout", 5 if WINDOWS else 2) as terminal:
        terminal.expect(r"timed out(.|\n)*waiting")
        assert eventually(lambda: is_gone(word_after("child", terminal.text)))
        terminal.type("\n")
        assert terminal.wait() == 1 and "leaked" not in terminal.text


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists its semaphores")
@pytest.mark.usefixtures("spawned")
def test_a_pool_that_is_stopped_leaves_no_semaphore(aoc):
    aoc.day(STUCK_IN_A_POOL)
    with aoc.terminal("run 2023 2") as terminal:
        terminal.expect("child")
        semaphore = Path("/dev/shm/sem." + word_after("semaphore", terminal.text)[1:])
        assert semaphore.exists()
        terminal.type("\x03")
        terminal.wait()
    assert not semaphore.exists() and "leaked" not in terminal.text


@pytest.mark.usefixtures("any_worker")
def test_a_worker_has_the_runners_environment(aoc):
    aoc.answers("__import__('sys').executable")
    expected = aoc("-c", "import sys; print(sys.executable)", program="python").out.strip()
    assert os.path.dirname(aoc(RUN).json[0]["answer"]) == os.path.dirname(expected)


@pytest.mark.usefixtures("any_worker")
def test_what_a_child_prints_is_captured_whole_after_the_capture_was_emptied(aoc):
    aoc.warm(3)
    aoc.answers(3, day=3)
    source = """
        import subprocess
        def part_one(text):
            print("x" * 99)
            subprocess.run("echo said a", shell=True)
            return 1
    """
    aoc.day(source, "[[example]]\ninput = 'a'\npart_one = 2\n" * 2)
    done = aoc("run 2023 --part 1 --jobs 1")
    assert done.text.count(f"printed:\n    {'x' * 99}\n    said a\n") == 2


@pytest.mark.usefixtures("spawned")
def test_a_library_that_ends_a_spare_late_costs_no_answer(aoc):
    source = """
        import sys, time
        time.sleep(2 if "_NoAocd" in str(sys.meta_path) else 0)  # a spare is slower than the job
        import aocd
    """
    aoc.install("slow", "", {"slow.py": source})
    aoc.day("import slow\ndef part_one(text): return 1\ndef part_two(text): return 2")
    assert aoc("run 2023 2 --json").column("answer") == ["1", "2"]


@needs_posix("small limit on open files")
@pytest.mark.usefixtures("spawned")
def test_many_workers_do_not_use_up_the_open_files(aoc):
    aoc.startup.append("import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (24, 24))")
    aoc.warm(*range(1, 8))
    for day in range(1, 8):
        aoc.answers(1, 2, day=day)
    assert aoc("run 2023 --jobs 1 --json").column("answer") == ["1", "2"] * 7
