"""What a player is shown and told: clicks on the enemy, the lines of a sheet, and reports."""

import re
from random import Random

import pytest

from flagplot.display import Aim, Chart, Guide, Notice
from flagplot.kernel import Refusal
from flagplot.kernel.bots import RandomBot
from flagplot.systems.pax_victoria.land.ground import occupy
from flagplot.systems.pax_victoria.turn import FIGHTING, Turn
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
    assert line_says(war, "attack E4").startswith(
        "Win or lose, Regular 1 flips to 1-1 and Artillery 1 flips to 1-1 (PL6). "
        "Success scores 1 point, and the defender most likely flips to 1-1 either way (PL5)."
    )
    war.cabinet().fatigue = 58
    assert "Your economy collapses at 60" in line_says(war, "build reserve at A5")


def test_pl4_an_attack_that_is_sure_without_its_guns_says_so():
    war = War("red guards D4", "red guards D3", "red artillery C4", "blue regular E4")
    assert "as likely to succeed without Artillery 1" in line_says(war, "attack E4")
    assert "without" not in line_says(war, "attack E4 with guards-1, artillery-1")


def test_pg4_a_treaty_or_an_offer_alerts_the_nation_that_must_answer():
    war = War().turn(red='treaty with Green text "Peace"\ndeclare peace with Blue')
    assert [each.alert for each in war.reports() if each.rule.startswith("PG4")] == [("blue",), ("green",)]


def test_a_failed_attack_gives_the_cause_of_each_loss():
    war = War("red guards D4 half", "blue regular E4").line(1, 7).turn(red="attack E4 with guards-1")
    log = war.log()
    assert "The attack fails, but a defender suffers even so: Blue's Regular 1 flips to 1-1." in log
    assert "Strength 2 falls short of the 7 needed." in log
    assert "Guards 1 is worn down by its attack and is destroyed, being already flipped." in log
    assert [report.alert for report in war.reports() if "destroyed" in report.text] == [("red",)]


def test_pl5_a_flipped_garrison_is_warned_and_told_why_its_city_fell():
    war = War("red regular G6", "red hq F6", "blue regular H6 half")
    warnings = [each.text for each in war.system.present(war.view("blue")) if isinstance(each, Notice)]
    assert any("Even an attack that fails will most likely destroy it" in text for text in warnings)
    war.line(2, 20).turn(red="attack H6")
    assert "suffers even so: Blue's Regular 1 is destroyed, which leaves the hex open." in war.log()
    assert war.world.owner["H6"] == "red"


def test_a_flipped_unit_in_hand_points_to_restoring_until_that_is_ordered():
    sheet = War("red regular C3 half").sheet("red")
    picked = {"order": "move", "unit": "regular-1"}
    assert "The order Restore brings it back" in sheet.step(picked).shown[0]
    sheet.add({"order": "restore", "unit": "regular-1"})
    assert not sheet.step(picked).shown


def test_battles_lead_the_news_and_routine_is_folded_away():
    war = War("red regular D4", "red regular C3", "red fleet redport", "blue regular E4")
    before = len(war.reports())
    war.line(1, 7).turn(red="attack E4 with regular-1\nmove regular-2 to C4\nsail fleet-1 to alpha")
    leading = [each.rule for each in war.reports()[before:] if not each.about or "red" in each.about]
    assert "PL4" in leading
    assert not {"PG3.1", "PG2.1", "PL1", "PN3", "PL5", "PL6"} & set(leading)


def test_pn3_pg3_ships_that_lie_together_sail_on_one_line():
    navy = ["red fleet alpha", "red fleet alpha", "red naval-hq alpha", "red mership alpha"]
    war = War(*navy, "blue fleet beta", "blue fleet beta").cards(10, 10)
    assert "it will need a Naval HQ there too" in line_says(war, "sail fleet-1 to beta")
    assert "Naval HQ" not in line_says(war, "sail fleet-1 to beta with naval-hq-1")
    war.refuses("red", "sail fleet-1 to beta with fleet-2\nsail fleet-2 to alpha", "already has an order")
    war.turn(red="sail fleet-1 to beta mission battle with fleet-2, naval-hq-1")
    assert [war[f"red {each}"] for each in ("fleet-2", "naval-hq-1", "mership-1")] == [
        "beta",
        "beta",
        "alpha",
    ]
    assert war.log().count("searches the Beta") == 2


def test_pn3_a_ship_cannot_go_further_in_company_than_alone():
    war = War("red raider beta", "red fleet beta")
    war.refuses("red", "sail raider-1 to gamma with fleet-1", "Fleet 1 cannot go that far")


@pytest.mark.parametrize(
    ("order", "report"),
    [
        ("sail raider-1 to alpha raid", "finds no enemy Mership in the Alpha"),
        ("sail cruiser-1 to alpha hunt", "finds no enemy Raider in the Alpha"),
        ("sail cruiser-1 to alpha", "Cruiser 1 stays in the Alpha"),
        ("prefer advance never", "Red's preference from now on: Stand fast"),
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
        text
        for text in said
        if re.search(r"[a-z]-[0-9]|[a-z]/[a-z]|-sea\b|  | [.,]|(?<!HQ )\b1 \w+[^s]s\b\.", text)
    ] == []
    assert all(text[0].isupper() and text.endswith((".", "”")) for text in said)


def test_the_first_screens_have_an_aim_a_guide_and_a_key():
    trial = Trial(system("pax-victoria-duel"))
    for turn in range(4):
        panels = {type(panel): panel for panel in trial.system.present(trial.view("harland"))}
        assert panels[Aim].scores[0][0] == "harland"
        assert (Guide in panels) == (turn < 3)
        assert len([each for each in panels[Chart].key if not isinstance(each, str)]) == 12
        trial.finish_batch()


def test_pg8_a_score_keeps_what_all_can_count_apart_from_the_secret_points():
    war = War(**{"points.city": 0})
    war.override("points", "red 8")

    def scores(seat):
        return dict(next(each for each in war.system.present(war.view(seat)) if isinstance(each, Aim)).scores)

    secret = scores("umpire")["red"]
    assert secret >= 8
    assert (scores("red")["red"], scores("blue")["red"]) == (f"0+{secret}", "0+")


def test_an_enemys_claim_of_a_crown_city_is_an_alert_that_leads_the_news():
    war = War(**{"points.city": 7})
    turn = Turn(war.system.setting, war.state, war._table, {})
    occupy(turn, "red", next(at for at in turn.board.cities if not turn.board.homeland[at]))
    report = war.reports("blue")[-1]
    assert report.text.endswith("The city is worth 7 points.")
    assert (tuple(report.alert), report.priority > FIGHTING) == (("blue",), True)
