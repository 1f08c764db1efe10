"""A slip of the hand loses nothing, and changes nothing that was not meant."""

import pytest
from playwright.sync_api import expect

from flagplot.campaign import SeatAccess, autoplay
from flagplot.campaign.seats.news import newsfeed
from flagplot.campaign.seats.umpire import UmpireAccess
from tests.browser.stage import (
    answer,
    click_chart,
    in_sight,
    open_hexes,
    paste,
    point_on_chart,
    press,
    reach,
    read,
    settled,
)


@pytest.fixture
def report(server, visit):
    """The umpire's page, with Close Action's grid to fill in."""
    campaign = server.begin("close-action")
    while not campaign.play.request_of("umpire"):
        autoplay(campaign, entries=1)
    return visit(server.link(campaign, "umpire"))


def boxes(page, row):
    return page.locator("#order tbody tr").nth(row).locator("input")


def values(page, row):
    return boxes(page, row).evaluate_all("all => all.map((box) => box.value)")


def type_into(page, row, *keys):
    reach(boxes(page, row).first).focus()
    for key in keys:
        page.keyboard.type(str(key))
        page.keyboard.press("Tab")
        settled(page)


def test_a_mistyped_cell_is_marked_and_nothing_else_changes(report):
    type_into(report, 0, 5, 4, 3)
    answer(report, "held", "nobody")
    type_into(report, 1, 99, 6, 4)
    assert (values(report, 0), values(report, 1)) == (["5", "4", "3"], ["99", "6", "4"])
    expect(report.locator("#order [aria-invalid]")).to_have_count(1)
    in_sight(boxes(report, 1).first.and_(report.locator("[aria-invalid]")))
    type_into(report, 0, "x")
    report.reload()
    assert (values(report, 0), values(report, 1)) == (["x", "4", "3"], ["99", "6", "4"])
    type_into(report, 0, 5)
    type_into(report, 1, 9)
    read(report, ".previews", "is level")


def test_starting_again_can_be_undone_and_a_pasted_line_changes_only_its_row(report):
    type_into(report, 0, 5, 4, 3)
    press(report, "Start again")
    assert values(report, 0) == ["0", "0", "0"]
    press(report, "Undo")
    assert values(report, 0) == ["5", "4", "3"]
    second = report.locator("#order tbody tr").nth(1).get_attribute("data-key")
    paste(report, f"{second} 2 hull", "Fill in the form")
    assert (values(report, 0), values(report, 1)) == (["5", "4", "3"], ["2", "0", "0"])
    press(report, "Undo")
    assert values(report, 1) == ["0", "0", "0"]


@pytest.fixture
def duel(server):
    campaign = server.begin("pax-victoria-duel", bots={"wexmoor": "standard"})
    SeatAccess(campaign, "harland").submit("balanced")
    return campaign


@pytest.fixture
def harland(server, visit, duel):
    page = visit(server.link(duel, "harland"))
    read(page, "#prompt", "turn 1")
    return page


def lines(duel):
    return [line.draft for line in SeatAccess(duel, "harland").drafts.working().paper.lines]


@pytest.mark.parametrize(("button", "gap"), [("Send the sheet", 250), ("Yes, pass", 400), ("Pass", 300)])
def test_the_second_half_of_a_double_click_plays_no_second_turn(duel, harland, button, gap):
    if button == "Send the sheet":
        paste(harland, f"move cavalry-1 to {open_hexes(SeatAccess(duel, 'harland'), 'cavalry-1')[0]}")
    if button == "Yes, pass":
        press(harland, "Pass", exact=True)
    found = in_sight(harland.get_by_role("button", name=button, exact=True))
    expect(found).to_be_enabled()
    box = found.bounding_box()
    point = box["x"] + box["width"] - 10, box["y"] + box["height"] / 2
    # Timed in the page, so that a busy machine does not stretch the gap.
    harland.mouse.move(*point)
    harland.evaluate(
        """async ([x, y, gap]) => {
          document.elementFromPoint(x, y).click();
          await new Promise((resolve) => setTimeout(resolve, gap));
          document.elementFromPoint(x, y).click();
        }""",
        [*point, gap],
    )
    settled(harland)
    if button == "Pass":
        read(harland, "#actions", "Give no orders at all?")
    else:
        read(harland, "#prompt", "turn 2")
        expect(harland.locator("#actions .asking")).to_have_count(0)
    assert SeatAccess(duel, "harland").briefing().sealed is None


def test_clicks_made_before_the_referee_answers_all_count_and_can_be_changed_or_undone(duel, harland):
    first, second, *_ = open_hexes(SeatAccess(duel, "harland"), "cavalry-1")
    other = open_hexes(SeatAccess(duel, "harland"), "regular-1")[-1]
    held = []
    harland.route("**/orders", lambda route: held.append(route), times=1)
    for place in ("harland/cavalry-1", first, "harland/regular-1", other):
        harland.mouse.click(**point_on_chart(harland, place))
    expect(harland.locator(".counter.chosen [data-key]")).to_have_attribute("data-key", "harland/cavalry-1")
    held[0].continue_()
    settled(harland)
    assert [(line["unit"], line["to"]) for line in lines(duel)] == [
        ("cavalry-1", first),
        ("regular-1", other),
    ]

    click_chart(harland, "harland/cavalry-1", pan=False)
    click_chart(harland, second, pan=False)
    assert [line["to"] for line in lines(duel)] == [second, other]
    click_chart(harland, other, pan=False)
    read(harland, "#prompt", "Regular 1")
    press(harland, "Remove it")
    assert len(lines(duel)) == 1
    for _ in range(2):
        press(harland, "Undo")
    assert [line["to"] for line in lines(duel)] == [first, other]


def test_a_click_out_of_reach_says_why_beside_the_pointer_and_keeps_the_order(duel, harland):
    click_chart(harland, "harland/regular-1")
    click_chart(harland, "A1")
    read(harland, ".chart-tip", "PL1")
    UmpireAccess(duel).announce("Lunch is at one.", ["everyone"])
    read(harland, "#latest", "Lunch is at one.")
    settled(harland)
    expect(harland.locator("#prompt a.rule")).to_be_visible()
    click_chart(harland, open_hexes(SeatAccess(duel, "harland"), "regular-1")[0])
    assert len(lines(duel)) == 1


def test_an_order_half_written_is_not_lost_to_a_click_or_to_sending(duel, harland):
    paste(harland, f"move cavalry-1 to {open_hexes(SeatAccess(duel, 'harland'), 'cavalry-1')[0]}")
    for field, value in {"order": "treaty", "with": "wexmoor", "text": "No raiders"}.items():
        answer(harland, field, value)
    press(harland, "Send the sheet")
    read(harland, "#actions", "not on the sheet")
    press(harland, "Go back")
    press(harland, "Cancel")
    press(harland, "Undo")
    click_chart(harland, "harland/regular-1")
    assert [line["text"] for line in lines(duel)[1:]] == ["No raiders"]


def test_a_sheets_only_order_is_sent_without_being_added_first(duel, harland):
    for field, value in {"order": "treaty", "with": "wexmoor", "text": "No raiders"}.items():
        answer(harland, field, value)
    press(harland, "Send the sheet")
    read(harland, "#prompt", "turn 2")
    assert "No raiders" in newsfeed(SeatAccess(duel, "harland")).last_orders.event.lines[0]


def test_a_file_mended_on_disk_is_asked_for_again_and_the_roster_stays(server, visit, tmp_path):
    chart = tmp_path / "chart.csv"
    chart.write_text("nation,class\nbritish,74\n", encoding="utf-8")
    host = visit(f"{server.host_link}/new/close-action")
    roster = host.get_by_label("The British players")
    roster.fill("Ann\nBob")
    host.locator('input[name="set.chart"]').set_input_files(chart)
    settled(host)
    press(host, "Begin the campaign")
    chart.write_text(
        "nation,class,grade,price,hull,rigging,crew\nbritish,74,C3,84,30,22,19\n", encoding="utf-8"
    )
    press(host, "Begin the campaign")
    expect(host.locator(".alarm")).to_have_count(0)
    expect(host.get_by_role("alert")).to_contain_text("Choose it again")
    expect(roster).to_have_value("Ann\nBob")


def test_a_default_follows_the_fleet_and_only_what_was_chosen_is_kept(server, visit):
    campaign = server.begin("1898")
    autoplay(campaign, entries=2)
    seat = SeatAccess(campaign, "united-states")
    fleets = seat.view()["commands"]["united-states"]["fleets"]
    busy = next(key for key, fleet in fleets.items() if fleet["task"] == "blockade")
    idle = next(key for key, fleet in fleets.items() if fleet["task"] == "wait")
    page = visit(server.link(campaign, "united-states"))
    for field, value in (("order", "instruct"), ("fleet", idle), ("stance", "evade"), ("fleet", busy)):
        answer(page, field, value)
    press(page, "Add to the sheet")
    [line] = seat.drafts.working().paper.lines
    assert [line.draft[field] for field in ("fleet", "task", "stance")] == [busy, "blockade", "evade"]


def test_a_finished_order_goes_on_the_sheet_when_another_verb_is_chosen(duel, harland):
    goal = open_hexes(SeatAccess(duel, "harland"), "cavalry-1")[0]
    for field, value in (("order", "move"), ("unit", "cavalry-1"), ("to", goal), ("order", "build")):
        answer(harland, field, value)
    assert [(line["unit"], line["to"]) for line in lines(duel)] == [("cavalry-1", goal)]
    expect(harland.locator('#order [data-field="order"] select')).to_have_value("build")


def test_a_declaration_of_war_goes_on_the_sheet_when_the_enemy_is_clicked(server, visit):
    campaign = server.begin("pax-victoria")
    autoplay(campaign, entries=8)
    seat = SeatAccess(campaign, "midland")
    targets = seat.drafts.working().sheet.step({"order": "attack"}).fields[-1].choices
    enemy = next(each.option.counter for each in targets if "not at war" in each.barred)
    page = visit(server.link(campaign, "midland"))
    for field, value in (("order", "declare"), ("stance", "war"), ("on", enemy.partition("/")[0])):
        answer(page, field, value)
    click_chart(page, enemy)
    press(page, "Add to the sheet")
    assert [line.draft["order"] for line in seat.drafts.working().paper.lines] == ["declare", "attack"]


def test_a_list_stays_where_it_is_while_it_is_ticked(harland):
    harland.set_viewport_size({"width": 1280, "height": 480})
    for field, value in (("order", "sail"), ("ship", "fleet-1"), ("to", "narrow-sea")):
        answer(harland, field, value)
    harland.locator("#orders").evaluate("pane => pane.scrollTo(0, 0)")
    box = in_sight(harland.locator('#order [data-field="with"] [type=checkbox]').first)
    before = box.bounding_box()
    box.click()
    settled(harland)
    assert box.bounding_box() == before
