"""A turn of the duel, played by clicking on the map: Wexmoor at a desk and Harland on a phone."""

from playwright.sync_api import expect

from flagplot.campaign import SeatAccess, autoplay
from tests.browser.stage import (
    PHONE,
    answer,
    click_chart,
    in_sight,
    press,
    read,
)

TREATY = "<b>No</b> Fleets & <script>no</script> Raiders"


def counters(campaign):
    """Where each counter is, by its name."""
    [forces] = [
        each for each in SeatAccess(campaign, "umpire").panels() if getattr(each, "title", "") == "Forces"
    ]
    return {f"{nation} {unit}": str(where) for nation, unit, _, where, _ in forces.rows}


def test_both_seats_play_a_turn_by_clicking_on_the_map(server, visit):
    campaign = server.begin("pax-victoria-duel")
    desk, phone = visit(server.link(campaign, "wexmoor")), visit(server.link(campaign, "harland"), PHONE)
    for page in (desk, phone):
        answer(page, "plan", "balanced")
        press(page, "Send the order")
    for page in (desk, phone):
        read(page, "#prompt", "Orders for turn 1")

    click_chart(desk, "wexmoor/regular-1")
    click_chart(desk, "harland/regular-2")
    expect(desk.locator("#orders")).to_contain_text("25.0%")
    click_chart(desk, "wexmoor/regular-3")
    expect(desk.locator("#orders")).to_contain_text("85.0%")
    answer(desk, "order", "treaty")
    answer(desk, "with", "harland")
    answer(desk, "text", TREATY)
    press(desk, "Add to the sheet")
    expect(desk.locator("#sheet .line .words")).to_contain_text(["with Regular 1, Regular 3", "treaty"])
    press(desk, "Send the sheet")

    click_chart(phone, "harland/cavalry-1")
    click_chart(phone, "O5")
    click_chart(phone, "harland/raider-1")
    click_chart(phone, "narrow-sea")
    expect(phone.locator("#charts .pin.arrow:visible")).to_have_count(2)
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    press(phone, "Send the sheet")

    for page in (desk, phone):
        read(page, "#prompt", "Orders for turn 2")
        expect(page.locator("#status")).to_contain_text(TREATY)
    after = counters(campaign)
    assert (after["Harland Cavalry 1"], after["Harland Raider 1"]) == ("O5", "Narrow Sea")
    assert "Wexmoor attacks Harland's" in " ".join(
        str(line) for line in SeatAccess(campaign, "harland").log()
    )


def test_one_click_takes_every_fleet_along_and_ships_with_orders_are_folded_away(server, visit):
    campaign = server.begin("pax-victoria-duel")
    autoplay(campaign, entries=2)
    seat, page = SeatAccess(campaign, "wexmoor"), visit(server.link(campaign, "wexmoor"))
    ships = seat.blank_sheet().view.position.ships.values()
    fleets = {ship.id for ship in ships if (ship.nation, ship.kind) == ("wexmoor", "fleet")}
    for name, value in (("order", "sail"), ("ship", "fleet-1"), ("to", "narrow-sea")):
        answer(page, name, value)
    press(page, "Every Fleet")
    press(page, "Add to the sheet")
    [order] = seat.drafts.working().sheet.orders
    assert {order.ship, *order.company} == fleets
    for name, value in (("order", "sail"), ("ship", "mership-1"), ("to", "narrow-sea")):
        answer(page, name, value)
    read(page, "#order", f"{len(fleets)} cannot be chosen")
    in_sight(page.get_by_role("button", name="Add to the sheet"))
