"""Who is asking. A link's key is the only credential, and every route gets its visit from here."""

import secrets
from typing import Any

from litestar import Request
from litestar.params import FromPath

from flagplot.campaign import SeatAccess
from flagplot.campaign.errors import Forbidden
from flagplot.campaign.seats import links
from flagplot.kernel import UMPIRE, FlagplotError
from flagplot.web.folder import NoSuchCampaign, OpenCampaign
from flagplot.web.site import Site
from flagplot.web.visits import UmpireVisit, Visit

AnyRequest = Request[Any, Any, Any]


class NoEntry(FlagplotError):
    """The same answer for a wrong campaign and a wrong key, so that neither can be guessed apart."""

    def __init__(self) -> None:
        super().__init__("This link does not open anything. It may have been replaced: ask for a new one.")


def site_of(request: AnyRequest) -> Site:
    site: Site = request.app.state.site
    return site


def link_of(site: Site, campaign: str, key: str) -> tuple[OpenCampaign, links.Link]:
    try:
        opened = site.folder.open(campaign)
    except NoSuchCampaign:
        raise NoEntry from None
    link = links.find(opened.campaign, key)
    if not link:
        raise NoEntry
    return opened, link


def admit(site: Site, campaign: str, key: str, through: str = "", live: bool = False) -> Visit:
    opened, link = link_of(site, campaign, key)
    if link.kind == "invitation":
        raise NoEntry
    if all(seat.id != link.seat for seat in opened.campaign.play.readers):
        raise Forbidden("The campaign has been rewound to before this seat joined it.")
    if through and through != link.seat:
        if link.seat != UMPIRE:
            raise Forbidden("Only the umpire can look through another seat.")
        access = SeatAccess(opened.campaign, through, by="the umpire")
        if access.id != UMPIRE:
            return Visit(opened, key, link, access, live)
    if link.seat == UMPIRE:
        return UmpireVisit(site, opened, key, link, live)
    return Visit(opened, key, link, SeatAccess(opened.campaign, link.seat, by=link.name), live)


def is_live(request: AnyRequest) -> bool:
    """Whether the page's own script is asking, and so already has the charts' backdrops."""
    return "x-flagplot-live" in request.headers


def seat_visit(request: AnyRequest, campaign: FromPath[str], key: FromPath[str]) -> Visit:
    return admit(site_of(request), campaign, key, request.query_params.get("as", ""), is_live(request))


def umpire_visit(request: AnyRequest, campaign: FromPath[str], key: FromPath[str]) -> UmpireVisit:
    visit = admit(site_of(request), campaign, key, live=is_live(request))
    if not isinstance(visit, UmpireVisit):
        raise Forbidden("This page is the umpire's.")
    return visit


def check_host_key(site: Site, key: str) -> None:
    if not secrets.compare_digest(key.encode(errors="replace"), site.host_key.encode()):
        raise Forbidden("This is not the host's link. A new one is printed each time the referee starts.")


def host_visit(request: AnyRequest, key: FromPath[str]) -> Site:
    check_host_key(site_of(request), key)
    return site_of(request)
