"""A club umpire runs an eleven-player Close Action campaign, from the host's page to a winner."""

import pytest
from playwright.sync_api import expect

from tests.browser.stage import (
    PHONE,
    answer,
    click_chart,
    pass_turn,
    press,
    reach,
    read,
    settled,
)

BRITISH = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
ALLIES = ["Zoë", "Yuri", "Xu", "Wim", "Val"]
CHART = """nation,class,grade,price,hull,rigging,crew
british,74c,C3,84,30,22,19
british,50,C4,48,26,17,12
french,74,C3,84,27,23,21
french,110,C3,125,38,26,31
"""


def wanted(page, title):
    """Pages are never reloaded: each request arrives by itself."""
    read(page, "#prompt.wanted", title)


def send_sheet(page, field, *values):
    for value in values:
        answer(page, field, value)
        press(page, "Add to the sheet")
    press(page, "Send the sheet")


def send(page, title, **answers):
    wanted(page, title)
    for field, value in answers.items():
        answer(page, field, value)
    press(page, "Send the order")


def type_row(page, ship, *keys):
    """Go along a ship's row of a grid by keyboard."""
    reach(page.locator(f'#order tr[data-key="{ship}"]').locator("select, input").first).focus()
    for key in keys:
        page.keyboard.type(str(key))
        page.keyboard.press("Tab")
    settled(page)


def rows_of(page):
    cells = "rows => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim()).filter(Boolean))"
    return page.locator("tbody tr").evaluate_all(cells)


def found_campaign(host, chart):
    """Three people have links, one is absent, and bots take the other seven seats."""
    host.locator("#scenario-close-action").get_by_text("Set up").click()
    for side, names in (("British", BRITISH), ("Franco-Spanish", ALLIES)):
        host.get_by_label(f"The {side} players").fill("\n".join(names))
        host.keyboard.press("Tab")
        settled(host)
    host.locator('[data-key="set.battles"] input').fill("3")
    host.locator('input[name="set.chart"]').set_input_files(chart)
    for name in [*BRITISH[3:], *ALLIES[1:]]:
        host.get_by_label(f"Who plays {name}").select_option("standard")
    host.get_by_label("Players roll their own real dice").check()
    settled(host)
    press(host, "Begin the campaign")
    expect(host.locator(".seats li select")).to_have_count(11)
    seats = host.url
    press(host, "Make cards for the 4 without a link")
    links = [host.locator(f"#link-{seat}").get_attribute("href") for seat in ("ann", "bob", "zoe")]
    return seats, links


@pytest.mark.long
def test_a_club_plays_a_campaign_to_its_end(server, visit, tmp_path):
    chart = tmp_path / "club chart.csv"
    chart.write_text(CHART, encoding="utf-8")
    umpire = visit(server.host_link)
    seats, links = found_campaign(umpire, chart)
    ann, bob, zoe = visit(links[0]), visit(links[1], size=PHONE), visit(links[2])

    # CA2: buying, in secret. The umpire passes for Cy, who never opens his link.
    send_sheet(ann, "buy", "c3-74c", "c4-50")
    answer(bob, "buy", "c3-74c")
    answer(bob, "name", "Mars <b>")
    press(bob, "Add to the sheet")
    expect(bob.locator('#order input[value="c4-50"]')).to_be_disabled()
    press(bob, "Send the sheet")
    send_sheet(zoe, "buy", "c3-110")
    umpire.goto(seats)
    umpire.get_by_label("View as Cy").click()
    pass_turn(umpire)
    umpire.goto(seats.removesuffix("/seats"))
    expect(ann.locator("main")).to_contain_text("Mars <b> (Bob 1a)")

    # CA7: neither the ships nor a sealed bid reach the enemy.
    send(ann, "Bid for the wind gauge", bid=37)
    wanted(zoe, "Bid for the wind gauge")
    assert not any(
        secret in zoe.locator("main").inner_text() for secret in ("Mars", "bid 37", "British total")
    )
    send(zoe, "Bid for the wind gauge", bid=20)
    expect(bob.locator("#news")).to_contain_text("The British pay 37 points and have the wind gauge.")

    # CA8: the first line is seen without its sizes.
    wanted(zoe, "Set up your fleet")
    click_chart(zoe, "AM30")
    press(zoe, "Send the order")
    wanted(ann, "Set up your fleet")
    expect(ann.locator('#charts [data-name*="unknown size"]')).to_have_count(5)
    expect(ann.locator('#charts [data-name*="unknown size in AM30"]')).to_have_count(1)
    send(ann, "Set up your fleet", formation="abreast", attitude="running")

    # CA9: the grid is filled by keyboard, and survives being left half done.
    wanted(umpire, "Report battle 1")
    type_row(umpire, "ann-1a", "A", 29, 6, 0)
    type_row(umpire, "bob-1a", "A", 25, 0, 7)
    umpire.reload()
    type_row(umpire, "yuri-1a", "S")
    answer(umpire, "held", "british")
    expect(umpire.locator("#order")).to_contain_text("The British score 168: 84 × 2 for holding the field.")
    press(umpire, "Send the order")

    # CA11 to CA17.
    send(ann, "Keep or scuttle ships")
    wanted(ann, "Spend morale points")
    send(zoe, "Keep or scuttle ships")
    expect(ann.locator("#orders")).to_contain_text("168 morale points")
    send_sheet(ann, "raise", "ann-1a", "ann-1b")
    send(bob, "Replace lost crew", replace=7)
    reach(bob.get_by_label("What came up on the d100")).fill("36")
    press(bob, "Record the roll")
    expect(bob.locator("#news")).to_contain_text("which is 36%, and drops to C4.")
    send(ann, "Repair the fleet", repair="all")
    wanted(ann, "Bid for the wind gauge in battle 2")
    for line in (
        "Ann 1a raised to B4 her value at C3 −84 84 CA11",
        "Lost unspent 36 left over −36 0 CA11",
        "Repairs 54 hull + 6 rigging ÷ 6 = 55; (55 − 48 free) × 1 −7",
    ):
        assert line in " | ".join(" ".join(row) for row in rows_of(ann))
    assert bob.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    # CA6: the second battle of three settles it.
    for admiral in (ann, zoe):
        send(admiral, "Bid for the wind gauge in battle 2", bid=0)
    for admiral in (ann, zoe):
        send(admiral, "Set up your fleet for battle 2")
    wanted(umpire, "Report battle 2")
    type_row(umpire, "zoe-1a", "C")
    send(umpire, "Report battle 2", held="nobody")
    for page in (umpire, ann, bob, zoe):
        read(page, "#prompt", "The British win the campaign: 2 battles to 0.")


def test_an_1812_club_begins_despite_a_faulty_chart_and_a_reload(server, visit, tmp_path):
    rows = (
        "nation,class,grade,price,hull,rigging,crew\nBritish,38,C3,47,14,16,10\nAmerican,44,A3,{},17,19,15\n"
    )
    chart = tmp_path / "1812.csv"
    chart.write_text(rows.format("6O"))
    host = visit(server.host_link)
    host.locator("#scenario-close-action").get_by_text("Set up").click()
    host.wait_for_url("**/new/close-action")
    host.get_by_label("The British players").fill("Broke\nCy Smith, Jr.")
    host.keyboard.press("Tab")
    host.locator('input[name="set.chart"]').set_input_files(chart)
    expect(host.locator('[data-key="set.chart"]')).to_contain_text("cell D3")

    chart.write_text(rows.format("60") + "\n")
    press(host, "Begin the campaign")
    expect(host.locator(".refused")).to_contain_text("Choose it again")
    # With the box now empty, our own chart must not be taken in the club's place.
    press(host, "Begin the campaign")
    expect(host.locator(".refused")).to_contain_text("cell D3")
    host.locator('input[name="set.chart"]').set_input_files(chart)
    expect(host.locator('[data-key="set.chart"]')).to_contain_text("Read 2 rows from 1812.csv")

    host.get_by_label("The American players").fill("Hull")
    host.reload()
    expect(host.get_by_label("The American players")).to_have_value("Hull")
    expect(host.locator('[data-key="set.chart"]')).to_contain_text("The American ship chart: 1 row")
    press(host, "Begin the campaign")
    expect(host.locator(".seats li select")).to_have_count(3)
    expect(host.locator(".seats")).to_contain_text("Cy Smith, Jr.")
