import msgspec
import pytest
from msgspec.structs import replace

from flagplot.kernel import SPECTATOR
from flagplot.systems.warplan.play.search import all_lookouts, detection, rough_size
from flagplot.systems.warplan.state import FULL, ROUGH, SOMETHING
from tests.systems.warplan.staging import Stage, house, ocean, off, theatre, where


def chance_of_finding(war, group):
    side = theatre().enemy(group.side)
    return detection(
        theatre(), theatre().ports(war.state, side), all_lookouts(theatre(), war.state, side), [group]
    )


def test_wp9_a_fleet_is_harder_to_find_the_further_it_is_from_the_searchers_territory(war):
    chances = [
        chance_of_finding(war, war.put("C", "cruiser", off("Bermuda", hexes))) for hexes in (2, 6, 10, 14)
    ]
    assert chances == sorted(set(chances), reverse=True)


def test_wp9_ships_and_aircraft_search_round_themselves(war):
    quarry = war.enemy("E", "cruiser", off("Bermuda", 2), seen=0)
    war.put("C", "cruiser", off(quarry.hex, house().search.lookout_range + 1))
    assert chance_of_finding(war, quarry) == house().search.ocean
    war.put("A", "carrier", off(quarry.hex, house().combat.carrier_range))
    assert chance_of_finding(war, quarry) == house().search.lookout


@pytest.mark.parametrize(("face", "grade"), [(91, None), (90, SOMETHING), (81, ROUGH), (72, FULL)])
def test_wp9_contacts_come_in_grades(war, face, grade):
    """Beside the coast the chance is 90%, and each better grade needs that luck again."""
    war.put("Hipper", "cruiser", off("Hull"))
    war.fix("Search", face)
    war.do("end")
    view = war.view("allies")
    contact = view.contacts.get(off("Hull"))
    assert (contact and contact.grade) == grade
    assert bool(contact and contact.about) == (grade in (ROUGH, FULL))
    assert (b"Hipper" in msgspec.json.encode(view)) == (grade == FULL)


def test_wp9_rough_sizes_are_house_values():
    search = replace(house().search, small=1, medium=4, large=6)
    assert [rough_size(search, groups) for groups in (1, 2, 4, 5, 6, 7, 30)] == [
        ("small", 1),
        ("medium", 3),
        ("medium", 3),
        ("large", 6),
        ("large", 6),
        ("very large", 7),
        ("very large", 7),
    ]


def test_wp9_a_fleet_searches_where_it_stops(war):
    war.put("C", "cruiser", ocean(10))
    war.enemy("E", "cruiser", ocean(), seen=0)
    war.fix("Search", 1)
    war.do(f"move {ocean(10)} to {ocean(2)}")
    assert war.view("axis").contacts[ocean()].grade == SOMETHING
    assert not war.view("allies").contacts


def test_wp9_old_contacts_leave_the_chart(war):
    war.enemy("E", "cruiser", ocean())
    for _ in range(house().search.memory + 1):
        assert ocean() in war.view("axis").contacts
        war.next_turn()
    assert not war.view("axis").contacts


def test_wp9_an_attack_needs_a_contact_and_must_then_find_it(war):
    ship = war.put("C", "cruiser", ocean())
    war.enemy("E", "cruiser", ocean(1), seen=0)
    assert war.refusal(f"attack {ocean()} {ocean(1)}") == f"You have no contact at {ocean(1)}. (WP9)"
    war.enemy("E", "cruiser", ocean(1))
    war.fix("Found", house().search.find_full + 1)
    war.do(f"attack {ocean()} {ocean(1)}")
    assert (ship.points, war.table.tallies["battles"]) == (1, 0)


def test_wp9_an_attack_on_a_stale_contact_is_accepted_and_fails_like_any_other_search():
    logs = []
    for moved in (True, False):
        war = Stage()
        ship = war.put("C", "cruiser", ocean())
        war.enemy("E", "cruiser", ocean(1))
        war.fix("Found", 100)
        war.do("end", *[f"move {ocean(1)} to {ocean(9)}"] * moved, "end", f"attack {ocean()} {ocean(1)}")
        assert (ship.points, war.table.tallies["battles"]) == (1, 0)
        logs.append((war.log("axis"), war.view("axis")))
    assert logs[0] == logs[1]
    assert all(not roll.call.audience for roll in war.rolls("Finding the target"))


def test_wp9_a_path_through_an_unseen_enemy_is_accepted_and_stops_short(war):
    ship = war.put("C", "cruiser", ocean())
    war.enemy("E", "cruiser", ocean(5), seen=0)
    war.do(f"move {ocean()} to {ocean(10)}")
    assert (ship.hex, ship.points) == (ocean(4), 1)
    assert list(war.view("axis").contacts) == [ocean(5)]


def test_wp9_a_path_goes_round_a_known_enemy(war):
    ship = war.put("C", "cruiser", ocean())
    war.enemy("E", "cruiser", ocean(5))
    assert war.refusal(f"move {ocean()} to {ocean(5)}").endswith("(WP5)")
    war.do(f"move {ocean()} to {ocean(10)}")
    assert ship.hex == ocean(10)


def test_wp9_submarines_slip_past_but_cannot_stop_on_an_enemy(war):
    boat = war.put("U", "submarine", ocean())
    war.enemy("E", "cruiser", ocean(5), seen=0)
    war.do(f"move {ocean()} to {ocean(10)}", f"move {ocean(10)} to {ocean(5)}")
    assert boat.hex == ocean(6)


def test_wp9_no_refusal_path_or_odds_reveals_an_unseen_fleet():
    seen = []
    for lurking in (False, True):
        war = Stage()
        war.put("C", "cruiser", ocean())
        war.enemy("Known", "patrol", ocean(-1), seen=SOMETHING)
        if lurking:
            war.enemy("Big", "battle", ocean(-1), seen=0)
            war.enemy("Unseen", "battle", ocean(1), seen=0)
        sheet = war.sheet("axis")
        drafts = [{"order": "move", "fleet": ocean(), "to": ocean(south)} for south in (1, 9, 30)]
        drafts += [{"order": "attack", "fleet": ocean(), "target": ocean(south)} for south in (-1, 1)]
        seen.append([sheet.step(draft) for draft in drafts])
    assert [step.ready for step in seen[0]] == [True, True, False, True, False]
    assert seen[0] == seen[1]


def test_wp9_the_spectator_sees_no_fleet(war):
    war.put("C", "cruiser", ocean())
    view = war.view(SPECTATOR)
    assert [view.groups, view.contacts, view.economies, view.traffic, view.stockpiles] == [{}] * 5


def test_wp10_wp11_raid_mode_and_night_missions_are_harder_to_detect(war):
    plain = chance_of_finding(war, war.put("C", "cruiser", off("Malta")))
    assert chance_of_finding(war, war.put("C", "cruiser", off("Malta"), raid=True)) < plain
    assert chance_of_finding(war, war.put("C", "cruiser", off("Malta"), night=where("Augusta"))) < plain


@pytest.mark.parametrize(("kind", "found"), [("patrol", False), ("submarine", False), ("carrier", True)])
def test_wp16_no_luck_shows_a_submarine_in_deep_water_to_a_fleet_without_aircraft(war, kind, found):
    war.put("A", kind, ocean(10))
    war.enemy("S", "submarine", ocean(), seen=0)
    war.fix("Search", 1)
    war.do(f"move {ocean(10)} to {ocean(1)}")
    assert (ocean() in war.view("axis").contacts) == found


def test_wp16_only_aircraft_find_submarines_in_deep_water(war):
    boat = war.enemy("S", "submarine", ocean(), seen=0)
    alone = chance_of_finding(war, boat)
    war.put("P", "patrol", ocean(1))
    assert chance_of_finding(war, boat) == alone
    war.put("A", "carrier", ocean(2))
    assert chance_of_finding(war, boat) > alone
