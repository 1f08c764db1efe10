import pytest

from flagplot.campaign import Campaign, SeatAccess, autoplay, rewind, verify
from flagplot.campaign.engine.correction import correct
from flagplot.campaign.seats import links, news
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.files import load_scenario
from flagplot.kernel import FlagplotError, Refusal
from flagplot.kernel.sources import commitment


def test_a_rewind_is_a_new_entry_that_restores_an_old_position(campaign, runner, night):
    night()
    runner.submit("south")
    then, entry = runner.briefing(), len(campaign.journal)
    autoplay(campaign, entries=3)
    later = runner.briefing()
    rewind(campaign, entry, "A mistake")
    assert (runner.briefing(), len(campaign.journal)) == (then, entry + 4)
    assert runner.briefing(at=entry + 3) == later
    assert "A mistake" in runner.log()[-1].event.text
    assert [each.struck for each in runner.log()][-2:] == [True, False]


def test_a_rewind_can_itself_be_rewound(campaign, runner, night):
    night()
    after = runner.briefing()
    rewind(campaign, 1, "Back")
    rewind(campaign, 3, "No, forward")
    assert runner.briefing() == after
    assert not any(each.struck for each in runner.log())


def test_the_dice_stay_the_same_unless_new_ones_are_asked_for(campaign, runner, night):
    first = [night() for _ in range(4)]
    rewind(campaign, 1, "Again")
    assert [night() for _ in range(4)] == first
    rewind(campaign, 1, "Afresh", new_dice=True)
    assert (
        f"new: the hash of their secret is {commitment(campaign.secrets()[1])}" in runner.log()[-1].event.text
    )
    assert [night() for _ in range(4)] != first
    assert verify(campaign).entries == 27


def test_a_revealed_secret_is_never_used_again(campaign):
    autoplay(campaign)
    rewind(campaign, 3, "One more try")
    assert (len(campaign.secrets()), campaign.play.revealed) == (2, 1)
    autoplay(campaign)
    assert verify(campaign).rolls["referee"] > 0


def test_links_drafts_and_messages_are_outside_a_rewind(campaign, runner, squadron):
    old = links.reissue(campaign, "runner")
    squadron.submit("north 1")
    new = links.reissue(campaign, "runner")
    runner.drafts.save_form({"channel": "south"}, {})
    squadron.messages.send(["runner"], "Heave to")
    rewind(campaign, 1, "Back")
    assert (links.find(campaign, old), links.find(campaign, new).seat) == (None, "runner")
    assert runner.drafts.working().paper.form == {"channel": "south"}
    assert [each.text for each in runner.messages.page()] == ["Heave to"]


@pytest.mark.parametrize(("entry", "reason"), [(0, "Why"), (2, "Why"), (-1, "Why"), (1, "  ")])
def test_a_rewind_needs_a_real_entry_and_a_reason(campaign, entry, reason):
    with pytest.raises(FlagplotError):
        rewind(campaign, entry, reason)
    assert len(campaign.journal) == 1


def test_an_override_has_a_reason_and_reaches_only_its_audience(campaign, runner, squadron):
    UmpireAccess(campaign).override("award", {"side": "runner", "points": 3}, "A fine ruse", ["runner"])
    assert "given 3 points. Reason: “A fine ruse”" in runner.log()[-1].event.text
    assert all("ruse" not in each.event.text for each in squadron.log())


def test_a_correction_keeps_later_orders_rulings_and_rolls_even_after_the_end(campaign, runner, night):
    night("north", "north 6")
    UmpireAccess(campaign).override("award", {"side": "runner", "points": 3}, "A fine ruse", ["everyone"])
    for _ in range(4):
        night()
    scores, cargo = campaign.play.outcome.scores, runner.log()[1].event.roll.face
    preview = correct(campaign, 2, [{"channel": "south"}], "Misheard")
    assert campaign.play.outcome.scores == {
        "runner": scores["runner"] + cargo,
        "squadron": scores["squadron"] - cargo,
    }
    assert (len(preview.kept), preview.fallen) == (10, [])
    assert verify(campaign).rolls["kept"] == preview.rolls_kept > 0


def test_with_no_umpire_both_must_agree_to_a_rewind():
    campaign = Campaign.in_memory(load_scenario("blockade"), host_plays="runner")
    runner, squadron = SeatAccess(campaign, "runner"), SeatAccess(campaign, "squadron")
    autoplay(campaign, entries=4)
    first = runner.votes.own_orders()[0].number
    for agree, date in ((False, "Night 3"), (True, "Night 1")):
        runner.votes.propose(first, "I misread")
        runner.votes.answer(True, runner.votes.proposal().text)
        assert runner.briefing().date == "Night 3"
        squadron.votes.answer(agree, runner.votes.proposal().text)
        assert (runner.briefing().date, runner.votes.proposal()) == (date, None)


def test_with_no_umpire_a_rewind_is_proposed_to_an_order_and_needs_one_who_has_conceded():
    campaign = Campaign.in_memory(load_scenario("blockade"), host_plays="runner")
    runner = SeatAccess(campaign, "runner")
    runner.submit("north")
    runner.withdraw()
    SeatAccess(campaign, "squadron").resign()
    [order] = runner.votes.own_orders()
    runner.votes.propose(order.number, "Play on")
    assert (campaign.play.outcome.winners, runner.votes.proposal().agreed) == (
        ("runner",),
        ["runner"],
    )


def test_with_no_umpire_an_invitation_works_once_and_both_are_told():
    campaign = Campaign.in_memory(load_scenario("blockade"), host_plays="runner")
    invitation = links.reissue(campaign, "squadron")
    assert links.find(campaign, links.accept(campaign, invitation, "guest")) == links.Link("squadron")
    with pytest.raises(FlagplotError, match="has been used"):
        links.accept(campaign, invitation, "host")
    with pytest.raises(Refusal, match="no umpire"):
        links.reissue(campaign, "umpire")
    for seat in ("runner", "squadron"):
        made, taken = (each.event.text for each in SeatAccess(campaign, seat).log()[-2:])
        assert ("made an invitation" in made, "taken up" in taken) == (True, True)


def test_the_latest_news_is_found_beyond_all_that_a_rewind_set_aside(campaign, runner, night, monkeypatch):
    monkeypatch.setattr(news, "_NEAREST", 2)
    night()
    entry, before = len(campaign.journal), news.news(runner)
    night()
    rewind(campaign, entry, "Again")
    *reports, notice = news.news(runner)
    assert (reports, "Again" in notice.event.text) == (before, True)
    assert before
