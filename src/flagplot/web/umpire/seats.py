"""The umpire's page of seats: links, substitutes, bots, and who rolls the dice."""

from litestar import get, post
from litestar.response import Redirect

from flagplot.campaign.seats import links
from flagplot.campaign.seats.lookup import find_seat
from flagplot.web.form_data import GivenPosted
from flagplot.web.pages import Page, seat_page
from flagplot.web.seat_cards import cards_page
from flagplot.web.visits import GivenUmpire


@get("/seats", sync_to_thread=True)
def seats_page(visit: GivenUmpire) -> Page:
    campaign = visit.campaign
    return seat_page(
        visit,
        "umpire/seats",
        seats=campaign.play.readers,
        links=links.issued(campaign),
        bots=campaign.bots,
        dice=campaign.arrangements.dice,
    )


@post("/seats/cards", sync_to_thread=True)
def make_cards(visit: GivenUmpire, posted: GivenPosted) -> Page:
    """New links for the seats named, or one for a substitute."""
    campaign, substitute = visit.campaign, posted.text("substitute")
    with campaign.store.writing():
        seats = [find_seat(campaign.play.readers, seat).id for seat in posted.texts("seat")]
        if posted.texts("substitute"):
            keys = {seat: links.substitute(campaign, seat, substitute) for seat in seats}
        else:
            keys = {seat: links.reissue(campaign, seat) for seat in seats}
    return cards_page(visit.site, visit.opened, keys, visit.url("seats"), substitute)


@post("/seats", sync_to_thread=True)
def arrange_seats(visit: GivenUmpire, posted: GivenPosted) -> Redirect:
    campaign, seat, button = visit.campaign, posted.text("seat"), posted.text("do")

    def arrange() -> None:
        if button == "dice":
            visit.access.set_dice(posted.text("dice"))
        elif button == "dismiss":
            links.revoke(campaign, seat, ("substitute",))
        else:
            visit.access.seat_bot(seat, posted.text("bot") or None)

    return visit.act(posted, arrange, "seats")


ROUTES = [seats_page, make_cards, arrange_seats]
