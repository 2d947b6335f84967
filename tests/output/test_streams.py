"""Keys and streams, where a Windows console differs from a POSIX terminal. Each runs on both."""

import os
import time

import pytest

from tests.support.systems import WINDOWS, windows_only
from tests.support.user import BELL_EXAMPLES, BELLS

KEYS = r"\[r\] run again.*\n"
CTRL_LEFT = "\x1b[1;5D"
REPORT_OPENS = """
import sys
sys.addaudithook(lambda event, on: event == "open" and "day02" in str(on[0]) and print("opens"))
"""
CHATTY = """
    import sys
    def part_one(text):
        print("out é★")
        print("err é★", file=sys.stderr)
        return sum(map(int, text.split()))
"""


@pytest.fixture
def aoc(aoc):
    aoc.warm(2)
    return aoc


def test_a_key_that_ends_in_s_and_a_paste_send_nothing(aoc, site):
    aoc.day(BELLS, BELL_EXAMPLES)
    with aoc.terminal("watch 2023 2 --part 1") as terminal:
        terminal.expect(r"\[s\] send 65(.|\n)*" + KEYS)
        for keys in CTRL_LEFT, "some bells", "à":
            terminal.type(keys)
            time.sleep(0.3)
        terminal.type("q")
        assert (terminal.wait(), site.posts) == (0, [])


@pytest.mark.usefixtures("any_worker")
def test_prints_are_captured_once_and_unharmed_at_a_terminal(aoc):
    aoc.warm(3)
    aoc.answers(1, day=3)
    aoc.day(CHATTY, "[[example]]\ninput = '1'\npart_one = 2")
    with aoc.terminal("run 2023 --part 1") as terminal:
        terminal.wait()
    assert "printed:\n    out é★\n    err é★\n" in terminal.text and "Error" not in terminal.text


@pytest.mark.parametrize("command", ["bench 2023 2", "submit 2023 2 1 65"])
def test_a_day_that_prints_can_be_timed_and_checked_at_a_terminal(aoc, command):
    aoc.startup.append("from aoc.flows import timing; timing.MOST_RUNS = 1")
    aoc.day(CHATTY, BELL_EXAMPLES)
    with aoc.terminal(command) as terminal:
        assert terminal.wait() == 0 and "é★" not in terminal.text


@pytest.mark.usefixtures("any_worker")
def test_a_library_that_prints_and_keeps_a_stream_works_at_a_terminal(aoc):
    aoc.install("loud", "", {"loud.py": "import sys; print('hello'); LOG = sys.stderr"})
    aoc.day("""
        import sys
        was_ready = "loud" in sys.modules
        import loud
        def part_one(text): return 1
        def part_two(text): return print("logged é", file=loud.LOG) or f"ready={was_ready}"
    """)
    with aoc.terminal("run 2023 2 --no-submit") as terminal:
        terminal.expect(r"logged é(.|\n)*ready=True")


@pytest.mark.usefixtures("any_worker")
def test_ctrl_c_in_an_idle_watch_prints_nothing(aoc):
    aoc.day(BELLS, BELL_EXAMPLES)
    with aoc.terminal("watch 2023 2 --example") as terminal:
        terminal.expect(KEYS)
        time.sleep(2 if WINDOWS else 0.3)  # the spare workers start
        terminal.type("\x03")
        assert terminal.wait() == 130
    assert terminal.text.rpartition("[q] quit")[2].strip("\n\r ^C") == ""


def test_the_null_device_is_no_terminal(aoc):
    aoc.answers("__import__('time').sleep(0.6) or 65")
    with open(os.devnull, "r+b") as null:
        with aoc.start("run 2023 2 --part 1", stdin=null, stderr=null) as process:
            assert b"part one  65" in process.stdout.read() and process.wait() == 0
        check = "from aoc.output import terminal as t; exit(t.has_keyboard())"
        with aoc.start("-c", check, program="python", stdin=null) as process:
            assert process.wait() == 0


@pytest.mark.parametrize(
    "command", ["list", "input 2023 2", "run 2023 2", "run 2023 2 --json --no-submit"]
)
def test_a_closed_pipe_ends_it_quietly(aoc, command):
    aoc.day()
    reading, writing = os.pipe()
    os.close(reading)
    with aoc.start(command, stdout=writing) as process:
        os.close(writing)
        assert (process.stderr.read(), process.wait()) == (b"", 1)


@windows_only
def test_it_runs_without_any_standard_streams(aoc):
    aoc.answers("print('unseen') or open('ran', 'w').write('x')")
    closed = dict.fromkeys(("stdin", "stdout", "stderr"))
    with aoc.start("-m aoc run 2023 2", program="pythonw", **closed) as process:
        assert process.wait() == 0 and (aoc.folder / "ran").exists()


@windows_only
def test_an_idle_watch_seldom_opens_a_file_since_an_editor_could_not_replace_it(aoc):
    aoc.startup.append(REPORT_OPENS)
    aoc.day(BELLS, BELL_EXAMPLES)
    with aoc.terminal("watch 2023 2 --example") as terminal:
        terminal.expect(KEYS)
        time.sleep(1)
        terminal.type("q")
        terminal.wait()
    assert "opens" in terminal.text and terminal.text.rpartition("[q] quit")[2].count("opens") < 10


@windows_only
def test_a_folder_entered_in_another_case_gives_short_paths(aoc):
    aoc.answers("1 / 0")
    aoc.folder /= "DAYS"
    assert 'File "y2023/day02.py"' in aoc("run 2023 2 --part 1").out
