from random import Random

import pytest
from msgspec.structs import replace

import flagplot
from flagplot.systems.pax_victoria.home.economy import trades_in
from flagplot.systems.pax_victoria.orders import Attack, Declare, Move, Sail, Sign
from flagplot.systems.pax_victoria.scenario import Force
from flagplot.systems.pax_victoria.state import Treaty
from flagplot.systems.pax_victoria.world import World
from flagplot.testing import Trial
from tests.systems.pax_victoria.games import War, system


def orders(war, kind, nation="red"):
    sheet = war.sheet(nation)
    war.system.bot().play(sheet, Random(1))
    return [order for order in sheet.orders if isinstance(order, kind)]


def test_the_bot_masses_an_attack_and_shuns_a_hopeless_one():
    [attack] = orders(War("red regular D4", "red regular D3", "blue regular E4"), Attack)
    assert len(attack.units) == 2
    assert not orders(War("red reserve D4 half", "blue regular E4"), Attack)


def test_the_bot_brings_three_units_and_its_guns_against_a_city():
    war = War(
        "red regular G6",
        "red regular H5",
        "red guards G5",
        "red hq F5",
        "red artillery F6",
        "red hq E5",
        "red hq D5",
        "blue regular H6",
    )
    [attack] = orders(war, Attack)
    assert {"red/regular-1", "red/regular-2", "red/artillery-1"} <= set(attack.units)


def test_the_bot_does_not_throw_a_unit_at_a_city_that_none_would_be_left_to_enter():
    war = War("red regular G6 half", "red hq F5", "red hq E5", "red hq D5", "blue regular H6 half")
    assert not orders(war, Attack)


def test_the_bot_closes_round_an_enemy_that_is_already_engaged():
    war = War("red regular D4", "red regular C3", "blue guards E4")
    assert [move.to for move in orders(war, Move) if move.unit == "red/regular-2"] == ["D3"]


def test_the_bot_lands_troops_and_storms_a_beach():
    navy = [f"red fleet {zone}" for zone in ("alpha", "beta", "gamma", "delta")]
    [move] = orders(War("red regular B2", *navy), Move)
    assert (move.by, move.to in ("N3", "N5")) == ("sea", True)
    colony = ["red fortress N3", "red fortress N5"]
    [attack] = orders(War("red guards B2", "red regular C2", "blue reserve F2 half", *colony, *navy), Attack)
    assert (attack.hex, bool(attack.landing)) == ("F2", True)


def pact(war, *signed):
    war.state.treaties.append(Treaty("No war between us before turn 9.", ("blue", "green"), False, 1, signed))
    return war


def test_the_bot_proposes_and_signs_a_pact_to_guard_its_back():
    [proposal] = orders(War("red regular D4"), Sign, "blue")
    assert proposal.treaty.parties == ("blue", "green")
    [signature] = orders(pact(War(), "green"), Sign, "blue")
    assert signature.treaty.signed == ("green",)


def test_the_bot_keeps_a_pact_until_the_other_party_leads_without_fighting():
    war = pact(War("blue regular H4", "green guards J4", "green guards J5"), "green", "blue")
    war.state.turn, war.power("green").land_victories = 4, 1
    assert Declare("war", "green") not in orders(war, Declare, "blue")
    war.power("green").land_victories = 0
    assert Declare("war", "green") in orders(war, Declare, "blue")


def test_the_bot_orders_a_navy_as_large_as_the_limits_allow():
    forces = [
        {"nation": "Red", "kind": kind, "at": "Alpha"} for kind in ("raider", "mership", "cruiser")
    ] * 3300
    scenario = system().scenario
    trial = Trial(type(system())(replace(scenario, forces=[Force(**each) for each in forces])))
    trial.play_until(lambda state: state.turn == 2, trial.system.bot())
    assert len(trial.state.position.ships) > 9900
    assert any(ship.kind == "mership" and ship.at != "alpha" for ship in trial.state.position.ships.values())


def test_the_expert_takes_the_strongest_fleets_and_objectives_that_suit():
    trial = Trial(system("pax-victoria-duel"))
    chosen = {}
    for nation in ("wexmoor", "harland"):
        sheet = trial.sheet(nation)
        trial.system.expert().play(sheet, Random(1))
        [chosen[nation]] = sheet.orders
    assert [each.picks["armour"] for each in chosen.values()] == [3, 3]
    assert chosen["wexmoor"].picks["fleets"] == 3
    assert ["largest-navy" in each.objectives for each in chosen.values()] == [True, False]
    assert ["conquest" in each.objectives for each in chosen.values()] == [False, True]


def test_among_eight_the_expert_sends_each_mership_to_a_market_of_its_own():
    trial = Trial(system("pax-victoria"))
    trial.finish_batch()
    sheet, world = trial.sheet("harland"), World(trial.system.setting, trial.state.position)
    trial.system.expert().plans(sheet.view, sheet.request, Random(1))[0].bot.play(sheet, Random(1))
    voyages = [order for order in sheet.orders if isinstance(order, Sail)]
    zones = [order.to for order in voyages for ship in (order.ship, *order.company) if "mership" in ship]
    assert len(set(zones)) == len(zones) >= 3
    assert all(trades_in(world, "harland", zone) for zone in zones)


def test_on_the_last_turn_the_expert_spends_a_unit_for_the_chance_of_a_point():
    war = War("red guards D4 half", "blue guards E4", turns=1, **{"points.land-victory": 4})
    sheet = war.sheet("red")
    war.system.expert().plans(sheet.view, sheet.request, Random(1))[0].bot.play(sheet, Random(1))
    assert [order.hex for order in sheet.orders if isinstance(order, Attack)] == ["E4"]
    assert not orders(war, Attack)


def test_the_bot_goes_back_into_supply():
    [move] = orders(War("red regular D6"), Move)
    assert move.to in ("C6", "D5")


def test_the_bot_trades_and_blockades():
    war = War("red mership redport", "red fleet redport", "red naval-hq alpha", "blue naval-hq beta")
    war.cabinet().objectives = ["conquest"]
    war.put("red naval-hq beta")
    assert {order.ship: order.to for order in orders(war, Sail) if "hq" not in order.ship} == {
        "red/mership-1": "gamma",
        "red/fleet-1": "beta",
    }


@pytest.mark.parametrize("games", [4, pytest.param(200, marks=pytest.mark.long)])
@pytest.mark.parametrize(("standard", "random"), [("wexmoor", "harland"), ("harland", "wexmoor")])
def test_standard_beats_random(games, standard, random):
    study = flagplot.simulate("pax-victoria-duel", games, seed="bots", bots={random: "random"}, workers=0)
    assert not study.crashed
    assert study.wins[standard] >= 0.85 * games


def test_a_few_full_games_have_everything_that_should_happen():
    study = flagplot.simulate("pax-victoria", 2, seed="balance", workers=0)
    assert not study.crashed
    events = [
        "zones taken",
        "blockades",
        "trade cards",
        "cities taken",
        "treaties",
        "landings",
        "Crown convoys",
    ]
    assert [event for event in events if f"{event} a game" not in study.means] == []
