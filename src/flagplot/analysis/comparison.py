"""What changing a setting does: the same games played with and without the change."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from flagplot.analysis.games import Crash, Ending, Match
from flagplot.analysis.odds import Source
from flagplot.analysis.parameters import (
    Values,
    other_parameter,
    parameter_named,
    setting_parameters,
)
from flagplot.analysis.players import BotChoice
from flagplot.analysis.simulation import Runner, Simulation
from flagplot.analysis.statistics import LEVEL, Estimate, Sums, holm, paired_shares, sign_test
from flagplot.analysis.study import DRAW, Study, in_order, measures, winner
from flagplot.files import Upload
from flagplot.kernel import FlagplotError

MOST_CHANGES = 100
SCENARIO = "scenario"
Verdict = Literal["real", "unproven", "none"]


class Effect(Struct):
    """The change in a figure. `p` allows for all the other figures of its kind that were tested.

    It is "real" if `p` is under 0.05, and "none" if the figure was the same in every pair of games.
    """

    change: Estimate
    p: float
    verdict: Verdict


class Variant(Struct, frozen=True):
    """One changed setting and its results.

    One change. `pairs` counts the games with a result both ways, and `differed` those that it altered.
    """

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
    against: Source | Iterable[Source] = (),
    seed: str | int | None = None,
    settings: Mapping[str, object] = {},
    bots: Mapping[str, BotChoice] = {},
    workers: int | None = None,
    scheduler: str | None = None,
) -> Comparison:
    """Try each value of each setting in `vary`, one change at a time, against the scenario as it is set.

    A setting with None takes all its values. `against` has whole scenarios to try, with the same settings.
    With neither, every reading of every ruling is tried.
    """
    sources = [against] if isinstance(against, str | Path | Upload) else against
    sweep = Sweep(
        Simulation(scenario, games, seed, settings, bots), vary, {name_of(each): each for each in sources}
    )
    return sweep.run(Runner(workers, scheduler))


def name_of(source: Source) -> str:
    return source.name if isinstance(source, Upload) else str(source)


class Change(NamedTuple):
    setting: str
    rule: str
    was: str
    value: str


class Sweep:
    """A comparison that has been checked and not yet played. `against` has other scenarios, by name."""

    def __init__(
        self, simulation: Simulation, vary: Mapping[str, Values] | None, against: Mapping[str, Source] = {}
    ) -> None:
        self.simulation = simulation
        self.changes: list[Change] = []
        self.matches = [simulation.match]
        wanted = [] if against and vary is None else self._wanted(vary)
        if len(wanted) + len(against) > MOST_CHANGES:
            raise FlagplotError(
                f"That is {len(wanted) + len(against)} changes, and the limit is {MOST_CHANGES}."
            )
        for change in wanted:
            self._add(change, simulation.match_changed({change.setting: change.value}))
        for name, source in against.items():
            match = simulation.match_with(simulation.settings, source)
            if match.system_name != simulation.match.system_name:
                raise FlagplotError(f"{name} has other rules, so its games cannot be paired. Simulate each.")
            self._add(Change(SCENARIO, "", name_of(simulation.scenario), name), match)
        if not self.changes:
            raise FlagplotError("There is nothing to compare. Name a value that the scenario does not have.")

    @property
    def labels(self) -> list[str]:
        return [f"{change.setting} = {change.value}" for change in self.changes]

    def _wanted(self, vary: Mapping[str, Values] | None) -> list[Change]:
        trusted = self.simulation.trusted
        parameters = setting_parameters(self.simulation.match.system.scenario, tables=trusted)
        if vary is None:
            vary = {each.name: None for each in parameters if each.kind == "ruling" and each.every}
            if not vary:
                raise FlagplotError("This scenario has no rulings to try. Name a house value to vary.")
        wanted = []
        for name, values in vary.items():
            try:
                parameter = parameter_named(name, parameters)
            except FlagplotError:
                if not values:
                    raise
                parameter = other_parameter(name)
            wanted += [
                Change(parameter.name, parameter.rule, parameter.text, each)
                for each in parameter.values(values)
            ]
        return wanted

    def _add(self, change: Change, match: Match) -> None:
        if all(match.scenario != other.scenario for other in self.matches):
            self.changes.append(change)
            self.matches.append(match)

    def run(self, runner: Runner) -> Comparison:
        all_pairs = [_Pairs() for _ in self.changes]

        def pair(_: int, endings: Sequence[Ending]) -> None:
            for pairs, ending in zip(all_pairs, endings[1:], strict=True):
                pairs.add(endings[0], ending)

        paired = replace(runner, watchers=[pair, *runner.watchers])
        base, *studies = self.simulation.run_each(self.matches, paired)
        variants = [
            pairs.variant(change, study, base.sides)
            for pairs, change, study in zip(all_pairs, self.changes, studies, strict=True)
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

    def variant(self, change: Change, study: Study, base_sides: dict[str, str]) -> Variant:
        sides = base_sides | study.sides
        shares = {side: self._share(side) for side in (*sides, DRAW) if self.count}
        means = {name: self._mean(self.changes[name]) for name in in_order(self.changes, sides)}
        return Variant(*change, self.count, self.differed, shares, means, study)

    def _share(self, side: str) -> Effect:
        gained, lost = self.gained[side], self.lost[side]
        verdict: Verdict = "unproven" if gained or lost else "none"
        return Effect(paired_shares(gained, lost, self.count), sign_test(gained, lost), verdict)

    def _mean(self, sums: Sums) -> Effect:
        verdict: Verdict = "unproven" if sums.squares else "none"
        return Effect(sums.mean(self.count), sums.p_value(self.count), verdict)
