"""A megagame's control team: Pax Victoria on a hall's Wi-Fi, from the first clock to the replay."""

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
    unfold,
)

SECRET = "We divide Lumbria"


def standing(page, seat):
    return page.locator(f'#roll-call li[data-key="{seat}"] b')


@pytest.mark.long
def test_a_control_team_runs_the_day(server, visit):
    campaign = server.begin("pax-victoria", {"turns": "2"})
    autoplay(campaign, entries=8)

    def in_hall(seat, *size):
        return visit(server.link(campaign, seat).replace("127.0.0.1", "hall.test"), *size)

    control, second, projector = in_hall("umpire"), in_hall("umpire"), in_hall("spectator")
    ann, bob = in_hall("midland", PHONE), in_hall("midland", PHONE)
    assert not ann.evaluate("isSecureContext")

    unfold(control, "Set a time for each turn")
    press(control, "Start the clock")
    press(second, "Add five minutes")
    press(control, "Pause")
    expect(projector.locator(".clock")).to_contain_text("24 min")

    # Teammates share a sheet, and a half-written line outlasts the other's change.
    answer(bob, "order", "treaty")
    answer(bob, "with", "harland")
    answer(bob, "text", SECRET)
    paste(ann, "declare war lumbria")
    expect(bob.locator("#sheet li")).to_contain_text("Lumbria")
    expect(bob.locator('[data-field="text"] input')).to_have_value(SECRET)
    press(bob, "Add to the sheet")
    expect(ann.locator("#sheet li")).to_have_count(2)

    SeatAccess(campaign, "lumbria").submit("pass")
    SeatAccess(campaign, "norwold").submit("declare war harland")
    board = {"midland": "drafting", "lumbria": "passed", "norwold": "sent", "harland": "nothing sent"}
    for seat, words in board.items():
        expect(standing(projector, seat)).to_have_text(words)

    server.kill()
    server.start()
    press(ann, "Send the sheet")
    expect(standing(second, "midland")).to_have_text("sent")
    expect(projector.locator(".clock")).to_contain_text("24 min")

    follow(second, "Step in")
    second.get_by_label("The announcement").fill("A spy reports from Lumbria")
    second.get_by_role("checkbox", name="Midland").check()
    press(second, "Announce it")
    expect(ann.locator("#news")).to_contain_text("A spy reports")

    autoplay(campaign, entries=3)
    follow(control, "Resolve the turn now")
    press(control, "Resolve the turn")
    expect(projector.locator("#news")).to_contain_text("Midland declares war on Lumbria.")
    assert not any(secret in projector.content() for secret in (SECRET, "A spy"))
    press(control, "Show what happened")
    read(control, "#caption", "1 of")
    follow(control, "Print")
    follow(control, "Counters to move")
    expect(control.locator("tbody tr", has_text=" to ").first).to_be_visible()

    autoplay(campaign)
    expect(projector.locator("#result .facts dd")).to_have_count(8)
    follow(projector, "See what really happened")
    projector.get_by_label("Moment").press("ArrowRight")
    projector.get_by_label("Moment").press("ArrowRight")
    settled(projector)
    expect(projector.locator("main")).to_contain_text(SECRET)
