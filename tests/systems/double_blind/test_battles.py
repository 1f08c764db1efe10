import pytest

from flagplot.display import Chart, Facts, Grid
from flagplot.kernel import Refusal
from flagplot.systems.double_blind.play.resolver import Hull, air_attack, surface_action
from flagplot.testing import Scripted
from tests.systems.double_blind.staging import Staged, ship, system

BOMBERS = {"strike_aircraft": 30, "search_aircraft": 6, "air_range": 200}
HOUSE = system().scenario.house
RESOLVER = {"battles": "resolver"}


def weather(visibility):
    return [{"name": "Haze", "chance": 1, "visibility": visibility, "wind": 5}]


def meeting(speed=30, stance="ask", their_speed=30, apart=18, *others, **changes):
    """Ajax engages Rurik, which lies to the east."""
    ajax = ship("Ajax", "Blue", "x100 y500", speed=speed, stance="engage", details={"Guns": "8"})
    start = f"x{100 + apart} y500"
    rurik = ship("Rurik", "Red", start, "battleship", their_speed, stance=stance, details={"Hull": "40"})
    return Staged(ajax, rurik, *others, **changes)


def battle(*others, **changes):
    war = meeting(30, "ask", 30, 18, *others, **changes).run_to(300)
    assert war.state.battles
    return war


def sheet_of(war, seat):
    [paper] = [each for each in war.system.printouts(war.view(seat)) if each.title == "Battle sheet"]
    return paper.panels


def test_db13_an_engaging_force_closes_to_gun_range():
    war = battle()
    assert war.state.minute == pytest.approx(12, abs=1)
    assert war.asked == ["blue"]


def test_db13_there_is_no_battle_unless_somebody_seeks_one():
    war = Staged(ship("Ajax", "Blue", "x100 y500"), ship("Rurik", "Red", "x105 y500")).run_to(300)
    assert (war.state.minute, war.state.battles) == (300, [])


@pytest.mark.parametrize(("their_speed", "fight"), [(24, True), (30, False), (32, False)])
def test_db13_only_a_slower_force_is_caught_evading(their_speed, fight):
    assert bool(meeting(30, "evade", their_speed).run_to(600).state.battles) == fight


@pytest.mark.parametrize(("visibility", "fight"), [(3, True), (8, False)])
def test_db13_in_thick_weather_even_a_faster_force_cannot_refuse(visibility, fight):
    war = meeting(20, "evade", 30, 30, weather=weather(visibility))
    assert bool(war.give(red="sail Rurik speed 20 to x10 y500").run_to(200).state.battles) == fight


def test_db13_a_shadower_holds_contact_and_does_not_fight():
    war = Staged(
        ship("Ajax", "Blue", "x100 y500", stance="shadow"), ship("Rurik", "Red", "x115 y500", speed=24)
    )
    war.give(red="sail Rurik speed 24 to x250 y500, x250 y900").run_to(600)
    assert (war.contacts("blue")["contact-1"].when, war.state.battles) == (600, [])
    assert 8 < war.world.surface.miles(war.force("ajax").at, war.force("rurik").at) <= 20


def found_by_air(**changes):
    carrier = ship("Ajax", "Blue", "x100 y500", "carrier", **BOMBERS)
    war = Staged(carrier, ship("Rurik", "Red", "x230 y500", speed=15), **changes)
    war.fix("Search", 1)
    return war.give(blue="search Ajax", red="sail Rurik speed 15 to x230 y990")


def test_db13_a_force_intercepts_a_contact_when_asked():
    war = found_by_air().give(blue="intercept Ajax contact 1").run_to(700)
    assert war.state.battles[0].forces == ["blue/ajax", "red/rurik"]


def test_db13_a_port_shelters_a_force():
    war = Staged(ship("Ajax", "Blue", "x610 y200", stance="engage"), ship("Rurik", "Red", "East Haven"))
    assert war.run_to(300).contacts("blue")
    assert not war.state.battles


def test_db13_a_strike_must_find_its_target_and_then_comes_home():
    war = found_by_air()
    war.fix("Find", 96)
    war.give(blue="strike Ajax contact 1 aircraft 20")
    assert "has not found Contact 1" in war.log("blue")
    assert war.log("red") == ""
    assert war.run_to(400).ship("ajax").strike_aircraft == 30


def test_db13_a_strike_that_finds_its_target_is_a_battle_for_the_table():
    war = found_by_air()
    war.fix("Find", 1)
    war.give(blue="strike Ajax contact 1 aircraft 20")
    assert "20 aircraft, from the W" in repr(sheet_of(war, "red"))
    assert "Ajax" not in repr(sheet_of(war, "red"))
    war.order("blue", "fought lost 5 ships enemy-1 damage 40")
    war.order("red", "confirm")
    assert (war.ship("rurik").damage, war.run_to(420).ship("ajax").strike_aircraft) == (40, 25)
    assert "They came from the WNW." in [line for report in war.reports("red") for line in report.lines]


def test_db5_a_battle_calls_a_commander_who_only_hears_of_it():
    sides = [{"name": "Blue", "commanders": ["Ann", "Bo"]}, {"name": "Red"}]
    far = ship("Leander", "Blue", "x900 y900", commander="Bo")
    war = meeting(30, "ask", 30, 18, far, sides=sides, rulings=RESOLVER)
    while "fought" not in war.log("bo"):
        war.give()
    assert "bo" in war.asked


def test_db5_a_capital_ship_that_is_made_out_in_a_radar_contact_calls_the_commander():
    ajax = ship("Ajax", "Blue", "x100 y500", radar_range=25)
    war = Staged(ajax, ship("Rurik", "Red", "x124 y500", "battleship"), weather=weather(8))
    war.give(blue="sail Ajax speed 10 to x123 y500")
    assert war.contacts("blue")["contact-1"].seen == {"ship": 1}
    while "battleship" not in war.contacts("blue")["contact-1"].seen:
        war.give()
    assert any("battleship" in reason for reason in war.view("blue").own.reasons)


def test_db13_a_target_past_the_aircrafts_range_is_refused():
    field = {"name": "Far Field", "at": "x500 y200", "side": "Red"}
    war = Staged(ship("Ajax", "Blue", "x500 y450", "carrier", **BOMBERS), airfields=[field])
    with pytest.raises(Refusal, match="Far Field is 50 miles past"):
        war.order("blue", "strike Ajax Far Field")


def test_db13_aircraft_are_lost_with_their_deck():
    war = found_by_air()
    war.fix("Find", 96)
    war.give(blue=["strike Ajax contact 1", "call hours 1"]).ship("ajax").damage = 50
    assert "loses 30 aircraft with nowhere to land" in war.run_to(420).log("blue")


def test_db14_each_side_gets_a_sheet_of_what_it_can_see():
    war = battle(weather=weather(20))
    panels = sheet_of(war, "red")
    facts = dict(next(each for each in panels if isinstance(each, Facts)).items)
    # Ajax has steered by a report that is a little out.
    assert facts["Bearing"] in [f"{degrees}° (W) from Rurik" for degrees in range(267, 274)]
    assert float(facts["Range"].split()[0]) == pytest.approx(12, abs=0.5)
    assert facts["Visibility"] == "20.0 miles, 40,500 yards, 200 cm"
    assert (facts["Light"], facts["Wind"]) == ("Day", "From the W, force 5")
    grids = {each.title: each for each in panels if isinstance(each, Grid)}
    assert [row[:4:3] for row in grids["Forces"].rows] == [["The enemy", "30"], ["Rurik", "0"]]
    assert grids["Rurik, as it stands"].columns[-1] == "Hull"
    assert [each.backdrop for each in panels if isinstance(each, Chart)] == ["table"]
    assert [word for word in ("Ajax", "Guns", "Who could") if word in repr([panels, war.view("red")])] == []


def test_db14_the_umpires_sheet_adds_who_could_arrive_and_they_may_join():
    late = ship("Belfast", "Blue", "x106 y572", speed=30)
    war = battle(late, rulings={"results": "umpire"})
    [coming] = [each for each in sheet_of(war, "umpire") if getattr(each, "title", "") == "Who could arrive"]
    # 72 miles, less the 12 of gun range, at 30 knots.
    assert coming.rows[0][0] == "Belfast"
    assert war.view("umpire").battle.reserves[0].minutes == pytest.approx(120, abs=2)
    assert war.asked == ["umpire"]
    war.order("umpire", "fought minutes 150 joined blue-belfast ships Belfast damage 10, Rurik damage 50")
    assert (war.ship("belfast").damage, war.ship("rurik").damage) == (10, 50)


def test_db15_one_side_reports_a_drawn_battle_the_other_confirms_and_both_sail_on():
    war = battle()
    began = war.state.minute
    war.order("blue", 'fought minutes 90 ships Ajax damage 20 speed 22 guns "6", enemy-1 damage 35')
    assert (war.asked, war.ship("ajax").damage) == (["red"], 0)
    assert '"6"' not in repr(war.view("red")).replace("'", '"')
    war.order("red", 'confirm ships Rurik hull "26"')
    ajax, rurik = war.ship("ajax"), war.ship("rurik")
    assert (ajax.damage, ajax.top_speed, ajax.details) == (20, 22, {"Guns": "6"})
    assert (rurik.damage, rurik.top_speed, rurik.details) == (35, 30, {"Hull": "26"})
    assert not war.state.awards
    war.give(
        blue="standing Ajax ask", red=["sail Rurik speed 30 to x900 y500", "call hours 2 minutes 30"]
    ).run_to(began + 150)
    assert war.force("rurik").at == pytest.approx((118 + 30, 500))


def test_db15_a_dispute_passes_the_reporting_to_the_other_side():
    war = battle()
    war.order("blue", "fought ships enemy-1 sunk")
    war.order("red", "dispute because She was only stopped")
    assert (war.asked, war.request("red").kind) == (["red"], "result")
    assert "She was only stopped" in war.log("blue")
    war.order("red", "fought ships Rurik speed 0")
    war.order("blue", "confirm")
    with pytest.raises(Refusal, match="Rurik cannot move"):
        war.order("red", "sail Rurik to x1 y1")
    assert war.give(blue="standing Ajax ask").run_to(500).force("rurik").at == (118, 500)


def test_db15_the_same_forces_do_not_fight_again_at_once():
    war = battle()
    began = war.state.minute
    war.order("blue", "fought minutes 60")
    war.order("red", "confirm")
    assert war.run_to(700).state.minute == began + 60 + 180


def test_db15_the_resolver():
    ship_of_the_line = Hull("battleship", 1)
    one, other, minutes = surface_action(
        HOUSE, (Scripted(5, 5, 5), Scripted(1, 1, 1)), [ship_of_the_line], [ship_of_the_line]
    )
    assert (one[0].damage, other[0].damage, minutes) == (0, 60, 60)
    boat, ship_, minutes = surface_action(
        HOUSE, (Scripted(5), Scripted(10)), [Hull("submarine", 0.03)], [ship_of_the_line]
    )
    assert (boat[0].damage, ship_[0].damage, minutes) == (0, 40, 20)
    hulls, lost = air_attack(HOUSE, (Scripted(5), Scripted(1)), 10, [ship_of_the_line, Hull("carrier", 0.5)])
    assert ([each.damage for each in hulls], lost) == ([0, 80], 0)


def test_db15_with_the_resolver_the_clock_does_not_wait_for_the_table():
    war = meeting(rulings=RESOLVER)
    war.fix("Fire", 5)
    war.give().give()
    # 20%, then 20% of the 80% left, then of 64%.
    assert (war.ship("ajax").damage, war.ship("rurik").damage, war.asked) == (49, 49, ["blue", "red"])


def aim(kind, **more):
    return {"side": "Blue", "kind": kind, "points": 7, **more}


def test_db16_a_sinking_scores_by_size_and_the_last_one_ends_the_game():
    war = battle(objectives=[aim("sink", ship="battleship")])
    war.order("blue", "fought ships enemy-1 sunk")
    war.order("red", "confirm")
    assert (war.outcome.winners, war.outcome.scores) == (("blue",), {"blue": 27, "red": 0})
    assert "Rurik" in repr(war.view("blue").commands["red"].gone)


def test_db16_reaching_an_area_scores_in_secret_and_may_end_the_game():
    ajax = ship("Ajax", "Blue", "x400 y749")
    war = Staged(ajax, objectives=[aim("reach", area="The Bank")], house={"step": 240})
    war.give(blue="sail Ajax speed 30 to x900 y749")
    assert ([each.points for each in war.view("blue").awards], war.view("red").awards) == ([7], [])
    war = Staged(ajax, objectives=[aim("reach", area="The Bank", **{"ends-game": True})])
    assert war.give(blue="sail Ajax speed 30 to The Bank").outcome.winners == ("blue",)


def test_db16_an_objective_counts_only_once_the_side_has_the_points_that_it_needs():
    war = Staged(ship("Ajax", "Blue", "The Bank"), objectives=[aim("reach", area="The Bank", needs=5)])
    war.override("award", "Blue 4")
    war.override("award", "Red 9")
    assert [each.points for each in war.run_to(120).state.awards] == [4, 9]
    war.override("award", "Blue 1")
    assert [each.points for each in war.run_to(240).state.awards] == [4, 9, 1, 7]


def test_db16_a_stay_scores_for_each_full_spell_by_the_right_ship():
    stay = aim("stay", area="The Bank", hours=5, times=2, ship="cruiser")
    war = Staged(ship("Ajax", "Blue", "The Bank"), objectives=[stay]).run_to(2000)
    assert [each.when for each in war.state.awards] == [300, 600]
    assert not Staged(ship("Ajax", "Blue", "The Bank", "tanker"), objectives=[stay]).run_to(700).state.awards


def test_db16_the_game_ends_with_its_last_day_and_an_alliance_adds_its_points():
    sides = [{"name": "Blue", "alliance": "West"}, {"name": "Red"}, {"name": "Green", "alliance": "West"}]
    war = Staged(ship("Emerald", "Green", "x500 y20"), sides=sides, ends="1941-05-24")
    for award in ("Blue 3", "Green 4", "Red 6"):
        war.override("award", award)
    war.run_to(9999)
    assert war.system.date(war.state) == "25 May 1941, 00:00"
    assert "Victory: West" in war.outcome.text
    assert Staged(ends="1941-05-24").run_to(9999).outcome.winners == ()


def test_a_commander_whose_last_force_is_sunk_is_told_and_then_left_in_peace():
    sides = [{"name": "Blue"}, {"name": "Red", "commanders": ["Ivan", "Olga"]}]
    war = battle(ship("Varyag", "Red", "x900 y900", commander="Olga"), sides=sides)
    war.order("blue", "fought ships enemy-1 sunk")
    war.order("ivan", "confirm")
    assert "no forces left" in war.request("ivan").advice
    war.finish_batch()
    war.play_until(lambda state: "ivan" in war.asked or state.minute > 3000)
    assert "ivan" not in war.asked


def test_db15_with_no_umpire_the_players_report():
    assert system(rulings={"results": "umpire"}).without_umpire().scenario.rulings.results == "players"


def test_db16_a_head_start_counts_and_is_known_to_both_sides():
    sides = [{"name": "Blue"}, {"name": "Red", "head-start": 8}]
    ends = aim("reach", area="The Bank", **{"ends-game": True})
    war = Staged(ship("Ajax", "Blue", "x400 y749"), objectives=[ends], sides=sides)
    assert [(each.side, each.points) for each in war.view("blue").awards] == [("red", 8)]
    outcome = war.give(blue="sail Ajax speed 30 to The Bank").outcome
    assert (outcome.winners, outcome.scores) == (("red",), {"blue": 7, "red": 8})
