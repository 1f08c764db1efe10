import pytest

from flagplot.campaign import Campaign, SeatAccess
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.kernel import Refusal
from flagplot.testing.trial import Trial
from tests.systems.war_1898.staging import SPAIN, US, Staged, system


def test_the_umpire_moves_a_fleet_even_off_the_ocean():
    war = Staged("oregon")
    assert war.override("move", "united-states oregon key-west") == "Oregon is moved to Key West."
    war.advance()
    assert (war.fleet("oregon").at, war.fleet("oregon").harbour) == ("key-west", True)


def test_the_umpire_sets_damage_coal_and_repairs():
    war = Staged("cervera")
    war.override("damage", "spain cervera AC01 2")
    war.override("damage", "spain cervera AC02 0")
    war.override("coal", "spain cervera 9")
    war.override("repairs", "spain 7")
    assert (war.ship("cervera", "AC01").hull, "AC02" in war.keys("cervera")) == (2, False)
    assert (war.ship("cervera", "AC01").coal, war.ship("cervera", "FDD-1").coal) == (9 * 12, 8 * 12)
    assert war.view(SPAIN).own.repair_units == 7


def test_the_umpire_frees_a_squadron_and_calls_a_sleeping_side():
    war = Staged("camara")
    war.advance()
    assert [request.seat for request in war.requests] == [US]
    war.override("free", "spain camara")
    war.override("call", "spain")
    war.order(SPAIN, "sail camara to ferrol")


def test_a_neutral_cannot_be_made_to_act_twice():
    war = Staged("camara")
    war.override("neutral", "britain close")
    with pytest.raises(Refusal, match="already"):
        war.override("neutral", "britain close")


def test_there_is_nothing_to_override_before_the_war():
    with pytest.raises(Refusal, match="has not begun"):
        Trial(system()).override("points", "spain 5")


def test_sa20_a_held_squadron_that_the_umpire_puts_to_sea_does_not_sail_for_coal():
    war = Staged("camara")
    war.override("move", "spain camara cape-roca")
    for ship in war.fleet("camara").ships:
        ship.coal, ship.cargo = 8, 0
    war.advance(3)
    assert (war.fleet("camara").at, war.fleet("camara").on_station) == ("cape-roca", True)
    assert "Cámara is low on coal" in war.log(SPAIN)


def test_sa14_what_an_override_sets_going_is_logged_for_those_whose_briefs_show_it(tmp_path):
    with Campaign.create(tmp_path / "war.flagplot", system(), seed="germany") as campaign:
        for side in (US, SPAIN):
            SeatAccess(campaign, side).submit("pass")
        UmpireAccess(campaign).override(
            "neutral", {"power": "germany", "event": "join"}, "A what-if", ["umpire"]
        )
        logs = {
            seat: [each.event.text for each in SeatAccess(campaign, seat).log()]
            for seat in (US, SPAIN, "umpire")
        }
        for side in (US, SPAIN):
            brief = [news["text"] for news in SeatAccess(campaign, side).view()["commands"][side]["news"]]
            assert "Germany enters the war on Spain’s side." in brief
            assert set(brief) <= set(logs[side])
        hear = {
            words: {seat for seat, log in logs.items() if any(words in text for text in log)}
            for words in ("joins at", "A what-if")
        }
        assert hear == {"joins at": {SPAIN, "umpire"}, "A what-if": {"umpire"}}
