"""The guarantees that a day gets, with both ways of starting a worker."""

import os
import py_compile

import pytest

from tests.support.systems import BRIEF
from tests.support.user import BELL_EXAMPLES, eventually, is_gone

pytestmark = pytest.mark.usefixtures("any_worker")
RUN = "run 2023 2 --input - --json"
CHILD_THEN_HANG = """
import os, pathlib, subprocess, sys
def part_one(text):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
    pathlib.Path("pids.tmp").write_text(f"{os.getpid()} {child.pid} {os.getppid()}")
    os.replace("pids.tmp", "pids")
    while True: pass
"""


def test_the_text_is_clean_but_keeps_its_spaces(aoc):
    aoc.answers("text.encode().hex()")
    answer = aoc(RUN, stdin="\ufeff  a \r\n\r\nb \r\n\r\n").json[0]["answer"]
    assert bytes.fromhex(answer) == b"  a \n\nb "


def test_each_part_gets_a_fresh_parse(aoc):
    aoc.day("""
        def parse(text): return text.split()
        def part_one(words): return words.pop()
        def part_two(words): return words.pop()
    """)
    assert aoc(RUN, stdin="a b").column("answer") == ["b", "b"]


def test_no_state_carries_from_an_example_to_the_input(aoc):
    aoc.warm(2)
    aoc.write("helper.py", "seen = []")
    source = """
        import functools, helper
        @functools.cache
        def total(): return sum(helper.seen)
        def part_one(text):
            helper.seen += map(int, text.split())
            return total()
    """
    aoc.day(source, BELL_EXAMPLES)
    assert aoc("run 2023 2 --part 1 --json").column("answer") == ["7", "65"]


@pytest.mark.parametrize(
    ("imports", "place"),
    [
        ("", "globals()"),
        ("import collections as c", "(c.Counter.__dict__.get('s') or stash(c.Counter))"),
        ("", "__builtins__"),
        ("import os", "os.environ"),
        ("import installed", "installed.STATE"),
        ("import shared_with_a_plugin", "shared_with_a_plugin.STATE"),
    ],
)
def test_state_does_not_carry_wherever_it_is_kept(aoc, imports, place):
    aoc.install("installed", "", {"installed.py": "STATE = {}"})
    aoc.write("shared_with_a_plugin.py", "STATE = {}")
    aoc.write("aoc_plugins.py", "import installed, shared_with_a_plugin")
    source = f"""
        {imports}
        def stash(holder): holder.s = {{}}; return holder.s
        def part_one(text): return {place}.setdefault("first", text)
        def part_two(text): return part_one(text + "2")
    """
    aoc.warm(2, text="b")
    aoc.day(source, "[[example]]\ninput = 'a'\npart_one = 'a'")
    assert aoc("run 2023 2 --json").column("answer") == ["a", "b", "b2"]


def test_only_the_examples_of_one_day_share_a_process(aoc):
    aoc.warm(2, 3)
    for day in 2, 3:
        pid = "__import__('os').getpid()"
        aoc.answers(pid, pid, day=day, examples="[[example]]\ninput = 'a'\n" * 2)
    pids = aoc("run 2023 --jobs 1 --json").column("answer")
    assert [pids.count(pid) for pid in dict.fromkeys(pids)] == [4, 1, 1, 4, 1, 1]


def test_a_library_in_the_days_own_folder_is_not_imported_twice(aoc):
    packages = aoc.write(
        "env/site-packages/once.py", "import sys; sys.once = 1 / ('once' not in vars(sys))"
    ).parent
    aoc.env["PYTHONPATH"] = os.pathsep.join([os.environ["PYTHONPATH"], str(packages)])
    aoc.write("aoc.toml", "year = 2023")
    aoc.write("day02.py", "import once, numpy\ndef part_one(text): return numpy.int8(text)")
    aoc.write("day02.toml", "[[example]]\ninput = '5'\n" * 2)
    assert aoc("run 2023 2 --example --part 1 --json").column("answer") == ["5", "5"]


def test_an_edit_of_equal_length_in_the_same_second_takes_effect(aoc):
    for value in "1", "2", "3":
        files = [
            aoc.write("days/y2023/helper.py", f"VALUE = {value}"),
            aoc.answers(value, "__import__('helper').VALUE"),
        ]
        for path in files:
            os.utime(path, (1e9, 1e9))
            if value == "1":
                py_compile.compile(path)  # as an editor or a script would leave behind
        assert aoc(RUN).column("answer") == [value, value]


def test_imports_and_pools_work_as_in_a_script(aoc):
    aoc.write("days/shared.py", "A = 100")
    aoc.write("days/y2023/near.py", "B = 20")
    aoc.write("days/y2023/sibling.py", "C = 3")
    aoc.day("""
        import multiprocessing
        from ..shared import A
        from . import near
        import sibling
        def add(n): return n + A + near.B + sibling.C
        def on(method):
            with multiprocessing.get_context(method).Pool(1) as pool:
                return pool.map(add, [0])[0]
        def part_one(text): return on("spawn")
        def part_two(text): return on(None)
        if __name__ == "__main__": raise SystemExit("ran as main")
    """)
    assert aoc(RUN).column("answer") == ["123", "123"]


def test_a_crash_keeps_the_other_answer_and_shows_only_the_users_frames(aoc):
    aoc.answers("__import__('json').loads('{')", 2)
    done = aoc("run 2023 2 --input -")
    assert done.status == 1 and "part two  2 " in done.out
    frames = [line.strip() for line in done.out.splitlines() if "File" in line]
    assert frames == ['File "days/y2023/day02.py", line 2, in part_one']


@pytest.mark.parametrize(
    ("expression", "error"),
    [
        ("exit(3)", "SystemExit: 3"),
        ("__import__('os')._exit(0)", "the solver exited with status 0"),
        ("__import__('faulthandler')._sigsegv()", "days/y2023/day02.py:2, in part_one"),
    ],
)
def test_a_part_that_ends_its_process_spares_the_other(aoc, expression, error):
    aoc.answers(expression, 2)
    one, two = aoc(RUN, "--timeout", 30).json
    assert (one["status"], two["answer"]) == ("error", "2") and error in one["error"]


def test_a_time_out_stops_a_runaway_regex_and_names_the_line(aoc):
    aoc.folder /= "Noël 雪"
    aoc.answers("__import__('re').match('(a+)+b', 'a' * 99)", 2)
    one, two = aoc(RUN, "--timeout", BRIEF).json
    assert one["error"] == f"timed out after {BRIEF} s at days/y2023/day02.py:2, in part_one"
    assert (one["status"], two["answer"]) == ("timeout", "2")


@pytest.mark.parametrize("ending", ["time-out", "Ctrl-C", "kill"])
def test_no_process_is_left_behind(aoc, ending):
    aoc.warm(2)
    aoc.day(CHILD_THEN_HANG)
    with aoc.terminal("run 2023 2 --timeout", int(ending == "time-out")) as terminal:
        assert eventually((aoc.folder / "pids").exists)
        *solvers, runner = (aoc.folder / "pids").read_text().split()
        if ending == "kill":
            os.kill(int(runner), 9)
        elif ending == "Ctrl-C":
            terminal.type("\x03")
        assert abs(terminal.wait()) == {"time-out": 1, "Ctrl-C": 130, "kill": 9}[ending]
        assert eventually(lambda: all(map(is_gone, solvers)))


@pytest.mark.parametrize("stop", ["breakpoint()", "import pdb; pdb.set_trace()"])
def test_the_debugger_stops_in_the_solver_and_disarms_the_time_out(aoc, stop):
    aoc.day(f"def part_one(text):\n    secret = 41\n    {stop}\n    return 7", BELL_EXAMPLES)
    with aoc.terminal("run 2023 2 --example --part 1 --timeout 1") as terminal:
        terminal.expect(r"\(Pdb\)")
        terminal.type("__import__('time').sleep(1.1) or secret + 1\n")
        terminal.expect(r"42\n.*\(Pdb\)")
        terminal.type("c\n")
        terminal.expect("right")
        assert terminal.wait() == 0


def test_prints_come_in_order_with_the_rows(aoc):
    aoc.answers("print('first') or 1", "print('second') or 2")
    out = aoc("run 2023 2 --input -").out
    assert out.index("first") < out.index("part one") < out.index("second") < out.index("part two")


def test_params_go_to_the_functions_that_name_them(aoc):
    source = """
        def parse(text, *, base=10): return int(text, base)
        def part_one(number): return number
        def part_two(number, *, steps=64): return number * steps
    """
    example = (
        "[[example]]\ninput = '11'\npart_one = 3\npart_two = 18\nparams = {base = 2, %s = 6}\n"
    )
    aoc.day(source, example % "steps" + example % "stepps")
    done = aoc("run 2023 2 --example --json")
    assert done.column("status") == ["right", "right", "error", "error"]
    assert "'stepps'. Did you mean 'steps'?" in done.json[2]["error"]


def test_a_syntax_error_is_shown_once_with_its_line(aoc):
    aoc.day("def part_one(text):\n    return (", BELL_EXAMPLES * 2)
    done = aoc("run 2023 2 --example")
    assert done.status == 1 and done.out.count('File "days/y2023/day02.py", line 2') == 1
    assert done.out.count("File") == 1


def test_a_day_never_holds_the_token(aoc):
    aoc.answers(
        "print(__import__('os').environ) or 1",
        "print(__import__('aocd').data, __import__('os').environ) or 2",
    )
    done = aoc("run 2023 2 --json")  # which fails if the token shows
    assert done.column("answer") == ["1", "2"] and "'AOC_SESSION': 'placeholder'" in done.err
