import pytest

from tests.systems.pax_victoria.games import War

SHIPS = ["blue fleet alpha", "blue fleet beta", "blue fleet gamma", "blue fleet blueport", "red raider gamma"]


def seen(war, seat):
    return sorted(ship.at for ship in war.view(seat).position.ships.values() if ship.nation == "blue")


def test_pw5_by_default_every_counter_is_on_the_shared_map():
    assert seen(War(*SHIPS), "spectator") == ["alpha", "beta", "blueport", "gamma"]


def test_pw5_under_fog_ships_are_seen_only_by_a_unit_or_a_port():
    war = War(*SHIPS, fog="fleets")
    assert [seen(war, seat) for seat in ("red", "green", "spectator")] == [["alpha", "gamma"], ["gamma"], []]
    assert len(seen(war, "umpire")) == len(seen(war, "blue")) == 4


def test_pw5_under_fog_only_witnesses_hear_of_a_battle_or_a_voyage():
    war = War("red fleet beta", "blue fleet beta", "blue raider blueport", fog="fleets").cards(1, 1, 1, 10)
    war.turn(red="sail fleet-1 to beta battle", blue="sail raider-1 to beta")
    assert "engages" in war.log("blue")
    assert "Beta" not in war.log("green") + war.log("spectator")
    assert "Blueport" not in war.log("red")
    assert {roll.call.audience for roll in war.rolls("Sea battle")} == {("red", "blue")}
    assert not war.view("green").changes


def test_pw5_under_fog_a_nation_that_leaves_a_zone_does_not_learn_whether_another_came():
    def heard(blue):
        war = War("red fleet gamma", "blue fleet delta", "blue naval-hq delta", fog="fleets")
        return war.turn(red="sail fleet-1 to redport", blue=blue).log("red")

    assert heard("pass") == heard("sail fleet-1 to gamma")


@pytest.mark.parametrize("order", ["attack E4 with regular-1", "move regular-1 to E5"])
def test_pw5_an_order_that_comes_to_nothing_stays_hidden(order):
    def played(order):
        war = War("red regular D4", "blue regular E4")
        return war.turn(red=f"declare peace with blue{order}", blue="declare peace with red")

    loyal, faithless = played(""), played(f"; {order}")
    assert faithless.log("red") != loyal.log("red")
    assert [faithless.log(seat) == loyal.log(seat) for seat in ("blue", "green", "spectator")] == [True] * 3


UNSEEN = {
    "a battle": "sail fleet-1 to delta mission battle",
    "a voyage": "sail raider-1 to gamma",
    "a gift": "give Tea to blue",
    "a sale": "sell",
    "a secret treaty": "treaty with blue kept secret text Half of Red each",
    "a treaty not yet signed": "treaty with blue kept public text No Fleet in Beta",
    "a preference": "prefer flips strongest",
    "a work that must wait": "build regular at K6",
}


@pytest.mark.parametrize("deck", ["fresh", "dealt"])
@pytest.mark.parametrize("order", UNSEEN.values(), ids=UNSEEN)
def test_pw5_under_fog_hidden_play_changes_nothing_that_a_nation_gets(order, deck):
    """Red fights a battle of its own after Green's order, with the same cards whatever that was."""

    def played(order):
        far = ["green fleet delta", "green raider delta", "blue fleet delta", "green cruiser gamma"]
        war = War("red fleet alpha", "blue fleet alpha", *far, fog="fleets", deck=deck)
        war.override("relations", "green with blue now war")
        war.cabinet("green").cards, war.cabinet("green").treasury = ["Tea"], 0
        war.fix("Search", 10)
        war.turn(("Green", "Red"), green=order, red="sail fleet-1 to alpha mission battle")
        rolls = [roll for roll in war.rolls() if {"red", "*"} & set(roll.call.audience)]
        return war.state, (war.view("red"), war.reports("red"), rolls), war.log()

    (quiet, seen, log), (busy, seen_too, other_log) = played("pass"), played(order)
    assert (quiet, log) != (busy, other_log)
    assert seen == seen_too


def test_pw5_pn6_under_fog_witnesses_are_told_the_cards_that_control_deals():
    war = War("red fleet beta", "blue fleet beta", fog="fleets", deck="dealt").cards(3, 7, "2c", 8)
    war.turn(red="sail fleet-1 to beta battle")
    cards = (
        "Search: 3, needing 7 or less: found.",
        "Approach: 7, needing over 7 to ambush: seen coming.",
        "Attacker's fire: a critical 2, needing 7 or less: 2 damage.",
        "Defender's fire: 8, needing 7 or less: no damage.",
    )
    told = [cards in [report.lines for report in war.reports(seat)] for seat in ("red", "blue", "green")]
    assert told == [True, True, False]


def test_pw5_a_standing_preference_is_told_to_its_nation_alone():
    war = War("red regular D4", "blue hq E4").turn(red="prefer advance never; attack E4 with regular-1")
    assert ["standing preference" in war.log(seat) for seat in ("red", "blue")] == [True, False]


@pytest.mark.parametrize("fog", ["open", "fleets"])
def test_pw5_trade_cards_and_the_treasury_are_always_hidden(fog):
    war = War("red cruiser alpha", "red mership gamma", fog=fog)
    war.load("Trade", "Tea")
    war.turn()
    assert "Tea" in war.log("red")
    assert "Tea" not in war.log("green") + repr(war.view("green"))
    assert [list(war.view(seat).cabinets) for seat in ("green", "spectator")] == [["green"], []]
