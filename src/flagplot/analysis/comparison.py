"""What changing a setting does: the same games played with and without the change."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from msgspec import Struct

from flagplot.analysis.games import Crash, Ending
from flagplot.analysis.odds import Source
from flagplot.analysis.parameters import Parameter, Values, parameter_named, setting_parameters
from flagplot.analysis.players import BotChoice
from flagplot.analysis.simulation import Runner, Simulation
from flagplot.analysis.statistics import LEVEL, Estimate, Sums, holm, paired_shares, sign_test
from flagplot.analysis.study import DRAW, Study, in_order, measures, winner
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
        parameters = setting_parameters(simulation.match.system.scenario, tables=simulation.trusted)
        if vary is None:
            vary = {
                parameter.name: None
                for parameter in parameters
                if parameter.kind == "ruling" and parameter.every
            }
            if not vary:
                raise FlagplotError("This scenario has no rulings to try. Name a house value to vary.")
        wanted = [
            (parameter, value)
            for name, values in vary.items()
            for parameter in [parameter_named(name, parameters)]
            for value in parameter.values(values)
        ]
        if len(wanted) > MOST_CHANGES:
            raise FlagplotError(f"That is {len(wanted)} changes, and the limit is {MOST_CHANGES}.")
        self.changes: list[tuple[Parameter, str]] = []
        self.matches = [simulation.match]
        for parameter, value in wanted:
            match = simulation.match_changed({parameter.name: value})
            if all(match.scenario != other.scenario for other in self.matches):
                self.changes.append((parameter, value))
                self.matches.append(match)
        if not self.changes:
            raise FlagplotError("There is nothing to compare. Name a value that the scenario does not have.")

    @property
    def labels(self) -> list[str]:
        return [f"{parameter.name} = {value}" for parameter, value in self.changes]

    def run(self, runner: Runner) -> Comparison:
        all_pairs = [_Pairs() for _ in self.changes]

        def pair(_: int, endings: Sequence[Ending]) -> None:
            for pairs, ending in zip(all_pairs, endings[1:], strict=True):
                pairs.add(endings[0], ending)

        paired = replace(runner, watchers=[pair, *runner.watchers])
        base, *studies = self.simulation.run_each(self.matches, paired)
        variants = [
            pairs.variant(parameter, value, study, base.sides)
            for pairs, (parameter, value), study in zip(all_pairs, self.changes, studies, strict=True)
        ]
        _judge([effect for variant in variants for effect in variant.shares.values()])
        _judge([effect for variant in variants for effect in variant.means.values()])
        return Comparison(base, variants)


def _judge(effects: list[Effect]) -> None:
    """Set each effect's verdict, with Holm's correction for the number of tests."""
    tested = [effect for effect in effects if effect.verdict != "none"]
    for effect, p in zip(tested, holm([effect.p for effect in tested]), strict=True):
        effect.p, effect.verdict = p, "real" if p < LEVEL else "unproven"


class _Pairs:
    """Running totals of the differences within pairs of games."""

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
        if overturned or any(changes.values()):
            self.differed += 1

    def variant(self, parameter: Parameter, value: str, study: Study, base_sides: dict[str, str]) -> Variant:
        sides = base_sides | study.sides
        shares = {side: self._share(side) for side in (*sides, DRAW) if self.count}
        means = {name: self._mean(self.changes[name]) for name in in_order(self.changes, sides)}
        return Variant(
            parameter.name,
            parameter.rule,
            parameter.text,
            value,
            self.count,
            self.differed,
            shares,
            means,
            study,
        )

    def _share(self, side: str) -> Effect:
        gained, lost = self.gained[side], self.lost[side]
        verdict: Verdict = "unproven" if gained or lost else "none"
        return Effect(paired_shares(gained, lost, self.count), sign_test(gained, lost), verdict)

    def _mean(self, sums: Sums) -> Effect:
        verdict: Verdict = "unproven" if sums.squares else "none"
        return Effect(sums.mean(self.count), sums.p_value(self.count), verdict)
