"""The conformance suite checks that imagined wars fit the view. These check that they are sensible."""

from random import Random

import pytest

import flagplot
from flagplot.kernel.search import Search
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.expert.offensive import war_on_land
from flagplot.systems.warplan.play.search import plot
from flagplot.systems.warplan.state import ROUGH, fleet_at
from flagplot.testing import Trial
from tests.systems.warplan.staging import (
    ATLANTIC,
    BLACK_MAY,
    MEDITERRANEAN,
    SOLOMONS,
    WHOLE_WAR,
    Stage,
    ocean,
    system,
)


def imagined(war, seed=0):
    return war.system.expert().imagine(war.view("axis"), war.requests[0], Random(seed))


def test_wp4_at_the_start_it_imagines_the_enemys_order_of_battle():
    war = Trial(system(MEDITERRANEAN))
    assert imagined(war).groups.keys() == war.state.groups.keys()


def test_wp9_it_believes_a_full_list_and_guesses_at_a_rough_contact(war):
    war.enemy("Hood", "battle", ocean(), strength=2)
    for number in range(4):
        war.enemy(f"E{number}", "cruiser", ocean(3), seen=ROUGH)
    for seed in range(5):
        state = imagined(war, seed)
        assert [(each.name, each.strength) for each in fleet_at(state, ocean())] == [("Hood", 2)]
        # WP9.3: a medium force has three to five groups.
        assert 3 <= len(fleet_at(state, ocean(3))) <= 5


def test_wp3_it_leaves_out_as_many_points_of_ships_as_it_has_sunk():
    war = Trial(system(MEDITERRANEAN))

    def afloat():
        groups = imagined(war).groups.values()
        return sum(war.system.theatre.house.rating(each).points for each in groups if each.side == "allies")

    war.state.contacts["axis"] = {}
    before = afloat()
    war.state.sinkings["axis"] = 40
    assert 32 < before - afloat() <= 40


def test_a_hint_says_why():
    war = Stage()
    war.put("B", "battle", ocean())
    war.enemy("E", "patrol", ocean(1), strength=1)
    sheet = war.sheet("axis")
    assert "enemy is in range" in Search(war.system.expert(), sheet, Random(0), 0).write()
    assert sheet.lines[0].draft["order"] == "attack"


def play_turn(war):
    """The orders of one turn of the expert's first plan."""
    side, drafts = war.requests[0].seat, []
    while war.requests[0].seat == side:
        sheet = war.sheet(side)
        Search(war.system.expert(), sheet, Random(0), 0).write()
        drafts += [line.draft for line in sheet.lines]
        war.order(side, *(line.draft for line in sheet.lines))
    return drafts


def test_wp19_troops_from_two_ports_meet_off_the_prize_and_land_together():
    war = Trial(system(MEDITERRANEAN))
    war.state.economies["Italy"].pools["landing-craft"] = 8
    war.fix("Carries the hex", 1)
    play_turn(war)
    malta = war.system.theatre.port_hex["Malta"]
    assert {war.state.troops[key].hex for key in ("friuli", "livorno")} == {malta}


def test_wp19_it_saves_its_landing_craft_until_there_are_enough_for_the_prize():
    war = Trial(system(MEDITERRANEAN))
    war.state.economies["Italy"].pools["landing-craft"] = 4
    drafts = play_turn(war)
    assert not any(draft.get("troops") for draft in drafts)
    assert any(draft.get("new") == "landing-craft" for draft in drafts)


def raided(place):
    """Black May with the Allies to move, and a pack that they have seen."""
    war = Stage(BLACK_MAY)
    war.do("end")
    pack = [war.put(f"U{number}", "submarine", place) for number in range(3)]
    plot(war.theatre, war.state, "allies", pack[0].hex, pack, ROUGH)
    return war


def test_wp22_it_gives_full_cover_to_the_lane_that_has_a_pack_on_it():
    war = raided("Cape Verde Basin")
    war.state.economies["Britain"].pools["escorts"] = 4
    for key, traffic in war.state.traffic.items():
        traffic.escorts = 4 if key == "north-atlantic" else 0
    play_turn(war)
    # WP22: one escort to ten of the lane's 40 merchant points.
    assert war.state.traffic["freetown"].escorts == 4


def test_wp21_it_flies_idle_aircraft_to_where_they_cover_a_pack():
    war = raided("Gulf of Mexico")
    wing = war.put("Coastal", "air", war.theatre.airfield_hex["Gander"], "Britain")
    play_turn(war)
    wing = war.state.wings[wing.key]
    assert apart(wing.hex, war.where("Gulf of Mexico")) <= war.theatre.flying_range(wing)


def test_wp3_it_puts_a_project_aside_for_one_that_lets_lanes_be_escorted():
    war = Stage(WHOLE_WAR)
    war.state.phase = 2 * (war.theatre.research["coastal-convoys"].opens - 1)
    war.do("end")
    war.state.economies["Britain"].project = "flying-boats"
    play_turn(war)
    assert war.state.economies["Britain"].project == "coastal-convoys"


def test_only_the_solomons_are_fought_for_by_land():
    names = (ATLANTIC, MEDITERRANEAN, WHOLE_WAR, SOLOMONS)
    assert [name for name in names if war_on_land(system(name).theatre)] == [SOLOMONS]


@pytest.mark.long
def test_the_expert_beats_the_standard_bot_in_70_percent_of_the_mediterraneans_games():
    wins = [
        flagplot.simulate(MEDITERRANEAN, 30, seed="sirte", bots={side: "expert"}, workers=0).wins[side]
        for side in ("axis", "allies")
    ]
    assert sum(wins) >= 0.7 * 60
