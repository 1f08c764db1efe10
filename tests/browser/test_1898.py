import re

import pytest
from playwright.sync_api import expect

from flagplot.campaign import autoplay
from tests.browser.stage import (
    DESKTOP,
    PHONE,
    answer,
    click_chart,
    pass_turn,
    press,
    read,
    settled,
)

US, SPAIN = "united-states", "spain"
OF_CERVERA = re.compile("Cervera|Vizcaya|4 armoured cruisers|3 destroyers")


@pytest.mark.parametrize(
    "size", [DESKTOP, pytest.param(PHONE, marks=pytest.mark.long)], ids=["desktop", "phone"]
)
def test_cervera_is_sailed_by_clicks_to_a_contact_and_is_unseen_until_then(server, visit, size):
    with server.begin("1898") as campaign:
        pages = {seat: visit(server.link(campaign, seat), size) for seat in (US, SPAIN)}
    american, spanish = pages.values()

    answer(american, "eastern-scouts", "san-juan")
    for page in pages.values():
        press(page, "Send the order")
    read(american, "#prompt", "Give your orders")

    press(spanish, "The Atlantic")
    click_chart(spanish, "spain cervera")
    press(spanish, "The Caribbean")
    click_chart(spanish, "san-juan")
    read(spanish, ".previews", "Cervera arrives 11–12 May")
    press(spanish, "Send the sheet")

    # The American asks to see the board when Cervera is a day from his landfall.
    answer(american, "order", "wake")
    answer(american, "on", "10-may")
    press(american, "Add to the sheet")
    press(american, "Send the sheet")

    dates_seen = set()
    for _ in range(10):
        for page in pages.values():
            page.reload()
            settled(page)
        if "4 armoured cruisers" in american.locator("#panes").inner_text():
            break
        assert not OF_CERVERA.search(american.content())
        dates_seen.update(re.findall(r"\d+ May, turn \d", american.locator("header").first.inner_text()))
        waiting = next(page for page in pages.values() if page.locator("#prompt.wanted").count())
        pass_turn(waiting, "Carry on")

    assert "10 May, turn 1" in dates_seen
    expect(american.locator("#panes")).to_contain_text(
        re.compile("sighted: 4 armoured cruisers[^.]* at San Juan")
    )
    assert "Cervera" not in american.content()
    chart = american.locator("#charts flagplot-chart:visible")
    expect(chart).to_have_attribute("data-backdrop", "caribbean")
    assert "4 armoured cruisers" in chart.inner_html()


def test_the_umpires_form_for_damage_offers_the_hull_of_the_ship_now_chosen(server, visit):
    with server.begin("1898") as campaign:
        autoplay(campaign, entries=2)
        umpire = visit(f"{server.link(campaign, 'umpire')}/override?name=damage")
    answer(umpire, "side", US)
    answer(umpire, "fleet", "sampson")
    for ship, hull in (("C09", "4"), ("B01", "10")):
        answer(umpire, "ship", ship)
        expect(umpire.locator('[data-field="hull"] input')).to_have_value(hull)
