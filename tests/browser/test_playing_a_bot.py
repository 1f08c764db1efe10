"""A solitaire player chooses a side and a level, and asks for a hint."""

import pytest
from playwright.sync_api import expect

from flagplot.campaign import Campaign, autoplay
from tests.browser.stage import DESKTOP, PHONE, in_sight, press, reach


@pytest.mark.parametrize("size", [DESKTOP, pytest.param(PHONE, marks=pytest.mark.long)])
def test_a_player_takes_a_side_against_the_expert_and_follows_a_hint(server, visit, size):
    page = visit(server.host_link, size)
    page.locator("#scenario-midway-1942").get_by_text("Play a bot now").click()
    page.get_by_label("Spruance").check()
    page.get_by_label("Expert").check()
    page.get_by_role("button", name="Begin").click()
    page.wait_for_url("**/play/**")
    with Campaign.open(next(server.folder.glob("*.flagplot"))) as campaign:
        bots = {seat: kind for seat, kind in campaign.bots.items() if seat != "umpire"}
    assert bots == {"nagumo": "expert", "kondo": "expert", "fletcher": "standard"}

    press(page, "Ask for a hint")
    page.locator("#hint li").first.wait_for(state="attached", timeout=120_000)
    in_sight(page.locator("#hint b"))
    in_sight(page.locator("#hint .buttons"))
    expect(page.locator("#sheet .line")).to_have_count(0)
    orders = page.locator("#hint li").all_inner_texts()
    press(page, "Put this on the sheet")
    assert page.locator("#sheet .line .words").all_text_contents() == orders
    expect(page.locator("#actions")).to_contain_text("not sent")
    press(page, "Undo")
    reach(page.get_by_text("No orders yet."))


def test_a_finished_game_offers_another_only_in_the_tab_that_began_it(server, visit):
    page = visit(server.host_link, PHONE)
    page.locator("#scenario-blockade").get_by_text("Play a bot now").click()
    page.wait_for_selector("html.scripted-page")
    page.get_by_role("button", name="Begin").click()
    page.wait_for_url("**/play/**")
    with Campaign.open(next(server.folder.glob("*.flagplot"))) as campaign:
        autoplay(campaign)
    elsewhere = visit(page.url, PHONE)
    in_sight(elsewhere.get_by_text("See what really happened"))
    assert "/host/" not in elsewhere.content()
    expect(elsewhere.get_by_text("Play again")).to_be_hidden()

    expect(page.get_by_text("Play again")).to_be_visible()
    in_sight(page.get_by_text("See what really happened"))
    in_sight(page.get_by_text("Play again"))
    page.get_by_text("Play again").click()
    expect(page.get_by_role("button", name="Begin")).to_be_visible()
