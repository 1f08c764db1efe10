"""What the house values are tuned to. Each figure in the docs comes from one of these questions."""

from fractions import Fraction
from itertools import pairwise

import pytest

import flagplot
from flagplot.kernel import Result
from flagplot.kernel.odds import sampled_odds
from flagplot.systems.warplan.calculators import read_force
from flagplot.systems.warplan.combat.battle import Battle, fight
from flagplot.systems.warplan.house import KINDS
from flagplot.systems.warplan.play.search import all_lookouts, detection
from tests.systems.warplan.staging import ATLANTIC, MEDITERRANEAN, Stage, house, off, theatre, where

FOUR = "battle,battle,cruiser,patrol"


def sampled(weapon, attackers, defenders, judge):
    battle = Battle(weapon, read_force(house(), attackers), read_force(house(), defenders))
    return sampled_odds(lambda chance: judge(battle, fight(chance, house(), battle)), samples=4000)


def convoy_loss(raiders, merchants, escorts, turn=1):
    odds = flagplot.odds("warplan-convoy", raiders=raiders, merchants=merchants, escorts=escorts, turn=turn)
    assert odds.exact
    return odds.mean_loss("merchants")


def test_a_patrol_group_beats_a_battle_group_sometimes_but_under_2_percent():
    odds = flagplot.odds("warplan-surface", attacker="patrol", defender="battle")
    assert odds.exact
    assert 0 < odds.outcomes["attacker-wins"] < Fraction(2, 100)


@pytest.mark.parametrize("fleet", [FOUR, "battle,cruiser,patrol,patrol", "4*cruiser", "4*battle", "4*patrol"])
def test_an_even_battle_of_four_usually_damages_both_and_sinks_at_most_one(fleet):
    def judge(battle, clash):
        both = clash.attackers != battle.attackers and clash.defenders != battle.defenders
        sunk = sum(not hull.strength for hull in clash.attackers + clash.defenders)
        return Result("usual" if both and sunk <= 1 else "other")

    assert sampled("guns", fleet, fleet, judge).interval("usual")[0] > 2 / 3


@pytest.mark.parametrize("kind", KINDS[:4])
def test_no_fleet_is_ever_wholly_safe(kind):
    """The weakest attacker can sink a sound group of any kind, and harm the best screened fleet."""
    assert (
        flagplot.odds("warplan-surface", attacker="patrol", defender=kind).losses["defending groups"][1] > 0
    )
    screened = flagplot.odds(
        "warplan-submarine", attacker="submarine/1", defender=f"{kind},8*patrol", weak="yes"
    )
    assert screened.losses["defender"][0] < 1


@pytest.mark.parametrize(("weapon", "attacker"), [("guns", "battle,cruiser"), ("torpedoes", "submarine")])
def test_a_screened_battle_group_takes_less_damage_than_one_alone(weapon, attacker):
    def judge(battle, clash):
        return Result("fought", (("battle", battle.defenders[0].strength - clash.defenders[0].strength),))

    alone, screened = (
        sampled(weapon, attacker, fleet, judge).mean_loss("battle") for fleet in ("battle", "battle,2*patrol")
    )
    assert screened < alone * 2 / 3


def test_a_fleet_is_found_at_least_80_percent_beside_an_enemy_coast_and_at_most_10_in_mid_atlantic(war):
    ports, atlas = theatre().ports(war.state, "allies"), theatre().atlas
    coast = {at for port in ports for land in atlas.districts[port] for at in atlas.grid.neighbours(land)}

    def found(at):
        return detection(theatre(), ports, [], [war.put("C", "cruiser", at)])

    assert min(found(at) for at in coast if at in atlas.waters) >= 80
    assert max(found(at) for at in atlas.grid.within(where("North Atlantic"), 8)) <= 10


@pytest.mark.parametrize(("merchants", "best"), [(30, 3), (60, 6), (100, 10), (200, 10)])
def test_convoy_losses_fall_with_each_escort_up_to_one_in_ten_or_ten_in_all(merchants, best):
    losses = [convoy_loss("submarine", merchants, escorts) for escorts in range(best + 3)]
    assert all(more > fewer for more, fewer in pairwise(losses[: best + 1]))
    assert len(set(losses[best:])) == 1


@pytest.mark.parametrize("turn", [1, 30])
@pytest.mark.parametrize("groups", [2, 3])
def test_spreading_pays_against_thin_escorts_and_concentrating_against_full(groups, turn):
    def spread_and_pack(escorts):
        return groups * convoy_loss("submarine", 60, escorts, turn), convoy_loss(
            f"{groups}*submarine", 60, escorts, turn
        )

    spread, pack = spread_and_pack(1)
    assert spread > pack
    spread, pack = spread_and_pack(6)
    assert pack > spread


def test_from_taranto_a_battle_group_can_move_and_attack_off_malta_but_not_from_trieste():
    def can_attack(port, target):
        war = Stage()
        war.put("B", "battle", port, "Italy")
        war.enemy("E", "patrol", target)
        for beside in theatre().atlas.by_sea(target):
            if war.sheet("axis").offer({"order": "move", "fleet": where(port), "to": beside}):
                war.do(f"move {port} to {beside}", f"attack {beside} {target}")
                return war.table.tallies["battles"] == 1
        return False

    for target in theatre().atlas.by_sea(where("Malta")):
        assert can_attack("Taranto", target)
        assert not can_attack("Trieste", target)


def test_wp9_fleets_close_together_in_mid_atlantic_find_each_other_at_most_10_percent(war):
    middle = where("North Atlantic")
    quarry = war.enemy("E", "cruiser", middle, seen=0)
    war.put("A", "carrier", off(middle, 1))
    war.put("C", "cruiser", off(middle, 3))
    lookouts = all_lookouts(theatre(), war.state, "axis")
    assert detection(theatre(), theatre().ports(war.state, "axis"), lookouts, [quarry]) <= 10


@pytest.mark.parametrize("name", [ATLANTIC, MEDITERRANEAN])
def test_taranto_lies_within_a_british_carriers_move_and_strike_and_trieste_does_not(name):
    def can_strike(port):
        war = Stage(name)
        atlas = war.theatre.atlas
        war.put("B", "battle", port, "Italy")
        war.do("end")
        war.put("A", "carrier", "Malta", "Britain")
        afloat = (at for at in atlas.reach(war.where("Malta"), 24) if at not in atlas.ports)
        nearest = war.theatre.nearest(war.where(port), afloat)
        war.do(f"move Malta to {nearest}")
        return war.sheet("allies").offer({"order": "attack", "fleet": nearest, "target": war.where(port)})

    assert can_strike("Taranto")
    assert not can_strike("Trieste")


@pytest.mark.parametrize(
    ("port", "country", "airfield", "enemy"),
    [("Malta", "Britain", "Gerbini", "Italy"), ("Tripoli", "Italy", "Luqa", "Britain")],
)
def test_wp18_two_unopposed_air_groups_put_a_garrison_on_short_supply_within_six_turns(
    war, port, country, airfield, enemy
):
    garrison = war.put("G", "troops", port, country, full=3)

    def least_rations():
        return min(war.next_turn() or garrison.rations for _ in range(6))

    assert least_rations() == house().ashore.rations
    war.put("W1", "air", airfield, enemy)
    war.put("W2", "air", airfield, enemy)
    assert least_rations() == 0


def test_wp16_a_battle_group_harms_submarines_inshore_and_they_are_weak_in_that_fight():
    hunt, duel = (
        flagplot.odds("warplan-surface", attacker="battle", defender=each) for each in ("submarine", "battle")
    )
    assert hunt.mean_loss("defender") > hunt.mean_loss("attacker") > 0
    assert hunt.mean_loss("attacker") < duel.mean_loss("attacker")
