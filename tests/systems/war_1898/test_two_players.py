"""What a side sees while the other has a decision."""

from flagplot.campaign import Campaign, SeatAccess
from tests.systems.war_1898.staging import SPAIN, US, system


def begun(path, **options):
    campaign = Campaign.create(path / "war.flagplot", system(), seed="two", **options)
    for side in (US, SPAIN):
        SeatAccess(campaign, side).submit("pass")
    return campaign


def test_a_waiting_side_sees_its_own_orders_in_force_and_nothing_later(tmp_path):
    with begun(tmp_path) as campaign:
        spain = SeatAccess(campaign, SPAIN)
        spain.submit("sail cervera to san-juan\ndetach montojo GB08 name “Picket” to iloilo guard")
        SeatAccess(campaign, US).submit("wake on 3-may")
        assert (spain.briefing().request, spain.briefing().date) == (None, "29 April, turn 1")
        own = spain.view()["commands"][SPAIN]
        assert (own["fleets"]["cervera"]["at"], own["fleets"]["cervera"]["post"]) == (
            "cape-verde",
            "san-juan",
        )
        assert (own["fleets"]["picket"]["at"], own["reasons"], len(own["ordered"])) == ("cavite", [], 2)
        assert "Await orders at San Juan" in str(spain.panels())


def test_sa20_with_real_dice_a_waiting_side_is_asked_for_no_roll_that_would_tell_it_the_date(tmp_path):
    with begun(tmp_path, dice="players") as campaign:
        spain, american = SeatAccess(campaign, SPAIN), SeatAccess(campaign, US)
        spain.submit(
            "sail cervera to san-juan guard\nsail cadiz-garrison to gibraltar raid\nwake for none every 99"
        )
        american.submit("wake on 10-june for none every 99")
        assert (spain.briefing().roll, american.briefing().date) == (None, "10 June, turn 1")
        rolled = {each.event.text.partition(",")[0] for each in SeatAccess(campaign, "umpire").log()}
        assert {"Release", "Raid", "Coal at landfall", "Reinforcement"} <= rolled
