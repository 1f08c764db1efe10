import pytest

from flagplot.display import Chart, Counter, Notice, Route, Shade
from flagplot.kernel import Odds
from flagplot.systems.warplan.state import FULL, ROUGH, SOMETHING
from tests.systems.warplan.staging import Stage, ocean, theatre


def chart(war):
    return next(panel for panel in war.system.present(war.view("axis")) if isinstance(panel, Chart))


def layer(war, name):
    return next(each.marks for each in chart(war).layers if each.name.startswith(name))


def counters(war):
    return {mark.key: mark for mark in chart(war).marks if isinstance(mark, Counter)}


def test_wp6_the_chart_shows_reach_in_one_point_and_in_two(war):
    war.put("C", "cruiser", ocean())
    near, far = (set(shade.places) for shade in layer(war, "Reach"))
    assert [(ocean(south) in near, ocean(south) in far) for south in (24, 25)] == [
        (True, False),
        (False, True),
    ]
    [band] = (mark for mark in war.shown(order="move", fleet=ocean()) if isinstance(mark, Shade))
    assert set(band.places) == far


def test_wp9_contacts_are_drawn_by_grade_and_fade(war):
    for south, grade in enumerate((SOMETHING, ROUGH, FULL)):
        war.enemy(f"E{south}", "battle", ocean(south), grade)
    faces = [(each.icon, each.figures, each.fade) for each in counters(war).values()]
    assert faces == [("unknown", "?", 0), ("unknown", "~2", 0), ("battleship", "1", 0)]
    war.next_turn()
    assert all(each.fade > 0 for each in counters(war).values())


def test_wp14_wp15_wp18_the_chart_shows_strike_and_interdiction_ranges(war):
    war.put("U", "submarine", ocean())
    war.put("A", "carrier", ocean(1))
    war.enemy("Wing", "air", "Luqa")
    war.enemy("G", "troops", "Malta")
    combat = theatre().house.combat
    assert [ring.radius for ring in layer(war, "Strike")] == [5, combat.carrier_range, combat.airfield_range]
    ships, aircraft = layer(war, "Interdiction")
    assert (max(theatre().atlas.distance(at, aircraft.at) for at in ships.places), aircraft.radius) == (4, 8)


def test_wp21_lanes_are_drawn_with_their_losses(war):
    war.put("U", "submarine", theatre().tracks["halifax"][50])
    war.fix("Meets a convoy", 1)
    war.fix("Merchants sunk", 3)
    war.next_turn()
    assert "Halifax lane: 3 sunk so far" in [line.label for line in layer(war, "Lanes")]


def test_a_click_on_a_contact_in_range_drafts_an_attack_with_its_odds(war):
    war.put("C", "cruiser", ocean())
    war.enemy("E", "patrol", ocean(1))
    shown = war.shown(**counters(war)[f"contact-{ocean(1)}"].draft)
    [odds] = (each for each in shown if isinstance(each, Odds))
    assert odds.exact
    assert odds.outcomes["attacker-wins"] > odds.outcomes["defender-wins"]
    assert Route([ocean(), ocean(1)], "attack", "axis") in shown


def test_wp7_ending_the_turn_warns_of_a_fleet_about_to_run_dry(war):
    war.put("C", "cruiser", ocean(), supply=1)
    assert [each.rule for each in war.shown(order="end") if isinstance(each, Notice)] == ["WP7"]


def test_a_side_can_print_a_card_for_each_of_its_own_groups(war):
    war.put("Hipper", "cruiser", "Kiel", strength=3)
    war.enemy("Hood", "battle", "Scapa Flow")
    [card] = war.system.printouts(war.view("axis"))[-1].panels[0].cards
    assert (card.title, str(dict(card.lines)["Strength"])) == ("Hipper", "3/5")


def test_wp14_a_move_says_which_contacts_a_carrier_would_have_in_range(war):
    reach = theatre().house.combat.carrier_range
    war.put("A", "carrier", ocean())
    war.enemy("E", "battle", ocean(reach + 2))
    said = f"In range of its aircraft from there: 1 battle group in {ocean(reach + 2)}."
    assert said in war.shown(order="move", fleet=ocean(), to=ocean(2))
    assert said not in war.shown(order="move", fleet=ocean(), to=ocean(1))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("warplan-mediterranean", "“Gibraltar 7 ★40” is a port of size 7, worth 40 points"),
        ("warplan-black-may", "Ships are repaired in a port of size 5 or more."),
    ],
)
def test_wp1_the_key_explains_a_label_that_is_on_this_map(name, words):
    war = Stage(name)
    assert any(words in str(entry) for entry in chart(war).key)
