"""Guessed examples: how a solution confirms or corrects one, and how the user mends one."""

import sys
import tomllib

import pytest

from tests.support.prose import NEW_PUZZLE, QUESTION, answer, block, serve_new, value
from tests.support.systems import WINDOWS
from tests.support.user import BELL_EXAMPLES, BELLS

FILE = "days/y2099/day02.toml"
RUN = "run 2099 2"
RIGHT = "100\n20\n4"
# The block that is called an example is a picture, and the input comes without a word.
MISLEADING = block("For example:", "(o) (o)") + block("Now:", RIGHT) + answer(124) + QUESTION
PRODUCT = f"<p>The example above gives {value(8000)}.</p>" + QUESTION
SUM = "sum(map(int, text.split()))"
LENIENT = """
import re

def part_one(text):
    return sum(map(int, re.findall(r"\\d+", text)))
"""


def start(aoc, one=MISLEADING, two=PRODUCT, source=BELLS):
    serve_new(aoc, one, two)
    aoc("new 2099 2")
    aoc.day(source, year=2099)
    return aoc.folder / FILE


def tables(path):
    return tomllib.loads(path.read_text()).get("example", [])


@pytest.mark.usefixtures("any_worker")
def test_a_right_solution_corrects_the_guess_and_earns_both_stars(aoc, site):
    path = start(aoc)
    done = aoc(f"{RUN} --submit")
    assert done.status == 0 and site.posts == [(1, "65"), (2, "7000")]
    assert done.text.count("Corrected example 1") == 1 and "Corrected example 2" not in done.text
    assert tables(path) == [
        {"input": RIGHT + "\n", "part_one": 124},
        {"input": RIGHT + "\n", "part_two": 8000},
    ]


def test_part_twos_guess_follows_part_ones_correction(aoc, site):
    site.user.stars[NEW_PUZZLE] = 1
    path = start(aoc, source=LENIENT)
    assert aoc(RUN).status == 0
    assert tables(path)[1] == {"input": RIGHT + "\n", "part_two": 8000, "guessed": True}


def test_the_search_is_silent_and_outlasts_a_hang(aoc, site):
    source = """
    def part_one(text):
        if text == "a loop":
            print("noise", flush=True)
            breakpoint()
            while True:
                pass
        return sum(map(int, text.split())) if text != "(o) (o)" else None
    """
    start(aoc, block("See:", "a loop") + block("Or:", "a crash") + MISLEADING, source=source)
    if WINDOWS:  # where the process that follows the hang is slow to start
        aoc.startup.append("from aoc.flows import guessed_examples as g; g.SEARCH_SECONDS = 6")
    done = aoc(f"{RUN} --submit")
    assert site.posts == [(1, "65")]
    assert not any(word in done.text for word in ("noise", "Pdb", "Error", "timed out"))


def test_a_guess_that_nothing_confirms_holds_the_answer_back(aoc, site):
    path = start(aoc, source=BELLS.replace("sum(bells)", "sum(bells) + 1"))
    before = path.read_bytes()
    assert "may be what is wrong" in aoc(f"{RUN} --submit").err
    assert (site.posts, path.read_bytes()) == ([], before)


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        # Luck: another block has as many lines as the small answer.
        (block("See:", "a\nb\nc\nd") + block("For example:", "1\n3") + answer(4), "len(lines)"),
        (
            block("For example:", "9\n9") + block("A larger example:", "1\n2\n3") + answer(18),
            "sum(map(int, lines))",
        ),
        # A step left out: the page shows the input after that step.
        (
            block("For example:", "50\n12") + block("Doubled:", "100\n24") + answer(124),
            "sum(map(int, lines))",
        ),
        # The page's own working, and the answer itself.
        (
            block("For example:", "50\n12") + "<p><code>100 + 24</code></p>" + answer(124),
            "sum(int(word) for word in text.split() if word != '+')",
        ),
    ],
)
def test_a_wrong_solution_does_not_pass_on_another_text(aoc, site, text, wrong):
    source = f"def part_one(text):\n    lines = text.split()\n    return {wrong}\n"
    start(aoc, text + QUESTION, source=source)
    assert "Held" in aoc(f"{RUN} --submit").err.title() and site.posts == []


def test_no_search_while_an_example_of_the_users_fails(aoc):
    path = start(aoc)
    path.write_text(path.read_text() + "\n[[example]]\ninput = '1'\npart_one = 2\n")
    assert "Corrected" not in aoc(RUN).text


@pytest.mark.parametrize("change", ["edit", "add a key", "older version", "pytest"])
def test_only_an_untouched_guess_is_rewritten(aoc, change):
    path = start(aoc)
    if change == "edit":
        path.write_text(path.read_text().replace("(o) (o)", "(o)"))
    elif change == "add a key":
        path.write_text(path.read_text() + "part_two = 5\n")
    elif change == "older version":
        next((aoc.home / "aoc-runner/examples").iterdir()).unlink()
    before = path.read_bytes()
    done = aoc("days", program="pytest") if change == "pytest" else aoc(RUN)
    assert (done.status, path.read_bytes()) == (1, before)


def test_a_correction_keeps_the_rest_of_the_file(aoc):
    path = start(aoc)
    top, end = b"\xef\xbb\xbf# mine\r\n", b"# too\r\n[[example]]\r\ninput='1'\r\npart_one=1"
    path.write_bytes(top + path.read_bytes().replace(b"\n", b"\r\n") + end)
    assert aoc(RUN).status == 0
    middle = b"[[example]]\r\ninput = '''\r\n100\r\n20\r\n4\r\n'''\r\npart_one = 124\r\n"
    assert path.read_bytes() == top + middle + end


def test_watch_corrects_without_a_request_or_a_second_run(aoc, site):
    start(aoc, source="def part_one(text): return None")
    with aoc.terminal("watch 2099 2") as screen:
        screen.expect("run again")
        requests = len(site.log)
        aoc.day(year=2099)
        screen.expect("Corrected example 1")
        screen.expect("send 65")
        assert len(site.log) == requests and screen.text.count("your input part one  65") == 1
        screen.type("s")
        screen.expect("65 for 2099 day 2, part one, is right")


def test_a_guess_without_an_answer_holds_nothing_back(aoc, site):
    start(aoc, block("For example:", "(o)") + QUESTION)
    aoc(f"{RUN} --part 1 --submit")
    assert site.posts == [(1, "65")]


@pytest.mark.parametrize("deleted", ["part two", "all", "the file"])
def test_a_deleted_example_stays_deleted_until_it_is_restored(aoc, site, deleted):
    site.user.stars[NEW_PUZZLE] = 1
    path = start(aoc)
    whole = tables(path)
    rest = path.read_text().rpartition("[[example]]")[0] if deleted == "part two" else ""
    path.unlink() if deleted == "the file" else path.write_text(rest)
    aoc("new 2099 2")
    aoc(f"{RUN} --part 2 --submit")
    assert not path.exists() if deleted == "the file" else path.read_text() == rest
    aoc("example --restore")
    assert [table.get("part_two") for table in tables(path)] == [t.get("part_two") for t in whole]


def test_a_finished_day_from_another_machine_gets_no_examples_back(aoc, site):
    site.user.stars[2023, 2] = 2
    path = aoc.day(examples="# none wanted\n").with_suffix(".toml")
    aoc("new 2023 2")
    assert path.read_text() == "# none wanted\n"


def test_example_lists_and_replaces_the_guess(aoc):
    path = start(aoc)
    listed = aoc("example").out
    assert "example 1: part one 124, a guess" in listed and "block 2 (3 lines)\n    100\n" in listed
    aoc("example --block 2 --part-one 124")
    aoc("example 2099 2 --input - --part-two 6 --param steps=6 --param name=a", stdin="2\r\n3\r\n")
    assert tables(path) == [
        {"input": RIGHT + "\n", "part_one": 124},
        {"input": "2\n3\n", "part_two": 6, "params": {"steps": 6, "name": "a"}},
    ]


@pytest.mark.parametrize(("text", "is_kept"), [("(o) (o)", False), ("typed by me", True)])
def test_example_replaces_an_older_guess_only_if_nothing_is_lost(aoc, text, is_kept):
    path = start(aoc)
    path.write_text(f"[[example]]\ninput = '''\n{text}\n'''\npart_one = 1\nguessed = true\n")
    done = aoc("example --block 2 --part-one 124")
    assert (text in path.read_text(), "it stays" in done.err) == (is_kept, is_kept)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("example --block 3 --part-one 1", "blocks 1 to 2"),
        ("example --part-one 1", "--block or --input"),
        ("example --block 1 --param steps", "such as steps=6"),
        ("example --input - --part-one 1", "empty"),
        ("run --only 2", "the day has 1"),
        ("run --only 1 --part 2", "no answer for part two"),
        ("run --only 1 --submit", "never sent"),
    ],
)
def test_a_bad_call_names_its_cause(aoc, command, cause):
    path = start(aoc)
    before = path.read_bytes()
    done = aoc(command)
    assert (done.status, path.read_bytes()) == (2, before) and cause in done.err


def test_a_skipped_example_is_listed_and_holds_nothing_back(aoc, site):
    aoc.day(examples=BELL_EXAMPLES + '[[example]]\ninput = "x"\npart_one = 65\nskip = "too odd"\n')
    done = aoc("run --part 1 --submit")
    assert "skipped (too odd)" in done.out and (done.status, site.posts) == (0, [(1, "65")])
    assert "2 passed, 1 skipped" in aoc("test").out
    alone = aoc("run --only 2 --json")
    assert (alone.column("label"), alone.column("status")) == (["example 2"], ["error"])


def test_a_save_during_the_run_does_not_confirm_another_example(aoc):
    path = start(aoc, block("For example:", "1") + answer(124) + QUESTION)
    guess = path.read_text()
    path.write_text(BELL_EXAMPLES + guess)
    # Example 1 passes, and is then deleted by another process, so the guess takes its number.
    save = [sys.executable, "-c", f"open({str(path)!r}, 'w').write({guess!r})"]
    aoc.day(f"{BELLS}\nimport subprocess\nsubprocess.run({save!r})\n", year=2099)
    aoc(f"{RUN} --part 1")
    assert path.read_text() == guess


@pytest.mark.parametrize("result", ["None", "undefined_name"])
def test_no_search_for_a_part_that_gives_nothing_on_any_text(aoc, result):
    mark = "__import__('io').FileIO('calls', 'a').write(b'x')"  # `open` would leave no trace
    start(aoc, source=f"def part_one(t):\n    {mark}\n    return {result}\n")
    aoc(RUN)
    assert (aoc.folder / "calls").read_text() == "xx"  # the guess and the real input


def test_a_flat_script_corrects_the_guess_too(aoc, site):
    script = """
    import math
    bells = [int(line) for line in open("input.txt")]
    print("Part 1:", sum(bells))
    print("Part 2:", math.prod(bells))
    """
    start(aoc, source=script)
    assert "Corrected example 1" in aoc(f"{RUN} --submit").text
    assert site.posts == [(1, "65"), (2, "7000")]


def test_a_day_with_a_file_for_each_part_keeps_its_one_examples_file(aoc):
    aoc("init")
    aoc.write("days/y2023/day02p1.py", "print(sum(map(int, open(0))))")
    aoc.write("days/y2023/day02p2.py", "import math\nprint(math.prod(map(int, open(0))))")
    mine = aoc.write("days/y2023/day02p2.toml", BELL_EXAMPLES)
    aoc("new 2023 2")
    assert list(mine.parent.glob("*.toml")) == [mine]


@pytest.mark.parametrize("crashes_on", ["'50' in text", "'100' not in text"])
@pytest.mark.parametrize("options", ["--submit", "--example"])
def test_a_crash_does_not_make_a_later_state_the_example(aoc, site, crashes_on, options):
    text = block("For example:", "50\n12") + block("Doubled:", "100\n24") + answer(124) + QUESTION
    source = f"def part_one(text):\n    assert not ({crashes_on})\n    return {SUM}\n"
    path = start(aoc, text, source=source)
    before = path.read_bytes()
    aoc(RUN, options)
    assert (site.posts, path.read_bytes()) == ([], before)


@pytest.mark.parametrize(("number", "options"), [(3, "--submit"), (12, "--example")])
def test_a_crash_does_not_let_a_small_answer_match_by_luck(aoc, site, number, options):
    text = block("See:", "1\n" * number) + block("For example:", "1\n\n2") + answer(number)
    source = "def part_one(text): return len([int(line) for line in text.strip().split('\\n')])"
    start(aoc, text + QUESTION, source=source)
    assert "Corrected" not in aoc(RUN, options).text and site.posts == []


def test_a_run_adds_part_twos_example_after_a_star_from_the_browser(aoc, site):
    start(aoc, block("For example:", RIGHT) + answer(124) + QUESTION)
    site.user.stars[NEW_PUZZLE] = 1
    aoc("read 2099 2")
    assert "example 2  part two  8000" in aoc(RUN).out
