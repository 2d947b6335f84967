import random
from itertools import combinations

import pytest

from days.y2023 import day11, day18, day25
from tests.support import mazes
from tests.support.user import REPO


def test_day11_equals_distances_in_the_expanded_image():
    generator = random.Random(11)
    for _ in range(50):
        rows = ["".join(generator.choices("#......", k=7)) for _ in range(6)]
        factor = generator.randint(2, 5)
        grown = rows
        for _ in "rows", "columns":
            grown = [line for line in grown for _ in range(1 if "#" in line else factor)]
            grown = list(zip(*grown, strict=True))
        galaxies = [(r, c) for r, row in enumerate(grown) for c, x in enumerate(row) if x == "#"]
        total = sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in combinations(galaxies, 2))
        assert day11.part_two(day11.parse("\n".join(rows)), expansion_factor=factor) == total


def test_day18_equals_counting_the_cells():
    generator = random.Random(18)
    for _ in range(50):
        loop, height, width = mazes.stretched(
            generator, mazes.random_loop(generator, 7, 7, 20), 7, 7
        )
        steps = [(b[0] - a[0], b[1] - a[1]) for a, b in mazes.sides(loop)]
        ways = [[(0, 1), (1, 0), (0, -1), (-1, 0)].index(step) for step in steps]
        plan = day18.parse("\n".join(f"{'RDLU'[way]} 1 (#00001{way})" for way in ways))
        cells = len(loop) + mazes.enclosed_by_rays(loop, height, width)
        assert day18.part_one(plan) == day18.part_two(plan) == cells


def test_day25_finds_a_planted_cut():
    generator = random.Random(25)
    for _ in range(50):
        left, right = ([f"{side}{n}" for n in range(generator.randint(5, 20))] for side in "lr")
        wires = [
            (ring[n], ring[n - gap])
            for ring in (left, right)
            for n in range(len(ring))
            for gap in (1, 2)
        ]
        wires += zip(generator.sample(left, 3), generator.sample(right, 3), strict=True)
        generator.shuffle(wires)
        text = "\n".join(f"{a}: {b}" for a, b in wires)
        assert day25.part_one(day25.parse(text)) == len(left) * len(right)


@pytest.mark.parametrize(
    ("day", "text", "message"),
    [
        (11, "#..\n#.", "row 2 has 2 pixels, not 3"),
        (18, "R 1 (#000010)\nnonsense", "line 2 is not like `R 4 (#000080)`"),
        (18, "R 1 (#000010)", "the trench does not come back to where it starts"),
        (25, "a: b\nc d", "line 2 is not like `a: b c`"),
        (25, "a: b", "fewer than 3 wires split the components"),
        (25, "a: b c d e\nb: c d e\nc: d e\nd: e", "no 3 wires split the components"),
    ],
)
def test_bad_input_is_named(aoc, day, text, message):
    assert aoc(f"run 2023 {day} --input - --json", stdin=text).json[0]["error"] == message


@pytest.mark.parametrize(
    ("day", "message"), [(10, "the maze is empty"), (11, "the image is empty")]
)
def test_an_empty_example_is_named(aoc, day, message):
    aoc.day((REPO / f"days/y2023/day{day}.py").read_bytes(), "[[example]]\ninput = ''", day=day)
    assert aoc(f"run 2023 {day} --example --json").json[0]["error"] == message
