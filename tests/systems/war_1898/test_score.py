from functools import partial

import pytest

from tests.systems.war_1898 import staging
from tests.systems.war_1898.staging import SPAIN, US, turn_of

# The designer's points, apart from the house rules for coast defences.
Staged = partial(staging.Staged, rules=staging.undefended)


def bombard(war, fleet, *places, turns=1):
    scores = []
    for place in places:
        war.put(fleet, place, task="bombard")
        war.advance(turns)
        scores.append(war.points(SPAIN if fleet == "cervera" else US))
    return scores


@pytest.mark.parametrize(
    ("reading", "scores"),
    [("each", [35, 70, 90, 110]), ("either", [35, 35, 55, 55]), ("both", [0, 35, 35, 55])],
)
def test_sa8_spains_prizes_by_each_ruling(reading, scores):
    war = Staged("cervera", bombard=reading)
    assert bombard(war, "cervera", "miami", "key-west", "new-york", "chesapeake-bay") == scores


def test_sa8_a_place_scores_once():
    war = Staged("cervera")
    assert bombard(war, "cervera", "miami", "miami", turns=3) == [35, 35]
    assert "nothing left to bombard at Miami. (SA8)" in war.offer("sail cervera to miami bombard", SPAIN)


@pytest.mark.parametrize(("fleet", "coast"), [("cervera", "florida-keys"), ("sampson", "malaga")])
def test_sa8_a_coast_gives_two_points_a_hex_at_a_hex_a_turn(fleet, coast):
    war = Staged(fleet)
    assert war.system.world.stations[coast].coast == 3
    assert bombard(war, fleet, *[coast] * 4) == [2, 4, 6, 6]


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("sail sampson to miami bombard", "nothing left to bombard at Miami"),
        ("sail sampson to havana bombard", "nothing left to bombard at Havana"),
        ("sail sampson to gulf-of-mexico raid", "no enemy merchants"),
    ],
)
def test_sa8_only_the_enemys_coast_and_trade_score(order, why):
    assert why in Staged("sampson").offer(order)


def test_sa8_a_bombardment_needs_guns():
    refusal = Staged("san-juan-garrison", bombard_guns=6).offer(
        "sail san-juan-garrison to miami bombard", SPAIN
    )
    assert refusal == "A bombardment needs 6 guns, and the fleet has 4. (SA8)"


def test_sa8_a_merchant_is_a_point_to_either_side_at_one_roll_a_day():
    war = Staged("sampson", "western-patrol", "cervera")
    war.fix("Raid", 1)
    for fleet, lane in (("sampson", "cayman"), ("western-patrol", "cayman"), ("cervera", "martinique")):
        war.put(fleet, lane, task="raid")
    war.advance(12)
    assert (war.points(US), war.points(SPAIN)) == (2, 2)
    assert war.view(US).own.sightings["martinique"].ships == {}
    war.advance(24)
    assert war.points(US) == war.system.world.stations["cayman"].spanish_merchants
    assert war.fleet("sampson").task == "wait"


def test_sa9_four_points_for_a_transport_sunk():
    war = Staged("cervera")
    war.convoy("First Puerto Rico Convoy")
    war.put("cervera", "san-juan")
    war.put("first-puerto-rico-convoy", "san-juan", task="land")
    war.advance()
    assert (war.points(SPAIN), war.points(US)) == (12, 0)


def land(convoy, beach):
    war = Staged("northern-patrol")
    war.put(war.convoy(convoy).id, beach, task="land")
    war.advance(6)
    war.skip_to(turn_of(8, 31, 5))
    war.advance()
    return war.outcome


@pytest.mark.parametrize(
    ("convoy", "beach", "american", "denied"),
    [
        ("Cuba Convoy", "santiago", 18 * 3, 50),
        ("Cuba Convoy", "havana", 18 * 3, 50),
        ("Cuba Convoy", "cienfuegos", 18 * 3, 50),
        ("Cuba Convoy", "cardenas", 0, 50),
        ("First Puerto Rico Convoy", "san-juan", 3 * 3, 20),
        ("First Manila Convoy", "cavite", 3 * 2, 30),
        ("First Canaries Convoy", "tenerife", 3 * 1, 10),
    ],
)
def test_sa9_and_sa10_landings_score_and_deny_spain_its_points(convoy, beach, american, denied):
    assert land(convoy, beach).scores == {US: american, SPAIN: 50 + 30 + 20 + 10 - denied}


def test_sa10_a_warship_sunk_scores_its_house_points():
    war = Staged("sampson", "submarine")
    war.put("sampson", "ponce", stance="fight")
    war.put("submarine", "ponce")
    war.advance()
    assert war.points(US) == war.system.world.data["spain SS"].points > 0


@pytest.mark.parametrize(("award", "winners"), [(109, (SPAIN,)), (110, ()), (111, (US,))])
def test_sa10_the_higher_score_wins_and_level_is_a_draw(award, winners):
    war = Staged("northern-patrol")
    war.override("points", f"united-states {award}")
    war.skip_to(turn_of(8, 31, 5))
    war.advance()
    assert war.outcome.winners == winners


@pytest.mark.parametrize(("hexes", "points"), [(1, 2), (2, 4), (5, 6)])
def test_sa8_a_divided_fleet_bombards_no_faster(hexes, points):
    war = Staged("sampson", "schley", hexes_a_turn=hexes)
    for fleet in ("sampson", "schley"):
        war.put(fleet, "malaga", task="bombard")
    war.advance()
    assert war.points(US) == points


def test_sa10_a_divided_convoy_lands_no_faster():
    war = Staged("northern-patrol", landing_rate=3)
    war.put(war.convoy("Cuba Convoy").id, "havana", task="land")
    war.give("detach cuba-convoy transport-1, transport-2 to havana land")
    assert war.state.record.landed == {"havana": 3}
    war.advance(5)
    assert war.points(US) == 18 * 3
