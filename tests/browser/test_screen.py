"""What a player can always tell without scrolling, in every scenario, and how few clicks orders take."""

import re

import pytest
from playwright.sync_api import expect

from flagplot.campaign import SeatAccess, autoplay
from flagplot.campaign.seats.news import newsfeed
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.files.scenarios.catalogue import shipped_scenarios
from tests.browser.stage import (
    DESKTOP,
    PHONE,
    click_chart,
    counter_keys,
    in_sight,
    open_hexes,
    pass_turn,
    point_on_chart,
    press,
    reach,
    read,
)

SIZES = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
IS_CUT_SHORT = "text => text.scrollHeight > text.clientHeight + 2 || text.scrollWidth > text.clientWidth + 2"


def whole(page, selector):
    """Some text that is in sight, with none of it cut off."""
    found = in_sight(page.locator(selector).locator("visible=true").first)
    assert not found.evaluate(IS_CUT_SHORT), f"{found.inner_text()} is cut short"
    return found.inner_text()


def four_things(page):
    return {
        "aim": whole(page, "#aim p"),
        "score": whole(page, "#aim .scores li b"),
        "wanted": whole(page, "#prompt p"),
        "news": in_sight(page.locator("#latest .slip:visible").first).inner_text(),
        "sent": whole(page, "#actions .standing"),
    }


@pytest.mark.parametrize("scenario", [each.name for each in shipped_scenarios()])
def test_a_player_can_always_tell_the_four_things(server, visit, scenario):
    campaign = server.begin(scenario)
    request = next(each for each in campaign.play.requests if each.seat != "umpire")
    seat = SeatAccess(campaign, request.seat)
    pages = [visit(server.link(campaign, seat.id), size) for size in (DESKTOP, PHONE)]
    for page in pages:
        seen = four_things(page)
        assert all(seen.values())
        assert request.title in seen["wanted"]
        assert seen["sent"] in ("Not sent", "Your turn")
        assert whole(page, "#guide li"), "the guided first turn is on offer"
        if page.locator("#charts").count():
            if not page.locator("#charts summary:visible").count():
                press(page, "Pull the panel")
            in_sight(page.locator("#charts summary:visible")).click()
            in_sight(page.locator(".chart-explained:visible"))
            page.locator("#charts summary:visible").click()

    seat.submit([])
    UmpireAccess(campaign).announce("Fog closes every port.", ["everyone"])
    for page in pages:
        expect(page.locator("#news")).to_contain_text("Fog closes every port.")
        while "Fog" not in (seen := four_things(page))["news"]:
            press(page, "Noted", exact=True)
        if seat.briefing().sealed is not None or not seat.briefing().request:
            assert "Waiting for" in seen["wanted"]
            assert re.search("sent|passed|Nothing to send", seen["sent"])


@SIZES
def test_ten_pax_victoria_moves_take_at_most_22_clicks_and_no_scrolling(server, visit, size):
    campaign = server.begin("pax-victoria")
    autoplay(campaign, entries=8)
    for request in campaign.play.requests:
        SeatAccess(campaign, request.seat).submit("pass")
    page = visit(server.link(campaign, "midland"), size)
    page.evaluate("window.clicks = 0; addEventListener('click', () => clicks++, true)")
    seat, moved = SeatAccess(campaign, "midland"), []
    while len(moved) < 10:
        key, goal = next(
            (key, goal)
            for key in counter_keys(page, '[data-draft*="move"]:not([display], .ordered)')
            if point_on_chart(page, key)
            for goal in open_hexes(seat, key.partition("/")[2])
            if point_on_chart(page, goal)
        )
        click_chart(page, key, pan=False)
        click_chart(page, goal, pan=False)
        moved.append(key)
        assert f"{len(moved)} order" in whole(page, "#actions .standing")
    press(page, "Send the sheet")
    assert len(campaign.play.sealed["midland"].texts) == 10
    assert page.evaluate("clicks") <= 22
    expect(page.locator("#charts .counter.ordered")).to_have_count(10)


@SIZES
def test_show_what_happened_steps_through_the_turn(server, visit, size):
    campaign = server.begin("pax-victoria-duel")
    autoplay(campaign, entries=6)
    told = [each.event.text for each in newsfeed(SeatAccess(campaign, "wexmoor")).unread]
    page = visit(server.link(campaign, "wexmoor"), size)
    reach(page.locator('#latest [data-step="1"]:visible, #news [data-step="1"]').last).click()
    for number, text in enumerate(told[:3], 1):
        assert whole(page, "#caption") == f"{number} of {len(told)}. {text}"
        press(page, "Next", exact=True)
    press(page, "Stop stepping through")
    expect(page.locator("#caption")).to_be_hidden()
    assert four_things(page)["news"]


def test_a_phone_opens_on_hexes_that_can_be_tapped_and_keeps_its_zoom(server, visit):
    campaign = server.begin("warplan-1939")
    page = visit(server.link(campaign, "axis"), PHONE)
    chart = page.locator("flagplot-chart")

    def hex_height():
        return chart.evaluate("chart => chart.pointOf('A2').y - chart.pointOf('A1').y")

    assert hex_height() >= 20
    assert any(point_on_chart(page, key) for key in counter_keys(page, "[data-draft]"))
    press(page, "Zoom in")
    zoomed = hex_height()
    press(page, "End the turn", exact=True)
    read(page, "#actions", "counters could still act")
    press(page, "Yes, end it")
    read(page, "#prompt", "Waiting for")
    assert hex_height() == pytest.approx(zoomed)


def test_the_next_force_is_one_that_was_out_of_sight(server, visit):
    page = visit(server.link(server.begin("warplan-1939"), "axis"), PHONE)
    keys = counter_keys(page, '[data-draft][data-side="axis"]:not([display])')
    seen = set()
    for _ in keys:
        seen.update(key for key in keys if key not in seen and point_on_chart(page, key))
        press(page, "Go to my next force")
    assert seen == set(keys)


def test_a_score_shows_its_change_since_the_last_orders(server, visit):
    campaign = server.begin("pax-victoria-duel")
    autoplay(campaign, entries=2)
    page = visit(server.link(campaign, "wexmoor"))
    UmpireAccess(campaign).override("points", {"nation": "wexmoor", "amount": 7}, "A prize", ["everyone"])
    expect(page.locator("#aim [data-change]")).to_have_attribute("data-change", "▲7")
    pass_turn(page)
    expect(page.locator("#aim [data-change]")).to_have_count(0)


def test_the_projector_shows_the_whole_map_and_the_umpires_word(server, visit):
    campaign = server.begin("pax-victoria")
    autoplay(campaign, entries=16)
    page = visit(server.link(campaign, "spectator"))
    UmpireAccess(campaign).announce("Lunch is at one.", ["everyone"])
    read(page, "#latest", "Lunch is at one.")
    in_sight(page.locator("#roll-call"))
    [chart] = [each for each in SeatAccess(campaign, "spectator").panels() if hasattr(each, "backdrop")]
    hexes = list(campaign.ready().backdrop(chart.backdrop).grid.names())
    assert point_on_chart(page, hexes[0])
    assert point_on_chart(page, hexes[-1])


def test_the_guide_rings_its_counter_and_a_stopped_clock_says_why(server, visit):
    campaign = server.begin("bismarck-1941")
    page = visit(server.link(campaign, "lutjens"), PHONE)
    expect(page.locator("#charts .task")).to_have_count(0)
    press(page, "Next tip")
    expect(page.locator("#charts .task").first).to_be_visible()
    press(page, "Close the guide")
    expect(page.locator("#charts .task")).to_have_count(0)
    assert whole(page, "#latest .slip p") == campaign.play.request_of("lutjens").advice
    expect(page.locator(".chart-rulers")).to_contain_text("miles")
