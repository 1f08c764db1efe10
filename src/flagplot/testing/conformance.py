"""The tests that every rule system passes."""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from math import sqrt
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import msgspec

from flagplot.campaign import Campaign, SeatAccess, autoplay, verify
from flagplot.campaign.seats.bots import bot_orders
from flagplot.campaign.storage.journal import digest
from flagplot.files import load_scenario
from flagplot.kernel import UMPIRE, Refusal
from flagplot.kernel.bots import RandomBot
from flagplot.kernel.odds import sampled_odds
from flagplot.kernel.registry import AnySystem
from flagplot.testing.frozen import check_frozen, freeze
from flagplot.testing.playing import scrutinise
from flagplot.testing.twins import Twins, compare, picture

_FINGERPRINT = (
    "import sys; from flagplot.testing.conformance import fingerprint; print(fingerprint(*sys.argv[1:]))"
)


def effort() -> int:
    """How many times longer than usual to test, from FLAGPLOT_EFFORT."""
    return int(os.environ.get("FLAGPLOT_EFFORT", "1"))


def fingerprint(scenario: str, settings: str, entries: str) -> str:
    """A digest of where seeded play leads, for comparing between processes."""
    with Campaign.in_memory(load_scenario(scenario, msgspec.json.decode(settings)), seed="print") as campaign:
        autoplay(campaign, bot="standard", entries=int(entries))
        autoplay(campaign, bot="random", entries=int(entries) // 2)
        return digest(repr((campaign.position.parts(), SeatAccess(campaign, UMPIRE).log())))


class Conformance:
    """Subclass this as `TestSomething` under pytest, and name a scenario.

    `points` is how many states of each game get twins, and `entries` how far campaigns are played.
    `odds_cases` adds inputs to try, by calculator. `frozen` lists files made by `freeze`.
    """

    scenario: ClassVar[str]
    settings: ClassVar[Mapping[str, str]] = {}
    points: ClassVar[int] = 5
    entries: ClassVar[int] = 24
    odds_cases: ClassVar[Mapping[str, Sequence[Mapping[str, Any]]]] = {}
    frozen: ClassVar[Sequence[Path]] = ()

    @classmethod
    def system(cls) -> AnySystem:
        return load_scenario(cls.scenario, cls.settings)

    @classmethod
    @cache
    def _games(cls, kind: str) -> list[list[bytes]]:
        system = cls.system()
        bot = RandomBot(rash=True) if kind == "random" else system.bot()
        return [scrutinise(system, f"{kind} {game}", bot, closely=12) for game in range(effort())]

    def test_random_play_reaches_a_result_and_keeps_every_promise(self) -> None:
        assert all(self._games("random"))

    def test_standard_play_reaches_a_result_and_keeps_every_promise(self) -> None:
        assert all(self._games("standard"))

    def test_a_refused_order_changes_nothing(self) -> None:
        with Campaign.in_memory(self.system(), seed="refusals") as campaign:
            while len(campaign.journal) < self.entries * effort() and not campaign.play.outcome:
                before = campaign.journal.tip().hash, campaign.position.parts()
                for seat in campaign.play.seats[:4]:
                    try:
                        SeatAccess(campaign, seat.id).submit([{"no such field": "nonsense"}])
                    except Refusal:
                        continue
                    raise AssertionError(f"nonsense from {seat.id} was accepted")
                assert (campaign.journal.tip().hash, campaign.position.parts()) == before
                autoplay(campaign, bot="random", entries=6)

    def test_reopening_at_any_entry_changes_nothing(self) -> None:
        system = self.system()
        with tempfile.TemporaryDirectory() as folder, Campaign.in_memory(system, seed="reopen") as unbroken:
            path = Path(folder) / "campaign.flagplot"
            Campaign.create(path, system, seed="reopen").close()
            for _ in range(self.entries * effort()):
                autoplay(unbroken, entries=1)
                with Campaign.open(path) as reopened:
                    autoplay(reopened, entries=1)
                    assert reopened.position == unbroken.position, f"entry {len(unbroken.journal)} differs"
            with Campaign.open(path) as reopened:
                assert verify(reopened).entries == len(unbroken.journal)

    def test_the_order_in_which_sealed_orders_arrive_changes_nothing(self) -> None:
        system = self.system()
        with Campaign.in_memory(system, seed="mail") as one, Campaign.in_memory(system, seed="mail") as other:
            while len(one.journal) < self.entries * effort() and not one.play.outcome:
                seats = [request.seat for request in one.play.requests]
                for campaign, arrival in ((one, seats), (other, seats[::-1])):
                    for seat in arrival:
                        access = SeatAccess(campaign, seat)
                        access.submit(bot_orders(access, system.bot()))
                assert (one.position.state, one.position.views) == (
                    other.position.state,
                    other.position.views,
                )
            for player in one.play.seats[1:4]:
                compare(picture(one, player.id), picture(other, player.id), player.id, "who ordered first")

    def test_the_hash_seed_changes_nothing(self) -> None:
        arguments = [self.scenario, msgspec.json.encode(self.settings).decode(), str(self.entries * effort())]
        prints = {
            subprocess.run(
                [sys.executable, "-c", _FINGERPRINT, *arguments],
                env={**os.environ, "PYTHONHASHSEED": seed},
                stdout=subprocess.PIPE,
                check=True,
            ).stdout
            for seed in ("1", "2")
        }
        assert len(prints) == 1, "play depends on the order of a set"

    def twin_worlds(self) -> Counter[str]:
        """Run the twins, and count by secret the pairs that the umpire could tell apart."""
        system, rng = self.system(), Random("twins")
        told_apart: Counter[str] = Counter()
        for states in [*self._games("standard"), *self._games("random")]:
            # Secrets are often made in the opening moves, so look there as well as all through.
            spread = {len(states) * point // self.points for point in range(self.points)}
            for index in sorted(spread | set(range(min(3, len(states))))):
                twins = Twins(system, states[index], told_apart)
                with twins.base:
                    twins.check(rng, seats=2)
        return told_apart

    def test_twin_worlds_look_the_same_to_a_seat(self) -> None:
        told_apart = self.twin_worlds()
        untried = [name for name in self.system().secrets() if not told_apart[name]]
        assert not untried, f"no twins differed for the umpire in {untried}, so those went untested"
        assert told_apart, "no twins differed for the umpire at all"

    def test_odds_sum_to_one_and_agree_with_play(self) -> None:
        system, samples = self.system(), 1000 * effort()
        for calculator in system.calculators:
            same = calculator.scenario == self.scenario
            scenario = (system if same else load_scenario(calculator.scenario)).scenario
            for case in [{}, *self.odds_cases.get(calculator.name, ())]:
                fight = calculator.prepare(scenario, msgspec.convert(case, calculator.inputs, strict=False))
                odds, played = fight.odds(), sampled_odds(fight.play, samples=samples, seed="play")
                for chances in (odds.outcomes.values(), *map(dict.values, odds.losses.values())):
                    assert sum(chances) == 1, f"{calculator.name} {case} does not sum to one"
                for name in odds.outcomes | played.outcomes:
                    chance, seen = (float(each.outcomes.get(name, 0)) for each in (odds, played))
                    noise = 1 / samples + (1 / odds.samples if odds.samples else 0)
                    allowed = 4.5 * sqrt(chance * (1 - chance) * noise) + 3 * noise
                    assert abs(chance - seen) <= allowed, (
                        f"{calculator.name} {case}: {name} is {seen} in play"
                    )

    def test_frozen_campaigns_open_and_play_on(self) -> None:
        """With none kept yet, one is frozen and thawed on the spot."""
        for path in self.frozen:
            check_frozen(path)
        if not self.frozen:
            with (
                tempfile.TemporaryDirectory() as folder,
                Campaign.in_memory(self.system(), seed="cold") as campaign,
            ):
                autoplay(campaign, entries=3)
                freeze(campaign, Path(folder) / "fresh.flagplot")
                check_frozen(Path(folder) / "fresh.flagplot", entries=3)
