import json
import math
import re
from itertools import combinations
from typing import get_args
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from flagplot.display.charts import (
    Area,
    Backdrop,
    Chart,
    Counter,
    Fill,
    Label,
    Layer,
    Line,
    Place,
    Ring,
    Route,
    Shade,
    Stroke,
    Symbol,
)
from flagplot.geography.hexes import HexGrid
from flagplot.render import chart_document, chart_html, ground, marks_svg, side_badge
from flagplot.render.decorations import open_water
from flagplot.render.map_layout import MapLayout
from flagplot.render.shapes import cells_inside, hex_outline, in_pieces
from flagplot.render.sides import look_of
from tests.render.samples import ACTION, GRID, ICONS, ISLES, SIDES, SYMBOLS, island

BARE = Backdrop("Open sea", (1000, 600))


def parsed(markup):
    return ElementTree.fromstring(f"<root>{markup}</root>")


def classed(root, name):
    return [each for each in root.iter() if name in each.get("class", "").split()]


def shown_words(root):
    pins = [pin for pin in classed(root, "pin") if pin.get("display") is None]
    return {
        " ".join(each.itertext()) for pin in pins for each in classed(pin, "words") if not each.get("display")
    }


def luminance(colour):
    parts = [(int(colour[at : at + 2], 16) / 255 + 0.055) / 1.055 for at in (1, 3, 5)]
    return sum(share * part**2.4 for share, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))


def contrast(*colours):
    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize(
    "marks",
    [
        [Counter("M9", "midland", icon, "Unit") for icon in ICONS],
        [Symbol("M9", kind) for kind in SYMBOLS],
        [Shade(["M9"], fill) for fill in get_args(Fill)],
        [Line(["M9", "P9"], stroke) for stroke in get_args(Stroke)],
        [Counter("M9", side, "cruiser", "Unit") for side in SIDES],
    ],
    ids=["icons", "symbols", "fills", "strokes", "sides"],
)
def test_each_word_of_the_vocabulary_has_a_look_of_its_own(marks):
    def look(mark):
        root = parsed(marks_svg([mark], ISLES, SIDES))
        return tuple(
            (name, value)
            for each in root.iter()
            for name, value in each.items()
            if name[:5] not in ("class", "data-")
        )

    assert len({look(mark) for mark in marks}) == len(marks)


def test_forty_sides_differ_without_colour_and_their_counters_can_be_read():
    sides = {f"side-{n}": f"Side {n}" for n in range(40)}
    looks = [look_of(side, sides) for side in sides]
    assert len({(look.outline, look.mark, look.number) for look in looks}) == 40
    assert len({look.outline for look in looks[:8]}) == 8
    assert len({look.hatch for look in looks[:16]}) == 16
    assert contrast(looks[0].face, looks[1].face) > 3
    assert min(contrast(look.face, look.mark) for look in looks) > 4.5


def test_text_stays_text_everywhere():
    evil = '"><script>&\x07'
    kept = '"><script>&\ufffd'
    sides = {evil: evil}
    backdrop = Backdrop(
        evil, (900, 600), [Label((99, 99), evil)], {evil: Place((300, 300), evil)}, credit=evil
    )
    marks = [
        Counter(evil, evil, "sail", evil, evil, evil, evil, {evil: evil}),
        Symbol(evil, "port", evil),
        Route([evil, (9, 9)], label=evil),
    ]
    chart = Chart(evil, marks, [Layer(evil, marks)])
    page = chart_html(chart, backdrop, sides)
    others = (
        chart_document(chart, backdrop, sides),
        marks_svg(marks, backdrop, sides),
        side_badge(evil, sides),
    )
    for markup in (page, *others):
        assert not any(
            each.tag.endswith(("script", "style")) or each.get("style") for each in parsed(markup).iter()
        )
    assert parsed(page)[0].get("data-title") == kept
    assert json.loads(classed(parsed(page), "counter")[0].get("data-draft")) == {evil: evil}


@settings(max_examples=60, deadline=None)
@given(st.sets(st.sampled_from(HexGrid(6, 5).names())))
def test_merged_hexes_keep_their_area_and_lose_their_shared_sides(names):
    grid = HexGrid(6, 5, 2)
    rings = hex_outline(grid, names)
    area = sum(ring[n - 1][0] * y - x * ring[n - 1][1] for ring in rings for n, (x, y) in enumerate(ring)) / 2
    assert area == pytest.approx(len(names) * 6 * math.sqrt(3))
    assert sum(map(len, rings)) == sum(
        grid.step(name, way) not in names for name in names for way in range(6)
    )


def test_land_cut_into_pieces_covers_the_same_ground():
    rings = [island(500, 300, 200, 3000), island(480, 300, 60, 900), island(900, 90, 50)]
    pieces = in_pieces(rings, 2)
    assert len(pieces) > 8
    assert set().union(*(cells_inside(piece, 7) for piece in pieces)) == cells_inside(rings, 7)
    assert (68, 42) not in cells_inside(rings, 7)


def test_a_ring_counts_hexes_on_a_hex_chart():
    ring, shade = Ring("M9", 2, "reach"), Shade(GRID.within("M9", 2), "reach")
    assert marks_svg([ring], ISLES, SIDES) == marks_svg([shade], ISLES, SIDES)


def test_marks_for_another_backdrop_are_left_out():
    elsewhere = [
        Route(["haven", "manila"], label="Away"),
        Counter("manila", "midland", "sail", "Far"),
        Shade(["manila", "ZZ99"], "reach"),
        Ring("manila", 2, "threat"),
        Label("manila", "Far"),
        Line([], "rail"),
    ]
    assert marks_svg(elsewhere, ISLES, SIDES) == ""
    here = [Label("haven", "Near")]
    assert marks_svg(elsewhere + here, ISLES, SIDES) == marks_svg(here, ISLES, SIDES) != ""


def test_a_backdrop_is_drawn_once_and_left_out_of_updates(monkeypatch):
    backdrop = replace(ISLES)
    whole = chart_html(ACTION, backdrop, SIDES)
    monkeypatch.setattr(ground, "Ground", None)
    assert chart_html(ACTION, backdrop, SIDES) == whole
    update = chart_html(ACTION, backdrop, SIDES, with_backdrop=False)
    assert "Kingsbury" in whole
    assert "Kingsbury" not in update
    assert "Home Fleet" in update


def test_backdrops_that_come_and_go_are_never_confused():
    for n in range(60):
        assert f"Bank {n}<" in chart_html(
            Chart("sea"), replace(BARE, marks=[Label((500, 300), f"Bank {n}")]), {}
        )


def test_on_paper_counters_are_fanned_and_crowded_names_give_way_by_rank():
    towns = [Symbol((200 + n, 200), "city", f"Town {n}", rank=rank) for n, rank in enumerate((2, 9, 5))]
    fleet = [Counter((600, 300), "midland", "sail", f"Ship {n}") for n in range(5)]
    root = parsed(chart_document(Chart("sea", towns + fleet), BARE, SIDES))
    assert shown_words(root) == {"Town 1"}
    assert len({counter.get("transform") for counter in classed(root, "counter")}) == 5


def test_on_paper_no_counter_hides_another_or_a_port():
    near = [Counter((500 + 3 * n, 300), side, "sail", "Ship") for n, side in enumerate(SIDES)]
    root = parsed(chart_html(Chart("sea", [Symbol((500, 300), "port"), *near]), BARE, SIDES))
    seats = [[*map(float, re.findall(r"[\d.]+", pin.get("transform"))[:2])] for pin in classed(root, "pin")]
    assert len(seats) == 9
    assert min(math.dist(*pair) for pair in combinations(seats, 2)) > 24
    assert len(classed(root, "stem")) == 8


def test_it_opens_on_its_focus_within_the_sheet():
    sheet = MapLayout(ISLES)
    assert sheet.window(["nowhere"]) == (0, 0, *ISLES.size)
    window = sheet.window(["A1", "D3"])
    assert window[:2] == (0, 0)
    assert GRID.centre("D3")[0] < window.width < ISLES.size[0] / 2


def test_the_compass_rose_finds_open_water():
    west = [[(0, 0), (700, 0), (700, 600), (0, 600)]]
    (x, _), radius = open_water(MapLayout(BARE), [west], [])
    assert 700 < x - radius < x + radius < 1000
    inland = replace(BARE, marks=[Area([[(0, 0), (1000, 0), (1000, 600), (0, 600)]], "land")])
    assert not classed(parsed(chart_html(Chart("land"), inland, {})), "rose")
