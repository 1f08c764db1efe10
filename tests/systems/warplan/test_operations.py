import pytest

from flagplot.systems.warplan.state import ROUGH
from tests.systems.warplan.staging import house, ocean, off, theatre, where


def test_wp6_a_move_is_up_to_24_hexes_and_costs_one_of_two_points(war):
    ship = war.put("C", "cruiser", ocean())
    assert (
        war.refusal(f"move {ocean()} to {ocean(25)}")
        == f"{ocean(25)} is 25 hexes away by sea, and the limit is 24. (WP6)"
    )
    war.do(f"move {ocean()} to {ocean(24)}", f"move {ocean(24)} to {ocean(1)}")
    assert (ship.hex, ship.points) == (ocean(1), 0)
    assert war.refusal(f"move {ocean(1)} to {ocean(2)}").endswith("(WP6)")
    war.next_turn()
    assert ship.points == 2


def test_wp6_a_move_over_land_is_refused(war):
    war.put("C", "cruiser", "La Spezia", "Italy")
    inland = next(
        at for at in theatre().atlas.grid.within(where("La Spezia"), 2) if at not in theatre().atlas.waters
    )
    assert (
        war.refusal(f"move La Spezia to {inland}")
        == f"{inland} is land, and ships cannot sail over it. (WP1)"
    )
    assert war.refusal("move La Spezia to trieste").endswith("and the limit is 24. (WP6)")
    assert war.refusal("move La Spezia to Atlantis").endswith("(WP1)")


@pytest.mark.parametrize("plan", [("attack", "attack"), ("attack", "move"), ("move", "attack")])
def test_wp6_points_are_spent_in_any_order(war, plan):
    ship = war.put("C", "patrol", ocean())
    war.enemy("E", "patrol", ocean(1))
    war.fix("Gunfire", 0)
    beside = theatre().atlas.grid.step(ocean(1), 1)
    for deed in plan:
        war.do(f"attack {ship.hex} {ocean(1)}" if deed == "attack" else f"move {ship.hex} to {beside}")
    assert ship.points == 0
    assert war.refusal(f"attack {ship.hex} {ocean(1)}").endswith("(WP6)")


def test_wp6_splitting_and_merging_gain_no_points(war):
    tired, fresh = war.put("Tired", "cruiser", ocean(5)), war.put("Fresh", "cruiser", ocean())
    war.enemy("E", "patrol", ocean(-1))
    war.do(f"move {ocean(5)} to {ocean(3)}", f"move {ocean(3)} to {ocean()}")
    assert (
        war.refusal(f"move {ocean()} groups Tired to {ocean(2)}")
        == "Tired has 0 operation points left. (WP6)"
    )
    assert war.refusal(f"attack {ocean()} {ocean(-1)}").endswith("(WP6)")
    war.do(f"move {ocean()} to {ocean(2)}")
    assert [(each.hex, each.points) for each in (tired, fresh)] == [(ocean(), 0), (ocean(2), 1)]


def test_wp7_a_fleet_carries_3_levels_uses_one_a_turn_and_refills_in_port(war):
    ship, levels = war.put("C", "cruiser", off("Kiel")), []
    for _ in range(5):
        levels.append(ship.supply)
        war.next_turn()
    assert levels == [3, 2, 1, 0, 0]
    war.do(f"move {ship.hex} to Kiel")
    assert ship.supply == 3


def test_wp7_with_no_supply_a_fleet_steams_and_fires_at_half(war):
    war.put("C", "cruiser", ocean(), supply=0)
    war.enemy("E", "patrol", ocean(-1))
    assert war.refusal(f"move {ocean()} to {ocean(13)}").endswith("and the limit is 12. (WP6)")
    war.do(f"attack {ocean()} {ocean(-1)}")
    assert war.rolls("Battle")[0].outcome.endswith(f"of {house().groups.cruiser.attack // 2} hit")


def test_wp7_oilers_refill_at_sea_and_come_back_later(war):
    ships = [war.put(name, "cruiser", ocean(), supply=0) for name in "ABCD"]
    war.state.economies["Germany"].pools["oilers"] = 2
    assert war.refusal(f"refuel {ocean()} from italy") == "That needs 2 oilers, and Italy has 1 free. (WP7)"
    war.do(f"refuel {ocean()}")
    assert {(ship.supply, ship.points) for ship in ships} == {(3, 2)}
    for _ in range(house().upkeep.oiler_turns):
        assert war.pool("Germany", "oilers") == 0
        war.next_turn()
    assert war.pool("Germany", "oilers") == 2


@pytest.mark.parametrize(("port", "size", "strength"), [("Tripoli", 5, 3), ("Palermo", 4, 2)])
def test_wp8_a_port_of_size_5_repairs_1_strength_a_turn(war, port, size, strength):
    ship = war.put("B", "battle", port, "Italy", strength=2)
    war.next_turn()
    assert (theatre().atlas.ports[ship.hex].size, ship.strength) == (size, strength)


def test_wp8_a_carrier_repairs_its_air_within_the_same_cost(war):
    carrier = war.put("A", "carrier", "Kiel", strength=2, air=4)
    war.do("end")
    before = war.state.economies["Germany"].production
    war.do("end")
    assert (carrier.strength, carrier.air) == (3, 4 + house().upkeep.air_repair)
    assert war.state.economies["Germany"].production == before - house().upkeep.repair_cost


def test_wp10_raid_mode_cannot_start_an_attack_or_an_invasion(war):
    war.put("C", "cruiser", "Wilhelmshaven")
    war.put("T", "troops", "Wilhelmshaven")
    beach = off("Kristiansand")
    war.enemy("E", "patrol", off(beach))
    war.do(f"move Wilhelmshaven to {beach} mode raid troops T")
    assert (
        war.refusal(f"attack {beach} {war.state.groups['e'].hex}")
        == "A fleet in raid mode cannot start an attack. (WP10)"
    )
    assert (
        war.refusal(f"invade {beach} Kristiansand") == "A fleet in raid mode cannot start an invasion. (WP10)"
    )


def test_wp10_mode_changes_only_before_a_point_is_spent(war):
    ship = war.put("C", "cruiser", ocean())
    war.do(f"mode {ocean()} raid", f"move {ocean()} to {ocean(1)}")
    assert (ship.raid, ship.points) == (True, 1)
    assert war.refusal(f"mode {ocean(1)} fleet").endswith("(WP10)")
    war.put("D", "cruiser", ocean(2))
    war.do(f"move {ocean(1)} to {ocean(2)}")
    assert not ship.raid


def by_night(war):
    ship = war.put("C", "cruiser", "Augusta", "Italy")
    war.enemy("E", "patrol", "Malta")
    war.fix("Gunfire", 0)
    war.fix("Port defences", 0)
    war.do(f"night Augusta to {off('Malta')} target Malta")
    return ship


def test_wp11_a_night_mission_takes_both_points_attacks_once_and_is_home_next_turn(war):
    ship = by_night(war)
    assert (ship.hex, ship.points, war.table.tallies["battles"]) == (off("Malta"), 0, 1)
    war.next_turn()
    assert (ship.hex, ship.points, ship.night) == (where("Augusta"), 2, "")


def test_wp11_it_starts_in_port_with_both_points_and_stays_within_6_hexes(war):
    war.put("C", "cruiser", "Taranto", "Italy")
    war.put("Late", "cruiser", off("Naples"), "Italy")
    war.enemy("E", "patrol", off("Taranto", 7))
    assert war.refusal(f"night Taranto to {off('Taranto', 8)}").endswith("and the limit is 6. (WP11)")
    assert war.refusal(f"night {off('Naples')} to {off('Naples', 2)}").endswith("(WP11)")
    war.do(f"move {off('Naples')} to Naples")
    assert war.refusal(f"night Naples to {off('Naples')}").endswith("(WP11)")


def test_wp11_it_cannot_be_attacked_from_the_air_but_ships_may_engage_it(war):
    ship = by_night(war)
    beside = next(at for at in theatre().atlas.by_sea(ship.hex) if at not in theatre().atlas.ports)
    war.enemy("Wing", "air", "Luqa")
    war.enemy("Ark", "carrier", beside)
    war.enemy("Gun", "cruiser", beside)
    war.do("end", f"strike Wing {ship.hex}", f"attack {beside} {ship.hex} by aircraft")
    assert war.table.tallies["battles"] == 1
    war.do(f"attack {beside} {ship.hex} by guns")
    assert war.table.tallies["battles"] == 2


def test_wp11_a_supply_run_feeds_troops_and_stocks_a_port(war):
    war.put("C", "cruiser", "Taranto", "Italy")
    war.put("D", "cruiser", "Taranto", "Italy")
    troops = war.put("T", "troops", "Durazzo", "Italy", full=3, rations=0)
    war.state.stockpiles[troops.hex] = 0
    offing = min(
        theatre().atlas.by_sea(troops.hex), key=lambda at: theatre().atlas.distance(at, where("Taranto"))
    )
    war.do(f"night Taranto to {offing} target supply")
    assert troops.rations == house().ashore.rations
    assert war.state.stockpiles[troops.hex] == 2 * house().ashore.group_cargo - 3


def test_wp11_a_port_cannot_run_supplies_to_itself(war):
    war.put("C", "cruiser", "Tripoli", "Italy")
    assert war.refusal(f"night Tripoli to {off('Tripoli')} target supply").endswith("(WP11)")


def test_wp11_a_mission_that_meets_an_unseen_enemy_fails(war):
    ship = war.put("C", "cruiser", "Augusta", "Italy")
    war.enemy("E", "patrol", "Malta")
    war.enemy("Picket", "patrol", off("Malta"), seen=0)
    war.do(f"night Augusta to {off('Malta')} target Malta")
    assert (ship.points, war.table.tallies["battles"]) == (0, 0)
    assert war.view("axis").contacts[off("Malta")].grade == ROUGH
