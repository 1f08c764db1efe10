import pytest

from flagplot.campaign import SeatAccess
from flagplot.campaign.seats import messages
from flagplot.kernel import FlagplotError


def test_a_message_reaches_its_audience_and_the_umpire(campaign, runner):
    runner.messages.send(["umpire"], "Is the bar passable?")
    runner.messages.send(["squadron"], "Catch me")
    read = {
        seat: [each.text for each in SeatAccess(campaign, seat).messages.page()]
        for seat in ("umpire", "squadron", "spectator")
    }
    assert read == {"umpire": ["Is the bar passable?", "Catch me"], "squadron": ["Catch me"], "spectator": []}


@pytest.mark.parametrize(
    ("to", "text"), [([], "Hello"), (["nobody"], "Hello"), (["umpire"], " "), (["umpire"], "x" * 4001)]
)
def test_a_bad_message_is_refused(runner, to, text):
    with pytest.raises(FlagplotError):
        runner.messages.send(to, text)
    assert runner.messages.page() == []


def test_notes_written_in_two_places_at_once_are_both_kept(runner, squadron):
    version = messages.notes_version(runner.messages.notes())
    runner.messages.keep_notes("North is watched", version)
    runner.messages.keep_notes("Try the Swash", version)
    assert [each in runner.messages.notes() for each in ("North is watched", "Try the Swash")] == [True, True]
    assert squadron.messages.notes() == ""


def test_messages_come_by_pages_and_each_is_read_from_the_file_once(campaign, runner, squadron, monkeypatch):
    with campaign.store.writing():
        for number in range(120):
            runner.messages.send(["squadron" if number % 2 else "umpire"], f"No. {number}")
    assert (runner.messages.count(), squadron.messages.received(), runner.messages.received()) == (120, 60, 0)
    assert [each.text for each in squadron.messages.page()] == [f"No. {each}" for each in range(21, 120, 2)]
    assert [each.text for each in squadron.messages.page(2)] == ["No. 1", "No. 3"]
    decoded, decode = [], campaign.store.decode
    monkeypatch.setattr(campaign.store, "decode", lambda *read: decoded.append(read) or decode(*read))
    runner.messages.send(["everyone"], "One more")
    assert (squadron.messages.count(), runner.messages.count(), len(decoded)) == (61, 121, 1)
