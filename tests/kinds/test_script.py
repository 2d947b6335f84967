import multiprocessing

import pytest

from tests.support.solving import DAY, SUM_AND_MOST, answers_of
from tests.support.systems import BRIEF, needs_posix

SOLVE = "\nns = [int(n) for n in text.split()]\nprint(sum(ns))\nprint(max(ns))\n"
READ = "ns = [int(n) for n in open(0)]\n"
PARTS = """
def part1(rows: list[str]):
    return sum(map(int, rows))
def part2(rows: list[str]):
    return max(map(int, rows))
rows = open(0).readlines()
"""


@pytest.mark.parametrize(
    "reading",
    [
        "text = open(0).read()",
        "import sys; text = sys.stdin.buffer.read()",
        "text = ' '.join(input() for _ in range(3))",
        "import fileinput; text = ''.join(fileinput.input())",
        "import sys; text = open(sys.argv[1]).read()",
        "import sys; text = open(sys.argv[1] if sys.argv[1:] else 'sample.txt').read()",
        "import sys; text = open('sample.txt' if len(sys.argv) > 1 else 'input.txt').read()",
        "import sys; text = open('in').read()[3 if sys.argv[-1][-2:] != 'py' else 0 :]",
        "import helper; text = helper.from_argument()",
        "import argparse as a; p = a.ArgumentParser(); p.add_argument('f', type=open)\n"
        "text = p.parse_args().f.read()",
        "text = open('input.txt').read()",
        pytest.param("text = open('/dev/stdin').read()", marks=needs_posix("/dev/stdin")),
        "text = open('inputs/day2.txt', 'r+').read()",
        "import sys; text = open('input.txt').read()[3 if sys.argv[1:] else 0 :]",
        "import sys; text = open(sys.argv[1]).read() if sys.argv[1] == 'input.txt' else ''",
        "import pathlib; text = pathlib.Path('data/2023_day2').exists() and open(0).read()",
        "text = open('cards.txt').read()",
        "assert open('../../UTC').read() == 'TZif'; text = open('input.txt').read()",
        r"text = open(r'C:\\Users\\me\\inputs\\day02.txt').read()",
        "import pathlib; p = pathlib.Path('../inputs/02.txt'); text = p.exists() and p.read_text()",
        "import numpy; text = ' '.join(map(str, numpy.loadtxt('input.txt', dtype=int)))",
        "from aocd import data as text",
        "import aocd; text = aocd.get_data(day=2, year=2023)",
        "from aocd.models import Puzzle; text = Puzzle(2023, 2).input_data",
        "assert open('near.json').read() == open('2023/near.json').read(); text = open(0).read()",
        "import sys; sys.path.append('..'); from . import near; text = open(0).read()",
    ],
)
def test_the_input_comes_however_it_is_read(repo, reading):
    helper = "import sys\ndef from_argument(): return open(sys.argv[1]).read()"
    others = {
        "2023/input.txt": "1\n",
        "2023/sample.txt": "2\n",
        "2023/near.json": "{}",
        "../UTC": "TZif",
        "data/2023_day2": "1",
    }
    repo.write({DAY: reading + SOLVE, "helper.py": helper, "2023/near.py": "", **others})
    assert repo.answers() == SUM_AND_MOST


@pytest.mark.parametrize(
    "reading",
    [
        r"rows = [int(row) for row in open('input.txt').read().split('\n')]",  # it crashes first
        r"rows = open('input.txt').read().split('\n')[:-1]",
        "rows = [line[:-1] for line in open('input.txt')]  # was: read().split()",
        "text = open(0).read(); rows = [text[6:8]] * (len(text) // 3)",
    ],
)
def test_a_script_gets_the_final_newline_unless_that_crashes_it(repo, reading):
    assert repo.write(f"{reading}\nprint(len(rows), rows[-1])").answers() == ["3", "35"]


@pytest.mark.parametrize("ending", ["", "\n", "\n\n", "\r\n\r\n"])
@pytest.mark.parametrize("held", ["10\n20\n35", "4"])
def test_every_input_ends_as_the_players_own_file_does(aoc, held, ending):
    aoc.warm(2)
    aoc.write("days/y2023/input.txt", f"{held}{ending}".encode())
    aoc.day("print(open('input.txt').read().count(chr(10)))", "[[example]]\ninput = '1'")
    breaks = ending.count("\n")
    assert aoc("run 2023 2 --part 1 --json").column("answer") == [str(breaks), str(2 + breaks)]


@pytest.mark.parametrize(
    "choosing",
    [
        "p.add_argument('--part', required=True, choices='ab'); p.add_argument('-i')\n"
        "given = p.parse_args(); part, name = ' ab'.index(given.part), given.i",
        "p.add_argument('file'); p.add_argument('--part2', action='store_true')\n"
        "given = p.parse_args(); part, name = 1 + given.part2, given.file",
    ],
)
def test_a_script_that_asks_for_a_part_runs_once_for_each(repo, choosing):
    start = "import argparse, sys; p = argparse.ArgumentParser()"
    repo.write(f"{start}\n{choosing}\nprint([sum, max][part - 1](map(int, open(name))))")
    assert repo.answers() == SUM_AND_MOST


def test_no_file_of_the_users_is_changed(repo):
    saves = "import aocd\nopen('input.txt', 'w').write(aocd.data)\ntext = open('input.txt').read()"
    repo.write({DAY: saves + SOLVE, "2023/input.txt": "1\n"})
    assert repo.answers() == SUM_AND_MOST
    assert (repo.root / "2023/input.txt").read_text() == "1\n"


@pytest.mark.parametrize(
    ("reading", "hint"),
    [
        ("text = '1 2'", "never read the input"),
        ("text = open('test.txt').read()", "test.txt"),
        ("open('cards.txt'); text = open('input.txt').read()", "`input_file`"),
    ],
)
def test_there_is_no_number_without_the_input(repo, reading, hint):
    results = repo.write({DAY: reading + SOLVE, "2023/test.txt": "1 2"}).run()
    assert answers_of(results) == [None, None] and hint in results[0].error


def test_a_setting_names_the_input_file(repo):
    files = {"aoc.toml": "input_file = 'test.txt'", "2023/words.txt": "a", "2023/test.txt": "1"}
    script = "assert open('words.txt').read() == 'a'\ntext = open('test.txt').read()"
    assert repo.write({DAY: script + SOLVE, **files}).answers() == SUM_AND_MOST


WAYS_TO_PRINT = {
    "a sample first": f"print(7)\nprint(8)\n{READ}print(sum(ns))\nprint(max(ns))",
    "a loop between": f"{READ}print(sum(ns))\nfor n in ns * 2: print('at', n)\nprint(max(ns))",
    "a loop before": f"{READ}for n in range(9999): print('n', n)\nfor f in sum, max: print(f(ns))",
    "a flood between labels": f"""
        {READ}
        print("Part 1:", sum(ns))
        for n in range(5000): print(n, 'x' * 300)
        print("Part 2:", max(ns))
    """,
    "standard error": f"{READ}import sys; print(65); print(9, file=sys.stderr); print(35, end='')",
    "bytes": f"{READ}import sys; sys.stdout.buffer.write(b'65\\n35')",
    "a variable called test": f"{READ}print(sum(test for test in ns))\nprint(max(ns))",
    "a sample file after": """
        for name in "input.txt", "small.txt":
            for f in sum, max: print(f(map(int, open(name))))
    """,
    "a missing sample first": """
        for name in "example.txt", "input.txt":
            print(sum(map(int, open(name))) - (name < "i"), max(map(int, open(name))))
    """,
    "logging": f"""
        {READ}
        import logging
        logging.basicConfig(force=True)
        logging.warning("Part 1: %d", sum(ns))
        logging.warning("Part 2: %d", max(ns))
    """,
    "a thread": f"""
        import threading
        def main():
            {READ}
            print(sum(ns), max(ns))
        threading.Timer(0.1, main).start()
    """,
    "a main that nothing calls": f"def main():\n  {READ}  print(sum(ns), max(ns))",
    "a main beside set-up": f"dict()\ndef main():\n  {READ}  print(sum(ns), max(ns))",
    "parts that nothing calls": """
        def part1(lines: list[str]): print(sum(map(int, lines)))
        def part2(lines: list[str]): print(lines[-1])
    """,
    "a call in an assignment": "def p1(x: str, n=0): print(n, 35)\na = p1(open(0).read(), 65)",
    "a quick timing": f"{READ}print(sum(ns))\nprint(max(ns))\nprint(5e-05)\nprint(9.48e-05)",
    "parts that take nothing": f"def part_one():\n {READ} print(sum(ns))\n"
    "def part_two(): print(open(0).read()[6:])",
    "returned only": f"{PARTS}part1(rows), part2(rows)",
    "one part not called": f"{PARTS}print(part2(rows))",
    "an assert after": f"{PARTS}print(part1(rows))\nprint(part2(rows))\nassert part1([70]) == 70",
    "a part for each line": """
        def part1(row): return int(row)
        rows = open(0).readlines()
        print("Part 1:", sum(part1(row) for row in rows))
        print("Part 2:", rows[2])
    """,
    "more done to the value": f"{READ}def part1(ns): return 64\nprint(part1(ns) + 1)\nprint(35)",
    "state from part one": f"""
        def part1(ns): ns.sort(reverse=True); return sum(ns)
        def part2(ns: list[str]): return ns[0]
        if __name__ == "__main__":
            {READ}
            print(part1(ns), part2(ns))
    """,
}


@pytest.mark.parametrize("source", WAYS_TO_PRINT.values(), ids=list(WAYS_TO_PRINT))
def test_the_inputs_answers_are_picked_out(repo, source):
    assert repo.write({DAY: source, "2023/small.txt": "3\n4"}).answers() == SUM_AND_MOST


@pytest.mark.parametrize(
    "source",
    [
        READ + "print(len(ns))\nprint(sum(ns))\nprint([max(ns), 2])",
        READ + "print('Found', sum(ns), 'among', len(ns))",
    ],
)
def test_doubt_gives_no_number(repo, source):
    results = repo.write(source).run()
    assert answers_of(results) == [None, None] and "cannot tell" in results[0].note


@pytest.mark.parametrize("ending", ["1 / 0", "import os; os._exit(1)", "while True: pass"])
def test_a_crash_keeps_the_answer_before_it(repo, ending):
    one, two = repo.write(f"{READ}print(sum(ns))\n{ending}\nprint(2)").run(timeout=BRIEF + 0.2)
    assert (one.answer.text, one.error, two.answer, two.failed) == ("65", None, None, True)


def test_nothing_counts_once_a_sample_is_open(repo):
    source = READ + "ns = [int(n) for n in open('sample.txt')]\nprint('Part 1:', sum(ns))"
    one, _ = repo.write({DAY: source, "2023/sample.txt": "1"}).run()
    assert one.answer is None and "sample.txt" in one.note


def test_a_debug_line_before_a_crash_is_not_part_one(repo):
    assert repo.write(f"{READ}print(3)\nprint(sum(ns))\n1 / 0\nprint(2)").answers() == [None, None]


@pytest.mark.parametrize(
    ("printed", "part_one"),
    [
        ("65|3|35", None),
        ("65|Found 3 bells|35", None),
        ("3|65|Part 2: 35", None),
        ("Found 3 bells|65|35", "65"),
        ("3|The sum is 65|The most is 35", "65"),
        ("3|Task 1 answer: 65|4|Task 2 answer: 35", "65"),
    ],
)
def test_among_more_values_than_parts_part_ones_has_to_stand_out(repo, printed, part_one):
    repo.write(f"{READ}print(*{printed!r}.split('|'), sep=chr(10))")
    assert repo.answers() == [part_one, "35"]


def test_an_example_shows_which_line_is_the_answer(repo):
    repo.write(READ + "print(len(ns))\nprint(sum(ns))")
    example = repo.job("1\n2\n4", "example", expected={1: "7"})
    assert repo.answers(example, repo.job()) == ["7", None, "65", None]


@pytest.mark.parametrize(
    ("solved", "answers"),
    [({}, ["35", None]), ({1: "35"}, ["35", None]), ({1: "65"}, [None, "35"])],
)
def test_a_lone_answer_is_part_twos_once_part_one_is_another(repo, solved, answers):
    repo.write(READ + "print(max(ns))")
    assert (
        repo.answers(repo.job(source="personal", expected=solved, is_past_part_one=bool(solved)))
        == answers
    )


def test_an_example_with_params_is_a_call(repo):
    repo.write("def part1(text, steps=9): return steps\nprint(part1(open(0).read()))")
    example = repo.job(source="example", params={"steps": 6})
    assert repo.answers(example, repo.job()) == ["6", None, "9", None]


def test_params_reach_aocds_extra(repo):
    repo.write("""
        from aocd import data, extra
        def part2(rows, steps=9): return steps
        print("Part 1:", extra.get("steps", 9), "Part 2:", part2(data, **extra))
    """)
    example = repo.job(source="example", params={"steps": 6})
    assert repo.answers(example, repo.job(source="example")) == ["6", "6", "9", "9"]


@pytest.mark.usefixtures("any_worker")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_pool_sees_the_same_input(aoc, method):
    aoc.write("days/y2023/input.txt", "1\n")
    aoc.day(f"""
        import multiprocessing
        ns = [int(n) for n in open("input.txt")]
        def apply(f): return f(ns)
        if __name__ == "__main__":
            with multiprocessing.get_context({method!r}).Pool(1) as pool:
                print(*pool.map(apply, [sum, max]))
    """)
    assert aoc("run 2023 2 --input - --json", stdin="10\n20\n35").column("answer") == SUM_AND_MOST


def test_the_debugger_reads_the_keyboard_and_not_the_input(aoc):
    aoc.day(
        "secret = 41\nbreakpoint()\nprint(open(0).read())", "[[example]]\ninput = '5'\npart_one = 5"
    )
    with aoc.terminal("run 2023 2 --example") as terminal:
        terminal.expect(r"\(Pdb\)")
        terminal.type("secret + 1\nc\n")
        terminal.expect("(?s)42.*right")


def test_a_helper_installed_as_aoc_is_the_one_imported(aoc):
    aoc.write("../site-packages/aoc.py", "def rows(): return [int(n) for n in open('input.txt')]")
    aoc.startup.append(f"import sys; sys.path.append({str(aoc.folder.parent / 'site-packages')!r})")
    aoc.startup.append("import aoc")
    aoc.day("import aoc\nprint(sum(aoc.rows()))")
    assert aoc("run 2023 2 --input - --json", stdin="1\n2").json[0]["answer"] == "3"


@pytest.mark.parametrize("label", ["", "Part 1:"])
@pytest.mark.parametrize("ending", ["1 / 0", "os._exit(1)"])
def test_a_value_from_a_loop_that_was_cut_off_is_no_answer(repo, label, ending):
    repo.write(f"""
        import os
        total = 0
        for n in map(int, open(0)):
            if n > 30: {ending}
            total += n
            print({label!r}, total)
    """)
    example = repo.job("7", "example", expected={1: "7"})
    results = repo.run(example, repo.job())
    assert (results[0].status, results[2].status, results[2].answer) == ("right", "error", None)


def test_a_crash_keeps_part_one_from_a_loop_over_the_parts(repo):
    repo.write(READ + "for part in 1, 2: print(f'Part {part}:', sum(ns) // (2 - part))")
    assert repo.answers() == ["65", None]


@pytest.mark.parametrize(
    "source",
    [READ + "print(sum(ns))", READ + "print('Part 1:', sum(ns))"],
)
def test_a_crash_is_shown_beside_the_answer_that_came_before_it(repo, source):
    repo.write(f"{source}\n1 / 0")
    [result] = repo.run(repo.job()._replace(parts=(1,)))
    assert result.answer.text == "65" and "ZeroDivisionError" in result.traceback


def test_run_and_pytest_show_a_crash_after_a_right_answer(aoc):
    aoc.day(READ + "print(sum(ns))\n1 / 0", "[[example]]\ninput = '5'\npart_one = 5")
    assert "ZeroDivisionError" in aoc("run 2023 2 --example").out
    assert "ZeroDivisionError" in aoc("-q", program="pytest").out


@pytest.mark.parametrize(
    ("printing", "answers"),
    [
        (
            "print('Part 1: searching 30 rows')\nfor n in 7, 65: print('Part 1 best:', n)",
            ["65", None],
        ),
        ("for each in ns, ns: print('Part 1:', sum(each))", ["65", None]),
        ("print('Part 1: 65')\nprint('Starting part 2 with 3 seeds')\nprint(35)", ["65", None]),
        ("print('Starting part 1 with 3 seeds')\nprint(65)", [None, None]),
        ("print('Part 1 total: 65')\nprint(35)", SUM_AND_MOST),
    ],
)
def test_the_last_label_wins_unless_bare_values_contradict_it(repo, printing, answers):
    assert repo.write(READ + printing).answers() == answers


def test_a_script_may_make_its_input_file_standard_input(repo):
    reading = "import sys; sys.stdin = open('input.txt'); text = f'{input()} {input()} {input()}'"
    assert repo.write(reading + SOLVE).answers() == SUM_AND_MOST


def test_two_files_for_different_things_are_not_both_the_input(repo):
    script = "print(sum(map(int, open('input_{}.txt'))), max(map(int, open('input_{}.txt'))))"
    assert repo.write(script.format("part1", "part2")).answers() == SUM_AND_MOST
    results = repo.write(script.format("rules", "pages")).run()
    assert answers_of(results) == [None, None] and "cannot tell" in results[0].error


def test_a_function_is_not_handed_the_text_beside_a_script_that_may_pass_something_else(repo):
    repo.write("""
        def part1(rows): return len(rows)
        def part2(rows): return len(rows) * 2
        print("Part 2:", part2(open(0).readlines()))
    """)
    one, two = repo.run()
    assert (one.answer, two.answer.text) == (None, "6") and "set `argument`" in one.note


@pytest.mark.parametrize(
    "source",
    [
        """
        def part1(text): give(1, sum(map(int, text.split())))
        def part2(text): give(2, max(map(int, text.split())))
        def give(part, answer):
            print(f"Part {part}:", answer)
            assert input("Submit? ") == "y"
        part1(text := open("input.txt").read())
        part2(text)
        """,
        """
        def parse(text): return [int(n) for n in text.split()]
        def part1(text): return sum(parse(text))
        def part2(text): return max(parse(text))
        print("Part 1:", part1(open("input.txt").read()))
        """,
    ],
    ids=["its top level fails", "it calls its parser"],
)
def test_the_setting_that_is_named_gives_a_script_its_missing_part(repo, source):
    one, two = repo.write(source).run()
    assert (one.answer.text, two.answer) == ("65", None) and "set `argument`" in two.note
    one, two = repo.write({"aoc.toml": "argument = 'text'"}).run()
    assert two.answer.text == "35" and bool(two.doubt) == ("assert" in source)


def test_a_script_that_wants_arguments_of_its_own_is_told_the_cure(repo):
    repo.write("""
        import sys
        def run(name: str, is_first): return 1
        if __name__ == "__main__" and len(sys.argv) > 2:
            print(run(*sys.argv[1:]))
    """)
    assert all("run without any" in result.note for result in repo.run())


def test_a_package_runs_as_its_main_module(repo):
    modules = {
        f"day02/{name}.py": "def run(ns): return 0\nf = " + f
        for name, f in (("part1", "sum"), ("part2", "max"))
    }
    main = f"from . import part1, part2\n{READ}print(part1.f(ns))\nprint(part2.f(ns))"
    repo.write({"aoc.toml": "year = 2023", "day02/__main__.py": main, **modules})
    assert repo.answers() == SUM_AND_MOST


def test_with_no_login_a_script_runs_on_its_own_file(aoc):
    aoc.log_out()
    aoc.write("2023/day02/input.txt", "1\n2\n")
    aoc.write("2023/day02/a.py", "print(sum(map(int, open('input.txt'))))")
    aoc.write("2023/day03/a.py", "print(sum(map(int, open('input.txt'))))")
    aoc("init")
    done = aoc("run all --part 1 --json")
    assert [(row["day"], row["label"], row["answer"]) for row in done.json] == [
        (2, "its own file", "3")
    ]
    assert "never sent" in done.err and done.status == 0


def test_a_pair_after_one_other_value_may_be_part_twos_point(repo):
    assert repo.write("open(0).read()\nprint(268)\nprint((64, 11))").answers() == [None, None]


def test_the_one_value_before_a_time_out_is_part_ones(repo):
    repo.write("""
        def part1(rows): return len(rows)
        def part2(rows):
            while True: pass
        rows = [*open(0)]
        print(part1(rows))
        print(part2(rows))
    """)
    one, two = repo.run(timeout=BRIEF)
    assert (one.answer.text, two.status) == ("3", "timeout") and one.doubt


@pytest.mark.parametrize(("name", "answer"), [("day02.py", None), ("day02a.py", "35")])
def test_a_file_with_no_part_in_its_name_may_print_both_answers(repo, name, answer):
    source = "open(0).read()\nprint(65)\nprint(35)"
    repo.write({f"2023/{name}": source, "2023/day02b.py": source})
    assert repo.answers() == [answer, "35"]
