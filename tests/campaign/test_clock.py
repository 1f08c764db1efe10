from datetime import UTC, datetime, timedelta

import pytest

from flagplot.campaign import Campaign, SeatAccess
from flagplot.campaign.hosting import clock
from flagplot.files import load_scenario
from flagplot.kernel import FlagplotError
from flagplot.web.background import keep_deadline

# British clocks go forward at 01:00 on Sunday 28 March 2027, and back at 02:00 on 31 October.
SATURDAY = datetime(2027, 3, 27, 20, 0, tzinfo=UTC)


@pytest.fixture(autouse=True)
def wait(monkeypatch):
    time = [SATURDAY]
    monkeypatch.setattr(clock, "now", lambda: time[0])
    return lambda **span: time.__setitem__(0, time[0] + timedelta(**span))


def test_whole_days_keep_the_hour_on_the_wall_across_daylight_saving():
    assert clock.every_turn(7 * clock.DAY, "Europe/London").deadline == datetime(
        2027, 4, 3, 19, 0, tzinfo=UTC
    )
    assert clock.every_turn(10 * 3600, "Europe/London").deadline == SATURDAY + timedelta(hours=10)


def test_a_deadline_is_given_in_the_umpires_zone():
    due = clock.due_at(clock.Clock(), "2027-03-28 20:00", "Europe/London")
    assert due.deadline == datetime(2027, 3, 28, 19, 0, tzinfo=UTC)


@pytest.mark.parametrize(
    ("local", "zone", "words"),
    [
        ("2027-03-28 01:30", "Europe/London", "clocks change"),
        ("2027-10-31 01:30", "Europe/London", "clocks change"),
        ("2020-01-01 12:00", "UTC", "has passed"),
        ("Sunday", "UTC", "not a date"),
        ("2027-05-01 12:00", "Mars/Olympus", "not a time zone"),
    ],
)
def test_a_doubtful_deadline_is_refused(local, zone, words):
    with pytest.raises(FlagplotError, match=words):
        clock.due_at(clock.Clock(), local, zone)


def test_a_pause_and_extra_minutes_survive_a_restart(path, campaign, wait):
    running = clock.every_turn(1200)
    wait(minutes=5)
    clock.write(campaign.store, running.paused().extended(120))
    wait(hours=3)
    with Campaign.open(path) as reopened:
        assert clock.read(reopened.store).resumed().deadline == clock.now() + timedelta(minutes=17)


def test_each_turn_starts_the_clock_again_and_nothing_is_forfeited_by_default(campaign, runner, night, wait):
    clock.write(campaign.store, clock.every_turn(1200))
    wait(minutes=30)
    assert (runner.clock().overdue(), runner.clock().forfeit) == (True, False)
    night()
    assert runner.clock().deadline == SATURDAY + timedelta(minutes=50)


def test_a_seat_that_is_not_asked_does_not_see_the_clock(campaign):
    clock.write(campaign.store, clock.every_turn(1200))
    assert SeatAccess(campaign, "spectator").clock() is None


def test_a_forfeit_that_does_not_end_the_turn_starts_the_clock_again(tmp_path, wait):
    with Campaign.create(tmp_path / "war.flagplot", load_scenario("warplan-mediterranean")) as war:
        clock.write(war.store, clock.every_turn(1200, forfeit=True))
        SeatAccess(war, "axis").drafts.add_lines(SeatAccess(war, "axis").read_orders("build landing-craft"))
        wait(minutes=30)
        for _ in range(2):
            keep_deadline(war, after_outage=False)
        assert (len(war.journal), clock.read(war.store).deadline) == (2, SATURDAY + timedelta(minutes=50))


def test_a_deadline_missed_in_an_outage_waits(wait):
    due = clock.every_turn(1200, forfeit=True)
    wait(hours=2)
    assert (due.after_outage().deadline, due.after_outage().left) == (None, 1200)
