"""A double click, a stale page, a lost connection or a restart loses nothing, and applies nothing twice."""

import pytest
from playwright.sync_api import expect

from flagplot.campaign import SeatAccess
from flagplot.campaign.seats.umpire import UmpireAccess
from tests.browser.stage import (
    PHONE,
    answer,
    follow,
    press,
    reach,
    read,
    settled,
    unfold,
)


@pytest.fixture
def club(server):
    with server.begin("close-action") as campaign:
        yield campaign


@pytest.fixture
def nelson(server, visit, club):
    return visit(server.link(club, "nelson"), PHONE)


def sheet(club):
    return [line.text for line in SeatAccess(club, "nelson").drafts.working().paper.lines]


def test_a_double_click_acts_once_and_a_second_order_the_same_is_a_second_order(club, nelson):
    for count in (1, 2):
        answer(nelson, "buy", "c5-38")
        nelson.get_by_role("button", name="Add to the sheet").evaluate("b => { b.click(); b.click(); }")
        settled(nelson)
        assert len(sheet(club)) == count


def test_a_request_whose_answer_is_lost_acts_once_even_across_a_restart(server, club, nelson):
    def lose_the_answer(route):
        route.fetch()
        server.kill()
        server.start()
        route.abort()

    answer(nelson, "buy", "c5-38")
    nelson.route("**/orders", lose_the_answer, times=1)
    press(nelson, "Add to the sheet")
    expect(nelson.locator("#sheet li")).to_contain_text("C5 38")
    assert len(sheet(club)) == 1


def test_typing_outlasts_lost_wifi_and_a_reload(club, nelson):
    answer(nelson, "buy", "c5-38")
    nelson.context.set_offline(True)
    reach(nelson.locator('[data-field="name"] input')).fill("Euryalus")
    expect(nelson.get_by_role("alert")).to_contain_text("cannot be reached")
    address = nelson.url
    nelson.goto("about:blank")
    nelson.context.set_offline(False)
    nelson.goto(address)
    expect(nelson.locator('[data-field="name"] input')).to_have_value("Euryalus")
    nelson.context.set_offline(True)
    nelson.get_by_role("button", name="Add to the sheet").click()
    expect(nelson.get_by_role("alert")).to_be_visible()
    nelson.context.set_offline(False)
    expect(nelson.locator("#sheet li")).to_contain_text("Euryalus")


def test_refused_lines_outlast_a_double_click_an_update_and_a_reload(club, nelson):
    unfold(nelson, "Type or paste orders")
    box = nelson.get_by_label("Orders as text")
    reach(box).fill("buy C5 38\nbuy the Victory")
    nelson.get_by_role("button", name="Add these").evaluate("b => { b.click(); b.click(); }")
    settled(nelson)
    UmpireAccess(club).announce("Fog", ["everyone"])
    expect(nelson.locator("#news")).to_contain_text("Fog")
    press(nelson, "Noted")
    expect(nelson.locator("#as-text .problem")).to_contain_text("Victory")
    nelson.reload()
    expect(box).to_have_value("buy the Victory")

    # Nor is pasted text left off the sheet unasked.
    reach(box).fill("buy C4 32")
    press(nelson, "Send the sheet")
    assert not club.play.sealed
    press(nelson, "Add these")
    expect(box).to_have_value("")
    press(nelson, "Send the sheet")
    assert club.play.sealed["nelson"].texts == ["buy c5-38", "buy c4-32"]


def test_an_update_does_not_wipe_a_half_written_message(club, nelson):
    follow(nelson, "Messages")
    nelson.get_by_label("Hardy").check()
    nelson.get_by_label("Message", exact=True).fill("Engage the enemy")
    SeatAccess(club, "hardy").messages.send(["british"], "What orders?")
    expect(nelson.locator(".letter")).to_contain_text("What orders?")
    nelson.keyboard.type(" more closely")
    press(nelson, "Send the message")
    assert SeatAccess(club, "hardy").messages.page()[-1].text == "Engage the enemy more closely"
    expect(nelson.get_by_label("Message", exact=True)).to_have_value("")


def test_a_stale_page_without_scripts_is_refused_and_a_fresh_one_orders(server, visit):
    with server.begin("blockade") as campaign:
        page = visit(server.link(campaign, "runner"), java_script_enabled=False)
        page.get_by_label("South Pass").first.check()
        UmpireAccess(campaign).force()
        page.get_by_role("button", name="Send the order").click()
        expect(page.locator("#problem")).to_contain_text("moved on")
        assert SeatAccess(campaign, "runner").briefing().sealed is None
        page.goto(server.link(campaign, "runner"))
        page.get_by_label("South Pass").first.check()
        page.get_by_role("button", name="Send the order").click()
        read(page, "#actions", "Order sent")


def test_eight_tabs_on_plain_http_all_stay_live(server, visit):
    with server.begin("blockade") as campaign:
        first = visit(server.link(campaign, "runner").replace("127.0.0.1", "hall.test"))
        tabs = [first, *(first.context.new_page() for _ in range(7))]
        for tab in tabs[1:]:
            tab.goto(first.url)
        SeatAccess(campaign, "squadron").submit("north 6")
    answer(tabs[-1], "channel", "south")
    press(tabs[-1], "Send the order")
    for tab in tabs:
        expect(tab.locator(".date")).to_have_text("Night 2")
    follow(first, "My seat")
    press(first, "Copy the report")
    expect(first.get_by_role("button", name="Copied")).to_be_visible()


def test_a_newcomer_is_playing_a_bot_after_two_clicks_and_can_ask_about_a_rule(server, visit):
    page = visit(server.host_link)
    page.locator("#scenario-blockade").get_by_text("Play a bot now").click()
    page.get_by_role("button", name="Begin").click()
    page.wait_for_url("**/play/**")
    page.locator("#prompt").get_by_role("link", name="BR2").click()
    expect(page.get_by_role("dialog")).to_contain_text("Both sides order in secret")
    page.keyboard.press("Escape")
    page.get_by_label("North Channel").first.focus()
    page.keyboard.press("ArrowDown")
    settled(page)
    for _ in range(2):
        page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".date")).to_have_text("Night 2")
