"""Teammates' big views are stored once, and nobody can tell."""

from flagplot.campaign import Campaign, SeatAccess, autoplay, rewind, verify
from flagplot.campaign.storage import views
from flagplot.files import load_scenario


def played(path):
    with Campaign.create(path, load_scenario("close-action"), seed="views") as campaign:
        autoplay(campaign, entries=36)
        rewind(campaign, 5, "Again")
        autoplay(campaign, entries=8)
    with Campaign.open(path) as campaign:
        seats = [SeatAccess(campaign, seat.id) for seat in campaign.play.readers]
        seen = [
            (each.moments(), [bytes(each.briefing(at=at).view) for at in (1, 20, 33, 46)]) for each in seats
        ]
        assert verify(campaign).entries == 46
        return seen, sum(map(len, campaign.position.views.parts.values()))


def test_shared_views_read_the_same_and_take_less_room(tmp_path, monkeypatch):
    monkeypatch.setattr(views, "_LARGE", 10**9)
    whole, size = played(tmp_path / "whole")
    monkeypatch.setattr(views, "_LARGE", 1000)
    shared, smaller = played(tmp_path / "shared")
    assert shared == whole
    assert smaller < size / 2
