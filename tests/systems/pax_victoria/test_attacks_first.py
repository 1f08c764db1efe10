"""The turn with its attacks before its moves, and what HQs, Fortresses and beachheads carry."""

from tests.systems.pax_victoria.games import War

FIRST = {"land_order": "attacks-first"}


def test_pg3_a_target_cannot_march_away_before_the_attack():
    sheets = {"red": "attack E4 with regular-1", "blue": "move regular-1 to F4"}
    assert War("red regular D4", "blue regular E4").turn(**sheets)["blue regular-1"] == "F4"
    war = War("red regular D4", "blue regular E4", **FIRST).line(1, 10).turn(**sheets)
    assert war["blue regular-1"] == "F4 half"


def test_pg3_a_unit_that_is_driven_back_or_destroyed_loses_its_move():
    sheets = {"red": "attack E4 with regular-1", "blue": "move regular-1 to E5"}
    beaten = War("red regular D4", "blue regular E4", **FIRST).line(1, 1).turn(**sheets)
    assert "cannot reach E5, since it has had to leave E4" in beaten.log("blue")
    lost = War("red regular D4", "blue regular E4 half", **FIRST).turn(**sheets)
    assert "cannot reach E5, since it has been destroyed" in lost.log("blue")


def test_pg3_nobody_advances_until_every_attack_is_made():
    war = War("red guards D4", "blue regular E4 half", "blue regular E5", "blue hq F5", **FIRST).line(2, 20)
    war.turn(red="prefer advance always; attack E4 with guards-1", blue="attack D4 with regular-2")
    assert (war.table.tallies["land battles"], war["red guards-1"]) == (2, "gone")


def test_pg3_a_unit_can_follow_an_advance():
    war = War("red regular D4", "red guards C4", "red hq D3", "blue regular E4 half", **FIRST)
    war.turn(red="attack E4 with regular-1; move guards-1 to D4")
    assert (war["red regular-1"], war["red guards-1"]) == ("E4 half", "D4")


def test_pl1_pl9_hqs_carry_a_move_by_rail_past_the_railhead():
    move = {"order": "move", "unit": "regular-1"}
    war = War("red regular A5", "red regular E4", "red regular E3")
    assert "E3" not in war.choices("red", **move)
    war.put("red hq D4", "red hq E5")
    war.world.hand_over("E6", "red")
    assert war.turn(red="move regular-1 to E6")["red regular-1"] == "E6"
    assert war.turn(red="move regular-1 to B2")["red regular-1"] == "B2"


def test_pl1_pl9_a_fortress_beside_the_line_is_reached_by_rail():
    assert War("red regular A5", "red fortress D3").turn(red="move regular-1 to D3")["red regular-1"] == "D3"


def test_pl9_a_beachhead_is_fed_while_the_sea_route_is_held():
    pieces = ("red regular F2", "red cruiser alpha", "red fleet beta")
    assert War(*pieces).turn()["red regular-1"] == "F2 half"
    war = War(*pieces, sea_supply="yes")
    assert war.turn()["red regular-1"] == "F2"
    assert war.turn(red="sail cruiser-1 to redport")["red regular-1"] == "F2 half"
