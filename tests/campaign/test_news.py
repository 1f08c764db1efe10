"""What a seat has yet to read, and what must stay in view until it is acknowledged."""

import msgspec
import pytest

from flagplot.campaign import Campaign, SeatAccess, autoplay, rewind
from flagplot.campaign.seats.access import Logged
from flagplot.campaign.seats.news import Newsfeed, acknowledge, mark_read, newsfeed
from flagplot.campaign.seats.read_marks import Marks
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.campaign.storage.records import Event
from flagplot.files import load_scenario
from flagplot.kernel import Seat
from flagplot.kernel.table import RecordingTable


def texts(events):
    return [each.event.text for each in events]


@pytest.mark.parametrize(
    ("seat", "weight"),
    [
        (Seat("ann", "Ann", "red"), "alert"),
        (Seat("bob", "Bob", "blue"), "yours"),
        (Seat("cy", "Cy", "green"), "other"),
        (Seat("umpire", "Umpire"), "yours"),
    ],
)
def test_an_event_has_a_weight_for_each_hearer(seat, weight):
    assert Event("report", "May", "Sunk.", alert=("red",), about=("blue",)).weight_for(seat) == weight


def test_no_seat_is_told_whose_business_an_event_is(campaign, runner):
    def tell(referee):
        referee.recorder.tell(("runner",), Event("report", "Night 1", "A sail.", about=("squadron",)))
        return referee.apply_override("", {}, "Fog", ())

    campaign.act(tell)
    assert runner.log()[-1].weight == "other"
    assert b"squadron" not in msgspec.json.encode(runner.log())
    assert newsfeed(runner).unread == []


def test_only_the_umpire_learns_that_one_side_alone_was_told(campaign, runner):
    def tell(referee):
        for audience in (("runner",), ("runner", "squadron")):
            table = RecordingTable(faces=None)
            table.report(audience, "A sail.")
            referee.recorder.note(table.record[0], ())
        return referee.apply_override("", {}, "Fog", ())

    campaign.act(tell)
    for seat, sides in ((UmpireAccess(campaign), ["runner", ""]), (runner, ["", ""])):
        assert [each.event.side for each in seat.log() if each.event.text == "A sail."] == sides


def test_unread_is_counted_from_when_the_seat_last_looked(runner, night):
    night()
    mark_read(runner, runner.events_heard)
    assert newsfeed(runner).unread == []
    for _ in range(3):
        night()
    assert [each.event.date for each in newsfeed(runner).unread] == ["Night 2", "Night 3", "Night 4"]
    mark_read(runner, 1)
    assert len(newsfeed(runner).unread) == 3, "a teammate's older page does not set the mark back"


def test_an_alert_stays_through_later_turns_until_it_is_acknowledged(campaign, runner, squadron, night):
    acknowledge(runner)
    for text in ("Fog", "Gale"):
        UmpireAccess(campaign).announce(text, ["everyone"])
    night()
    night()
    mark_read(runner, runner.events_heard)
    first, second = newsfeed(runner).alerts
    assert texts([first, second]) == ["The umpire announces: Gale", "The umpire announces: Fog"]
    acknowledge(runner, first.number)
    assert newsfeed(runner).alerts == [second]
    acknowledge(runner, second.number)
    rewind(campaign, 2, "A mistake")
    assert "A mistake" in texts(newsfeed(runner).alerts)[0]


def test_a_line_added_after_sending_shows_on_the_desk_and_is_not_dropped_in_silence(path):
    scenario = load_scenario("close-action", {"british": "Ann", "franco-spanish": "Bob"})
    with Campaign.create(path, scenario) as campaign:
        ann = SeatAccess(campaign, "ann")
        ann.submit("buy C4 50")
        ann.drafts.add_lines(ann.read_orders("buy C5 38"))
        assert UmpireAccess(campaign).roll_call()[0].standing == "changed"
        ann.drafts.undo()
        assert UmpireAccess(campaign).roll_call()[0].standing == "sent"
        ann.drafts.add_lines(ann.read_orders("buy C5 38"))
        SeatAccess(campaign, "bob").submit("pass")
        [alert] = newsfeed(ann).alerts
        assert alert.event.lines == ("Added: buy c5-38",)


def feed_of(*batches, ordered=0, looked=0):
    """A newsfeed of batches of (number, weight, priority), the newest first."""
    logged = [
        [
            Logged(number, Event("report", "May", str(number), priority=priority), weight=weight)
            for number, weight, priority in batch
        ]
        for batch in batches
    ]
    return Newsfeed(logged, Marks(looked, 0), 99, Logged(ordered, Event("order", "May", "")))


def test_the_gravest_alert_of_the_latest_turn_comes_first():
    feed = feed_of([(8, "alert", 0)], [(6, "alert", 0), (7, "alert", 5)], [(3, "alert", 9)], ordered=4)
    assert texts(feed.alerts) == ["7", "8", "6", "3"]


def test_the_headline_is_the_weightiest_news_since_the_last_orders():
    batches = [(9, "other", 9)], [(8, "yours", 0)], [(6, "yours", 1)], [(3, "yours", 5)]
    assert feed_of(*batches, ordered=4).headline.number == 6
    assert feed_of(*batches, ordered=4, looked=7).headline.number == 8
    assert feed_of(*batches, ordered=10, looked=10).headline.number == 8


def test_a_finished_game_leads_with_its_verdict_and_leaves_the_dices_secret_to_the_log(campaign, runner):
    autoplay(campaign)
    feed, secret = newsfeed(runner), runner.dice_secrets()[1][0]
    assert feed.headline.event.text == campaign.play.outcome.text
    assert not any(secret in each.event.lines for batch in feed.batches for each in batch)
    assert any(secret in each.event.lines for each in runner.log())
