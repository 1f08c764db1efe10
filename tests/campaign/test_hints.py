"""Hints: asked for, worked out, taken or put away, and forbidden."""

import pytest

from flagplot.campaign import Campaign, SeatAccess
from flagplot.campaign.errors import Forbidden, Stale
from flagplot.campaign.seats.bots import bot_hint, give_a_hint
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.files import load_scenario
from flagplot.kernel import FlagplotError, Refusal
from tests.kernel.test_expert import Guarded, rules
from tests.trust.club import told


@pytest.fixture
def campaign():
    with Campaign.in_memory(rules(Guarded), seed="hints") as campaign:
        yield campaign


def hinted(campaign, seat):
    access = SeatAccess(campaign, seat)
    access.hints.ask()
    assert give_a_hint(campaign, bot_hint)
    return access


def test_a_hint_is_the_experts_order_with_its_reason_and_changes_nothing_until_taken(campaign):
    before = campaign.position
    runner = hinted(campaign, "runner")
    hint = runner.hints.given()
    channel = hint.orders[0].draft["channel"]
    assert channel != "north", "the standard Squadron posts every gunboat there"
    assert hint.why == f"Take {channel}."
    assert (campaign.position, runner.drafts.stored()) == (before, None)
    assert SeatAccess(campaign, "squadron").hints.asked() is None
    assert not give_a_hint(campaign, bot_hint)

    runner.hints.take()
    assert (runner.drafts.stored().form, runner.briefing().sealed) == ({"channel": channel}, None)


def test_taking_a_hint_replaces_a_sheet_and_undo_brings_it_back():
    with Campaign.in_memory(load_scenario("midway-1942"), seed="hints") as campaign:
        spruance = hinted(campaign, "spruance")
        spruance.drafts.add_lines(spruance.read_orders("call hours 5"))
        texts = [each.text for each in spruance.hints.given().orders]
        spruance.hints.take()
        assert texts
        assert [line.text for line in spruance.drafts.stored().lines] == texts
        spruance.drafts.undo()
        assert [line.draft["order"] for line in spruance.drafts.stored().lines] == ["call"]


def test_a_hint_falls_when_the_turn_moves_on(campaign):
    runner = hinted(campaign, "runner")
    runner.submit("south")
    SeatAccess(campaign, "squadron").submit("north 2")
    assert runner.hints.asked() is None
    with pytest.raises(Stale):
        runner.hints.take()


def test_a_hint_that_is_overtaken_while_the_bot_thinks_is_not_shown(campaign):
    def slowly(access):
        hint = bot_hint(access)
        access.submit("south")
        SeatAccess(campaign, "squadron").submit("north 2")
        return hint

    SeatAccess(campaign, "runner").hints.ask()
    assert give_a_hint(campaign, slowly)
    assert SeatAccess(campaign, "runner").hints.asked() is None


def test_a_bot_that_fails_says_so_and_can_be_asked_again(campaign):
    def failing(access):
        raise FlagplotError("It took too long.")

    runner = SeatAccess(campaign, "runner")
    runner.hints.ask()
    give_a_hint(campaign, failing)
    with pytest.raises(Refusal, match="took too long"):
        runner.hints.given()
    assert hinted(campaign, "runner").hints.given().orders


def test_the_umpire_forbids_hints_on_the_record_and_one_already_given_goes(campaign):
    runner = hinted(campaign, "runner")
    UmpireAccess(campaign).allow_hints(False)
    assert told(campaign, "squadron")[-1] == "From now on hints are forbidden."
    assert runner.hints.asked() is None
    with pytest.raises(Forbidden, match="forbidden in this campaign"):
        runner.hints.ask()


def test_the_terminal_gives_a_hint_and_keeps_to_the_umpires_ruling(flagplot):
    flagplot("new", "c.flagplot", "close-action", "--seed", "1", "--no-hints")
    assert "Hints are forbidden" in flagplot("hint", "c.flagplot", "--as", "hardy").err
    flagplot("hints", "c.flagplot", "allow")
    hint = flagplot("hint", "c.flagplot", "--as", "hardy", "--json").json
    assert "standard bot" in hint["why"]
    assert flagplot("order", "c.flagplot", "--as", "hardy", "; ".join(hint["orders"])).status == 0
    assert "for players" in flagplot("hint", "c.flagplot", "--as", "spectator").err
    assert "has no expert" in flagplot("new", "d.flagplot", "close-action", "--bot", "british=expert").err
