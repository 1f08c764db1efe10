from math import exp, pi

import pytest

import flagplot
from flagplot.display import Area, Chart, Counter
from flagplot.kernel import Refusal, Table
from flagplot.kernel.chance import FastChance
from flagplot.kernel.game import Game
from flagplot.systems.double_blind.reckoning import furthest_on
from flagplot.systems.double_blind.state import Contact
from tests.systems.double_blind.staging import Staged, ship

CARRIER = {"search_aircraft": 6, "air_range": 300}
DELAYED = {
    "sides": [{"name": "Blue", "commanders": ["Ann", "Bob"]}, {"name": "Red"}],
    "rulings": {"signals": "delayed"},
}


def weather(visibility, **more):
    return [{"name": "Haze", "chance": 1, "visibility": visibility, **more}]


def ajax(start="x100 y500", *kind, **more):
    return ship("Ajax", "Blue", start, *kind, **more)


def rurik(start, *kind, **more):
    return ship("Rurik", "Red", start, *kind, **more)


@pytest.mark.parametrize("step", [10, 240])
def test_db8_forces_head_on_sight_each_other_at_the_same_time_whatever_the_step(step):
    war = Staged(ajax(), rurik("x300 y505"), weather=weather(10), house={"step": step})
    war.give(blue="sail Ajax speed 30 to x900 y500", red="sail Rurik speed 30 to x10 y505")
    # They close at a mile a minute, from 200 miles to √(10² − 5²).
    assert war.state.minute == pytest.approx(200 - 75**0.5, abs=1)
    assert war.asked == ["blue", "red"]


@pytest.mark.parametrize(("apart", "seen"), [("x300.5 y500.2", True), ("x300.5 y500.4", False)])
def test_db8_the_test_is_on_the_closest_approach(apart, seen):
    war = Staged(ajax(), rurik(apart), weather=weather(0.3))
    war.give(blue="sail Ajax speed 30 to x350 y500", red=f"sail Rurik speed 30 to x10 {apart.split()[1]}")
    assert bool(war.contacts("blue")) == seen


def test_db8_radar_sees_without_being_seen_and_cannot_tell_types():
    war = Staged(ajax(radar_range=15), rurik("x112 y500"), weather=weather(3)).give()
    assert war.asked == ["blue"]
    assert war.contacts("blue")["contact-1"].seen == {"ship": 1}
    assert not war.contacts("red")


def test_db8_coast_watchers_see_and_are_not_seen():
    post = {"name": "The Head", "at": "x590 y290", "side": "Blue", "range": 30}
    war = Staged(rurik("x590 y400"), watchers=[post]).give(red="sail Rurik speed 20 to x590 y305")
    assert (war.state.minute, war.asked) == (pytest.approx(240, abs=1), ["blue"])
    assert not war.run_to(400).contacts("red")


def test_db8_land_hides_a_ship():
    assert not Staged(ajax("x398 y292"), rurik("x406 y302")).run_to(60).contacts("blue")


@pytest.mark.parametrize(
    ("start", "rolled"),
    [("x230 y500", True), ("x200 y580", True), ("x200 y620", False), ("x370 y500", False)],
)
def test_db9_only_what_is_in_the_sector_is_rolled_for(start, rolled):
    war = Staged(ajax(**CARRIER), rurik(start))
    war.fix("Search", 1)
    war.give(blue=["search Ajax bearing 90 arc 90 range 260", "call hours 3"])
    assert bool(war.contacts("blue")) == bool(war.rolls("Air search")) == rolled
    assert not any(roll.call.audience for roll in war.rolls("Air search"))
    if start == "x230 y500":
        assert war.state.minute == 60


def test_db9_the_chance_falls_with_the_area_and_the_weather():
    def chance(order, **more):
        sentence = Staged(ajax(**CARRIER), **more).shown("blue", f"search Ajax {order}")[1]
        return int(sentence.partition("%")[0])

    def expected(arc, miles):
        return 100 * (1 - exp(-6 * miles * 40 / (pi * miles**2 * arc / 360)))

    assert chance("arc 90 range 300") == round(expected(90, 300)) == 64
    assert chance("arc 180 range 300") == round(expected(180, 300))
    assert chance("arc 90 range 150") == round(expected(90, 150))
    assert chance("arc 90 range 300", weather=weather(9, search=50)) == 32
    assert chance("arc 5 range 20") == 95


def test_db9_the_odds_are_those_of_play():
    staged = Staged(ajax(**CARRIER), rurik("x230 y500"))
    found = 0
    for seed in range(200):
        game = Game(staged.system, Table(FastChance(str(seed))))
        sheets = [game.blank_sheet(request) for request in game.requests]
        sheets[0].add_text("search Ajax bearing 90 arc 90 range 300; call hours 2")
        game.resolve(sheets)
        found += bool(game.state.commands["blue"].contacts)
    odds = flagplot.odds("air-search", aircraft=6, arc=90, range=300, weather="clear")
    assert float(odds.outcomes["found"]) == 0.64
    assert found / 200 == pytest.approx(0.64, abs=0.11)


@pytest.mark.parametrize(
    "changes", [{"hour": 19}, {"weather": weather(9, flying=False)}], ids=["night", "gale"]
)
def test_db9_nothing_flies_at_night_or_in_a_gale(changes):
    war = Staged(ajax(**CARRIER), rurik("x200 y500"), **changes).give(blue=["search Ajax", "call hours 8"])
    assert not war.rolls("Air search")


def test_db9_a_sheets_sectors_share_the_aircraft_and_replace_the_old_ones():
    war = Staged(ajax(**CARRIER))
    with pytest.raises(Refusal, match="3 is not between 0 and 2"):
        war.order("blue", "search Ajax bearing 90 aircraft 4", "search Ajax bearing 270 aircraft 3")
    war.give(blue=["search Ajax bearing 90 aircraft 4", "search Ajax bearing 270"])
    assert [(each.bearing, each.aircraft) for each in war.force("ajax").sectors] == [(90, 4), (270, 2)]
    assert not war.give(blue="search Ajax aircraft 0").force("ajax").sectors


def test_db10_a_submarine_is_hard_to_sight():
    war = Staged(ajax(**CARRIER), rurik("x110 y500", "U-boat"))
    war.fix("Search", 100)
    war.give(blue=["search Ajax bearing 90 arc 90", "sail Ajax speed 10 to x120 y500"])
    assert war.asked == ["red"]
    # Seven miles bring it within three, and aircraft keep a fifth of their 64%.
    assert (war.give().state.minute, war.asked) == (pytest.approx(42, abs=1), ["blue"])
    assert war.rolls("Air search")[0].target == "14–100"


def mined(face):
    field = {"name": "Secret field", "at": "x150 y500", "side": "Red", "radius": 5}
    war = Staged(ajax(), rurik("x150 y700"), minefields=[field])
    war.fix("Mine", face)
    return war


def test_db10_a_force_that_enters_a_minefield_is_rolled_for_once():
    war = mined(20).give(blue="sail Ajax speed 30 to x200 y500")
    assert (war.state.minute, war.asked) == (pytest.approx(90, abs=1), ["blue"])
    assert (war.ship("ajax").damage, war.ship("ajax").top_speed, len(war.view("blue").minefields)) == (
        30,
        26,
        1,
    )
    assert len(war.run_to(400).rolls("Minefield")) == 1
    assert "mine" not in war.log("red")


def test_db10_no_route_preview_or_miss_reveals_a_minefield_or_a_force():
    order = "sail Ajax speed 30 to x150 y500, x150 y670"
    war, empty = mined(21), Staged(ajax(), rurik("x900 y900"))
    assert war.shown("blue", order) == empty.shown("blue", order)
    war.give(blue=order), empty.give(blue=order)
    assert len(war.rolls("Minefield")) == 1
    assert (war.view("blue"), war.log("blue")) == (empty.view("blue"), empty.log("blue"))


def test_db10_mines_are_placed_before_play_or_laid_in_it_and_spare_their_own_side():
    war = Staged(ajax(minefields=1), sides=[{"name": "Blue", "minefields": 1}, {"name": "Red"}])
    with pytest.raises(Refusal, match="no minefield to place"):
        war.order("blue", "mine at x130 y500", "mine at x9 y9")
    war.give(blue=["mine at x130 y500", "sail Ajax speed 30 to x160 y500"]).give(blue="lay Ajax")
    assert [each.at for each in war.view("blue").minefields] == [(130, 500), (160, 500)]
    assert (war.view("red").minefields, war.rolls("Minefield"), war.ship("ajax").minefields) == ([], [], 0)


def errors(miles, **changes):
    """The mean errors of place and of course, and the share of reports with the wrong ships."""
    war = Staged(ajax(), rurik(f"x{100 + miles} y500"), **changes)
    reports = []
    for seed in range(60):
        game = Game(war.system, Table(FastChance(str(seed))))
        sheets = [game.blank_sheet(request) for request in game.requests]
        sheets[1].add_text("sail Rurik speed 20 to 90 miles S")
        game.resolve(sheets)
        reports.append(game.state.commands["blue"].contacts["contact-1"])
    return (
        sum(war.world.surface.miles(each.at, (100 + miles, 500)) for each in reports) / 60,
        sum(abs(each.course - 180) for each in reports) / 60,
        sum(each.seen != {"cruiser": 1} for each in reports) / 60,
    )


def test_db11_a_report_is_less_exact_at_long_range_and_in_bad_weather():
    near, far, murky = errors(3), errors(19), errors(3, weather=weather(5, search=10))
    assert all(close < distant and close < wet for close, distant, wet in zip(near, far, murky, strict=True))


def test_db11_a_contact_ages_in_a_growing_circle_and_is_forgotten():
    war = Staged(ajax(), rurik("x119 y500")).give(red="sail Rurik speed 30 to x900 y500")
    assert "Contact 1: 1 " in war.log("blue")
    contact = war.run_to(181).contacts("blue")["contact-1"]
    [chart] = [each for each in war.system.present(war.view("blue")) if isinstance(each, Chart)]
    [circle] = [each for each in chart.marks if isinstance(each, Area)]
    [counter] = [each for each in chart.marks if isinstance(each, Counter) and each.key == "contact-1"]
    radius = max(contact.speed, 30) * 3
    assert (contact.when, counter.caption, counter.fade) == (1, "C1 · 3 h", pytest.approx(3 / 36))
    assert max(x for x, _ in circle.rings[0]) - counter.at[0] == pytest.approx(radius, abs=0.1)
    assert not war.run_to(37 * 60).contacts("blue")


@pytest.mark.parametrize(
    ("seen", "miles"), [({"submarine": 2}, 45), ({"submarine": 1, "cruiser": 1}, 90), ({}, 90)]
)
def test_db11_a_circle_round_submarines_alone_grows_at_their_own_speed(seen, miles):
    war = Staged(ajax(), rurik("x900 y500"), house={"fastest": 30, "fastest-submarine": 15})
    assert furthest_on(war.system.world, Contact(0, (0, 0), "Ajax", seen, 90, 8), 180) == miles


def test_db11_a_force_found_again_much_later_has_a_new_number():
    war = Staged(ajax(), rurik("x119 y500"), hour=0, house={"sunrise": 0, "sunset": 24})
    war.give(red="patrol Rurik speed 10 between x200 y500").run_to(17 * 60)
    assert list(war.contacts("blue")) == ["contact-1", "contact-2"]


def pickets(**changes):
    far = ship("Belfast", "Blue", "x100 y900", commander="Bob")
    return Staged(ajax(radar_range=30), far, rurik("x125 y500"), **DELAYED | changes)


def test_db12_shared_signals_tell_every_friend_at_once():
    war = pickets(rulings={"signals": "shared"}).give()
    assert war.asked == ["ann", "bob"]
    assert war.contacts("bob") == war.contacts("ann")


def test_db12_a_delayed_signal_brings_what_was_known_when_it_was_sent():
    war = pickets().give()
    assert war.asked == ["ann"]
    war.fix("Fix", 41)
    war.give(ann=['signal Ajax saying "Enemy in sight"', "sail Ajax speed 20 to x10 y500"])
    assert (war.state.minute, war.asked) == (90, ["bob"])
    assert "Signal from Ann: “Enemy in sight”" in war.log("bob")
    assert (war.contacts("bob")["contact-1"].when, war.view("bob").friends[0].at) == (0, (100, 500))
    assert not war.contacts("red")


def test_db12_a_signal_may_give_the_enemy_a_rough_position():
    war = pickets().give()
    war.fix("Fix", 40)
    war.give(ann="signal Ajax")
    [fix] = war.contacts("red").values()
    assert (fix.seen, fix.course, fix.by) == ({}, None, "direction finding")
    assert 0 < war.world.surface.miles(fix.at, (100, 500)) <= 60
    assert "direction" not in war.log("ann")
