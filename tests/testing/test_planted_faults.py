"""The suite must catch battles told to the wrong seats, odds that play belies, and badly refused orders."""

import warnings

import pytest
from blockade import SQUADRON, Blockade
from msgspec.structs import replace

from flagplot.campaign import SeatAccess
from flagplot.files import load_scenario
from flagplot.kernel import EVERYONE, Refusal, Result
from flagplot.kernel.forms.questions import AmountsQuestion
from flagplot.kernel.odds import odds_of
from flagplot.systems.pax_victoria.land import attacks
from flagplot.systems.pax_victoria.sea import actions
from flagplot.systems.pax_victoria.world import World
from flagplot.testing import Conformance
from flagplot.testing.conformance import Untested
from flagplot.testing.twins import Leak


class FoggyDuel(Conformance):
    scenario = "pax-victoria-duel"
    settings = {"fog": "fleets"}  # noqa: RUF012
    points = 3


@pytest.fixture
def duel():
    """The suite, with its games played before any fault is planted."""
    suite = FoggyDuel()
    suite._states(1)
    return suite


def suite_of(kind):
    class Suite(Conformance):
        @classmethod
        def system(cls):
            return kind(load_scenario("blockade").scenario)

    return Suite()


def test_fogged_battles_told_to_everyone_are_caught(duel, monkeypatch):
    true = actions.witnesses
    monkeypatch.setattr(
        actions, "witnesses", lambda world, nation, at="": EVERYONE if at else true(world, nation)
    )
    with pytest.raises(Leak, match="log gives away hidden play"):
        duel.twin_worlds()


def test_a_system_with_secrets_and_no_hidden_play_twins_is_told_so_and_still_passes():
    with pytest.warns(Untested, match="HIDDEN PLAY WENT UNTESTED"):
        suite_of(Blockade).test_twin_worlds_look_the_same_to_a_seat()
    with warnings.catch_warnings(record=True) as shown:
        warnings.simplefilter("error")
        suite_of(Blockade).test_twin_worlds_look_the_same_to_a_seat()
    assert [each.category for each in shown] == [Untested]


def test_fleets_strengths_swapped_in_play_are_caught(monkeypatch):
    class UnevenDuel(FoggyDuel):
        """Between equal Fleets the swap would change nothing, so Wexmoor's are the weaker."""

    true, launch = actions.intercept, World.launch

    def unarmoured(world, *where):
        ship = launch(world, *where)
        if (ship.nation, ship.kind) == ("wexmoor", "fleet"):
            ship.strength = 6
        return ship

    monkeypatch.setattr(World, "launch", unarmoured)
    duel = UnevenDuel()
    duel.test_odds_sum_to_one_and_agree_with_play()

    def swapped(chance, battle):
        terms = replace(battle.terms, attacker=battle.terms.defender, defender=battle.terms.attacker)
        return true(chance, replace(battle, terms=terms))

    monkeypatch.setattr(actions, "intercept", swapped)
    with pytest.raises(AssertionError, match=r"mission battle.* and in play it is"):
        duel.test_odds_sum_to_one_and_agree_with_play()


def test_attackers_left_out_in_play_are_caught(duel, monkeypatch):
    true = attacks.assault_on
    monkeypatch.setattr(attacks, "assault_on", lambda world, at, units, sea: true(world, at, units[:1], sea))
    with pytest.raises(AssertionError, match=r"attack .* and in play it is"):
        duel.test_odds_sum_to_one_and_agree_with_play()


class Quoting(Blockade):
    def form(self, view, request, ask):
        ask.show(lambda: [odds_of(lambda chance: Result("through"))])
        return super().form(view, request, ask)


def test_a_system_whose_odds_cannot_be_checked_is_told_so():
    with pytest.warns(Untested, match="UNTESTED AGAINST PLAY"):
        suite_of(Quoting).test_odds_sum_to_one_and_agree_with_play()


class CrashesOnAStranger(Blockade):
    def form(self, view, request, ask):
        ask.pick("way", "Way", ["on"], default="on", unlisted={"back": Refusal("No way back.")}.__getitem__)
        return super().form(view, request, ask)


class SpendsBeforeRefusing(Blockade):
    def form(self, view, request, ask):
        try:
            return super().form(view, request, ask)
        except Refusal:
            view.hull += 1
            raise


class CannotResolveTheLimit(Blockade):
    def form(self, view, request, ask):
        knots = ask.number("knots", "Knots", 1, 10**9, default=1)
        return super().form(view, request, ask), knots

    def resolve(self, state, orders, table):
        state.cargo += 0 // (orders[SQUADRON][0][1] - 10**9)
        super().resolve(state, {seat: [lines[0][0]] for seat, lines in orders.items()}, table)


@pytest.mark.parametrize(
    ("kind", "complaint"),
    [
        (CrashesOnAStranger, "crashes the form"),
        (SpendsBeforeRefusing, "changed the view"),
        (CannotResolveTheLimit, "cannot be resolved"),
    ],
)
def test_a_near_miss_that_is_badly_handled_is_caught(kind, complaint):
    with pytest.raises(AssertionError, match=complaint):
        suite_of(kind).test_a_refused_order_changes_nothing()


def test_a_budget_that_is_not_enforced_is_caught(monkeypatch):
    true = AmountsQuestion.check

    def lax(question, answer):
        return (
            answer
            if answer == {key: item.most for key, item in question.items.items()}
            else true(question, answer)
        )

    monkeypatch.setattr(AmountsQuestion, "check", lax)
    with pytest.raises(AssertionError, match="its form shows that it is not allowed"):
        suite_of(Blockade).test_a_refused_order_changes_nothing()


def test_a_refusal_that_withdraws_the_sealed_order_is_caught(monkeypatch):
    true = SeatAccess.submit

    def careless(access, orders=(), **options):
        if access.briefing().sealed is not None:
            access.withdraw()
        true(access, orders, **options)

    monkeypatch.setattr(SeatAccess, "submit", careless)
    with pytest.raises(AssertionError, match="changed the campaign"):
        suite_of(Blockade).test_a_refused_order_changes_nothing()
