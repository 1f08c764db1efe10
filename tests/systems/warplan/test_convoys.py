import pytest

from flagplot.systems.warplan.calculators import read_force
from flagplot.systems.warplan.combat.convoy import convoy_attack, cover, escorts_needed, guard
from flagplot.systems.warplan.play.trade import loads
from flagplot.testing.trial import Scripted, Trial
from tests.systems.warplan.staging import MEDITERRANEAN, Stage, house, ocean, system, theatre, where


def on(lane, step=0):
    track = theatre().tracks[lane]
    return track[len(track) // 2 + step]


def sail_convoys(war, sunk=2):
    """End both turns, with every attack meeting a convoy and doing no more than sink merchants."""
    for name, face in (("Meets a convoy", 1), ("Merchants sunk", sunk), ("Escorts", 0), ("Escort sunk", 100)):
        war.fix(name, face)
    war.next_turn()


def test_wp21_resources_move_by_themselves_and_lanes_feed_lanes(war):
    before = war.state.economies["Britain"].production
    war.next_turn()
    lanes = {key: lane.merchants for key, lane in theatre().lanes_of("allies").items()}
    assert war.state.traffic["halifax"].carried == lanes["halifax"] + lanes["caribbean"]
    gained = theatre().countries["Britain"].income + sum(lanes.values()) * house().convoys.cargo // 100
    assert war.state.economies["Britain"].production == before + gained


def test_wp21_what_is_sunk_on_a_feeder_never_reaches_the_next_lane(war):
    war.put("U", "submarine", on("caribbean", -5))
    merchants = war.pool("Britain", "merchants")
    sail_convoys(war)
    assert war.state.traffic["halifax"].carried == theatre().full_load["halifax"] - 2
    assert war.pool("Britain", "merchants") == merchants - 2
    assert war.state.sinkings["axis"] == 2 * house().merchant_points


def test_wp21_too_few_merchants_carry_less(war):
    war.state.economies["Germany"].pools["merchants"] = 15
    assert loads(theatre(), war.state, "Germany") == {"iron-ore": 10, "baltic": 5}


def test_wp21_a_lane_is_shut_while_the_enemy_holds_a_port_on_it(war):
    war.state.holders[where("Gibraltar")] = "Italy"
    assert set(loads(theatre(), war.state, "Britain")) == {"halifax", "caribbean"}


@pytest.mark.parametrize("kind", ["submarine", "cruiser"])
def test_wp21_wp10_raiders_in_raid_mode_prey_on_the_lane_they_are_on(war, kind):
    war.put("On", kind, on("halifax"), raid=True)
    war.put("Off", kind, ocean(), raid=True)
    sail_convoys(war)
    assert war.state.tolls["halifax"].last == 2
    assert list(war.view("allies").contacts) == [on("halifax")]


def test_wp21_wp22_players_assign_any_number_of_escorts_from_the_pool(war):
    war.state.economies["Germany"].pools["escorts"] = 30
    war.do("escort baltic 28")
    assert war.state.traffic["baltic"].escorts == 28
    assert war.refusal("escort iron ore 3") == "Escorts in all: 3 is not between 0 and 2. (WP21)"
    assert "is the enemy's" in war.refusal("escort halifax 0")


def test_wp22_cover_is_best_at_ten_merchants_to_an_escort():
    assert [cover(60, escorts) for escorts in (0, 3, 6, 7)] == [0, 50, 100, 100]


def test_wp22_up_to_ten_escorts_meet_each_attack_however_many_there_are(war):
    war.state.economies["Britain"].pools.update(escorts=40, merchants=1000)
    war.state.traffic["halifax"].escorts = 25
    for step in range(3):
        war.put(f"U{step}", "submarine", on("halifax", 2 * step))
    sail_convoys(war, sunk=0)
    shots = [
        int(roll.outcome.split()[2]) for roll in war.rolls("Convoy battle") if roll.call.name == "Escorts"
    ]
    assert sum(shots) == 3 * theatre().full_load["halifax"] // 10
    assert (escorts_needed(300), cover(300, 10), cover(300, 25)) == (10, 33, 33)


def test_wp22_no_more_than_ten_escorts_fire_on_a_raider_however_large_the_convoy():
    class Watching(Scripted):
        def draw(self, draw):
            if draw.name == "Escorts":
                shots.append(max(draw.die.faces))
            return draw.by_face[draw.die.faces[0]]

    shots = []
    convoy_attack(Watching(), house(), read_force(house(), "submarine"), 300, 25, 1)
    assert sum(shots) == 10


def test_wp22_escorts_improve_as_the_war_goes_on():
    assert guard(house(), 1) < guard(house(), 15) < guard(house(), 30)


def test_wp22_britain_starts_with_too_few_escorts_to_cover_every_lane():
    state = Trial(system()).state
    needed = sum(load / 10 for load in loads(theatre(), state, "Britain").values())
    assert state.economies["Britain"].pools["escorts"] < needed


def test_wp21_the_fall_of_malta_shuts_no_lane_in_the_mediterranean():
    war = Stage(MEDITERRANEAN)
    war.override("cede", "Malta Italy")
    assert war.theatre.control(war.state).open_lanes == set(war.theatre.lanes)
