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
