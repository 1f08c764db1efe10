"""What an order says that it will cost or score, and what a click on the enemy means."""

import pytest

from flagplot.display import Aim, Chart, Counter, Guide
from flagplot.kernel import Refusal
from tests.systems.war_1898.staging import SPAIN, US, Staged


@pytest.mark.parametrize(
    ("side", "order", "words"),
    [
        (
            US,
            "sail first-puerto-rico-convoy to ponce",
            "A landing at Ponce scores 0 points. It denies Spain 20",
        ),
        (US, "sail first-puerto-rico-convoy to san-juan", "Landing 3 transports scores 9 points."),
        (US, "sail first-puerto-rico-convoy to san-juan", "Batteries of 6 guns make 1 to 3 hits a turn."),
        (US, "sail sampson to santiago blockade", "Santiago needs 12 days of blockade"),
        (US, "sail sampson to santiago wait", "This is no blockade of Santiago."),
        (US, "sail sampson to santiago attack", "Mines: 3 chances in 6 of losing 4 hull boxes."),
        (US, "sail sampson to cayman raid", "3 merchants to take, at 1 point each"),
        (SPAIN, "sail cervera to key-west bombard via san-juan", "It scores 35 points, after 6 turns"),
        (SPAIN, "sail cervera to florida-keys bombard via san-juan", "It scores 6 points, for 3 hexes"),
    ],
)
def test_an_order_says_what_it_will_cost_or_score(side, order, words):
    war = Staged("sampson", "cervera")
    war.convoy("First Puerto Rico Convoy")
    assert words in str(war.offer(order, side).shown)


def test_sa8_2_a_raid_that_finds_nothing_is_reported_at_first_and_then_weekly():
    war = Staged("sampson")
    war.fix("Raid", 6)
    war.put("sampson", "cayman", task="raid")
    war.advance(6 * 8)
    assert war.when(US, "has found no merchant") == ["30 April, turn 1", "6 May, turn 1"]


@pytest.mark.parametrize(
    ("order", "days", "task"),
    [("santiago", 10, "blockade"), ("santiago", 0, "wait"), ("kingston", 10, "wait"), ("cadiz", 10, "wait")],
)
def test_a_warship_sent_to_a_port_that_needs_days_of_blockade_blockades_it(order, days, task):
    war = Staged("schley", blockade_days=days)
    war.put("schley", "key-west")
    assert war.offer(f"sail schley to {order}").order.task == task


def test_a_cripple_that_is_sent_to_fight_is_warned_of():
    war = Staged("dewey")
    assert "Baltimore" not in str(war.offer("sail dewey to cavite attack").shown)
    war.ship("dewey", "C03").hull = 1
    warning = "Baltimore (C03) has only 1 of 6 hull boxes, and is worth 7 points to the enemy."
    assert warning in str(war.offer("sail dewey to cavite attack").shown)
    assert warning not in str(war.offer("sail dewey to manila").shown)
    war.give("sail dewey to cavite attack")
    assert warning in str(war.system.present(war.view(US)))


def marks(war, side):
    charts = [panel for panel in war.system.present(war.view(side)) if isinstance(panel, Chart)]
    return [mark for chart in charts for mark in chart.marks if isinstance(mark, Counter)]


def test_a_click_on_ships_in_port_attacks_them_with_the_fleet_in_hand():
    war = Staged("sampson", "cervera", "western-patrol")
    war.put("cervera", "havana")
    war.put("western-patrol", "havana")
    war.advance()
    key = next(mark.key for mark in marks(war, US) if mark.side == SPAIN)
    sheet = war.sheet(US)
    with pytest.raises(Refusal, match="your own fleets first"):
        war.system.order_against(sheet.view, sheet.request, {}, key)
    sheet.add(war.system.order_against(sheet.view, sheet.request, {"order": "sail", "fleet": "sampson"}, key))
    assert (sheet.orders[0].post, sheet.orders[0].task) == ("havana", "attack")
    assert "4 armoured cruisers" in str(sheet.lines[0].shown)


@pytest.mark.parametrize("side", [US, SPAIN])
def test_the_first_turn_has_the_aim_and_a_guide_that_points_at_real_things(side):
    war = Staged()
    panels = {type(panel): panel for panel in war.system.present(war.view(side))}
    assert "31 August" in panels[Aim].text
    assert dict(panels[Aim].scores) == {US: 0, SPAIN: f"0 + {50 + 30 + 20 + 10}"}
    pointed = {place for tip in panels[Guide].tips for place in tip.places}
    assert pointed <= {*war.system.world.stations, *(mark.key for mark in marks(war, side))}
    assert pointed
    war.advance()
    assert Guide not in map(type, war.system.present(war.view(side)))
