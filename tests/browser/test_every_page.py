"""Every page fits a phone, passes axe, shows users' text as text and loads nothing from elsewhere."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from flagplot.campaign import SeatAccess, autoplay
from flagplot.campaign.hosting import clock
from flagplot.campaign.seats.umpire import UmpireAccess
from tests.browser.stage import PHONE

HOSTILE = "<img src=x onerror=alert(1)>"
SEATS = [
    "",
    "/log",
    "/post",
    "/replay",
    "/dice",
    "/rules",
    "/print",
    "/print/briefing",
    "/print/ship-sheets",
    "/seat",
]
UMPIRES = [
    "",
    "/seats",
    "/override?name=total",
    "/journal",
    "/rewind/3",
    "/correct/2",
    "/print/blank",
    "/print/counters",
    "/force",
]


def faults(page, address):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    assert page.goto(address).ok, address
    found = [
        f"{each['id']}: {each['nodes'][0]['html'][:120]}"
        for each in Axe().run(page).response["violations"]
        if each["impact"] in ("serious", "critical")
    ]
    if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
        found.append("too wide")
    if page.locator("img[src=x]").count():
        found.append("markup from a user")
    origin = "/".join(address.split("/")[:3])
    return found + [url for url in asked if not url.startswith(origin)]


def test_every_page_of_a_campaign_and_its_host(server, visit):
    with server.begin(
        "close-action", {"british": f"Nelson, {HOSTILE}", "franco-spanish": "Lucas"}
    ) as campaign:
        SeatAccess(campaign, "nelson").submit(f'C3 74c name "{HOSTILE}"')
        while not campaign.play.request_of("umpire"):
            autoplay(campaign, entries=1)
        clock.write(campaign.store, clock.every_turn(1200))
        UmpireAccess(campaign).announce(HOSTILE, ["everyone"])
        SeatAccess(campaign, "lucas").messages.send(["everyone"], HOSTILE)
        SeatAccess(campaign, "nelson").messages.keep_notes(f"</textarea>{HOSTILE}")
        player, control, spectator = (
            server.link(campaign, seat) for seat in ("nelson", "umpire", "spectator")
        )
    addresses = [
        *(player + page for page in SEATS),
        *(control + page for page in UMPIRES),
        *(server.host_link + page for page in ("", "/new/close-action", "/campaigns/game")),
        spectator,
    ]
    page = visit(server.address, PHONE)
    assert {address: found for address in addresses if (found := faults(page, address))} == {}


@pytest.mark.parametrize("scenario", ["1898", "pax-victoria-duel", "warplan-mediterranean"])
def test_each_systems_orders_at_phone_width(server, visit, scenario):
    with server.begin(scenario) as campaign:
        autoplay(campaign, entries=4)
        link = server.link(campaign, campaign.play.requests[-1].seat)
    assert faults(visit(server.address, PHONE), link) == []
