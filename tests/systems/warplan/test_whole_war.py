"""What the Battle of the Atlantic adds: research, air cover, imports, and the dates of the war."""

import pytest

from flagplot.systems.warplan.advances import Advances
from flagplot.systems.warplan.combat.convoy import Edge, hitting_back, meeting_chance, sinking_chance
from flagplot.systems.warplan.play.yards import on_offer
from tests.systems.warplan.staging import (
    ATLANTIC,
    BLACK_MAY,
    MEDITERRANEAN,
    SOLOMONS,
    WHOLE_WAR,
    Stage,
    system,
)


@pytest.fixture
def war():
    return Stage(WHOLE_WAR)


def go_to(war, turn):
    war.state.phase = 2 * (turn - 2)
    war.next_turn()


def test_wp3_research_is_paid_for_each_turn_and_takes_effect_when_done(war):
    germany, project = war.state.economies["Germany"], war.theatre.research["reliable-torpedoes"]
    before = germany.production
    war.do("research Reliable torpedoes")
    for _ in range(project.turns - 1):
        war.next_turn()
    assert not germany.known
    war.next_turn()
    assert war.theatre.advances(war.state, "Germany").hit == project.hit
    assert germany.production == before + project.turns * (
        war.theatre.countries["Germany"].income - project.cost
    )
    assert b"torpedoes" not in repr(war.view("allies")).encode()


def test_wp3_a_project_waits_for_its_date_and_for_the_one_before(war):
    assert "cannot begin until" in war.refusal("research Triton cipher")
    go_to(war, war.theatre.research["triton-cipher"].opens)
    assert "comes after Wolf packs" in war.refusal("research Triton cipher")
    assert "needs research: Electric boats" in war.refusal("build electric-submarine")


def test_wp3_research_lengthens_the_range_of_air_groups_old_and_new(war):
    old = war.enemy("Old", "air", "Wick")
    war.state.economies["Britain"].progress["flying-boats"] = war.theatre.research["flying-boats"].turns - 1
    war.do("end", "research Flying boats", "end")
    further = war.theatre.house.combat.airfield_range + war.theatre.research["flying-boats"].air_range
    assert (old.range, war.enemy("New", "air", "Wick").range) == (further, further)


@pytest.mark.parametrize("name", [ATLANTIC, MEDITERRANEAN, WHOLE_WAR, BLACK_MAY, SOLOMONS])
def test_wp3_nothing_on_offer_takes_longer_than_the_game_has_left(name):
    war = Stage(name)
    house = war.theatre.house
    for left in (house.turns - 1, 5, 2, 0):
        war.state.phase = 2 * (house.turns - left - 1)
        offered = [
            ware for country in war.state.economies for ware in on_offer(war.theatre, war.state, country)
        ]
        assert all(house.price(ware).turns <= left for ware in offered)
        assert offered or left < house.turns - 1


def test_wp21_wp22_each_advance_moves_the_chance_that_it_names():
    house = system(WHOLE_WAR).scenario.house
    usual = house.convoys.find
    assert meeting_chance(house, 100, 100) == usual
    assert meeting_chance(house, 100, 100, Edge(Advances(find=50))) == usual * 3 // 2
    assert meeting_chance(house, 100, 100, Edge(Advances(find=20), Advances(evasion=70))) == usual // 2
    assert meeting_chance(house, 100, 100, Edge(air_cover=True)) < usual < meeting_chance(house, 100, 0)
    assert sinking_chance(house, 100, 1, 1, Edge(defence=Advances(guard=20))) < sinking_chance(
        house, 100, 1, 1
    )
    armed = Advances(escort_hit=20)
    assert hitting_back(house, 1) < hitting_back(house, 1, Edge(Advances(stealth=30), armed))
    assert hitting_back(house, 1, Edge(Advances(stealth=30), armed)) < hitting_back(
        house, 1, Edge(defence=armed)
    )


def test_wp21_each_further_group_on_a_lane_makes_convoys_harder_for_all_to_meet(war):
    house, track = war.theatre.house, war.theatre.tracks["north-atlantic"]
    alone = meeting_chance(house, 90, 100)
    among_three = alone * 100 // (100 + 2 * house.convoys.crowding)
    assert among_three < alone
    war.state.traffic["north-atlantic"].escorts = 9
    war.state.economies["Britain"].pools["escorts"] = 20
    for name, at in (("U", track[20]), ("V", track[20]), ("W", track[25]), ("Other", "Canary Basin")):
        war.put(name, "submarine", at)
    for face, met in ((among_three + 1, False), (among_three, True)):
        war.fix("Meets a convoy", face)
        war.next_turn()
        assert bool(war.state.tolls["north-atlantic"].turn) == met


def test_wp21_a_crowd_costs_nothing_unless_the_scenario_says_so():
    house = system(ATLANTIC).scenario.house
    assert meeting_chance(house, 90, 100, Edge(crowd=9)) == meeting_chance(house, 90, 100)


@pytest.mark.parametrize(
    ("hexes_beyond", "flown", "hit"), [(0, False, True), (1, False, False), (0, True, False)]
)
def test_wp16_aircraft_that_have_not_flown_patrol_as_far_as_they_reach(war, hexes_beyond, flown, hit):
    wing = war.enemy("Wing", "air", "Ballykelly")
    at = wing.hex
    for step in range(war.theatre.house.combat.airfield_range + hexes_beyond):
        at = war.theatre.atlas.grid.step(at, 5 if step < 3 else 0)
    boat = war.put("U", "submarine", at)
    war.fix("Air patrols", 1)
    war.fix("Damage", 100)
    war.fix("Meets a convoy", 100)
    war.do("end")
    wing.ready = not flown
    war.do("end")
    assert (boat.strength < war.theatre.house.groups.submarine.strength) == hit


def test_wp21_a_shortfall_comes_out_of_the_reserves_and_the_war_is_lost_when_they_are_gone(war):
    britain = war.theatre.countries["Britain"]
    war.state.economies["Britain"].pools["merchants"] = 75
    war.next_turn()
    assert war.state.reserves["Britain"] == britain.reserves - (britain.needs - 75)
    war.state.reserves["Britain"], war.state.sinkings["allies"] = 1, 999
    war.next_turn()
    assert (war.outcome.winners, war.outcome.turns) == (("axis",), 2)


def test_wp3_wp22_the_united_states_brings_ports_ships_and_a_coast_that_has_no_convoys(war):
    merchants = war.pool("Britain", "merchants")
    assert "american-coast" not in war.theatre.control(war.state).open_lanes
    go_to(war, 61)
    assert war.theatre.day(61) == "19 December 1941"
    assert war.theatre.holder(war.state, war.where("New York")) == "allies"
    assert "american-coast" in war.theatre.control(war.state).open_lanes
    assert war.pool("Britain", "merchants") > merchants
    war.do("end", "escort Gibraltar 0")
    assert "researched Coastal convoys" in war.refusal("escort American coast 1")
