from fractions import Fraction

import pytest

from flagplot.kernel.exact import spread_of
from flagplot.systems.warplan.calculators import read_force
from flagplot.systems.warplan.combat.air import by_aircraft
from flagplot.systems.warplan.combat.battle import port_defence
from flagplot.systems.warplan.combat.fire import one_hit, volley
from flagplot.systems.warplan.combat.submarine import by_torpedoes, screened
from flagplot.systems.warplan.combat.surface import by_guns
from flagplot.systems.warplan.state import FULL, SOMETHING
from tests.systems.warplan.staging import house, ocean, off, theatre

PLAIN_HIT, NO_DEFENCE = ("Damage", 100), ("Defence check", 100)


def force(text):
    return read_force(house(), text)


def shares(aim, text):
    """The chance that one hit falls on each group of a force."""
    before = force(text)
    results, total = spread_of(lambda chance: one_hit(chance, house(), before, aim, False))
    return [
        Fraction(sum(weight for after, weight in results if after[at] != hull), total)
        for at, hull in enumerate(before)
    ]


def test_a_volley_of_many_handfuls_is_binomial():
    results, total = spread_of(lambda chance: volley(chance, "Shots", 14, 50))
    assert (dict(results)[7], total) == (3432, 2**14)


@pytest.mark.parametrize("kind", ["patrol", "cruiser", "battle"])
def test_wp12_gunships_attack_at_range_1(war, kind):
    war.put("A", kind, ocean())
    war.enemy("Near", "patrol", ocean(1))
    war.enemy("Far", "patrol", ocean(2))
    assert (
        war.refusal(f"attack {ocean()} {ocean(2)}") == f"{ocean(2)} is out of range: guns reach 1 hex. (WP12)"
    )
    war.do(f"attack {ocean()} {ocean(1)}")
    assert war.table.tallies["surface battles"] == 1


def test_wp12_guns_do_not_fire_across_an_isthmus(war):
    atlas = theatre().atlas
    one, other = next(
        pair.split("-") for pair in atlas.map.isthmuses if not atlas.ports.keys() & pair.split("-")
    )
    war.put("A", "battle", one)
    war.enemy("E", "patrol", other)
    assert war.refusal(f"attack {one} {other}").endswith("(WP12)")


def test_wp12_fire_is_exchanged_at_once_against_defence_checks(war):
    ours, theirs = (
        war.put("A", "cruiser", ocean()),
        war.enemy("E", "cruiser", ocean(1), SOMETHING, strength=1),
    )
    defence = house().groups.cruiser.defence
    war.load("Gunfire", 2, 1)
    war.load("Defence check", defence, defence + 1, defence + 1)
    war.fix(*PLAIN_HIT)
    war.do(f"attack {ocean()} {ocean(1)}")
    assert (theirs.strength, ours.strength) == (0, house().groups.cruiser.strength - 1)
    assert war.state.sinkings["axis"] == house().groups.cruiser.points
    assert war.view("allies").contacts[ocean()].grade == FULL
    assert not war.view("axis").contacts


def test_wp12_hits_are_spread_and_fall_more_on_light_ships():
    carrier, battle, cruiser, patrol = shares(by_guns, "carrier,battle,cruiser,patrol")
    assert 0 < max(carrier, battle) < min(cruiser, patrol) < Fraction(1, 2)
    assert carrier


def test_wp13_any_hit_may_be_a_critical_of_up_to_triple_damage():
    for aim in (by_guns, by_aircraft, by_torpedoes):
        results, _ = spread_of(lambda chance, aim=aim: one_hit(chance, house(), force("battle"), aim, False))
        assert {house().groups.battle.strength - after[0].strength for after, _ in results} == {1, 2, 3}


def test_wp14_aircraft_meet_fighters_then_guns_and_the_survivors_strike(war):
    wing = war.put("W", "air", "Gerbini", "Italy")
    carrier = war.enemy("E", "carrier", off("Malta"))
    war.load("Fighters", 2, 1)
    war.load("Anti-aircraft fire", 2)
    war.load("Bombs", 2)
    war.fix(*PLAIN_HIT)
    war.do(f"strike W {carrier.hex}")
    assert war.draws() == ["Fighters", "Fighters", "Anti-aircraft fire", "Bombs", "Damage", "Damage"]
    assert war.rolls("Battle")[3].outcome == "2 of 5 hit"
    assert (wing.air, carrier.strength) == (5, house().groups.carrier.strength - 2)
    assert war.refusal(f"strike W {carrier.hex}").endswith("(WP14)")


def test_wp14_aircraft_prefer_carriers_then_battle_groups_then_cruisers():
    carrier, battle, cruiser, patrol = shares(by_aircraft, "carrier,battle,cruiser,patrol")
    assert carrier > battle > cruiser > patrol > 0


def test_wp14_two_carrier_fleets_exchange_strikes(war):
    limit = house().combat.carrier_range
    ours, theirs = war.put("A", "carrier", ocean()), war.enemy("E", "carrier", ocean(limit))
    war.enemy("Far", "carrier", ocean(limit + 1))
    for name, face in (("Fighters", 0), ("Anti-aircraft fire", 0), ("Bombs", 1), PLAIN_HIT):
        war.fix(name, face)
    assert war.refusal(f"attack {ocean()} {ocean(limit + 1)}").endswith("(WP14)")
    war.do(f"attack {ocean()} {ocean(limit)}")
    assert ours.strength == theirs.strength == house().groups.carrier.strength - 2


def test_wp14_an_air_group_rebases_instead_of_striking(war):
    wing = war.put("W", "air", "Gerbini", "Italy")
    assert "not one of the choices" in war.refusal("rebase W to Luqa")
    war.do("rebase W to Derna")
    assert (wing.hex, wing.ready) == (theatre().airfield_hex["Derna"], False)


def test_wp15_submarines_attack_at_range_5(war):
    war.put("U", "submarine", ocean())
    war.enemy("Near", "battle", ocean(5))
    war.enemy("Far", "battle", ocean(6))
    assert war.refusal(f"attack {ocean()} {ocean(6)}").endswith("torpedoes reach 5 hexes. (WP15)")
    war.do(f"attack {ocean()} {ocean(5)}")
    assert war.table.tallies["submarine attacks"] == 1


@pytest.mark.parametrize(("face", "survivor"), [(1, "u"), (100, "e")])
def test_wp15_with_surprise_submarines_fire_before_the_reply(war, face, survivor):
    war.put("U", "submarine", ocean(), strength=1)
    war.enemy("E", "cruiser", ocean(1), strength=1)
    for name, value in (("Surprise", face), ("Torpedoes", 1), ("Depth charges", 1), NO_DEFENCE):
        war.fix(name, value)
    war.do(f"attack {ocean()} {ocean(1)}")
    assert list(war.state.groups) == [survivor]


def test_wp15_submarines_prefer_capital_ships_and_very_likely_a_crippled_one():
    fleet = "carrier,battle,cruiser,patrol"
    assert sum(shares(by_torpedoes, fleet)[:2]) > Fraction(2, 3) > sum(shares(by_guns, fleet)[:2])
    assert shares(by_torpedoes, "carrier,battle/2,cruiser,patrol")[1] > Fraction(4, 5)
    assert shares(by_torpedoes, "carrier/2,battle,cruiser,patrol")[0] > Fraction(4, 5)
    assert shares(by_torpedoes, "carrier,battle/3,cruiser/1,patrol") == shares(by_torpedoes, fleet)


def test_wp15_each_patrol_group_protects_a_fleet():
    chances = [screened(house(), 70, force(f"battle,cruiser,{patrols}*patrol")) for patrols in range(8)]
    assert chances[0] == 70
    assert chances == sorted(set(chances), reverse=True)


def test_wp16_deep_water_is_an_all_sea_hex_ringed_by_all_sea_hexes():
    atlas = theatre().atlas
    shallow = off("Bermuda")
    assert (atlas.terrain[shallow], atlas.deep(shallow), atlas.deep(ocean())) == (".", False, True)


def test_wp16_in_deep_water_only_aircraft_attack_submarines(war):
    war.put("A", "carrier", ocean())
    war.put("P", "patrol", ocean())
    war.enemy("S", "submarine", ocean(1))
    assert war.refusal(f"attack {ocean()} {ocean(1)} by guns").endswith("(WP16)")
    war.do(f"attack {ocean()} {ocean(1)} by aircraft")
    assert "Bombs" in war.draws()


def test_wp16_ships_sent_at_an_unknown_contact_in_deep_water_find_no_submarines(war):
    war.put("P", "patrol", ocean())
    war.enemy("S", "submarine", ocean(1), SOMETHING)
    war.do(f"attack {ocean()} {ocean(1)}")
    assert not war.draws()


def test_wp16_in_any_other_hex_surface_ships_attack_them_too(war):
    shallow = off("Bermuda")
    beside = next(at for at in theatre().atlas.by_sea(shallow) if theatre().atlas.deep(at))
    war.put("P", "patrol", beside)
    war.enemy("S", "submarine", shallow)
    war.do(f"attack {beside} {shallow}")
    assert war.draws()[0] == "Depth charges"


@pytest.mark.parametrize("kind", ["battle", "submarine"])
def test_wp17_a_ports_defences_fire_on_ships_and_submarines_that_attack_it(war, kind):
    raider = war.put("A", kind, off("Scapa Flow"))
    war.enemy("E", "carrier", "Scapa Flow", seen=0)
    for name, face in (("Port defences", 2), ("Gunfire", 0), ("Depth charges", 0), PLAIN_HIT, NO_DEFENCE):
        war.fix(name, face)
    war.do(f"attack {raider.hex} Scapa Flow")
    assert raider.strength == house().groups.of(kind).strength - 2


def test_wp17_defences_grow_with_size_to_three_times():
    defences = [port_defence(house(), size) for size in range(1, 10)]
    assert defences == sorted(set(defences))
    assert defences[8] == 3 * defences[0]


@pytest.mark.parametrize(("over", "strength"), [(0, 1), (1, 0)])
def test_wp17_a_group_sunk_in_port_may_settle_at_strength_1(war, over, strength):
    war.put("U", "submarine", off("Scapa Flow"))
    target = war.enemy("E", "battle", "Scapa Flow", strength=2)
    for name, face in (("Port defences", 0), ("Torpedoes", 3), NO_DEFENCE):
        war.fix(name, face)
    war.fix("Settles on the bottom", house().combat.settle + over)
    war.do(f"attack {off('Scapa Flow')} Scapa Flow")
    assert house().combat.settle >= 50
    [fate] = [line for report in war.reports("allies") for line in report.lines if line.startswith("E ")]
    assert ("settles on the bottom" if strength else "is sunk") in fate
    assert (target.strength, "e" in war.state.groups) == (strength, bool(strength))
    assert [report.alert for report in war.reports("allies") if fate in report.lines] == [("allies",)]
