"""Chance as a rule sees it: it asks for an outcome, and never learns where that came from."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate, compress, groupby
from random import Random
from typing import Any, Generic, TypeVar, TypeVarTuple

from msgspec import Struct

from flagplot.kernel.errors import Malformed
from flagplot.kernel.words import listed

T = TypeVar("T", bound=Hashable)
Args = TypeVarTuple("Args")
Face = int | str


class Die(Struct, frozen=True, cache_hash=True):
    """Something a person can roll or draw. Without weights, its faces are equally likely."""

    name: str
    faces: tuple[Face, ...]
    weights: tuple[int, ...] = ()

    @property
    def shares(self) -> tuple[int, ...]:
        return self.weights or (1,) * len(self.faces)

    def face_at(self, ticket: int) -> Face:
        """The face that holds a ticket, when each holds as many as its weight, in order from 0."""
        return self.faces[bisect_right(list(accumulate(self.shares)), ticket)]

    @property
    def possible(self) -> list[Face]:
        return [face for face, share in zip(self.faces, self.shares, strict=True) if share]

    def read(self, typed: str) -> Face:
        """The face that a person typed.

        >>> dice(1, 100).read("00"), dice(1, 100).read(" 07")
        (100, 7)
        """
        word = typed.strip().casefold()
        if self.name in ("d10", "d100") and word == self.name[2:]:
            return self.faces[-1]
        for face in self.possible:
            if str(face).casefold() in (word, word.lstrip("0")):
                return face
        raise Malformed(f"“{typed[:40]}” cannot come up on this {self.name}: it shows {span(self.possible)}.")


def span(faces: list[Face]) -> str:
    """Faces in few words.

    >>> span([1, 2, 3, 6])
    '1–3 or 6'
    """
    runs: list[str] = []
    for _, pairs in groupby(enumerate(faces), lambda at: at[1] - at[0] if isinstance(at[1], int) else at):
        run = [face for _, face in pairs]
        runs.append(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]))
    return listed(runs, "or")


@cache
def dice(count: int, sides: int) -> Die:
    """The sum of ordinary dice.

    >>> dice(2, 3)
    Die(name='2d3', faces=(2, 3, 4, 5, 6), weights=(1, 2, 3, 2, 1))
    """
    if count == 1:
        return Die(f"d{sides}", tuple(range(1, sides + 1)))
    fewer = dice(count - 1, sides)
    ways: Counter[int] = Counter()
    for total, share in enumerate(fewer.shares, count - 1):
        ways.update(dict.fromkeys(range(total + 1, total + sides + 1), share))
    return Die(f"{count}d{sides}", tuple(ways), tuple(ways.values()))


class Draw(Generic[T]):
    """A question put to a die, and the outcome that each face gives. Build each once, with `cache`.

    `label` puts an outcome into words. `worth` says how good it is for whoever rolls, on any scale,
    for the page that compares each side's luck with expectation.

    >>> Draw("Release", dice(1, 6), lambda face: face == 1).outcomes
    ((True, 1), (False, 5))
    """

    def __init__(
        self,
        name: str,
        die: Die,
        outcome: Callable[[Any], T],
        *,
        label: Callable[[T], str] = str,
        worth: Callable[[T], float] | None = None,
    ) -> None:
        self.name, self.die, self.label, self.worth = name, die, label, worth
        self.by_face = dict(zip(die.faces, map(outcome, die.faces), strict=True))
        self.results = tuple(self.by_face.values())
        self.bounds = tuple(accumulate(die.shares))
        self.total = self.bounds[-1]
        merged = dict.fromkeys(self.results, 0)
        for result, share in zip(self.results, die.shares, strict=True):
            merged[result] += share
        self.outcomes = tuple(compress(merged.items(), merged.values()))

    def chance_of(self, outcome: T) -> Fraction:
        return Fraction(dict(self.outcomes).get(outcome, 0), self.total)

    @cached_property
    def legend(self) -> str:
        """What the faces mean, for whoever is to roll, if that can be said briefly."""
        if len(self.outcomes) > 4:
            return ""
        return "; ".join(f"{span(self.faces_for(each))}: {self.label(each)}" for each, _ in self.outcomes)

    def faces_for(self, outcome: T) -> list[Face]:
        return [face for face in self.die.possible if self.by_face[face] == outcome]


@cache
def at_most(name: str, die: Die, target: int, success: str = "yes", failure: str = "no") -> Draw[bool]:
    """The commonest draw: success on a face no higher than the target.

    >>> at_most("Search", dice(1, 6), 2, "found", "missed").legend
    '1–2: found; 3–6: missed'
    """
    return Draw(
        name, die, lambda face: face <= target, label=lambda met: success if met else failure, worth=float
    )


class Chance(ABC):
    """A source of outcomes. Rules passed to `part` and `repeat` must be pure, over hashable values."""

    rolled: Sequence[tuple[str, Face]] = ()
    """At a recording table, each draw's name and face so far. It is for wording a report only."""

    @abstractmethod
    def draw(self, draw: Draw[T]) -> T: ...

    def part(self, rule: Callable[["Chance", *Args], T], *args: *Args) -> T:
        """Run a rule within a rule. Exact odds work it out once, and merge its equal results."""
        return rule(self, *args)

    def repeat(self, fight_round: Callable[["Chance", T], T], state: T, over: Callable[[T], bool]) -> T:
        """Fight rounds until `over`. A round may leave the state as it was, but never go back further."""
        while not over(state):
            state = fight_round(self, state)
        return state


class FastChance(Chance):
    """The generator for simulation. It keeps no record."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def ticket(self, total: int) -> int:
        return int(self._random() * total)

    def draw(self, draw: Draw[T]) -> T:
        return draw.results[bisect_right(draw.bounds, int(self._random() * draw.total))]
