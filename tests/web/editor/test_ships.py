import pytest

from flagplot.files import BadFile, Upload
from flagplot.files.tables.export import write_table
from flagplot.web.editor.ship_sheets import read_ships

MIKASA = {
    "name": "Mikasa",
    "side": "Japan",
    "type": "BB",
    "size": 15140,
    "top-speed": 18.5,
    "details": {"Belt": "9"},
}


@pytest.mark.parametrize(
    "sheet",
    [
        b"name,side,type,size,top speed,Belt,range\n,,,tons,knots,in,nm\nMikasa,Japan,BB,15140,18.5,9,-",
        b"Our ships\n\nShip\tNation\tClass\tDisplacement (t)\tSpeed\tBelt\r\n"
        b"Mikasa\tJapan\tBB\t15,140\t18.5 kn\t9\r\nTotal\t\t\t15,140\t\t",
        "Vessel;Navy;Type;Tonage;Max. speed;Belt\nMikasa;Japan;BB;15.140;18,5;9".encode("utf-16"),
        write_table(
            ["Belt", "Name", "Flag", "Type", "Tons", "Knots"],
            [[9, "Mikasa", "Japan", "BB", 15140, 18.5]],
            "xlsx",
        ),
    ],
    ids=["ours", "pasted", "continental", "workbook"],
)
def test_db3_a_sheet_is_read_in_the_clubs_own_words(sheet):
    assert read_ships(Upload("ships", sheet))[0] == [MIKASA]


def test_a_column_in_other_units_is_not_taken_for_miles_or_knots():
    [ship], _ = read_ships(Upload("ships", b"Name,Speed (km/h),Range (yds)\nHood,56,30000"))
    assert ship == {"name": "Hood", "details": {"Speed (km/h)": "56", "Range (yds)": "30000"}}


def test_a_class_is_the_clubs_own_column_where_there_is_a_type():
    [ship], _ = read_ships(Upload("ships", b"Name,Class,Type\nOrel,Borodino,BB"))
    assert (ship["type"], ship["details"]) == ("BB", {"Class": "Borodino"})


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (b"Mikasa,Japan,BB,15140,18", "row of headings"),
        (b"Hull,Side,Type\nMikasa,Japan,BB", "Call that column Name"),
        (b"Name,Side,Type", "no ships"),
        (b"Name,Side,Tons\nMikasa,Japan,15,140", "may have slipped"),
    ],
)
def test_a_sheet_that_would_lose_a_ship_is_refused(sheet, cause):
    with pytest.raises(BadFile, match=cause):
        read_ships(Upload("ships", sheet))


def test_a_sheet_with_no_sides_or_forces_is_one_sides_fleet(editor):
    editor.paste("Name,Type,Tons,Speed\nLion,CA,9000,22\nTiger,CA,9000,22")
    editor.post("give-ships", value="", side="Red")
    assert editor.data["forces"] == [{"name": "Red Fleet", "side": "Red", "start": ""}]


def test_a_ship_listed_again_is_brought_up_to_date_and_keeps_its_place(war):
    said = war.paste("Name,Side,Speed,Armour\nlion,north,25,4")
    assert said.startswith("Read 1 ship, of which 1 had been listed already.")
    lion, _ = war.scenario().ships
    assert (lion.top_speed, lion.force, lion.details) == (25, "Van", {"Guns": "6", "Armour": "4"})


def test_ships_of_an_unknown_side_are_given_to_one(editor):
    editor.set("sides/0/name", "Japan")
    editor.set("sides/1/commanders", "Makarov")
    editor.paste("Name,Side\nMikasa,IJN\nRetvizan,Russia")
    assert editor.mistakes["ships/strangers/0"] == "The ships of “IJN” belong to none of your sides."
    editor.post("give-ships", value="IJN", side="Japan")
    editor.post("give-ships", value="Russia", side="Red")
    assert [force["side"] for force in editor.data["forces"]] == ["Japan", "Russia"]
    assert editor.data["sides"][1] == {"name": "Russia", "commanders": ["Makarov"]}


def test_one_of_the_clubs_columns_can_serve_as_one_of_ours(war):
    war.post("use-column", heading="Guns", value="victory-points")
    assert [(ship.victory_points, ship.details) for ship in war.scenario().ships] == [(6, {}), (12, {})]


def test_forces_start_at_the_bases_that_the_sheet_names(war):
    war.paste(
        "Name,Side,Force,Type,Tons,Speed,Base\nFox,North,A,DD,900,30,port 1\nKite,South,B,DD,900,30,Kiel"
    )
    war.post("show", step="places")
    assert "Click the coast where Kiel is." in war.page.text
    war.post("place", value="ports", name="Kiel", side="South", points=[[100, 300]])
    assert [force.start for force in war.scenario().forces[2:]] == ["Port 1", "Kiel"]
    assert war.scenario().ports[1].side == "South"
