"""The umpire's pages, as a browser with no scripts uses them."""

import re
from html import unescape

import pytest
from litestar.testing import TestClient

from flagplot.campaign import SeatAccess, autoplay
from flagplot.campaign.hosting import clock
from flagplot.campaign.seats import links
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.web.app import create_app
from flagplot.web.folder import Folder
from flagplot.web.site import Site
from tests.trust.club import begin, contents, link, play_nights


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return create_app(Site(Folder(tmp_path_factory.mktemp("empty")), ""))


@pytest.fixture
def table(app, tmp_path):
    """Begins a campaign, and gives it with a client whose addresses start at the umpire's link."""
    app.state.site = site = Site(Folder(tmp_path), "http://testserver.local")
    begun = []

    def table(scenario="blockade", **options):
        begun.append(campaign := begin(tmp_path / "game.flagplot", scenario, seed="pages", **options))
        return campaign, TestClient(app, base_url=f"{site.address}{link(campaign, 'umpire')}")

    yield table
    site.folder.close()
    begun[0].close()


def value(page, name):
    return unescape(re.search(rf'name="{name}" value="([^"]*)"', page.text)[1])


def cards(page):
    return dict(re.findall(r'id="link-([\w-]+)" href="[^"]*/([^/"]+)"', page.text))


def words(page):
    return " ".join(unescape(re.sub("<[^>]*>", " ", page.text)).split())


def test_cards_survive_a_reload_and_a_repeat_until_they_are_put_away(table):
    campaign, web = table("close-action")
    first = cards(web.post("/seats/cards", data={"do": "missing"}))
    assert len(first) == 11
    assert cards(web.get("/seats/cards")) == cards(web.post("/seats/cards", data={"do": "missing"})) == first
    assert "Show the 11 cards not yet put away" in web.get("/seats").text
    assert not any(key in str(contents(campaign)) for key in first.values())
    web.post("/seats/cards/done")
    assert not cards(web.get("/seats/cards"))
    assert all(links.find(campaign, key).seat == seat for seat, key in first.items())


def test_every_link_is_replaced_at_once_only_on_purpose(table):
    campaign, web = table()
    old = [*cards(web.post("/seats/cards", data={"do": "missing"})).values()]
    old.append(links.substitute(campaign, "runner", "Ann"))
    assert 'data-field="sure"' in web.post("/seats/cards", data={"do": "all"}).text
    assert all(links.find(campaign, key) for key in old)
    form = {"do": "all", "sure": "on", "seen": "once"}
    new = cards(web.post("/seats/cards", data=form))
    assert cards(web.post("/seats/cards", data=form)) == new
    assert (set(new), any(links.find(campaign, key) for key in old)) == ({"runner", "squadron"}, False)


def test_an_umpire_who_replaces_the_link_in_use_is_taken_to_the_new_one(table):
    _, web = table()
    assert "bookmark it" in web.post("/seats/cards", data={"seat": "umpire"}).text


@pytest.mark.parametrize(
    ("address", "form", "field"),
    [
        ("/override", {"do": "send", "reason": "Fog"}, "to"),
        ("/override", {"do": "send", "to": "everyone"}, "reason"),
        ("/rewind/1", {"length": "3"}, "reason"),
        ("/correct/2", {"do": "send", '["channel"]': "south"}, "reason"),
        ("/clock", {"do": "set", "length": "soon"}, "length"),
        ("/clock", {"do": "set", "length": "0"}, "length"),
        ("/clock", {"do": "due", "due": "2001-01-01T12:00"}, "due"),
        ("/seats/cards", {"seat": "runner", "substitute": " "}, "substitute"),
    ],
)
def test_an_error_names_its_field(table, address, form, field):
    campaign, web = table()
    play_nights(campaign, 1)
    reply = web.post(address, data=form)
    assert (reply.status_code, f'data-field="{field}"' in reply.text) == (400, True)


def test_each_ruling_and_rewind_is_confirmed_with_who_was_told(table):
    campaign, web = table()
    play_nights(campaign, 1)
    page = web.post("/override", data={"do": "send", "reason": "Fog", "to": "runner"})
    assert "Done Told: The Runner. The umpire announces: Fog" in words(page)
    award = {"do": "send", "reason": "A ruse", "to": "umpire", '["side"]': "runner", '["points"]': "3"}
    assert "Done No player was told. The umpire rules" in words(web.post("/override?name=award", data=award))
    page = web.get("/rewind?start=1")
    assert "Rewind to the start of “Night 1”" in words(page)
    page = web.post(
        "/rewind/1", data={"length": value(page, "length"), "reason": "A muddle", "give-back": "on"}
    )
    assert "Done The umpire rewound the campaign. Reason: “A muddle”" in words(page)
    assert [each.standing for each in UmpireAccess(campaign).roll_call()] == ["drafting", "drafting"]


def test_a_correction_shows_its_totals_and_is_made_only_as_previewed(table):
    campaign, web = table("close-action")
    SeatAccess(campaign, "hardy").submit("buy C4 50")
    autoplay(campaign, entries=10)
    form, length = {"text": "buy C5 38", "reason": "Misheard", "seen": "a"}, len(campaign.journal)
    page = web.post("/correct/2", data=form | {"do": "send"})
    assert re.search(
        r'class="changed"><th scope="row">[^<]*total[^<]*</th><td>\d+</td><td>\d+</td>', page.text
    )
    assert ">buy C5 38</textarea>" in page.text
    form |= {"do": "confirm", "previewed": value(page, "previewed"), "text": "buy C3 64"}
    page = web.post("/correct/2", data=form)
    assert ("look at this one first" in page.text, len(campaign.journal)) == (True, length)
    form["previewed"] = value(page, "previewed")
    assert "Done The umpire corrected an order" in words(web.post("/correct/2", data=form))
    length = len(campaign.journal)
    assert (web.post("/correct/2", data=form).status_code, len(campaign.journal)) == (200, length)


def test_a_real_die_is_corrected_from_the_journal(table):
    campaign, web = table(dice="players")
    play_nights(campaign, 1)
    runner = SeatAccess(campaign, "runner")
    while runner.briefing().roll:
        runner.roll(5)
    assert "Correct entry 4" in web.get("/journal").text
    assert "It was typed as 5" in web.get("/correct/4").text
    form = {"face": "2", "reason": "Mistyped"}
    page = web.post("/correct/4", data=form | {"do": "send"})
    web.post("/correct/4", data=form | {"do": "confirm", "previewed": value(page, "previewed")})
    assert [each.event.roll.face for each in runner.log() if each.event.roll and not each.struck].count(
        2
    ) >= 1


def test_resolving_says_what_it_will_do_and_ends_a_campaign_only_on_purpose(table):
    campaign, web = table("close-action")
    page = web.get("/force")
    assert "This would end the campaign" in page.text
    assert "Hardy gives no orders" in words(page)
    assert web.post("/force", data={"batch": value(page, "batch")}).status_code == 400
    assert len(campaign.journal) == 1
    web.post("/force", data={"batch": value(page, "batch"), "ends": "on"})
    assert campaign.play.outcome


def test_resolving_takes_a_line_that_was_added_after_the_sheet_was_sent(table):
    campaign, web = table("close-action")
    hardy = SeatAccess(campaign, "hardy")
    hardy.submit("buy C4 50")
    hardy.drafts.add_lines(hardy.drafts.read_text("buy C5 38 name Naiad")[0])
    assert "Naiad" in web.get("/force").text
    UmpireAccess(campaign).force()
    assert "Naiad" in str(hardy.view())


def test_handing_a_seat_to_a_bot_asks_about_its_sealed_orders(table):
    campaign, web = table()
    SeatAccess(campaign, "runner").submit("south")
    form = {"seat": "runner", "bot": "standard"}
    assert "Replace them with its own" in web.post("/seats", data=form).text
    assert not campaign.bots
    web.post("/seats", data=form | {"do": "replace"})
    assert (campaign.bots, campaign.play.sealed) == ({"runner": "standard"}, {})


def test_ship_sheets_and_statements_print_one_for_each_seat(table):
    campaign, web = table("close-action")
    autoplay(campaign, entries=11)
    index = web.get("/print").text
    for title in ("Ship sheets", "Points statement"):
        assert f"{title}, one for each seat" in index
        copies = web.get(f"/print/{title.lower().replace(' ', '-')}?each=true").text.split('class="copy"')[1:]
        assert len(copies) == 11
        assert not any("Villeneuve 1a" in each for each in copies if "· Hardy ·" in each)


def test_the_clocks_form_opens_on_what_is_in_force_and_keeps_the_deadline(table):
    campaign, web = table()
    form = {"do": "set", "length": "2", "unit": "days", "zone": "Asia/Tokyo"}
    page = web.post("/clock", data=form | {"forfeit": "on"})
    running = clock.read(campaign.store)
    assert (value(page, "length"), value(page, "zone-shown")) == ("2", "Asia/Tokyo")
    assert (
        value(page, "due") == f"{running.deadline.astimezone(clock.zone_named('Asia/Tokyo')):%Y-%m-%dT%H:%M}"
    )
    assert "<option selected>days" in page.text
    assert 'name="forfeit" checked' in page.text
    web.post("/clock", data=form)
    assert (clock.read(campaign.store).deadline, clock.read(campaign.store).forfeit) == (
        running.deadline,
        False,
    )


def test_a_replay_keeps_its_moment_whoever_it_is_seen_by(table):
    campaign, web = table("warplan-mediterranean")
    autoplay(campaign, entries=20)
    pages = [web.get(f"/replay?at=9&eyes={eyes}").text for eyes in ("umpire", "allies", "spectator")]
    assert (
        len(
            {
                re.search(r'class="date">([^<]*)<.*?(\d+ of \d+)</small>\s*<label', each, re.S).groups()
                for each in pages
            }
        )
        == 1
    )


def test_the_seats_page_offers_the_expert_only_where_there_is_one(table):
    assert "Expert bot" in table("midway-1942")[1].get("/seats").text


def test_the_umpire_forbids_hints_and_the_button_goes(table):
    campaign, umpire = table()
    assert "Expert bot" not in umpire.get("/seats").text
    assert "Ask for a hint" in umpire.get("?as=runner").text
    umpire.post("/seats", data={"do": "hints"})
    assert "Ask for a hint" not in umpire.get("?as=runner").text
    asking = {"do": "hint", "turn": SeatAccess(campaign, "runner").turn}
    assert "Hints are forbidden" in umpire.post("/orders?as=runner", data=asking).text
