import pytest
from msgspec.structs import replace

from flagplot.systems.war_1898.play.coal import colliers_needed
from flagplot.systems.war_1898.scenario import Listing
from flagplot.systems.war_1898.system import War1898
from tests.systems.war_1898.staging import SPAIN, US, Staged, system


@pytest.mark.parametrize(
    ("ships", "up", "down"), [(1, 1, 1), (4, 1, 1), (5, 1, 1), (6, 2, 1), (9, 2, 1), (10, 2, 2), (11, 3, 2)]
)
def test_sa4_a_collier_for_every_five_ships_by_either_ruling(ships, up, down):
    for reading, needed in (("round-up", up), ("round-down", down)):
        world = system(colliers=reading).world
        fleet = [world.launch("", Listing("", US, code)) for code in ["C"] * ships + ["COLLIER"] * 3]
        assert colliers_needed(world, fleet) == needed


def test_sa4_too_few_colliers_are_refused_with_what_is_short():
    war = Staged("sampson")
    war.put("sampson", "new-york")
    assert war.offer("sail sampson to spain") == (
        "The passage from New York to Spanish Approaches needs 2 colliers, and the fleet has 1. (SA4)"
    )
    lenient = Staged("sampson", colliers="round-down")
    lenient.put("sampson", "new-york")
    assert lenient.offer("sail sampson to spain").order.route == ["spain"]


def test_sa4_an_ocean_passage_needs_full_bunkers():
    war = Staged("camara")
    fleet = war.put("camara", "spain")
    for ship in fleet.ships:
        ship.cargo = 0
    fleet.ships[0].coal -= 5
    refusal = war.offer("sail camara to philippines via spain", SPAIN)
    assert "needs full bunkers, and the fleet would be 5/12 of a box short. (SA4)" in refusal
    assert war.offer("sail camara to philippines", SPAIN).order.route == ["cadiz", "philippines"]


def test_sa4_a_fleet_in_port_fills_up_before_it_sails():
    war = Staged("cervera")
    war.ship("cervera", "AC01").coal -= 24
    war.give("sail cervera to puerto-rico", side=SPAIN, turns=3)
    assert war.fleet("cervera").voyage.sailed == 2


@pytest.mark.parametrize(("roll", "boxes"), [(1, 2), (2, 2), (3, 3), (4, 3), (5, 4), (6, 4)])
def test_sa4_one_roll_sets_the_whole_fleets_coal(roll, boxes):
    war = Staged("cervera")
    war.fix("Passage", 1)
    war.fix("Coal left", roll)
    war.give("sail cervera to puerto-rico", side=SPAIN, turns=73)
    assert {ship.coal for ship in war.fleet("cervera").ships} == {12 * boxes}
    assert len(war.rolls("Coal at landfall")) == 1


def test_sa4_no_ship_arrives_with_more_than_it_holds(monkeypatch):
    war = Staged("cervera")
    monkeypatch.setitem(war.system.world.bunkers, "spain FDD", 36)
    for ship in war.fleet("cervera").ships[-3:]:
        ship.coal = 36
    war.fix("Passage", 1)
    war.fix("Coal left", 6)
    war.give("sail cervera to puerto-rico", side=SPAIN, turns=73)
    assert (war.ship("cervera", "FDD-1").coal, war.ship("cervera", "AC01").coal) == (36, 48)


def test_sa4_only_the_first_passage_of_cervera_and_oregon_is_exempt():
    war = Staged("cervera", "oregon")
    war.give("sail cervera to san-juan", side=SPAIN, turns=80)
    assert "needs 2 colliers, and the fleet has none" in war.offer("sail cervera to cadiz", SPAIN)
    war.play_until(lambda _: not war.fleet("oregon").voyage)
    assert "needs 1 collier, and the fleet has none" in war.offer("sail oregon to spain")


@pytest.mark.parametrize(("reading", "cargo"), [("spent", 0), ("kept", 48 * 12)])
def test_sa4_the_colliers_cargo_is_spent_or_kept_on_the_ocean(reading, cargo):
    war = Staged("schley", collier_cargo=reading)
    war.put("schley", "new-york")
    war.give("sail schley to spain")
    war.play_until(lambda _: not war.fleet("schley").voyage)
    assert war.ship("schley", "collier-2").cargo == cargo


def without_gibraltar(**settings):
    """With no port to put in at, a fleet short of coal can only stop."""
    scenario = system(**settings).scenario
    stations = [replace(each, kind="sea") if each.id == "gibraltar" else each for each in scenario.stations]
    return War1898(replace(scenario, stations=stations))


@pytest.mark.parametrize(("roll", "reached"), [(1, False), (6, True)])
def test_sa4_an_order_that_a_bad_landfall_would_defeat_is_accepted_and_may_fail_in_play(roll, reached):
    war = Staged("schley", collier_holds=0, rules=without_gibraltar)
    war.put("schley", "new-york")
    war.fix("Coal left", roll)
    assert "After a bad passage" in str(war.offer("sail schley to cape-verde").shown)
    war.give("sail schley to cape-verde", turns=150)
    assert ("Schley reaches Cape Verde" in war.log(US)) is reached
    assert ("Schley stops at Spanish Approaches" in war.log(US)) is not reached


def test_sa6_a_ship_at_sea_burns_a_twelfth_a_turn_and_one_in_port_coals_a_box():
    war = Staged("northern-patrol", "western-patrol")
    in_port, at_sea = (
        war.put("northern-patrol", "new-york", coal=30),
        war.put("western-patrol", "cayman", coal=60),
    )
    war.advance(5)
    assert (in_port.ships[0].coal, at_sea.ships[0].coal) == (30 + 5 * 12, 60 - 5)


def test_sa6_a_collier_gives_a_box_a_turn_and_is_the_poorer_for_it():
    war = Staged("key-west-flotilla", collier_holds=10)
    fleet = war.put("key-west-flotilla", "cayman", coal=20)
    war.advance(2)
    assert [ship.coal for ship in fleet.ships] == [20 + 2 * 11] * 3
    assert fleet.ships[-1].cargo == 12 * (10 - 6)


def test_sa6_a_fleet_coals_when_low_and_goes_back_to_its_post_unbidden():
    war = Staged("havana-blockade")
    war.put("havana-blockade", "havana", coal=12, task="blockade")
    war.finish_batch()
    fleet = war.fleet("havana-blockade")
    assert war.state.turn == 84
    assert (fleet.at, fleet.task, fleet.on_station) == ("havana", "blockade", True)
    assert "leaves Havana to coal at Key West" in war.log(US)


def test_sa6_a_fleet_that_presses_on_calls_its_admiral_while_it_can_still_reach_port():
    war = Staged("havana-blockade", coal_reserve=6)
    war.put("havana-blockade", "havana", coal=20, coaling="press-on")
    war.finish_batch()
    # Key West is three turns off.
    assert war.state.turn == 20 - 3 - 6
    assert "is low on coal at Havana" in war.view(US).own.reasons[0]


def test_sa6_a_route_too_long_for_the_bunkers_calls_at_a_friendly_port():
    war = Staged("western-patrol")
    war.put("western-patrol", "cape-beata", coal=12)
    assert "kingston" in war.offer("sail western-patrol to tampa").order.route


def test_sa6_a_ship_out_of_coal_is_towed():
    war = Staged("western-patrol")
    war.put("western-patrol", "havana", coaling="tow")
    war.ship("western-patrol", "DC01").coal = 0
    assert "Vesuvius (DC01) would be" in war.offer("sail western-patrol to key-west coal press-on")
    war.advance(20)
    war.give("sail western-patrol to key-west", turns=3)
    assert (war.fleet("western-patrol").at, war.keys("western-patrol")) == ("key-west", ["C07", "DC01"])


def test_sa6_a_ship_with_no_tow_drifts_and_is_lost_unknown_to_the_enemy():
    war = Staged("northern-patrol", drift_turns=12)
    war.put("northern-patrol", "cape-cantin", coal=1)
    war.advance(12)
    assert "northern-patrol" in war.fleets(US)
    war.advance()
    assert "northern-patrol" not in war.fleets(US)
    assert not war.view(SPAIN).record.score
    war.play_until(lambda state: state.phase == "over")
    assert war.points(SPAIN) == 110 + war.system.world.data["united-states C"].points


def test_sa6_jamaica_is_open_to_both():
    war = Staged("cervera", "northern-patrol")
    fleets = [war.put(name, "kingston", coal=12, stance="fight") for name in ("cervera", "northern-patrol")]
    war.advance(2)
    assert [fleet.ships[0].coal for fleet in fleets] == [36, 36]
    assert not war.table.tallies["battles"]


def test_sa6_a_side_that_never_gives_an_order_loses_no_ship_for_want_of_coal():
    war = Staged()
    war.play_until(lambda state: state.phase == "over")
    assert "adrift" not in war.log().lower()


@pytest.mark.parametrize(("station", "burnt"), [("key-west", 0), ("cayman", 1)])
def test_sa6_the_rate_of_coaling_is_a_house_value(station, burnt):
    war = Staged("key-west-flotilla", ship_loads=2)
    fleet = war.put("key-west-flotilla", station, coal=20)
    war.advance()
    assert [ship.coal for ship in fleet.ships] == [20 - burnt + 2 * 12] * 3


def test_sa6_a_fleet_reported_low_goes_to_coal_when_it_is_told_that_it_may():
    war = Staged("havana-blockade")
    fleet = war.put("havana-blockade", "havana", coal=9, coaling="press-on")
    war.advance()
    assert "is low on coal" in war.log(US)
    war.give("instruct havana-blockade coal when-low", turns=4)
    assert (fleet.at, fleet.harbour) == ("key-west", True)


@pytest.mark.parametrize("coaling", ["tow", "press-on"])
def test_sa6_a_ship_in_tow_cannot_be_cast_off_to_steam_on_without_coal(coaling):
    war = Staged("western-patrol")
    war.put("western-patrol", "cayman", coaling="tow")
    war.ship("western-patrol", "DC01").coal = 0
    war.give("sail western-patrol to kingston")
    war.give(f"instruct western-patrol coal {coaling}")
    assert "cannot divide until it reaches Kingston" in war.offer("detach western-patrol C07 to tampa")
