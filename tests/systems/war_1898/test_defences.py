"""Batteries, mines, attacks on ports, and the time that a bombardment takes."""

import pytest

from tests.systems.war_1898.staging import SPAIN, US, Staged


def hull(war, fleet):
    return sum(ship.hull for ship in war.fleet(fleet).ships)


def shelling(town, *others, **settings):
    war = Staged("cervera", *others, **settings)
    war.fix("Batteries", 3)
    war.fix("Mines", 6)
    war.put("cervera", town, task="bombard")
    return war


def test_sa8_1_one_cruiser_cannot_shell_new_york():
    war = Staged("cervera")
    war.put("cervera", "san-juan")
    refusal = war.offer("detach cervera AC01 to new-york bombard", SPAIN)
    assert f"needs {6 + 10} guns against the batteries of New York, and the fleet has 6" in refusal


def test_sa8_1_a_town_takes_its_turns_without_a_break():
    war = shelling("miami", bombard_turns=4)
    war.advance(3)
    war.fleet("cervera").task = "wait"
    war.advance()
    war.fleet("cervera").task = "bombard"
    war.advance(3)
    assert war.points(SPAIN) == 0
    war.advance()
    assert war.points(SPAIN) == 35


def test_sa8_1_a_fleet_at_key_west_can_answer_the_alarm_from_miami_in_time():
    war = shelling("miami", "sampson")
    war.advance()
    assert "at Miami, bombarding" in war.request(US).advice
    war.give("sail sampson to miami guard fight", turns=8)
    assert (war.table.tallies["battles"], war.state.record.bombarded) == (1, {})


def test_sa7_5_batteries_fire_each_turn_at_the_least_damaged_of_the_heaviest_ships():
    war = shelling("key-west")
    war.advance(2)
    # 8 guns times 3, divided by 12, is 2 hits a turn.
    assert [ship.hull for ship in war.fleet("cervera").ships[:4]] == [5, 5, 7, 7]
    assert "ships, for 2 hits. Spanish armoured cruiser Vizcaya (AC02) loses 2 hull boxes" in war.log(US)


def test_sa7_5_batteries_sink_unescorted_transports_before_they_land():
    war = Staged("northern-patrol")
    war.fix("Batteries", 4)
    war.put(war.convoy("First Puerto Rico Convoy").id, "san-juan", task="land")
    war.advance()
    assert (war.points(SPAIN), war.points(US)) == (2 * 4, 1 * 3)


@pytest.mark.parametrize(("roll", "lost"), [(2, 4), (3, 0)])
def test_sa7_6_mines_are_crossed_once_and_strike_the_leading_ship(roll, lost):
    war = shelling("key-west")
    war.fix("Mines", roll)
    before = hull(war, "cervera")
    war.advance(3)
    assert (len(war.rolls("Mines")), before - hull(war, "cervera")) == (1, lost + 3 * 2)


def bottled(**settings):
    war = Staged("sampson", "cervera", **settings)
    war.put("cervera", "santiago")
    war.put("sampson", "santiago", task="blockade", stance="fight")
    war.advance(2)
    assert not war.table.tallies["battles"]
    return war


def test_sa7_7_an_attack_crosses_the_mines_fights_ships_and_batteries_and_becomes_a_blockade():
    war = bottled()
    war.fix("Mines", 1)
    war.load("Battle at Santiago", 6, 1, 6, 1, 6, 1)
    war.give("instruct sampson attack evade")
    assert "strike a mine at Santiago" in war.log(SPAIN)
    assert war.rolls("Battle at Santiago")[1].call.name == f"Fire of {29 + 5} guns"
    assert war.fleet("sampson").task == "blockade"


def test_sa7_7_an_attack_that_finds_no_ships_says_so():
    war = Staged("sampson")
    war.give("sail sampson to havana attack", turns=4)
    assert "Sampson finds no ships in port at Havana, and blockades it." in war.log(US)


def test_sa7_7_is_off_unless_the_scenario_says_so():
    assert "no attacks on harbours" in bottled(attack_ports="no").offer("instruct sampson attack")


def test_sa7_8_a_port_that_falls_to_troops_shelters_nobody_and_fires_no_more():
    war = bottled()
    war.fleet("cervera").stance = "evade"
    war.fix("Batteries", 1)
    war.put(war.convoy("Cuba Convoy").id, "santiago", task="land")
    war.advance(2)
    assert (war.state.record.landed, war.table.tallies["battles"]) == ({"santiago": 6}, 0)
    war.advance()
    assert war.table.tallies["battles"] == 1
    assert (len(war.rolls("Batteries")), war.rolls("Mines")) == (2, [])
