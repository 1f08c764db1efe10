import pytest

from flagplot.campaign import Campaign, SeatAccess, rewind, verify
from flagplot.campaign.errors import Stale
from flagplot.campaign.seats.luck import luck_by_side
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.campaign.storage.records import Thrown
from flagplot.kernel import Malformed, Refusal


def test_each_roll_is_asked_for_checked_and_marked_as_typed(path, campaign, runner, night):
    UmpireAccess(campaign).set_dice("all")
    assert night() == []
    with Campaign.open(path) as reopened:
        control = SeatAccess(reopened, "umpire")
        asked = control.briefing().roll
        assert (asked.title, asked.legend) == ("Chase, Fire", "1–2: hit; 3–6: miss")
        with pytest.raises(Malformed, match="1–6"):
            control.roll("7")
        control.roll("3", token=asked.token)
        with pytest.raises(Stale):
            control.roll("3", token=asked.token)
        control.roll("4")
    runner.roll("6")
    rolls = [each.event.roll for each in runner.log() if each.event.roll][1:]
    assert [(roll.face, roll.origin) for roll in rolls] == [(3, "typed"), (4, "typed"), (6, "typed")]
    assert verify(campaign).rolls["typed"] == 3


def test_no_order_can_be_changed_once_a_roll_is_asked_for(campaign, runner, squadron, night):
    UmpireAccess(campaign).set_dice("players")
    night()
    assert (squadron.briefing().roll, runner.briefing().roll.title) == (None, "Cargo")
    for change in (
        lambda: runner.submit("south"),
        lambda: squadron.drafts.take_back(),
        lambda: squadron.roll("1"),
    ):
        with pytest.raises(Refusal):
            change()


def test_typed_rolls_stand_after_a_rewind(campaign, night, runner):
    UmpireAccess(campaign).set_dice("players")
    night()
    runner.roll("5")
    rewind(campaign, 2, "Again")
    assert night()[-1] == ("Cargo", 5)


def test_the_rest_of_a_turns_rolls_can_be_left_to_the_referee(campaign, runner, night):
    UmpireAccess(campaign).set_dice("all")
    night()
    SeatAccess(campaign, "umpire").roll(None, rest=True)
    runner.roll(None)
    assert (runner.briefing().date, verify(campaign).rolls["typed"]) == ("Night 2", 0)


def test_one_roll_can_be_typed_and_the_rest_left_to_the_referee(campaign, runner, night):
    UmpireAccess(campaign).set_dice("all")
    night()
    SeatAccess(campaign, "umpire").roll(3, rest=True)
    runner.roll()
    assert (runner.briefing().date, verify(campaign).rolls["typed"]) == ("Night 2", 1)


def test_luck_is_in_standard_deviations():
    hit = Thrown("Fire", "", "Fire", "d6", 6, "referee", "hit", "4–6", "1/2", "blue", (1, 0.5, 0.25))
    luck = luck_by_side([hit] * 9)["blue"]
    # Nine hits at evens: 4.5 above expectation, where one deviation is 1.5.
    assert (luck.rolls, luck.better, luck.sigma, luck.verdict) == (9, 9, 3, "very lucky")
