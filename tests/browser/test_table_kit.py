"""The table kit on paper: as many map sheets as were asked for, and counters."""

import re

import pytest
from playwright.sync_api import expect

from flagplot.display import Label, Symbol, TableKit
from flagplot.files import load_scenario
from flagplot.render import table_kit
from flagplot.testing import Trial


def test_the_map_prints_on_as_many_sheets_as_are_asked_for(server, visit):
    link = server.link(server.begin("pax-victoria-duel"), "umpire")
    page = visit(f"{link}/print/table-kit")
    page.get_by_label("Sheets for the map").fill("6")
    page.get_by_role("button", name="Lay it out").click()
    expect(page.get_by_text("Map sheet 6 of 6")).to_be_attached()
    counters = page.locator(".kit-sheet").last
    expect(counters).to_contain_text("Counters: Wexmoor")
    counters.evaluate("(sheet) => sheet.remove()")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 6
    page.goto(f"{link}/print/table-kit?sheets=many")
    expect(page.locator("body")).to_contain_text("Give a number of sheets from 1 to 100")


@pytest.mark.parametrize("sheets", [1, 7, 12])
def test_every_name_is_printed_and_every_tile_fits_the_page(sheets):
    system = load_scenario("pax-victoria")
    [kit] = [each for each in system.printouts(Trial(system).view("umpire")) if isinstance(each, TableKit)]
    backdrop = system.backdrop(kit.chart.backdrop)
    tiles = [svg for _, svg in table_kit.map_tiles(kit.chart, backdrop, system.sides(), sheets)]
    assert len(tiles) == sheets
    assert 'display="none"' not in tiles[0]
    printed = " ".join(re.findall(r">([^<>]+)<", tiles[0])).replace("&#x27;", "'").replace("&#39;", "'")
    marks = [*backdrop.marks, *kit.chart.marks]
    names = [
        mark.text if isinstance(mark, Label) else mark.label
        for mark in marks
        if isinstance(mark, Label | Symbol)
    ]
    assert [name for name in names if name not in printed] == []
    width, height = map(float, re.search(r'width="([\d.]+)mm" height="([\d.]+)mm"', tiles[-1]).groups())
    assert (width <= 186, height <= 243) == (True, True)


def test_the_kit_has_a_counter_for_everything_that_comes_into_play():
    trial = Trial(load_scenario("pax-victoria-duel"))
    [kit] = [each for each in trial.system.printouts(trial.view("harland")) if isinstance(each, TableKit)]
    trial.play_until(lambda state: state.scores, trial.system.bot())
    pieces = [*trial.state.position.units.values(), *trial.state.position.ships.values()]
    in_play = {f"{piece.nation.title()}'s {piece.label}" for piece in pieces}
    assert in_play <= {faces[0].name for faces in kit.counters}


def test_no_cut_between_sheets_runs_through_the_name_of_a_hex():
    system = load_scenario("pax-victoria-duel")
    [kit] = [each for each in system.printouts(Trial(system).view("umpire")) if isinstance(each, TableKit)]
    backdrop = system.backdrop(kit.chart.backdrop)
    (_, first), *_ = table_kit.map_tiles(kit.chart, backdrop, system.sides(), 4)
    cut, grid = backdrop.size[0] / 2, backdrop.grid
    assert grid.centre("K5")[0] == pytest.approx(cut)
    across = float(re.search(r'<text x="([\d.]+)" y="[\d.]+">K5<', first)[1])
    assert 0.2 * grid.radius < abs(across - cut) < 0.5 * grid.radius
