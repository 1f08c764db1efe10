import pytest

from flagplot.display import Aim, Chart, Counter, Label, Notice
from tests.systems.double_blind.staging import Staged, ship
from tests.systems.double_blind.test_battles import found_by_air

STAY = {"side": "Blue", "kind": "stay", "ship": "Ajax", "area": "Bank", "hours": 2, "points": 10, "times": 2}
REACH = {"side": "Blue", "kind": "reach", "ship": "Ajax", "area": "Sound", "points": 5}
AREAS = [
    {"name": "Bank", "at": "x100 y500", "radius": 20},
    {"name": "Sound", "at": "x100 y900", "radius": 20},
]


def panel(war, kind):
    return next(each for each in war.system.present(war.view("blue")) if isinstance(each, kind))


def stars(war):
    return [mark.text for mark in panel(war, Chart).marks if isinstance(mark, Label) and "★" in mark.text]


def test_db16_the_aim_and_the_chart_move_on_to_the_objective_that_is_still_open():
    ships = ship("Ajax", "Blue", "x100 y500"), ship("Rurik", "Red", "x300 y100")
    war = Staged(*ships, areas=AREAS, objectives=[STAY, REACH])
    assert panel(war, Aim).text == "Most points by 30 May wins. Keep Ajax in Bank for 2 hours: 10 each time."
    assert stars(war) == ["★ 10 points", "★ 5 points"]
    war.run_to(300)
    assert panel(war, Aim).text.endswith("wins. Bring Ajax to Sound: 5.")
    assert stars(war) == ["★ 5 points"]


def test_db15_a_battles_report_leads_with_what_was_lost():
    ships = ship("Ajax", "Blue", "x100 y500", stance="engage"), ship("Rurik", "Red", "x105 y500")
    war = Staged(*ships).run_to(60)
    war.order("blue", "fought minutes 30 ships Ajax damage 40, enemy-1 sunk")
    war.order("red", "confirm")
    assert "Ajax is 40% damaged, and makes 30 knots. Rurik is sunk. Ajax fought for 30 min" in war.log("blue")


def test_db13_a_click_on_a_contact_is_a_strike_only_if_the_aircraft_reach_it():
    war = found_by_air()

    def clicked():
        return war.system.order_against(war.view("blue"), war.requests[0], {"force": "ajax"}, "contact-1")

    assert clicked()["order"] == "strike"
    war.ship("ajax").air_range = 50
    assert clicked()["order"] == "intercept"


def test_db5_a_sheet_holds_100_orders_and_five_more_for_each_force_and_ship():
    sheet = Staged(ship("Ajax", "Blue", "x100 y500")).sheet("blue")
    [bad] = sheet.add_text("standing Ajax evade\n" * 111)
    assert (len(sheet.lines), "at most 110 orders" in bad.problem) == (110, True)


def test_db11_the_newest_contact_is_drawn_first():
    ships = [
        ship("Ajax", "Blue", "x100 y500"),
        ship("Rurik", "Red", "x110 y500"),
        ship("Oleg", "Red", "x100 y560"),
    ]
    war = Staged(*ships)
    war.give(red=["sail Rurik speed 30 to x300 y500", "sail Oleg speed 30 to x100 y510"]).run_to(200)
    ages = [mark.fade for mark in panel(war, Chart).marks if isinstance(mark, Counter) and mark.side == "red"]
    assert ages[0] < ages[1]


def test_db9_a_commander_is_reminded_while_none_of_his_aircraft_is_searching():
    def notices():
        return [each.text for each in war.system.present(war.view("blue")) if isinstance(each, Notice)]

    carrier = ship("Ajax", "Blue", "x100 y500", "carrier", search_aircraft=4, air_range=100)
    war = Staged(carrier, ship("Rurik", "Red", "x900 y100")).run_to(60)
    assert notices() == ["None of your aircraft is searching. Ajax has 4."]
    war.give(blue="search Ajax").run_to(120)
    assert notices() == []


def test_db11_a_contact_is_placed_from_the_nearest_force_and_the_chart_closes_on_them():
    ships = (
        ship("Ajax", "Blue", "x100 y500"),
        ship("Far", "Blue", "x900 y900"),
        ship("Rurik", "Red", "x110 y500"),
    )
    war = Staged(*ships)
    assert (900, 900) in panel(war, Chart).focus
    [report] = [each for each in war.run_to(30).reports("blue") if each.text.startswith("Contact 1")]
    assert report.lines[0] == "10 miles E of Ajax."
    chart = panel(war, Chart)
    assert (chart.follows, (100, 500) in chart.focus, (900, 900) in chart.focus) == (True, True, False)


def test_db4_a_commander_whose_ships_come_later_is_told_when():
    war = Staged(ship("Ajax", "Blue", "x100 y500", arrives=2), hour=6)
    assert war.sheet("blue").request.advice.startswith("Ajax takes orders from 08:00 on 24 May.")


@pytest.mark.parametrize(("start", "strikes"), [("x350 y500", True), ("x100 y500", False)])
def test_db13_a_click_on_an_enemy_airfield_strikes_it_if_it_is_in_range(start, strikes):
    carrier = ship("Ajax", "Blue", start, "carrier", strike_aircraft=9, air_range=300)
    war = Staged(carrier, airfields=[{"name": "Strip", "at": "x500 y290", "side": "Red"}])
    [field] = [each for each in panel(war, Chart).marks if isinstance(each, Counter) and each.side == "red"]
    sheet = war.sheet("blue")
    draft = war.system.order_against(sheet.view, sheet.request, {"order": "sail", "force": "ajax"}, field.key)
    assert draft == ({"order": "strike", "force": "ajax", "target": "strip"} if strikes else None)


def test_db9_the_search_form_opens_on_the_sector_that_is_being_flown():
    war = Staged(ship("Ajax", "Blue", "x100 y500", "carrier", search_aircraft=4, air_range=300))
    war.give(blue="search Ajax bearing 40 arc 30 range 120")
    fields = war.sheet("blue").step({"order": "search"}).fields
    assert [each.value for each in fields[2:5]] == [40, 30, 120]
