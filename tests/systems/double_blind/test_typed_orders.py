"""Positions, speeds and results as people type them."""

import pytest

from flagplot.files import BadFile, Upload
from flagplot.files.tables.grids import grid_from_table
from flagplot.kernel import Malformed
from flagplot.systems.double_blind.scenario import Box
from flagplot.systems.double_blind.surface import Globe
from tests.systems.double_blind.staging import Staged, ship
from tests.systems.double_blind.test_battles import battle

GLOBE = Globe(Box(west=-40, south=45, east=10, north=70))


@pytest.mark.parametrize(
    "text",
    [
        "63˚30’N 25˚W",
        "63-30N 25-00W",
        "63:30N 025:00W",
        "63°30'00\"N 25°00'00\"W",
        "63,5 North, 25 West",
        "N63°30′ W25°",
        "63.5°, –25°",
    ],
)
def test_db1_a_position_in_any_usual_spelling(text):
    assert GLOBE.read(text) == ((63.5, -25), len(text))


@pytest.mark.parametrize("text", ["63 60N 25W", "25W 63N", "63.5 - 25", "6330N 02500W"])
def test_db1_what_is_not_plainly_a_position_is_not_guessed_at(text):
    assert GLOBE.read(text) is None


@pytest.fixture(scope="module")
def war():
    return Staged(ship("Ajax", "Blue", "x100 y500"))


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("12,5 nm due east.", [(112.5, 500)]),
        ("(x100 y600) -> x200 y600 and then to 100 miles north", [(100, 600), (200, 600), (200, 500)]),
        ("100 miles W of The Bank", [(400, 700)]),
    ],
)
def test_db6_waypoints_in_plain_words(war, text, points):
    assert war.world.waypoints(text, (100, 500)) == [pytest.approx(each) for each in points]


def test_db6_a_run_from_an_unknown_place_is_refused(war):
    with pytest.raises(Malformed, match="“Atlantis” is not a place"):
        war.world.waypoints("100 miles W of Atlantis", (100, 500))


@pytest.mark.parametrize(
    "text", ["to x100 y600 at 24 knots", "at 24kts to x100 y600", "speed 24 knots to x100 y600, please"]
)
def test_db6_a_speed_may_have_its_unit(war, text):
    sheet = war.sheet("blue")
    assert not sheet.add_text(f"sail Ajax {text}")
    assert (sheet.orders[0].speed, sheet.lines[0].draft["to"]) == (24, "x100 y600")


def test_db6_a_bare_number_before_a_position_could_be_its_degrees(war):
    [bad] = war.sheet("blue").add_text("sail Ajax 28 30N 177 00W")
    assert "could be a part of it" in bad.problem


@pytest.fixture(scope="module")
def table():
    return battle(ship("Hood", "Blue", "x100 y500", force="Ajax", details={"Guns": "8", "Hull boxes": "30"}))


@pytest.mark.parametrize(
    ("rows", "meant"),
    [
        ("Hood 15% 28 kts", "fought ships hood damage 15 speed 28"),
        ("Hood\t\t\t28", "fought ships hood speed 28"),
        ("Hood guns 6 hull boxes 20", 'fought ships hood guns "6" hull-boxes "20"'),
        ("Hood 15\nminutes 90", "fought minutes 90 ships hood damage 15"),
        (
            "Ship;Knots;Guns;Dmg\nHood;28;6 x 15 in;15",
            'fought ships hood damage 15 speed 28 guns "6 x 15 in"',
        ),
        ("Ship,Damage (%),Status\nEnemy 1,100,sunk", "fought ships enemy-1 fate sunk"),
    ],
)
def test_db15_each_cell_of_a_result_goes_in_its_own_column(table, rows, meant):
    sheet = table.sheet("blue")
    assert (sheet.add_text(rows), [line.text for line in sheet.lines]) == ([], [meant])


@pytest.mark.parametrize("row", ["Hood - 28", "Hood damage 12,5", "Hood\tafloat\t15\t\t6"])
def test_db15_a_number_that_could_be_damage_or_speed_is_refused(table, row):
    assert table.sheet("blue").add_text(row)


def uploaded(table, text):
    sheet = table.sheet("blue")
    ships = grid_from_table(sheet.step({"order": "fought"}).fields[-1], Upload("result.csv", text.encode()))
    return sheet.step({"order": "fought", "ships": ships}).text


def test_db15_a_spreadsheets_result_may_have_units_and_short_headings(table):
    meant = 'fought ships ajax speed 12, hood damage 15 speed 28 hull-boxes "20"'
    assert uploaded(table, "Ship,Damage %,Speed,Hull\nHood,15%,28 kts,20\nAjax,,12.0,") == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ship,Speed lost\nHood,3", "“Speed lost” is not known"),
        ("Ship,Turrets\nHood,3", "“Turrets” is not known"),
        ("Ship,Hull boxes\nAjax,3", "“Ajax” has no such column"),
    ],
)
def test_db15_a_column_of_numbers_is_not_guessed_at(table, text, cause):
    with pytest.raises(BadFile, match=cause):
        uploaded(table, text)
