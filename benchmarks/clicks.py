"""How soon a click on the chart shows its effect: python -m benchmarks clicks

Chromium clicks a counter and then a hex, on the two largest maps. The page itself times each click, from the
release of the button to the frame that marks it, and to the frame that holds the referee's answer.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

from flagplot.campaign import SeatAccess, autoplay
from tests.browser.conftest import QUIET, chromium_path
from tests.browser.stage import DESKTOP, Server, click_chart, counter_keys, open_hexes, press

LIMIT_MS = 100
ORDERS = 20

# A timeout set in an animation frame runs just after that frame is painted.
STOPWATCH = """() => {
  window.times = { marked: [], answered: [] };
  let released = 0;
  const onPaint = (list) => {
    const since = released;
    requestAnimationFrame(() => setTimeout(() => list.push(performance.now() - since)));
  };
  addEventListener("pointerup", (event) => (released = event.timeStamp), true);
  for (const type of ["chart-draft", "chart-choose"]) addEventListener(type, () => onPaint(times.marked));
  addEventListener("stepped", ({ detail }) => detail.click && onPaint(times.answered));
}"""


def click(page: Page, place: str) -> None:
    page.locator("flagplot-chart").evaluate("(chart, place) => chart.show([place])", place)
    # A person's next click comes after the chart has come to rest.
    page.wait_for_timeout(400)
    click_chart(page, place, pan=False)


def pax_moves(server: Server, page: Page) -> None:
    campaign = server.begin("pax-victoria", name="pax")
    autoplay(campaign, entries=24)
    seat = SeatAccess(campaign, "midland")
    page.goto(server.link(campaign, seat.id, "pax"))
    page.evaluate(STOPWATCH)

    def moves() -> Iterator[tuple[str, str]]:
        for key in counter_keys(page, '[data-draft*="move"]:not([display], .ordered)'):
            yield from ((key, goal) for goal in open_hexes(seat, key.partition("/")[2])[:1])

    for _ in range(ORDERS):
        if not (move := next(moves(), None)):
            break
        for place in move:
            click(page, place)


def warplan_moves(server: Server, page: Page) -> None:
    campaign = server.begin("warplan-1939", name="warplan")
    theatre = campaign.ready().theatre
    page.goto(server.link(campaign, "axis", "warplan"))
    page.evaluate(STOPWATCH)
    for _ in range(ORDERS):
        click(page, f"fleet-{theatre.port_hex['Kiel']}")
        offers = page.locator("[data-offers]").evaluate("it => JSON.parse(it.dataset.offers)")
        click(page, next(each["place"] for each in reversed(offers) if not each.get("barred")))
        press(page, "Cancel")


def main() -> int:
    slowest = 0.0
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, browser = (
            Server(Path(folder)),
            playwright.chromium.launch(executable_path=chromium_path(), args=QUIET),
        )
        try:
            for name, moves in (("warplan-1939", warplan_moves), ("pax-victoria", pax_moves)):
                page = browser.new_page(viewport=DESKTOP)
                moves(server, page)
                for what, times in page.evaluate("times").items():
                    high = quantiles(times, n=20, method="inclusive")[-1]
                    print(f"{name}, {len(times)} {what}: median {median(times):.0f} ms, 95% {high:.0f} ms")
                    slowest = max(slowest, high) if what == "marked" else slowest
                page.close()
        finally:
            server.kill()
    print(f"A click is marked in {slowest / LIMIT_MS:.0%} of the limit of {LIMIT_MS} ms.")
    return int(slowest >= LIMIT_MS)


if __name__ == "__main__":
    raise SystemExit(main())
