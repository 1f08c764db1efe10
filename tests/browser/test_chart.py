"""The chart in a browser, on a page of its own with a strict content policy."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files

import pytest
from axe_playwright_python.sync_playwright import Axe
from msgspec.structs import replace
from playwright.sync_api import expect

from flagplot.display.charts import Chart, Counter, Layer, Ring, Route, Shade, Symbol
from flagplot.render import chart_html, marks_svg
from tests.render.samples import ACTION, GRID, ISLES, SIDES, ocean

PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Chart</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="chart.css">
<link rel="stylesheet" href="chart.css"><script type="module" src="chart.js"></script>
<main><h1>Chart</h1>{}</main></html>"""
LISTEN = """window.heard = [];
for (const type of ["chart-choose", "chart-draft", "chart-drop", "chart-miss"])
  document.addEventListener(type, ({ detail }) =>
    heard.push(detail.places ? { place: detail.places[0] } : detail));"""
DESKTOP = {"viewport": {"width": 1100, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/":
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Security-Policy", "default-src 'self'")
        self.end_headers()
        return self.wfile.write(self.server.page.encode())

    def log_message(self, *_):
        pass


class Shown:
    def __init__(self, page):
        self.page = page
        self.element = page.locator("flagplot-chart").first

    def call(self, method, *arguments):
        return self.element.evaluate(
            "(chart, [name, given]) => chart[name](...given)", [method, list(arguments)]
        )

    def point(self, place):
        found = self.call("pointOf", place)
        return found["x"], found["y"]

    def click(self, place):
        self.page.mouse.click(*self.point(place))

    def span(self):
        return self.point("K1")[0] - self.point("A1")[0]

    def heard(self):
        return self.page.evaluate("heard.splice(0)")

    def counter(self, key):
        return self.element.locator(f'[data-key="{key}"]')

    def press(self, name):
        self.element.get_by_role("button", name=name).click()


@pytest.fixture(scope="module")
def server():
    folder = str(files("flagplot") / "web" / "static" / "chart")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def show(browser, server):
    contexts, errors = [], []

    def show(chart=ACTION, backdrop=ISLES, device=DESKTOP, layout="{0}", **options):
        server.page = PAGE.format(layout.format(chart_html(chart, backdrop, SIDES)))
        contexts.append(browser.new_context(**device, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.add_init_script(LISTEN)
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        return Shown(page)

    yield show
    for context in contexts:
        context.close()
    assert errors == []


def option(place=None, **more):
    return {"value": place or more["counter"], "label": f"Go to {place}", "place": place, **more}


def test_it_shows_without_scripts(show):
    chart = show(java_script_enabled=False)
    expect(chart.counter("home")).to_be_visible()
    expect(chart.page.get_by_text("Fairhaven")).to_be_visible()


def test_clicks_start_drafts_or_miss(show):
    chart = show()
    chart.counter("scouts").click()
    chart.counter("home").click()
    chart.click("smoke")
    chart.click("haven")
    assert chart.heard() == [
        {"draft": {"unit": "scouts"}},
        {"draft": {"unit": "home"}},
        {"place": "T12"},
        {"place": "haven"},
    ]


def test_the_browser_finds_the_same_hexes_as_the_rules(show):
    chart = show(Chart("isles"), replace(ISLES, places={}))
    (left, top), scale = chart.point("A1"), chart.span() / (15 * GRID.radius)
    first = GRID.centre("A1")
    points = [(31 + 71.3 * step, 33 + 45.7 * step) for step in range(13)]
    for x, y in points:
        chart.page.mouse.click(left + (x - first[0]) * scale, top + (y - first[1]) * scale)
    assert chart.heard() == [{"place": GRID.at(*point)} for point in points]


def test_offered_hexes_ports_zones_and_counters_are_chosen(show):
    chart = show()
    options = [option("C14"), option("haven"), option("sound"), option(counter="scouts"), option("H7")]
    assert chart.call("offer", [*options, option("atlantis"), option(counter="ghost"), option("ZZ99")]) == 5
    for place in ("C14", "haven", "P3", "scouts", "foot", "home", "C16"):
        chart.click(place)
    assert chart.heard() == [
        *({"value": value} for value in ("C14", "haven", "sound", "scouts", "H7")),
        {"draft": {"unit": "home"}},
        {"place": "C16"},
    ]
    assert chart.call("offer", []) == 0
    chart.click("C14")
    assert chart.heard() == [{"place": "C14"}]


def test_without_hexes_at_sea_a_click_there_finds_the_zone(show):
    chart = show(backdrop=replace(ISLES, hexes_at_sea=False))
    chart.click("P3")
    chart.click("F7")
    assert chart.heard() == [{"place": "sound"}, {"place": "F7"}]


def test_a_barred_option_gives_its_reason_and_a_shared_spot_asks_which(show):
    chart = show()
    shared = [option("C14", value=verb, label=verb) for verb in ("Sail", "Land")]
    chart.call("offer", [option("E14", barred="Too <b>far</b>"), *shared, option("C14", barred="No coal")])
    chart.click("E14")
    expect(chart.page.get_by_role("status")).to_contain_text("Too <b>far</b>")
    chart.click("C14")
    expect(chart.page.get_by_role("button", name="No coal")).to_be_disabled()
    assert chart.heard() == []
    chart.press("Land")
    assert chart.heard() == [{"value": "Land"}]


def test_a_counter_shows_the_highlight_of_the_hex_that_it_covers(show):
    chart = show()
    chart.call("offer", [option("T12"), option("H7", barred="Held"), option("M12", counter="home")])
    lit = chart.page.locator(".counter.offered [data-key]")
    assert lit.evaluate_all("all => all.map((each) => each.dataset.key)") == ["home", "smoke"]


def test_the_counter_in_hand_is_marked_and_can_be_put_down(show):
    chart = show()
    assert chart.call("offer", [option("C14")], ["scouts"]) == 1
    expect(chart.page.locator(".counter.chosen [data-key]")).to_have_attribute("data-key", "scouts")
    chart.click("scouts")
    assert chart.heard() == [{}], "a second click puts it down"


def test_the_rulers_name_the_column_and_row_of_a_hex(show):
    chart = show()
    chart.press("Zoom in")
    x, y = chart.point("P9")
    column, row = (
        chart.page.locator(".chart-rulers").get_by_text(name, exact=True).bounding_box() for name in "P9"
    )
    assert column["x"] < x < column["x"] + column["width"]
    assert 0 < y - row["y"] < chart.point("P10")[1] - y


def test_hovering_names_things(show):
    chart = show()
    for place, name in (("smoke", "Smoke, seen on 3 May"), ("haven", "Fairhaven"), ("C14", "Hex C14")):
        chart.page.mouse.move(*chart.point(place))
        expect(chart.page.get_by_role("status")).to_contain_text(name)


def test_the_wheel_zooms_on_the_pointer_and_a_drag_pans_without_clicking(show):
    chart = show()
    span = chart.span()
    x, y = chart.point("M9")
    chart.page.mouse.move(x, y)
    for _ in range(2):
        chart.page.mouse.wheel(0, -200)
    chart.page.wait_for_timeout(50)
    assert chart.span() > 2 * span
    assert 26 <= chart.counter("foot").bounding_box()["width"] <= 48
    x, y = chart.point("M9")
    chart.page.mouse.move(x, y)
    chart.page.mouse.down()
    chart.page.mouse.move(x - 120, y - 60, steps=4)
    chart.page.mouse.up()
    assert chart.point("M9") == pytest.approx((x - 120, y - 60), abs=1)
    assert chart.heard() == []
    chart.press("Show the whole chart")
    assert chart.span() == pytest.approx(span)


def test_a_phone_pinches_drags_and_taps(show):
    chart = show(device=PHONE)
    devtools = chart.page.context.new_cdp_session(chart.page)

    def touch(*frames):
        for index, fingers in enumerate([*frames, []]):
            kind = "touchStart" if index == 0 else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            chart.page.evaluate("new Promise(requestAnimationFrame)")

    span, (x, y) = chart.span(), chart.point("O10")
    touch(*([(x - gap, y), (x + gap, y)] for gap in (30, 50, 70, 90)))
    assert chart.span() == pytest.approx(3 * span, rel=0.05)
    x, y = chart.point("O10")
    touch(*([(x + step, y - step)] for step in (0, 20, 40)))
    assert chart.point("O10") == pytest.approx((x + 40, y - 40), abs=2)
    assert chart.heard() == []
    chart.call("offer", [option("O10")])
    chart.page.touchscreen.tap(*chart.point("O10"))
    chart.page.wait_for_function("() => heard.length")
    assert chart.heard() == [{"value": "O10"}]
    assert chart.page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_keyboard_reaches_choices_and_every_hex(show):
    chart = show()
    chart.call("offer", [option("C14"), option("haven")])
    chart.page.get_by_role("application").focus()
    span = chart.span()
    for key in ("n", "n", "Enter", "p", "+", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowUp", "Enter"):
        chart.page.keyboard.press(key)
    assert chart.heard() == [{"value": "haven"}, {"place": "F13"}]
    assert chart.span() > span


def test_an_update_keeps_pan_zoom_switches_overlays_and_offers(show):
    chart = show()
    chart.press("Zoom in")
    chart.page.get_by_label("Supply").check()
    chart.page.get_by_label("Threats").uncheck()
    chart.call("overlay", "pending", marks_svg([Route(["M9", "P9"], label="Tomorrow")], ISLES, SIDES))
    chart.call("offer", [option(counter="new")])
    before = chart.point("M9")
    moved = replace(ACTION, marks=[Counter("N8", "wessex", "raider", "Raider", key="new")])
    for with_backdrop in (False, True):
        chart.call("update", chart_html(moved, ISLES, SIDES, with_backdrop=with_backdrop))
        assert chart.point("M9") == pytest.approx(before, abs=0.01)
        expect(chart.counter("home")).to_have_count(0)
        expect(chart.page.locator("[data-layer] .supply")).to_be_visible()
        expect(chart.page.locator("[data-layer] .threat")).to_be_hidden()
        expect(chart.page.get_by_text("Tomorrow")).to_be_visible()
        chart.counter("new").click()
        assert chart.heard() == [{"value": "new"}]
    chart.call("overlay", "pending", "")
    expect(chart.page.get_by_text("Tomorrow")).to_have_count(0)


def test_on_a_phone_many_layers_fold_away(show):
    layers = [Layer(f"Range {n}", [Ring("M9", n, "cover")]) for n in range(1, 6)]
    chart = show(Chart("isles", layers=layers), device=PHONE)
    expect(chart.page.get_by_label("Range 4")).to_be_hidden()
    chart.press("Layers")
    chart.page.get_by_label("Range 4").check()
    expect(chart.page.locator(".cover:visible")).to_have_count(1)


def test_counters_in_neighbouring_hexes_stay_in_them_at_every_zoom(show):
    front = GRID.within("P9", 2)
    marks = [
        Counter(at, list(SIDES)[n % 2], "infantry", "Foot", key=f"foot-{at}") for n, at in enumerate(front)
    ]
    chart = show(Chart("isles", marks), device={"viewport": {"width": 700, "height": 700}})
    astray = """(chart, hexes) => hexes.filter((hex) => {
      const [spot, counter] = [chart.pointOf(hex), chart.pointOf(`foot-${hex}`)];
      return Math.hypot(spot.x - counter.x, spot.y - counter.y) > 0.1;
    })"""
    for _ in range(4):
        assert chart.element.evaluate(astray, front) == []
        chart.press("Zoom in")


def test_a_crowd_is_piled_by_side_and_every_counter_can_be_reached(show):
    marks = [
        Counter("M9", "midland", "cruiser", f"Squadron {n}.", key=f"s{n}", draft={"unit": n})
        for n in range(14)
    ]
    chart = show(Chart("isles", [*marks, Counter("M9", "lumbria", "raider", "Foe", key="foe")]), device=PHONE)
    expect(chart.counter("foe")).to_be_visible()
    expect(chart.page.locator(".tally")).to_have_text("14")
    chart.page.touchscreen.tap(*chart.point("s11"))
    chart.press("Squadron 11.")
    chart.call("offer", [option(counter="s7")])
    chart.counter("s7").click()
    assert chart.heard() == [{"draft": {"unit": 11}}, {"value": "s7"}]


def test_crowded_names_give_way_by_rank_and_return_on_zooming_in(show):
    towns = [Symbol((460 + 9 * n, 310), "city", f"Town {n}", rank=9 - abs(n - 2)) for n in range(5)]
    chart = show(Chart("isles", towns), device=PHONE)
    expect(chart.page.get_by_text("Town 2")).to_be_visible()
    expect(chart.page.get_by_text("Town 1")).to_be_hidden()
    for _ in range(4):
        chart.press("Zoom in")
    expect(chart.page.get_by_text("Town 1")).to_be_visible()


def test_the_largest_chart_needs_no_element_for_a_hex(show):
    marks, backdrop = ocean()
    chart = show(marks, backdrop)
    count = "document.querySelectorAll('*').length"
    before = chart.page.evaluate(count)
    reach = backdrop.grid.within("CV75", 24)
    assert chart.call("offer", [option(name) for name in reach]) == len(reach) == 1801
    assert chart.page.evaluate(count) < before + 20
    assert chart.call("show", ["CZ80"]) == 1
    chart.click("CZ80")
    assert chart.heard() == [{"value": "CZ80"}]


def test_a_chart_in_a_closed_tab_opens_whole_and_hatches_for_itself(show):
    held = Chart("isles", [Shade(["F7"], "territory", "wessex")])
    chart = show(held, layout="<div hidden>{0}</div>{0}")
    ids = chart.page.evaluate("[...document.querySelectorAll('[id]')].map((each) => each.id)")
    assert len(ids) == len(set(ids))
    chart.call("offer", [option("C14")])
    chart.page.evaluate("document.querySelector('div[hidden]').hidden = false")
    chart.click("C14")
    assert chart.heard() == [{"value": "C14"}]


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_axe_finds_no_fault(show, device):
    chart = show(device=device)
    chart.call("offer", [option("M9"), option("M9", barred="No coal")])
    chart.click("M9")
    found = Axe().run(chart.page)
    assert found.violations_count == 0, found.generate_report()
