"""An umpire with a war of their own: from a scanned map and a spreadsheet to a battle on the table."""

import pytest

from flagplot.campaign import Campaign, SeatAccess
from tests.browser.editing import click_at, drag, step, type_in
from tests.browser.stage import (
    answer,
    click_chart,
    follow,
    in_sight,
    press,
    reach,
    read,
    settled,
)
from tests.systems.double_blind.staging import png

SHIPS = """\
Ship\tNavy\tSquadron\tType\tTons\tSpeed\tGuns
Lion\tNorland\tHome Fleet\tBattleship\t15,000\t18 kn\t4 x 12 in
Lynx\tNorland\tHome Fleet\tCruiser\t5,000\tfast\t8 x 6 in
Adler\tSudmark\tRaiders\tArmoured cruiser\t11,000\t21\t4 x 8 in
"""


def set_up(page, picture):
    """The picture is 900 by 600, and three of its pixels are a mile."""
    press(page, "Set up a new war")
    page.wait_for_url("**/editor/*")
    reach(page.get_by_label("Upload a picture")).set_input_files(picture)
    press(page, "Or measure a known distance")
    drag(page, (100, 550), (400, 550))
    page.keyboard.type("100\n")
    settled(page)
    press(page, "Outline some land")
    for corner in ((2, 2), (200, 2), (200, 400), (2, 400), (2, 2)):
        click_at(page, corner)

    step(page, "War")
    type_in(page, "Title", "The Narrows")
    step(page, "Ships")
    reach(page.get_by_label("paste them here")).fill(SHIPS)
    press(page, "Read these ships")
    in_sight(page.get_by_text("The top speed of Lynx is “fast”"))
    type_in(page, "Top speed of Lynx", "23")
    step(page, "Sides")
    type_in(page, "Commanders", "Ann")

    step(page, "Places")
    press(page, "A port")
    click_at(page, (200, 300))
    page.keyboard.type("Haven\n")
    step(page, "Forces")
    read(page, "#tool", "Click where Home Fleet (Norland) starts")
    click_at(page, (200, 300))
    read(page, "#tool", "Click where Raiders (Sudmark) starts")
    click_at(page, (100, 100))
    read(page, "#latest", "is on land")
    drag(page, (100, 100), (700, 300))

    step(page, "Victory")
    reach(
        page.get_by_role("group", name="Aims of Sudmark").get_by_role("button", name="Reach a place")
    ).click()
    settled(page)
    drag(page, (300, 500), (360, 500))
    page.keyboard.type("The Roads\n")
    read(page, "#latest", "Ready to play")


def sail(page, force, to, stance):
    click_chart(page, force)
    click_chart(page, to)
    answer(page, "stance", stance)
    read(page, ".previews", "arrives")
    press(page, "Send the sheet")


def test_a_war_is_set_up_fought_to_a_draw_and_sailed_on_from(server, visit, tmp_path):
    (tmp_path / "scan.png").write_bytes(png(900, 600))
    umpire = visit(server.host_link)
    set_up(umpire, tmp_path / "scan.png")
    in_sight(umpire.locator("#actions").get_by_role("button", name="Begin the campaign")).click()
    umpire.wait_for_url("**/seats")

    campaign = Campaign.open(server.folder / "The Narrows.flagplot")
    scenario = campaign.ready().scenario
    assert scenario.map.picture.miles_across == pytest.approx(300, abs=2)
    assert [(area.name, area.radius) for area in scenario.areas] == [("The Roads", 20)]
    ann, sudmark = (visit(server.link(campaign, seat, "The Narrows")) for seat in ("ann", "sudmark"))
    assert "Adler" not in ann.content()
    picture = ann.request.get(server.address + ann.locator("#charts image").get_attribute("href"))
    assert picture.body() == png(900, 600)
    sail(ann, "ann/home-fleet", "800,300", "engage")
    sail(sudmark, "sudmark/raiders", "250,300", "engage")

    # They sight each other at 15 miles, and close.
    for page in (ann, sudmark):
        read(page, "#news", "Contact 1")
    for seat in ("ann", "sudmark"):
        SeatAccess(campaign, seat).submit([])
    [request] = campaign.play.requests
    reporter, other = (ann, sudmark) if request.seat == "ann" else (sudmark, ann)
    read(reporter, "#prompt", "Enter the battle’s result")

    read(other, "#prompt", "Battle is joined")
    paper = visit(sudmark.url)
    follow(paper, "Print the battle sheet")
    paper.emulate_media(media="print")
    printed = paper.locator("main").inner_text()
    for words in (
        "Range",
        "Bearing",
        "Visibility",
        "Wind",
        "Plan of the table",
        "1 battleship and 1 cruiser",
        "4 x 8 in",
    ):
        assert words in printed
    assert "Lion" not in paper.content()
    assert paper.pdf().startswith(b"%PDF")

    # Each side takes some damage, and nobody wins.
    answer(reporter, "order", "fought")
    for row, damage in zip(reporter.locator(".grid input.number").all(), ("10", "0", "20"), strict=True):
        reach(row).fill(damage)
        row.press("Tab")
    settled(reporter)
    press(reporter, "Send the order")
    read(other, "#prompt", "Confirm the battle’s result")
    answer(other, "order", "confirm")
    press(other, "Send the order")
    read(sudmark, "#prompt", "Give your orders")
    forces = (
        force
        for own in SeatAccess(campaign, "umpire").view()["commands"].values()
        for force in own["forces"].values()
    )
    assert sorted(ship["damage"] for force in forces for ship in force["ships"]) == [0, 10, 20]

    SeatAccess(campaign, "ann").submit("sail Home Fleet stance ask to x850 y100")
    SeatAccess(campaign, "sudmark").submit("sail Raiders stance ask to The Roads")
    for _ in range(4):
        if not campaign.play.request_of("sudmark"):
            SeatAccess(campaign, "ann").submit([])
    read(sudmark, "#aim", "20")
    campaign.close()
