"""A day that is being debugged prints whatever it can reach, and people paste that in public."""

import pytest

from tests.support.standin import OTHER_TOKEN
from tests.support.user import PATIENCE

PRINTS_ITS_STACK = """
    import gc, sys, traceback
    from rich.pretty import pretty_repr

    def show(value, depth, seen):
        if id(value) in seen or isinstance(value, type | type(sys)):
            return
        seen[id(value)] = value
        print(value, repr(value), f"{value}")
        if depth:
            for inner in gc.get_referents(value) if not callable(value) else ():
                show(inner, depth - 1, seen)

    def part_one(text):
        stack = traceback.walk_stack(sys._getframe())
        print(*traceback.StackSummary.extract(stack, capture_locals=True).format())
        for frame, _ in traceback.walk_stack(sys._getframe().f_back):
            print(pretty_repr(dict(frame.f_locals), max_depth=4))
            for value in list(frame.f_locals.values()):
                show(value, 3, {})
        return 65
"""


@pytest.fixture
def aoc(aoc):
    aoc.warm(2)
    return aoc


def assert_prints_no_token(aoc):
    with aoc.start("run 2023 2 --part 1") as process:
        printed = b"".join(process.communicate(timeout=PATIENCE)).decode()
    assert process.returncode == 0 and "text = '10" in printed
    assert [line for line in printed.splitlines() if OTHER_TOKEN[:16] in line] == []


@pytest.mark.usefixtures("any_worker")
def test_no_object_on_a_workers_stack_prints_the_token(aoc):
    aoc.env["AOC_SESSION"] = OTHER_TOKEN
    aoc.day(PRINTS_ITS_STACK)
    assert_prints_no_token(aoc)


@pytest.mark.usefixtures("any_worker")
def test_nor_on_the_stack_of_a_script(aoc):
    aoc.env["AOC_SESSION"] = OTHER_TOKEN
    script = PRINTS_ITS_STACK.replace("part_one", "main") + "    print(main(open(0).read()))\n"
    aoc.day(script)
    assert_prints_no_token(aoc)


@pytest.mark.usefixtures("any_worker")
def test_a_day_finds_the_token_under_no_other_name(aoc):
    aoc.env["MY_COOKIE"] = f"session={aoc.env['AOC_SESSION']}"
    aoc.answers("print(__import__('os').environ['MY_COOKIE'])")
    assert "session=<secret>" in aoc("run 2023 2").out
