"""Ways in which a stale or unchecked answer could be sent, or a solution could reach the site."""

import json
import shlex
import subprocess
import sys
import time

import pytest

from tests.support.systems import needs_program
from tests.support.user import BELL_EXAMPLES, BELLS, eventually

SUBMIT = "run 2023 2 --part 1 --submit"
PYTHON = shlex.quote(sys.executable)


@pytest.fixture
def aoc(aoc):
    aoc.warm(2)
    return aoc


def command(aoc, source, run="{file}"):
    run = json.dumps(f"{PYTHON} {run}")
    aoc.write(
        "aoc.toml",
        f"solver = 'x'\nyear = 2023\n[solvers.x]\nfiles = 'src/bin/{{day:02}}.rs'\nrun = {run}",
    )
    aoc.write("src/bin/02.rs", source)


def test_a_command_follows_its_languages_files_but_not_other_days_or_build_products(aoc, site):
    command(aoc, "exec(open('src/lib.rs').read())\nprint(sum(map(int, open(0))) + MORE)")
    for name in "src/lib.rs", "src/bin/03.rs", "target/made.rs":
        aoc.write(name, "MORE = 1")
    aoc.write("src/bin/02.toml", "#")
    with aoc.terminal("watch 2023 2 --solver x") as terminal:
        terminal.expect("send 66")
        aoc.write("src/bin/03.rs", "")
        aoc.write("target/made.rs", "")
        time.sleep(0.3)
        aoc.write("src/lib.rs", "MORE = 0")
        terminal.expect("send 65")
        assert terminal.text.count("send 66") == 1


def test_a_command_follows_another_day_that_it_names(aoc):
    command(aoc, "exec(open('src/bin/' + '03' + '.rs').read())\nprint(len(open(0).read()) + MORE)")
    aoc.write("src/bin/03.rs", "MORE = 1")
    aoc.write("src/bin/02.toml", "#")
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect("send 10")
        aoc.write("src/bin/03.rs", "MORE = 56")
        terminal.expect("send 65")


MEMO = """
    import os, sys, tempfile
    if not os.path.exists(memo := {}):
        open(memo, "w").write(sys.stdin.read())
    first, *_ = map(int, open(memo))
    print("Part 1:", first + sum(map(int, (sys.stdin.read() or open(memo).read()).split()[1:])))
"""


@pytest.mark.parametrize("name", ["memo.rst", ".memo", ".cache/deep/memo", "target/memo"])
def test_what_a_commands_example_wrote_needs_a_question_until_it_is_gone(aoc, site, name):
    command(aoc, MEMO.format(repr(name)))
    aoc.write(".cache/deep/other", "")
    aoc.write("target/other", "")
    aoc.write("src/bin/02.toml", BELL_EXAMPLES)
    assert aoc("run 2023 2 --part 1 --example").status == 0
    assert f"an example has written {name}" in aoc(SUBMIT).err and site.posts == []
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect(f"Take care: an example has written {name}")
    (aoc.folder / name).unlink()
    aoc.write("src/bin/02.rs", "print('Part 1:', sum(map(int, open(0))))")
    assert (aoc(SUBMIT).status, site.posts) == (0, [(1, "65")])


@pytest.mark.parametrize(
    ("words", "ending"),
    [("test", ""), ("run 2023 2 --example --timeout 2", "__import__('time').sleep(100)")],
)
def test_so_it_does_however_the_example_was_run(aoc, site, words, ending):
    command(aoc, MEMO.format("'memo'") + f"    {ending}")
    aoc.write("src/bin/02.toml", BELL_EXAMPLES)
    aoc(words)
    command(aoc, MEMO.format("'memo'"))
    assert "an example has written memo" in aoc(SUBMIT).err and site.posts == []


def test_so_it_does_if_a_save_stopped_the_example(aoc, site):
    command(aoc, MEMO.format("'memo'") + "    __import__('time').sleep(100)")
    aoc.write("src/bin/02.toml", BELL_EXAMPLES)
    with aoc.terminal("watch 2023 2") as terminal:
        assert eventually(lambda: (memo := aoc.folder / "memo").exists() and memo.read_text())
        command(aoc, MEMO.format("'memo'"))
        terminal.expect("Take care: an example has written memo")


def test_so_does_what_it_wrote_in_the_home_folder(aoc, site):
    aoc.env |= dict.fromkeys(("HOME", "USERPROFILE"), str(aoc.home.parent))
    command(aoc, MEMO.format("os.path.expanduser('~/memo')"))
    aoc.write("src/bin/02.toml", BELL_EXAMPLES)
    assert aoc("run 2023 2 --part 1 --example").status == 0
    assert "an example has written" in aoc(SUBMIT).err and site.posts == []


def test_so_does_what_c_code_wrote_outside_the_workspace(aoc, site):
    source = f"""
        import io, os
        def part_one(text):
            if not os.path.exists(memo := {str(aoc.home.parent / "memo")!r}):
                io.FileIO(memo, "w").write(text[:1].encode())
            return int(open(memo).read()) + sum(map(int, text.split()[1:]))
    """
    aoc.day(source, BELL_EXAMPLES)
    assert "an example has written" in aoc(SUBMIT).err and site.posts == []


def test_so_does_a_file_that_changed_while_a_command_ran(aoc, site):
    source = """
        numbers = [*map(int, open(0))]
        print("Part 1:", sum(numbers) + int(open("mo" + "re").read()))
        if numbers[0] == 10:
            open("mo" + "re", "w").write("1")
    """
    command(aoc, source)
    aoc.write("more", "0")
    aoc.write("src/bin/02.toml", BELL_EXAMPLES)
    assert "more changed during the run" in aoc(SUBMIT).err and site.posts == []


def test_a_source_that_is_saved_during_an_example_is_no_trace_of_it(aoc, site):
    source = """
        import os
        if os.path.getsize("lib.rs") == 0:
            open("lib.rs", "w").write("saved")
        print("Part 1:", sum(map(int, open(0))))
    """
    command(aoc, source)
    aoc.write("lib.rs", "")
    aoc.write("src/bin/02.toml", BELL_EXAMPLES)
    assert (aoc(SUBMIT).status, site.posts) == (0, [(1, "65")])


def test_nor_is_the_file_that_takes_our_output(aoc, site):
    aoc.answers("print(text) or sum(map(int, text.split()))", examples=BELL_EXAMPLES)
    with (aoc.folder / "log.txt").open("w") as log, aoc.start(SUBMIT, stdout=log) as process:
        process.communicate()
    assert site.posts == [(1, "65")]


def test_nor_is_a_file_that_someone_else_changed_during_the_example(aoc, site):
    notes, go = aoc.write("notes.md", "old"), aoc.write("days/go.py", "")
    source = f"""
        import os
        def part_one(text):
            print("starts", flush=True)
            while not os.path.getsize({str(go)!r}): pass
            return sum(map(int, text.split()))
    """
    aoc.day(source, BELL_EXAMPLES)
    with aoc.terminal("run 2023 2 --part 1 --example") as terminal:
        terminal.expect("starts")
        notes.write_text("new")
        go.write_text("#")
        terminal.expect("right")
    assert (aoc(SUBMIT).status, site.posts) == (0, [(1, "65")])


def test_nor_is_what_another_day_wrote_for_its_input(aoc, site):
    aoc.warm(1)
    waits = "import os\ndef part_one(text):\n  while not os.path.exists('{}'): pass\n  {}"
    aoc.day(waits.format("aoc.toml", "__import__('time').sleep(0.5); open('pic', 'w')"), day=1)
    aoc.day(waits.format("pic", "return sum(map(int, text.split()))"), BELL_EXAMPLES)
    aoc.write("aoc.toml", "")
    assert aoc("run 2023 --part 1 --jobs 2 --submit").status == 0 and site.posts == [(1, "65")]


def test_days_that_build_to_one_path_each_run_their_own(aoc):
    copy = "import shutil, sys; shutil.copy(sys.argv[1], 'built')"
    command(aoc, "", run="built")
    settings = (aoc.folder / "aoc.toml").read_text()
    build = json.dumps(f"{PYTHON} -c {shlex.quote(copy)} {{file}}")
    aoc.write("aoc.toml", f"{settings}\nbuild = {build}")
    for day in 1, 2, 3:
        aoc.warm(day)
        aoc.write(f"src/bin/0{day}.rs", f"print('Part 1:', len(open(0).read()) * {day})")
        aoc.write(f"src/bin/0{day}.toml", f"[[example]]\ninput = '1'\npart_one = {2 * day}")
    done = aoc("run 2023 --part 1 --jobs 3 --json")
    assert done.column("answer") == ["2", "9", "4", "18", "6", "27"]


def test_a_command_that_prints_nothing_is_told_so(aoc):
    command(aoc, "open(0).read()")
    assert 'print one as "Part 1: ..."' in aoc("run 2023 2").out


def test_a_commands_example_has_a_temporary_folder_of_its_own(aoc, site, tmp_path_factory):
    aoc.env["TMPDIR"] = str(tmp_path_factory.mktemp("tmp"))
    command(aoc, MEMO.format("tempfile.gettempdir() + '/memo'"))
    aoc.write("src/bin/02.toml", BELL_EXAMPLES)
    assert (aoc(SUBMIT).status, site.posts) == (0, [(1, "65")])


@needs_program("cc")
def test_a_c_library_is_followed(aoc):
    def build(value):
        aoc.write("fast.c", f"int total(void) {{ return {value}; }}")
        subprocess.run(["cc", "-shared", "fast.c", "-o", "new.so"], cwd=aoc.folder, check=True)
        (aoc.folder / "new.so").replace(aoc.folder / "fast.so")

    build(64)
    aoc.answers("__import__('ctypes').CDLL('./fast.so').total()", examples="#")
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect("send 64")
        build(65)
        terminal.expect("send 65")


@pytest.mark.parametrize("source", ["print(open('mine').read())", "open(0).read(); print(65)"])
def test_a_command_that_gives_the_same_for_any_input_has_no_answer(aoc, source):
    command(aoc, source, "{file} {input}")
    aoc.write("mine", "65")
    [row] = aoc("run 2023 2 --part 1 --json").json
    assert row["answer"] is None and "same answer for an empty input" in row["error"]


def test_a_command_cannot_post_or_find_the_token(aoc, site):
    url = f"{site.url}/2023/day/2/answer"
    source = f"""
        import os, urllib.request
        print("token:", os.path.exists(os.environ["AOCD_CONFIG_DIR"] + "/token"), os.environ)
        urllib.request.urlopen({url!r}, b"level=1&answer=7")
    """
    command(aoc, source)
    aoc.write(aoc.home / "token", "abc")
    assert "token: False" in aoc("run 2023 2 --no-submit").out and site.posts == []


def test_a_file_that_is_opened_for_updating_is_followed(aoc):
    aoc.write("more.json", "1")
    aoc.answers("64 + int(open('more.json', 'r+').read())", examples="#")
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect("send 65")
        aoc.write("more.json", "2")
        terminal.expect("send 66")


@pytest.mark.parametrize(
    "look", ["os.path.exists('rules/more')", "len(os.listdir('rules')) - 1", "'rules/more'"]
)
def test_a_file_that_appears_or_changes_unseen_is_noticed_before_sending(aoc, site, look):
    aoc.write("rules/other", "")
    if look.startswith("'"):
        aoc.write("rules/more", "0")
        command(aoc, f"print(sum(map(int, open(0))) - 1 + int(open({look}).read()))")
        aoc.write("src/bin/02.toml", "#")
    else:
        aoc.day(f"import os\ndef part_one(text): return 64 + ({look})", "#")
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect("send 64")
        aoc.write("rules/more", "1")
        terminal.type("s")
        terminal.expect("send 65")
    assert site.posts == []


@pytest.mark.parametrize(
    ("file", "path"),
    [
        ("src/more.json", """f'{"src"}/more' + '.json'"""),
        ("data/deep/more.txt", "'/'.join(['data', 'deep', 'more.txt'])"),
        ("../common.inl", "'../common.inl'"),
    ],
)
def test_a_file_that_a_commands_helper_names_is_compared_before_sending(aoc, site, file, path):
    aoc.folder /= "workspace"
    command(aoc, "exec(open('src/lib.hpp').read())\nprint(sum(map(int, open(0))) + MORE)")
    aoc.write("src/lib.hpp", f"MORE = int(open({path}).read())")
    aoc.write(file, "1")
    aoc.write("src/bin/02.toml", "#")
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect("send 66")
        aoc.write(file, "0")
        terminal.type("s")
        terminal.expect("send 65")
    assert site.posts == []


@pytest.mark.parametrize(
    ("look", "new"),
    [
        ("MORE = 0 if os.path.exists('more') else 1", "more"),
        ("MORE = int(open('more.cfg').read()[-1])", "more.cfg"),
        ("sys.path[:0] = ['mine', 'lib']; from more import MORE", "mine/more.py"),
    ],
)
def test_a_file_that_appears_while_the_part_runs_is_noticed_before_sending(aoc, site, look, new):
    for name in "days/y2023/more.cfg", "lib/more.py", "mine/other.py":
        aoc.write(name, "MORE = 1")
    source = f"""
        import os, sys, time
        def part_one(text):
            {look}
            print("has looked", flush=True)
            while not os.path.getsize("go"): time.sleep(0.01)
            return 65 + MORE
    """
    aoc.day(source)
    aoc.write("go", "")
    with aoc.terminal(SUBMIT) as terminal:
        terminal.expect("has looked")
        aoc.write(new, "MORE = 0")
        aoc.write("go", "on")
        terminal.expect("the answer is no longer the same")
    assert site.posts == []


def test_a_command_that_writes_a_file_is_not_tried_on_an_empty_input(aoc):
    command(aoc, "text = open(0).read()\nprint(open('graph.dot', 'w').write(text))")
    assert aoc("run 2023 2 --part 1 --json").column("answer") == ["9"]
    assert (aoc.folder / "graph.dot").read_text() == "10\n20\n35\n"


def test_a_day_that_replaces_its_cache_runs_once(aoc, site):
    aoc.write("runs.json", "0")
    source = """
        import os
        def part_one(text):
            runs = int(open("runs.json").read())
            with open("draft", "w") as file: file.write(str(runs + 1))
            os.replace("draft", "runs.json")
            return 65
    """
    aoc.day(source, "#")
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect("send 65")
        time.sleep(0.5)
        assert (aoc.folder / "runs.json").read_text() == "1"
        terminal.type("s")
        terminal.expect("is right")


def test_a_guess_runs_without_the_params_that_its_part_does_not_take(aoc, site):
    guess = "params = { steps = 6 }\nwaits_for_params = true\nguessed = true\n"
    aoc.answers(64, examples=BELL_EXAMPLES + guess)
    assert "example 1 fails" in aoc(SUBMIT).err and site.posts == []


def test_an_answer_needs_a_question_if_aoc_skipped_all_of_its_examples(aoc, site):
    waiting = BELL_EXAMPLES + "params = { steps = 6 }\nwaits_for_params = true\n"
    aoc.answers(65, examples=waiting)
    assert "does not take steps" in aoc(SUBMIT).err and site.posts == []
    aoc.answers(65, examples=waiting + "skip = 'mine'")
    assert (aoc(SUBMIT).status, site.posts) == (0, [(1, "65")])


def test_an_answer_needs_a_question_if_the_day_starts_a_program(aoc, site):
    aoc.answers(f"__import__('subprocess').check_output([{sys.executable!r}, '-c', 'print(65)'])")
    assert "starts another program" in aoc(SUBMIT).err and site.posts == []


@pytest.mark.usefixtures("any_worker")
def test_a_setting_that_a_library_makes_holds_for_just_the_days_that_import_it(aoc):
    aoc.install("exact", "", {"exact.py": "import decimal\ndecimal.getcontext().prec = 50"})
    aoc.warm(2, 3)
    digits = "len(str(__import__('decimal').Decimal(1) / 3)) - 2"
    aoc.day(
        f"import exact\npart_one = part_two = lambda text: {digits}", "[[example]]\ninput = 'a'"
    )
    aoc.answers(digits, digits, day=3)
    assert aoc("run 2023 --jobs 1 --json").column("answer") == ["50"] * 4 + ["28"] * 2


@pytest.mark.parametrize(
    "name", ["day02.TOML", "day02.toml.txt", "day2.toml", "day02_examples.toml"]
)
def test_examples_under_a_name_that_is_nearly_right_count(aoc, site, name):
    aoc.answers(64)
    aoc.write(f"days/y2023/{name}", BELL_EXAMPLES)
    assert "example 1 fails" in aoc(SUBMIT).err and "1 failed" in aoc("-q", program="pytest").out
    if not (aoc.folder / "days/y2023/day02.toml").exists():  # in any case, on some disks
        aoc.write("days/y2023/day02.toml", "")
        assert f"{name} is not read" in aoc(SUBMIT).err
    assert site.posts == []


@pytest.mark.parametrize("name", ["day02_part1", "day02p1", "day2_1", "day02a"])
def test_a_file_for_one_part_has_its_days_examples_and_no_other_days(aoc, site, name):
    aoc.write(f"days/y2023/{name}.py", "def part_one(text): return 64")
    aoc.write("days/y2023/day21.toml", BELL_EXAMPLES)
    assert aoc("run 2023 2 --example --json").json == []
    aoc.write("days/y2023/day02.toml", BELL_EXAMPLES)
    assert "example 1 fails" in aoc(SUBMIT).err and site.posts == []


def test_a_copy_of_the_input_that_a_script_writes_is_its_own_work(aoc, site):
    copy = "import shutil\nshutil.copy('input.txt', 'work.txt')"
    aoc.day(f"{copy}\nprint('Part 1:', sum(map(int, open('work.txt'))))", BELL_EXAMPLES)
    assert (aoc(SUBMIT).status, site.posts) == (0, [(1, "65")])


def test_aocd_is_answered_from_the_cache(aoc, site):
    source = """
        import math
        from aocd import puzzle
        ns = [int(n) for n in puzzle.input_data.split()]
        assert (puzzle.title, puzzle.examples[0].answer_a) == ("Bell Count", "7")
        if not puzzle.answered_a:
            puzzle.answer_a = sum(ns)
        elif not puzzle.answered_b:
            assert puzzle.answer_a == "65"
            puzzle.answer_b = math.prod(ns)
    """
    aoc.day(source, BELL_EXAMPLES, year=2026)
    aoc("input 2026 2")
    site.log.clear()
    assert "65" in aoc("run 2026 2 --no-submit").out and site.log == []
    for _ in 1, 2:
        aoc("run 2026 2 --submit")
    assert site.posts == [(1, "65"), (2, "7000")]


@needs_program("git")
def test_git_is_kept_from_the_files_that_the_days_read(aoc):
    def git(*words):
        return subprocess.check_output(["git", *words], cwd=aoc.folder, text=True).split()

    inputs = ["2023/cards.txt", "2023/day01.txt", "2023/02.in", "2023/p2.csv", "data/05.txt"]
    for name in *inputs, "2023/day01_example.txt", "requirements.txt":
        aoc.write(name, "1\n")
    aoc.write("2023/day02.py", "print(open('cards.txt').read())")
    aoc.write("2023/day03.py", BELLS)
    git("init", "-q")
    aoc("init")
    aoc("run 2023 2")
    git("add", "-f", ".")
    doctor = aoc("doctor").out
    assert all(name in doctor for name in inputs) and doctor.count("git tracks") == len(inputs)
    aoc("init")
    aoc.write("data/06.txt", "1\n")
    assert git("check-ignore", "--no-index", *inputs, "data/06.txt", "2023/day01_example.txt") == [
        *inputs,
        "data/06.txt",
    ]


@needs_program("git")
def test_doctor_finds_an_input_that_is_pasted_into_a_day(aoc):
    aoc.warm(2, text="10\n" * 50)
    aoc.warm(3, text="10\n")
    aoc.day("DATA = '''" + "10\n" * 50 + "'''")
    aoc.answers(10, day=3)
    subprocess.run("git init -q && git add .", shell=True, cwd=aoc.folder, check=True)
    doctor = aoc("doctor").out
    assert "day02.py" in doctor and doctor.count("git tracks") == 1
