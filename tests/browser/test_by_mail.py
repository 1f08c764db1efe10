"""Two players by mail, with no umpire: 1898 from the invitation to the final score."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from flagplot.campaign import SeatAccess, autoplay
from tests.browser.stage import (
    PHONE,
    answer,
    follow,
    paste,
    press,
    read,
    settled,
)


@pytest.mark.long
def test_two_players_fight_the_war_by_mail(server, visit):
    host = visit(server.host_link, timezone_id="America/New_York", locale="en-GB")
    host.locator("#scenario-1898").get_by_text("Set up").click()
    host.get_by_label("Your part").select_option("united-states")
    settled(host)
    press(host, "Begin the campaign")
    expect(host.locator("main")).to_contain_text("There is no umpire. You play United States")
    # The same campaign, but with seeded dice.
    campaign = server.begin("1898", host_plays="united-states")
    host.goto(f"{server.host_link}/campaigns/game")
    press(host, "Invite Spain")
    invitation = host.locator("#link-spain").get_attribute("href")
    guest = visit(invitation, PHONE, timezone_id="Europe/Madrid", locale="en-GB")
    press(guest, "Take the seat")
    guest.locator("a.link").click()
    assert host.request.get(invitation).status == 404
    press(host, "Done")
    press(host, "Open as United States")
    expect(host.locator("#news")).to_contain_text("The invitation for Spain was taken up.")
    assert (
        host.request.get(f"{host.url}?as=spain").status
        == host.request.get(f"{host.url}/journal").status
        == 403
    )

    # A deadline is one moment, read in two zones, and can be paused.
    year = datetime.now(UTC).year + 1
    follow(host, "My seat")
    host.get_by_text("Set a time for each turn").click()
    host.get_by_label("Or this turn is due at").fill(f"{year}-07-01T12:00")
    press(host, "Set the deadline")
    expect(host.locator(".clock")).to_contain_text("1 Jul, 12:00")
    expect(guest.locator(".clock")).to_contain_text("1 Jul, 18:00")
    press(host, "Pause")
    expect(guest.locator(".clock")).to_contain_text("Paused")
    follow(host, "The game")

    follow(guest, "Messages")
    guest.get_by_label("Private notes").fill("Make for San Juan")
    press(guest, "Save the notes")
    follow(guest, "The game")
    for page in (host, guest):
        press(page, "Send the order")
    read(host, "#prompt", "Give your orders")

    # A warning before it is too late, and a good line kept beside a bad one.
    paste(guest, "> sail cervera to san-juan\n> sail montojo to cadiz")
    expect(guest.locator("#as-text .problem")).to_contain_text("collier")
    expect(guest.locator("#sheet li")).to_have_count(1)
    press(guest, "Send the sheet")
    answer(host, "order", "wake")
    answer(host, "on", "1-may")
    press(host, "Add to the sheet")
    press(host, "Send the sheet")

    # The American's pause tells the Spaniard nothing.
    expect(host.locator(".date")).to_contain_text("1 May")
    read(guest, "#prompt", "Nothing is wanted")
    read(guest, "#orders", "San Juan")
    expect(guest.locator(".date")).to_contain_text("29 April")

    follow(guest, "My seat")
    guest.get_by_label("Reason, for the record").fill("I forgot Montojo")
    press(guest, "Propose it")
    expect(host.locator(".date")).to_contain_text("1 May")
    press(host, "Agree to the rewind")
    expect(host.locator(".date")).to_contain_text("29 April")

    # Weeks later, the brief.
    SeatAccess(campaign, "spain").submit("sail cervera to santiago")
    while not campaign.play.request_of("spain") or campaign.play.sealed:
        autoplay(campaign, entries=1)
    for part in ("Why you were called", "What you ordered", "Make for San Juan"):
        expect(guest.locator("main")).to_contain_text(part)
    follow(guest, "My seat")
    assert "LATEST REPORTS" in guest.get_by_label("Turn report").input_value()

    host.goto("about:blank")
    guest.goto(guest.url.replace("/seat", "/rules"))
    autoplay(campaign)
    follow(guest, "The game")
    read(guest, "#prompt", "The campaign is over")
    follow(guest, "See what really happened")
    expect(guest.locator("main")).to_contain_text("Sampson")
