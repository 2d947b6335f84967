"""Seeded days, put together from the ways in which people read, solve and print."""

import random
import re
import subprocess
import sys

import pytest

from tests.support.solving import DAY, Repo

READERS = [
    "open('input.txt').read()",
    "sys.stdin.read()",
    "open(sys.argv[1]).read()",
    "open(sys.argv[1] if len(sys.argv) > 1 else 'input.txt').read()",
    "''.join(fileinput.input())",
]
# What the main block passes, its annotation, and how a part gets the numbers from it.
ARGUMENTS = [
    ("raw", "str", "[int(row) for row in data.split('\\n')[:-1]]"),
    ("raw.splitlines(keepends=True)", "list[str]", "[int(row[:-1]) for row in data]"),
    ("[int(row) for row in raw.split()]", "list[int]", "data"),
]
PRINTERS = [
    "print(part1(given))\nprint(part2(given))",
    "print(part1(given), part2(given))",
    "print('Part 1:', part1(given))\nprint('Part 2:', part2(given))",
    "print('Part one')\nprint(part1(given))\nprint('Part two')\nprint(part2(given))",
    "print(f'The sum is {part1(given)}.')\nprint(f'The last is {part2(given)}.')",
]
TITLES = ["if_you_give_a_seed_a_fertilizer", "two_factor_authentication", "a_long_walk", "(2)"]
VARIABLES = ["test", "sample", "lines", "filename", "text", "example", "path"]


def parts(names, numbers):
    return (
        f"def {names[0]}(data):\n    ns = {numbers}\n    ns.sort()\n    return sum(ns)\n"
        f"def {names[1]}(data):\n    ns = {numbers}\n    return ns[-1] * 3\n"
    )


def a_script(rng):
    given, annotation, numbers = rng.choice(ARGUMENTS)
    main = f"raw = {rng.choice(READERS)}\ngiven = {given}\n{rng.choice(PRINTERS)}"
    if rng.random() < 0.5:
        main = "if __name__ == '__main__':\n    " + main.replace("\n", "\n    ")
    return f"import fileinput, sys\n{parts(['part1', 'part2'], numbers)}{main}\n", annotation


def a_called_day(rng):
    names = rng.choice([("part_one", "part_two"), ("part1", "part2"), ("part_a", "part_b")])
    return parts(names, "[int(row) for row in data.split()]"), "str"


def changed(rng, source, annotation):
    """The file's name and its text, after changes that mean nothing."""
    first = re.search(r"def (\w+)", source)[1]
    debug = f"\nif __name__ == '__main__':\n    print({first}('1 2'))\n"
    changes = [
        lambda s: re.sub(r"\b(data|ns)\b", lambda old: old[0] + "_" + rng_name, s),
        lambda s: re.sub(r"\bdata\b", rng_name, s),
        lambda s: s.replace("\n", "  # was: rows[:-1] of the 'sample'\n", rng.randrange(9)),
        lambda s: s + f"assert callable({first}) and sum([10, 20, 40]) == 70\n",
        lambda s: re.sub(r"(def \w+\(\w+)\)", rf"\1: {annotation})", s),
        lambda s: s if "print" in s else s + debug,
    ]
    rng_name = rng.choice(VARIABLES)
    for change in rng.sample(changes, 3):
        source = change(source)
    return DAY.replace(".py", f"_{rng.choice(TITLES)}.py"), source


def an_input(rng):
    return "".join(f"{rng.randrange(10, 999)}\n" for _ in range(rng.randrange(3, 9)))


@pytest.mark.parametrize("seed", range(25))
def test_a_change_that_means_nothing_changes_no_answer(tmp_path, seed):
    rng = random.Random(seed)
    (source, annotation), text = rng.choice([a_script, a_called_day])(rng), an_input(rng)
    before = Repo(tmp_path / "before").write(source)
    after = Repo(tmp_path / "after").write(dict([changed(rng, source, annotation)]))
    answers = before.answers(before.job(text))
    assert None not in answers and after.answers(after.job(text)) == answers


@pytest.mark.parametrize("seed", range(25))
def test_a_script_gives_what_python_prints(repo, seed):
    rng = random.Random(seed)
    (source, _), text = a_script(rng), an_input(rng)
    repo.write({DAY: source, "2023/input.txt": text})
    command, folder = [sys.executable, "day02.py", "input.txt"], repo.root / "2023"
    printed = subprocess.check_output(command, cwd=folder, input=text.encode()).decode()
    assert repo.answers(repo.job(text, "personal")) == re.findall(r"\d\d+", printed)
