"""What a player is shown and told: clicks on the enemy, the lines of a sheet, and reports."""

import re
from random import Random

import pytest

from flagplot.display import Aim, Chart, Guide
from flagplot.kernel import Refusal
from flagplot.kernel.bots import RandomBot
from flagplot.testing import Trial
from tests.systems.pax_victoria.games import War, system


def clicked(war, draft, counter):
    sheet = war.sheet("red")
    sheet.add(war.system.order_against(sheet.view, sheet.request, draft, counter))
    return sheet.orders[0]


def line_says(war, text):
    sheet = war.sheet("red")
    assert not sheet.add_text(text)
    return " ".join(
        getattr(each, "text", each)
        for each in sheet.lines[-1].shown
        if isinstance(each, str) or hasattr(each, "text")
    )


@pytest.mark.parametrize("draft", [{}, {"order": "sail", "ship": "fleet-1"}])
def test_a_click_on_an_enemy_fleet_seeks_battle_with_it(draft):
    war = War("red fleet alpha", "red naval-hq alpha", "blue fleet beta", "blue fleet beta")
    order = clicked(war, draft, "blue/fleet-2")
    assert (order.to, order.mission, order.target) == ("beta", "battle", "blue/fleet-2")


def test_a_click_on_an_enemy_unit_attacks_with_the_unit_in_hand_or_with_all():
    war = War("red regular D4", "red guards D3", "red artillery C4", "blue regular E4")
    assert clicked(war, {"order": "move", "unit": "guards-1"}, "blue/regular-1").units == ["red/guards-1"]
    assert len(clicked(war, {}, "blue/regular-1").units) == 3


@pytest.mark.parametrize(
    ("draft", "counter", "why"),
    [
        ({}, "blue/fleet-1", "is in port"),
        ({}, "green/fleet-1", "not at war with Green"),
        ({"order": "sail", "ship": "raider-1"}, "green/fleet-1", "Only a Fleet can attack a Fleet"),
        ({"order": "sail", "ship": "fleet-1"}, "blue/regular-1", "Ships cannot attack"),
        ({}, "blue/regular-1", "within reach"),
    ],
)
def test_a_click_that_cannot_be_an_attack_says_why(draft, counter, why):
    war = War(
        "red fleet alpha", "red raider alpha", "blue fleet blueport", "green fleet alpha", "blue regular G5"
    )
    with pytest.raises(Refusal, match=why):
        clicked(war, draft, counter)


def test_a_line_says_what_it_costs_and_scores():
    war = War("red regular D4", "red artillery C4", "blue regular E4", **{"points.land-victory": 1})
    assert "Costs 3 money and 3 fatigue" in line_says(war, "build reserve at A5")
    assert "for 1 point. Flips Regular 1 and Artillery 1" in line_says(war, "attack E4")
    war.cabinet().fatigue = 58
    assert "Your economy collapses at 60" in line_says(war, "build reserve at A5")


def test_a_failed_attack_gives_the_cause_of_each_loss():
    war = War("red guards D4 half", "blue regular E4").line(1, 7).turn(red="attack E4 with guards-1")
    log = war.log()
    assert "Strength 2 falls short of the 7 drawn for stamina 1. The attack fails." in log
    assert "Guards 1 pays for the defender's stamina and is destroyed, having been at half strength." in log
    assert [report.alert for report in war.reports() if "destroyed" in report.text] == [("red",)]


@pytest.mark.parametrize(
    ("order", "report"),
    [
        ("sail raider-1 to alpha raid", "finds no enemy Mership in the Alpha"),
        ("sail cruiser-1 to alpha hunt", "finds no enemy Raider in the Alpha"),
        ("sail cruiser-1 to alpha", "Cruiser 1 stays in the Alpha"),
        ("prefer advance never", "From now on: Stand fast"),
    ],
)
def test_an_order_that_comes_to_nothing_is_reported_to_its_nation(order, report):
    war = War("red raider alpha", "red cruiser alpha").turn(red=order)
    assert (report in war.log("red"), report in war.log("blue")) == (True, False)


def test_no_report_or_line_of_a_wild_game_shows_an_id_or_a_broken_sentence():
    trial, said = Trial(system("pax-victoria-duel")), []
    while trial.requests:
        sheet = trial.sheet("wexmoor")
        RandomBot().play(sheet, Random(trial.state.turn))
        said += [each for line in sheet.lines for each in line.shown if isinstance(each, str)]
        trial.order("wexmoor", *(line.draft for line in sheet.lines))
        trial.finish_batch(trial.system.bot())
    said += [text for report in trial.reports() for text in (report.text, *report.lines)]
    assert [
        text for text in said if re.search(r"[a-z]-[0-9]|[a-z]/[a-z]|-sea\b|  | [.,]|\b1 \w+[^s]s\b\.", text)
    ] == []
    assert all(text[0].isupper() and text.endswith((".", "”")) for text in said)


def test_the_first_screens_have_an_aim_a_guide_and_a_key():
    trial = Trial(system("pax-victoria-duel"))
    for turn in range(3):
        panels = {type(panel): panel for panel in trial.system.present(trial.view("harland"))}
        assert panels[Aim].scores[0][0] == "harland"
        assert (Guide in panels) == (turn < 2)
        assert len([each for each in panels[Chart].key if not isinstance(each, str)]) == 12
        trial.finish_batch()
