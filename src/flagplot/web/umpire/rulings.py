"""The umpire steps in: forcing a turn, overrides and announcements."""

from litestar import get, post
from litestar.params import FromQuery
from litestar.response import Redirect

from flagplot.kernel import Draft
from flagplot.web.composing import compose, edited_step
from flagplot.web.form_data import GivenPosted, Posted
from flagplot.web.pages import Page, look_of, seat_page
from flagplot.web.visits import GivenUmpire, UmpireVisit


@post("/force", sync_to_thread=True)
def force_turn(visit: GivenUmpire, posted: GivenPosted) -> Redirect:
    return visit.act(posted, lambda: visit.access.force(posted.text("batch")))


def _override_page(visit: UmpireVisit, name: str, draft: Draft, posted: Posted | None = None) -> Page:
    campaign, panels = visit.campaign, visit.access.panels()
    composer = None
    if name:
        step = edited_step(visit.access.override_form(name), draft, posted.text("changed") if posted else "")
        composer = compose(step, look_of(visit), panels)
    return seat_page(
        visit,
        "umpire/override",
        overrides=campaign.ready().overrides(),
        name=name,
        composer=composer,
        panels=panels,
        reason=posted.text("reason") if posted else "",
        told=posted.texts("to") if posted else [],
    )


@get("/override", sync_to_thread=True)
def override_page(visit: GivenUmpire, name: FromQuery[str] = "") -> Page:
    return _override_page(visit, name, {})


@post("/override", sync_to_thread=True)
def make_override(visit: GivenUmpire, posted: GivenPosted, name: FromQuery[str] = "") -> Page | Redirect:
    reason, told = posted.text("reason"), posted.texts("to")
    if posted.text("do") != "send":
        return _override_page(visit, name, posted.draft, posted)
    if not name:
        return visit.act(posted, lambda: visit.access.announce(reason, told))

    def override() -> None:
        draft = visit.access.override_form(name).step(posted.draft).draft
        visit.access.override(name, draft, reason, told)

    return visit.act(posted, override)


ROUTES = [force_turn, override_page, make_override]
