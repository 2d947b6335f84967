import pytest

from tests.support.standin import Response
from tests.support.user import BELL_EXAMPLES, NO_PAUSES

MEET = """
    import pathlib, time
    def part_one(text):
        pathlib.Path("{0}").touch()
        while not pathlib.Path("{1}").exists(): time.sleep(0.01)
        time.sleep({2})
        return {0}
"""


@pytest.mark.usefixtures("any_worker")
def test_days_run_at_once_and_show_in_order(aoc, site):
    aoc.warm(1, 2)
    aoc.day(MEET.format(1, 2, 0.2), day=1)
    aoc.day(MEET.format(2, 1, 0), day=2)
    done = aoc("run 2023 --jobs 2 --part 1 --timeout 20 --json")
    assert (done.column("answer"), site.log) == (["1", "2"], [])


def test_ranges_years_and_all(aoc):
    for year, day in (2022, 1), (2023, 1), (2023, 2), (2023, 5):
        aoc.day(year=year, day=day, examples=BELL_EXAMPLES)
    for words, days in (
        ("all", [1, 1, 2, 5]),
        ("2023", [1, 2, 5]),
        ("2023 5 --jobs 1 1-2", [1, 2, 5]),
    ):
        assert aoc(f"run {words} --example --part 1 --json").column("day") == days
    assert "no 2023 day 3" in aoc("run 2023 2 3 --example").err


@pytest.mark.usefixtures("any_worker")
def test_a_bad_solver_costs_only_its_own_row(aoc):
    aoc.warm(*range(1, 7))
    aoc.answers("[print('x' * 999) for _ in iter(int, 1)]", 1, day=1)
    aoc.answers("__import__('ctypes').string_at(0)", 2, day=2)
    aoc.answers("print('hel' + 'lo') or input()", 3, day=3)
    aoc.day("import os; os._exit(9)\ndef part_one(text): ...", day=4)
    aoc.answers("print('fine') or 5", 5, day=5)
    aoc.day(day=6, examples="[[example")
    done = aoc("run 2023 --timeout 1 --json")
    assert [item["answer"] or item["status"] for item in done.json] == [
        *("timeout", "1", "error", "2", "error", "3", "error", "error"),
        *("5", "5", "error", "error", "65", "7000"),
    ]
    assert done.status == 1 and "hello" in done.err and len(done.err) < 10_000
    assert "fine" not in done.err


def test_a_terminal_shows_progress_and_a_summary_and_never_asks(aoc, site):
    aoc.warm(1, 2)
    aoc.answers("__import__('time').sleep(0.8) or 4", day=1)
    aoc.day(examples=BELL_EXAMPLES)
    with aoc.terminal("run 2023") as terminal:
        terminal.expect("Running 2023 day 1, part one, on your input for 0")
        terminal.expect(r"2 days in .*: 3 unverified, 1 unsolved, examples 2/2")
        assert (terminal.wait(), site.log) == (0, [])


def test_a_year_is_submitted_only_on_request(aoc, site):
    aoc.startup.append(NO_PAUSES)
    aoc.day(day=1)
    aoc.day(day=2)
    assert aoc("run 2023 --submit").status == 0
    assert site.user.stars == {(2023, 1): 2, (2023, 2): 2}


def test_in_an_outage_cached_days_still_run_and_the_site_is_left_alone(aoc, site):
    aoc.startup.append(NO_PAUSES)
    aoc.warm(3)
    for day in 1, 2, 3:
        aoc.day(day=day)
    site.fail("/input", Response(status=500), times=9)
    done = aoc("run 2023 --part 1 --json")
    assert (done.column("answer"), len(site.log)) == ([None, None, "65"], 3)
    assert done.err.count("error:") == 1
