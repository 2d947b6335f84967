"""Random pipe mazes, and two slow, plain ways to solve them."""

PIPE_FOR = {
    frozenset(ends): pipe
    for pipe, ends in {
        "|": [(-1, 0), (1, 0)],
        "-": [(0, -1), (0, 1)],
        "L": [(-1, 0), (0, 1)],
        "J": [(-1, 0), (0, -1)],
        "7": [(1, 0), (0, -1)],
        "F": [(1, 0), (0, 1)],
    }.items()
}


def random_loop(random, height, width, pushes):
    """Start with a 2x2 loop, and push random sides out onto free tiles."""
    row, column = random.randrange(height - 1), random.randrange(width - 1)
    tiles = [(row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)]
    after = dict(zip(tiles, tiles[1:] + tiles[:1], strict=True))
    growing = list(tiles)
    for _ in range(pushes):
        if not growing:
            break
        # Mostly the newest tiles, so that the loop winds on and fills a large grid.
        index = -1 - int(min(len(growing), 12) * random.random())
        a = growing[index]
        b = after[a]
        down, across = b[1] - a[1], a[0] - b[0]
        for sign in random.sample((1, -1), 2):
            c, d = ((r + sign * down, k + sign * across) for r, k in (a, b))
            if all(0 <= r < height and 0 <= k < width and (r, k) not in after for r, k in (c, d)):
                after[a], after[c], after[d] = c, d, b
                growing += c, d
                break
        else:
            del growing[index]
    loop = [tiles[0]]
    while after[loop[-1]] != loop[0]:
        loop.append(after[loop[-1]])
    return loop


def stretched(random, loop, height, width):
    """Insert rows and columns at random, which opens rooms inside and outside the loop."""

    def positions(count):
        places = [0]
        for _ in range(count - 1):
            places.append(places[-1] + random.choice((1, 1, 1, 1, 2)))
        return places

    rows, columns = positions(height), positions(width)
    corners = [(rows[r], columns[k]) for r, k in loop]
    tiles = []
    for (r, k), (next_r, next_k) in sides(corners):
        length = abs(next_r - r) + abs(next_k - k)
        down, across = (next_r - r) // length, (next_k - k) // length
        tiles += [(r + step * down, k + step * across) for step in range(length)]
    return tiles, rows[-1] + 1, columns[-1] + 1


def random_maze(random, height, width, pushes):
    """The text of a maze full of junk, and its loop."""
    loop, height, width = stretched(
        random, random_loop(random, height, width, pushes), height, width
    )
    grid = [random.choices("|-LJ7F..", k=width) for _ in range(height)]
    for index, (r, k) in enumerate(loop):
        neighbours = loop[index - 1], loop[(index + 1) % len(loop)]
        grid[r][k] = PIPE_FOR[frozenset((n[0] - r, n[1] - k) for n in neighbours)]
    r, k = random.choice(loop)
    grid[r][k] = "S"
    beside = {(r - 1, k), (r + 1, k), (r, k - 1), (r, k + 1)} - set(loop)
    for stray_r, stray_k in sorted(beside)[1:] if len(beside) > 1 else ():
        if 0 <= stray_r < height and 0 <= stray_k < width:
            grid[stray_r][stray_k] = "."  # one stray may point at S; two could close a second loop
    return "\n".join(map("".join, grid)), loop


def sides(loop):
    return zip(loop, loop[1:] + loop[:1], strict=True)


def enclosed_by_pick(loop):
    twice_area = abs(sum(r * next_k - next_r * k for (r, k), (next_r, next_k) in sides(loop)))
    return (twice_area - len(loop)) // 2 + 1


def enclosed_by_rays(loop, height, width):
    return sum(
        sum((a[0] > r) != (b[0] > r) and a[1] > k for a, b in sides(loop)) % 2
        for r in range(height)
        for k in range(width)
        if (r, k) not in loop
    )
