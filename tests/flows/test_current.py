"""An answer goes only when it is checked and current. Each test asserts on what the site got."""

import os
import time

import pytest

from tests.support import pages
from tests.support.standin import Content, Response
from tests.support.systems import wine_lacks
from tests.support.user import BELL_EXAMPLES, BELLS, NO_PAUSES

SUBMIT = "run 2023 2 --submit"
KEYS = r"\[r\] run again"
FIRST_EXAMPLE = '[[example]]\ninput = "1\\n2\\n4"\npart_one = 7\n'
BAD_PART_TWO = BELLS.replace("math.prod(bells)", "max(bells)")
FROM_HELPER = "import helper\ndef part_one(text):\n    return helper.N\n"


@pytest.fixture
def aoc(aoc):
    aoc.startup.append(NO_PAUSES)
    aoc.warm(2)
    return aoc


def on_next_page_read(site, action):
    """Do something while the site is serving the page, which precedes every POST."""
    respond = site.respond

    def act_once(request):
        if request.path == "/2023/day/2":
            site.respond = respond
            action()
        return respond(request)

    site.respond = act_once


def outside(aoc, text):
    path = aoc.home.parent / "elsewhere" / "helper.py"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    os.utime(path, (1e9, 1e9))  # so that neither its time nor its size tells of an edit
    aoc.env["PYTHONPATH"] = os.pathsep.join([os.environ["PYTHONPATH"], str(path.parent)])
    return path


@pytest.mark.parametrize("star", ["sent", "browser", "page fails at first"])
def test_the_example_that_a_star_brings_runs_before_part_two_goes(aoc, site, star):
    aoc.day(BAD_PART_TWO, FIRST_EXAMPLE)
    site.user.stars[2023, 2] = int(star == "browser")
    if star == "page fails at first":
        site.fail("/day/2", Response(pages.puzzle(2023, 2, Content(), site.user, 0, False, False)))
        site.fail("/day/2", Response(status=500), times=3)
    done = aoc(SUBMIT)
    assert site.posts == [(1, "65")] * (star != "browser")
    assert done.status == 1 and "expected 8" in done.out


def test_a_right_part_two_follows_its_new_example_without_running_the_input_twice(aoc, site):
    aoc.day(BELLS, FIRST_EXAMPLE)
    out = aoc(SUBMIT).out
    assert site.posts == [(1, "65"), (2, "7000")] and out.count("your input part two") == 1
    assert out.index("example 2  part two  8") < out.index("★ 7000")


def test_the_question_for_part_two_waits_for_its_example(aoc, site):
    aoc.day(BAD_PART_TWO, FIRST_EXAMPLE)
    with aoc.terminal("run 2023 2") as terminal:
        terminal.expect("Send 65")
        terminal.type("y\n")
        terminal.expect("Held back")
        terminal.wait()
        assert "Send 35" not in terminal.text
    assert site.posts == [(1, "65")]


@pytest.mark.usefixtures("any_worker")
def test_part_two_does_not_inherit_part_ones_state(aoc, site):
    aoc.write(
        "days/y2023/memo.py",
        "def fold(text, how, memo={}):\n"
        "    return memo.setdefault(text, how(map(int, text.split())))",
    )
    source = """
        import math, memo
        def part_one(text): return memo.fold(text, sum)
        def part_two(text): return memo.fold(text, math.prod)
    """
    aoc.day(source, BELL_EXAMPLES)
    assert aoc(SUBMIT).status == 0
    assert site.posts == [(1, "65"), (2, "7000")]


@pytest.mark.usefixtures("any_worker")
def test_an_examples_numpy_seed_does_not_reach_the_input(aoc, site):
    source = """
        import numpy
        def part_one(text):
            if len(text) < 6:
                numpy.random.seed(12345)
                return 7
            return 66 if numpy.random.get_state()[1][0] == 12345 else 65
    """
    aoc.day(source, FIRST_EXAMPLE)
    aoc(SUBMIT, "--part", 1)
    assert site.posts == [(1, "65")]


@pytest.mark.parametrize("what", ["day", "helper", "data", "input", "settings", "example"])
def test_a_change_during_the_last_page_read_stops_the_answer(aoc, site, what):
    outside(aoc, "N = 1")
    aoc.write("offset.txt", "0")
    source = """
        import helper
        def part_one(data):
            return len(data) + helper.N + int(open("offset.txt").read())
    """
    aoc.day(source)
    change = {
        "day": lambda: aoc.answers(65),
        "helper": lambda: outside(aoc, "N = 2"),
        "data": lambda: aoc.write("offset.txt", "5"),
        "input": lambda: aoc.warm(2, text="1\n"),
        "settings": lambda: aoc.write("aoc.toml", "argument = 'lines'"),
        "example": lambda: aoc.write("days/y2023/day02.toml", FIRST_EXAMPLE),
    }[what]
    on_next_page_read(site, change)
    done = aoc(SUBMIT)
    assert (done.status, site.posts) == (1, []) and "has changed" in done.err


def test_a_plugins_input_is_compared_too(aoc, site):
    aoc.write("aoc_plugins.py", "def aoc_input(): return open('mine.txt').read()")
    aoc.write("mine.txt", "1 2")
    aoc.day()
    on_next_page_read(site, lambda: aoc.write("mine.txt", "30 35"))
    assert (aoc(SUBMIT).status, site.posts) == (1, [])


def test_an_answer_that_comes_out_the_same_still_goes(aoc, site):
    aoc.answers(65)
    on_next_page_read(site, lambda: aoc.answers("60 + 5"))
    assert aoc(SUBMIT).out.count("part one  65") == 2
    assert site.posts == [(1, "65")]


def test_files_that_the_solver_writes_do_not_count_as_changes(aoc, site):
    aoc.write("count", "")
    source = """
        import os, pathlib, tempfile
        def part_one(text):
            pathlib.Path("count").write_text(open("count").read() + "x")
            handle, name = tempfile.mkstemp()
            os.write(handle, b"65"), os.close(handle)
            answer = pathlib.Path(name).read_text()
            os.remove(name)
            return answer
    """
    aoc.day(source)
    aoc(SUBMIT)
    assert (site.posts, (aoc.folder / "count").read_text()) == ([(1, "65")], "x")


def test_an_edit_while_the_question_stands_is_asked_about_again(aoc, site):
    aoc.answers(64)
    with aoc.terminal("run 2023 2") as terminal:
        terminal.expect("Send 64")
        aoc.answers(65)
        terminal.type("y\n")
        terminal.expect("Send 65")
        assert site.posts == []
        terminal.type("y\n")
        assert terminal.wait() == 0
    assert site.posts == [(1, "65")]


def test_a_key_typed_before_the_question_does_not_answer_it(aoc, site):
    aoc.day()
    with aoc.terminal("run 2023 2") as terminal:
        terminal.expect("Send 65")
        on_next_page_read(site, lambda: terminal.type("y\n"))
        terminal.type("y\n")
        terminal.expect("Send 7000")
        terminal.type("n\n")
        assert terminal.wait() == 0
    assert site.posts == [(1, "65")]


def test_an_examples_answer_for_the_other_part_holds_nothing_back(aoc, site):
    examples = FIRST_EXAMPLE + '[[example]]\ninput = "5 13"\npart_two = 65\n'
    aoc.day(BELLS, examples)
    aoc(SUBMIT)
    assert site.posts == [(1, "65"), (2, "7000")]


def test_a_same_length_edit_to_an_outside_helper_takes_effect(aoc, site):
    aoc.day(FROM_HELPER)
    outside(aoc, "N = 64")
    aoc("-c", "import helper", program="python")  # which leaves bytecode behind
    outside(aoc, "N = 65")
    aoc(SUBMIT)
    assert site.posts == [(1, "65")]


class TestWatch:
    @pytest.mark.parametrize(
        "what", ["outside", pytest.param("link", marks=wine_lacks("symbolic links")), "refresh"]
    )
    def test_it_follows_whatever_the_answer_came_from(self, aoc, site, what):
        helper = outside(aoc, "N = 64")
        if what == "link":
            aoc.env["PYTHONPATH"] = os.environ["PYTHONPATH"]
            (aoc.day().parent / "helper.py").symlink_to(helper)
        aoc.day(BELLS if what == "refresh" else FROM_HELPER, "[[example]]\ninput = '1'")
        aoc.warm(2, text="64\n")
        with aoc.terminal("watch 2023 2") as terminal:
            terminal.expect(r"\[s\] send 64")
            aoc("input 2023 2 --refresh") if what == "refresh" else outside(aoc, "N = 65")
            terminal.expect(r"\[s\] send 65")
            terminal.type("s")
            terminal.expect("is right")
        assert site.posts == [(1, "65")]

    @pytest.mark.parametrize(("saved", "posts"), [("63", []), ("60 + 5", [(1, "65")])])
    def test_a_save_during_the_last_page_read(self, aoc, site, saved, posts):
        aoc.startup.append("from aoc.site import client; client._PAGE_IS_CURRENT_FOR = 0")
        aoc.answers(65, examples="[[example]]\ninput = '1'")
        with aoc.terminal("watch 2023 2") as terminal:
            terminal.expect(r"\[s\] send 65")
            on_next_page_read(site, lambda: aoc.answers(saved))
            terminal.type("s")
            terminal.expect("is right" if posts else r"dropped(.|\n)*\[s\] send 63")
        assert site.posts == posts

    def test_a_key_typed_before_the_offer_sends_nothing(self, aoc, site):
        source = "import time\ndef part_one(text):\n    print('busy'); time.sleep(0.3); return 64"
        aoc.day(source, "[[example]]\ninput = '1'")
        # The plugin holds watch up after the last result, so that a key is still unread by then.
        slow = "import time\ndef aoc_result(): print('told', flush=True); time.sleep(0.2)"
        aoc.write("aoc_plugins.py", slow)
        with aoc.terminal("watch 2023 2 --part 1") as terminal:
            for moment in "busy", r"your input part one(.|\n)*told":
                terminal.expect(moment)
                terminal.type("s")
            terminal.expect(r"\[s\] send 64(.|\n)*" + KEYS)
            time.sleep(0.1)
            terminal.type("q")
            assert terminal.wait() == 0
        assert site.posts == []


@pytest.mark.parametrize(
    "load",
    [
        "runpy.run_path('01.py')['N']",
        "importlib.machinery.SourceFileLoader('one', '01.py').exec_module(runpy) or runpy.N",
    ],
)
def test_a_file_that_is_loaded_by_its_path_counts_too(aoc, site, load):
    aoc.write("01.py", "N = 64")
    aoc.day(f"import importlib.machinery, runpy\ndef part_one(text): return {load}")
    on_next_page_read(site, lambda: aoc.write("01.py", "N = 65"))
    assert "part one  65" in aoc(SUBMIT).out and site.posts == []


@pytest.mark.usefixtures("any_worker")
def test_a_file_that_a_preloaded_library_reads_counts_too(aoc, site):
    aoc.install("kit", "", {"kit.py": "def load(name, open=open): return open(name).read()"})
    aoc.write("k.txt", "64")
    source = "import kit\ndef part_one(text): return kit.load('k.txt') if '35' in text else 7"
    aoc.day(source, FIRST_EXAMPLE)
    on_next_page_read(site, lambda: aoc.write("k.txt", "65"))
    assert "part one  65" in aoc(SUBMIT, "--part", 1).out and site.posts == []


def test_watch_follows_a_file_once_the_day_no_longer_writes_it(aoc):
    aoc.answers("open('k.txt', 'w').write('64')", examples="[[example]]\ninput = '1'")
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect("send 2")
        aoc.answers("open('k.txt').read()")
        terminal.expect("send 64")
        aoc.write("k.txt", "65")
        terminal.expect("send 65")


def test_a_typed_answer_with_separators_is_held_back(aoc, site):
    aoc.day(examples=FIRST_EXAMPLE)
    assert "separators" in aoc("submit 2023 2 1 7,000").err and site.posts == []
