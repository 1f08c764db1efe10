import datetime
from itertools import pairwise

import msgspec
import pytest

from flagplot.files import BadFile, Upload, load_scenario, read_table
from flagplot.files.tables.export import write_rows
from flagplot.kernel import Refusal
from flagplot.systems.double_blind.reckoning import length, routed
from flagplot.systems.double_blind.scenario import ListedShip
from flagplot.testing import Trial
from tests.systems.double_blind.staging import Staged, data, mistakes, png, ship, system

THREE_SIDES = [{"name": "Blue", "alliance": "West"}, {"name": "Red"}, {"name": "Green", "alliance": "West"}]


def world(name):
    return load_scenario(name).world


def test_db1_distances_are_by_the_great_circle_even_across_180():
    pacific, atlantic = world("midway-1942"), world("bismarck-1941")
    assert (
        round(pacific.surface.miles(*pacific.waypoints("28.2N 177.4W, 30N 175E", None, afloat=False))) == 413
    )
    assert round(atlantic.surface.miles((60, 0), (60, -20))) == 598
    assert pacific.sea.route((28.2, -177), (30, 175)) == ((30, 175),)


@pytest.mark.parametrize(
    "text",
    ["63.5N 12W", "63,5n 12w", "63°30′N 12°00′W", "63 30N, 12 00W", "63.5, -12", "63°30'N/12°W", "63.5N12W"],
)
def test_db1_a_position_is_read_as_people_write_it(text):
    assert world("bismarck-1941").waypoints(f"{text}; 60N 20W", None) == [(63.5, -12), (60, -20)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("30N 20W", "off the map"),
        ("63 70N 12W", "not a place, nor a position"),
        ("Scapa Flo", "Did you mean Scapa Flow"),
        ("65N 19W", r"on land, \d+ miles from the sea"),
    ],
)
def test_db1_a_bad_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        world("bismarck-1941").waypoints(text, None)


def test_db1_a_picture_has_a_scale():
    picture = {"file": png(), "width": 2000, "height": 1000, "miles-across": 500}
    surface = system(map={"picture": picture}).world.surface
    assert surface.leg((0, 400), (300, 0)) == pytest.approx((125, 36.87), abs=0.01)


def test_db1_water_opens_a_canal():
    chart = data()["map"] | {"water": [[[390, 195], [610, 195], [610, 205], [390, 205]]]}
    assert system(map=chart).world.sea.route((350, 200), (650, 200)) == ((650, 200),)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"<svg onload='alert(1)'/>", "not a PNG or a JPEG"),
        (png(8001, 1), "8,001 pixels"),
        (png() + bytes(4_000_000), "the limit is 4 MB"),
        (b"\xff\xd8\xff\xe0\x00\x04ab\xff\xc0\x00\x11\x08\x23\x29\x00\x10", "9,001 pixels"),
    ],
    ids=["svg", "wide", "heavy", "tall jpeg"],
)
def test_db1_a_picture_has_limits(file, cause):
    [(path, text)] = mistakes(map={"picture": data()["map"]["picture"] | {"file": file}})
    assert path == ("map", "picture", "file")
    assert cause in text


def test_db1_a_folder_with_a_picture_loads(tmp_path):
    written = data()
    written["map"]["picture"]["file"] = "my map.png"
    (tmp_path / "war.json").write_bytes(msgspec.json.encode(written))
    with pytest.raises(BadFile, match=r"my map\.png"):
        load_scenario(tmp_path / "war.json")
    (tmp_path / "my map.png").write_bytes(png())
    assert load_scenario(tmp_path / "war.json").backdrop("map").picture == png()


def test_db2_allies_neither_sight_nor_fight_each_other():
    near = ship("Ajax", "Blue", "x100 y500", stance="engage"), ship("Emerald", "Green", "x101 y500")
    war = Staged(*near, sides=THREE_SIDES).run_to(120)
    assert war.state.minute == 120
    assert not war.contacts("blue")
    assert [force.name for force in war.view("blue").friends] == ["Emerald"]


def test_db2_each_commander_is_a_seat_with_his_own_forces():
    sides = [{"name": "Blue", "commanders": ["Ann", "Bob"]}, {"name": "Red"}]
    war = Staged(
        ship("Ajax", "Blue", "x1 y1"), ship("Belfast", "Blue", "x9 y9", commander="Bob"), sides=sides
    )
    assert [(seat.id, seat.side) for seat in war.seats[1:]] == [
        ("ann", "blue"),
        ("bob", "blue"),
        ("red", "red"),
    ]
    with pytest.raises(Refusal):
        war.order("ann", "sail force Belfast to x50 y50")


def test_db3_further_columns_are_kept_shown_printed_and_amended():
    sheet = "Name\tSide\tType\tSize (tons)\tTop Speed\tGuns\tBelt armour\n"
    sheet += 'Ajax\tBlue\tCL\t7,000\t32.5\t8 x 6"\t4\n'
    [row] = read_table(Upload("pasted.txt", sheet.encode()), ListedShip)
    assert (row.size, row.top_speed, row.details) == (7000, 32.5, {"Guns": '8 x 6"', "Belt armour": "4"})
    assert read_table(Upload("again.csv", write_rows([row], ListedShip)), ListedShip) == [row]
    war = Staged(ship("Ajax", "Blue", "x1 y1", details=row.details)).give(blue='amend Ajax Guns to "6 x 6"')
    for panels in (war.system.present(war.view("blue")), war.system.printouts(war.view("blue"))[0].panels):
        [grid] = [each for each in panels if getattr(each, "title", "") == "Ajax"]
        assert (grid.columns[-2:], grid.rows[0][-2:]) == (["Guns", "Belt armour"], ["6 x 6", "4"])


def test_db3_a_misspelt_column_is_not_taken_for_the_clubs_own():
    with pytest.raises(BadFile, match="Did you mean endurance"):
        read_table(Upload("a.csv", b"name,side,type,size,top speed,endurence\nA,B,C,1,2,3\n"), ListedShip)


def test_db4_nothing_that_a_seat_gets_holds_the_enemys_order_of_battle():
    war = Trial(load_scenario("midway-1942"))
    sheet = war.sheet("nagumo")
    given = repr([sheet.view, sheet.scenario, war.system.present(sheet.view), war.system.overview()])
    assert "Akagi" in given
    assert [word for word in ("Yorktown", "Task Force", "flying boats") if word in given] == []
    american = war.sheet("fletcher").view
    told = repr([american, war.system.present(american)])
    for aim in ("area='Midway Waters', ship='Midway'", "up to 5 times"):
        assert (aim in told, aim in given) == (True, False)
    assert sheet.scenario.airfields[0].strike_aircraft == 0


def test_db4_the_scenario_may_make_things_public():
    aim = {"side": "Red", "kind": "reach", "area": "The Bank", "points": 5}
    view = Staged(objectives=[aim], public=["ships", "objectives"]).view("blue")
    assert [(each.ships, each.start) for each in view.published if each.side == "red"] == [
        ("Red Spare (cruiser)", "")
    ]
    assert len(view.objectives) == 1
    assert not Staged(objectives=[aim]).view("blue").objectives


def test_db4_a_commander_chooses_a_start_in_an_area_before_play():
    war = Staged(ship("Ajax", "Blue", "The Bank"))
    with pytest.raises(Refusal, match="10 miles outside The Bank"):
        war.order("blue", "start Ajax at x560 y700")
    war.give(blue=["start Ajax at x540 y700", "sail Ajax speed 10 to 10 miles N"])
    assert (war.state.minute, war.force("ajax").at) == (60, pytest.approx((540, 690)))
    with pytest.raises(Refusal, match="DB4"):
        war.order("blue", "start Ajax at x500 y700")


def test_db4_a_force_that_arrives_later_is_not_there_until_then():
    war = Staged(ship("Ajax", "Blue", "x100 y500", arrives=5), ship("Rurik", "Red", "x105 y500")).give()
    assert (war.state.minute, war.asked) == (300, ["blue", "red"])
    assert war.contacts("red")["contact-1"].when == 300


def test_db7_on_24_may_at_63_north_the_sun_is_up_for_about_19_hours():
    atlantic = world("bismarck-1941")
    midnight = int((datetime.datetime(1941, 5, 24) - atlantic.opening).total_seconds() // 60)
    light = [atlantic.light((63, -30), midnight + minute) for minute in range(0, 1440, 10)]
    assert light.count("day") / 6 == pytest.approx(19, abs=0.4)
    # Local midnight at 30°W is 02:00 at Greenwich.
    assert (light[12], light[84]) == ("night", "day")


def test_db7_the_date_line_does_not_turn_day_into_night():
    pacific = world("midway-1942")
    assert [pacific.light((28, east), minute) for minute in (0, 720) for east in (175, -175)] == [
        *["day"] * 2,
        *["night"] * 2,
    ]


def test_db6_every_port_is_reached_round_a_real_coast():
    atlantic = world("bismarck-1941")
    for key, berth in atlantic.berths.items():
        way = routed(atlantic, atlantic.berths["clyde"], [berth])
        assert way, key
        assert all(atlantic.sea.is_clear(*leg) for leg in pairwise(way)), key
    # 70 miles to Land's End, and 330 north from there.
    assert (
        385
        < length(atlantic.surface, routed(atlantic, atlantic.berths["plymouth"], [atlantic.berths["clyde"]]))
        < 415
    )


def test_a_period_gives_the_figures_that_a_scenario_leaves_out():
    house = system(period="sail", house={"horizon": 9}).scenario.house
    assert (house.horizon, house.gun_range, system().scenario.house.gun_range) == (9, 1, 12)


@pytest.mark.parametrize(
    ("changes", "path", "cause"),
    [
        ({"ends": "1941-05-01"}, ("ends",), "ends before it begins"),
        ({"map": {}}, ("map",), "needs a box"),
        ({"sides": [{"name": "Blue"}, {"name": "Umpire"}]}, ("sides", 1, "name"), "cannot be called"),
        (
            {"sides": [{"name": "Blue"}, {"name": "Red", "alliance": "Blue"}]},
            ("sides",),
            "nobody has an enemy",
        ),
        ({"ports": [{"name": "Inland", "at": "x500 y200"}]}, ("ports", 0, "at"), "100 miles from open sea"),
        (
            {"ports": [{"name": "A", "at": "x5 y5", "side": "Bleu"}]},
            ("ports", 0, "side"),
            "Did you mean Blue",
        ),
        ({"areas": [{"name": "A", "at": "63N 5W", "radius": 9}]}, ("areas", 0, "at"), "such as x500 y500"),
        ({"forces": []}, ("ships", 0, "force"), "nowhere to start"),
        (
            {"objectives": [{"side": "Red", "kind": "stay", "points": 1}]},
            ("objectives", 0, "area"),
            "The Bank",
        ),
        (
            {"objectives": [{"side": "Red", "kind": "sink", "ship": "Red Spare", "points": 1}]},
            ("objectives", 0, "ship"),
            "no enemy ship",
        ),
    ],
)
def test_a_mistake_is_told_with_its_place(changes, path, cause):
    assert cause in dict(mistakes(**changes))[path]


def test_a_force_cannot_start_on_land():
    assert "is on land" in dict(mistakes(ship("Ajax", "Blue", "x500 y200")))["forces", 0, "start"]
