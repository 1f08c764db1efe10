"""A real server on loopback, and the things that people do on its pages."""

import re
import subprocess
import sys
from urllib.parse import quote

from playwright.sync_api import expect

from flagplot.campaign import Campaign
from flagplot.campaign.seats import links
from flagplot.display import Counter
from flagplot.files import load_scenario
from tests.browser.forking import CAN_FORK, ForkedCommand

DESKTOP = {"width": 1280, "height": 720}
PHONE = {"width": 360, "height": 640}
expect.set_options(timeout=20_000)


class Server:
    """`flagplot serve`, in a process of its own."""

    def __init__(self, folder, *options):
        self.folder, self.options, self.port = folder, options, 0
        self.start()

    def launch(self, arguments):
        command = [sys.executable, "-m", "flagplot", *arguments]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, encoding="utf-8")

    def start(self):
        self.process = self.launch(["serve", str(self.folder), "--port", str(self.port), *self.options])
        found = next(
            match for line in self.process.stdout if (match := re.search(r"(http://\S+:(\d+))/\S+", line))
        )
        self.host_link, self.address, self.port = found[0], found[1], int(found[2])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def begin(self, scenario, settings=None, name="game", **options):
        """A practice campaign in the server's folder, open in this process too."""
        path = self.folder / f"{name}.flagplot"
        return Campaign.create(path, load_scenario(scenario, settings or {}), **{"seed": "test"} | options)

    def link(self, campaign, seat, name="game"):
        return f"{self.address}/play/{quote(name)}/{links.add(campaign, links.Link(seat))}"


class QuickServer(Server):
    """The same, started by forking where that is safe. Tests of the process itself use `Server`."""

    def launch(self, arguments):
        return ForkedCommand(arguments) if CAN_FORK else super().launch(arguments)


def settled(page):
    """Wait until the page has had the referee's answer to everything it sent."""
    page.wait_for_load_state()
    # Not `expect`, which describes the whole page each time that it has to wait.
    page.locator('body:not([aria-busy="true"])').wait_for(state="attached")


# Gives what is wrong, if anything. Several points are tried, since a line of text may wrap.
OUT_OF_SIGHT = """element => {
  const box = element.getBoundingClientRect();
  if (!box.width || !box.height) return "is hidden";
  if (box.left < -1 || box.top < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1)
    return `is outside the window, at ${JSON.stringify(box)}`;
  const lines = [...element.getClientRects()].filter((line) => line.width > 4);
  for (const line of lines)
    for (const y of [line.top + Math.min(4, line.height / 2), line.bottom - Math.min(4, line.height / 2)]) {
      const found = document.elementFromPoint(line.left + line.width / 2, y);
      const untouchable = getComputedStyle(element).pointerEvents === "none" && found?.contains(element);
      if (!element.contains(found) && !untouchable)
        return `is cut off or covered by ${found?.outerHTML.slice(0, 100)}`;
    }
  return document.scrollingElement.scrollHeight > innerHeight + 1 ? "is on a page that scrolls" : "";
}"""


def in_sight(locator):
    """Assert that something on the play screen is inside the window and not covered, as things stand."""
    expect(locator).to_be_visible()
    assert not (fault := locator.evaluate(OUT_OF_SIGHT)), f"{locator} {fault}"
    return locator


def reach(locator):
    """Bring something into sight as a person would: by its tab or the menu, and by scrolling the panel."""
    locator.wait_for(state="attached")
    page = locator.page
    if not page.locator("body.screen").count():
        return locator
    if not locator.is_visible():
        opener = locator.evaluate(
            """element => element.closest("#menu") ? "#menu > summary"
              : element.closest(".pane") && `#pane-tabs [data-pane=${element.closest(".pane").id}]`"""
        )
        if opener:
            in_sight(page.locator(opener)).click()
    locator.evaluate(
        "it => it.closest('.pane, .tables, nav, .tabs') && it.scrollIntoView({block: 'nearest'})"
    )
    return in_sight(locator)


def read(page, where, text):
    """Wait for some text, and see it."""
    expect(page.locator(where)).to_contain_text(text)
    return reach(page.locator(where).get_by_text(text).first)


def press(page, name, exact=False):
    if re.match("Send th(e order|is instead)", name):
        expect(page.locator("#actions .sends")).to_be_attached()
        while page.locator("#more-choices").is_visible():
            in_sight(page.locator("#more-choices")).click()
    buttons = page.get_by_role("button", name=name, exact=exact, include_hidden=True)
    reach(buttons.and_(page.locator(":not(.unseen, [hidden] *)"))).click()
    settled(page)


def pass_turn(page, button="Pass"):
    press(page, button, exact=True)
    press(page, "Yes, ")


def follow(page, link):
    links = page.get_by_role("link", name=link, include_hidden=True)
    links.first.wait_for(state="attached")
    found = reach(
        links.locator("visible=true").first if links.locator("visible=true").count() else links.first
    )
    address = found.evaluate("link => link.href")
    found.click()
    page.wait_for_url(address)
    settled(page)


def unfold(page, summary):
    found = reach(page.locator("summary", has_text=summary))
    if not found.evaluate("summary => summary.parentElement.open"):
        found.click()


def paste(page, orders, button="Add these to the sheet"):
    unfold(page, "Type or paste orders")
    reach(page.get_by_label("Orders as text")).fill(orders)
    press(page, button)


def answer(page, field, value):
    """Answer a question of the order form, known by its field's name, with an option's value or some text."""
    question = page.locator(f'#order [data-field="{field}"]')
    question.wait_for(state="attached")
    if question.locator("select").count():
        reach(question.locator("select")).select_option(value)
    elif question.locator("[type=text]").count():
        reach(question.locator("[type=text]")).fill(str(value))
        question.locator("[type=text]").press("Tab")
    elif not (box := reach(question.locator(f'input[value="{value}"]'))).is_checked():
        # A click, since an answered row of choices may be gone before Playwright can confirm a tick.
        box.click()
    settled(page)


def point_on_chart(page, place):
    """Where a place, a hex or a counter's key is in the window, if it is in sight on the chart."""
    return page.locator("#charts flagplot-chart:visible").evaluate(
        """(chart, place) => {
          const point = chart.pointOf(place);
          const found = point && document.elementFromPoint(point.x, point.y);
          return found?.closest(".chart-stage") && !found.closest(".chart-chooser") ? point : null;
        }""",
        place,
    )


def click_chart(page, place, *, pan=True):
    """Really click on the chart that is showing. With `pan`, the place is first brought into sight."""
    if pan:
        page.locator("#charts flagplot-chart:visible").evaluate(
            "(chart, place) => chart.show([place])", place
        )
    point = point_on_chart(page, place)
    assert point, f"{place} is not in sight on the chart"
    page.mouse.click(point["x"], point["y"])
    settled(page)


def open_hexes(seat, unit):
    """The empty hexes to which a Pax Victoria unit can be ordered."""
    marks = [mark for panel in seat.panels() for mark in getattr(panel, "marks", ())]
    taken = {mark.at for mark in marks if isinstance(mark, Counter)}
    choices = seat.drafts.working().sheet.step({"order": "move", "unit": unit}).fields[-1].choices
    return [each.value for each in choices if not each.barred and each.value not in taken]


def counter_keys(page, selector):
    found = page.locator(f"#charts .pin.counter{selector} [data-key]")
    return found.evaluate_all("all => all.map((each) => each.dataset.key)")
