import pytest

from tests.systems.pax_victoria.games import War


def reach(war, ship, nation="red"):
    return war.choices(nation, order="sail", ship=ship)


def test_pn2_an_unopposed_fleet_takes_the_box_from_lesser_ships():
    war = War("blue raider beta", "red naval-hq alpha", "red fleet alpha")
    assert war.world.controllers("beta") == ["blue"]
    assert war.turn(red="sail fleet-1 to beta").world.controllers("beta") == ["red"]


def test_pn2_an_empty_box_goes_to_the_only_nation_or_alliance():
    war = War("red mership beta", "green cruiser beta")
    assert war.world.controllers("beta") == []
    war.ally("red", "green")
    assert war.turn().world.controllers("beta") == ["green", "red"]


def test_pn2_between_rival_fleets_the_box_stays_as_it_was():
    assert War("red fleet beta", "green fleet beta").turn().world.controllers("beta") == []
    war = War("blue fleet beta 6", "red naval-hq alpha", "red fleet alpha 9").turn(red="sail fleet-1 to beta")
    assert war.world.controllers("beta") == ["blue"]


def test_pn2_a_box_that_is_left_is_empty():
    assert War("red fleet alpha").turn(red="sail fleet-1 to redport").world.controllers("alpha") == []


def test_pn2_allies_who_part_keep_the_box_that_they_shared_until_they_go_to_war():
    war = War("red fleet beta", "green fleet beta")
    war.ally("red", "green")
    assert war.turn(red="declare peace with green").world.controllers("beta") == ["green", "red"]
    assert war.turn(red="declare war on green").world.controllers("beta") == []


def test_pn2_pg6_an_allys_fleet_in_home_waters_shares_the_box_and_blockades_nobody():
    war = War("red naval-hq alpha", "green naval-hq beta", "green fleet beta")
    war.ally("red", "green")
    war.turn(green="sail fleet-1 to alpha")
    assert (war.world.controllers("alpha"), war.power().blockaded) == (["green", "red"], False)


def test_pg6_an_allys_control_counts_as_a_nations_own():
    war = War("green fleet alpha")
    assert war.turn().power().blockaded
    war.ally("red", "green")
    assert not war.turn().power().blockaded


@pytest.mark.parametrize("neutral", ["mership", "fleet"])
def test_pn2_pg6_a_neutral_does_not_keep_a_nation_out_of_its_home_waters(neutral):
    war = War("red fleet alpha", "red naval-hq alpha")
    war.put(f"green {neutral} alpha")
    war.turn(red="sail fleet-1 to redport", green="prefer expel strangers")
    assert (war.world.controllers("alpha"), war.power().blockaded) == (["red"], False)


def test_pn2_a_nation_coming_home_joins_a_neutral_in_the_box():
    war = War("green fleet alpha", "red cruiser redport").turn(red="sail cruiser-1 to alpha")
    assert (war.world.controllers("alpha"), war.power().blockaded) == (["green", "red"], False)


def test_pn2_a_fleet_does_not_dislodge_a_neutral():
    war = War("green cruiser beta", "red naval-hq alpha", "red fleet alpha").turn(red="sail fleet-1 to beta")
    assert war.world.controllers("beta") == ["green", "red"]


def test_pn3_ships_pass_through_hq_zones_and_stop_in_the_first_without():
    assert reach(War("red fleet redport"), "fleet-1") == {"redport", "alpha"}
    war = War("red fleet redport", "red naval-hq alpha", "red naval-hq beta")
    assert reach(war, "fleet-1") == {"redport", "alpha", "beta", "gamma"}
    war.refuses("red", "sail fleet-1 to delta", "PN3")


def test_pn3_from_a_zone_with_no_hq_only_a_raider_goes_on():
    war = War("red fleet gamma", "red raider gamma", "red naval-hq beta")
    assert reach(war, "fleet-1") == {"gamma", "beta", "redport"}
    assert reach(war, "raider-1") == {"gamma", "delta", "beta", "alpha", "redport"}


def test_pn3_an_hq_that_sails_still_serves_this_turn():
    war = War("red fleet redport", "red naval-hq alpha")
    assert war.turn(red="sail naval-hq-1 to redport; sail fleet-1 to beta")["red fleet-1"] == "beta"


@pytest.mark.parametrize(("reading", "further"), [("no", set()), ("yes", {"gamma"})])
def test_pn3_allied_hqs(reading, further):
    war = War("red fleet redport", "red naval-hq alpha", "green naval-hq beta", allied_hqs=reading)
    war.ally("red", "green")
    assert reach(war, "fleet-1") == {"redport", "alpha", "beta"} | further


LESSER = ["blue cruiser alpha", "blue naval-hq alpha", "blue mership alpha", "blue raider alpha"]


def test_pn5_a_fleet_in_control_expels_all_but_raiders_with_no_card():
    war = War("red fleet alpha", *LESSER).turn()
    assert [war[f"blue {piece.split()[1]}-1"] for piece in LESSER] == [*["blueport"] * 3, "alpha"]
    assert not war.rolls("Sea battle")


def test_pn5_any_other_nations_fleet_prevents_it():
    war = War("red fleet alpha", *LESSER)
    war.put("green fleet alpha")
    assert war.turn()["blue mership-1"] == "alpha"


@pytest.mark.parametrize(
    ("policy", "where"),
    [
        ("nobody", ["alpha", "alpha"]),
        ("enemies", ["blueport", "alpha"]),
        ("strangers", ["blueport", "greenport"]),
    ],
)
def test_pn5_whom_to_expel_is_a_preference(policy, where):
    war = War("red fleet alpha", "blue mership alpha", "green mership alpha").turn(
        red=f"prefer expel {policy}"
    )
    assert [war["blue mership-1"], war["green mership-1"]] == where


def test_pn9_ships_leave_a_port_that_falls():
    war = War("red regular F2", "blue fleet blueport", "blue regular N3").turn(red="move regular-1 to G2")
    assert war["blue fleet-1"] == "crownport"
