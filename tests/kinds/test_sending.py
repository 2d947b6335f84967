"""Which printed or called answers reach the site when nobody is there to ask."""

import shlex
import sys

import pytest

from tests.support.user import BELL_EXAMPLES

READ = "import math\nns = [int(n) for n in open('input.txt')]\n"
SUBMIT = "run 2023 2 --submit"
BOTH = [(1, "65"), (2, "7000")]
TWO_EXAMPLES = BELL_EXAMPLES + '[[example]]\ninput = "2\\n3"\npart_one = 5\n'
CALLED = """
    import time
    CONFIG = {{"more": 0}}
    def part_one(text): return sum(map(int, text.split())) + CONFIG["more"]
    if __name__ == "__main__":
        {}
        print(part_one(open("input.txt").read()))
"""


@pytest.fixture
def aoc(aoc):
    aoc.warm(2)
    return aoc


@pytest.mark.parametrize(
    "source",
    [
        "print(sum(ns))\nprint(math.prod(ns))",
        "print({'part1': sum(ns), 'part2': math.prod(ns)})",
        "print(f'{{ part1: {sum(ns)}, part2: {math.prod(ns)} }}')",
        "print('debug', 7)\nprint('Part 1:', sum(ns))\nprint('Part 2:', math.prod(ns))",
        "print('Part 1: searching 30 rows')\nfor n in 1, sum(ns): print('Part 1 best:', n)\n"
        "print(f'Part 2: {math.prod(ns)}n')",
    ],
)
def test_what_the_examples_vouch_for_is_sent(aoc, site, source):
    aoc.day(READ + source, BELL_EXAMPLES)
    assert (aoc(SUBMIT).status, site.posts) == (0, BOTH)


@pytest.mark.parametrize(
    ("source", "examples", "reason"),
    [
        (
            "print(len(ns) + 4)\nprint(sum(ns) - 1)\nprint(math.prod(ns))",
            BELL_EXAMPLES,
            "debug line",
        ),
        (
            "print(7)\nprint(sum(ns) + 0 * len(ns) if len(ns) < 3 else 60)",
            TWO_EXAMPLES,
            "did not all pass",
        ),
        (
            "p1 = sum(ns) % 35; print(f'{p1=}'); print('Answer:', sum(ns))",
            BELL_EXAMPLES,
            "debug line",
        ),
        ("print(len(ns))\nif ns[0] < 9: print(sum(ns))", TWO_EXAMPLES, "Not sent|cannot tell"),
        (
            "print('Part 1: about', sum(ns), 'or so')\nprint('n', 1)",
            BELL_EXAMPLES,
            "debug line|cannot tell",
        ),
        (
            "import threading\n"
            "def add(): print('Part 1:', sum(ns[:2]) if ns[0] > 9 else 7); 1 / (ns[0] < 9)\n"
            "threading.Thread(target=add).start()",
            BELL_EXAMPLES,
            "failed after",
        ),
    ],
)
def test_a_value_that_may_be_a_debug_line_is_not(aoc, site, source, examples, reason):
    aoc.day(READ + source, examples)
    done = aoc(SUBMIT, "--part", 1)
    assert site.posts == [] and any(each in done.text for each in reason.split("|"))


def test_a_command_that_prints_one_line_fewer_does_not_get_its_count_sent(aoc, site):
    run = shlex.quote(sys.executable) + " {file}"
    aoc.write("aoc.toml", f"solver = 'c'\n[solvers.c]\nfiles = '2023/{{day}}.c'\nrun = '''{run}'''")
    aoc.write("2023/2.c", "ns = [*map(int, open(0))]\nprint(9)\nif ns[0] < 9: print(sum(ns))")
    aoc.write("2023/2.toml", TWO_EXAMPLES)
    done = aoc(SUBMIT, "--part", 1)
    assert "example 2  part one  5 " in done.out and site.posts == []


def test_a_file_of_the_players_that_holds_something_else_needs_a_question(aoc, site):
    aoc.write("days/y2023/input2.txt", "10\n20\n36\n")
    aoc.day(READ.replace("input", "input2") + "print('Part 1:', sum(ns))", BELL_EXAMPLES)
    done = aoc(SUBMIT, "--part", 1)
    assert "input2.txt is not your input" in done.out and site.posts == []


@pytest.mark.parametrize(
    "choice",
    [
        "is_test = len(sys.argv) > 1\nname = sys.argv[1] if is_test else 'input.txt'",
        "name = (sys.argv[1:] or ['2.in'])[0]\nis_test = name != '2.in'",
        "p = ArgumentParser(); p.add_argument('--file')\n"
        "name = p.parse_args().file or 'input.txt'\nis_test = p.parse_args().file",
    ],
)
def test_your_input_gets_no_argument_that_the_script_can_do_without(aoc, site, choice):
    solve = "print('Part 1:', sum(n for n in map(int, open(name)) if n <= 10 or not is_test))"
    aoc.day(f"import sys\nfrom argparse import ArgumentParser\n{choice}\n{solve}", BELL_EXAMPLES)
    assert (aoc(SUBMIT, "--part", 1).status, site.posts) == (0, [(1, "65")])


@pytest.mark.parametrize(
    "ending",
    [
        "DATA = '''10\n20\n35\n'''\nprint('Part 1:', part_one(DATA, 100))",
        "def main(): print('Part 1:', part_one(open(0).read(), 100))\nresult = main()",
    ],
)
def test_a_main_block_is_heard_however_it_starts_and_gets_the_input(aoc, site, ending):
    part = "def part_one(text, most=10): return sum(n for n in map(int, text.split()) if n <= most)"
    aoc.day(f"{part}\n{ending}", BELL_EXAMPLES)
    assert "the main block prints 65" in aoc(SUBMIT, "--part", 1).err and site.posts == []


def test_a_running_total_that_passes_the_calls_answer_is_no_agreement(aoc, site):
    source = """
        def part_one(text, steps=2):
            total = 0
            for n in text.split()[:steps]:
                print(total := total + int(n))
            return total
        print(part_one(open("input.txt").read(), 64))
    """
    aoc.day(source, "[[example]]\ninput = '1 2'\npart_one = 3")
    assert "may be another answer" in aoc(SUBMIT, "--part", 1).err and site.posts == []
    with aoc.terminal("run 2023 2 --part 1") as terminal:
        terminal.expect("Take care: the main block prints something")


def test_a_progress_line_after_an_early_label_needs_a_question(aoc, site):
    aoc.day(READ + "print('Part 1:', *['50\\n'] * (ns[0] > 1), sum(ns))", BELL_EXAMPLES)
    assert "did not all pass in the way" in aoc(SUBMIT, "--part", 1).err and site.posts == []


def test_a_function_finds_a_file_beside_its_day(aoc):
    aoc.write("days/y2023/size.cfg", "9")
    aoc.answers("open('size.cfg').read() if __import__('os').path.exists('size.cfg') else 3")
    assert aoc("run 2023 2 --part 1 --json").column("answer") == ["9"]


def test_a_main_block_that_prints_another_answer_holds_the_call_back(aoc, site):
    aoc.day(CALLED.format("CONFIG['more'] = 1"), BELL_EXAMPLES)
    done = aoc(SUBMIT, "--part", 1)
    assert "Held back: the main block prints 66" in done.err and site.posts == []
    assert "65" in done.out and "the main block prints 66" in done.out


@pytest.mark.parametrize("main", ["print(3)", "raise SystemExit(print(part_one('1 2')))", "1 / 0"])
def test_a_main_block_that_agrees_or_has_no_answer_holds_nothing_back(aoc, site, main):
    aoc.day(CALLED.format(main), BELL_EXAMPLES)
    assert (aoc(SUBMIT, "--part", 1).status, site.posts) == (0, [(1, "65")])


@pytest.mark.parametrize(
    "main",
    [
        "text = open('input.txt').read(); open('test.txt'); print(66); raise SystemExit",
        "print('Sum of test values:', len(open('input.txt').read())); raise SystemExit",
        "print(len(open('input.txt').read())); print(9.4e-05); raise SystemExit",
        "open('input.txt'); import not_installed",
        "import sys; CONFIG['more'] = int(sys.argv[2])",
        "import sys; '--real' in sys.argv or sys.exit(print(part_one('1 2')))",
        "assert part_one(open('input.txt').read()); raise SystemExit",
    ],
)
def test_a_main_block_that_cannot_be_read_does_not_count_as_agreeing(aoc, site, main):
    aoc.day(CALLED.format(main), BELL_EXAMPLES)
    assert "the main block" in aoc(SUBMIT, "--part", 1).err and site.posts == []


def test_a_main_block_that_agrees_on_an_edited_file_needs_a_question(aoc, site):
    aoc.day(CALLED.format("pass"), BELL_EXAMPLES)
    aoc.write("days/y2023/input.txt", "10\n20\n36\n")
    assert "which is not your input" in aoc(SUBMIT, "--part", 1).err and site.posts == []


def test_a_part_that_its_decorator_runs_needs_a_question(aoc, site):
    source = """
        def run(part): return print(part(open("input.txt").read(), 3)) or part
        @run
        def part_one(text, most=2): return sum(map(int, text.split()[:most]))
    """
    aoc.day(source)
    assert "its import reads the input" in aoc(SUBMIT).err and site.posts == []


SIZED = "def part1(text, size={}): return sum(map(int, text.split()[:size]))"
SIZED_EXAMPLE = "[[example]]\ninput = '1 2'\npart_one = 3\n"


@pytest.mark.parametrize(
    ("source", "examples", "reason"),
    [
        ("def part1(lines): return len(lines)", None, "no example shows"),
        ("def solve(lines): print('Part 1:', len(lines))", None, "no example shows"),
        ("def part_one(ns: list[int]): return len(ns)", None, "no example shows"),
        ("def part1(lines): return len(lines)", BELL_EXAMPLES, "example 1 fails"),
        (SIZED.format(2), SIZED_EXAMPLE, "left `size` at its default"),
        (
            "class Day:\n  def __init__(self, text: str, size=2): self.ns = text.split()[:size]\n"
            "  def part_one(self): return sum(map(int, self.ns))",
            SIZED_EXAMPLE,
            "left `size` at its default",
        ),
    ],
)
def test_a_function_for_the_players_own_runner_needs_a_question(
    aoc, site, source, examples, reason
):
    aoc.day(source, examples)
    assert reason in aoc(SUBMIT, "--part", 1).err and site.posts == []


@pytest.mark.parametrize(("default", "params"), [(3, "params = { size = 2 }"), (None, "")])
def test_an_example_shows_that_aoc_calls_it_rightly(aoc, site, default, params):
    aoc.day(SIZED.format(default), SIZED_EXAMPLE + params)
    assert (aoc(SUBMIT, "--part", 1).status, site.posts) == (0, [(1, "65")])


def test_a_class_takes_an_examples_param_in_its_constructor(aoc, site):
    source = """
        class Day:
            def __init__(self, text: str, size=3): self.numbers = text.split()[:size]
            def part1(self): return sum(map(int, self.numbers))
    """
    aoc.day(source, SIZED_EXAMPLE + "params = { size = 2 }")
    assert (aoc(SUBMIT, "--part", 1).status, site.posts) == (0, [(1, "65")])


def test_a_part_that_came_with_import_star_needs_a_question(aoc, site):
    aoc.day("def part_two(text): return 5", day=1)
    aoc.day("from day01 import *\ndef part_one(text): return 65")
    assert "no example shows" in aoc(SUBMIT).err and site.posts == [(1, "65")]


@pytest.mark.parametrize("label", ["", "'Part {}:',"])
def test_part_ones_value_stays_its_own_when_part_two_crashes(aoc, label):
    one, two = label.format(1), label.format(2)
    source = f"print({one}sum(ns))\nassert ns[0] < 9\nprint({two}math.prod(ns))"
    aoc.day(READ + source, BELL_EXAMPLES)
    done = aoc("run 2023 2 --json")
    assert done.column("answer")[-2:] == ["65", None] and "Print it as" not in done.out


def test_a_dot_that_may_separate_thousands_is_not_dropped(aoc, site):
    aoc.day(READ + "print('Part 1:', f'{ns[0] * 700:,}'.replace(',', '.'))")
    assert "thousands" in aoc(SUBMIT, "--force").text and site.posts == []


def test_a_missing_part_is_not_given_the_others_value(aoc):
    aoc.day(CALLED.format("open('input.txt'); print(3)"))
    assert aoc("run 2023 2 --json").column("answer") == ["65", None]


def test_force_does_not_wait_for_the_main_block_and_nor_does_a_known_answer(aoc, site):
    aoc.day(CALLED.format("time.sleep(100)"), BELL_EXAMPLES)
    assert "timed out" in aoc(SUBMIT, "--part", 1, "--timeout", 2).err and site.posts == []
    assert (aoc(SUBMIT, "--part", 1, "--force").status, site.posts) == (0, [(1, "65")])
    assert aoc(SUBMIT, "--part", 1).status == 0


def test_in_watch_only_f_sends_before_the_main_block_has_agreed(aoc, site):
    aoc.day(CALLED.format("time.sleep(100)"), BELL_EXAMPLES)
    with aoc.terminal("watch 2023 2") as terminal:
        terminal.expect(r"\[f\] send 65")
        aoc.day(CALLED.format("time.sleep(0.5)"))
        terminal.expect(r"\[s\] send 65")
        aoc.day(CALLED.format("time.sleep(100)"))
        terminal.expect(r"\[f\] send 65")
        terminal.type("f")
        terminal.expect("is right")
    assert site.posts == [(1, "65")]
