"""Dates and ships as people write them."""

import pytest

from flagplot.testing import Trial
from tests.systems.war_1898.staging import US, Staged, system, turn_of


@pytest.mark.parametrize(
    "day",
    [
        "13-may",
        "13 May",
        "May 13",
        "may 13th",
        "13th of May",
        "1898-05-13",
        "May 13, 1898",
        "13 May 1898",
        "13/5/1898",
    ],
)
def test_a_day_is_read_however_it_is_written(day):
    order = Staged("dewey").offer(f"wake on {day} every 20").order
    assert (order.alarm, order.check_in) == (turn_of(5, 13), 20)


def test_oregons_day_is_read_likewise():
    war = Trial(system())
    war.order(US, "on March 19")
    war.finish_batch()
    assert war.state.commands[US].fleets["oregon"].voyage.sailed == turn_of(3, 19)


@pytest.mark.parametrize("day", ["1898-04-01", "1899-05-13", "May 32", "5/6", "5/6/1898"])
def test_a_day_that_is_past_impossible_or_ambiguous_is_refused(day):
    assert isinstance(Staged("dewey").offer(f"wake on {day}"), str)


@pytest.mark.parametrize("ship", ["GB02", "Petrel", "petrel (GB02)"])
def test_a_ship_answers_to_the_name_that_is_printed(ship):
    assert Staged("dewey").offer(f"detach dewey {ship} to iloilo").order.ships == ("GB02",)


def test_detached_ships_stay_where_they_are_unless_they_are_sent_somewhere():
    war = Staged("dewey")
    assert war.offer("detach dewey Petrel").order.post == war.state.commands[US].fleets["dewey"].at
    assert "in quotation marks" in war.offer("detach dewey Petrel name Subic Picket to iloilo")


def test_a_table_report_takes_ships_by_name():
    war = Staged("dewey", "montojo", battles="table")
    war.fix("Mines", 6)
    war.give("sail dewey to cavite attack", turns=12)
    war.order(US, "fought victor united-states Olympia 3, Marques del Duero 0, Spanish C03 1")
    hulls = war.state.battles[0].report.hulls
    assert (hulls[US]["C06"], hulls["spain"]["GB08"], hulls["spain"]["C03"]) == (3, 0, 1)


def test_a_sheet_has_a_limit():
    sheet = Staged("dewey").sheet(US)
    assert "at most 600" in sheet.add_text("wake every 3\n" * 601)[0].problem
