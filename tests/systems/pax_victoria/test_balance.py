"""The figures on the system's page. No scenario or bot was tuned on these seeds."""

from functools import cache
from typing import get_args

import pytest

import flagplot
from flagplot.systems.pax_victoria.scenario import Objective
from tests.systems.pax_victoria.games import system

pytestmark = pytest.mark.long
DUEL, EIGHT = "pax-victoria-duel", "pax-victoria"
SEEDS, GAMES = {DUEL: "trial", EIGHT: "verdict"}, 200
# It moves, trades, lands and walks into empty cities as the standard bot does.
NEVER_ATTACKS = "never attack; always sail mission patrol"
STRONG_NAVY = "open strategy custom picks armour 3, bases 2, merchants 2, regulars 2 objectives {}"
SHIPS_IN_PORT = (
    "open strategy custom picks armour 3, bases 2, merchants 2, raiders 2 "
    "objectives homeland, best-navy, largest-navy; repeat build unit raider"
)


@cache
def between_standard_bots(scenario):
    study = flagplot.simulate(scenario, GAMES, seed=SEEDS[scenario])
    assert study.games == GAMES
    return study


@pytest.mark.parametrize(("scenario", "least", "most"), [(DUEL, 0.42, 0.58), (EIGHT, 0.07, 0.2)])
def test_every_nation_wins_near_its_share(scenario, least, most):
    wins = between_standard_bots(scenario).wins
    assert {nation: count for nation, count in wins.items() if not least <= count / GAMES <= most} == {}


@pytest.mark.parametrize(
    ("scenario", "event", "least"),
    [(DUEL, "cities taken", 0.6), (EIGHT, "cities taken", 2), (EIGHT, "treaties", 2)],
)
def test_cities_fall_and_treaties_are_signed(scenario, event, least):
    assert between_standard_bots(scenario).means[f"{event} a game"].value >= least


@pytest.mark.parametrize("scenario", [DUEL, EIGHT])
@pytest.mark.parametrize("objective", get_args(Objective))
def test_every_objective_is_neither_hopeless_nor_sure(scenario, objective):
    means = between_standard_bots(scenario).means
    assert (
        0.15 <= means[f"{objective} scored a game"].value / means[f"{objective} chosen a game"].value <= 0.7
    )


@pytest.mark.parametrize("scenario", [DUEL, EIGHT])
def test_every_ready_made_plan_wins_half_its_share(scenario):
    study = between_standard_bots(scenario)
    for preset in system(scenario).scenario.presets:
        taken = [each for each in study.openings if each.choice == preset.name]
        assert sum(each.wins for each in taken) / sum(each.games for each in taken) >= 0.5 / len(study.wins)


@pytest.mark.parametrize(
    ("scenario", "nation", "most"),
    [(DUEL, "wexmoor", 0.25), (DUEL, "harland", 0.25), (EIGHT, "midland", 0.1), (EIGHT, "lumbria", 0.1)],
)
def test_a_nation_that_never_attacks_seldom_wins(scenario, nation, most):
    plan = f"{STRONG_NAVY.format('largest-navy, zones, crown-lands')}; {NEVER_ATTACKS}"
    assert (
        flagplot.simulate(scenario, GAMES, seed=SEEDS[scenario], bots={nation: plan}).wins[nation]
        <= most * GAMES
    )


def test_building_ships_that_stay_in_port_does_not_win():
    assert (
        flagplot.simulate(EIGHT, 30, seed=SEEDS[EIGHT], bots={"midland": SHIPS_IN_PORT}).wins["midland"] <= 3
    )


@pytest.mark.parametrize("change", [{"set-values": "[0,0,0,0,0]"}, {"crown-income": "0"}])
def test_trade_and_the_crown_lands_win_duels_for_the_sea_power(change):
    without = flagplot.simulate(DUEL, GAMES, seed=SEEDS[DUEL], settings=change)
    assert without.wins["wexmoor"] <= between_standard_bots(DUEL).wins["wexmoor"] - 10


def test_the_expert_wins_most_duels():
    studies = {
        side: flagplot.simulate(DUEL, 34, seed="expert", bots={side: "expert"})
        for side in ("wexmoor", "harland")
    }
    assert sum(study.wins[side] for side, study in studies.items()) >= 0.7 * 68
