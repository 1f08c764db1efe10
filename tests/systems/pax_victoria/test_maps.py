import shutil
from collections import Counter
from itertools import combinations, pairwise

import pytest

from flagplot.files import BadFile, load_scenario
from flagplot.geography import flood
from flagplot.systems.pax_victoria.land.supply import supplied
from flagplot.systems.pax_victoria.world import World
from flagplot.testing import Trial
from tests.systems.pax_victoria.games import STRIP, system

SHIPPED = ["pax-victoria", "pax-victoria-duel"]


@pytest.fixture
def setting():
    return system("pax-victoria").setting


@pytest.mark.parametrize("scenario", SHIPPED)
def test_pw1_the_map_has_every_feature(scenario):
    board = system(scenario).setting.board
    assert set(board.terrain.values()) == {"clear", "mountain", "city", "beach"}
    assert board.rivers
    assert board.railways({})
    assert 4 * sum(len(zones) > 1 for zones in board.port_zones.values()) >= len(board.ports)


def test_pw1_a_port_on_the_line_between_two_zones_serves_both():
    trial = Trial(system("pax-victoria"))
    trial.finish_batch()
    trial.override("move", "harland fleet-1 to farpoint")
    step = trial.sheet("harland").step({"order": "sail", "ship": "fleet-1"})
    assert {choice.value for choice in step.fields[-1].choices} == {"farpoint", "king-s-strait", "whale-road"}


def test_pw2_three_cities_each_and_four_for_midland(setting):
    cities = {nation: len(setting.board.cities_of(nation)) for nation in setting.nations}
    assert cities == dict.fromkeys(setting.nations, 3) | {"midland": 4}


def test_pw2_midland_has_the_only_good_railway_and_lumbria_none(setting):
    board = setting.board
    track = Counter(board.homeland[at] for at in board.railways({}))
    others = set(setting.nations) - {"midland", "lumbria"}
    assert track["lumbria"] == 0
    assert all(0 < track[nation] < 0.7 * track["midland"] for nation in others)
    assert all(
        2 * setting.nations[nation].rail_moves <= setting.nations["midland"].rail_moves for nation in others
    )


def test_pw2_midland_has_three_seas_with_no_quick_way_between(setting):
    board = setting.board
    ports = [port for port, city in board.ports.items() if board.homeland[city.hex] == "midland"]
    assert len(ports) == 3
    for one, other in combinations(ports, 2):
        assert min(board.sailing[one][zone] for zone in board.port_zones[other]) >= 6


@pytest.mark.parametrize("scenario", SHIPPED)
def test_pw3_the_crown_lands_are_unowned_and_two_or_three_zones_from_everyone(scenario):
    setting = system(scenario).setting
    board = setting.board
    world = World(setting, Trial(system(scenario)).state.position)
    assert {world.owner[at] for at, region in board.region.items() if region == "crown-lands"} == {""}
    # Two steps cross three zones, so the rule holds whichever is counted.
    assert {min(board.to_crown[port] for port in world.ports(nation)) for nation in setting.nations} == {2}


def test_pw4_eight_nations_27_zones_more_fleets_than_zones_and_eight_turns(setting):
    assert (len(setting.nations), len(setting.board.zones), setting.house.turns) == (8, 27, 8)
    assert sum(nation.fleets for nation in setting.nations.values()) > 27


def test_pw4_the_duel_is_two_nations_on_a_small_map(setting):
    duel = system("pax-victoria-duel").setting
    assert len(duel.nations) == 2
    assert len(duel.board.region) < len(setting.board.region) / 5
    assert duel.house.turns < setting.house.turns


@pytest.mark.parametrize("scenario", SHIPPED)
def test_every_hex_is_drawn_on_its_own_side_of_the_coast(scenario):
    board, backdrop = system(scenario).setting.board, system(scenario).backdrop("world")
    [land] = [mark for mark in backdrop.marks if getattr(mark, "fill", "") == "land"]
    edges = [edge for ring in land.rings for edge in pairwise(ring)]
    for at, region in board.region.items():
        if board.marks[at] != "o" and any(board.region[near] != region for near in board.grid.neighbours(at)):
            x, y = board.grid.centre(at)
            crossings = sum(
                x < a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in edges if (b > y) != (d > y)
            )
            assert crossings % 2 == (region not in board.zones), at


@pytest.mark.parametrize("scenario", SHIPPED)
@pytest.mark.parametrize("plan", ["balanced", "land-power", "sea-power", "trading-nation"])
def test_every_nation_starts_in_one_piece_in_supply_and_unblockaded(scenario, plan):
    trial = Trial(system(scenario))
    for nation in trial.system.sides():
        trial.order(nation, plan)
    world = World(trial.system.setting, trial.state.position)
    for nation in world.names:
        home = {at for at, whose in world.owner.items() if whose == nation}
        assert home == set(flood([min(home)], lambda at, home=home: home & set(world.board.beside[at])))
        assert {unit.at for unit in world.army(nation)} <= supplied(world, nation)
    trial.finish_batch()
    trial.finish_batch()
    assert not trial.table.tallies["blockades"] + trial.table.tallies["steps lost to hunger"]


@pytest.mark.parametrize(
    ("file", "old", "new", "why"),
    [
        (
            "map",
            "d d\n   R R R R B B B B G G G G d d",
            "d d\n   R R R R B B B B G G G G d",
            "Row 2 has 13 hexes",
        ),
        ("map", "a a a a b", "a a a z b", "D1 has the key “z”"),
        ("map", ". . . . ^", ". . . . ~", "E6 is marked “~”"),
        ("map", ". . . . ^", ". . . . b", "beach at E6"),
        ("map", 'name = "Beta"', 'name = "Alpha"', "used twice"),
        ("map", 'box = "F1"', 'box = "A1"', "A1 is not in the Beta"),
        ("map", 'hex = "A5"', 'hex = "A1"', "not on open land"),
        ("map", 'hex = "B2"', 'hex = "B3"', "does not touch the sea"),
        ("map", "A5 B5 C5", "A5 C5", "A5 and C5 are not neighbours"),
        ("map", "D2/E3", "D2/E6", "not a side"),
        ("scenario", '["Redport"]', '["Redprot"]', "Did you mean Redport"),
        ("scenario", '["Red"]', '["Rad"]', "no other nation"),
        (
            "scenario",
            "forces = []",
            'forces = [{nation = "Red", kind = "guards", at = "A1"}]',
            "not a land hex",
        ),
        (
            "scenario",
            "forces = []",
            'forces = [{nation = "Red", kind = "raider", at = "Blueport"}]',
            "not a port of",
        ),
        (
            "scenario",
            "forces = []",
            'forces = [{nation = "Red", kind = "raider", at = "Alfa"}]',
            "Did you mean Alpha",
        ),
        (
            "scenario",
            "forces = []",
            'forces = [{nation = "Red", kind = "hq", at = "A4", pick = "gards"}]',
            "no pick",
        ),
        ("map", 'hex = "B2", port = true', 'hex = "B2", port = true, capital = true', "Red has two capitals"),
        ("scenario", "set-values = [1, 3, 6, 10, 15]", "set-values = [1]", "each size of set"),
    ],
)
def test_mistakes_of_meaning_are_named(tmp_path, file, old, new, why):
    path = shutil.copytree(STRIP, tmp_path / "strip") / f"{file}.toml"
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(BadFile, match=why):
        load_scenario(path.parent)


def test_hexes_may_be_written_in_small_letters(tmp_path):
    path = shutil.copytree(STRIP, tmp_path / "strip") / "map.toml"
    text = path.read_text("utf-8")
    for hexes in ('"B1"', '"A5"', "A5 B5 C5", "D2/E3"):
        text = text.replace(hexes, hexes.lower())
    path.write_text(text, "utf-8")
    assert load_scenario(path.parent).scenario.map == system().scenario.map


def test_a_zone_cut_off_from_the_rest_is_a_mistake(tmp_path):
    path = shutil.copytree(STRIP, tmp_path / "strip") / "map.toml"
    text = path.read_text("utf-8").replace("a a a a b", "a a a R b").replace("~ ~ ~ ~ ~", "~ ~ ~ . ~", 1)
    path.write_text(text, "utf-8")
    with pytest.raises(BadFile, match="No ship can reach the Alpha"):
        load_scenario(path.parent)
