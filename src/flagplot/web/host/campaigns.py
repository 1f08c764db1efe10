"""The host's pages: the campaigns in the folder, and the way into each."""

import secrets
from dataclasses import dataclass

from litestar import get, post
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect

from flagplot.campaign.errors import Forbidden
from flagplot.campaign.hosting import backups
from flagplot.campaign.seats import cards, links
from flagplot.campaign.storage.store import waiting_at_most
from flagplot.files.scenarios.catalogue import shipped_scenarios
from flagplot.kernel import UMPIRE, FlagplotError
from flagplot.web.folder import NoSuchCampaign, OpenCampaign
from flagplot.web.form_data import GivenPosted
from flagplot.web.host.backups import KINDS, back_to_campaign, game_date
from flagplot.web.pages import Page, page
from flagplot.web.seat_cards import cards_page
from flagplot.web.site import GivenSite, Site, seat_path

_DONE = {
    "saved": "A backup has been made.",
    "uploaded": "The copy is sound, and is now among the backups.",
    "received": "The campaign is sound, and is now kept here. Its old links do not work: make new ones.",
    "restored": "The backup has been restored, and the players have been told. Any clock is paused.",
    "unlinked": "The backup has been restored. No links could be saved from the old file: make new ones.",
    "shut-out": "Every link that was opened from these pages is dead.",
}


@dataclass
class Listing:
    """A campaign on the host's list. A host who plays is shown only what that seat knows."""

    name: str
    title: str = ""
    standing: str = ""
    seat: str = ""
    practice: bool = False
    problem: str = ""
    host_plays: bool = False


def _listing(site: Site, name: str) -> Listing:
    try:
        with waiting_at_most(1):
            opened = site.folder.open(name)
            play, beginning = opened.campaign.play, opened.campaign.beginning
    except NoSuchCampaign:
        return Listing(name, problem="Its file is gone, but its backups are here.")
    except FlagplotError as error:
        return Listing(name, problem=str(error))
    seat = beginning.host_seat
    standing = f"Over. {play.outcome.text}" if play.outcome else play.dates[seat]
    return Listing(
        name,
        beginning.title,
        standing,
        play.name_of(seat),
        beginning.practice,
        opened.trouble,
        seat != UMPIRE,
    )


def enter(opened: OpenCampaign, page_name: str = "") -> Redirect:
    """Give the host a link of their own, which outlasts the host's key."""
    key = links.add(opened.campaign, links.Link(opened.campaign.beginning.host_seat, "host"))
    return Redirect(seat_path(opened.name, key) + page_name, status_code=303)


@get("/", sync_to_thread=True)
def host_page(site: GivenSite) -> Page:
    campaigns = [_listing(site, name) for name in site.folder.names()]
    return page(
        "host/campaigns",
        site=site,
        campaigns=campaigns,
        lost=site.folder.lost(),
        scenarios=shipped_scenarios(),
    )


@get("/campaigns/{name:str}", sync_to_thread=True)
def campaign_page(site: GivenSite, name: FromPath[str], done: FromQuery[str] = "") -> Page:
    path, listing = site.folder.path_of(name), _listing(site, name)
    guests, cards_in_hand = [], False
    if listing.host_plays:
        campaign = site.folder.open(name).campaign
        cards_in_hand = bool(cards.in_hand(campaign, site.host_key))
        held = {link.seat: link.kind for link in links.issued(campaign)}
        guests = [
            (seat, held.get(seat.id))
            for seat in campaign.play.readers
            if seat.id not in (campaign.beginning.host, *campaign.bots)
        ]
    return page(
        "host/campaign",
        site=site,
        campaign=listing,
        guests=guests,
        cards_in_hand=cards_in_hand,
        snapshots=[(each, game_date(each), KINDS[each.kind]) for each in backups.snapshots(path)],
        seen=secrets.token_hex(8),
        done=_DONE.get(done, ""),
    )


@post("/campaigns/{name:str}/open", sync_to_thread=True)
def open_campaign(site: GivenSite, name: FromPath[str]) -> Redirect:
    return enter(site.folder.open(name))


@post("/campaigns/{name:str}/shut-out", sync_to_thread=True)
def end_own_links(site: GivenSite, name: FromPath[str]) -> Redirect:
    opened = site.folder.open(name)
    links.revoke(opened.campaign, opened.campaign.beginning.host_seat, ("host",))
    return back_to_campaign(site, name, "shut-out")


@post("/campaigns/{name:str}/invite", sync_to_thread=True)
def invite(site: GivenSite, name: FromPath[str], posted: GivenPosted) -> Redirect:
    campaign = site.folder.open(name).campaign
    if not campaign.beginning.host:
        raise Forbidden("In this campaign, links are made on the umpire's page of seats.")
    with campaign.store.writing():
        links.reissue(campaign, posted.text("seat"), cards.new_key(campaign, site.host_key))
    return Redirect(site.host_url("campaigns", name, "cards"), status_code=303)


@get("/campaigns/{name:str}/cards", sync_to_thread=True)
def invitations_page(site: GivenSite, name: FromPath[str]) -> Page:
    back = site.host_url("campaigns", name)
    return cards_page(site, site.folder.open(name), site.host_key, back, f"{back}/cards")


@post("/campaigns/{name:str}/cards", sync_to_thread=True)
def put_invitations_away(site: GivenSite, name: FromPath[str]) -> Redirect:
    cards.put_away(site.folder.open(name).campaign, site.host_key)
    return Redirect(site.host_url("campaigns", name), status_code=303)


ROUTES = [
    host_page,
    campaign_page,
    open_campaign,
    end_own_links,
    invite,
    invitations_page,
    put_invitations_away,
]
