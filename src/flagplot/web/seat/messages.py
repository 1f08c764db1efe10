"""A seat's messages and its private notes."""

from litestar import get, post
from litestar.params import FromQuery
from litestar.response import Redirect

from flagplot.campaign.errors import Forbidden
from flagplot.campaign.seats.messages import notes_version
from flagplot.web import limits
from flagplot.web.form_data import GivenPosted
from flagplot.web.pages import Page, seat_page
from flagplot.web.visits import GivenVisit


@get("/post", sync_to_thread=True)
def post_page(visit: GivenVisit, upto: FromQuery[int | None] = None) -> Page:
    about, count = visit.access.about, visit.access.messages.count()
    last = count if upto is None else max(0, min(upto, count))
    notes = None if visit.borrowed else visit.access.messages.notes()
    return seat_page(
        visit,
        "seat/post",
        messages=visit.access.messages.page(last),
        last=last,
        count=count,
        names={"*": "everyone"} | about.sides | {seat.id: seat.name for seat in about.seats},
        notes=notes,
        notes_version=notes_version(notes or ""),
    )


@post("/post", sync_to_thread=True, opt=limits.COSTLY)
def send_message(visit: GivenVisit, posted: GivenPosted) -> Redirect:
    return visit.act(
        posted, lambda: visit.access.messages.send(posted.texts("to"), posted.text("text")), "post"
    )


@post("/notes", sync_to_thread=True)
def save_notes(visit: GivenVisit, posted: GivenPosted) -> Redirect:
    if visit.borrowed:
        raise Forbidden("A seat's notes are its own.")
    return visit.act(
        posted,
        lambda: visit.access.messages.keep_notes(posted.text("notes"), posted.text("version")),
        "post",
    )


ROUTES = [post_page, send_message, save_notes]
