"""Seat cards: a link with its QR code, shown once."""

from dataclasses import dataclass

import segno
from markupsafe import Markup

from flagplot.kernel import Seat
from flagplot.web.folder import OpenCampaign
from flagplot.web.pages import Look, Page, page
from flagplot.web.site import Site, seat_path


def qr_code(url: str, title: str) -> Markup:
    return Markup(segno.make(url).svg_inline(omitsize=True, border=3, light="#fff", title=title))


@dataclass
class SeatCard:
    seat: Seat
    url: str

    @property
    def code(self) -> Markup:
        return qr_code(self.url, f"QR code for {self.seat.name}")


def cards_page(
    site: Site, opened: OpenCampaign, keys: dict[str, str], back: str, substitute: str = ""
) -> Page:
    """`keys` has the new key of each seat."""
    play = opened.campaign.play
    cards = [
        SeatCard(seat, site.address + seat_path(opened.name, keys[seat.id]))
        for seat in play.readers
        if seat.id in keys
    ]
    look = Look(None, play.sides)
    return page(
        "umpire/cards", site=site, opened=opened, cards=cards, look=look, back=back, substitute=substitute
    )
