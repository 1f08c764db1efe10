"""The scenario editor on a real coast, at a desk and on a phone."""

import pytest

from flagplot.files import load_scenario
from flagplot.web.editor.ground import WORLD
from flagplot.web.editor.review import STEPS
from tests.browser.editing import click_at, drag, step, type_in
from tests.browser.stage import PHONE, in_sight, press, reach, read
from tests.browser.test_every_page import faults
from tests.systems.double_blind.staging import png


def edit(page, button):
    press(page, button)
    page.wait_for_url("**/editor/*")
    return page


def test_a_box_across_180_degrees_and_places_dragged_removed_and_brought_back(server, visit):
    page = edit(visit(server.host_link), "Set up a new war")
    drag(page, WORLD.point(35, 170), WORLD.point(15, 190))
    read(page, "#prompt", "This is your sea")
    step(page, "Places")
    press(page, "A minefield")
    click_at(page, (1500, 3000))
    # The name is left unfinished, with the cursor still in its box.
    page.keyboard.type("Reef")
    drag(page, (1500, 3000), (4500, 3000))
    position = page.get_by_label("Position")
    assert position.input_value().endswith("W")
    press(page, "Remove", exact=True)
    assert not page.locator(".marker").count()

    page.reload()
    press(page, "Undo")
    click_at(page, (4500, 3000))
    assert page.get_by_label("Name").input_value() == "Reef"
    assert position.input_value().endswith("W")


def test_pasted_ships_are_not_lost_by_going_on(server, visit):
    page = edit(visit(server.host_link), "Set up a new war")
    step(page, "Ships")
    page.get_by_label("paste them here").fill("Lion\tcruiser")
    press(page, "Next: Places")
    step(page, "Ships")
    assert page.get_by_label("paste them here").input_value() == "Lion\tcruiser"
    page.get_by_label("paste them here").fill("Name\tSide\nLion\tBlue")
    step(page, "Forces")
    read(page, "#panes", "Blue Fleet")


def test_a_picture_past_the_limit_is_shrunk_and_another_file_is_refused(server, visit):
    page = edit(visit(server.host_link), "Set up a new war")
    upload = page.get_by_label("Upload a picture")
    upload.set_input_files({"name": "map.png", "mimeType": "image/png", "buffer": b"<html>"})
    assert "not a picture" in in_sight(page.get_by_role("alert")).inner_text()
    upload.set_input_files({"name": "map.png", "mimeType": "image/png", "buffer": png(10_000, 100)})
    image = page.locator("#ground image")
    assert (image.get_attribute("width"), image.get_attribute("height")) == ("8000", "80")


def test_every_step_works_on_a_phone_and_the_download_has_the_change(server, visit, tmp_path):
    page = edit(visit(f"{server.host_link}/editor", PHONE), "Midway")
    for name in STEPS.values():
        step(page, name)
        in_sight(page.locator("#actions button").last)
    step(page, "Forces")
    press(page, "Nautilus 1 ship")
    type_in(page, "Fuel", "55")
    type_in(page, "Name", "Task Force 16")
    read(page, "#latest", "There is already one called")
    with page.expect_download() as download:
        reach(page.get_by_role("link", name="Download this war", include_hidden=True)).click()
    download.value.save_as(tmp_path / "war.zip")
    assert [
        force.fuel
        for force in load_scenario(tmp_path / "war.zip").scenario.forces
        if force.name == "Nautilus"
    ] == [55]


@pytest.mark.long
def test_every_step_fits_a_phone_and_passes_axe(server, visit):
    page = edit(visit(f"{server.host_link}/editor", PHONE), "Midway")
    address = page.url.partition("?")[0]
    selected = {"places": "airfields/0", "forces": "forces/0", "victory": "objectives/0"}
    pages = [
        f"{server.host_link}/editor",
        *(f"{address}?step={each}&selected={selected.get(each, '')}" for each in STEPS),
    ]
    assert {each: found for each in pages if (found := faults(page, each))} == {}


def test_land_is_found_by_its_colour_through_a_grid_and_lettering(server, visit):
    artist = visit("about:blank", {"width": 800, "height": 600})
    grid = "".join(f"M{at} 0v600M0 {at}h800" for at in range(25, 800, 50))
    artist.set_content(
        f"""<body style="margin: 0"><svg width="800" height="600" style="background: #bcd8e8">
        <path d="M0 0h300v200H0zM500 300h100v100H500z" fill="#d9c88a"/><path d="{grid}" stroke="#333"/>
        <text x="60" y="120" font-size="24">NORLAND</text>
        <text x="100" y="450" font-size="24">The Great Sea</text>"""
    )
    page = edit(visit(server.host_link), "Set up a new war")
    scan = {"name": "map.png", "mimeType": "image/png", "buffer": artist.screenshot()}
    page.get_by_label("Upload a picture").set_input_files(scan)
    press(page, "Find it by colour")
    click_at(page, (700, 100))
    click_at(page, (250, 50))
    read(page, "#latest", "Found 2 pieces of land")
    boxes = page.locator(".outline").evaluate_all(
        "all => all.map((each) => each.getBBox()).map(({x, y, width, height}) => [x, y, width, height])"
    )
    assert sorted(boxes) == [pytest.approx(box, abs=5) for box in ([0, 0, 300, 200], [500, 300, 100, 100])]
