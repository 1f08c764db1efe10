"""The umpire's tools in a browser: cards, a ruling, a forced turn, a rewind and a replay."""

import pytest
from playwright.sync_api import expect

from flagplot.campaign import SeatAccess, autoplay
from tests.browser.stage import DESKTOP, PHONE, answer, follow, in_sight, press, reach, read, settled


def test_cards_survive_a_reload_and_back(server, visit):
    with server.begin("blockade") as campaign:
        umpire = visit(f"{server.link(campaign, 'umpire')}/seats")
    press(umpire, "Make cards for the 2 without a link")
    card = umpire.locator("#link-runner")
    link = card.get_attribute("href")
    umpire.reload()
    expect(card).to_have_attribute("href", link)
    umpire.go_back()
    follow(umpire, "Show the 2 cards")
    expect(card).to_have_attribute("href", link)
    press(umpire, "Done")
    assert umpire.request.get(link).ok


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_ruling_follows_its_answers_and_is_confirmed_in_sight(server, visit, size):
    with server.begin("close-action") as campaign:
        while not campaign.play.request_of("umpire"):
            autoplay(campaign, entries=1)
        autoplay(campaign, entries=1)
        ships = SeatAccess(campaign, "umpire").view()["fleets"]["british"]["ships"]
        umpire = visit(f"{server.link(campaign, 'umpire')}/override?name=damage", size)
    by_damage = {ship["damage"]["hull"]: ship["id"] for ship in ships if ship["fate"] == "afloat"}
    assert len(by_damage) > 1
    for hull, ship in list(by_damage.items())[:2]:
        answer(umpire, "ship", ship)
        expect(umpire.locator('[data-field="hull"] input')).to_have_value(str(hull))
    press(umpire, "Make the ruling")
    expect(umpire.locator("[name=reason]")).to_have_attribute("aria-invalid", "true")
    in_sight(umpire.locator("label:has([name=reason]) + .problem"))
    reach(umpire.get_by_label("Reason, for the record")).fill("A recount")
    reach(umpire.locator("[name=to][value=british]")).check()
    press(umpire, "Make the ruling")
    expect(umpire.locator("#done")).to_contain_text("Told: British")
    in_sight(umpire.locator("#done"))


def test_a_turn_is_forced_rewound_by_name_and_replayed(server, visit):
    with server.begin("blockade") as campaign:
        SeatAccess(campaign, "runner").submit("south")
        umpire, runner = visit(server.link(campaign, "umpire")), visit(server.link(campaign, "runner"), PHONE)
    follow(umpire, "Resolve the turn now")
    expect(umpire.locator("main")).to_contain_text("would then stand at “Night 2”")
    press(umpire, "Resolve the turn")
    expect(umpire.locator(".date")).to_have_text("Night 2")

    follow(umpire, "Replay")
    umpire.get_by_label("Moment").press("ArrowLeft")
    settled(umpire)
    umpire.get_by_label("As seen by").select_option("squadron")
    settled(umpire)
    expect(umpire.locator(".date")).to_have_text("Night 1")

    follow(umpire, "Journal")
    umpire.get_by_label("Go back to the start of").select_option(label="Night 1")
    press(umpire, "Rewind…")
    umpire.get_by_label("Reason, for the record").fill("Too soon")
    press(umpire, "Rewind, and tell everyone")
    expect(umpire.locator("#done")).to_contain_text("Too soon")
    read(runner, "#alert", "Your orders are back as a draft")
    expect(runner.locator('#order input[value="south"]')).to_be_checked()
