import re

import pytest

from flagplot.display import Chart, Counter, Grid, Notice, Ring, Route
from flagplot.kernel import SPECTATOR, UMPIRE_ONLY
from flagplot.render import chart_document
from flagplot.testing import Trial
from tests.systems.war_1898.staging import SPAIN, US, Staged, system, turn_of


def panels(war, seat):
    return war.system.present(war.view(seat))


def panel(war, seat, title):
    return next(each for each in panels(war, seat) if getattr(each, "title", "").startswith(title))


def warnings(war, seat):
    return " ".join(each.text for each in panels(war, seat) if isinstance(each, Notice))


def marks(war, seat, backdrop, kind):
    chart = next(each for each in panels(war, seat) if isinstance(each, Chart) and each.backdrop == backdrop)
    return [mark for mark in chart.marks if isinstance(mark, kind)]


def test_the_brief_says_why_what_changed_what_was_ordered_and_what_is_due():
    war = Staged("northern-patrol", "sampson", "western-patrol")
    war.order(
        US,
        "sail northern-patrol to chesapeake-bay",
        "sail sampson to havana blockade",
        "sail western-patrol to tampa",
    )
    war.order(SPAIN, "wake for contact")
    assert panel(war, US, "Why you were called").paragraphs == ["Northern Patrol reaches Chesapeake Bay."]
    assert ["29 April, turn 4", "Sampson reaches Havana."] in panel(war, US, "What else has happened").rows
    assert "Sampson to Havana: blockade; fight if stronger." in panel(war, US, "What you ordered").paragraphs
    assert ["1 May, turn 2", "Western Patrol reaches Tampa"] in panel(war, US, "Calendar").rows


def test_an_arrival_after_31_august_is_warned_of_before_and_after_the_order():
    war = Staged("camara")
    war.put("camara", "cadiz")
    war.skip_to(turn_of(7, 5))
    warning = "Cámara may not reach Cavite before the war ends on 31 August."
    assert Notice(warning, "SA1") in war.offer("sail camara to cavite", SPAIN).shown
    war.give("sail camara to cavite", side=SPAIN)
    assert warning in warnings(war, SPAIN)


def test_too_few_colliers_are_warned_of_while_the_fleet_is_still_on_its_way_to_the_ocean():
    war = Staged("schley")
    war.put("schley", "key-west")
    war.give("sail schley to spain")
    assert "collier" not in warnings(war, US)
    war.give("detach schley collier-2 to tampa")
    assert "Schley cannot finish its route" in warnings(war, US)
    assert "needs 1 collier, and the fleet has none" in warnings(war, US)


def test_a_repair_allotment_about_to_lapse_is_warned_of():
    war = Staged("sampson")
    war.run_to(turn_of(5, 10))
    assert not warnings(war, US)
    war.ship("sampson", "B01").hull = 5
    assert "4 repair units will lapse on 15 May" in warnings(war, US)


def test_a_voyage_with_no_way_back_is_warned_of():
    war = Staged("schley")
    war.put("schley", "new-york")
    assert "may lack the coal to reach a friendly port" in str(war.offer("sail schley to vigo").shown)


def test_the_chart_shows_a_fleet_on_its_track_with_its_arrival_window():
    war = Staged("cervera")
    war.give("sail cervera to san-juan", side=SPAIN, turns=38)
    (counter,), (route,) = marks(war, SPAIN, "atlantic", Counter), marks(war, SPAIN, "atlantic", Route)
    places = war.system.backdrop("atlantic").places
    west, east = places["puerto-rico"].at[0], places["cape-verde"].at[0]
    assert counter.at[0] == pytest.approx((west + east) / 2, rel=0.02)
    assert (counter.draft, route.label) == ({"order": "sail", "fleet": "cervera"}, "11–12 May")
    assert not marks(war, US, "atlantic", Counter)


def test_a_sighting_fades_with_age_and_then_leaves_the_chart():
    war = Staged("cervera", "sampson")
    war.put("cervera", "miami", task="bombard")
    war.advance()
    war.put("cervera", "cadiz")
    fades = []
    for _ in range(4):
        fades += [each.fade for each in marks(war, US, "caribbean", Counter) if each.side == SPAIN]
        war.advance(60)
    assert fades == [0, 0.5, 1]
    assert panel(war, US, "Sightings").rows[0][0] == "29 April, turn 2"


def test_the_charts_keep_their_order_wherever_the_latest_call_came_from():
    war = Staged("dewey")
    war.order(US, "sail dewey to manila")
    war.order(SPAIN)
    shown = [each.backdrop for each in panels(war, US) if isinstance(each, Chart)]
    assert shown == [sheet.id for sheet in war.system.scenario.charts.sheets]
    assert shown[0] == "caribbean"


def test_sa21_3_the_chart_shows_a_blockade_and_its_days_to_the_blockader_alone():
    war = Staged("havana-blockade", blockade_days=10)
    war.advance(6 * 3)
    assert [each.at for each in marks(war, US, "caribbean", Ring)] == ["havana"]
    assert [each.caption for each in marks(war, US, "caribbean", Counter)] == ["Havana: 7 days more"]
    assert not marks(war, SPAIN, "caribbean", Ring)


def test_a_routine_report_is_folded_away_unless_it_calls_the_side():
    war = Staged("sampson", "coast-guard")
    war.give("sail sampson to florida-strait guard", "sail coast-guard to palm-beach wait", turns=2)
    about = {each.text: each.about for each in war.reports(US)}
    assert about["Sampson reaches Florida Strait."] == UMPIRE_ONLY
    assert about["Coast Guard reaches Palm Beach."] == ()


def test_every_station_can_be_clicked_on_some_chart():
    scenario = system().scenario
    places = {place for sheet in scenario.charts.sheets for place in system().backdrop(sheet.id).places}
    assert places == {station.id for station in scenario.stations}


def test_the_score_sheet_adds_up():
    war = Staged("cervera")
    war.put("cervera", "florida-keys", task="bombard")
    war.advance(3)
    rows = [[str(cell) for cell in row] for row in panel(war, US, "Score").rows]
    assert rows[-2:] == [
        ["Hexes of coast bombarded", "3", "6", "SA8"],
        ["Spain in all", "", "6", ""],
    ]


def test_every_page_of_a_game_draws_and_shows_no_internal_name():
    war = Trial(system(battles="table"), "pages")
    internal = re.compile(
        r"united-states|[a-z]+-(?:convoy|reserve|passage|blockade|stronger)|COLLIER|TRANSPORT"
    )
    for batch in range(10_000):
        for seat in (
            (US, SPAIN, "umpire", SPECTATOR) if batch % 9 == 0 or war.state.battles or war.outcome else ()
        ):
            shown = [
                *panels(war, seat),
                *(each for out in war.system.printouts(war.view(seat)) for each in out.panels),
            ]
            cells = [
                str(cell) for each in shown if isinstance(each, Grid) for row in each.rows for cell in row
            ]
            assert not internal.findall(" ".join(cells))
        if war.outcome:
            break
        war.finish_batch(war.system.bot())
    assert not internal.findall(war.log())
    for chart in [each for each in [*panels(war, US), *war.system.overview()] if isinstance(each, Chart)][:5]:
        assert "<svg" in chart_document(chart, war.system.backdrop(chart.backdrop), war.system.sides())


def test_sa18_the_set_up_is_logged_with_each_forces_name():
    sheet = Trial(system()).sheet(SPAIN)
    assert not sheet.add_text("montojo subic-bay")
    assert sheet.lines[0].words == "Montojo at Subic Bay"
