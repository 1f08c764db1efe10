import pytest
from msgspec.structs import replace

from flagplot.geography import flood, hex_distance, path_to
from flagplot.systems.warplan.combat.ashore import assault_chance, supported
from flagplot.systems.warplan.combat.fire import Hull
from flagplot.systems.warplan.play.search import coast_watch, plot
from flagplot.systems.warplan.play.supply import presence
from flagplot.systems.warplan.state import FULL
from tests.systems.warplan.staging import WHOLE_WAR, Stage, house, off, theatre, where


def inland(port, hexes):
    roads = flood([where(port)], theatre().atlas.by_land, hexes)
    return next(at for at, (steps, _) in roads.items() if steps == hexes and at not in theatre().atlas.ports)


def landed(war, port):
    war.state.stockpiles[where(port)] = 0
    war.next_turn()
    return war.state.stockpiles[where(port)]


def test_wp18_overseas_supply_is_limited_by_port_size(war):
    assert [landed(war, port) for port in ("Tobruk", "Tripoli")] == [
        size * house().ashore.delivery for size in (3, 5)
    ]


def test_wp18_troops_use_more_the_further_they_are_from_the_stockpile(war):
    troops = war.put("T", "troops", "Tripoli", "Italy", full=2)
    in_port = landed(war, "Tripoli")
    troops.hex = inland("Tripoli", 2 * house().ashore.haul)
    assert landed(war, "Tripoli") == in_port - 2


def test_wp18_troops_beyond_a_ports_means_go_hungry_and_then_waste(war):
    troops, seen = war.put("T", "troops", "Rhodes", "Italy", full=12), []
    for _ in range(4):
        war.next_turn()
        seen.append((troops.rations, troops.strength))
    assert seen == [(1, 12), (0, 12), (0, 11), (0, 10)]


@pytest.mark.parametrize(
    ("kind", "hexes", "counts"),
    [("patrol", 4, 1), ("patrol", 5, 0), ("submarine", 4, 1), ("carrier", 8, 1), ("carrier", 9, 0)],
)
def test_wp18_wp2_ships_count_within_4_hexes_and_carrier_aircraft_within_8(war, kind, hexes, counts):
    war.put("A", kind, off("Bermuda", hexes))
    assert presence(theatre(), war.state, "axis", where("Bermuda")) == counts


def test_wp18_interdiction_cuts_supply_and_escort_restores_some(war):
    clear = landed(war, "Tripoli")
    war.enemy("Wing", "air", "Luqa")
    war.enemy("S", "submarine", off("Tripoli", 3))
    cut = landed(war, "Tripoli")
    war.put("W", "air", "Castel Benito", "Italy")
    assert cut < landed(war, "Tripoli") < clear


def test_wp19_a_transport_point_carries_one_strength(war):
    war.put("C", "cruiser", "Naples", "Italy")
    troops = war.put("T", "troops", "Naples", "Italy", full=4)
    war.state.economies["Italy"].pools["transports"] = 3
    assert (
        war.refusal("move Naples to Tripoli troops T")
        == "That needs 4 transport points, and Italy has 3 free. (WP19)"
    )
    war.state.economies["Italy"].pools["transports"] = 4
    war.do("move Naples to Tripoli troops T")
    assert (troops.hex, troops.aboard) == (where("Tripoli"), "")


def afloat(war, strength=4, kind="patrol"):
    ship = war.put("C", kind, "Augusta", "Italy")
    troops = war.put("T", "troops", "Augusta", "Italy", full=strength)
    war.do(f"move Augusta to {off('Malta')} troops T")
    return ship, troops


def test_wp19_wp6_an_invasion_needs_a_landing_craft_a_strength_and_a_point(war):
    ship, _ = afloat(war)
    war.state.economies["Italy"].pools["landing-craft"] = 3
    assert war.refusal(f"invade {ship.hex} Malta") == "That needs 4 landing craft, and Italy has 3. (WP19)"
    war.state.economies["Italy"].pools["landing-craft"] = 4
    war.do(f"invade {ship.hex} Malta")
    assert (ship.points, war.pool("Italy", "landing-craft")) == (0, 0)


def test_wp19_troops_and_transports_go_down_with_their_fleet(war):
    ship, _ = afloat(war)
    transports = war.pool("Italy", "transports")
    war.enemy("Wing", "air", "Luqa")
    for name, face in (("Search", 1), ("Anti-aircraft fire", 0), ("Bombs", 4)):
        war.fix(name, face)
    war.do("end", f"strike Wing {ship.hex}")
    assert not war.state.troops
    assert war.pool("Italy", "transports") == transports - 4


def test_wp20_a_fleet_supports_its_troops_attacking(war):
    """Strength 4 lands at 3, and a battle group adds 2. Malta's militia is 3: 25 chances in 34."""
    ship, _ = afloat(war, kind="battle")
    war.fix("Assault", 1)
    shown = war.shown(order="invade", fleet=ship.hex, at=where("Malta"))
    assert "Strength 5 against 3 carries the hex 73% of the time (WP20)." in shown
    assert any("Defending: the port's militia 3." in str(each) for each in shown)
    assert "If it fails, they lose 2 of their 4 strength." in shown
    war.do(f"invade {ship.hex} Malta")
    assert war.rolls("Assault")[0].chance == "73/100"


def test_wp20_a_fleet_supports_its_troops_defending(war):
    """5 against a militia of 3, a garrison of 2 and the battle group's 2: 25 chances in 74."""
    ship, troops = afloat(war, kind="battle")
    war.enemy("G", "troops", "Malta", full=2)
    war.enemy("B", "battle", "Malta", seen=0)
    war.fix("Assault", 100)
    war.do(f"invade {ship.hex} Malta")
    assert war.rolls("Assault")[0].chance == "67/100"
    assert (troops.aboard, troops.strength, war.state.holders[where("Malta")]) == ("c", 2, "Britain")


def test_wp20_defenders_who_hold_lose_what_the_scenario_says(war):
    ship, _ = afloat(war)
    garrison = war.enemy("G", "troops", "Malta", full=4)
    war.fix("Assault", 100)
    war.do(f"invade {ship.hex} Malta")
    assert garrison.strength == 4 - house().ashore.defender_loss


@pytest.mark.parametrize(
    ("hexes", "strength", "fed"), [(0, 2, True), (1, 2, True), (2, 2, False), (1, 3, False)]
)
def test_wp20_a_fleet_gives_limited_supply_to_its_hex_and_the_six_around(war, hexes, strength, fed):
    beach = next(at for at in theatre().atlas.districts[where("Reykjavik")] if at in theatre().atlas.waters)
    troops = war.put("T", "troops", beach, full=strength, rations=0)
    war.put(
        "C", "cruiser", next(at for at in theatre().atlas.reach(beach, 2) if hex_distance(at, beach) == hexes)
    )
    war.next_turn()
    assert bool(troops.rations) == fed


def test_wp20_a_port_changes_hands_with_its_coast_airfield_and_reconnaissance(war):
    ship, troops = afloat(war)
    fleet, wing = war.enemy("S", "submarine", "Malta"), war.enemy("Wing", "air", "Luqa")
    war.enemy("G", "troops", "Malta", full=1)
    war.fix("Assault", 1)
    assert coast_watch(theatre(), theatre().ports(war.state, "allies"), ship.hex) >= 80
    war.do(f"invade {ship.hex} Malta")
    assert (war.state.holders[where("Malta")], troops.hex, list(war.state.troops)) == (
        "Italy",
        where("Malta"),
        ["t"],
    )
    assert where("Malta") not in (fleet.hex, wing.hex)
    assert where("Luqa") in theatre().airfields(war.state, "axis")
    assert coast_watch(theatre(), theatre().ports(war.state, "allies"), ship.hex) < 80


def test_wp20_troops_march_once_a_turn_and_attack_a_port_beside_them(war):
    troops = war.put("T", "troops", inland("Mersa Matruh", 4), "Italy")
    assert war.refusal("march T to Mersa Matruh").endswith("(WP20)")
    war.do(
        f"march T to {path_to(flood([troops.hex], theatre().atlas.by_land, 4), where('Mersa Matruh'))[-2]}"
    )
    assert war.refusal("march T to Mersa Matruh").endswith("(WP20)")
    war.next_turn()
    war.fix("Assault", 1)
    war.do("march T to Mersa Matruh")
    assert war.state.holders[troops.hex] == "Italy"


def test_wp20_the_war_on_land_hands_over_ports_and_their_ships_flee(war):
    fall = next(each for each in theatre().scenario.cessions if "Brest" in each.ports)
    ship = war.enemy("E", "cruiser", "Brest")
    war.state.phase = 2 * (fall.turn - 2)
    war.next_turn()
    assert (war.state.holders[where("Brest")], ship.hex) == ("Germany", where("Plymouth"))


def test_wp20_the_bounds_of_a_fight_ashore_are_house_values():
    usual = house()
    changed = replace(usual, ashore=replace(usual.ashore, least_chance=10, most_support=50))
    assert [assault_chance(usual, *sides) for sides in ((6, 3), (100, 0), (0, 100))] == [80, 99, 1]
    assert [assault_chance(changed, *sides) for sides in ((6, 3), (100, 0), (0, 100))] == [80, 90, 10]
    fleet = (Hull("battle", 1),) * 9
    assert (supported(usual, 4, fleet), supported(changed, 4, fleet)) == (8, 6)


def test_wp18_ships_in_a_port_within_4_hexes_count(war):
    assert theatre().atlas.distance(where("Augusta"), where("Malta")) <= 4
    war.put("B", "battle", "Augusta", "Italy")
    assert presence(theatre(), war.state, "axis", where("Malta")) == 1


def test_wp18_troops_who_arrive_by_day_at_an_interdicted_port_lose_men_and_transports(war):
    troops = war.put("T", "troops", "Naples", "Italy", full=8)
    war.enemy("Wing", "air", "Luqa")
    war.do("ship T to Tripoli")
    # One group against the port's own 2 stops 6 parts in 8, and 30% of that share of 8 is 1.8.
    assert (troops.hex, troops.strength, war.pool("Italy", "transports")) == (where("Tripoli"), 7, 7)


def test_wp19_transports_sail_as_a_fleet_of_their_own_in_raid_mode_until_their_troops_land(war):
    troops = war.put("T", "troops", "Naples", "Italy")
    war.do(f"ship T to {off('Palermo')}")
    [transports] = war.state.groups.values()
    assert (transports.kind, transports.raid, transports.points) == ("transport", True, 1)
    assert troops.aboard == transports.key
    war.do(f"move {off('Palermo')} to Palermo")
    assert (troops.hex, war.state.groups) == (where("Palermo"), {})
    assert "No troops are ready" in war.refusal("ship T to Naples")


def test_wp19_a_transport_fleet_that_is_sunk_takes_its_troops_down(war):
    war.put("T", "troops", "Naples", "Italy")
    war.do(f"ship T to {off('Malta', 3)}", "end")
    war.put("Wing", "air", "Luqa", "Britain")
    plot(theatre(), war.state, "allies", off("Malta", 3), list(war.state.groups.values()), FULL)
    war.fix("Anti-aircraft fire", 0)
    war.fix("Bombs", 4)
    war.do(f"strike Wing {off('Malta', 3)}")
    assert (war.state.groups, war.state.troops, war.pool("Italy", "transports")) == ({}, {}, 4)


def test_wp20_a_port_that_was_handed_over_can_be_handed_back():
    war = Stage(WHOLE_WAR)
    holders = []
    for turn in (22, 131):
        war.state.phase = 2 * (turn - 2)
        war.next_turn()
        holders.append(war.state.holders[war.where("Lorient")])
    assert holders == ["Germany", "France"]
