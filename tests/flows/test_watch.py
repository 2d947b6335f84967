import time

import pytest

from tests.support import pages
from tests.support.standin import Response
from tests.support.user import BELL_EXAMPLES, BELLS, eventually, is_gone

KEYS = r"\[r\] run again"
PART_ONE = "def part_one(text):\n    return {}\n"
SUM = "sum(map(int, text.split()))"


def test_a_whole_night(aoc, site):
    aoc.set_clock("2030-12-02T04:59:53Z")
    with aoc.terminal("watch") as terminal:
        terminal.expect(r"Logged in as github.one.101.*\n.*2030 day 2 unlocks in \ds")
        assert site.paths == ["/settings"]
        terminal.expect("The reindeer count bells")
        terminal.expect("Wrote days/y2030/day02.py")
        terminal.expect(KEYS)
        requests = len(site.log)
        assert requests == 3

        aoc.day(PART_ONE.format("len(text)"), year=2030)
        terminal.expect(r"wrong, expected 7(.|\n)*Held back: example 1 fails")
        terminal.expect(KEYS)
        terminal.type("s")
        aoc.day(PART_ONE.format(SUM), year=2030)
        terminal.expect(r"\[s\] send 65 for part one")
        assert len(site.log) == requests
        terminal.type("s")
        terminal.expect("★ 65 for 2030 day 2, part one, is right")
        terminal.expect("Now they multiply")
        terminal.expect(r"example 2  part two .* unsolved(.|\n)*" + KEYS)

        aoc.day(BELLS, year=2030)
        terminal.expect(r"\[s\] send 7000 for part two")
        terminal.type("s")
        terminal.expect("2030 day 2 is done")
        terminal.type("q")
        assert terminal.wait() == 0
    assert terminal.text.rstrip().endswith("is done.")  # no rerun, and no second legend
    assert site.posts == [(1, "65"), (2, "7000")]


def test_an_expired_token_is_found_before_the_wait(aoc, site):
    aoc.set_clock("2030-11-30T22:00:00Z")
    site.users.clear()
    done = aoc("watch")
    assert done.status == 1 and "expired" in done.err


@pytest.mark.usefixtures("any_worker")
def test_no_kind_of_save_stops_it_and_ctrl_c_cleans_up(aoc):
    aoc.warm(2)
    day = aoc.day("def part_one(text:\n", "[[example]]\ninput = '1'")
    aoc.write("days/y2023/helper.py", "N = 123")
    endless = "import os\ndef part_one(text):\n    print('pid', os.getpid())\n    while True: pass"
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect(r"SyntaxError(.|\n)*" + KEYS)
        aoc.day(endless)
        terminal.expect(r"pid \d+\n")
        aoc.write("days/y2023/draft", PART_ONE.format("__import__('helper').N")).replace(day)
        terminal.expect(r"your input part one  123")
        aoc.write("days/y2023/helper.py", "N = 456")
        terminal.expect(r"your input part one  456")
        aoc.write("days/y2023/day02.toml", "[[example")
        terminal.expect("not valid TOML")
        aoc.write("days/y2023/day02.toml", "")
        aoc.day(endless)
        terminal.expect(r"pid \d+\n")
        terminal.type("\x03")
        terminal.expect(r"Stopped 2023 day 2, part one, on your input, here:\n.*day02.py.*line \d")
        terminal.expect(KEYS)
        terminal.type("\x03")
        assert terminal.wait() == 130
        assert terminal.modes == terminal.modes_at_start
        pids = [line.split()[-1] for line in terminal.text.splitlines() if line.startswith("pid")]
    assert eventually(lambda: all(map(is_gone, pids)))


def test_an_answer_that_waits_is_dropped_when_the_code_changes(aoc, site):
    aoc.day(PART_ONE.format(70), "# no examples\n[[example]]\ninput = ''")
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect(r"\[s\] send 70")
        terminal.type("s")
        terminal.expect(r"too high(.|\n)*Locked out for \d+")
        aoc.day(PART_ONE.format(60))
        terminal.expect(r"\[s\] send 60")
        terminal.type("s")
        terminal.expect("Locked out. 60 goes for part one in")
        aoc.day(PART_ONE.format(65))
        terminal.expect(r"dropped(.|\n)*\[s\] send 65(.|\n)*Locked out for")
        terminal.type("\x03")
        assert terminal.wait() == 130
        assert terminal.modes == terminal.modes_at_start
    assert site.posts == [(1, "70")]


def test_always_sends_without_a_key_but_not_in_a_loop(aoc, site):
    aoc.write("aoc.toml", "submit = 'always'")
    aoc.day(BELLS, BELL_EXAMPLES)
    site.fail("/answer", Response(pages.reply("Unheard of.", site.user)))
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect(r"was not judged(.|\n)*" + KEYS)
        assert site.posts == [(1, "65")]
        terminal.type("r")
        terminal.expect("is done")
    assert site.posts == [(1, "65"), (1, "65"), (2, "7000")]


def test_r_catches_up_with_the_browser(aoc, site):
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect(KEYS)
        site.user.stars[2023, 2] = 1
        time.sleep(3)  # for so long, the page that was just read counts as current
        terminal.type("r")
        terminal.expect(r"Now they multiply(.|\n)*Added 1 example")
