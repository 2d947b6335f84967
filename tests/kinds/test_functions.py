import pytest

from aoc.workspace.init import make_workspace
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
    repo.write(f"def {one}(text): return text[:2]\ndef {two}(text): return text[-2:]")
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
            "def p1(f): return sum(map(int, f.readlines()))\ndef p2(f): return f.read()[6:]",
            "functions",
        ),
        (
            "def ints(rows): return [int(row.split()[0]) for row in rows]\n"
            "def part1(data): return sum(ints(data))\ndef part2(data): return max(ints(data))",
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
            "def part2(data): return max(parse(data.strip()))",
            "functions",
        ),
        (
            "class Solution:\n  def __init__(self, data): self.data = data\n"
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
    assert (repo.write(source).job().program.kind, repo.answers()) == (kind, SUM_AND_MOST)


@pytest.mark.parametrize(
    "main",
    [
        "print(part1(open('missing.txt').read()) + 1)",
        "print(part1('1\\n2'))",
        "print(part2(fetch_with_my_own_token()))",
        "raise SystemExit(1)",
    ],
)
def test_a_day_that_takes_the_text_keeps_its_answers_whatever_its_main_block_does(repo, main):
    assert repo.write(f"{TAKES_TEXT}    {main}").answers() == SUM_AND_MOST
    assert not list(repo.root.rglob("ran_as_main"))


@pytest.mark.parametrize(
    "source",
    [
        "def part1(x): return len(x)\nassert part1('''1\n2''') == 3",
        "def part1(x): return len(x)\nfor x in ['''1\n2''']: part1(x)",
        "def parse(x): return [*x]\ndef part1(x): return len(x)\nassert part1(parse('1\\n2')) == 3",
        "def part1(x: str): return len(x)\nif __name__ == '__main__': part1(fetch())",
    ],
)
def test_it_keeps_them_though_its_body_does_not_show_that_it_takes_the_text(repo, source):
    assert repo.write(source).answers() == ["8", None]


@pytest.mark.parametrize("call", ["part1(x) for x in open(0)", "map(part1, open(0))"])
def test_a_function_for_each_line_is_not_handed_the_text(repo, call):
    part = "def part1(line: str): return int(line.split()[0])"
    repo.write(f"{part}\nif __name__ == '__main__': print('Part 1:', sum({call}))")
    assert repo.answers() == ["65", None]


def test_a_day_that_is_handed_the_input_reads_its_other_files_as_they_are(repo):
    source = "def part1(text): return open(__file__.replace('day02.py', 'data.txt')).read()"
    assert repo.write({DAY: source, "2023/data.txt": "table"}).answers() == ["table", None]


def test_a_method_that_shows_nothing_gets_what_the_other_days_take_or_no_guess(repo):
    method = "class Solution:\n  def part1(self, data): return {}"
    repo.write(method.format("len(data)"))
    assert "set `argument`" in repo.run()[0].error
    repo.write({"2023/day03.py": method.format("data[0].split()")})
    (repo.root / "aoc.toml").unlink()
    make_workspace(repo.root, None)
    assert repo.answers() == ["3", None]


def test_the_kind_setting_overrides_the_file(repo):
    repo.write({DAY: TAKES_TEXT + "    open(0).read(); print(1, 2)", "aoc.toml": "kind = 'script'"})
    assert repo.answers() == ["1", "2"]


OWN_WAY = """
EXTRA = 0
def NAME(text: str, more=0): return sum(map(int, text.split())) + more + EXTRA
if __name__ == "__main__":
    text = open("input.txt").read()
    """


@pytest.mark.parametrize(
    "main",
    [
        "print(NAME(text, 1))",
        "print(NAME(text, more=1))",
        "EXTRA = 1; print(NAME(text))",
        "print(NAME(text) + 1)",
        "found = NAME(text); print(f'Part 1: {found + 1}')",
    ],
)
def test_a_main_block_that_calls_a_part_in_its_own_way(repo, main):
    released = repo.write((OWN_WAY + main).replace("NAME", "part1")).run()[0]
    assert released.answer.text == "65" and "main block" in released.note
    assert repo.write((OWN_WAY + main).replace("NAME", "p1")).answers()[0] == "66"


@pytest.mark.parametrize(
    "main", ["print('Part 1: %d' % NAME(text))", "assert NAME('1', 2) == 3; print(NAME(text))"]
)
def test_a_main_block_that_only_shows_the_value_raises_no_doubt(repo, main):
    result = repo.write((OWN_WAY + main).replace("NAME", "part1")).run()[0]
    assert (result.answer.text, result.note) == ("65", "")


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
