import pytest

from flagplot.systems.pax_victoria.home.economy import worth
from tests.systems.pax_victoria.games import War, system

HOME = "red cruiser alpha"


def income(war, nation="red", **sheets):
    before = war.cabinet(nation).treasury
    return war.turn(**sheets).cabinet(nation).treasury - before


def test_pg2_a_nation_builds_only_when_its_own_chit_comes_up():
    war = War(chits_drawn=1)
    war.load("Logistics chit", "Blue")
    assert war.turn(red="build reserve at A5")["red reserve-1"] == "gone"
    war.load("Logistics chit", "Red")
    assert war.turn()["red reserve-1"] == "A5"


def test_pg2_every_chit_comes_up_before_any_does_again():
    war = War(chits_drawn=1).turn().turn().turn()
    assert sorted(roll.face for roll in war.rolls("Logistics chit") if roll.call.name == "Nation") == [
        "Blue",
        "Green",
        "Red",
    ]


@pytest.mark.parametrize(("moment", "strength"), [(3, 4), (4, 1)])
def test_pg2_a_chit_may_come_before_or_after_the_fighting(moment, strength):
    war = War("red regular D4 half", "blue regular E4")
    war.fix("Moment", moment)
    assert f"Strength {strength} " in war.turn(red="restore regular-1; attack E4 with regular-1").log()


def test_pg2_a_chit_does_so_many_works_and_only_those_it_can_pay_for():
    war = War().turn(red="build regular A5; build reserve A5; build reserve B2")
    assert (len(war.world.army("red")), len(war.cabinet().works)) == (2, 1)
    war = War(treasury=4).turn(red="build regular A5; build reserve A5")
    assert [unit.kind for unit in war.world.army("red")] == ["reserve"]
    assert war.turn(red="cancel 1").cabinet().works == []


def test_pg2_a_build_whose_city_is_lost_goes_to_the_nearest_left():
    war = War("blue regular A4").turn(red="build reserve at A5", blue="move regular-1 to A5")
    assert war["red reserve-1"] == "B2"


def test_pg2_ships_are_launched_in_port():
    assert War().turn(red="build raider at Redport")["red raider-1"] == "redport"


def test_pg7_reserves_come_from_the_pool():
    War().refuses("red", "build reserve A5; " * 3, "Every Reserve counter")


def test_pg7_restoring_is_cheaper_than_building_and_reserves_than_regulars():
    costs = system("pax-victoria").scenario.house.costs
    assert costs.restore < min(costs.reserve, costs.cavalry, costs.guards, costs.artillery)
    assert costs.reserve < costs.regular


def test_pg7_only_war_spending_builds_fatigue():
    war = War(HOME, "green cruiser gamma").turn(red="build regular at A5", green="build regular at K6")
    house = war.system.scenario.house
    assert (war.cabinet("red").fatigue, war.cabinet("green").fatigue) == (
        house.costs.regular + house.war_fatigue,
        0,
    )


def test_pg7_fatigue_ends_in_collapse():
    war = War(HOME)
    war.cabinet().fatigue = 58
    assert not war.turn().power().collapsed
    assert war.turn().power().collapsed
    assert income(war) == 0
    war.refuses("red", "build reserve at A5", "collapsed")


def test_pg6_a_nation_with_no_zone_by_its_ports_is_blockaded():
    assert income(War(HOME)) == 8
    war = War(HOME, "blue fleet alpha", "red mership gamma")
    assert income(war) == 4
    assert (war.power().blockaded, war.cabinet().cards) == (True, [])
    assert war.cabinet().fatigue > War(HOME).turn().cabinet().fatigue


def test_pg5_merships_earn_a_card_in_each_foreign_market():
    war = War(HOME, *(f"red mership {zone}" for zone in ("alpha", "beta", "gamma", "gamma", "delta")))
    war.load("Trade", "Tea", "Coal")
    assert war.turn().cabinet().cards == ["Coal", "Tea"]


def test_pg5_cards_sell_in_sets_and_can_be_given():
    assert worth(system().scenario.house, ["Tea", "Tea", "Coal", "Iron"]) == 6 + 1
    war = War(HOME)
    war.cabinet().cards = ["Coal", "Iron", "Tea"]
    war.refuses("red", "sell; give Tea to green", "no trade cards")
    assert income(war, red="give Tea to green; sell") == 8 + 3
    assert (war.cabinet().cards, war.cabinet("green").cards) == ([], ["Tea"])


def test_pg5_a_full_hand_sells_itself():
    assert income(War(HOME, "red mership gamma", hand=1)) == 8 + 1


@pytest.mark.parametrize(
    ("pieces", "settings", "bonus"),
    [
        (["red regular N5", "red mership alpha"], {}, 4 + 12),
        (["red mership alpha"], {}, 0),
        (["red regular N5"], {}, 4),
        (["red regular N5", "red mership alpha", "blue cruiser beta"], {}, 4),
        (["red regular N5", "red mership alpha"], {"route": "controlled"}, 4),
        (
            ["red regular N5", *(f"red cruiser {zone}" for zone in ("beta", "gamma", "delta"))],
            {"route": "controlled", "route_merships": 0},
            4 + 12,
        ),
    ],
)
def test_pg5_the_crown_lands_pay_when_all_are_held_with_a_convoy_route(pieces, settings, bonus):
    assert income(War(HOME, "red regular N3", *pieces, **settings)) == 3 * 4 + bonus


def test_pg5_a_coalition_shares_the_crown_lands():
    war = War(HOME, "red regular N3", "green regular N5", "red mership alpha")
    assert income(war) == 3 * 4
    war.ally("red", "green")
    assert income(war) == 3 * 4 + 6
