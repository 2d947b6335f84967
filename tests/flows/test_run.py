import os
import random
import re

import pytest

from tests.support import mazes
from tests.support.standin import Content
from tests.support.systems import needs_posix
from tests.support.user import BELL_EXAMPLES, BELLS


def test_day_10_from_fetch_to_both_stars_and_then_offline(aoc, site):
    text, loop = mazes.random_maze(random.Random(1), 30, 30, 500)
    answers = str(len(loop) // 2), str(mazes.enclosed_by_pick(loop))
    site.puzzles[2023, 10] = Content(text + "\n", answers)
    assert aoc("run 2023 10 --submit").status == 0
    assert site.posts == [(1, answers[0]), (2, answers[1])]
    assert site.user.stars[2023, 10] == 2
    site.log.clear()
    done = aoc("run 2023 10 --json")
    personal = [(i["answer"], i["status"]) for i in done.json if i["source"] == "personal"]
    assert personal == [(answers[0], "right"), (answers[1], "right")]
    assert (done.status, site.log) == (0, [])


def test_a_repeated_run_with_open_parts_makes_no_request(aoc, site):
    aoc.answers(65)
    aoc("run 2023 2")
    assert site.paths == ["/settings", "/2023/day/2/input", "/2023/day/2"]
    assert aoc("run 2023 2 --json").column("status") == ["unverified", "unsolved"]
    assert len(site.log) == 3


def test_answers_from_the_browser_are_learnt_with_the_input(aoc, site):
    site.user.stars[2023, 2] = 2
    aoc.answers(65, 1)
    done = aoc("run 2023 2")
    assert done.status == 1
    assert re.search(r"65 .* right\n.* 1 .* wrong, expected 7000", done.out)


def test_a_warm_run_imports_nothing_heavy(aoc):
    aoc.warm(2)
    aoc.day(examples=BELL_EXAMPLES)
    aoc.startup.append("import atexit, sys; atexit.register(lambda: print(*sys.modules))")
    loaded = set(aoc("run 2023 2").out.split())
    assert "aoc.flows.run" in loaded
    assert not loaded & {"aocd", "rich", "bs4", "urllib3", "pytest", "importlib.metadata"}


def test_without_an_account_the_examples_run_and_say_so(aoc, site):
    aoc.log_out()
    done = aoc("run 2023 10")
    assert (done.status, site.log) == (0, [])
    assert "example 1  part one  4" in done.out and "aoc login" in done.err


def test_submit_without_an_account_is_an_error(aoc):
    aoc.log_out()
    done = aoc("run 2023 10 --submit")
    assert (done.status, done.out) == (1, "")
    assert "not logged in" in done.err


def test_json_is_alone_on_standard_output(aoc):
    aoc.warm(2)
    aoc.write("aoc_plugins.py", "print('loading')\ndef aoc_result(result): print('told')")
    aoc.day(
        "import os\ndef part_one(text):\n print('noise'); os.write(1, b'raw'); return 5",
        BELL_EXAMPLES,
    )
    done = aoc("run 2023 2 --json --part 1")
    keys = "year", "day", "part", "solver", "source", "answer", "expected", "status", "error"
    assert [[item[key] for key in keys] for item in done.json] == [
        [2023, 2, 1, "workspace", "example", "5", "7", "wrong", None],
        [2023, 2, 1, "workspace", "personal", "5", None, "unverified", None],
    ]
    assert all(seconds > 0 for seconds in done.column("seconds"))
    assert done.status == 1 and "noise\nraw" in done.err


def test_inside_a_workspace_only_its_own_days_run(aoc):
    aoc.day()
    done = aoc("run 2023 10")
    assert done.status == 2 and "aoc new 2023 10" in done.err
    assert set(aoc("run 2023 10 --solver bundled --example --json").column("solver")) == {"bundled"}


def test_the_users_day_beats_the_bundled_one_from_any_subfolder(aoc):
    aoc.answers("'mine'", day=10)
    aoc.folder /= "days/y2023"
    assert aoc("run 2023 10 --input - --json").json[0]["answer"] == "mine"


@needs_posix("user ids")
def test_a_workspace_of_another_user_is_not_entered(aoc):
    aoc.answers("'theirs'", day=10)
    aoc.startup.append("import os; os.geteuid = lambda me=os.geteuid(): me + 1")
    assert set(aoc("run 2023 10 --example --json").column("solver")) == {"bundled"}


def test_with_no_arguments_the_day_changed_last_runs(aoc):
    for day, changed in (1, 100), (2, 300), (3, 200):
        os.utime(aoc.day(day=day), (changed, changed))
    assert aoc("run --input - --json", stdin="1").column("day") == [2, 2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run 2014 1", "no 2014 event"),
        ("run 2025 13", "days 1 to 12"),
        ("run 2023 9-3", "not a day or a range"),
        ("run twenty", "not a year"),
        ("run 2023 10 --input missing.txt", "missing.txt: No such file"),
        ("run 2023 10 --input - --submit", "never sent"),
        ("run 2023 10 --example --submit", "never sent"),
        ("run 2023 --input -", "--input is for one day"),
        ("run 2023 --pdb", "--pdb is for one day"),
        ("run 2023 --only 1", "--only is for one day"),
        ("run 2023 10 --submit --no-submit", "not both"),
        ("run 2023 10 --input - --example", "--input or --example, not both"),
        ("run 2023 10 --input - --only 1", "--input or --only, not both"),
        ("run 2023 10 --profile --submit", "neither --submit nor --json"),
        ("run 2023 --jobs 0", "1 or more"),
        ("shrink 2023 10 --against bundled", "Give --against another"),
        ("run 2023 10 --solver bundeld", "Did you mean 'bundled'?"),
        ("run 2023 10 --timeout -1", "not a number of seconds"),
        ("run 2023 10 --sumbit", "Did you mean '--submit'?"),
        ("run 2023 10 --su", "unrecognized"),
        ("run 2023 25 --part 2", "no part two"),
        ("rnu 2023 10", "Did you mean 'run'?"),
    ],
)
def test_a_wrong_call_gets_one_line(aoc, site, line, cause):
    done = aoc(line)
    assert (done.status, done.text.count("\n"), site.log) == (2, 1, [])
    assert cause in done.err


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("aoc.toml", "sumbit = 'never'", "Did you mean 'submit'?"),
        ("aoc.toml", "submit = true", "submit must be"),
        ("aoc.toml", 'contact = "a\\r\\nCookie: x"', "one line of ASCII"),
        ("aoc.toml", "submit = ", "aoc.toml is not valid TOML"),
        ("aoc.toml", "year = 2023".encode("utf-16"), "Save it as UTF-8"),
        ("pyproject.toml", "[tool.aoc]\nyear = '23'", "year must be"),
        ("days/y2023/day02.toml", "[[example]]\ninput = '1'\npart_on = 1", "mean 'part_one'?"),
        ("days/y2023/day02.toml", "[[examples]]\ninput = '1'", "Open each with [[example]]"),
        ("days/y2023/day02.toml", "[[example]]\npart_one = 1", "example 1: it has no input"),
        ("days/y2023/day02.toml", "[[example]]\ninput = 12", "input must be text"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(aoc, name, text, cause):
    aoc.day()
    aoc.write(name, text)
    done = aoc("run 2023 2 --example")
    assert done.status != 0 and cause in done.err and name in done.err


def test_files_saved_on_windows_mean_the_same(aoc):
    def windows(text):
        return b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()

    aoc.write("aoc.toml", windows("year = 2023\n"))
    aoc.write("day02.py", windows(BELLS.lstrip().replace("split()", "split('\\n')")))
    aoc.write("day02.toml", windows("[[example]]\ninput = '''\n1\n2\n'''\npart_one = '3'\n"))
    assert aoc("run 2023 2 --example --json").column("status") == ["right"]


def test_colour_follows_the_terminal_and_no_color(aoc):
    assert "\x1b" not in aoc("run 2023 10 --example").text
    for no_color, has_colour in (None, True), ("1", False):
        aoc.env["NO_COLOR"] = no_color
        with aoc.terminal("run 2023 10 --example") as terminal:
            assert terminal.wait() == 0
            assert (b"\x1b[32m" in terminal.raw) == has_colour


def test_an_answer_cannot_drive_the_terminal(aoc):
    aoc.answers(r"'\x1b]0;owned\x07'", r"int('\x1b[2J')")
    done = aoc("run 2023 2 --input -")
    assert "\x1b" not in done.text and r"\x1b]0;owned\x07" in done.out
