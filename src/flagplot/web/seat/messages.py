"""A seat's messages and its private notes."""

from litestar import get, post
from litestar.response import Redirect

from flagplot.campaign.seats import messages
from flagplot.web import limits
from flagplot.web.form_data import GivenPosted
from flagplot.web.pages import Page, seat_page
from flagplot.web.visits import Forbidden, GivenVisit


@get("/post", sync_to_thread=True)
def post_page(visit: GivenVisit) -> Page:
    play = visit.campaign.play
    notes = None if visit.borrowed else messages.notes(visit.access)
    return seat_page(
        visit,
        "seat/post",
        messages=messages.messages(visit.access),
        names={"*": "everyone"} | play.sides | {seat.id: seat.name for seat in play.seats},
        notes=notes,
        notes_version=messages.notes_version(notes or ""),
    )


@post("/post", sync_to_thread=True, opt=limits.COSTLY)
def send_message(visit: GivenVisit, posted: GivenPosted) -> Redirect:
    return visit.act(
        posted, lambda: messages.send(visit.access, posted.texts("to"), posted.text("text")), "post"
    )


@post("/notes", sync_to_thread=True)
def save_notes(visit: GivenVisit, posted: GivenPosted) -> Redirect:
    if visit.borrowed:
        raise Forbidden("A seat's notes are its own.")
    return visit.act(
        posted,
        lambda: messages.keep_notes(visit.access, posted.text("notes"), posted.text("version")),
        "post",
    )


ROUTES = [post_page, send_message, save_notes]
