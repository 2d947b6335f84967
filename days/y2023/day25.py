"""Day 25: Snowverload

By Menger's theorem, if three wires separate two components, then at most three paths between them
can avoid sharing a wire. So route paths from one component to another until none is left. If that
takes three, what can still be reached is one side of the cut. If a fourth fits, the two lie on the
same side, and another is tried. Far components come first, as they are likely across the cut.
"""

from collections import defaultdict

CUT_SIZE = 3

Graph = dict[str, list[str]]


class WiringError(ValueError):
    """The input is not a graph that three cuts split."""


def parse(text: str) -> Graph:
    graph: Graph = defaultdict(list)
    for number, line in enumerate(text.splitlines(), 1):
        component, colon, others = (piece.strip() for piece in line.partition(":"))
        if component and not colon:
            raise WiringError(f"line {number} is not like `a: b c`")
        for other in others.split():
            if other not in graph[component]:
                graph[component].append(other)
                graph[other].append(component)
    if not graph:
        raise WiringError("there are no wires")
    return dict(graph)


def part_one(graph: Graph) -> int:
    source = next(iter(graph))
    _, *others = explore(graph, source, used=set())
    for sink in reversed(others):
        if side := side_of_cut(graph, source, sink):
            return side * (len(graph) - side)
    raise WiringError(f"no {CUT_SIZE} wires split the components")


def side_of_cut(graph: Graph, source: str, sink: str) -> int | None:
    """How many components stay with the source, if exactly three wires part it from the sink."""
    used: set[tuple[str, str]] = set()
    for paths in range(CUT_SIZE + 1):
        came_from = explore(graph, source, used)
        if sink not in came_from:
            return len(came_from) if paths == CUT_SIZE else None
        at = sink
        while at != source:
            before = came_from[at]
            # A path that runs against an earlier one frees that wire again.
            used ^= {(at, before) if (at, before) in used else (before, at)}
            at = before
    return None


def explore(graph: Graph, source: str, used: set[tuple[str, str]]) -> dict[str, str]:
    """Each component in reach, nearest first, with the one that it is reached from."""
    came_from, queue = {source: source}, [source]
    for at in queue:
        for neighbour in graph[at]:
            if neighbour not in came_from and (at, neighbour) not in used:
                came_from[neighbour] = at
                queue.append(neighbour)
    return came_from
