"""Who is asking. A link's key is the only credential, and every seat's route gets its access from here."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import msgspec
from litestar import Request
from litestar.di import NamedDependency
from litestar.params import FromPath
from litestar.response import Redirect

from flagplot.campaign import Campaign, SeatAccess
from flagplot.campaign.seats import drafts, links, messages, rewind_votes, umpire
from flagplot.campaign.storage.journal import digest
from flagplot.kernel import SPECTATOR, UMPIRE, FlagplotError
from flagplot.web.folder import NoSuchCampaign, OpenCampaign
from flagplot.web.form_data import Posted
from flagplot.web.site import Site, seat_path

AnyRequest = Request[Any, Any, Any]


class NoEntry(FlagplotError):
    """The same answer for a wrong campaign and a wrong key, so that neither can be guessed apart."""

    def __init__(self) -> None:
        super().__init__("This link does not open anything. It may have been replaced: ask for a new one.")


class Forbidden(FlagplotError):
    pass


@dataclass
class Visit:
    """`access` is the link's own seat or, for the umpire, the seat being looked through."""

    site: Site
    opened: OpenCampaign
    key: str
    link: links.Link
    access: SeatAccess
    live: bool = False

    def __post_init__(self) -> None:
        # Taken first: if the game moves on while a page is drawn, the page then knows that it is behind.
        self.pulse_before = self.pulse()

    @property
    def campaign(self) -> Campaign:
        return self.opened.campaign

    @property
    def borrowed(self) -> bool:
        return self.access.id != self.link.seat

    @property
    def is_umpire(self) -> bool:
        return self.access.id == UMPIRE

    def url(self, page: str = "", **query: object) -> str:
        query = ({"as": self.access.id} if self.borrowed else {}) | query
        tail = urlencode({name: value for name, value in query.items() if value is not None})
        return (
            f"{seat_path(self.opened.name, self.key)}{f'/{page}' if page else ''}{f'?{tail}' if tail else ''}"
        )

    @property
    def seen(self) -> str:
        """Goes into every form. With what was posted, it tells a repeated request from a new one."""
        return f"{self.access.turn}.{self.campaign.receipts(self.link.seat)}"

    def act(self, posted: Posted, act: Callable[[], object], then: str = "") -> Redirect:
        """Do what a form asks, once however often it is sent, and go on to a page."""
        if self.link.seat == SPECTATOR:
            raise Forbidden("Spectators only watch.")
        self.campaign.once(self.link.seat, posted.fingerprint if posted.text("seen") else "", act)
        return Redirect(self.url(then), status_code=303)

    def pulse(self) -> str:
        """Changes when the seat's pages would. It is made only of what the seat may see."""
        access, campaign = self.access, self.campaign
        with campaign.store.reading():
            seen = [
                access.briefing(),
                self.seen,
                access.events_heard,
                access.clock(),
                drafts.stored_draft(access),
                len(messages.messages(access)),
                rewind_votes.proposal(campaign) is not None,
                [each.standing for each in umpire.roll_call(campaign)] if access.sees_roll_call else None,
                [len(campaign.journal), self.opened.trouble, links.issued(campaign)]
                if self.is_umpire
                else None,
            ]
        return digest(msgspec.json.encode(seen).decode())[:16]


GivenVisit = NamedDependency[Visit]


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
        return Visit(site, opened, key, link, SeatAccess(opened.campaign, through, by="the umpire"), live)
    return Visit(site, opened, key, link, SeatAccess(opened.campaign, link.seat, by=link.name), live)


def is_live(request: AnyRequest) -> bool:
    """Whether the page's own script is asking, and so already has the charts' backdrops."""
    return "x-flagplot-live" in request.headers


def seat_visit(request: AnyRequest, campaign: FromPath[str], key: FromPath[str]) -> Visit:
    return admit(site_of(request), campaign, key, request.query_params.get("as", ""), is_live(request))


def umpire_visit(request: AnyRequest, campaign: FromPath[str], key: FromPath[str]) -> Visit:
    visit = admit(site_of(request), campaign, key, live=is_live(request))
    if not visit.is_umpire:
        raise Forbidden("This page is the umpire's.")
    return visit


def check_host_key(site: Site, key: str) -> None:
    if not secrets.compare_digest(key.encode(errors="replace"), site.host_key.encode()):
        raise Forbidden("This is not the host's link. A new one is printed each time the referee starts.")


def host_visit(request: AnyRequest, key: FromPath[str]) -> Site:
    check_host_key(site_of(request), key)
    return site_of(request)
