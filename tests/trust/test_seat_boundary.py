"""A seat's pages get a sealed access, and the system that they reach through it is guarded."""

import inspect
import re
from pathlib import Path

import msgspec
import pytest
from blockade import Blockade

import flagplot.web
from flagplot.campaign import Campaign, SeatAccess
from flagplot.campaign.errors import Forbidden, RuleFault
from flagplot.campaign.storage.journal import Journal
from flagplot.campaign.storage.records import Play, Position
from flagplot.campaign.storage.store import Store
from flagplot.web.auth import admit
from flagplot.web.folder import Folder, OpenCampaign
from flagplot.web.site import Site
from tests.trust.club import key_for

SECRET = (Campaign, Store, Journal, Position, Play, OpenCampaign, Folder, Site)


def ways_in(thing, path="visit", depth=4):
    """The chains of public attributes that lead to a campaign's secrets."""
    if isinstance(thing, SECRET):
        return [path]
    if not depth or inspect.isroutine(thing) or isinstance(thing, str | int | msgspec.Raw):
        return []
    if isinstance(thing, list | tuple | dict):
        parts = thing.items() if isinstance(thing, dict) else enumerate(thing)
    else:
        parts = [(name, getattr(thing, name)) for name in dir(thing) if not name.startswith("_")]
    return [way for name, part in parts for way in ways_in(part, f"{path}.{name}", depth - 1)]


@pytest.mark.parametrize(("seat", "through"), [("runner", ""), ("spectator", ""), ("umpire", "runner")])
def test_nothing_public_on_a_seats_visit_leads_to_the_campaign(game, site, seat, through):
    assert ways_in(admit(site, "game", key_for(game, seat), through)) == []


def test_the_umpires_visit_does(game, site):
    assert "visit.access.campaign" in ways_in(admit(site, "game", key_for(game, "umpire")))


def test_no_template_reads_a_private_attribute():
    for template in (Path(flagplot.web.__file__).parent / "templates").rglob("*.html"):
        assert not re.search(r"""(\.|\[["']|attr\(["'])_[a-z_]""", template.read_text("utf-8")), template


def test_a_player_gets_no_other_seats_access_and_no_audit(game):
    runner = SeatAccess(game, "runner")
    with pytest.raises(Forbidden):
        runner.through("squadron")
    assert (runner.audit(), runner.roll_call(), runner.dice_secrets()[1]) == (None, [], [])


@pytest.mark.parametrize(
    ("method", "use"),
    [
        ("form", lambda access: access.blank_sheet().step({})),
        ("form", lambda access: access.submit("north")),
        ("printouts", SeatAccess.printouts),
        ("backdrop", lambda access: access.rules().backdrop("any")),
        ("overrides", lambda access: access.rules().overrides()),
        ("check", lambda access: access.rules().check()),
    ],
)
def test_a_bug_in_any_method_of_a_system_comes_out_as_a_plain_fault(game, monkeypatch, method, use):
    def broken(*_):
        raise KeyError("a secret")

    def broken_later(*_):
        yield broken()

    monkeypatch.setattr(Blockade, method, broken_later if method == "check" else broken)
    with pytest.raises(RuleFault) as fault:
        use(SeatAccess(game, "runner"))
    assert "a secret" not in str(fault.value)
