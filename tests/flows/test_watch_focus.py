"""Watch as a place to debug: what runs first, what waits, and the keys during a run."""

import re
import signal
import subprocess
import sys
import time

import pytest

from tests.support.systems import needs_posix
from tests.support.user import BELL_EXAMPLES, BELLS, SCRIPTS, eventually

WATCH = "watch 2023 2"
KEYS = r"\[r\] run again.*\n"
ANY_EXAMPLE = "[[example]]\ninput = '1'"
NO_EARLY_OFFER = "from aoc.flows import watch; watch._SLOW_PART = 60"  # however slow the machine
ENDLESS = """
    import os
    def spin():
        print("pid", os.getpid())
        while True:
            try: sum(range(10**4))
            except BaseException: pass
    def part_one(text): return spin()
"""


@pytest.fixture
def aoc(aoc):
    aoc.warm(2)
    return aoc


def next_run(terminal):
    """The text of the next run, up to its keys."""
    terminal.expect(r"── \d\d:")
    terminal.expect(KEYS)
    return terminal.text.rpartition("\n── ")[2]


def test_the_open_part_can_be_sent_while_the_solved_one_still_runs(aoc, site):
    site.user.stars[2023, 2] = 1
    aoc.write("days/y2023/day02.toml", "[[example]]\ninput = '1 2 4'\npart_two = 8\n")
    aoc.day(BELLS.replace("return sum(bells)", "print('noise'); __import__('time').sleep(60)"))
    with aoc.terminal(WATCH) as terminal:
        terminal.expect(r"\[s\] send 7000 for part two(.|\n)*Running .* part one, on your input")
        terminal.type("s")
        terminal.expect("is right")
        assert "noise" not in terminal.text.partition("is right")[0]
    assert site.posts == [(2, "7000")]


def test_the_solved_part_is_still_checked(aoc, site):
    aoc.startup.append(NO_EARLY_OFFER)
    site.user.stars[2023, 2] = 1
    aoc.day(BELLS.replace("sum(bells)", "min(sum(bells), 60)"), BELL_EXAMPLES)
    with aoc.terminal(WATCH) as terminal:
        assert re.search(r"your input part two(.|\n)*60 .*wrong, expected 65", next_run(terminal))


def test_the_input_waits_for_a_failing_example_until_i(aoc):
    aoc.answers("print('seen', len(text)) or 1", examples=BELL_EXAMPLES)
    with aoc.terminal(WATCH) as terminal:
        run = next_run(terminal)
        assert "seen 5" in run and "seen 8" not in run and "Press i" in run
        terminal.type("i")
        assert re.search(r"seen 8(.|\n)*\[f\] send 1", next_run(terminal))
        aoc.answers("print('seen', len(text)) or 2")
        assert "seen 8" not in next_run(terminal)


def test_nothing_is_said_to_wait_for_a_part_that_is_not_open_yet(aoc):
    aoc.answers("sum(map(int, text.split()))", examples=BELL_EXAMPLES)
    with aoc.terminal(WATCH) as terminal:
        run = next_run(terminal)
        assert "send 65" in run and "Press i" not in run


def test_the_other_parts_input_does_not_bury_a_failing_example(aoc):
    source = "def parse(text): print('seen', len(text))\npart_one = part_two = lambda parsed: 1"
    aoc.day(source, "[[example]]\ninput = 'x'\npart_one = 7")
    with aoc.terminal(WATCH) as terminal:
        run = next_run(terminal)
        assert "seen 1" in run and "seen 8" not in run and "your input part two  1" in run


def test_keys_and_options_choose_the_examples_or_one_part(aoc):
    def rows(terminal):
        return re.findall(r"(example|your input) (?:1  )?part (\w+)", next_run(terminal))

    aoc.startup.append(NO_EARLY_OFFER)
    aoc.day(examples=BELL_EXAMPLES)
    with aoc.terminal(WATCH, "--example", "--part", 2) as terminal:
        assert rows(terminal) == [("example", "two")]
        terminal.type("e")
        assert rows(terminal) == [("example", "two"), ("your input", "two")]
        terminal.type("1")
        assert rows(terminal) == [("example", "one"), ("your input", "one")]
        terminal.type("1")
        assert len(rows(terminal)) == 4


def test_the_input_is_previewed_and_no_line_breaks_inside_a_word(aoc, site):
    aoc.env["TERM"] = "dumb"  # so that no live line adds to a row
    aoc.warm(2, text="x" * 500 + "\n\x1b[2J\n" + "3\n" * 8)
    aoc.answers(1, examples="[[example]]\ninput = '1'\npart_one = 123456789012345678901234567")
    with aoc.terminal(WATCH, columns=80) as terminal:
        terminal.expect(
            r"10 lines, 522 bytes:\n.*2023_02_input.txt\n  x{76}…\n  \\x1b\[2J\n(  3\n){3}Your day"
        )
        run = next_run(terminal)
    assert "\n    123456789012345678901234567" in run
    assert max(map(len, run.splitlines())) < 80


@pytest.mark.usefixtures("any_worker")
def test_a_hang_is_named_and_r_and_q_work_during_it(aoc):
    aoc.day(ENDLESS, ANY_EXAMPLE)
    with aoc.terminal(WATCH) as terminal:
        terminal.expect("Running 2023 day 2, part one, on example 1 for 0")
        terminal.type("r")
        terminal.expect(r"── \d\d:(.|\n)*pid")
        terminal.type("q")
        assert terminal.wait() == 0
        assert terminal.modes == terminal.modes_at_start
        # The bottom row was fenced off for the live line, and is given back.
        assert terminal.raw.rfind(b"\x1b[r") > terminal.raw.rfind(b"\x1b[1;23r") > 0


@pytest.mark.usefixtures("any_worker")
def test_ctrl_c_shows_the_users_frames_in_a_run(aoc):
    aoc.day(ENDLESS)
    with aoc.terminal("run 2023 2") as terminal:
        terminal.expect("pid")
        terminal.type("\x03")
        assert terminal.wait() == 130
        assert re.findall(r'File "(.*)", line \d+, in (\w+)', terminal.text) == [
            ("days/y2023/day02.py", "part_one"),
            ("days/y2023/day02.py", "spin"),
        ]


@pytest.mark.usefixtures("any_worker")
@pytest.mark.parametrize("stop", ["breakpoint()", "__import__('pdb').set_trace()", "1 / 0"])
def test_the_debugger_has_the_keyboard_and_watch_gets_it_back(aoc, stop):
    aoc.day(f"def part_one(text):\n    req = 41\n    {stop}\n    return 7", BELL_EXAMPLES)
    with aoc.terminal(WATCH, "--pdb") as terminal:
        terminal.expect(r"\(Pdb\)")
        for key in "p req + 1\n":
            terminal.type(key)
            time.sleep(0.02)
        terminal.expect(r"p req \+ 1\s*\n\r?42\n.*\(Pdb\)")
        asks_first = "set_trace" in stop and sys.version_info >= (3, 14)
        terminal.type("q\ny\n" if asks_first else "q\n")
        terminal.expect(KEYS)
        terminal.type("q")
        assert terminal.wait() == 0
        assert terminal.modes == terminal.modes_at_start


def state_of(pid):
    return subprocess.check_output(["ps", "-o", "stat=", "-p", str(pid)], text=True)[0]


@needs_posix("Ctrl-Z")
def test_ctrl_z_stops_the_solver_and_the_keys_work_after_it(aoc):
    aoc.day(ENDLESS, ANY_EXAMPLE)
    with aoc.terminal(WATCH) as terminal:
        terminal.expect(r"pid \d+\n")
        solver = re.search(r"pid (\d+)", terminal.text)[1]
        terminal.type("\x1a")
        assert eventually(lambda: state_of(solver) == state_of(terminal.process.pid) == "T")
        assert terminal.modes == terminal.modes_at_start
        terminal.process.send_signal(signal.SIGCONT)
        assert eventually(lambda: state_of(solver) != "T")
        terminal.type("q")
        assert terminal.wait() == 0


def test_watch_outlasts_odd_files_and_a_day_that_has_no_part_yet(aoc):
    aoc.write("aoc.toml", "")
    aoc.write("2023/day02.py", BELLS)
    with aoc.terminal(WATCH) as terminal:
        next_run(terminal)
        aoc.write("2023/caf\udce9.txt" if sys.platform == "linux" else "2023/café.txt", "")
        aoc.write("2023/day02.py", "# about to be rewritten")
        assert "error" in next_run(terminal)
        terminal.type("r")
        assert "error" in next_run(terminal) and not (aoc.folder / "days").exists()
        aoc.write("aoc.toml", "submit =")
        assert "not valid TOML" in next_run(terminal)
        aoc.write("2023/day02.py", "import later\ndef part_one(text): return later.N")
        assert "not valid TOML" in next_run(terminal)
        aoc.write("aoc.toml", "# mended")
        assert "ModuleNotFoundError" in next_run(terminal)
        aoc.write("2023/later.py", "N = 12")
        terminal.expect("example 1  part one  12")


def test_endless_recursion_is_reported_from_its_innermost_frames(aoc):
    aoc.day("import sys\nsys.setrecursionlimit(10**5)\ndef part_one(text): return part_one(text)")
    [result] = aoc("run 2023 2 --part 1 --json").json
    assert result["error"].startswith("RecursionError")
    assert re.search(r"\(9\d{4} earlier calls are not shown\)", result["traceback"])


@pytest.mark.parametrize(
    "streams", [">&-", "2>&-", "<&-", ">&- 2>&- <&-", ">/dev/full", "2>/dev/full"]
)
@needs_posix("such redirections")
def test_closed_or_full_streams_give_no_traceback(aoc, streams):
    aoc.day("import os\ndef part_one(text): return open('ran', 'w').write('x')")
    done = aoc(
        "-c",
        f'import os; os.system("{SCRIPTS}/aoc run 2023 2 {streams}; echo status $?")',
        program="python",
    )
    assert "Traceback" not in done.text and (aoc.folder / "ran").exists()
    assert f"status {int(streams == '>/dev/full')}" in done.out


@needs_posix("stty")
def test_a_pagers_modes_are_left_to_it(aoc):
    aoc.day(
        "import os, time\ndef part_one(text):\n    while not os.path.exists('go'): time.sleep(0.01)"
    )
    # The pager takes the terminal before aoc starts, and gives it back before aoc ends.
    pager = "(sleep 0.5; stty echo </dev/tty; touch go; cat)"
    line = f"stty -echo; {SCRIPTS}/aoc run 2023 2 | {pager}"
    with aoc.terminal("-c", f"import os; os.system({line!r})", program="python") as terminal:
        assert terminal.wait() == 0
        assert terminal.modes == terminal.modes_at_start


def test_keys_work_again_once_the_debugger_has_let_go(aoc):
    aoc.day("def part_one(text):\n    breakpoint()\n    while True: pass", ANY_EXAMPLE)
    with aoc.terminal(WATCH) as terminal:
        terminal.expect(r"\(Pdb\)")
        terminal.type("c\n")
        terminal.expect(r"Running .* for (.|\n)*Running")
        terminal.type("q")
        assert terminal.wait() == 0


def test_a_solver_that_is_stopped_does_not_leave_the_cursor_hidden(aoc):
    aoc.day("def part_one(text):\n    print('\\x1b[?25lhidden')\n    while True: pass")
    with aoc.terminal("run 2023 2") as terminal:
        terminal.expect("hidden")
        terminal.type("\x03")
        assert terminal.wait() == 130
        assert terminal.raw.rfind(b"\x1b[?25h") > terminal.raw.rfind(b"\x1b[?25l")


def test_i_reaches_the_input_though_an_example_hangs(aoc):
    aoc.answers("65 if '35' in text else __import__('time').sleep(60)", examples=ANY_EXAMPLE)
    with aoc.terminal(WATCH) as terminal:
        terminal.expect("Running")
        terminal.type("i")
        terminal.expect(r"your input part one  65(.|\n)*Running .* on example 1")
        assert "[s]" not in terminal.text
