"""A file that 0.1.0 left part-way through a turn, waiting for a table battle at San Juan."""

import gzip
from pathlib import Path

import pytest

from flagplot.campaign import Campaign, SeatAccess, autoplay, rewind, verify
from flagplot.systems.war_1898.play.clock import STEPS
from flagplot.systems.war_1898.system import War1898
from tests.systems.war_1898.staging import SPAIN, US


@pytest.fixture
def waiting(tmp_path):
    path = tmp_path / "battle.flagplot"
    path.write_bytes(gzip.decompress(Path(__file__).with_name("table-battle-0.1.0.flagplot.gz").read_bytes()))
    with Campaign.open(path) as campaign:
        yield campaign


def fight(campaign):
    assert SeatAccess(campaign, SPAIN).briefing().request.title == "Report the battle at San Juan"
    SeatAccess(campaign, SPAIN).submit("resolver")
    SeatAccess(campaign, US).submit("pass")
    american = SeatAccess(campaign, US)
    # As 0.1.0 itself plays it on.
    assert american.briefing().date == "13 May, turn 2"
    assert any("Spanish victory at San Juan" in each.event.text for each in american.log())


def test_the_turn_goes_on_from_the_step_at_which_it_stopped(waiting):
    fight(waiting)
    assert autoplay(waiting, entries=4) == 4
    verify(waiting)


def test_a_rewind_to_before_the_upgrade_upgrades_again(waiting):
    stored = verify(waiting).entries
    fight(waiting)
    rewind(waiting, stored, "Fight it again")
    fight(waiting)


def test_every_step_that_version_1_could_store_has_a_name():
    states = [{"step": index} for index in range(15)]
    for state in states:
        War1898.upgrade(1, {}, state)
    names = [state["step"] for state in states]
    assert names == [name for name in STEPS if name in names]
    assert (names[2], names[4], names[8]) == ("steam", "start of turn", "tasks")
