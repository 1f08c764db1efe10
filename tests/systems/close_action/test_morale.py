import pytest

from flagplot import display
from flagplot.systems.close_action.ship_chart import GRADES
from tests.systems.close_action.club import BRITISH, BRITISH_TOTAL, Club


def with_250(**settings):
    return Club(**settings).buy().fight("villeneuve-1a sunk", held=BRITISH).until("nelson", "morale")


def test_ca11_morale_costs_the_total_nothing():
    club = with_250().give("nelson", "morale", "raise nelson-1a; raise collingwood-1a; raise fremantle-1a")
    assert club.total(BRITISH) == BRITISH_TOTAL + 250
    assert "loses 19 unspent morale points" in club.log("hardy")


def test_ca11_a_raise_cannot_cost_more_than_is_left():
    order = "nelson-1a; collingwood-1a; hardy-1a; hardy-1b"
    with_250().refuses("nelson", order, "costs 41, and the morale left is 34", "CA11")


def test_ca11_points_not_spent_are_lost_after_a_warning():
    club = with_250()
    [notice] = [panel for panel in club.panels("hardy") if isinstance(panel, display.Notice)]
    assert "250 morale points" in notice.text
    assert "spend them now, or they lapse" in str(club.system.present(club.view("nelson")))
    club.fight("churruca-1a sunk").until("nelson", "morale")
    club.refuses("nelson", "nelson-1a", "the morale left is 80", "CA11")


def test_ca11_once_allows_one_grade_a_ship():
    with_250(raises="once").refuses("nelson", "fremantle-1a; fremantle-1a", "only once", "CA11")


def test_ca11_many_pays_each_new_value_in_turn():
    club = with_250(raises="many").give("nelson", "morale", "fremantle-1a; fremantle-1a; fremantle-1a")
    assert club.ship("fremantle-1a").grade == "B2"
    spent = [row[3] for row in club.rows("nelson", "British morale statement")]
    assert spent == ["+250", "−63", "−68", "−72", "−47"]


@pytest.mark.parametrize(
    ("grade", "step", "value"),
    [("B4", 4, 89), ("C5", 4, 75), ("B2", 4, 97), ("B2", 7, 103), ("D4", 4, 67), ("E5", 30, 1)],
)
def test_ca11_value_follows_the_chart_or_else_steps_from_its_nearest_row(grade, step, value):
    club = Club(grade_step=step).buy()
    club.override("grade", f"nelson-1a {grade}")
    assert club.fight("nelson-1a sunk").state.fought[0].scores["franco-spanish"] == value


def test_ca11_an_admiral_who_can_afford_no_raise_is_not_asked():
    club = Club().buy().fight("hardy-1b sunk")
    club.finish_batch()
    assert club.asked.get("villeneuve") != "morale"
    assert "loses 41 unspent morale points" in club.log("villeneuve")


def test_ca12_the_grades_in_order():
    assert " ".join(GRADES) == "A2 A3 B2 B3 B4 C3 C4 C5 D3 D4 D5 E4 E5"


def test_ca12_nothing_rises_past_a2():
    club = with_250(raises="many")
    club.override("grade", "hardy-1b A3")
    club.refuses("nelson", "hardy-1b; hardy-1b", "no better grade", "CA12")
