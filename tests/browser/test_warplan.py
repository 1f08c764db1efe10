import pytest
from playwright.sync_api import expect

from tests.browser.stage import (
    DESKTOP,
    PHONE,
    answer,
    click_chart,
    pass_turn,
    press,
    read,
)


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_wp6_a_fleet_moves_and_attacks_by_clicking_on_the_map(server, visit, size):
    ships = [
        {"name": "Cavour", "country": "Italy", "kind": "battle", "port": "Taranto"},
        {"name": "Zara", "country": "Italy", "kind": "cruiser", "port": "Taranto"},
        {"name": "Jervis", "country": "Britain", "kind": "patrol", "port": "Malta"},
        {"name": "Rorqual", "country": "Britain", "kind": "submarine", "port": "Malta"},
    ]
    with server.begin(
        "warplan-mediterranean", {"search.harbour": "100", "groups": ships}, bots={"allies": "standard"}
    ) as campaign:
        atlas = campaign.ready().theatre.atlas
        page = visit(server.link(campaign, "axis"), size)
    malta = atlas.named["Malta"]
    offing = atlas.grid.step(malta, 0)

    click_chart(page, f"fleet-{atlas.named['Taranto']}")
    click_chart(page, offing)
    expect(page.locator("#orders")).to_contain_text("leaving the fleet 1 operation point")
    press(page, "Send the order")
    expect(page.locator("#news")).to_contain_text(f"sails from Taranto and is now near Malta ({offing})")

    click_chart(page, f"contact-{malta}")
    expect(page.locator("#orders")).to_contain_text("as listed: 1 patrol group and 1 submarine group")
    read(page, "#orders .odds", "attacker wins")
    press(page, "Send the order")
    expect(page.locator("#news")).to_contain_text("Cavour's fleet (Axis) opens fire on Jervis's fleet")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    pass_turn(page, "End the turn")
    read(page, "#prompt", "Orders for turn 2 of 13")


def test_wp6_a_move_too_far_is_refused_on_the_whole_map(server, visit):
    with server.begin("warplan-1939") as campaign:
        kiel = campaign.ready().theatre.port_hex["Kiel"]
        page = visit(server.link(campaign, "axis"))
    click_chart(page, f"fleet-{kiel}")
    answer(page, "to", "Narvik")
    expect(page.locator("#orders")).to_contain_text("hexes away by sea, and the limit is 24.")
    expect(page.locator('#order [data-field="to"]').get_by_role("link", name="WP6").last).to_be_visible()


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_wp6_submarines_are_sent_on_patrol_by_two_clicks_and_the_war_runs_on(server, visit, size):
    with server.begin("warplan-atlantic", bots={"allies": "standard"}) as campaign:
        atlas = campaign.ready().theatre.atlas
        page = visit(server.link(campaign, "axis"), size)
    click_chart(page, f"fleet-{atlas.named['Wilhelmshaven']}")
    click_chart(page, atlas.named["Western Approaches"])
    read(page, "#orders", "It preys on the North Atlantic lane")
    press(page, "Send the order")
    answer(page, "order", "run")
    press(page, "Send the order")
    read(page, "#prompt", "Orders for turn 5 of 149")
    expect(page.locator("#news")).to_contain_text("North Atlantic lane")
