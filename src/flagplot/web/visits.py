"""One request through a seat's link. Seat pages and routes get a Visit and nothing else."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar
from urllib.parse import urlencode

import msgspec
from litestar.di import NamedDependency
from litestar.response import Redirect

from flagplot.campaign import SeatAccess
from flagplot.campaign.errors import Forbidden
from flagplot.campaign.seats import links
from flagplot.campaign.seats.links import Link
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.campaign.storage.journal import digest
from flagplot.kernel import SPECTATOR, UMPIRE
from flagplot.web.folder import OpenCampaign
from flagplot.web.form_data import Posted
from flagplot.web.site import Site, seat_path

T = TypeVar("T")


def _short_digest(data: object) -> str:
    return digest(msgspec.json.encode(data).decode())[:16]


class Visit:
    """`access` is the link's own seat or, for the umpire, the seat being looked through.

    `live` says that the page's own script is asking, and so already has the charts' backdrops.
    """

    def __init__(self, opened: OpenCampaign, key: str, link: Link, access: SeatAccess, live: bool) -> None:
        self._opened, self._campaign = opened, opened.campaign
        self.campaign_name, self.key, self.link, self.access, self.live = opened.name, key, link, access, live
        # Taken first: if the game moves on while a page is drawn, the page then knows that it is behind.
        self.pulse_before = self.pulse()

    @property
    def borrowed(self) -> bool:
        return self.access.id != self.link.seat

    @property
    def is_umpire(self) -> bool:
        return self.access.id == UMPIRE

    @property
    def trouble(self) -> str:
        """What is failing in the background, for the umpire alone."""
        return self._opened.trouble if self.is_umpire else ""

    def url(self, page: str = "", **query: object) -> str:
        query = ({"as": self.access.id} if self.borrowed else {}) | query
        tail = urlencode({name: value for name, value in query.items() if value is not None})
        path = seat_path(self.campaign_name, self.key)
        return f"{path}{f'/{page}' if page else ''}{f'?{tail}' if tail else ''}"

    @property
    def seen(self) -> str:
        """Goes into every form. With what was posted, it tells a repeated request from a new one."""
        return f"{self.access.turn}.{self._campaign.receipts(self.link.seat)}"

    def once(self, request: str, read: Callable[[], T], act: Callable[[T], object]) -> None:
        """Act, as one write, on what `read` gives outside the write lock. A repeat of an id does nothing."""
        self._opened.last_acted = time.monotonic()
        self._campaign.read_then_once(self.link.seat, request, read, act)

    def read_and_act(
        self, posted: Posted, read: Callable[[], T], act: Callable[[T], object], then: str = ""
    ) -> Redirect:
        """As `act`, after slow work such as reading orders from text."""
        if self.link.seat == SPECTATOR:
            raise Forbidden("Spectators only watch.")
        self.once(posted.fingerprint if posted.text("seen") else "", read, act)
        return Redirect(self.url(then), status_code=303)

    def act(self, posted: Posted, act: Callable[[], object], then: str = "") -> Redirect:
        """Do what a form asks, once however often it is sent, and go on to a page."""
        return self.read_and_act(posted, lambda: None, lambda _: act(), then)

    def one_moment(self) -> AbstractContextManager[None]:
        """Reads within this see no write between them. Keep it short."""
        return self._campaign.store.reading()

    def pulse(self) -> str:
        """A digest of all that the seat's pages show, and of nothing that it may not see.

        Its second half is the draft's, so that a page which has just changed that need not be drawn again.
        """
        access, campaign = self.access, self._campaign
        with self.one_moment():
            marks = access.marks.stored()
            seen = [
                access.briefing(),
                access.turn,
                access.events_heard,
                access.clock(),
                access.waiting_for(),
                marks.acknowledged if marks else 0,
                access.messages.count(),
                "" if self.borrowed else access.messages.notes(),
                access.votes.proposal() is not None,
                [each.standing for each in access.roll_call()],
                [len(campaign.journal), self.trouble, links.issued(campaign)] if self.is_umpire else None,
            ]
            return f"{_short_digest(seen)}.{self.draft_pulse()}"

    def draft_pulse(self) -> str:
        return _short_digest([self.seen, self.access.drafts.stored(), self.access.hints.asked()])


class UmpireVisit(Visit):
    """A request for one of the umpire's own pages, which may reach the whole campaign."""

    access: UmpireAccess

    def __init__(self, site: Site, opened: OpenCampaign, key: str, link: Link, live: bool) -> None:
        super().__init__(opened, key, link, UmpireAccess(opened.campaign, by=link.name), live)
        self.site, self.opened, self.campaign = site, opened, opened.campaign

    def act_and_confirm(
        self, posted: Posted, read: Callable[[], T], act: Callable[[T], object], then: str, **query: object
    ) -> Redirect:
        """As `read_and_act`, going on to a page that confirms the last entry made."""
        lengths = []

        def counted(value: T) -> None:
            act(value)
            lengths.append(len(self.campaign.journal))

        self.read_and_act(posted, read, counted)
        done = lengths[0] if lengths else len(self.campaign.journal)
        return Redirect(self.url(then, **query, done=done), status_code=303)


GivenVisit = NamedDependency[Visit]
GivenUmpire = NamedDependency[UmpireVisit]
