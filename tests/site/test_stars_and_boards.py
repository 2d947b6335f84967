import re

import pytest
from rich.cells import cell_len

from tests.support.standin import VIEW_KEY, Response
from tests.support.systems import is_private

UNLOCK = 1701406800  # of 2023 day 1
URL = "https://adventofcode.com/2023/leaderboard/private/view/77"


@pytest.mark.parametrize("year", [2023, 2025])
def test_a_years_stars_times_and_solutions(aoc, site, year):
    site.user.stars.update({(year, 1): 2, (year, 2): 1})
    aoc.day(year=year)
    days = aoc(f"stars {year} --json").json[0]["days"]
    assert days[:3] == [
        {"day": 1, "stars": 2, "times": ["00:01:30", ">24h"], "solution": False},
        {"day": 2, "stars": 1, "times": ["00:02:30", None], "solution": True},
        {"day": 3, "stars": 0, "times": [None, None], "solution": False},
    ]
    assert f"{year}: 3 of {2 * len(days)} stars" in aoc(f"stars {year}").out
    assert len(site.log) == 3


def test_all_years_cost_few_requests_and_fit_80_columns(aoc, site):
    site.user.stars[2016, 25] = 1
    out = aoc("stars").out
    assert site.paths == ["/settings", "/events", "/2016", "/2016/leaderboard/self"]
    assert re.search(r"2016  (· ){24}☆ +1 of 50", out) and max(map(len, out.splitlines())) <= 80


def test_offline_the_last_copy_shows_with_its_age_and_newer_stars(aoc, site):
    aoc("stars 2023")
    aoc("submit 2023 2 1 65")
    site.close()
    aoc.skip_time(7300)
    done = aoc("stars 2023")
    assert done.status == 0 and "1 of 50" in done.out
    assert "Fetched 2h ago" in done.out and "offline" in done.err


def member(number, name, score, *seconds):
    stars = {str(n): {"get_star_ts": UNLOCK + s, "star_index": n} for n, s in enumerate(seconds, 1)}
    return {
        "id": number,
        "name": name,
        "local_score": score,
        "stars": len(stars),
        "last_star_ts": UNLOCK + seconds[-1] if seconds else 0,
        "completion_day_level": {"1": stars} if stars else {},
    }


@pytest.fixture
def board(site):
    members = [
        member(1, None, 0),
        member("2", "[red]x[/] \x1b[2J\n:star:", 5, 90) | {"global_score": 0},
        member(3, "雪だるま🎄" * 9, 9, 100, 3725),
    ]
    site.boards[77] = {"event": "2023", "members": {str(m["id"]): m for m in members}}


@pytest.mark.usefixtures("board")
class TestLeaderboard:
    def test_the_table(self, aoc):
        lines = aoc("leaderboard", URL).out.splitlines()
        assert max(map(cell_len, lines)) <= 80
        assert re.match(r" +1 +9 +2  ★·{24}  雪だるま", lines[2])
        assert re.match(r" +2 +5 +1  ☆·{24}  \[red\]x\[/\] \\x1b\[2J :star:", lines[3])
        assert "(anonymous user #1)" in lines[4]

    def test_a_days_times_and_gaps(self, aoc):
        out = aoc("leaderboard 77 --year 2023 --day 1").out
        assert re.search(r"1 +00:01:40 +01:02:05 +01:00:25  雪.*\n +2 +00:01:30 +- +- ", out)
        best = aoc("leaderboard --day 1 --json").json["members"][0]
        assert (best["part_one"], best["part_two"], best["gap"]) == (100, 3725, 3625)

    def test_one_request_in_15_minutes_across_processes(self, aoc, site):
        for process in [aoc.start("leaderboard", URL) for _ in range(3)]:
            process.communicate(timeout=60)
        aoc.skip_time(14 * 60)
        assert "Fetched 14m ago" in aoc("leaderboard").out and len(site.log) == 1
        aoc.skip_time(61)
        site.fail(".json", Response(status=500))
        for _ in range(2):
            done = aoc("leaderboard")
            assert (done.status, len(site.log)) == (0, 2) and "last copy" in done.err

    def test_a_view_key_needs_no_token_and_stays_secret(self, aoc, site):
        refused = aoc("leaderboard", f"{URL}?view_key=00000000bad")
        assert refused.status == 1 and "view key is not valid" in refused.err
        shown = aoc("leaderboard", f"{URL}?view_key={VIEW_KEY}", "--json")
        aoc.log_out()
        aoc.skip_time(901)
        again, mistyped = aoc("leaderboard"), aoc("leaderboard 1", f"{URL}?view_key={VIEW_KEY}")
        assert (again.status, len(site.log)) == (0, 3)
        assert VIEW_KEY not in shown.text + again.text + mistyped.text
        assert not any("Cookie" in request.headers for request in site.log)
        holders = [p for p in aoc.home.rglob("*.json") if VIEW_KEY in p.read_text()]
        assert [is_private(path) for path in holders] == [True]

    def test_a_url_without_a_key_gets_past_a_remembered_one_that_died(self, aoc, site):
        aoc("leaderboard", f"{URL}?view_key={VIEW_KEY}")
        aoc.skip_time(901)
        site.fail(VIEW_KEY, Response("You don't have permission", 400), times=9)
        assert "view key is not valid" in aoc("leaderboard").err
        assert "Fetched just now" in aoc("leaderboard", URL).out
        assert "Cookie" in site.log[-1].headers

    def test_a_board_that_is_not_ours(self, aoc):
        assert "not a member" in aoc("leaderboard 78").err
        assert "Give the board's id" in aoc("leaderboard").err

    def test_a_clock_that_is_set_back_does_not_freeze_the_copy(self, aoc, site):
        aoc("leaderboard", URL)
        aoc.skip_time(-3 * 3600)
        assert aoc("leaderboard").err == aoc("leaderboard").err == "" and len(site.log) == 2


@pytest.mark.parametrize(
    ("options", "order"),
    [
        ("", "dcba"),
        ("--day 1", "cbda"),
        ("--day 1 --sort part-two", "cbda"),
        ("--day 1 --sort part-one", "abcd"),
        ("--day 1 --sort gap", "dcba"),
    ],
)
def test_ties_go_by_the_sites_order_of_stars_and_a_day_can_be_sorted(aoc, site, options, order):
    members = [
        member(1, "a", 1, 10),
        member(2, "b", 5, 10, 500),
        member(3, "c", 5, 20, 500),
        member(4, "d", 9, 600, 601),
    ]
    for each, indexes in zip(members, [(1,), (2, 5), (3, 4), (6, 7)], strict=True):
        for star, index in zip(each["completion_day_level"]["1"].values(), indexes, strict=True):
            star["star_index"] = index
    site.boards[77] = {
        "members": {each["name"]: each for each in [members[n] for n in (1, 0, 3, 2)]}
    }
    rows = aoc(f"leaderboard {URL} {options}").out.splitlines()
    assert "".join(row.split()[-1] for row in rows if re.match(r" +\d.* [a-d] *$", row)) == order


def test_only_a_days_table_can_be_sorted(aoc, site):
    done = aoc("leaderboard 77 --sort gap")
    assert (done.status, site.log) == (2, []) and "--day" in done.err


def test_a_run_reads_the_page_once_when_the_stars_say_that_it_is_old(aoc, site):
    aoc.answers(64, 7000)
    aoc("run 2023 2")
    site.user.stars[2023, 2] = 2  # in the browser
    site.log.clear()
    assert aoc("run 2023 2 --json").column("status") == ["unverified"] * 2 and site.log == []
    aoc("stars 2023")
    site.log.clear()
    aoc("run 2023 2 --example")
    assert site.log == []
    for _ in range(2):
        assert aoc("run 2023 2 --json").column("status") == ["wrong", "right"]
    assert site.paths == ["/2023/day/2"]


def test_runs_do_not_keep_asking_for_a_page_that_cannot_be_had(aoc, site):
    aoc.warm(2, 3)
    site.user.stars.update({(2023, 2): 1, (2023, 3): 1})
    aoc("stars 2023")
    site.log.clear()
    site.fail("/day/2", Response(status=429))
    aoc.day(day=2), aoc.day(day=3)
    first, second = aoc("run 2023"), aoc("run 2023")
    assert (first.status, second.status, len(site.log)) == (0, 0, 1) and "429" in first.err
    aoc.skip_time(901)
    assert aoc("run 2023 --part 1 --json").column("status") == ["right", "right"]
