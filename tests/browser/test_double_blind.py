"""Plotting on a chart with no hexes: waypoints, a sector and the ruler."""

import re

import pytest
from playwright.sync_api import expect

from flagplot.campaign import SeatAccess, autoplay
from flagplot.campaign.seats.umpire import UmpireAccess
from tests.browser.stage import (
    answer,
    click_chart,
    counter_keys,
    follow,
    in_sight,
    paste,
    point_on_chart,
    press,
    read,
    settled,
)

# Open water west of Midway, as degrees north and east, on either side of 180°.
FIRST, SECOND = (31, -179), (31, 178)


def spot(campaign, position):
    x, y = campaign.ready().backdrop("map").projection.point(*position)
    return f"{x},{y}"


@pytest.fixture
def midway(server, visit):
    campaign = server.begin("midway-1942")
    seat = SeatAccess(campaign, campaign.play.requests[0].seat)
    page = visit(server.link(campaign, seat.id))
    press(page, "Show the whole chart")
    return campaign, seat, page


def test_db6_waypoints_are_clicked_and_the_ruler_measures_across_180_degrees(midway):
    campaign, seat, page = midway
    click_chart(page, counter_keys(page, '[data-draft*="sail"]:not([display])')[0], pan=False)
    for position in (FIRST, SECOND):
        click_chart(page, spot(campaign, position), pan=False)
    read(page, ".previews", "arrives")
    [line] = seat.drafts.working().paper.lines
    found = re.findall(r"(\d+)°(\d+)′N (\d+)°(\d+)′([EW])", line.draft["to"])
    clicked = [
        (int(a) + int(b) / 60, (int(c) + int(d) / 60) * (-1 if way == "W" else 1))
        for a, b, c, d, way in found
    ]
    assert clicked == [pytest.approx(FIRST, abs=0.1), pytest.approx(SECOND, abs=0.1)]

    press(page, "Measure a distance")
    for position in (FIRST, SECOND):
        click_chart(page, spot(campaign, position), pan=False)
    # Three degrees of longitude at 31° N are 3 × 60 × cos 31° miles.
    miles, bearing = map(int, re.findall(r"\d+", in_sight(page.locator(".chart-tip:visible")).inner_text()))
    assert (miles, bearing) == (pytest.approx(154, abs=5), pytest.approx(271, abs=2))
    assert seat.drafts.working().paper.lines == [line]


def test_db14_a_battle_for_the_table_is_announced_with_its_sheet(server, visit):
    campaign = server.begin("bismarck-1941", {"battles": "table", "results": "umpire"})
    while not campaign.play.request_of("umpire"):
        assert not campaign.play.outcome
        autoplay(campaign, entries=1)
    for seat in ("lutjens", "umpire"):
        page = visit(server.link(campaign, seat))
        read(page, "#prompt", "Enter the battle" if seat == "umpire" else "Battle is joined")
        follow(page, "Print the battle sheet")
        expect(page.locator("main")).to_contain_text("Battle sheet")


def test_db9_a_sector_is_dragged_out(midway):
    _, seat, page = midway
    answer(page, "order", "search")
    force = seat.drafts.working().sheet.step({"order": "search"}).fields[1].choices[0]
    answer(page, "force", force.value)
    at = point_on_chart(page, force.option.counter)
    page.mouse.move(at["x"] - 90, at["y"])
    page.mouse.down()
    page.mouse.move(at["x"], at["y"] - 90, steps=3)
    page.mouse.up()
    settled(page)
    [line] = seat.drafts.working().paper.lines
    assert page.locator('[data-overlay="pending"] path').count(), "the sector stays drawn"
    # From west round to north. The counter may be drawn a little way from its place.
    assert (line.draft["bearing"], line.draft["arc"]) == (
        pytest.approx(315, abs=20),
        pytest.approx(90, abs=25),
    )


def test_db9_a_drag_from_a_counter_drawn_beside_its_place_gives_the_sectors_middle(server, visit):
    campaign = server.begin("midway-1942")
    seat, page = SeatAccess(campaign, "fletcher"), visit(server.link(campaign, "fletcher"))
    click_chart(page, "fletcher/midway")
    at = point_on_chart(page, "fletcher/midway")
    page.mouse.move(at["x"], at["y"])
    page.mouse.down()
    page.mouse.move(at["x"] - 300, at["y"], steps=3)
    page.mouse.up()
    settled(page)
    [line] = seat.drafts.working().sheet.lines
    assert (line.order.sector.bearing, line.order.sector.arc) == (pytest.approx(270, abs=12), 90)


def test_a_player_may_stop_being_asked_to_confirm_carrying_on(server, visit):
    campaign = server.begin("bismarck-1941")
    seat, page = SeatAccess(campaign, "lutjens"), visit(server.link(campaign, "lutjens"))
    press(page, "Carry on")
    press(page, "Do so, and stop asking")
    assert seat.briefing().sealed == []
    press(page, "Take back")
    assert seat.briefing().sealed is None
    press(page, "Carry on")
    assert seat.briefing().sealed == []


def test_a_force_that_is_searching_is_sailed_by_two_clicks_and_keeps_its_search(midway):
    campaign, seat, page = midway
    paste(page, "search Striking Force bearing 84 range 200")
    click_chart(page, "nagumo/striking-force")
    click_chart(page, spot(campaign, SECOND))
    search, sail = seat.drafts.working().paper.lines
    assert (search.draft["bearing"], search.draft["range"], sail.draft["order"]) == (84, 200, "sail")


def test_noting_an_alert_keeps_a_half_written_order(midway):
    campaign, seat, page = midway
    UmpireAccess(campaign).announce("Lunch is at one.", ["everyone"])
    read(page, "#latest", "Lunch is at one.")
    click_chart(page, "nagumo/striking-force")
    press(page, "Noted")
    expect(page.locator("#alert")).to_have_count(0)
    click_chart(page, spot(campaign, SECOND))
    assert [line.draft["order"] for line in seat.drafts.working().paper.lines] == ["sail"]
