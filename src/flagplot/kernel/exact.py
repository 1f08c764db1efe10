"""Exact distributions: runs a rule down every branch of chance, and adds up the weights of its results."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from math import gcd, inf, lcm
from typing import Any

from flagplot.kernel.chance import Args, Chance, Draw, T

# Results with their whole weights, and the sum of those weights.
Spread = tuple[Sequence[tuple[T, int]], int]
# The same as a view of the dict that merged it, which spares a tuple for each result that is kept.
_Merged = tuple[Collection[tuple[T, int]], int]

_MAX_CACHED = 200_000
_cache: dict[Hashable, Any] = {}


class TooManyBranches(Exception):
    """The rule has more branches than the budget allows."""


def clear_cache() -> None:
    """Empty the cache of distributions."""
    _cache.clear()


def spread_of(rule: Callable[[Chance], T], budget: int | None = None) -> Spread[T]:
    """The distribution of a rule's results, running it and its parts at most `budget` times.

    >>> from flagplot.kernel.chance import dice
    >>> six = Draw("Six", dice(1, 6), lambda face: face == 6)
    >>> spread_of(lambda chance: chance.draw(six) or chance.draw(six))
    ([(False, 25), (True, 11)], 36)
    """
    return _lowest_terms(ways_through(rule, budget))


def ways_through(rule: Callable[[Chance], T], budget: int | None = None) -> Spread[T]:
    """As `spread_of`, but a result may come more than once, and the weights are not in lowest terms."""
    if len(_cache) > _MAX_CACHED:
        clear_cache()
    # A budget is spent from a cold start, so that whether it suffices never depends on earlier questions.
    return _Search(_cache if budget is None else {}, budget).ways(rule, ())


def _merged(parts: Sequence[tuple[int, Iterable[tuple[T, int]], int]]) -> _Merged[T]:
    """One distribution from several, each given with its own weight, its results and their total."""
    common = lcm(*[total for _, _, total in parts])
    weights: dict[T, int] = {}
    known = weights.get
    for weight, results, total in parts:
        scale = weight * (common // total)
        for result, share in results:
            weights[result] = known(result, 0) + scale * share
    return weights.items(), sum(weights.values())


def _lowest_terms(spread: Spread[T]) -> Spread[T]:
    results, total = _merged([(1, *spread)])
    factor = gcd(*[weight for _, weight in results])
    return [(result, weight // factor) for result, weight in results], total // factor


class _Search:
    """One enumeration, with its cache and what is left of its budget."""

    def __init__(self, cache: dict[Hashable, Any], budget: int | None) -> None:
        self.cache = cache
        self.budget = inf if budget is None else budget
        self.in_progress: set[Hashable] = set()

    def ways(self, rule: Callable[..., T], args: tuple[Any, ...]) -> Spread[T]:
        """Run a rule once for each way through it.

        A run follows a path of outcomes already chosen, and takes the first at any fork beyond its end.
        The others at that fork wait their turn together, since they share all of the path but its last step.
        """
        branch = _Branch(self)
        forks, bound = branch.forks, (branch, *args)
        by_total: dict[int, list[tuple[T, int]]] = defaultdict(list)
        waiting: list[tuple[list[Any], int, int, Sequence[tuple[Any, int]]]] = [([], 1, 1, [(None, 1)])]
        while waiting:
            path, weight, total, outcomes = waiting.pop()
            self.budget -= len(outcomes)
            if self.budget < 0:
                raise TooManyBranches
            # The very first path is empty, and has no last step to vary.
            steps, found = path or [None], by_total[total]
            for steps[-1], share in outcomes:
                branch.path = iter(path)
                result = rule(*bound)
                if not forks:
                    found.append((result, weight * share))
                    continue
                longer, above, below = path, weight * share, total
                for choices, fork_total in forks:
                    first, first_share = choices[0]
                    longer, below = [*longer, first], below * fork_total
                    waiting.append((longer, above, below, choices[1:]))
                    above *= first_share
                forks.clear()
                by_total[below].append((result, above))
        common = lcm(*by_total)
        results = by_total.pop(common, [])
        for total, found in by_total.items():
            if found:
                results += [(result, weight * (common // total)) for result, weight in found]
        return results, common

    def part(self, rule: Callable[..., T], args: tuple[Any, ...]) -> Spread[T]:
        found = self.cache[rule, args] = _lowest_terms(self.ways(rule, args))
        return found

    def endings(
        self, fight_round: Callable[[Chance, T], T], state: T, over: Callable[[T], bool]
    ) -> _Merged[T]:
        """The distribution of a fight's final states, from a state that is not over."""
        key = (fight_round, over, state)
        found: _Merged[T] | None = self.cache.get(key)
        if found is not None:
            return found
        if key in self.in_progress:
            raise ValueError(f"{fight_round} comes back to {state} after leaving it")
        self.in_progress.add(key)
        ended: list[tuple[T, int]] = []
        onward: list[tuple[int, Iterable[tuple[T, int]], int]] = [(1, ended, 1)]
        # A fight's equal endings are made one object, so that merging never has to compare them.
        original = self.cache.setdefault((fight_round, over), {}).setdefault
        for after, weight in self.ways(fight_round, (state,))[0]:
            if over(after):
                ended.append((original(after, after), weight))
            # A round that changes nothing is fought again, so it drops out of the weights.
            elif after != state:
                onward.append((weight, *self.endings(fight_round, after, over)))
        self.in_progress.remove(key)
        if not ended and len(onward) == 1:
            raise ValueError(f"{fight_round} never gets past {state}")
        found = self.cache[key] = _merged(onward)
        return found


class _Branch(Chance):
    """A `Chance` that replays a path of outcomes. Past its end, it records each fork and takes the first."""

    def __init__(self, search: _Search) -> None:
        self.search = search
        self.path: Iterator[Any] = iter(())
        self.forks: list[Spread[Any]] = []

    def _fork(self, spread: Spread[T]) -> T:
        self.forks.append(spread)
        return spread[0][0][0]

    def draw(self, draw: Draw[T]) -> T:
        outcome: T
        for outcome in self.path:
            return outcome
        return self._fork((draw.outcomes, draw.total))

    def part(self, rule: Callable[[Chance, *Args], T], *args: *Args) -> T:
        outcome: T
        for outcome in self.path:
            return outcome
        spread: Spread[T] = self.search.cache.get((rule, args)) or self.search.part(rule, args)
        return self._fork(spread)

    def repeat(self, fight_round: Callable[[Chance, T], T], state: T, over: Callable[[T], bool]) -> T:
        outcome: T
        for outcome in self.path:
            return outcome
        endings, total = ([(state, 1)], 1) if over(state) else self.search.endings(fight_round, state, over)
        return self._fork((list(endings), total))
