"""Day 10: Pipe Maze

The grid is one flat run of bytes with a border of ground, so a move is an addition and no walk
can leave it. A pipe has two ends, so a walk from S has no choices: it comes back or it breaks.

Part one: the farthest tile is half way round the loop.

Part two casts a ray along each row, just above the middle of its tiles. Such a ray crosses the
loop exactly at the pipes that reach north, and passes over the others. A tile that is not part of
the loop is enclosed when the crossings before it are odd.
"""

from collections import Counter
from itertools import permutations
from typing import Any, NamedTuple

PIPES = {"|": "NS", "-": "EW", "L": "NE", "J": "NW", "7": "SW", "F": "SE"}
OPPOSITE = {"N": "S", "S": "N", "E": "W", "W": "E"}
BOX_CHARACTERS = str.maketrans("|-LJ7F", "│─╰╯╮╭")
GROUND = b"."
CROSSING = b"|"
NORTH_AS_CROSSING = bytes.maketrans(b"LJ", CROSSING * 2)

# One table for each heading. A tile's byte gives the next move and the next table, or None.
Turns = list[Any]


class MazeError(ValueError):
    """The input is not a grid with one loop through S."""


class Grid(NamedTuple):
    tiles: bytes
    stride: int
    blank_rows: int  # above the grid in the file

    def place(self, index: int) -> str:
        row, column = divmod(index, self.stride)
        return f"row {row + self.blank_rows}, column {column + 1}"


class Maze(NamedTuple):
    loop: bytearray  # ground everywhere but on the loop, where S has its true shape
    stride: int
    start: int


def parse(text: str) -> Maze:
    grid = read_grid(text)
    start = grid.tiles.find(b"S")
    if start < 0:
        raise MazeError("the maze has no S")
    if (second := grid.tiles.find(b"S", start + 1)) >= 0:
        raise MazeError(f"a second S at {grid.place(second)}, after one at {grid.place(start)}")
    return Maze(find_loop(grid, start), grid.stride, start)


def part_one(maze: Maze) -> int:
    return len(maze.loop.translate(None, delete=GROUND)) // 2


def part_two(maze: Maze) -> int:
    # Each row has an even number of crossings, so one ray can run on into the next row.
    ray = bytes(maze.loop).translate(NORTH_AS_CROSSING, delete=b"-7F")
    # Crossings that touch cancel out. What lies after each odd one that is left is enclosed.
    stretches = ray.replace(CROSSING * 2, b"").split(CROSSING)
    return sum(map(len, stretches[1::2]))


def read_grid(text: str) -> Grid:
    lines = text.removeprefix("\ufeff").encode("ascii", "replace").splitlines()
    filled = [number for number, line in enumerate(lines) if line.strip()]
    if not filled:
        raise MazeError("the maze is empty")
    rows = lines[filled[0] : filled[-1] + 1]
    widths = [len(row.rstrip()) for row in rows]
    width = max(widths)
    if min(map(len, rows)) < width:  # a space is ground too, so it may fill a row out
        [(usual, _)] = Counter(widths).most_common(1)
        odd = next(number for number, each in enumerate(widths) if each != usual)
        row, column = filled[0] + odd + 1, min(usual, widths[odd]) + 1
        raise MazeError(f"row {row}, column {column}: the row has {widths[odd]} tiles, not {usual}")
    border = GROUND * width
    return Grid(GROUND.join([border, *(row[:width] for row in rows), border]), width + 1, filled[0])


def find_loop(grid: Grid, start: int) -> bytearray:
    """Leave S by each side in turn, since stray pipes may point at it."""
    moves = moves_on(grid.stride)
    turns = turn_tables(moves)
    loops, dead_ends, closed = [], [], ""
    for side in moves:
        if side in closed:
            continue
        trail, end, last_move = follow(grid.tiles, start, moves[side], turns[side])
        if end == start:
            closed += side + next(back for back, move in moves.items() if move == -last_move)
            trail[start] = ord(next(p for p, ends in PIPES.items() if {*ends} == {*closed[-2:]}))
            loops.append(trail)
        else:
            dead_ends.append((trail, end - last_move))
    if len(loops) > 1:
        raise MazeError(f"two loops pass through S at {grid.place(start)}")
    if not loops:
        _, last_pipe = min(dead_ends, key=lambda dead_end: dead_end[0].count(GROUND))
        raise MazeError(f"the loop breaks off at {grid.place(last_pipe)}")
    return loops[0]


def moves_on(stride: int) -> dict[str, int]:
    return {"N": -stride, "S": stride, "E": 1, "W": -1}


def turn_tables(moves: dict[str, int]) -> dict[str, Turns]:
    turns: dict[str, Turns] = {heading: [None] * 128 for heading in moves}
    for pipe, ends in PIPES.items():
        for entrance, way_out in permutations(ends):
            turns[OPPOSITE[entrance]][ord(pipe)] = moves[way_out], turns[way_out]
    return turns


def follow(tiles: bytes, at: int, move: int, turns: Turns) -> tuple[bytearray, int, int]:
    """Walk until a tile does not connect. Gives the tiles visited, that tile and the last move."""
    trail = bytearray(GROUND) * len(tiles)
    try:
        while True:
            at += move
            tile = trail[at] = tiles[at]
            move, turns = turns[tile]
    except TypeError:  # from unpacking None, which is a fifth faster than a test at each step
        return trail, at, move


def draw(maze: Maze) -> list[list[tuple[str, str]]]:
    """The loop, with S for the start, X for the farthest tile and ■ for each enclosed one."""
    cells, is_inside = [], False
    for tile in maze.loop.decode():
        is_inside ^= "N" in PIPES.get(tile, "")
        if tile in PIPES:
            cells.append((tile.translate(BOX_CHARACTERS), "cyan"))
        else:
            cells.append(("■", "yellow") if is_inside else (" ", "cyan"))
    cells[maze.start] = "S", "green"
    cells[farthest_tile(maze)] = "X", "red"
    row_starts = range(maze.stride, len(cells) - maze.stride, maze.stride)
    return [cells[first : first + maze.stride - 1] for first in row_starts]


def farthest_tile(maze: Maze) -> int:
    moves = moves_on(maze.stride)
    at, heading = maze.start, PIPES[chr(maze.loop[maze.start])][0]
    for _ in range(part_one(maze)):
        at += moves[heading]
        heading = PIPES[chr(maze.loop[at])].replace(OPPOSITE[heading], "")
    return at
