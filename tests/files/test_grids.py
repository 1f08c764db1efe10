import pytest

from flagplot.files import Upload
from flagplot.files.tables.export import write_table
from flagplot.files.tables.grids import grid_from_table, grid_table
from tests.files.samples import mistakes
from tests.systems.close_action.club import Club


@pytest.fixture(scope="module")
def sheet():
    club = Club().buy({"nelson": "C3 74c name Victory", "lucas": "C4 74"})
    club.play_until(lambda state: state.phase == "battle")
    return club.sheet("umpire")


def filled(sheet, data):
    table = Upload("report", data.encode() if isinstance(data, str) else data)
    step = sheet.step({"ships": grid_from_table(sheet.step({}).fields[1], table)})
    return {key: tuple(row.values()) for key, row in step.draft["ships"].items()}


MEANT = {"nelson-1a": ("afloat", 0, 4, 3), "lucas-1a": ("sunk", 0, 0, 0)}
ROWS = "\nNelson 1a,afloat,-,4,3\nLucas 1a,Sunk,,,\n"


@pytest.mark.parametrize(
    "text",
    [
        "id,fate,hull,rigging,crew" + ROWS,
        "Ship,Result,Hull,Rig,Crew" + ROWS,
        "Vessel,Status,Hull hits,Riging,Crew (lost)" + ROWS,
        'Ship,"Afloat, sunk or captured",Hull lost,Rigging lost,Crew lost' + ROWS + "Held by:",
        "Name,Fate,Hull,Rigging,Crew" + ROWS + "Total,,0,4,3",
        "Ship;Notes;Crew;Rigging;Fate\nBritish\nVictory;ok;3;4;\nLucas 1a (C4 74);;;;sunk\nFleet total;;3;4;",
        "Vessel,Status,Hull hits,Rig,Crew losses" + ROWS.replace("Nelson 1a", "HMS Victory"),
        ROWS.replace(",", "\t"),
        "Ship,Fate,Hull,Rigging,Crew" + ROWS.replace("4,3", "4.0,3.00E+00"),
    ],
)
def test_a_report_fills_the_grid_however_it_is_headed(sheet, text):
    assert filled(sheet, text) == MEANT


def test_the_grid_is_written_without_ids_and_read_back(sheet):
    grid = sheet.step(
        {"ships": {"nelson-1a": {"rigging": 4, "crew": 3}, "lucas-1a": {"fate": "sunk"}}}
    ).fields[1]
    assert "nelson-1a" not in str(grid_table(grid))
    assert filled(sheet, write_table(*grid_table(grid), "xlsx")) == MEANT


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Ship,Fate,Hull,Masts,Crew" + ROWS, "The column “Masts” is not known. Head it “Rigging lost”"),
        ("Ship,Fate,Hull,Rigging (left),Crew" + ROWS, "The column “Rigging (left)” is not known"),
        ("Ship,Outcome\nLucas 1a,went home", "The column “Outcome” is not known"),
        ("Ship,,Hull,Rigging,Crew" + ROWS, "cell B2: “afloat” is in a column with no heading"),
        ("Ship,Hull\nLukas 1a,3", "cell A2: “Lukas 1a” is not in the grid. Did you mean Lucas 1a (C4 74)?"),
        ("Ship,Fate,Hull,Rigging,Crew,Sunk\nLucas 1a,,,,,x", "“Sunk” seems to say what belongs under “Fate”"),
        ("Ship,Fate,Hull,Rigging,Crew,Notes\nLucas 1a,,,,,sunk", "“Notes” seems to say what belongs under"),
        ("Ship,Hull,Notes\nLucas 1a,3,blew up on turn 4", "“Notes” seems to say what belongs under"),
        ("Ship,Hull\nVictory,3\nLucas 1a sunk", "“Lucas 1a sunk” is not in the grid"),
        (",Remaining\nShip,Hull\nVictory,22", "under “Remaining”, and the grid wants “Hull lost”"),
        ("Ship,Hull\nVictory,3\n,4", "cell A3: This row has no name"),
        ("Ship,Hull\nVictory,3\nNelson 1a,4", "“Nelson 1a” has two rows"),
    ],
)
def test_nothing_in_a_report_is_dropped_in_silence(sheet, text, said):
    assert said in mistakes(filled, sheet, text)[0]
