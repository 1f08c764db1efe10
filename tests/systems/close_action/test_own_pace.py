"""CA17: each fleet refits without waiting for the other."""

import pytest

from flagplot.campaign import Campaign, SeatAccess, verify
from flagplot.campaign.engine.correction import correct
from flagplot.campaign.seats.umpire import UmpireAccess
from tests.systems.close_action.club import system

ORDERS = [
    *[(seat, "buy C3 74c") for seat in ("ann", "bob")],
    *[(seat, "buy C3 74") for seat in ("di", "ed", "flo")],
    *[(seat, "pass") for seat in ("ann", "di", "ann", "di")],
    ("umpire", "Ann 1a crew 5, Bob 1a sunk, Di 1a crew 4, Ed 1a crew 3, Flo 1a sunk, held nobody"),
]


@pytest.fixture
def campaign():
    with Campaign.in_memory(
        system(british="Ann, Bob", franco_spanish="Di, Ed, Flo"), seed="pace"
    ) as campaign:
        give(campaign, *ORDERS)
        yield campaign


def give(campaign, *orders):
    for seat, text in orders:
        SeatAccess(campaign, seat).submit(text)


def asked(campaign):
    return {request.seat: request.kind for request in campaign.play.requests}


def test_ca17_a_fleet_finishes_its_refit_before_the_other_has_scuttled(campaign):
    di = SeatAccess(campaign, "di")
    before = di.briefing(), di.turn, di.log()
    give(
        campaign, ("ann", "pass"), ("ann", "raise Ann 1a"), ("ann", "replace Ann 1a 5"), ("bob", "buy C3 64")
    )
    assert asked(campaign) == {"di": "scuttling"}
    assert (di.briefing(), di.turn, di.log()) == before
    verify(campaign)


def test_ca17_sealed_orders_outlast_the_other_fleets_steps_and_a_correction(campaign):
    report = len(campaign.journal)
    give(campaign, ("di", "pass"), ("di", "pass"), ("ed", "replace Ed 1a 1"), ("ann", "pass"))
    assert SeatAccess(campaign, "ed").briefing().sealed == ["replace ed-1a 1"]
    give(campaign, ("ed", "replace Ed 1a 3"))
    draft = campaign.journal.entry(report).action.sealed.drafts[0] | {"held": "british"}
    assert not correct(campaign, report, [draft], "They did hold it").fallen
    assert SeatAccess(campaign, "ed").briefing().sealed == ["replace ed-1a 3"]


def test_ca17_the_umpire_can_force_both_fleets_one_step(campaign):
    UmpireAccess(campaign).force()
    assert asked(campaign) == {"ann": "morale", "di": "morale"}
