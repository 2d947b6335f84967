from tests.support.user import BELL_EXAMPLES, BELLS


def pytest_in(aoc, *arguments):
    return aoc("-rs -v", *arguments, program="pytest")


def test_each_example_and_part_is_a_test(aoc):
    aoc.day(BELLS.replace("math.prod", "max"), BELL_EXAMPLES)
    aoc.answers(None, "1 / 0", day=3, examples=BELL_EXAMPLES)
    done = pytest_in(aoc)
    assert "days/y2023/day02.toml::example_1-part_one PASSED" in done.out
    assert "expected 8, got 4" in done.out and "ZeroDivisionError" in done.out
    assert done.status == 1 and "2 failed, 1 passed, 1 skipped" in done.out


def test_personal_inputs_are_checked_offline_and_skipped_visibly(aoc, site):
    aoc.day(day=2)
    aoc.day(day=3)
    aoc("run 2023 2 --part 1 --submit")
    site.log.clear()
    done = pytest_in(aoc, "--aoc-personal")
    assert (done.status, site.log) == (0, []) and "1 passed, 3 skipped" in done.out
    assert "2023 day 3: the input is not in the cache" in done.out
    aoc.answers(1)
    assert pytest_in(aoc, "--aoc-personal").status == 1
    aoc.log_out()
    assert pytest_in(aoc, "--aoc-personal").status == 0


def test_the_plugin_is_idle_outside_a_workspace(aoc):
    aoc.write("settings.toml", "")
    aoc.write(
        "test_idle.py", "import sys\ndef test(): assert '_aoc_runner.running' not in sys.modules"
    )
    assert "1 passed" in pytest_in(aoc).out


def test_aoc_test_runs_the_chosen_days(aoc):
    assert "7 passed" in aoc("test 2023 10").out
    aoc.write("conftest.py", "raise SystemExit('not for us')")
    aoc.day(examples=BELL_EXAMPLES)
    aoc.answers(1, 8, day=3, examples=BELL_EXAMPLES)
    assert aoc("test 2023 2").status == 0
    done = aoc("test")
    assert done.status == 1 and "1 failed, 3 passed" in done.out
