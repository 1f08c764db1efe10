"""A designer asks the odds, changes a number, and learns what it does."""

import csv

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import flagplot
from flagplot.files.scenarios.copying import scenario_zip
from tests.browser.stage import PHONE, press, settled

PATIENT = {"timeout": 120_000}


def choose(page, label, value):
    settled(page)
    page.get_by_label(label, exact=True).select_option(value)
    settled(page)


def select(page, name, value):
    settled(page)
    page.locator(f'select[name="{name}"]').last.select_option(value)
    settled(page)


def downloaded(page, words):
    with page.expect_download() as download:
        page.get_by_role("link", name=words, exact=True).click()
    return download.value.path().read_text("utf-8-sig")


def check_page(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not Axe().run(page).response["violations"]


def test_odds_follow_the_form_and_a_grid_can_be_downloaded(server, visit):
    page = visit(server.host_link)
    page.get_by_role("link", name="Odds").click()
    page.wait_for_url("**/odds")
    select(page, "fight", "pax-battle")
    findings = page.locator("#findings")
    expect(findings.get_by_role("row", name="No contact")).to_contain_text("2/5")
    select(page, "pax-battle.defender", "9")
    expect(findings.get_by_role("row", name="No contact")).to_contain_text("1/10")
    page.get_by_text("Rulings and house values").click()
    select(page, "set.all-miss", "fight-on")
    expect(findings.get_by_role("row", name="Break off")).to_have_text("Break off0%0")

    select(page, "house", "criticals")
    page.get_by_label("New value 1").fill("99")
    expect(findings).to_contain_text("out of range")
    page.get_by_label("New value 1").fill("3")
    select(page, "rows", "attacker")
    select(page, "columns", "defender")
    expect(findings.get_by_role("img", name="Attacker wins. By attacker and defender")).to_be_visible()
    rows = list(csv.DictReader(downloaded(page, "CSV").splitlines()))
    expected = flagplot.odds("pax-battle", attacker=9, defender=9, all_miss="fight-on", criticals=3)
    assert (len(rows), float(rows[-1]["attacker-wins"])) == (16, float(expected.outcomes["attacker-wins"]))
    page.set_viewport_size(PHONE)
    check_page(page)


def test_a_sweep_of_the_designers_own_scenario_and_one_of_its_games(server, visit):
    page = visit(server.host_link, PHONE)
    upload = {"name": "mine.zip", "mimeType": "application/zip", "buffer": scenario_zip("blockade")}
    settled(page)
    page.locator("[name=scenario]").set_input_files(upload)
    press(page, "Check it and set it up")
    page.wait_for_url("**/new/*")
    page.get_by_role("link", name="Balance").click()
    page.wait_for_url("**/studies")
    select(page, "scenario", "Running the blockade (yours)")
    select(page, "vary", "hull")
    page.locator("[name=seed]").fill("<i>")
    page.get_by_label("Vary: the values").fill("2, 40")
    press(page, "Play the games")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 9")
    page.get_by_label("Vary: the values").fill("2, 4")
    check_page(page)
    press(page, "Play the games")

    expect(page.get_by_role("img", name="Wins by hull")).to_be_visible(**PATIENT)
    expected = flagplot.simulate("blockade", 100, seed="<i>", settings={"hull": 4}, workers=0)
    wins = page.locator('[data-key="Wins and pace"]').get_by_role("row", name="hull = 4")
    expect(wins).to_contain_text(f"{expected.wins['runner']}.0%")
    expect(page.locator("#findings")).to_contain_text("the seed “<i>”")
    assert "Wins by hull" in downloaded(page, "the report")
    check_page(page)

    page.locator("[name=game]").fill("7")
    choose(page, "With which change", "hull = 4")
    press(page, "Save it and open it")
    page.wait_for_url("**/replay", **PATIENT)
    assert [path.stem for path in server.folder.glob("*.flagplot")] == ["Game 7 of Running the blockade"]


@pytest.mark.parametrize("scripts", [True, False])
def test_a_study_shows_its_progress_and_can_be_stopped(server, visit, scripts):
    page = visit(f"{server.host_link.rstrip('/')}/studies?scenario=close-action", java_script_enabled=scripts)
    page.locator("[name=games]").fill("20000")
    page.get_by_role("button", name="Play the games").click()
    bar = page.get_by_role("progressbar")
    expect(bar).to_have_attribute("max", "20000")
    if scripts:
        expect(bar).not_to_have_attribute("value", "0", **PATIENT)
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#findings")).to_contain_text("of 20,000 games that had finished")


def test_a_playtest_and_the_game_of_one_of_its_findings(server, visit):
    page = visit(server.host_link, PHONE)
    page.get_by_role("link", name="Playtest").click()
    page.wait_for_url("**/playtest")
    select(page, "scenario", "blockade")
    page.locator("[name=seed]").fill("a")
    page.get_by_label("Passive plans that win").uncheck()
    check_page(page)
    press(page, "Start the playtest")

    findings = page.locator("#findings")
    expect(findings).to_contain_text("The sides are uneven. The Runner wins", **PATIENT)
    expect(findings).not_to_contain_text("Passive plans")
    assert "no-effect,damage" in downloaded(page, "CSV")
    check_page(page)
    press(page, "Open its game: finding 1")
    page.wait_for_url("**/replay", **PATIENT)
    assert [path.stem for path in server.folder.glob("*.flagplot")] == ["Finding 1 of Running the blockade"]
