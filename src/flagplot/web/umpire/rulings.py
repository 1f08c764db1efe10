"""The umpire steps in: forcing a turn, overrides and announcements."""

from litestar import get, post
from litestar.params import FromQuery
from litestar.response import Redirect

from flagplot.campaign.engine.referee import faults_contained
from flagplot.campaign.seats import umpire
from flagplot.kernel import Draft
from flagplot.web.composing import compose
from flagplot.web.form_data import GivenPosted, Posted
from flagplot.web.pages import Page, look_of, seat_page
from flagplot.web.visits import GivenVisit, Visit


@post("/force", sync_to_thread=True)
def force_turn(visit: GivenVisit, posted: GivenPosted) -> Redirect:
    return visit.act(posted, lambda: umpire.force(visit.campaign, posted.text("batch")))


def _override_page(visit: Visit, name: str, draft: Draft, posted: Posted | None = None) -> Page:
    campaign, panels = visit.campaign, visit.access.panels()
    composer = None
    if name:
        with faults_contained():
            step = umpire.override_form(campaign, name).step(draft, posted.text("changed") if posted else "")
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
def override_page(visit: GivenVisit, name: FromQuery[str] = "") -> Page:
    return _override_page(visit, name, {})


@post("/override", sync_to_thread=True)
def make_override(visit: GivenVisit, posted: GivenPosted, name: FromQuery[str] = "") -> Page | Redirect:
    campaign, reason, told = visit.campaign, posted.text("reason"), posted.texts("to")
    if posted.text("do") != "send":
        return _override_page(visit, name, posted.draft, posted)
    if not name:
        return visit.act(posted, lambda: umpire.announce(campaign, reason, told))

    def override() -> None:
        draft = umpire.override_form(campaign, name).step(posted.draft).draft
        umpire.override(campaign, name, draft, reason, told)

    return visit.act(posted, override)


ROUTES = [force_turn, override_page, make_override]
