import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.stage import DESKTOP, QuickServer

QUIET = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.browser)


def chromium_path():
    """FLAGPLOT_CHROMIUM, or one on the PATH, where the headless shell is quicker. None is Playwright's."""
    installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return os.environ.get("FLAGPLOT_CHROMIUM") or installed


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # The made-up name is loopback under an origin that is not secure, as on a hall's Wi-Fi.
        hall = "--host-resolver-rules=MAP hall.test 127.0.0.1"
        chromium = playwright.chromium.launch(executable_path=chromium_path(), args=[*QUIET, hall])
        yield chromium
        chromium.close()


@pytest.fixture
def server(tmp_path):
    server = QuickServer(tmp_path)
    yield server
    server.kill()


@pytest.fixture
def visit(browser):
    """Opens a link in a browser of its own. A script's error or a policy breach fails the test."""
    contexts, errors = [], []

    def visit(link, size=DESKTOP, **options):
        contexts.append(browser.new_context(viewport=size, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.goto(link)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not errors
