"""The economy's optional mechanisms, and building flat out in the shipped games."""

from random import Random

import pytest

from flagplot.systems.pax_victoria.world import World
from flagplot.testing import Trial
from tests.systems.pax_victoria.games import War, system

AT_HOME = "red cruiser alpha"


def test_pg2_a_build_at_a_crowded_site_goes_to_the_nearest_with_room_and_says_so():
    war = War(*(f"red regular {at}" for at in ("A5", "A4", "A6", "B4", "B5")))
    war.turn(red="build reserve at A5")
    assert war["red reserve-1"] == "B2"
    assert "could not be placed at Redtown (A5), which is full" in war.log("red")


def test_pg2_a_work_that_waits_says_why():
    crowd = ("A5", "A4", "A6", "B4", "B5", "B2", "A2", "A3", "B3", "C2", "C3")
    war = War(*(f"red regular {at}" for at in crowd)).turn(red="build reserve at A5")
    assert "Still waiting: Build Reserve at Redtown (A5), since there is no free hex" in war.log("red")
    assert "Still waiting" not in war.log("blue")
    poor = War(treasury=0, city_income=1).turn(red="build reserve at A5")
    assert "since it costs 3 and the treasury has" in poor.log("red")


@pytest.mark.parametrize(("share", "paid"), [("all-or-nothing", 0), ("by-city", 6)])
def test_pg5_each_crown_city_may_pay_its_own_share(share, paid):
    war = War("red regular N3", "red mership alpha", crown_share=share).turn()
    assert war.cabinet().earned == paid


def test_pg5_a_raider_that_hits_a_mership_wins_a_prize():
    war = War("red raider beta", "blue mership beta", prize=3).cards(1, 1, 1)
    assert war.turn(red="sail raider-1 to beta raid").cabinet().earned == 3


def test_pg6_a_port_that_the_enemy_closes_costs_income():
    war = War(AT_HOME, "red regular N3", "blue fleet delta", closed_port_loss=3).turn()
    assert not war.power().blockaded
    assert war.cabinet().treasury == 20 + 3 * 4 - 3


def test_pg7_spending_at_peace_can_tire_and_trade_can_relieve():
    war = War("green cruiser gamma", peace_spending=100, peace_recovery=0, trade_relief=100)
    assert war.turn(green="build reserve at K6").cabinet("green").fatigue == 3
    war.cabinet("green").cards = ["Tea"]
    assert war.turn(green="sell").cabinet("green").fatigue == 2


def test_pg7_an_army_above_full_mobilisation_strains_and_stops_at_the_peak():
    war = War(AT_HOME, "red guards B4", "red guards B5 half", peak=130, strain=2, war_fatigue=0)
    war.cabinet().mobilisation = 10
    war.refuses("red", "build reserve at A5; build reserve at A5", "an army of strength 13")
    war.turn(red="build reserve at A5; restore guards-2")
    assert war.cabinet().fatigue == 3 + 2 + 2 * (13 - 10)


@pytest.mark.parametrize(
    ("scenario", "nation"), [("pax-victoria-duel", "harland"), ("pax-victoria", "midland")]
)
def test_pg7_building_flat_out_peaks_a_fifth_up_and_ends_in_collapse(scenario, nation):
    trial, rng = Trial(system(scenario)), Random(1)
    trial.order(nation, "custom picks cities 3, logistics 2 objectives homeland, conquest, best-navy")
    trial.finish_batch()
    while trial.requests:
        sheet = trial.sheet(nation)
        for kind in ("reserve", "regular", "guards", "artillery", "cavalry", "raider", "mership", "cruiser"):
            while sheet.offer_random(rng, {"order": "build", "unit": kind}):
                pass
        trial.order(nation, *(line.draft for line in sheet.lines))
        trial.finish_batch()
    cabinet = trial.state.cabinets[nation]
    assert cabinet.mobilisation < cabinet.peak <= 1.2 * cabinet.mobilisation
    assert World(trial.system.setting, trial.state.position).powers[nation].collapsed


def test_pg6_each_turn_under_blockade_may_cost_points():
    def final(points):
        war = War(AT_HOME, "blue fleet alpha", turns=2, **{"points.blockade": points})
        return war.turn().turn()

    assert final(3).outcome.scores["red"] == final(0).outcome.scores["red"] - 2 * 3
    assert ("2 turns under blockade", -6) in final(3).state.scores["red"]
    assert "The blockade costs Red 3 points." in final(3).log("blue")
