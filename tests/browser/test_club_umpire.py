"""A club's evenings: cards, an absent captain, a guest, a half-done grid, a correction, and paper."""

from playwright.sync_api import expect

from flagplot.campaign import Campaign, SeatAccess, autoplay, verify
from tests.browser.stage import (
    answer,
    follow,
    press,
    settled,
    unfold,
)


def play_until(campaign, kind):
    while kind not in [request.kind for request in campaign.play.requests]:
        autoplay(campaign, entries=1)


def rule(umpire, override, reason, **answers):
    follow(umpire, "Step in")
    follow(umpire, override)
    for field, value in answers.items():
        answer(umpire, field, value)
    umpire.get_by_label("Reason, for the record").fill(reason)
    umpire.locator("[name=to][value=british]").check()
    press(umpire, "Make the ruling")
    expect(umpire.locator("#done")).to_contain_text(reason)


def test_a_club_umpire_sees_a_campaign_through(server, visit, tmp_path):
    campaign = server.begin("close-action")
    umpire = visit(server.link(campaign, "umpire"))

    follow(umpire, "Seats")
    press(umpire, "Make cards for the 11 without a link")
    expect(umpire.get_by_role("img", name="QR code for")).to_have_count(11)
    hardy = visit(umpire.locator("#link-hardy").get_attribute("href"))
    press(umpire, "Done")

    # Hardy loses his card. The new one kills the old.
    press(umpire, "Replace the link of Hardy")
    expect(hardy.get_by_role("alert")).to_contain_text("This link has been replaced")
    hardy.goto(umpire.locator("#link-hardy").get_attribute("href"))
    press(umpire, "Done")

    follow(umpire, "Desk")
    follow(umpire, "Order for Hardy")
    answer(umpire, "buy", "c3-74c")
    press(umpire, "Add to the sheet")
    press(umpire, "Send the sheet")
    follow(hardy, "Log")
    expect(hardy.locator("main")).to_contain_text("Hardy orders (by the umpire)")
    follow(umpire, "Back to the desk")

    # The pencil logs: some from a spreadsheet, the rest by keyboard, down the column.
    play_until(campaign, "report")
    unfold(umpire, "Fill the grid from a spreadsheet")
    umpire.get_by_label("Or rows copied").fill("Ship\tFate\tHull\nGravina 1a\tSUNK\t\nlucas-1a\tsunk\t3.0\n")
    press(umpire, "Fill the grid")
    umpire.locator('tr[data-key="collingwood-1a"] input').first.focus()
    umpire.keyboard.type("4\n12\n")
    settled(umpire)
    answer(umpire, "held", "nobody")
    umpire.reload()
    expect(umpire.locator('tr[data-key="hardy-1a"] input').first).to_have_value("12")
    press(umpire, "Send the order")
    report = len(campaign.journal)
    play_until(campaign, "bid")

    # Next week.
    rule(umpire, "Lend a ship", "Hardy is away", ship="hardy-1a", to="nelson")
    rule(umpire, "Add a guest", "A visitor", fleet="british", name="Ann")
    follow(umpire, "Seats")
    expect(umpire.get_by_role("button", name="Make a link for Ann")).to_be_visible()

    follow(umpire, "Journal")
    follow(umpire, f"Correct entry {report}")
    umpire.locator('tr[data-key="gravina-1a"] select').select_option("afloat")
    umpire.get_by_label("Reason, for the record").fill("She was afloat after all")
    before = len(campaign.journal)
    press(umpire, "See what it would change")
    expect(umpire.locator("#preview")).to_contain_text("These would fall")
    expect(umpire.locator("#preview")).to_contain_text("Gravina:")
    assert len(campaign.journal) == before
    press(umpire, "Make the correction")
    expect(umpire.locator("#done")).to_contain_text("She was afloat after all")
    told = [each.event.text for each in SeatAccess(campaign, "hardy").log() if not each.struck]
    assert sum("takes command" in text or "She was afloat" in text for text in told) == 2

    follow(umpire, "Print")
    follow(umpire, "Ship sheets")
    expect(umpire.locator(".card", has_text="Hardy 1a").locator(".boxes").first).to_be_visible()

    # The deputy takes the file home, and finishes the campaign there.
    follow(umpire, "Journal")
    with umpire.expect_download() as download:
        umpire.get_by_role("button", name="Download the campaign").click()
    download.value.save_as(tmp_path / "deputy" / "copy.flagplot")
    with Campaign.open(tmp_path / "deputy" / "copy.flagplot") as copy:
        assert copy.position == campaign.position
        autoplay(copy)
        assert copy.play.outcome
        assert verify(copy).entries > before
