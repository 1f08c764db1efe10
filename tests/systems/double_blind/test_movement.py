import re

import msgspec
import pytest

from flagplot.display import Notice, Route
from flagplot.files import load_scenario
from flagplot.kernel import Refusal
from flagplot.testing import Trial
from tests.systems.double_blind.staging import Staged, ship

FUELLED = {"endurance": 1000, "cruising_speed": 15}
RAIN = {"name": "Rain", "chance": 1, "visibility": 5, "flying": False}


def ajax(start="x100 y500", **more):
    return ship("Ajax", "Blue", start, **more)


def test_db5_an_arrival_calls_only_its_own_commander():
    war = Staged(ajax()).give(blue="sail Ajax speed 20 to x150 y500")
    assert (war.state.minute, war.asked) == (150, ["blue"])
    assert war.system.asleep(war.state, "red")
    assert war.log("red") == ""


def test_db5_a_time_asked_for_and_the_longest_gap():
    war = Staged().give(blue="call hours 2 minutes 7")
    assert (war.state.minute, war.asked) == (127, ["blue"])
    assert (war.give().state.minute, war.asked) == (12 * 60, ["red"])
    assert (war.give().state.minute, war.asked) == (127 + 12 * 60, ["blue"])


def test_db5_low_fuel_calls_once():
    war = Staged(ajax(fuel=30, **FUELLED)).give(blue="sail Ajax speed 15 to x350 y500")
    # 50 miles take it to a quarter, in 200 minutes. That is seen at the next half hour.
    assert (war.state.minute, war.asked) == (210, ["blue"])
    # 247.5 miles are left. She is then at x152.5, and West Haven is at x402 and 300 miles north.
    assert re.search(
        r"That is 24[78] miles at 15 knots, and West Haven is 3(8\d|90) miles off", war.log("blue")
    )
    assert war.run_to(900).log("blue").count("low on fuel") == 1


@pytest.mark.parametrize("scenario", ["midway-1942", "bismarck-1941"])
def test_db5_a_day_at_once_equals_a_day_an_hour_at_a_time(scenario):
    def day(minutes_at_a_time):
        war = Trial(load_scenario(scenario, {"longest-gap": "100"}))
        war.finish_batch(war.system.bot())
        first = next(iter(war.state.commands.values()))
        while (now := war.state.minute) < 1440:
            first.alarm = min(1440, now + minutes_at_a_time - now % minutes_at_a_time)
            war.finish_batch()
        for command in war.state.commands.values():
            command.asked, command.reasons = 0, []
        return msgspec.to_builtins(war.state), war.log(), len(war.rolls())

    assert day(1440) == day(60) == day(37)


def test_db6_twenty_knots_for_six_hours_is_120_miles():
    war = Staged(ajax()).give(blue=["sail Ajax speed 20 to x900 y500", "call hours 6"])
    assert war.force("ajax").at == pytest.approx((220, 500))
    war = Trial(load_scenario("midway-1942"))
    war.order("spruance", "sail speed 20 to 36N 169W", "call hours 6")
    start = war.view("spruance").own.forces["task-force-16"].at
    war.play_until(lambda state: state.minute == 360)
    end = war.view("spruance").own.forces["task-force-16"].at
    assert war.system.world.surface.miles(start, end) == pytest.approx(120)


def test_db6_no_faster_than_the_slowest_ship():
    war = Staged(ajax(), ship("Tub", "Blue", "x100 y500", speed=12, force="Ajax"))
    with pytest.raises(Refusal, match=r"Tub makes 12.*13 is not"):
        war.order("blue", "sail Ajax speed 13 to x200 y500")


def test_db6_a_force_is_routed_round_land_and_not_onto_it():
    war = Staged(ajax("x300 y250"))
    with pytest.raises(Refusal, match="x420 y200 is on land, 20 miles from the sea"):
        war.order("blue", "sail Ajax to x420 y200")
    war.give(blue="sail Ajax speed 30 to x700 y250").play_until(lambda _: "arrived" in war.log())
    # By the island's two southern corners: 111.8 + 200 + 111.8 miles.
    assert war.state.minute == pytest.approx(423.6 * 2, abs=5)


def test_db6_a_force_is_not_sent_to_where_it_is_which_would_call_its_commander_straight_back():
    war = Staged(ship("Ajax", "Blue", "x400 y749"))
    with pytest.raises(Refusal, match="Ajax is there already"):
        war.order("blue", "sail Ajax to x400 y749")


def test_db6_a_sea_that_is_cut_off_is_refused():
    war = Staged(
        ajax(),
        map={
            **msgspec.to_builtins(Staged().world.scenario.map),
            "land": [[[390, 0], [610, 0], [610, 1000], [390, 1000]]],
        },
        areas=[],
    )
    with pytest.raises(Refusal, match="no way by sea"):
        war.order("blue", "sail Ajax to x900 y500")


def test_db6_the_preview_gives_the_arrival_and_the_fuel_that_play_does():
    war = Staged(ajax(**FUELLED))
    route, sentence = war.shown("blue", "sail Ajax speed 30 to x160 y500, x160 y560")
    assert isinstance(route, Route)
    # Twice the cruising speed burns four times the fuel a mile: 480 of 1,000.
    assert sentence == "120 miles in 4 h: arrives at 10:00 on 24 May, with 52% fuel."
    war.give(blue="sail Ajax speed 30 to x160 y500, x160 y560")
    assert (war.system.date(war.state), war.ship("ajax").fuel) == ("24 May 1941, 10:00", pytest.approx(520))


def test_db6_a_route_past_the_fuel_is_warned_of_and_ends_at_a_crawl():
    war, order = Staged(ajax(**FUELLED)), "sail Ajax speed 30 to x400 y500"
    warning = "At 30 knots Ajax runs dry 50 miles short. It would last at 27 knots."
    assert Notice(warning, "DB6") in war.shown("blue", order)
    war.give(blue=order).run_to(600)
    assert warning in war.log("blue")
    assert war.force("ajax").speed == 4
    assert war.give(blue="sail Ajax speed 30 to x100 y500").force("ajax").speed == 4


def test_db6_fuel_can_be_left_out():
    war = Staged(ajax(**FUELLED), rulings={"fuel": "ignored"}).give(blue="sail Ajax speed 30 to x900 y500")
    assert war.run_to(1200).force("ajax").at == pytest.approx((700, 500))


def test_db6_a_patrol_goes_round_its_points():
    war = Staged(ajax()).give(blue="patrol Ajax speed 10 between x120 y500")
    assert [round(war.run_to(hours * 60).force("ajax").at[0]) for hours in (14, 15, 16, 17)] == [
        120,
        110,
        100,
        110,
    ]


def test_db6_a_force_waits_and_then_carries_on():
    war = Staged(ajax()).give(blue=["sail Ajax speed 10 to x300 y500", "wait Ajax hours 3", "call hours 5"])
    assert war.force("ajax").at == pytest.approx((120, 500))
    assert war.give(blue="wait Ajax").run_to(1400).force("ajax").at == pytest.approx((120, 500))


def test_db6_a_force_splits_is_ordered_on_the_same_sheet_and_joins_again():
    war = Staged(ajax(), ship("Belfast", "Blue", "x100 y500", force="Ajax"))
    war.give(blue=['split Ajax ships Belfast as "Scouts"', "sail Scouts speed 20 to x100 y540"])
    assert [war.force(key).at for key in ("ajax", "scouts")] == [(100, 500), (100, 540)]
    war.give(blue=["sail Ajax speed 10 to x300 y500", "join Scouts with Ajax"])
    assert [each.name for each in war.force("ajax").ships] == ["Ajax", "Belfast"]
    assert list(war.view("blue").own.forces) == ["ajax"]


def test_db6_one_order_to_move_on_a_sheet():
    with pytest.raises(Refusal, match="already has an order to move"):
        Staged(ajax()).order("blue", "sail Ajax to x1 y1", "patrol Ajax between x5 y5")


def test_db6_refuelling_in_a_friendly_port_takes_its_hours():
    war = Staged(ajax("x384 y200", fuel=50, **FUELLED), house={"longest-gap": 99})
    with pytest.raises(Refusal):
        war.order("blue", "refuel Ajax at East Haven")
    war.give(blue="refuel Ajax at West Haven speed 15")
    assert (war.state.minute, war.ship("ajax").fuel) == (pytest.approx(64 + 360, abs=2), 1000)


def test_db6_a_tanker_gives_no_more_than_it_carries():
    tanker = ship("Olna", "Blue", "x130 y500", "Fleet oiler", size=1000)
    war = Staged(ajax(fuel=33, size=16_000, **FUELLED), tanker).give(blue="refuel Ajax at Olna speed 15")
    # 30 miles leave it 300. The cargo, 8 × 1,000, fills half of a ship of 16,000.
    assert (war.ship("ajax").fuel, war.ship("olna").cargo) == (pytest.approx(800, abs=6), 0)


def test_db7_the_weather_follows_its_table_and_sets_the_visibility():
    weather = [{"name": "Clear", "chance": 3, "visibility": 30}, RAIN]
    war = Staged(ajax(), ship("Rurik", "Red", "x110 y500", arrives=9), weather=weather)
    war.load("Weather", 4, 2)
    war.run_to(600)
    assert "Weather: Rain, wind E force 3, visibility 5 miles, no flying." in war.log("red")
    assert not war.contacts("blue")


def test_db7_on_a_picture_night_falls_at_the_stated_hour():
    pair = ajax(arrives=13), ship("Rurik", "Red", "x110 y500")
    war = Staged(*pair, house={"sunrise": 5, "sunset": 19})
    war.play_until(lambda state: state.commands["blue"].contacts)
    assert war.system.date(war.state) == "25 May 1941, 05:00"
