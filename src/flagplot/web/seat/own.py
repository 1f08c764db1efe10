"""“My seat”: the turn report, resigning, and rewinds by agreement."""

from litestar import get, post
from litestar.response import Redirect

from flagplot.campaign.seats.text_report import text_report
from flagplot.kernel import FlagplotError
from flagplot.web.form_data import GivenPosted
from flagplot.web.pages import Page, seat_page
from flagplot.web.visits import GivenVisit


@get("/seat", sync_to_thread=True)
def own_seat_page(visit: GivenVisit) -> Page:
    return seat_page(
        visit,
        "seat/seat",
        letter=text_report(visit.access),
        orders=visit.access.votes.own_orders() if visit.access.shares_umpiring else None,
    )


@post("/resign", sync_to_thread=True)
def resign(visit: GivenVisit, posted: GivenPosted) -> Redirect:
    if not posted.text("sure"):
        raise FlagplotError("Tick the box if you mean to resign.")
    return visit.act(posted, visit.access.resign)


@post("/proposal", sync_to_thread=True)
def propose_or_answer(visit: GivenVisit, posted: GivenPosted) -> Redirect:
    access, button = visit.access, posted.text("do")
    if button == "propose":
        event = posted.whole("event", "The order to go back to")
        return visit.act(posted, lambda: access.votes.propose(event, posted.text("reason")))
    return visit.act(posted, lambda: access.votes.answer(button == "agree", posted.text("proposal")))


ROUTES = [own_seat_page, resign, propose_or_answer]
