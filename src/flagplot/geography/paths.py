"""Searches over any graph. Ties go to the neighbour listed first, so results never vary."""

import heapq
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from itertools import count
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)
# Each node reached, nearest first, with its distance and the node it was reached from.
Reached = dict[Node, tuple[int, Node | None]]


def flood(
    starts: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]], limit: int | None = None
) -> Reached[Node]:
    """Everything within `limit` steps of any start.

    >>> flood([1], lambda n: [n + 1], limit=2)
    {1: (0, None), 2: (1, 1), 3: (2, 2)}
    """
    reached: Reached[Node] = dict.fromkeys(starts, (0, None))
    edge, steps = list(reached), 0
    while edge and (limit is None or steps < limit):
        steps += 1
        beyond = []
        for node in edge:
            for neighbour in neighbours(node):
                if neighbour not in reached:
                    reached[neighbour] = (steps, node)
                    beyond.append(neighbour)
        edge = beyond
    return reached


def distances(
    starts: Iterable[Node],
    neighbours: Callable[[Node], Iterable[Node]],
    limit: int | None = None,
    barred: Collection[Node] = (),
) -> dict[Node, int]:
    """The steps to everything that `flood` reaches, in the same order, keeping out of the `barred`.

    >>> distances([1], lambda n: [n + 1], limit=2)
    {1: 0, 2: 1, 3: 2}
    """
    reached = dict.fromkeys(starts, 0)
    edge, steps = [node for node in reached if node not in barred], 0
    # What is barred counts as reached until the end, so that it costs no test of its own.
    reached.update(dict.fromkeys(barred, 0))
    while edge and (limit is None or steps < limit):
        steps += 1
        beyond = []
        for around in map(neighbours, edge):
            for neighbour in around:
                if neighbour not in reached:
                    reached[neighbour] = steps
                    beyond.append(neighbour)
        edge = beyond
    for node in barred:
        reached.pop(node, None)
    return reached


def cheapest(starts: Iterable[Node], passages: Callable[[Node], Iterable[tuple[Node, int]]]) -> Reached[Node]:
    """The least cost to everything reachable, where `passages` gives each neighbour and its cost.

    >>> cheapest("a", lambda n: {"a": [("c", 5), ("b", 1)], "b": [("c", 2)]}.get(n, []))["c"]
    (3, 'b')
    """
    reached: Reached[Node] = {}
    order = count()
    queue: list[tuple[int, int, Node, Node | None]] = [(0, next(order), start, None) for start in starts]
    while queue:
        cost, _, node, before = heapq.heappop(queue)
        if node not in reached:
            reached[node] = (cost, before)
            for neighbour, more in passages(node):
                if neighbour not in reached:
                    heapq.heappush(queue, (cost + more, next(order), neighbour, node))
    return reached


def path_to(reached: Mapping[Node, tuple[int, Node | None]], goal: Node) -> list[Node]:
    """The way from a search's start to `goal`, both included.

    >>> path_to(flood([1], lambda n: [n + 1], limit=5), 3)
    [1, 2, 3]
    """
    path = [goal]
    while (before := reached[path[-1]][1]) is not None:
        path.append(before)
    return path[::-1]
