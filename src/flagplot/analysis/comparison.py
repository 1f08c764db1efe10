"""What changing a setting does: the same games played with and without the change."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from msgspec import Struct

from flagplot.analysis.games import Crash, Ending
from flagplot.analysis.knobs import Knob, Values, knob_named, setting_knobs
from flagplot.analysis.ledger import DRAW, Study, in_order, measures, winner
from flagplot.analysis.players import BotChoice
from flagplot.analysis.questions import Source
from flagplot.analysis.simulation import Runner, Simulation
from flagplot.analysis.statistics import LEVEL, Estimate, Sums, holm, paired_shares, sign_test
from flagplot.kernel import FlagplotError

MOST_CHANGES = 100
Verdict = Literal["real", "unproven", "none"]


class Effect(Struct):
    """The change in a figure. `p` allows for all the other figures of its kind that were tested.

    It is "real" if `p` is under 0.05, and "none" if the figure was the same in every pair of games.
    """

    change: Estimate
    p: float
    verdict: Verdict


class Variant(Struct, frozen=True):
    """One change. `pairs` counts the games with a result both ways, and `differed` those that it altered."""

    setting: str
    rule: str
    was: str
    value: str
    pairs: int
    differed: int
    shares: dict[str, Effect]
    means: dict[str, Effect]
    study: Study

    @property
    def label(self) -> str:
        return f"{self.setting} = {self.value}"


class Comparison(Struct, frozen=True):
    base: Study
    variants: list[Variant]


def compare(
    scenario: Source,
    games: int,
    *,
    vary: Mapping[str, Values] | None = None,
    seed: str | int | None = None,
    settings: Mapping[str, object] = {},
    bots: Mapping[str, BotChoice] = {},
    workers: int | None = None,
    scheduler: str | None = None,
) -> Comparison:
    """Try each value of each setting in `vary`, one change at a time, against the scenario as it is set.

    A setting with None takes all its values. With no `vary`, every reading of every ruling is tried.
    """
    return Sweep(Simulation(scenario, games, seed, settings, bots), vary).run(Runner(workers, scheduler))


class Sweep:
    """A comparison that has been checked and not yet played."""

    def __init__(self, simulation: Simulation, vary: Mapping[str, Values] | None) -> None:
        self.simulation = simulation
        knobs = setting_knobs(simulation.match.system.scenario, tables=simulation.trusted)
        if vary is None:
            vary = {knob.name: None for knob in knobs if knob.kind == "ruling" and knob.every}
            if not vary:
                raise FlagplotError("This scenario has no rulings to try. Name a house value to vary.")
        wanted = [
            (knob, value)
            for name, values in vary.items()
            for knob in [knob_named(name, knobs)]
            for value in knob.values(values)
        ]
        if len(wanted) > MOST_CHANGES:
            raise FlagplotError(f"That is {len(wanted)} changes, and the limit is {MOST_CHANGES}.")
        self.changes: list[tuple[Knob, str]] = []
        self.matches = [simulation.match]
        for knob, value in wanted:
            match = simulation.match_changed({knob.name: value})
            if all(match.scenario != other.scenario for other in self.matches):
                self.changes.append((knob, value))
                self.matches.append(match)
        if not self.changes:
            raise FlagplotError("There is nothing to compare. Name a value that the scenario does not have.")

    @property
    def labels(self) -> list[str]:
        return [f"{knob.name} = {value}" for knob, value in self.changes]

    def run(self, runner: Runner) -> Comparison:
        books = [_Pairs() for _ in self.changes]

        def pair(_: int, endings: Sequence[Ending]) -> None:
            for book, ending in zip(books, endings[1:], strict=True):
                book.add(endings[0], ending)

        paired = replace(runner, watchers=[pair, *runner.watchers])
        base, *studies = self.simulation.run_each(self.matches, paired)
        variants = [
            book.variant(knob, value, study, base.sides)
            for book, (knob, value), study in zip(books, self.changes, studies, strict=True)
        ]
        _judge([effect for variant in variants for effect in variant.shares.values()])
        _judge([effect for variant in variants for effect in variant.means.values()])
        return Comparison(base, variants)


def _judge(effects: list[Effect]) -> None:
    """Among many tests some pass by luck, so each is held to Holm's stricter standard."""
    tested = [effect for effect in effects if effect.verdict != "none"]
    for effect, p in zip(tested, holm([effect.p for effect in tested]), strict=True):
        effect.p, effect.verdict = p, "real" if p < LEVEL else "unproven"


class _Pairs:
    def __init__(self) -> None:
        self.count = self.differed = 0
        self.gained: Counter[str] = Counter()
        self.lost: Counter[str] = Counter()
        self.changes: dict[str, Sums] = defaultdict(Sums)

    def add(self, before: Ending, after: Ending) -> None:
        if isinstance(before, Crash) or isinstance(after, Crash):
            return
        self.count += 1
        old, new = measures(before), measures(after)
        changes = {name: new.get(name, 0) - old.get(name, 0) for name in old | new}
        for name, change in changes.items():
            self.changes[name].add(change)
        if overturned := winner(before) != winner(after):
            self.lost[winner(before)] += 1
            self.gained[winner(after)] += 1
        self.differed += overturned or any(changes.values())

    def variant(self, knob: Knob, value: str, study: Study, base_sides: dict[str, str]) -> Variant:
        sides = base_sides | study.sides
        shares = {side: self._share(side) for side in (*sides, DRAW) if self.count}
        means = {name: self._mean(self.changes[name]) for name in in_order(self.changes, sides)}
        return Variant(
            knob.name, knob.rule, knob.text, value, self.count, self.differed, shares, means, study
        )

    def _share(self, side: str) -> Effect:
        gained, lost = self.gained[side], self.lost[side]
        verdict: Verdict = "unproven" if gained or lost else "none"
        return Effect(paired_shares(gained, lost, self.count), sign_test(gained, lost), verdict)

    def _mean(self, sums: Sums) -> Effect:
        verdict: Verdict = "unproven" if sums.squares else "none"
        return Effect(sums.mean(self.count), sums.chance_if_nought(self.count), verdict)
