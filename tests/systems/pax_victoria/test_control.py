"""What the control team gets: overrides, the list of counters, and the decks."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

import flagplot
from flagplot.campaign import Campaign, SeatAccess
from flagplot.display import Cards
from flagplot.kernel import Refusal
from flagplot.systems.pax_victoria.pages.decks import battle_deck, deck_error
from flagplot.testing import Trial
from tests.systems.pax_victoria.games import War, system


def printout(war, title, seat="umpire"):
    return next(each for each in war.system.printouts(war.view(seat)) if each.title == title)


def cards(title):
    [deck] = [panel for panel in printout(War(), title).panels if isinstance(panel, Cards)]
    return deck.cards


def test_a_view_lists_each_counter_that_changed_once_with_all_that_befell_it():
    war = War("red regular D4", "red guards B4", "red hq D3", "blue regular E4 half", "red fleet redport")
    war.turn(red="attack E4 with regular-1; sail fleet-1 to alpha; build reserve at A5")
    assert [
        (each.nation, each.label, each.was, each.now, each.face) for each in war.view("umpire").changes
    ] == [
        ("blue", "Regular 1", "E4", "", ""),
        ("red", "Fleet 1", "redport", "alpha", "in the box"),
        ("red", "Regular 1", "D4", "E4", "flip to half"),
        ("red", "Reserve 1", "", "A5", ""),
    ]
    assert "Flip Red's Regular 1 at D4" in [report.chore for report in war.reports()]


def test_pn6_the_printed_sea_deck_is_exact():
    counts = Counter((card.title, "Critical" in card.note) for card in cards("The sea deck"))
    assert counts == {
        (str(number), mark): 1 if mark else 9 for number in range(1, 11) for mark in (True, False)
    }


def test_pl4_pl5_pl7_the_printed_battle_deck_keeps_the_rules():
    deck = cards("The battle deck")
    lines = [[0, *(number for _, number in card.lines)] for card in deck]
    assert len(deck) == 100
    assert all(1 <= after - before <= 10 for card in lines for before, after in pairwise(card))
    assert [sum(card[1] == step for card in lines) for step in range(1, 11)] == [
        5,
        5,
        5,
        10,
        15,
        15,
        15,
        15,
        10,
        5,
    ]
    assert [round(sum(card[line] for card in lines) / 100 / line, 1) for line in range(1, 6)] == [6] * 5
    assert [sum(mark in card.note for card in deck) for mark in ("Elite", "Spared")] == [20, 10]


@pytest.mark.parametrize(
    ("attackers", "plain", "elite", "ground", "line"),
    [
        ("guards", 5, 10, "clear", 1),
        ("guards,artillery", 11, 22, "city", 2),
        ("regular,regular,cavalry", 10, 12, "city", 2),
    ],
)
def test_the_battle_deck_is_as_near_the_exact_odds_as_it_says(attackers, plain, elite, ground, line):
    setting = system().setting
    deck = battle_deck(setting.battle_deck, 5)
    printed = Fraction(sum(card.lines[line - 1] <= (elite if card.elite else plain) for card in deck), 100)
    exact = flagplot.odds("pax-assault", attackers=attackers, ground=ground).outcomes["succeeds"]
    assert abs(printed - exact) <= deck_error(setting, line, True) <= Fraction(13, 1000)


def test_control_grants_moves_flips_and_removes():
    war = War()
    assert war.override("grant", "green guards at K3") == "Green's Guards 1 is placed at K3."
    war.override("move", "green guards-1 to J2")
    war.override("damage", "green guards-1")
    assert war["green guards-1"] == "J2 half"
    war.override("grant", "green fleet at delta strength 9")
    war.override("damage", "green fleet-1 3")
    assert (war.piece("green fleet-1").current, war.world.controllers("delta")) == (6, ["green"])
    war.override("remove", "green fleet-1")
    assert war.world.controllers("delta") == []


def test_control_changes_money_cards_chits_points_and_fatigue():
    war = War(turns=1)
    war.power().collapsed, war.cabinet().fatigue = True, 60
    for name, text in [("money", "-5"), ("card", "Tea"), ("chits", "4"), ("points", "9"), ("fatigue", "-30")]:
        war.override(name, f"red {text}")
    cabinet, power = war.cabinet(), war.power()
    assert (cabinet.treasury, cabinet.cards, power.chits, power.collapsed) == (15, ["Tea"], 4, False)
    assert war.turn().outcome.winners == ("red",)


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("grant", "red guards at E4", "Blue's Regular 1 is there"),
        ("grant", "red raider at blueport", "not friendly"),
        ("damage", "red fleet-1 5", "between 0 and 4"),
        ("money", "red -21", "between -20"),
    ],
)
def test_control_cannot_make_an_impossible_position(name, text, why):
    with pytest.raises(Refusal, match=why):
        War("blue regular E4", "red fleet alpha").override(name, text)


def test_overrides_wait_for_the_war():
    with pytest.raises(Refusal, match="after grand strategy"):
        Trial(system()).override("money", "red 5")


def test_pn6_pl4_real_cards_can_be_typed_in():
    with Campaign.in_memory(system("pax-victoria-duel"), seed="cards", dice="players") as campaign:
        wexmoor, harland = (SeatAccess(campaign, seat) for seat in ("wexmoor", "harland"))
        for seat in (wexmoor, harland):
            seat.submit("custom objectives homeland, conquest, best-navy")
        wexmoor.submit("attack K6 with regular-1; sail fleet-1 to narrow-sea mission battle")
        harland.submit("sail fleet-1 to narrow-sea")
        # Found, seen coming, a critical hit and a miss. Then a 4 on the line, and not spared.
        for card in ("6", "6", "3c", "8", "4", "no"):
            wexmoor.roll(card)
        log = " ".join(str(line) for line in harland.log())
    assert "and wins, doing 2 damage and taking none" in log
    assert "Strength 4 reaches the 4 needed." in log
    assert "The attack succeeds, for 1 point" in log
