"""The tests that every rule system passes."""

import os
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import msgspec

from flagplot.campaign import Campaign, SeatAccess, autoplay, verify
from flagplot.campaign.seats.bots import bot_orders
from flagplot.campaign.storage.journal import digest
from flagplot.files import load_scenario
from flagplot.kernel import UMPIRE
from flagplot.kernel.bots import RandomBot
from flagplot.kernel.odds import sampled_odds
from flagplot.kernel.registry import AnySystem
from flagplot.testing import near_misses, shown_odds
from flagplot.testing.concealed_orders import check_concealed
from flagplot.testing.experts import check_expert
from flagplot.testing.frozen import check_frozen, freeze
from flagplot.testing.playing import scrutinise
from flagplot.testing.twins import Twins, compare, declares, picture

_FINGERPRINT = (
    "import sys; from flagplot.testing.conformance import fingerprint; print(fingerprint(*sys.argv[1:]))"
)


class Untested(UserWarning):
    """A system has not declared what one of the checks needs."""


def effort() -> int:
    """How many times longer than usual to test, from FLAGPLOT_EFFORT."""
    return int(os.environ.get("FLAGPLOT_EFFORT", "1"))


def _warn(text: str) -> None:
    """Say what went untested. It never fails a suite, even where warnings are errors."""
    try:
        warnings.warn(text, Untested, stacklevel=3)
    except Untested:
        warnings.showwarning(Untested(text), Untested, __file__, 0)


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

    def _states(self, most: int) -> list[bytes]:
        """Up to `most` states of each game, spread evenly over it."""
        return [
            states[index]
            for states in [*self._games("standard"), *self._games("random")]
            for index in sorted({len(states) * point // most for point in range(most)})
        ]

    def test_a_refused_order_changes_nothing(self) -> None:
        system, rng = self.system(), Random("near misses")
        refused = near_misses.check_games(
            system, self._states(2 * self.points), 3 * self.points * effort(), rng
        )
        assert refused, "no near miss was refused"
        with Campaign.in_memory(system, seed="refusals") as campaign:
            while len(campaign.journal) < self.entries * effort() and not campaign.play.outcome:
                near_misses.check_campaign(campaign, rng)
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
                # Parties are resolved one by one, so which of them is ready last is no secret.
                parties = [[*party] for _, party in groupby(one.play.requests, lambda each: each.party)]
                backwards = [request.seat for party in parties for request in party[::-1]]
                for campaign, arrival in ((one, seats), (other, backwards)):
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
        if declares(system, "conceals"):
            for state in self._states(2 * self.points):
                told_apart["hidden play"] += check_concealed(system, state, 2, rng)
        if (system.secrets() or told_apart["a sealed order"]) and not told_apart["hidden play"]:
            _warn(
                f"{system.title} has secrets, but HIDDEN PLAY WENT UNTESTED: a report or a roll told to the "
                "wrong seat would pass. Say what a seat may learn, with `reveals` or `conceals`."
            )
        return +told_apart

    def test_twin_worlds_look_the_same_to_a_seat(self) -> None:
        told_apart = self.twin_worlds()
        untried = [name for name in self.system().secrets() if not told_apart[name]]
        assert not untried, f"no twins differed for the umpire in {untried}, so those went untested"
        assert told_apart, "no twins differed for the umpire at all"
        if declares(self.system(), "conceals"):
            assert told_apart["hidden play"], "no concealed order made any difference to the umpire"

    def test_an_expert_imagines_worlds_that_fit_its_view_and_knows_no_more(self) -> None:
        system, rng = self.system(), Random("expert")
        for state in self._states(self.points) if system.expert() else ():
            check_expert(system, state, rng)

    def test_each_calculator_agrees_with_samples_of_its_rule(self) -> None:
        system, samples = self.system(), 1000 * effort()
        for calculator in system.calculators:
            same = calculator.scenario == self.scenario
            scenario = (system if same else load_scenario(calculator.scenario)).scenario
            for case in [{}, *self.odds_cases.get(calculator.name, ())]:
                fight = calculator.prepare(scenario, msgspec.convert(case, calculator.inputs, strict=False))
                odds, sampled = fight.odds(), sampled_odds(fight.play, samples=samples, seed="play")
                shown_odds.check_sums(odds, f"{calculator.name} {case}")
                for name in odds.outcomes | sampled.outcomes:
                    chance, seen = (float(each.outcomes.get(name, 0)) for each in (odds, sampled))
                    assert shown_odds.agrees(chance, seen, samples, odds.samples), (
                        f"{calculator.name} {case}: {name} is {seen} in samples"
                    )

    def test_odds_sum_to_one_and_agree_with_play(self) -> None:
        system, rng = self.system(), Random("odds")
        # A game of one order a batch needs many more states than one of whole sheets to meet a fight.
        quotes = list(shown_odds.quotes(system, self._states(15 * self.points), rng))
        compared = shown_odds.check_quotes(system, quotes, self.points, 80 * effort(), rng)
        if quotes and not compared:
            _warn(
                f"{system.title}'s forms show odds, but THEY WENT UNTESTED AGAINST PLAY. "
                "Read a fight's result with `fight_result`."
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
