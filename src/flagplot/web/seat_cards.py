"""Seat cards: links with their QR codes, shown until they are put away."""

from dataclasses import dataclass

import segno
from markupsafe import Markup

from flagplot.campaign.seats import cards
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
    substitute: str

    @property
    def code(self) -> Markup:
        return qr_code(self.url, f"QR code for {self.seat.name}")


def cards_page(site: Site, opened: OpenCampaign, maker: str, back: str, put_away: str) -> Page:
    """The cards made with the key `maker`. `back` and `put_away` are the addresses of its two buttons."""
    play, in_hand = opened.campaign.play, cards.in_hand(opened.campaign, maker)
    shown = [
        SeatCard(seat, site.address + seat_path(opened.name, key), link.name)
        for seat in play.readers
        for link, key in in_hand
        if link.seat == seat.id
    ]
    look = Look(None, play.sides)
    return page(
        "umpire/cards", site=site, opened=opened, cards=shown, look=look, back=back, put_away=put_away
    )
