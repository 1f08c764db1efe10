from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from flagplot.campaign import SeatAccess
from tests.browser.stage import PHONE, press
from tests.trust.club import eventually, play_nights
from tests.trust.service import PASSWORD, running_service


def test_a_host_downloads_restores_and_sets_up_notices(server, visit):
    with server.begin("blockade") as campaign, running_service() as service:
        runner = visit(server.link(campaign, "runner"))
        host = visit(f"{server.host_link}/campaigns/game", size=PHONE)
        with host.expect_download() as download:
            host.get_by_role("button", name="Download the campaign").click()
        play_nights(campaign, 2)
        expect(runner.locator(".date")).to_have_text("Night 3")

        host.get_by_label("Its .flagplot file").set_input_files(download.value.path())
        press(host, "Check it and add it")
        host.get_by_role("radio", name="uploaded").check()
        host.get_by_label("The reason").fill("The wrong evening")
        assert not Axe().run(host).violations_count
        press(host, "Restore this backup")
        expect(runner.locator(".date")).to_have_text("Night 1")
        expect(runner.locator("#news")).to_contain_text("The wrong evening")

        SeatAccess(campaign, "runner").submit("north")
        host.get_by_role("link", name="Set up notices").click()
        host.wait_for_url("**/notices")
        form = host.locator("#notices-runner")
        form.get_by_role("textbox").fill(service.address("runner"))
        form.get_by_role("button", name="Send a test").click()
        expect(form).to_contain_text("leads to this computer")
        form.get_by_label("These may be on my own network").check()
        form.get_by_role("button", name="Send a test").click()
        expect(form).to_contain_text("The test was sent")
        assert PASSWORD not in host.content()
        assert not Axe().run(host).violations_count
        SeatAccess(campaign, "squadron").submit("south 1")
        eventually(lambda: len(service.got) == 2)
        assert service.got[1][1]["message"] == "game: it is your turn, The Runner."
