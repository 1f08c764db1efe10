"""What goes on round the rules at a club, in a real campaign: real dice, guests and second thoughts."""

import msgspec
import pytest

from flagplot.campaign import Campaign, SeatAccess, verify
from flagplot.campaign.engine.correction import correct
from flagplot.campaign.seats.umpire import UmpireAccess
from tests.systems.close_action.club import ALLIES, BRITISH, BRITISH_TOTAL, FLEETS, system


@pytest.fixture
def campaign():
    """The first battle is on the table."""
    with Campaign.in_memory(system(), seed="club") as campaign:
        give(campaign, **FLEETS)
        while not campaign.play.request_of("umpire"):
            UmpireAccess(campaign).force()
        yield campaign


def give(campaign, **orders):
    for seat, text in orders.items():
        SeatAccess(campaign, seat).submit(text)


def fleets(campaign, seat="umpire"):
    return msgspec.json.decode(SeatAccess(campaign, seat).briefing().view)["fleets"]


def ships(campaign, side):
    return {ship["id"]: ship for ship in fleets(campaign)[side]["ships"]}


def report(**logs):
    return [{"ships": {f"{owner}-1a": log for owner, log in logs.items()}, "held": "nobody"}]


def test_ca13_a_captain_throws_a_real_d100_on_which_00_is_100(campaign):
    UmpireAccess(campaign).set_dice("players")
    give(campaign, umpire=report(collingwood={"crew": 18}), nelson="pass", villeneuve="pass")
    give(campaign, collingwood="replace collingwood-1a 18")
    SeatAccess(campaign, "collingwood").roll("00")
    assert ships(campaign, BRITISH)["collingwood-1a"]["grade"] == "C3"
    [roll] = [each.event.roll for each in SeatAccess(campaign, "hardy").log() if each.event.roll]
    assert (roll.face, roll.origin) == (100, "typed")


def test_a_guest_gets_a_seat_and_sees_the_fleet(campaign):
    UmpireAccess(campaign).override("guest", {"fleet": ALLIES, "name": "Ann"}, "Visiting", ["everyone"])
    assert list(fleets(campaign, "ann")) == [ALLIES]


def test_sunk_turns_out_to_be_afloat_after_the_points_were_spent(campaign):
    logs = {"gravina": {"fate": "sunk"}, "lucas": {"fate": "sunk"}, "collingwood": {"crew": 7}}
    give(campaign, umpire=report(**logs))
    entry = len(campaign.journal)
    give(campaign, nelson="pass", villeneuve="pass")
    give(campaign, nelson="raise nelson-1a; raise fremantle-1a", gravina="buy D3 74", lucas="buy C4 74")
    give(campaign, collingwood="replace collingwood-1a 7")
    rolled = ships(campaign, BRITISH)["collingwood-1a"]

    preview = correct(campaign, entry, report(**{**logs, "gravina": {}}), "Misread the log")

    british, allied = ships(campaign, BRITISH), ships(campaign, ALLIES)
    assert (british["nelson-1a"]["grade"], british["fremantle-1a"]["grade"]) == ("B4", "C3")
    assert list(allied) == ["villeneuve-1a", "gravina-1a", "churruca-1a", "lucas-2a"]
    assert (british["collingwood-1a"], preview.rolls_kept, preview.rolls_new) == (rolled, 1, 0)
    assert len(preview.fallen) == 2
    assert fleets(campaign)[BRITISH]["total"] == BRITISH_TOTAL + 90 + 40
    assert verify(campaign).entries == len(campaign.journal)


def test_later_orders_stand_when_a_correction_gives_one_fleet_a_step_more(campaign):
    logs = {"nelson": {"fate": "sunk"}, "collingwood": {"crew": 7}, "lucas": {"crew": 2}}
    give(campaign, umpire=report(**logs))
    entry = len(campaign.journal)
    give(campaign, nelson="pass", villeneuve="pass")
    give(campaign, collingwood="replace collingwood-1a 7", villeneuve="raise gravina-1a")
    give(campaign, nelson="buy C3 64", lucas="replace lucas-1a 2")

    preview = correct(campaign, entry, report(**logs, churruca={"fate": "sunk"}), "She sank in the night")

    assert preview.fallen == []
    assert ships(campaign, BRITISH)["collingwood-1a"]["damage"]["crew"] == 0
    give(campaign, churruca="buy D3 74")
    assert "nelson-2a" in ships(campaign, BRITISH)
    assert "churruca-2a" in ships(campaign, ALLIES)
