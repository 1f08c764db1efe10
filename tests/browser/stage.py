"""A real server on loopback, and the things that people do on its pages."""

import re
import subprocess
import sys
from urllib.parse import quote

from playwright.sync_api import expect

from flagplot.campaign import Campaign
from flagplot.campaign.seats import links
from flagplot.files import load_scenario

DESKTOP = {"width": 1366, "height": 900}
PHONE = {"width": 360, "height": 740}
expect.set_options(timeout=20_000)


class Server:
    """`flagplot serve`, in a process of its own."""

    def __init__(self, folder, *options):
        self.folder, self.options, self.port = folder, options, 0
        self.start()

    def start(self):
        command = [
            sys.executable,
            "-m",
            "flagplot",
            "serve",
            self.folder,
            "--port",
            str(self.port),
            *self.options,
        ]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, encoding="utf-8")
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


def settled(page):
    """Wait until the page has had the referee's answer to everything it sent."""
    page.wait_for_load_state()
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def press(page, name, exact=False):
    page.get_by_role("button", name=name, exact=exact).click()
    settled(page)


def follow(page, link):
    found = page.get_by_role("link", name=link).first
    address = found.evaluate("link => link.href")
    found.click()
    page.wait_for_url(address)
    settled(page)


def paste(page, orders):
    page.locator("#as-text").evaluate("details => { details.open = true; }")
    page.get_by_label("Orders as text").fill(orders)
    press(page, "Add these to the sheet")


def answer(page, field, value):
    """Answer a question of the order form, known by its field's name, with an option's value or some text."""
    question = page.locator(f'#order [data-field="{field}"]')
    question.wait_for()
    if question.locator("select").count():
        question.locator("select").select_option(value)
    elif question.locator("[type=text]").count():
        question.locator("[type=text]").fill(str(value))
        question.locator("[type=text]").press("Tab")
    elif not (box := question.locator(f'input[value="{value}"]')).is_checked():
        # A click, since an answered row of choices may be gone before Playwright can confirm a tick.
        box.click()
    settled(page)


def click_chart(page, place):
    """Really click a place, a hex or a counter's key, on the chart that is showing."""
    chart = page.locator("#charts flagplot-chart:visible")
    chart.scroll_into_view_if_needed()
    chart.evaluate("(chart, place) => chart.show([place])", place)
    point = chart.evaluate("(chart, place) => chart.pointOf(place)", place)
    assert point, f"{place} is not on the chart"
    page.mouse.click(point["x"], point["y"])
    settled(page)
