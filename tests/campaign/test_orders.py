import pytest

from flagplot.campaign import Campaign, SeatAccess, autoplay
from flagplot.campaign.errors import Conflict, Stale
from flagplot.campaign.seats.news import news
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.files import load_scenario
from flagplot.kernel import FlagplotError, Malformed, Refusal


def test_an_order_can_be_changed_until_it_resolves_and_never_after(runner, squadron):
    turn = runner.turn
    runner.submit("north", turn=turn)
    runner.submit("south", turn=turn)
    assert runner.briefing().sealed == ["channel south"]
    squadron.submit("north 6")
    assert "gets through" in runner.log()[-2].event.text
    with pytest.raises(Stale):
        runner.submit("swash", turn=turn)


def test_orders_taken_back_become_the_draft(runner, squadron):
    runner.submit("south")
    runner.drafts.take_back()
    squadron.submit("north 6")
    assert (runner.briefing().date, runner.briefing().sealed) == ("Night 1", None)
    assert runner.drafts.working().paper.form == {"channel": "south"}


def test_a_refused_order_leaves_the_file_as_it_was(path, squadron):
    before = path.read_bytes()
    with pytest.raises(Refusal, match="BR2"):
        squadron.submit("north 4, south 4")
    assert path.read_bytes() == before


def test_a_mistyped_seat_gets_the_nearest(campaign):
    assert SeatAccess(campaign, "THE RUNNER").id == "runner"
    with pytest.raises(FlagplotError, match="Did you mean The Squadron"):
        SeatAccess(campaign, "squadren")


def test_a_seat_numbers_its_own_events_and_never_sees_an_entry(runner, squadron, night):
    for _ in range(3):
        squadron.submit("south 1")
    night()
    log = runner.log()
    assert [each.number for each in log] == list(range(1, len(log) + 1))
    assert {each.entry for each in log} == {None}
    assert runner.log(after=2, upto=4) == log[2:4]


def test_resigning_concedes_a_game_of_two_and_reveals_the_secret(campaign, runner, squadron):
    runner.resign()
    assert squadron.briefing().outcome.winners == ("squadron",)
    assert squadron.log()[-1].event.lines == tuple(campaign.secrets())


@pytest.fixture
def club():
    with Campaign.in_memory(load_scenario("close-action"), seed="test") as campaign:
        yield campaign


def test_a_bot_plays_on_for_a_captain_who_resigns(club):
    SeatAccess(club, "hardy").resign()
    assert (club.play.outcome, club.bots) == (None, {"hardy": "standard"})


def test_sealed_orders_that_an_override_spoils_are_in_the_seats_news(club):
    while "bid" not in [request.kind for request in club.play.requests]:
        autoplay(club, entries=1)
    nelson = SeatAccess(club, "nelson")
    total = nelson.blank_sheet().step({}).fields[0].most
    nelson.submit(f"bid {total}")
    UmpireAccess(club).override("total", {"fleet": "british", "points": -1}, "A fine", ["umpire"])
    assert (nelson.briefing().sealed, news(nelson)[-1].event.text) == (None, "These orders no longer stand.")


def test_a_resigned_seat_is_not_given_back_in_silence(club):
    SeatAccess(club, "hardy").resign()
    with pytest.raises(Refusal, match="has resigned"):
        UmpireAccess(club).seat_bot("hardy", None)


def test_text_that_cannot_be_read_is_refused_as_malformed(runner):
    with pytest.raises(Malformed):
        runner.submit("north by a hair")


def test_a_view_is_plain_data_now_or_after_an_entry(runner, night):
    night()
    assert (runner.view()["night"], runner.view(at=1)["night"]) == (2, 1)


def test_an_unknown_way_to_roll_makes_no_file(tmp_path):
    with pytest.raises(FlagplotError, match="not a way to roll"):
        Campaign.create(tmp_path / "new.flagplot", load_scenario("blockade"), dice="real")
    assert not list(tmp_path.iterdir())


def test_teammates_share_a_sheet_and_see_when_they_conflict(club):
    one, other = SeatAccess(club, "hardy"), SeatAccess(club, "hardy", by="Ann")
    one.drafts.add_lines(one.read_orders("C4 50"))
    seen = one.drafts.working().version
    good, [bad] = other.drafts.read_text("C3 64\nC5 38")
    other.drafts.add_lines(good)
    assert (bad.number, "CA2" in bad.problem) == (1, True)
    with pytest.raises(Conflict):
        one.drafts.send(seen)
    one.drafts.send(one.drafts.working().version)
    assert len(other.briefing().sealed) == 2


def test_nothing_sent_a_draft_a_pass_and_a_sheet_are_four_things(club):
    SeatAccess(club, "collingwood").drafts.add_lines(SeatAccess(club, "collingwood").read_orders("C4 50"))
    SeatAccess(club, "hardy").submit("pass")
    SeatAccess(club, "fremantle").submit("C4 50")
    assert [each.standing for each in UmpireAccess(club).roll_call()[:4]] == [
        "nothing sent",
        "drafting",
        "passed",
        "sent",
    ]


def test_forcing_a_turn_uses_drafts_and_says_who_ordered(campaign, runner, squadron):
    runner.drafts.save_form({"channel": "south"}, {})
    token = UmpireAccess(campaign).batch_token
    UmpireAccess(campaign).force(token)
    [ran], [posted] = (
        [e.event for e in seat.log() if e.event.kind == "order"] for seat in (runner, squadron)
    )
    assert (ran.lines, "by the umpire, from the unsent draft" in ran.text) == (("South Pass",), True)
    assert "by the umpire, as the default" in posted.text
    with pytest.raises(Stale):
        UmpireAccess(campaign).force(token)


def test_the_news_is_the_last_result_for_a_player_who_has_ordered_again_and_for_a_spectator(
    campaign, runner, night
):
    night()
    night()
    runner.submit("south")
    for seat in (runner, SeatAccess(campaign, "spectator")):
        assert [each.event.date for each in news(seat)] == ["Night 2"]


def test_rows_are_pasted_into_a_half_written_report_one_at_a_time(club):
    for seat, order in (("nelson", "C3 74c"), ("lucas", "C4 74")):
        SeatAccess(club, seat).submit(order)
    while not club.play.request_of("umpire"):
        UmpireAccess(club).force()
    drafts = UmpireAccess(club).drafts
    for text in ("Lucas 1a sunk\nheld british", "Nelson 1a 5 4 3", "Lucas 1a afloat"):
        drafts.add_rows(drafts.read_rows(text))
    form = drafts.working().paper.form
    assert ([list(row.values()) for row in form["ships"].values()], form["held"]) == (
        [["afloat", 0, 0, 0], ["afloat", 5, 4, 3]],
        "british",
    )
    for unsound in ("Nelson 1a 99", "Nelson 1a 5\nheld spain", "Nelson 1a 5\nNelsn 1b 4", "quick"):
        assert drafts.read_rows(unsound) is None
