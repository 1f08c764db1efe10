import datetime
from functools import cache
from statistics import correlation

import pytest

import flagplot
from tests.systems.warplan.staging import ATLANTIC, BLACK_MAY, MEDITERRANEAN, SOLOMONS, WHOLE_WAR

SCENARIOS = [ATLANTIC, MEDITERRANEAN, WHOLE_WAR, BLACK_MAY, SOLOMONS]
# The seeds of the figures in the manual.
SEEDS = {
    SOLOMONS: "savo",
    ATLANTIC: "narvik",
    MEDITERRANEAN: "matapan",
    WHOLE_WAR: "torch",
    BLACK_MAY: "ons5",
}
DEEDS = (
    "surface battles",
    "carrier strikes",
    "land-based strikes",
    "submarine attacks",
    "attacks on ports",
    "convoy battles",
    "night missions",
    "interdictions",
    "invasions",
    "builds",
)
# Ships sunk by U-boats, and U-boats lost, from 1940 to 1944.
HISTORY = {
    "allied merchants sunk": [509, 461, 1155, 492, 208],
    "axis submarine strength lost": [21, 34, 81, 230, 195],
}


@cache
def study(name, games, **bots):
    played = flagplot.simulate(name, games, seed=SEEDS[name], bots=bots, workers=0)
    assert not played.crashed, played.crashes
    return played


def mean(played, deed):
    return played.means[f"{deed} a game"].value if f"{deed} a game" in played.means else 0


def undone(played, deeds=DEEDS):
    return [deed for deed in deeds if not mean(played, deed)]


def by_year(series):
    days = (datetime.date(1939, 9, 1) + datetime.timedelta(days=14 * turn) for turn in range(len(series)))
    dated = list(zip(days, series, strict=True))
    return [sum(value for day, value in dated if day.year == year) for year in range(1940, 1945)]


@pytest.mark.long
@pytest.mark.parametrize("name", SCENARIOS)
def test_each_side_wins_35_to_65_of_100_games(name):
    assert all(35 <= wins <= 65 for wins in study(name, 100).wins.values())


@pytest.mark.long
@pytest.mark.parametrize("side", ["axis", "allies"])
@pytest.mark.parametrize("name", SCENARIOS)
def test_wp3_a_side_that_never_builds_wins_at_most_half_as_often(name, side):
    assert study(name, 30, **{side: "never build"}).wins[side] / 30 <= study(name, 100).wins[side] / 200


@pytest.mark.long
def test_wp22_sinkings_rise_after_france_falls_peak_in_1942_and_halve_as_submarine_losses_double():
    series = study(WHOLE_WAR, 100).series
    sunk, lost = (by_year(series[name]) for name in HISTORY)
    # France falls on turn 22.
    assert sum(series["allied merchants sunk"][21:34]) >= 1.4 * sum(series["allied merchants sunk"][8:21])
    assert max(sunk) == sunk[2] > 2 * sunk[3]
    assert lost[3] > 2 * lost[2]
    for ours, real in zip((sunk, lost), HISTORY.values(), strict=True):
        assert correlation(ours, real) > 0.9


@pytest.mark.long
@pytest.mark.parametrize("plan", ["never build new escorts", "never escort"])
def test_wp22_an_allied_side_that_neglects_escorts_loses(plan):
    assert study(WHOLE_WAR, 20, allies=plan).wins["allies"] <= 2


@pytest.mark.long
@pytest.mark.parametrize("kind", ["submarine", "ocean-submarine"])
def test_wp21_an_axis_that_builds_one_kind_of_boat_wins_less_often(kind):
    usual = study(WHOLE_WAR, 100).wins["axis"] / 100
    assert study(WHOLE_WAR, 30, axis=f"always build new {kind}").wins["axis"] / 30 < usual


@pytest.mark.long
def test_wp21_the_atlantic_lanes_carry_the_war_of_1939():
    played = study(ATLANTIC, 100)
    assert mean(played, "merchants sunk on the Levant lane") < mean(played, "allied merchants sunk") / 10
    assert not undone(played, (*DEEDS, "submarine hunts"))


@pytest.mark.long
def test_wp21_the_tonnage_crisis_is_worst_in_1942_and_sometimes_loses_britain_the_war():
    played = study(WHOLE_WAR, 100)
    reserves = played.series["britain reserves"]
    # 1942 is turns 62 to 87.
    assert 62 <= 1 + reserves.index(min(reserves)) <= 87
    assert 0 < mean(played, "famines") < 0.25


@pytest.mark.long
def test_wp22_in_black_may_the_last_quarter_costs_the_most_submarines_for_the_fewest_merchants():
    series = study(BLACK_MAY, 100).series
    sunk, lost = ([sum(series[name][start : start + 6]) for start in (2, 8, 14, 20)] for name in HISTORY)
    assert (min(sunk), max(lost)) == (sunk[-1], lost[-1])


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "games", "seed"),
    [
        (MEDITERRANEAN, 40, "review"),
        (SOLOMONS, 40, "review"),
        (ATLANTIC, 12, "review"),
        (BLACK_MAY, 40, "audit"),
        (WHOLE_WAR, 24, "review"),
    ],
)
def test_a_playtest_finds_no_passive_or_one_note_win(name, games, seed):
    found = flagplot.playtest(name, games, only=["passive-wins", "dominant"], seed=seed, workers=0)
    assert not found.findings


@pytest.mark.long
def test_wp22_a_playtest_does_not_take_escorting_convoys_for_passive_play():
    favoured = {"head-start": -60}
    found = flagplot.playtest(
        BLACK_MAY, 12, only=["passive-wins"], settings=favoured, seed="escort", workers=0
    )
    assert any(plan.share.low > 0.25 for plan in found.plans), found.plans
    assert not found.findings


def test_each_side_wins_some_of_a_few_games_and_the_common_kinds_of_combat_occur():
    played = study(MEDITERRANEAN, 10)
    assert min(played.wins.values()) > 0
    assert not undone(played)


def test_the_bot_ends_its_turn_even_when_its_attacks_are_refused():
    assert study(MEDITERRANEAN, 3, axis="never attack", allies="never attack").games == 3


def test_wp19_nobody_invades_norway_on_the_first_day():
    played = study(ATLANTIC, 1)
    assert mean(played, "convoy battles")
    assert not played.series.get("invasions", [0])[0]


@pytest.mark.parametrize(
    ("name", "deeds"),
    [
        (WHOLE_WAR, ("research projects", "air patrol hits", "merchants sunk on the American coast lane")),
        (SOLOMONS, ("carrier strikes", "bombardments", "troops landed by night", "transport fleets")),
    ],
)
def test_the_bots_use_what_a_scenario_is_about(name, deeds):
    assert not undone(study(name, 2), deeds)


@pytest.mark.parametrize("games", [4, pytest.param(100, marks=pytest.mark.long)])
@pytest.mark.parametrize(("standard", "random"), [("axis", "allies"), ("allies", "axis")])
def test_standard_beats_random_in_85_percent_from_either_side(standard, random, games):
    assert study(MEDITERRANEAN, games, **{random: "random"}).wins[standard] >= 0.85 * games
