"""Day 25: Snowverload

By Menger's theorem, if three wires separate a component from a group, then at most three paths
between them can avoid sharing a wire. So grow a group outward from any component. A neighbour with
four such paths into the group is on its side, and joins it. The first with only three is across the
cut, and what it can still reach is the other side. As the group grows, the searches get short.
"""

from collections import defaultdict

CUT_SIZE = 3

Graph = dict[str, set[str]]
Wires = set[tuple[str, str]]


class WiringError(ValueError):
    """The input is not a graph that three cuts split."""


def parse(text: str) -> Graph:
    graph: Graph = defaultdict(set)
    for number, line in enumerate(text.splitlines(), 1):
        component, colon, others = (piece.strip() for piece in line.partition(":"))
        if component and not colon:
            raise WiringError(f"line {number} is not like `a: b c`")
        for other in others.split():
            graph[component].add(other)
            graph[other].add(component)
    if not graph:
        raise WiringError("there are no wires")
    return dict(graph)


def part_one(graph: Graph) -> int:
    first, *others = explore(graph, next(iter(graph)), goals=set(), used=set())
    if 1 + len(others) < len(graph):
        raise WiringError("the components are split already")
    group = {first}
    for component in others:
        if side := side_cut_off(graph, component, group):
            return side * (len(graph) - side)
        group.add(component)
    raise WiringError(f"no {CUT_SIZE} wires split the components")


def side_cut_off(graph: Graph, start: str, group: set[str]) -> int | None:
    """How many components go with `start`, if three wires part it from the group."""
    used: Wires = set()
    for paths in range(CUT_SIZE + 1):
        came_from = explore(graph, start, group, used)
        at = next(reversed(came_from))
        if at not in group:
            if paths < CUT_SIZE:
                raise WiringError(f"fewer than {CUT_SIZE} wires split the components")
            return len(came_from)
        while at != start:
            before = came_from[at]
            # A path that runs against an earlier one frees that wire again.
            used ^= {(at, before) if (at, before) in used else (before, at)}
            at = before
    return None


def explore(graph: Graph, start: str, goals: set[str], used: Wires) -> dict[str, str]:
    """The components in reach, nearest first and up to a goal, each with the one before it."""
    came_from, queue = {start: start}, [start]
    for at in queue:
        for neighbour in graph[at]:
            if neighbour not in came_from and (at, neighbour) not in used:
                came_from[neighbour] = at
                if neighbour in goals:
                    return came_from
                queue.append(neighbour)
    return came_from
