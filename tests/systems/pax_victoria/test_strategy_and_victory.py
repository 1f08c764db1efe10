import shutil
from itertools import product
from pathlib import Path

import pytest

from flagplot.display import Chart, Line, Symbol
from flagplot.kernel import Refusal
from flagplot.systems.pax_victoria.home.strategy import most_of, price_of
from flagplot.systems.pax_victoria.land.supply import network
from flagplot.systems.pax_victoria.world import World
from flagplot.testing import Trial
from tests.systems.pax_victoria.games import War, system

AIMS = "objectives homeland, conquest, best-navy"


def opened(nation, order):
    trial = Trial(system("pax-victoria"))
    trial.order(nation, order)
    trial.finish_batch()
    return trial, World(trial.system.setting, trial.state.position)


def summary(picks):
    trial, world = opened("southwold", f"custom {picks} {AIMS}")
    power, cabinet = world.powers["southwold"], trial.state.cabinets["southwold"]
    return {
        "rail": sum(world.owner[at] == "southwold" for at in world.rails) + power.rail_moves,
        "cities": len(world.cities("southwold")),
        "army": world.army_strength("southwold"),
        "pool": cabinet.counters["reserve"],
        "fleets": [ship.strength for ship in world.navy("southwold") if ship.kind == "fleet"],
        "chits": power.chits,
    }


def test_pg1_picks_set_railways_cities_army_reserves_fleets_and_chits():
    base = summary("")
    more = summary("picks railways 1, cities 2, guards 1, reserves 1, logistics 1")
    assert more["rail"] > base["rail"] + 1
    assert [more[key] - base[key] for key in ("cities", "army", "pool", "chits")] == [2, 5, 2, 1]
    assert (base["fleets"], summary("picks fleets 3, armour 3")["fleets"]) == ([6] * 3, [9] * 6)


@pytest.mark.parametrize(
    ("nation", "picks", "why"),
    [
        ("southwold", "fleets 3, armour 3, cities 1", "costs 13"),
        ("norwold", "fleets 3", "between 0 and 2"),
        ("lumbria", "railways 3", "between 0 and 2"),
    ],
)
def test_pg1_the_budget_and_the_limits_hold(nation, picks, why):
    with pytest.raises(Refusal, match=why):
        opened(nation, f"custom picks {picks} {AIMS}")


def test_pg1_every_preset_spends_the_whole_budget_for_every_nation():
    trial = Trial(system("pax-victoria"))
    setting = trial.system.setting
    for nation in setting.nations:
        for plan in setting.presets:
            sheet = trial.sheet(nation)
            sheet.add({"plan": plan})
            picks = sheet.orders[0].picks
            assert sum(price_of(setting, nation, key) * times for key, times in picks.items()) == 12


def test_pg1_a_nation_has_its_cheap_picks_at_half_price():
    trial = Trial(system("pax-victoria-duel"))
    plan = f"custom picks armour 3, fleets 3, regulars 2 {AIMS}"
    assert not trial.sheet("wexmoor").add_text(plan)
    assert "costs 14" in trial.sheet("harland").add_text(plan)[0].problem


def test_pg1_cities_and_railways_appear_where_the_nation_chooses_lumbria_too():
    trial, world = opened(
        "lumbria", f"custom picks cities 1, railways 2 {AIMS} founding Q9 laying T9 laying-2 U9"
    )
    assert (world.board.terrain["Q9"], len(world.cities("lumbria"))) == ("city", 4)
    first, second = (line for line in world.position.laid if world.owner[line[0]] == "lumbria")
    assert (first[0], first[-1], len(first), second) == ("S12", "T9", 4, ["T9", "U9"])
    assert "U9" in network(world, "lumbria")
    [chart] = [panel for panel in trial.system.present(trial.view("harland")) if isinstance(panel, Chart)]
    assert Line(first, "rail") in chart.marks
    assert Symbol("Q9", "city", "New Highcastle", rank=7) in chart.marks


@pytest.mark.parametrize(
    ("placed", "why"),
    [
        ("founding N10", "neither a city nor beside one"),
        ("founding X7", "not in your homeland"),
        ("founding Q9 laying L6", "within 3 hexes"),
    ],
)
def test_pg1_a_city_or_railway_in_the_wrong_place_is_refused(placed, why):
    with pytest.raises(Refusal, match=why):
        opened("lumbria", f"custom picks cities 1, railways 1 {AIMS} {placed}")


@pytest.mark.parametrize(
    ("scenario", "nation", "text"),
    [
        (
            "pax-victoria",
            "midland",
            "picks armour 3, bases 2, merchants 2, raiders 2 objectives homeland, best-navy, largest-navy",
        ),
        (
            "pax-victoria-duel",
            "wexmoor",
            "picks fleets 2, armour 2, cities 3 objectives homeland, zones, best-navy "
            "naming Regent Sea, Dawn Sea",
        ),
    ],
)
def test_pg1_strategies_written_for_the_first_release_are_still_taken(scenario, nation, text):
    assert not Trial(system(scenario)).sheet(nation).add_text(f"custom {text}")


def test_pg1_no_pick_is_dearer_or_scarcer_than_in_the_first_release(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[2] / "frozen" / "0.1.0" / "pax-victoria-duel.zip", tmp_path)
    copy = tmp_path / "my-pax-victoria-duel"
    for scenario, folder in (("pax-victoria-duel", copy), ("pax-victoria", copy / "pax-victoria")):
        old, new = system(folder).setting, system(scenario).setting
        assert new.house.budget >= old.house.budget
        for nation, pick in product(old.nations, old.picks):
            assert most_of(new, nation, pick) >= most_of(old, nation, pick), (nation, pick)
            assert price_of(new, nation, pick) <= price_of(old, nation, pick), (nation, pick)


def test_pg1_reserves_start_off_the_map():
    _, world = opened("southwold", "land-power")
    assert not [unit for unit in world.units.values() if unit.kind == "reserve"]


def test_pg8_a_nation_names_zones_beyond_its_own_ports():
    trial, _ = opened("southwold", "sea-power naming Regent Sea, Dawn Sea")
    assert trial.state.cabinets["southwold"].zones == ["regent-sea", "dawn-sea"]
    with pytest.raises(Refusal, match="your own ports"):
        opened("southwold", "sea-power naming bay-of-plenty, Dawn Sea")


@pytest.mark.parametrize(
    ("objective", "pieces", "times"),
    [
        ("homeland", [], 1),
        ("homeland", ["blue regular A5"], 0),
        ("largest-army", ["red reserve B4", "red reserve B3", "blue guards F4"], 1),
        ("largest-army", ["red regular B4", "blue guards F4"], 0),
        ("best-army", ["red guards B4", "red hq B3", "blue regular F4", "blue regular F3"], 1),
        ("best-army", ["red reserve B4", "red reserve B3", "blue guards F4"], 0),
        ("largest-navy", ["red raider alpha", "red cruiser alpha", "blue fleet beta"], 1),
        ("largest-navy", [], 0),
        ("best-navy", ["red fleet alpha 8", "blue fleet beta 7", "blue fleet beta 7"], 1),
        ("best-navy", ["red fleet alpha 6", "blue fleet beta 7"], 0),
        ("zones", ["red fleet gamma", "red fleet delta", "red fleet beta"], 2),
        ("crown-lands", ["red regular N3", "red regular N5"], 2),
        ("conquest", ["red regular G2", "red regular N3"], 1),
    ],
)
def test_pg8_objectives_are_scored_at_the_end(objective, pieces, times):
    war = War(*pieces, turns=1)
    war.cabinet().objectives, war.cabinet().zones = [objective], ["gamma", "delta"]
    points = war.system.scenario.house.points
    cities = points.city * len(war.world.cities("red"))
    assert war.turn().outcome.scores["red"] == cities + times * getattr(points, objective.replace("-", "_"))


def test_pg8_a_tie_goes_to_the_larger_army_or_is_a_draw():
    assert War("blue regular F4", turns=1).turn().outcome.winners == ("blue",)
    assert War(turns=1).turn().outcome.text.startswith("Red, Blue and Green draw")


def test_pg8_collapse_costs_points():
    war = War(turns=1)
    war.cabinet().fatigue = 60
    scores = war.turn().outcome.scores
    assert scores["blue"] - scores["red"] == war.system.scenario.house.points.collapse
