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
        self._links = _Links(self._index, self.neighbours)
        self.reach = lru_cache(maxsize=512)(self._reach)
        self.route = lru_cache(maxsize=16_384)(self._route)
        self._search_from = lru_cache(maxsize=512)(lambda goal: _Search(self._links, self._index[goal]))
        self._cheapest = lru_cache(maxsize=512)(
            lambda start: cheapest([start], lambda at: ((to, cost(at, to)) for to in self.neighbours(at)))
        )

    def steps(self, start: str, goal: str) -> int:
        """Steps on two-way links, or NO_WAY. The search is kept for `goal`: let that be the fixed end."""
        search, index = self._search_from(goal), self._index[start]
        steps = search.progress[0][index]
        return search.carry_on_to(index) if steps == NO_WAY else steps

    def nearer(self, start: str, goal: str) -> list[str]:
        """The neighbours of `start` that are a step nearer to `goal`, as `steps` counts."""
        search, index, links = self._search_from(goal), self._index[start], self._links
        if search.progress[0][index] == NO_WAY:
            search.carry_on_to(index)
        steps = search.progress[0]
        left = steps[index] - 1
        return [links.places[to] for to in links.known[index] or links.look_up(index) if steps[to] == left]

    def _reach(
        self, start: str | tuple[str, ...], limit: int | None = None, barred: frozenset[str] = frozenset()
    ) -> dict[str, int]:
        """The steps to each place within a limit of a start, or of several, keeping out of the `barred`."""
        return distances([start] if isinstance(start, str) else start, self.neighbours, limit, barred)

    def _route(self, start: str, goal: str) -> tuple[list[str], int] | None:
        """The places after `start` on the way to `goal`, and its length."""
        if goal not in (reached := self._cheapest(start)):
            return None
        path = path_to(reached, goal)
        return path[1:], sum(self._length(at, to) for at, to in pairwise(path))


class _Links:
    """Each place's neighbours, all by number. Those `known` were looked up when first wanted."""

    def __init__(self, index: dict[str, int], neighbours: Callable[[str], Iterable[str]]) -> None:
        self.index, self.places, self.neighbours = index, list(index), neighbours
        self.known: list[tuple[int, ...]] = [()] * len(index)

    def look_up(self, place: int) -> tuple[int, ...]:
        found = self.known[place] = tuple([self.index[to] for to in self.neighbours(self.places[place])])
        return found


class _Search:
    """A breadth-first search from one place, taken only as far as it has been asked about."""

    def __init__(self, links: _Links, start: int) -> None:
        # An array is a twentieth the size of a dict.
        steps = array("H", [NO_WAY]) * len(links.places)
        steps[start] = 0
        self.links, self.progress = links, (steps, [start])

    def carry_on_to(self, place: int) -> int:
        known, look_up, (steps, edge) = self.links.known, self.links.look_up, self.progress
        if edge:
            # Threads share a search, so its progress is replaced whole and never altered.
            steps = steps[:]
        while edge and steps[place] == NO_WAY:
            further, beyond = steps[edge[0]] + 1, []
            for at in edge:
                for to in known[at] or look_up(at):
                    if steps[to] > further:
                        steps[to] = further
                        beyond.append(to)
            edge = beyond
        self.progress = steps, edge
        return steps[place]
