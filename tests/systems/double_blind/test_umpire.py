import pytest

from flagplot.display import Chart, Line
from flagplot.kernel import Refusal
from tests.systems.double_blind.staging import Staged, ship


def staged(**changes):
    pair = ship("Ajax", "Blue", "x100 y500"), ship("Belfast", "Blue", "x100 y500", force="Ajax")
    return Staged(*pair, **changes).give(blue=["sail Ajax speed 10 to x300 y500", "call hours 1"])


def test_db17_the_umpire_adds_a_ship_and_its_commander_is_called():
    war = staged()
    war.override("add", 'Red name "Emden" speed 24 at x700 y500')
    assert (war.asked, war.force("emden").top_speed) == (["blue", "red"], 24)
    with pytest.raises(Refusal, match="name of its own"):
        war.override("add", 'Red name "EMDEN" at x700 y500')


def test_db17_the_umpire_moves_a_force_or_one_ship():
    war = staged()
    war.override("move", "Belfast alone to x700 y500")
    assert [war.force(key).at for key in ("ajax", "belfast")] == [pytest.approx((110, 500)), (700, 500)]
    war.override("move", "Ajax to The Bank")
    assert war.run_to(200).force("ajax").at == (500, 700)
    with pytest.raises(Refusal, match="on land"):
        war.override("move", "Ajax to x500 y200")


def test_db17_the_umpire_damages_and_removes_a_ship():
    war = staged()
    war.override("damage", "Belfast damage 60 speed 6")
    assert (war.ship("belfast").damage, war.force("ajax").speed) == (60, 6)
    war.override("remove", "Belfast credit Red")
    assert (war.ship("belfast"), war.force("ajax").speed, war.view("red").awards[0].points) == (None, 10, 20)


def test_db17_a_planted_contact_is_like_any_other_until_it_is_deleted():
    war = staged()
    war.override("plant", "Red seen battleship ships 2 course 90 speed 12 at x900 y500")
    assert war.log("red") == "Contact 1: 2 battleships at x900 y500, course 090°, 12 knots."
    assert war.contacts("red")["contact-1"].seen == {"battleship": 2}
    war.give(red="intercept contact 1").override("delete", "Red contact 1")
    assert not war.run_to(800).contacts("red")


def test_db17_the_umpire_lays_mines_and_changes_the_weather():
    kinds = [{"name": name, "chance": 1, "visibility": miles} for name, miles in (("Clear", 20), ("Fog", 1))]
    war = staged(weather=kinds)
    war.override("mines", "Red radius 5 at x130 y500")
    war.override("weather", "Fog wind N hours 20")
    war.fix("Mine", 100)
    war.run_to(1200)
    assert (len(war.rolls("Minefield")), war.rolls("Weather"), war.state.weather) == (2, [], 1)


def test_the_umpire_sees_every_track_and_so_does_everyone_at_the_end():
    def tracked(seat):
        [chart] = [each for each in war.system.present(war.view(seat)) if isinstance(each, Chart)]
        marks = [mark for layer in chart.layers if layer.name == "Tracks" for mark in layer.marks]
        return {mark.side for mark in marks if isinstance(mark, Line)}

    war = Staged().give(blue="sail to x20 y700", red="sail to x980 y700").run_to(300)
    assert [tracked(seat) for seat in ("umpire", "blue", "spectator")] == [{"blue", "red"}, {"blue"}, set()]
    war.override("end", "because Closing time")
    assert tracked("blue") == tracked("spectator") == {"blue", "red"}
