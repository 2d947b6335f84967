"""The guarded path: each test asserts on what the site received."""

import json

import pytest

from tests.running.test_answers import banner
from tests.support import pages
from tests.support.standin import HANG_UP, Content, Response
from tests.support.user import BELL_EXAMPLES, NO_PAUSES

SUBMIT = "run 2023 2 --submit"


def reply(site, message):
    return Response(pages.reply(message, site.user))


def history(aoc, *guesses):
    aoc.warm(2)
    entries = [
        {"part": "a", "value": value, "when": "2023-12-02 00:10:00-05:00", "message": message}
        for value, message in guesses
    ]
    path = aoc.cache / "2023_02_post.json"
    path.write_text(json.dumps(entries, indent=2))
    return path


def test_values_are_normalised_before_they_are_sent(aoc, site):
    aoc.answers("65.0", r"' 7000\n'")
    assert aoc(SUBMIT, "--json").column("verdict") == ["right", "right"]
    assert site.posts == [(1, "65"), (2, "7000")]


def test_a_typed_whole_float_is_sent_as_an_integer(aoc, site):
    assert aoc("submit 2023 2 1 65.0").status == 0
    assert site.posts == [(1, "65")]


def test_an_answer_piped_from_a_windows_shell_is_sent_plain(aoc, site):
    assert aoc("submit 2023 2 1 -", stdin="\ufeff65\r\n").status == 0
    assert site.posts == [(1, "65")]


def test_a_picture_is_read_shown_and_sent(aoc, site):
    site.puzzles[2023, 2] = Content(answers=("ZEBRA", "x"))
    aoc.answers(repr(banner("ZEBRA")))
    done = aoc(SUBMIT)
    assert site.posts == [(1, "ZEBRA")]
    assert all(row in done.out for row in banner("ZEBRA").split("\n"))


@pytest.mark.parametrize("value", ["True", "[65]", "6.5", "1e23", r"'#.#\n.#.'"])
def test_a_non_answer_is_never_sent(aoc, site, value):
    aoc.warm(2)
    aoc.answers(value)
    done = aoc(SUBMIT, "--force")
    assert (done.status, site.log) == (1, []) and "Not sent" in done.err


@pytest.mark.parametrize("value", ["None", "''"])
def test_an_unsolved_part_is_not_sent(aoc, site, value):
    aoc.warm(2)
    aoc.answers(value)
    assert (aoc(SUBMIT, "--force").status, site.log) == (0, [])


def test_nothing_is_sent_unasked(aoc, site):
    aoc.day()
    assert "--submit" in aoc("run 2023 2", stdin="y\ny\n").err
    assert site.posts == []


def test_the_setting_is_a_habit_for_one_day_only(aoc, site):
    aoc.write("aoc.toml", "submit = 'always'")
    aoc.day()
    for line in "run 2023", "run 2023 1-3", "run 2023 2 --no-submit", "run 2023 2 --input -":
        aoc(line, stdin="30 35")
    assert site.posts == []
    aoc("run 2023 2")
    assert site.posts == [(1, "65"), (2, "7000")]


def test_a_terminal_asks_for_each_part(aoc, site):
    aoc.day()
    with aoc.terminal("run 2023 2") as terminal:
        terminal.expect("Send 65 for part one")
        terminal.type("y\n")
        terminal.expect("Send 7000 for part two")
        terminal.type("\n")
        assert terminal.wait() == 0
    assert site.posts == [(1, "65")]


def test_running_again_does_not_send_part_one_as_part_two(aoc, site):
    aoc.answers(65)
    assert [aoc(SUBMIT).status, aoc(SUBMIT).status] == [0, 0]
    assert site.posts == [(1, "65")]


def test_wrong_guesses_and_their_bounds_are_never_crossed(aoc, site):
    for guess in "100", "50":
        assert aoc("submit 2023 2 1", guess).status == 1
        aoc.skip_time(61)
    requests = len(site.log)
    for guess in "100", " 100 ", "101", "49", "text":
        done = aoc("submit 2023 2 1 --force", guess)
        assert done.status == 1 and "cannot be right" in done.err
    assert len(site.log) == requests
    aoc.answers(200)
    assert aoc("run 2023 2 --json").json[0]["status"] == "wrong"
    assert aoc("submit 2023 2 1 65").status == 0
    assert [answer for _, answer in site.posts] == ["100", "50", "65"]


def test_odd_entries_in_an_old_history_block_nothing(aoc, site):
    site.puzzles[2023, 2] = Content(answers=("12", "x"))
    history(aoc, ("12.5", pages.wrong("; your answer is too high", 1)[0]), ("12", "Odd reply"))
    assert "12.5 was too high" in aoc("submit 2023 2 1 13").err
    assert aoc("submit 2023 2 1 12").status == 0
    assert site.posts == [(1, "12")]


def test_part_two_never_goes_before_part_one(aoc, site):
    assert "part one is not solved" in aoc("submit 2023 2 2 7000 --force").err
    aoc.answers(64, 7000)
    assert aoc(SUBMIT).status == 1
    assert site.posts == [(1, "64")]


def test_a_part_solved_in_the_browser_is_not_sent(aoc, site):
    aoc.warm(2)
    site.user.stars[2023, 2] = 1
    aoc.day()
    assert aoc(SUBMIT).status == 0
    assert aoc("submit 2023 2 1 66 --force").status == 1
    assert site.posts == [(2, "7000")]


@pytest.mark.parametrize(
    ("expression", "reason", "answer"),
    [
        ("65", "example 1 fails", "65"),
        ("65 if '35' in text else None", "example 1 fails", "65"),
        ("7", "also an example's answer", "7"),
        ("0 if '35' in text else 7", "not above zero", "0"),
        ("-4 if '35' in text else 7", "not above zero", "-4"),
    ],
)
def test_a_suspicious_answer_needs_force(aoc, site, expression, reason, answer):
    aoc.answers(expression, examples=BELL_EXAMPLES)
    done = aoc(SUBMIT)
    assert (done.status, site.posts) == (1, []) and reason in done.err
    aoc(SUBMIT, "--force")
    assert site.posts == [(1, answer)]


def test_part_ones_answer_needs_force_for_part_two(aoc, site):
    site.puzzles[2023, 2] = Content(answers=("65", "65"))
    aoc.answers(65, 65)
    assert "also part one's answer" in aoc(SUBMIT).err
    assert aoc(SUBMIT, "--force").status == 0
    assert site.posts == [(1, "65"), (2, "65")]


def test_a_typed_answer_meets_the_same_guards(aoc, site):
    aoc.answers(1, examples=BELL_EXAMPLES)
    assert "example 1 fails" in aoc("submit 2023 2 1 65").err
    aoc.answers(None)
    assert "example's answer" in aoc("submit 2023 2 1 7").err
    assert "not above zero" in aoc("submit 2023 2 1 -5").err
    assert aoc("submit 2023 2 1 65").status == 0
    assert site.posts == [(1, "65")]


@pytest.mark.parametrize(
    ("message", "verdict", "wait"),
    [
        (pages.wrong("", 1)[0], "wrong", "1m 0s"),
        (pages.wrong("; your answer is too low", 4)[0], "too low", "5m 0s"),
        (pages.wrong("; it's the right answer for someone else", 11)[0], "wrong", "15m 0s"),
        (pages.wrong("", 7)[0].replace("'", "&apos;"), "wrong", "10m 0s"),
        (pages.TOO_SOON.format("4m 38s"), "too soon", "4m 38s"),
        (pages.TOO_SOON.format("5m"), "too soon", "5m 0s"),
        (pages.TOO_SOON.format("1h 16s"), "too soon", "1h 0m 16s"),
    ],
)
def test_a_lock_out_is_read_and_remembered(aoc, site, message, verdict, wait):
    site.fail("/answer", reply(site, message))
    aoc.answers(60)
    done = aoc(SUBMIT, "--json")
    assert (done.status, done.json[0]["verdict"]) == (1, verdict) and wait in done.err
    requests = len(site.log)
    done = aoc("submit 2023 3 1 65 --force")
    assert (done.status, len(site.log)) == (1, requests) and "locked out for another" in done.err


def test_a_terminal_counts_down_and_then_sends(aoc, site):
    site.fail("/answer", reply(site, pages.TOO_SOON.format("1s")))
    with aoc.terminal("submit 2023 2 1 65") as terminal:
        terminal.expect(r"Locked out\. 65 goes for part one in \ds")
        assert terminal.wait() == 0
    first, second = (request.time for request in site.log if request.method == "POST")
    assert second - first >= 1


@pytest.mark.parametrize(
    "response",
    [
        pages.TOO_SOON.format("30s"),
        pages.WRONG_LEVEL,
        "The elves are on strike.",
        Response(pages.PORTAL),
        Response(status=302),
        Response(status=307),
        Response(status=503),
    ],
    ids=lambda response: str(response)[:30],
)
def test_a_reply_that_judges_nothing_is_not_repeated_and_blocks_nothing(aoc, site, response):
    site.fail("/answer", reply(site, response) if isinstance(response, str) else response)
    assert (aoc("submit 2023 2 1 65").status, len(site.posts)) == (1, 1)
    aoc.skip_time(32)
    assert (aoc("submit 2023 2 1 65").status, len(site.posts)) == (0, 2)


def test_after_wrong_level_the_page_is_read_again(aoc, site):
    site.fail("/answer", reply(site, pages.WRONG_LEVEL), after_handling=True)
    done = aoc("submit 2023 2 1 65")
    assert done.status == 0 and "already solved part one, with 65" in done.out
    assert site.paths[-2:] == ["/2023/day/2/answer", "/2023/day/2"]


@pytest.mark.parametrize("loss", [HANG_UP, Response(status=504), Response("That's", length=900)])
def test_a_lost_reply_to_a_right_answer_is_settled_from_the_page(aoc, site, loss):
    site.fail("/answer", loss, after_handling=True)
    aoc.day()
    done = aoc(SUBMIT)
    assert done.status == 0 and "was lost" in done.out
    assert site.posts == [(1, "65"), (2, "7000")]


@pytest.mark.parametrize("through_a_proxy", [False, True])
def test_a_lost_reply_without_a_star_is_only_sent_again_by_force(aoc, site, through_a_proxy):
    aoc.env["http_proxy"] = site.url if through_a_proxy else None
    site.fail("/answer", HANG_UP)
    assert "was lost" in aoc("submit 2023 2 1 65").err
    assert "Held back" in aoc("submit 2023 2 1 65").err
    assert len(site.posts) == 1
    assert aoc("submit 2023 2 1 65 --force").status == 0


def test_nothing_is_sent_until_a_lost_reply_is_settled(aoc, site):
    aoc.startup.append(NO_PAUSES)
    site.fail("/day/2", Response(pages.puzzle(2023, 2, Content(), site.user, 0, False, False)))
    site.fail("/answer", HANG_UP, after_handling=True)
    site.fail("/day/2", Response(status=500), times=6)
    assert "Nothing more is sent" in aoc("submit 2023 2 1 65").err
    assert (aoc("submit 2023 3 1 65").status, len(site.posts)) == (1, 1)
    assert aoc("submit 2023 3 1 65").status == 0
    assert (aoc.cache / "2023_02a_answer.txt").read_text() == "65"


def test_a_torn_history_is_kept_aside_and_its_verdicts_still_count(aoc, site):
    path = history(aoc, ("70", pages.wrong("; your answer is too high", 1)[0]), ("1", "x"))
    torn = path.read_text()[:-20]
    path.write_text(torn)
    assert "70 was too high" in aoc("submit 2023 2 1 80").err
    assert aoc("submit 2023 2 1 65").status == 0
    assert [entry["value"] for entry in json.loads(path.read_text())] == ["70", "65"]
    assert [copy.read_text() for copy in aoc.cache.glob("*.corrupt-*")] == [torn]


@pytest.mark.parametrize(("year", "last"), [(2023, 25), (2025, 12)])
def test_the_last_star_is_claimed_once_all_others_are_earned(aoc, site, year, last):
    site.user.stars.update({(year, day): 2 for day in range(2, last)} | {(year, 1): 1})
    aoc.day(day=last, year=year)
    assert aoc(f"run {year} {last} --submit --json").column("part") == [1]
    assert "needs all the others" in aoc(f"submit {year} {last} 2 0").err
    assert "last star" in aoc(f"submit {year} 1 2 7000").out
    assert site.posts == [(1, "65"), (2, "7000"), (2, "0")]
    site.log.clear()
    assert (aoc(f"run {year} {last} --submit").status, site.log) == (0, [])
