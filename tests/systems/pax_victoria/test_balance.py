"""The figures on the system's page, which `-s` prints. No scenario or bot was tuned on these seeds."""

from functools import cache
from typing import get_args

import pytest

import flagplot
from flagplot.systems.pax_victoria.scenario import Objective
from tests.systems.pax_victoria.games import system

pytestmark = pytest.mark.long
DUEL, EIGHT = "pax-victoria-duel", "pax-victoria"
SEEDS, GAMES = {DUEL: "entente", EIGHT: "detente"}, 200
# It moves, trades, blockades, lands and walks into empty cities as the standard bot does.
NEVER_ATTACKS = "open strategy custom picks {} objectives {}; never attack; always sail mission patrol"
SHIPS_IN_PORT = (
    "open strategy custom picks armour 3, bases 2, merchants 2, raiders 2 "
    "objectives homeland, best-navy, largest-navy; repeat build unit raider"
)


def wins_of(nation, bot, scenario, games, seed=""):
    study = flagplot.simulate(scenario, games, seed=seed or SEEDS[scenario], bots={nation: bot}, workers=0)
    assert not study.crashed
    print(f"\n{scenario}: {nation} wins {study.wins[nation]} of {games} with {bot}")
    return study.wins[nation]


@cache
def between_standard_bots(scenario):
    study = flagplot.simulate(scenario, GAMES, seed=SEEDS[scenario], workers=0)
    assert study.games == GAMES
    print(f"\n{scenario}: {study.wins}", {name: round(mean.value, 2) for name, mean in study.means.items()})
    return study


def mean(scenario, event):
    return between_standard_bots(scenario).means[f"{event} a game"].value


@pytest.mark.parametrize(("scenario", "least", "most"), [(DUEL, 0.42, 0.58), (EIGHT, 0.07, 0.2)])
def test_every_nation_wins_near_its_share(scenario, least, most):
    wins = between_standard_bots(scenario).wins
    assert {nation: count for nation, count in wins.items() if not least <= count / GAMES <= most} == {}


@pytest.mark.parametrize(
    ("scenario", "event", "least"),
    [(DUEL, "cities taken", 0.6), (EIGHT, "cities taken", 2), (EIGHT, "treaties", 2)],
)
def test_cities_fall_and_treaties_are_signed(scenario, event, least):
    assert mean(scenario, event) >= least


@pytest.mark.parametrize("scenario", [DUEL, EIGHT])
def test_a_quarter_of_attacks_are_massed(scenario):
    assert mean(scenario, "attacks by three units or more") >= mean(scenario, "land battles") / 4


@pytest.mark.parametrize("scenario", [DUEL, EIGHT])
@pytest.mark.parametrize("objective", get_args(Objective))
def test_every_objective_is_neither_hopeless_nor_sure(scenario, objective):
    assert 0.15 <= mean(scenario, f"{objective} scored") / mean(scenario, f"{objective} chosen") <= 0.7


@pytest.mark.parametrize("scenario", [DUEL, EIGHT])
def test_every_ready_made_plan_wins_half_its_share(scenario):
    """In the duel it must do so for each nation. Among eight, each takes a plan too seldom to tell."""
    study = between_standard_bots(scenario)
    for preset in system(scenario).scenario.presets:
        taken = [each for each in study.openings if each.choice == preset.name]
        for group in [[each] for each in taken] if scenario == DUEL else [taken]:
            wins, games = sum(each.wins for each in group), sum(each.games for each in group)
            print(f"\n{scenario}: {preset.name} wins {wins} of {games} for", *(each.side for each in group))
            assert wins / games >= 0.5 / len(study.wins)


@pytest.mark.parametrize(
    ("vary", "games"),
    [({"crown-income": [0]}, 400), ({"set-values": [[0, 0, 0, 0, 0]], "points.blockade": [0]}, 800)],
    ids=["crown", "trade-and-blockade"],
)
def test_trade_the_crown_lands_and_blockade_win_duels_for_the_sea_power(vary, games):
    found = flagplot.compare(DUEL, games, vary=vary, seed=SEEDS[DUEL], workers=0)
    effects = {each.setting: each.shares["wexmoor"] for each in found.variants}
    print("\n", found.base.wins, [each.study.wins for each in found.variants], effects)
    assert [(each.verdict, each.change.value < 0) for each in effects.values()] == [("real", True)] * len(
        vary
    )


def test_the_sea_power_needs_to_blockade():
    forbidden = wins_of("wexmoor", "never sail to herring-sea", DUEL, GAMES)
    assert forbidden <= between_standard_bots(DUEL).wins["wexmoor"] - GAMES / 10


@pytest.mark.parametrize(
    ("nation", "picks"),
    [("wexmoor", "armour 3, fleets 3, regulars 2, bases 2, merchants 2"), ("harland", "armour 3, fleets 3")],
)
def test_a_nation_that_never_attacks_seldom_wins_a_duel(nation, picks):
    plan = NEVER_ATTACKS.format(picks, "largest-navy, best-navy, largest-army")
    assert wins_of(nation, plan, DUEL, GAMES) <= 0.25 * GAMES


def in_turn(bot, games):
    """The wins of a bot that takes each of the eight nations for some games, on seeds of their own."""
    return sum(
        wins_of(nation, bot, EIGHT, games, f"{SEEDS[EIGHT]}-{nation}") for nation in system(EIGHT).sides()
    )


def test_a_nation_that_never_attacks_seldom_wins_among_eight():
    plan = NEVER_ATTACKS.format("armour 3, bases 2, merchants 2, raiders 2", "largest-navy, zones, homeland")
    assert in_turn(plan, GAMES // 8) <= 0.1 * GAMES


def test_lumbria_cannot_win_by_trade_and_an_army_that_stays_at_home():
    """It has the largest army for as long as it does not fight, so it is the likeliest to."""
    plan = NEVER_ATTACKS.format(
        "armour 3, fleets 3, merchants 2, bases 2, regulars 2", "largest-navy, zones, largest-army"
    )
    assert wins_of("lumbria", plan, EIGHT, 100) <= 10


def test_building_ships_that_stay_in_port_does_not_win():
    assert wins_of("midland", SHIPS_IN_PORT, EIGHT, 30) <= 3


def test_the_expert_wins_most_duels():
    assert sum(wins_of(side, "expert", DUEL, 60) for side in ("wexmoor", "harland")) >= 0.7 * 120


def test_the_expert_wins_twice_its_share_among_eight():
    assert in_turn("expert", 6) >= 0.25 * 48
