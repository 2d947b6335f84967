"""Day 10: Pipe Maze

A pipe has two ends, so a walk from S has no choices: it comes back or it breaks off. The farthest
tile is half way round the loop.

Part two casts a ray along each row, just above the middle of its tiles, where it crosses the loop
at the pipes that reach north and misses the others. Each crossing takes the ray into the loop or
out of it, so a tile is enclosed when an odd number of crossings come before it.
"""

from collections import Counter
from typing import NamedTuple

GROUND = b"."
PICTURES = dict(zip("|-LJ7F.", "│─╰╯╮╭ ", strict=True))
# For each tile's byte, the step that leaves it and the next lookup, or None if it leads nowhere.
Lookup = list[tuple[int, "Lookup | None"]]


class MazeError(ValueError):
    """The input is not a grid with one loop through S."""


class Maze(NamedTuple):
    tiles: list[int]  # row after row, with a border of ground so that no walk can leave
    stride: int  # the step from a tile to the one below it
    start: int
    blank_lines: int  # above the grid in the file

    def turns(self) -> dict[int, dict[str, int]]:
        """For each step, the pipes that it can enter and the step that leaves them."""
        north, south, east, west = -self.stride, self.stride, 1, -1
        return {
            north: {"|": north, "7": west, "F": east},
            south: {"|": south, "J": west, "L": east},
            east: {"-": east, "J": north, "7": south},
            west: {"-": west, "L": north, "F": south},
        }

    def place(self, at: int) -> str:
        row, column = divmod(at, self.stride)
        return f"row {row + self.blank_lines}, column {column + 1}"


def parse(text: str) -> Maze:
    lines = text.removeprefix("\ufeff").encode("ascii", "replace").splitlines()
    filled = [number for number, line in enumerate(lines) if line.strip()]
    if not filled:
        raise MazeError("the maze is empty")
    rows = lines[filled[0] : filled[-1] + 1]
    width = common_width(rows, first_row=filled[0] + 1)
    tiles = GROUND.join([row[:width] for row in (GROUND * width, *rows, GROUND * width)])
    maze = Maze(list(tiles), stride=width + 1, start=tiles.find(b"S"), blank_lines=filled[0])
    if maze.start < 0:
        raise MazeError("the maze has no S")
    if (again := tiles.find(b"S", maze.start + 1)) >= 0:
        raise MazeError(f"a second S at {maze.place(again)}, after one at {maze.place(maze.start)}")
    return maze


def part_one(maze: Maze) -> int:
    pipes = trace_loop(maze).translate(None, delete=GROUND)
    return len(pipes) // 2


def part_two(maze: Maze) -> int:
    # Every row ends outside the loop, so one ray can run on through them all.
    ray = trace_loop(maze).translate(bytes.maketrans(b"LJ", b"||"), delete=b"-7F")
    # Two crossings that touch cancel out. The rest cut the ray into outside, inside, outside...
    stretches = ray.replace(b"||", b"").split(b"|")
    return sum(len(inside) for inside in stretches[1::2])


def trace_loop(maze: Maze) -> bytes:
    """The tiles, with ground everywhere but on the loop, and with S as the pipe that it hides."""
    turns = maze.turns()
    loops, dead_ends, way_back = [], [], None
    for first_step, lookup in lookups(turns).items():  # all four, as stray pipes may point at S
        if first_step == way_back:  # the same loop, backwards
            continue
        trail, end, last_step = walk(maze, first_step, lookup)
        if end == maze.start:
            [hidden] = [pipe for pipe, out in turns[last_step].items() if out == first_step]
            trail[maze.start] = ord(hidden)
            loops.append(trail)
            way_back = -last_step
        else:
            dead_ends.append((trail, end - last_step))
    if len(loops) > 1:
        raise MazeError(f"two loops pass through S at {maze.place(maze.start)}")
    if not loops:  # the longest trail is the likeliest to be the loop
        _, last_pipe = min(dead_ends, key=lambda dead_end: dead_end[0].count(GROUND))
        raise MazeError(f"the loop breaks off at {maze.place(last_pipe)}")
    return bytes(loops[0])


def walk(maze: Maze, step: int, lookup: Lookup | None) -> tuple[bytearray, int, int]:
    """Go from S to a tile that leads nowhere. Gives the tiles seen, that tile and the last step."""
    tiles, at = maze.tiles, maze.start
    trail = bytearray(GROUND) * len(tiles)
    while True:  # Python 3.11 is slow to optimise a `while` that has a condition
        if lookup is None:
            return trail, at, step
        at += step
        tile = trail[at] = tiles[at]
        step, lookup = lookup[tile]


def lookups(turns: dict[int, dict[str, int]]) -> dict[int, Lookup]:
    """The turns as lists that point at each other, which a walk reads much faster than dicts."""
    after: dict[int, Lookup] = {step: [(step, None)] * 128 for step in turns}
    for step, pipes in turns.items():
        for pipe, out in pipes.items():
            after[step][ord(pipe)] = out, after[out]
    return after


def common_width(rows: list[bytes], first_row: int) -> int:
    widths = [len(row.rstrip()) for row in rows]
    if min(map(len, rows)) < max(widths):  # a space is ground too, so it may fill a row out
        [(usual, _)] = Counter(widths).most_common(1)
        row, width = next((n, width) for n, width in enumerate(widths, first_row) if width != usual)
        column = min(usual, width) + 1
        raise MazeError(f"row {row}, column {column}: the row has {width} tiles, not {usual}")
    return max(widths)


def draw(maze: Maze) -> list[list[tuple[str, str]]]:
    """The loop, with S for the start, X for the farthest tile and ■ for each enclosed one."""
    loop, turns = trace_loop(maze).decode(), maze.turns()
    cells, is_inside = [], False
    for tile in loop:
        is_inside ^= tile in "|LJ"
        cells.append(("■", "yellow") if is_inside and tile == "." else (PICTURES[tile], "cyan"))
    at, step = maze.start, next(step for step in turns if loop[maze.start] in turns[step])
    for _ in range(part_one(maze)):
        step = turns[step][loop[at]]
        at += step
    cells[maze.start], cells[at] = ("S", "green"), ("X", "red")
    row_starts = range(maze.stride, len(cells) - maze.stride, maze.stride)
    return [cells[first : first + maze.stride - 1] for first in row_starts]
