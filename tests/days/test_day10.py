import random
import re

import pytest

from days.y2023 import day10
from tests.support import mazes

SQUARE = "F-7.\n|.|.\nL-S."


def solve(text):
    return day10.part_one(day10.parse(text)), day10.part_two(day10.parse(text))


def test_generated_loops_agree_with_both_oracles():
    generator = random.Random(10)
    shapes_of_start = set()
    for _ in range(300):
        size = generator.randint(2, 9), generator.randint(2, 9)
        text, loop = mazes.random_maze(generator, *size, generator.randrange(60))
        rows = text.split("\n")
        enclosed = mazes.enclosed_by_rays(loop, len(rows), len(rows[0]))
        assert solve(text) == (len(loop) // 2, enclosed), text
        assert enclosed == mazes.enclosed_by_pick(loop)
        maze = day10.parse(text)
        shapes_of_start.add(chr(day10.trace_loop(maze)[maze.start]))
        picture = "".join(character for row in day10.draw(maze) for character, _ in row)
        start = divmod(picture.index("S"), len(rows[0]))
        farthest = loop[loop.index(start) - len(loop) // 2]
        assert divmod(picture.index("X"), len(rows[0])) == farthest
        assert picture.count("■") == enclosed
    assert shapes_of_start == set("|-LJ7F")


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("S7\nLJ", (2, 0)),
        ("F-7\n|.|\nL-S", (4, 1)),
        (".|..\n-S-7\n.|.|\n.L-J", (4, 1)),
        ("F-7.\n|.|.\nL-S-\n..|.", (4, 1)),
        ("S--7\n|é█|\nL--J", (5, 2)),
        ("S-7 \n| |.\nL-J ", (4, 1)),
    ],
)
def test_awkward_mazes(text, answers):
    assert solve(text) == answers


@pytest.mark.parametrize(
    "text",
    [
        SQUARE.replace("\n", "\r\n") + "\r\n",
        "\ufeff" + SQUARE,
        SQUARE.replace("7.", "7.  \t"),
        f"\n  \n{SQUARE}\n\n \n",
    ],
)
def test_a_maze_as_people_save_it(aoc, text):
    aoc.write("maze.txt", text.encode())
    assert aoc("run 2023 10 --input maze.txt --json").column("answer") == ["4", "1"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("F7\nLJ", "the maze has no S"),
        ("\nS7\nLS", "a second S at row 3, column 2, after one at row 2, column 1"),
        ("S-7\n|.|\nL.J", "the loop breaks off at row 3, column 3"),
        ("|....\nS--7.\n...-.", "the loop breaks off at row 2, column 4"),
        ("...\n.S.", "the loop breaks off at row 2, column 2"),
        ("F7.\nLS7\n.LJ", "two loops pass through S at row 2, column 2"),
        ("S-7\n|.\nL-J", "row 2, column 3: the row has 2 tiles, not 3"),
        ("S-7..\n|.|\nL-J", "row 1, column 4: the row has 5 tiles, not 3"),
        ("S-7\n\n|.|\nL-J", "row 2, column 1: the row has 0 tiles, not 3"),
    ],
)
def test_a_bad_maze_gets_one_line(aoc, text, message):
    done = aoc("run 2023 10 --input -", stdin=text)
    assert done.status == 1
    assert re.findall(r"(?m)^    (.*)", done.text) == [message]


def test_parse_reads_the_grid_and_leaves_the_loop_to_the_parts():
    maze = day10.parse("S-7\n|.|\nL.J")
    for function in day10.part_one, day10.part_two, day10.draw:
        with pytest.raises(day10.MazeError, match="the loop breaks off"):
            function(maze)


def test_a_file_past_the_limit_is_refused(aoc):
    with aoc.write("huge.txt", "").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    done = aoc("run 2023 10 --input huge.txt")
    assert (done.status, done.text) == (2, "error: huge.txt is over the limit of 64 MiB.\n")
