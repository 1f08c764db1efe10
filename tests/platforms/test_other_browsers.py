"""A turn in Firefox and in WebKit, Safari's engine. It goes by visible words and roles, as a person does."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from flagplot.campaign import SeatAccess
from tests.browser.stage import Server
from tests.browser.test_pax_victoria import counters
from tests.platforms.installs import from_conda_forge, from_debian
from tests.trust.club import eventually

pytestmark = pytest.mark.long
# The first that is shown with these words, as its text or its label.
FIND = """
const [selector, words] = arguments;
const wanted = new RegExp(words, "i");
const names = (each) => [each.getAttribute("aria-label"), each.innerText,
                         ...[...(each.labels ?? [])].map((label) => label.innerText)];
return [...document.querySelectorAll(selector)].find((each) =>
  each.checkVisibility() && !each.disabled && names(each).some((name) => wanted.test(name ?? "")));
"""
ROLES = {
    "button": "button, summary, [role=button], [role=tab]",
    "choice": "label, option, button",
    "textbox": "textarea, input[type=text]",
    "map": "flagplot-chart",
}
# Errors from now on, and a mark that is lost if the scripts fail and a form falls back to loading a page.
WATCH = """
const record = document.documentElement.dataset;
record.faults = "none";
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(kind, (event) => (record.faults = event.message ?? event.blockedURI ?? event.reason));
"""


@contextmanager
def firefox(folder):
    from selenium import webdriver

    from_debian(**{"firefox-esr": "firefox-esr"})
    driver = (
        shutil.which("geckodriver") or from_conda_forge(folder / "gecko", "geckodriver") / "bin/geckodriver"
    )
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(str(driver))) as browser:
        yield browser


@contextmanager
def webkit(_):
    from selenium import webdriver

    from_debian(WebKitWebDriver="webkit2gtk-driver", Xvfb="xvfb")
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24"], stdout=subprocess.PIPE
    ) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()


class Player:
    def __init__(self, browser):
        self.browser = browser

    def find(self, role, words=""):
        eventually(lambda: self.browser.execute_script("return document.body.ariaBusy !== 'true'"))
        return eventually(lambda: self.browser.execute_script(FIND, ROLES[role], words))

    def press(self, words):
        self.find("button", words).click()

    def sees(self, words):
        return eventually(
            lambda: re.search(words, self.browser.execute_script("return document.body.innerText"), re.I)
        )

    def click_map(self, place):
        from selenium.webdriver import ActionChains

        chart = self.find("map")
        self.browser.execute_script(
            "arguments[0].scrollIntoView(); arguments[0].show([arguments[1]])", chart, place
        )
        point = self.browser.execute_script("return arguments[0].pointOf(arguments[1])", chart, place)
        mouse = ActionChains(self.browser)
        mouse.w3c_actions.pointer_action.move_to_location(round(point["x"]), round(point["y"])).click()
        mouse.perform()


def play_a_turn(player, opponent_orders):
    player.find("choice", "balanced").click()
    player.press("^send")
    player.sees("order sent")
    opponent_orders()
    # Nothing is pressed here: the page must notice by itself.
    player.sees("orders for turn 1")

    player.click_map("harland/raider-1")
    player.click_map("narrow-sea")
    player.sees("on the sheet")
    widths = "return [...document.querySelectorAll('#order select')].map((each) => each.offsetWidth)"
    assert min(player.browser.execute_script(widths)) > 200, "a list has the width beside its label"
    player.press("type or paste")
    player.find("textbox", "orders as text").send_keys("move cavalry-1 to O5")
    player.press("add these")
    player.sees("Cavalry 1.*O5")
    player.press("^send")
    player.sees("2 orders sent")
    opponent_orders()
    player.sees("orders for turn 2")


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_turn_is_played(engine, tmp_path):
    server = Server(tmp_path)
    try:
        with server.begin("pax-victoria-duel") as campaign, engine(tmp_path) as browser:
            print(browser.capabilities["browserName"], browser.capabilities["browserVersion"])
            browser.set_window_size(1280, 800)
            browser.get(server.link(campaign, "harland"))
            # WebKit's driver may return before the page has loaded.
            eventually(lambda: browser.execute_script("return !!customElements.get('flagplot-chart')"))
            browser.execute_script(WATCH)
            orders = iter(["balanced", "pass"])
            try:
                play_a_turn(Player(browser), lambda: SeatAccess(campaign, "wexmoor").submit(next(orders)))
            finally:
                browser.save_screenshot(tmp_path / "last.png")
            assert browser.execute_script("return document.documentElement.dataset.faults") == "none"
            after = counters(campaign)
            assert (after["Harland Cavalry 1"], after["Harland Raider 1"]) == ("O5", "Narrow Sea")
    finally:
        server.kill()
