"""Rewinding by turn, correcting a real die, forcing a turn, and telling each seat what that did to it."""

import pytest

from flagplot.campaign import Campaign, SeatAccess, autoplay, rewind, verify
from flagplot.campaign.engine.correction import correct, correct_roll
from flagplot.campaign.engine.turns import turn_named, turns
from flagplot.campaign.seats.journal_summary import summaries
from flagplot.campaign.seats.news import news
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.files import load_scenario
from flagplot.kernel import FlagplotError


@pytest.fixture
def club():
    return Campaign.in_memory(load_scenario("close-action"), seed="tools")


def last_alert(access):
    return [each.event for each in news(access) if each.weight == "alert"][-1]


def test_turns_are_named_and_a_rewind_to_one_gives_the_orders_back(campaign, runner, squadron, night):
    night("north", "north 2")
    runner.submit("north")
    night("south", "north 3")
    night("north", "north 1")
    assert [each.name for each in turns(campaign)] == ["Night 1", "Night 2", "Night 3"]
    rewind(campaign, turn_named(campaign, "night 2").start, "A muddle", give_back=True)
    assert (runner.briefing().date, campaign.play.sealed) == ("Night 2", {})
    assert runner.drafts.working().paper.form == {"channel": "south"}
    told = last_alert(runner)
    assert told.lines[:3] == (
        "The game now stands at “Night 2”. It had reached “Night 4”.",
        "Your orders are back as a draft. Change them or not, and send them again.",
        "Set aside, Night 3: channel north",
    )
    assert "channel" not in " ".join(last_alert(squadron).lines)
    runner.drafts.send()
    assert runner.briefing().sealed == ["channel south"]
    assert [each.name for each in turns(campaign)] == ["Night 1", "Night 2"]
    with pytest.raises(FlagplotError, match="No turn called “Night 3”"):
        turn_named(campaign, "Night 3")
    verify(campaign)


def test_a_sheet_comes_back_line_by_line_and_a_dates_later_steps_have_names(club):
    hardy = SeatAccess(club, "hardy")
    hardy.submit("buy C4 50\nbuy C5 38")
    sent = hardy.briefing().sealed
    while "battle 2" not in club.play.dates["umpire"]:
        autoplay(club, entries=1)
    assert {"Fitting out", "Battle 1", "After battle 1", "After battle 1: repairs"} <= {
        each.name for each in turns(club)
    }
    rewind(club, turn_named(club, "Fitting out").start, "Start again", give_back=True)
    assert [line.text for line in hardy.drafts.working().paper.lines] == sent


def test_a_correction_tells_a_captain_what_became_of_his_ship_and_the_enemy_nothing(club):
    hardy = SeatAccess(club, "hardy")
    hardy.submit("buy C4 50 name Leander\nbuy C5 38 name Naiad")
    autoplay(club, entries=10)
    kept = club.journal.entry(2).action.sealed.drafts[:1]
    correct(club, 2, kept, "Only one was bought")
    told = last_alert(hardy)
    assert "Only one was bought" in told.text
    assert any("no longer" in line and "Naiad" in line for line in told.lines)
    enemy = last_alert(SeatAccess(club, "villeneuve"))
    assert (enemy.text, "Naiad" in " ".join(enemy.lines)) == (told.text, False)
    assert sum("Only one was bought" in each.event.text for each in UmpireAccess(club).log()) == 1
    verify(club)


def test_a_correction_tells_a_seat_of_its_own_orders_that_fall(club):
    autoplay(club, entries=35)
    seat = club.journal.entry(2).action.seat
    preview = correct(club, 2, [], "He was not there")
    assert preview.by_seat
    for each, lines in preview.by_seat.items():
        assert set(lines) <= set(last_alert(SeatAccess(club, each)).lines)
        assert all(f"{club.play.name_of(each)}:" in line for line in lines)
    assert any("no longer" in line for line in last_alert(SeatAccess(club, seat)).lines)


def typed_rolls(campaign):
    return [
        each
        for each in summaries(campaign, 1, len(campaign.journal))
        if each.act == "throw" and each.correctable
    ]


def test_a_mistyped_real_die_is_corrected_and_later_orders_stand(campaign, runner, squadron):
    UmpireAccess(campaign).set_dice("players")
    runner.submit("south")
    squadron.submit("north 6")
    runner.roll(5)
    runner.submit("north")
    [roll] = typed_rolls(campaign)
    assert roll.text.startswith("The Runner rolls 5: ")
    with pytest.raises(FlagplotError) as error:
        correct_roll(campaign, roll.number, "7", "Mistyped")
    assert error.value.field == "face"
    correct_roll(campaign, roll.number, "2", "Mistyped")
    assert (runner.view()["cargo"], runner.briefing().sealed) == (2, ["channel north"])
    assert any("2 (was 5)" in line for line in last_alert(runner).lines)
    rewind(campaign, 2, "The corrected face is the one that is kept")
    runner.submit("south")
    squadron.submit("north 6")
    assert runner.view()["cargo"] == 2
    verify(campaign)


def test_correcting_one_of_a_run_of_real_dice_leaves_the_rest_to_the_players(club):
    UmpireAccess(club).set_dice("players")
    while not club.play.wanted:
        autoplay(club, entries=1)
    for face in (11, 22):
        SeatAccess(club, club.play.wanted.seat).roll(face)
    wanted = club.play.wanted
    correct_roll(club, typed_rolls(club)[0].number, "99", "Mistyped")
    assert (club.play.wanted, sorted(club.play.typed.values())) == (wanted, [22, 99])


def test_the_forecast_changes_nothing_and_says_that_forcing_the_purchase_ends_the_campaign(club):
    forecast = UmpireAccess(club).forecast()
    assert (len(forecast.late), len(club.journal), bool(forecast.outcome)) == (11, 1, True)
    UmpireAccess(club).force()
    assert club.play.outcome == forecast.outcome


def test_a_seat_is_warned_of_a_draft_that_force_could_not_take(campaign, squadron):
    squadron.drafts.save_form({"post": {"north": 7}}, {})
    [_, late] = UmpireAccess(campaign).forecast().late
    assert (late.from_draft, len(late.left_out)) == (False, 1)
    UmpireAccess(campaign).force()
    assert last_alert(squadron).lines == tuple(late.left_out)


@pytest.mark.parametrize("keep", [True, False])
def test_a_bot_keeps_or_replaces_the_sealed_orders_of_the_seat_it_takes(campaign, runner, keep):
    runner.submit("south")
    UmpireAccess(campaign).seat_bot("runner", "standard", keep_orders=keep)
    assert runner.briefing().sealed == (["channel south"] if keep else None)
