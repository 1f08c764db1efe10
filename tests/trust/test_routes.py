"""No seat gets what is not its own, by any route."""

import re

import httpx
import pytest

from flagplot.campaign import SeatAccess
from flagplot.campaign.seats import links
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.web import limits
from tests.trust.club import begin, contents, key_for, link, tamper, told
from tests.trust.routes import routes_of

SEATS = ("/play/", "/api/")
PUBLIC = ("/static", "/rules/", "/schema")
UMPIRES_OWN = "flagplot.web.umpire."
CANARY = "albatross"


@pytest.fixture(autouse=True)
def no_rate_limits(monkeypatch):
    monkeypatch.setattr(limits.Allowances, "spend", lambda *_: None)


def test_every_route_is_a_seats_the_hosts_or_known_to_be_public(app):
    others = {route[:2] for route in routes_of(app) if not route.path.startswith((*SEATS, "/host/{key}"))}
    assert {(method, path) for method, path in others if not path.startswith(PUBLIC)} == {("GET", "/")}
    assert {method for method, _ in others} <= {"GET", "HEAD"}


def test_no_seats_route_opens_without_a_living_link_to_that_campaign(app, web, site, game, tmp_path):
    revoked = links.reissue(game, "umpire")
    assert web.get(f"/play/game/{revoked}/pulse").status_code == 200
    assert web.get(f"/play/game/{revoked}", headers={"X-Flagplot-Live": "1"}).status_code == 200
    links.reissue(game, "umpire")
    with begin(tmp_path / "other.flagplot") as other:
        foreign = key_for(other, "umpire")
    stored_hash = game.store.one("SELECT hash FROM links")
    before = contents(game)
    for route in routes_of(app, *SEATS):
        nowhere = route.ask(web, foreign, campaign="nowhere")
        for key in ("guess", revoked, foreign, site.host_key, stored_hash):
            reply = route.ask(web, key, headers={"X-Flagplot-Live": "1"})
            assert (reply.status_code, reply.text) == (404, nowhere.text), route
        assert route.ask(web, "").status_code in (404, 405), route
    assert contents(game) == before


def test_an_invitation_opens_nothing_but_its_own_page(app, web, path):
    with begin(path, host_plays="runner") as game:
        invitation, before = links.reissue(game, "squadron"), contents(game)
        for route in routes_of(app, *SEATS):
            if route.path != "/play/{campaign}/{key}":
                assert route.ask(web, invitation).status_code == 404, route
        assert contents(game) == before


def test_only_the_hosts_key_opens_the_hosts_routes(app, web, site, game, tmp_path):
    keys = ["guess", site.host_key[:-1], "é", key_for(game, "umpire"), key_for(game, "runner")]
    before = contents(game)
    for route in routes_of(app, "/host/"):
        assert {route.ask(web, key).status_code for key in keys} == {403}, route
    assert contents(game) == before
    assert [each.name for each in tmp_path.iterdir()] == ["game.flagplot"]


@pytest.mark.parametrize("seat", ["runner", "spectator"])
def test_another_seats_link_neither_reads_nor_changes_a_seat(seat, app, web, game):
    squadron = SeatAccess(game, "squadron")
    squadron.messages.keep_notes(CANARY)
    squadron.messages.send(["umpire"], CANARY)
    UmpireAccess(game).announce(CANARY, ["squadron"])
    squadron.submit("swash 5")
    key, own_key = key_for(game, seat), key_for(game, "squadron")
    assert CANARY in web.get(f"/play/game/{own_key}/post").text

    def standing():
        return (
            game.play.sealed["squadron"],
            squadron.messages.notes(),
            squadron.drafts.stored(),
            game.bots,
        )

    before, issued = standing(), links.issued(game)
    for route in routes_of(app, *SEATS):
        for other in ("squadron", "umpire"):
            assert route.ask(web, key, {"as": other}).status_code in (400, 403), route
        for query in ({}, {"eyes": "squadron", "each": "true", "audit": "true", "seat": "squadron"}):
            reply = route.ask(web, key, query)
            assert (
                reply.status_code == 403 if route.module.startswith(UMPIRES_OWN) else reply.status_code < 500
            ), route
            assert not re.search(f"{CANARY}|{game.secrets()[0]}|swash 5", reply.text), route
    assert (standing(), links.issued(game)) == (before, issued)


def test_an_invitation_sent_twice_from_one_page_gives_one_link_and_to_nobody_else(web, path):
    with begin(path, host_plays="runner") as game:
        invitation = f"/play/game/{links.reissue(game, 'squadron')}"
        guest, host = (re.search(r'"ticket" value="(.+?)"', web.get(invitation).text)[1] for _ in range(2))
        first, again, other = (web.post(invitation, data={"ticket": each}) for each in (guest, guest, host))
        assert (first.text, other.status_code) == (again.text, 404)
        assert "The Squadron" in web.get(re.search(r'href="(/play/.+?)"', first.text)[1]).text
        assert sum("taken up" in text for text in told(game, "runner")) == 1


def test_no_route_fails_on_a_muddled_request_from_one_who_may_use_it(app, web, site, game):
    muddle = dict.fromkeys(["do", "seat", "text", "turn", "event", "length", "base", "snapshot"], "\0'{[é")
    numbers = dict.fromkeys(["upto", "at", "after"], str(10**30))
    for route in routes_of(app, *SEATS, "/host/"):
        key = site.host_key if route.path.startswith("/host/") else key_for(game, "umpire")
        if "odds" not in route.path:
            reply = route.ask(web, key, numbers, muddle, entry=str(10**30), scenario="nowhere")
            assert reply.status_code < 500, route


def test_no_other_site_can_post_and_every_reply_carries_the_policy(app, web, site, game):
    key, before = key_for(game, "umpire"), contents(game)
    for route in routes_of(app):
        own = site.host_key if route.path.startswith("/host/") else key
        replies = [route.ask(web, "guess")]
        if route.method not in ("GET", "HEAD"):
            for headers in ({"Origin": "http://elsewhere.test"}, {"Sec-Fetch-Site": "cross-site"}):
                replies.append(route.ask(web, own, headers=headers))
                assert "came from another site" in replies[-1].text, route
        for reply in [*replies, web.get("/no/such/page")]:
            policy = reply.headers["content-security-policy"]
            assert "default-src 'none'" in policy
            assert "frame-ancestors 'none'" in policy
            assert not re.search(r"unsafe|\*|http|data:", policy)
            assert reply.headers["referrer-policy"] == "no-referrer"
            assert "set-cookie" not in reply.headers
            assert "access-control-allow-origin" not in reply.headers
            assert route.path.startswith("/static") or reply.headers["cache-control"] == "no-store"
    assert contents(game) == before


def test_pages_need_nothing_that_the_policy_forbids_and_text_stays_text(app, web, site, game):
    markup = '<img src="http://elsewhere.test/" onerror="x">'
    key = key_for(game, "umpire")
    SeatAccess(game, "runner").messages.send(["everyone"], markup)
    UmpireAccess(game).announce(markup, ["everyone"])
    links.substitute(game, "runner", markup)
    for route in routes_of(app, "/play/", "/host/"):
        if route.method == "GET" and "odds" not in route.path:
            reply = route.ask(web, site.host_key if route.path.startswith("/host/") else key)
            tags = (
                " ".join(re.findall(r"<\w[^>]*>", reply.text))
                if "html" in reply.headers["content-type"]
                else ""
            )
            assert not re.search(
                r'<style|<script(?![^>]* src="/)| (style|on\w+)="|(src|href|action)="\w+:', tags
            ), route


def test_a_link_opened_from_the_hosts_page_can_be_ended(web, site, game):
    desk = web.post(site.host_url("campaigns", "game", "open")).url
    assert web.get(desk).status_code == 200
    web.post(site.host_url("campaigns", "game", "shut-out"))
    assert web.get(desk).status_code == 404


def test_links_are_in_no_file_and_no_log(capfd, server, game, path, tmp_path):
    own = link(game, "runner")
    key, host_key = own.rpartition("/")[2], server.host_link.rpartition("/")[2]
    with httpx.Client(base_url=server.address, trust_env=False) as client:
        client.get(own), client.get(f"{own}/nothing"), client.post(f"{own}/orders", content=b"\xff")
        (
            client.get(server.host_link),
            client.get(own, headers={"Connection": "Upgrade", "Upgrade": "websocket"}),
        )
        # So that every page fails.
        tamper(path, """REPLACE INTO papers VALUES ('clock', '[')""")
        failed = client.get(own)
    assert failed.status_code == 503
    assert str(tmp_path) not in failed.text
    server.process.terminate()
    logged = "".join([server.process.stdout.read(), *capfd.readouterr()])
    stored = b"".join(each.read_bytes() for each in tmp_path.rglob("*") if each.is_file())
    for secret in (key, host_key):
        assert secret not in logged
        assert secret.encode() not in stored
