"""A graph of places that keeps its searches."""

from array import array
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import pairwise

from flagplot.geography.paths import cheapest, distances, path_to

NO_WAY = 0xFFFF


class RouteGraph:
    """Places and the ways between them, which must never change. Do not alter what a search returns.

    `reach` and `steps` count steps. `route` takes the way of least `cost`, and measures it by `length`.

    >>> graph = RouteGraph("abc", {"a": "b", "b": "ac", "c": "b"}.__getitem__)
    >>> graph.reach("a", 1), graph.steps("a", "c"), graph.route("a", "c")
    ({'a': 0, 'b': 1}, 2, (['b', 'c'], 2))
    """

    def __init__(
        self,
        places: Iterable[str],
        neighbours: Callable[[str], Iterable[str]],
        cost: Callable[[str, str], int] = lambda start, to: 1,
        length: Callable[[str, str], int] | None = None,
    ) -> None:
        self._index = {place: index for index, place in enumerate(places)}
        self._length = length or cost
        self.neighbours: Callable[[str], tuple[str, ...]] = cache(lambda at: tuple(neighbours(at)))
        self.reach = lru_cache(maxsize=512)(self._reach)
        self.route = lru_cache(maxsize=16_384)(self._route)
        self._steps_to = lru_cache(maxsize=512)(self._count_steps)
        self._cheapest = lru_cache(maxsize=512)(
            lambda start: cheapest([start], lambda at: ((to, cost(at, to)) for to in self.neighbours(at)))
        )

    def steps(self, start: str, goal: str) -> int:
        """Steps on two-way links, or NO_WAY. The search is kept for `goal`: let that be the fixed end."""
        return self._steps_to(goal)[self._index[start]]

    def _reach(
        self, start: str | tuple[str, ...], limit: int | None = None, barred: frozenset[str] = frozenset()
    ) -> dict[str, int]:
        """The steps to each place within a limit of a start, or of several, keeping out of the `barred`."""
        starts = [start] if isinstance(start, str) else start
        if not barred:
            return distances(starts, self.neighbours, limit)
        reached = distances(starts, lambda at: () if at in barred else self.neighbours(at), limit)
        return {at: steps for at, steps in reached.items() if at not in barred}

    def _route(self, start: str, goal: str) -> tuple[list[str], int] | None:
        """The places after `start` on the way to `goal`, and its length."""
        if goal not in (reached := self._cheapest(start)):
            return None
        path = path_to(reached, goal)
        return path[1:], sum(self._length(at, to) for at, to in pairwise(path))

    def _count_steps(self, goal: str) -> "array[int]":
        # An array is a twentieth the size of a dict.
        found = array("H", [NO_WAY]) * len(self._index)
        for at, steps in self._reach(goal).items():
            found[self._index[at]] = steps
        return found
