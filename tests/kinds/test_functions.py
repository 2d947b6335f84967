import pytest

from tests.support.solving import DAY, SUM_AND_MOST

TAKES_TEXT = """
def part1(data): return sum(map(int, data.split()))
def part2(data): return max(map(int, data.split()))
if __name__ == "__main__":
    open("ran_as_main", "w")
"""


@pytest.mark.parametrize(
    "names", ["p1 p2", "part_A part_B", "partOne partTwo", "calculate_part1 calculate_part2"]
)
def test_parts_go_by_many_names(repo, names):
    one, two = names.split()
    repo.write(f"def {one}(x: str): return x[:2]\ndef {two}(x: str): return x[-2:]")
    assert repo.answers() == ["10", "35"]


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("def solve(lines: list[str]): return sum(map(int, lines)), lines[-1]", "functions"),
        (
            "class parse(list):\n  def __init__(self, text): self += map(int, text.split())\n"
            "def part1(sample, *, n=1): return sum(sample)\ndef part2(day): return max(day)",
            "functions",
        ),
        ("def solve(text, part): return [65, text[-2:]][part - 1]", "functions"),
        (
            "class Day:\n  def __init__(self, year, rows: list[str], is_test): self.rows = rows\n"
            "  def run_step_1(self): return 65\n  def run_step_2(self): return self.rows[-1]",
            "class",
        ),
        ("def solve(text):\n  yield sum(map(int, text.split()))\n  yield text[-2:]", "functions"),
        (
            "from typing import TextIO\ndef p1(f: TextIO): return sum(map(int, f))\n"
            "def p2(f: TextIO): return f.read()[6:]",
            "functions",
        ),
        (
            "def ints(rows): return [int(row.split()[0]) for row in rows]\n"
            "def part1(x: list[str]): return sum(ints(x))\ndef part2(x: list[str]): return x[2]",
            "functions",
        ),
        (
            "def part1(): return sum(map(int, open('input.txt')))\n"
            "def part2(): return [*open(0)][2]",
            "functions",
        ),
        (
            "def parse(text): return [*map(int, text.split())], 35\n"
            "def part1(ns, most): return sum(ns)\ndef part2(ns, most): return most",
            "functions",
        ),
        (
            "def make(f): return lambda text: f(map(int, text.split()))\n"
            "part_one = make(sum)\npart_two = make(max)",
            "functions",
        ),
        (
            "def parse_input(rows: list[str]): return [[row] for row in rows]\n"
            "def part1(rows: list[str]): return sum(map(int, rows))\ndef part2(x): return x[2][0]",
            "functions",
        ),
        (
            "def parse(text): return [*map(int, text.split())]\n"
            "def part1(data): return sum(data) if data else parse(data[0])\n"
            "def part2(data): return max(parse(data))",
            "functions",
        ),
        (
            "class Solution:\n  def __init__(self, data: list[str]): self.data = data\n"
            "  def part1(self): return sum(int(x.strip()) for x in self.data)\n"
            "  def part2(self): return self.data[-1]",
            "class",
        ),
        (
            "class Base:\n  def __init__(self, day): self.ns = [*map(int, open(f'{day}.txt'))]\n"
            "class Day(Base):\n  def part_1(self): return sum(self.ns)\n"
            "  def part_2(self, text: str): return text[-2:]",
            "class",
        ),
        (
            "def part1(data): return sum(map(int, data))\ndef part2(data): return data[-1]\n"
            "if __name__ == '__main__':\n  rows = open('input.txt').read().splitlines()\n"
            "  print(part1(rows), part2(rows))",
            "script",
        ),
    ],
)
def test_each_shape_is_told_and_solved(repo, source, kind):
    assert (repo.write(source).job().program.kind.name, repo.answers()) == (kind, SUM_AND_MOST)


@pytest.mark.parametrize(
    "main",
    ["print(part1('1\\n2'))", "print(part2(fetch_with_my_own_token()))", "raise SystemExit(1)"],
)
def test_a_script_that_never_read_the_input_has_its_parts_called(repo, main):
    assert repo.write(f"{TAKES_TEXT}    {main}").answers() == SUM_AND_MOST


@pytest.mark.parametrize(
    "main", ["print(part_one('a debug case'))", "print(part_one(open(0).read()) + 1)"]
)
def test_part_one_is_called_whatever_else_is_in_the_file(repo, main):
    source = TAKES_TEXT.replace("part1", "part_one").replace("part2", "part_two")
    assert repo.write(f"{source}    {main}\nassert part_one('1 2') == 3").answers() == SUM_AND_MOST
    assert not list(repo.root.rglob("ran_as_main"))


def test_a_call_that_fails_falls_back_on_the_main_block(repo):
    repo.write("""
        def part_one(numbers): return sum(numbers)
        def part_two(numbers): print(max(numbers))
        if __name__ == "__main__":
            numbers = [int(line) for line in open("input.txt")]
            print(part_one(numbers))
            print(max(numbers))
    """)
    one, two = repo.run()
    assert (one.answer.text, two.answer.text) == ("65", "35") and "main block" in one.note


def test_a_part_that_prints_and_returns_none_is_told_so(repo):
    one, _ = repo.write("def part_one(text): print(len(text))").run()
    assert one.answer is None and "printed 8 and returned None" in one.note


def test_a_fault_in_the_parser_is_not_hidden_by_a_part_that_takes_anything(repo):
    one, _ = repo.write("def parse(text): return 1 / 0\ndef part_one(x): return len(x)").run()
    assert one.error == "ZeroDivisionError: division by zero"


@pytest.mark.parametrize(
    "source",
    [
        "def part1(x): return len(x)\nassert part1('''1\n2''') == 3",
        "def part1(x): return len(x)\nfor x in ['''1\n2''']: part1(x)",
        "def parse(x): return [*x]\ndef part1(x): return len(x)\nassert part1(parse('1\\n2')) == 3",
        "def part1(x: str): return len(x)\nif __name__ == '__main__': part1(fetch())",
    ],
)
def test_checks_at_the_top_level_do_not_change_the_answer(repo, source):
    assert repo.write(source).answers() == ["8", None]


@pytest.mark.parametrize("call", ["part1(x) for x in open(0)", "map(part1, open(0))"])
def test_a_function_for_each_line_is_not_handed_the_text(repo, call):
    part = "def part1(line: str): return int(line.split()[0])"
    repo.write(f"{part}\nif __name__ == '__main__': print('Part 1:', sum({call}))")
    assert repo.answers() == ["65", None]


def test_a_day_that_is_handed_the_input_reads_its_other_files_as_they_are(repo):
    source = "def part1(text): return open(__file__.replace('day02.py', 'data.txt')).read()"
    assert repo.write({DAY: source, "2023/data.txt": "table"}).answers() == ["table", None]


def test_a_method_without_an_annotation_gets_a_message_that_a_setting_answers(repo):
    repo.write("class Solution:\n  def part1(self, data): return len(data)")
    assert "set `argument`" in repo.run()[0].error
    repo.write({"aoc.toml": "argument = 'text'\n[files.'2023/day02*.py']\nargument = 'lines'"})
    assert repo.answers() == ["3", None]


def test_the_kind_setting_overrides_the_file(repo):
    repo.write({DAY: TAKES_TEXT + "    open(0).read(); print(1, 2)", "aoc.toml": "kind = 'script'"})
    assert repo.answers() == ["1", "2"]


def test_a_pair_that_the_main_block_works_on_is_not_the_two_answers(repo):
    main = "if __name__ == '__main__':\n  x, y = solve(open(0).read())\n  print(x * y)"
    assert repo.write(f"def solve(text: str): return 5, 13\n{main}").answers() == ["65", None]


@pytest.mark.parametrize(
    "source",
    [
        "def part_one(data): return len([c[0] for c in data])",
        "def part_one(data): return len([c.strip() != '' for c in data])",
        "def part_one(lines): return len(lines)",
        "def part_one(text): return len(text)\ndef task2(x: str): return 99",
    ],
)
def test_a_released_name_gets_the_text_and_no_helper_for_its_other_part(repo, source):
    assert repo.write(source).answers() == ["8", None]


@pytest.mark.parametrize("read", ["open(name).read()", "Path(name).read_text()"])
@pytest.mark.parametrize("text", ["10\n20\n35", "./.#\n" * 2000], ids=["short", "long"])
def test_a_function_that_opens_the_text_as_a_path_finds_the_input(repo, read, text):
    repo.write(f"from pathlib import Path\ndef part1(name): return len({read}.split())")
    assert repo.answers(repo.job(text)) == [str(len(text.split())), None]


@pytest.mark.parametrize(
    ("name", "answer"), [("part01", "8"), ("partOne", "8"), ("solution", "8"), ("p1", None)]
)
def test_a_name_that_says_part_or_solution_gets_the_text(repo, name, answer):
    assert repo.write(f"def {name}(data): return len(data)").answers()[0] == answer
