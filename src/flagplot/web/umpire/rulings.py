"""The umpire steps in: forcing a turn, overrides and announcements."""

from litestar import get, post
from litestar.params import FromQuery
from litestar.response import Redirect

from flagplot.campaign.errors import at_field
from flagplot.campaign.seats.journal_summary import confirmation
from flagplot.kernel import Draft, Refusal
from flagplot.web.composing import compose, edited_step
from flagplot.web.form_data import GivenPosted, Posted
from flagplot.web.pages import Page, look_of, seat_page
from flagplot.web.render_cache import panels_of
from flagplot.web.seat.screen import layout_of
from flagplot.web.visits import GivenUmpire, UmpireVisit


@get("/force", sync_to_thread=True)
def force_page(visit: GivenUmpire) -> Page:
    batch = visit.access.batch_token
    try:
        return seat_page(visit, "umpire/force", batch=batch, forecast=visit.access.forecast())
    except Refusal as refusal:
        return seat_page(visit, "umpire/force", forecast=None, why_not=refusal)


@post("/force", sync_to_thread=True)
def force_turn(visit: GivenUmpire, posted: GivenPosted) -> Redirect:
    umpire, batch = visit.access, posted.text("batch")

    def check_meant() -> None:
        if batch == umpire.batch_token and not posted.text("ends") and umpire.forecast().outcome:
            with at_field("ends"):
                raise Refusal("That would end the campaign. Tick the box if you mean to.")

    return visit.read_and_act(posted, check_meant, lambda _: umpire.force(batch))


def _override_page(
    visit: UmpireVisit, name: str, draft: Draft, posted: Posted | None = None, done: int = 0
) -> Page:
    campaign, panels = visit.campaign, panels_of(visit.access)
    overrides = campaign.ready().overrides()
    composer = None
    if name:
        step = edited_step(visit.access.override_form(name), draft, posted.text("changed") if posted else "")
        composer = compose(step, look_of(visit), panels)
    return seat_page(
        visit,
        "umpire/override",
        overrides=overrides,
        chosen=next((each.title for each in overrides if each.name == name), ""),
        name=name,
        confirmation=confirmation(campaign, done),
        composer=composer,
        layout=layout_of(panels, look_of(visit)),
        reason=posted.text("reason") if posted else "",
        told=posted.texts("to") if posted else [],
    )


@get("/override", sync_to_thread=True)
def override_page(visit: GivenUmpire, name: FromQuery[str] = "", done: FromQuery[int] = 0) -> Page:
    return _override_page(visit, name, {}, done=done)


@post("/override", sync_to_thread=True)
def make_override(visit: GivenUmpire, posted: GivenPosted, name: FromQuery[str] = "") -> Page | Redirect:
    reason, told = posted.text("reason"), posted.texts("to")
    if posted.text("do") != "send":
        return _override_page(visit, name, posted.draft, posted)

    def read() -> Draft:
        return visit.access.override_form(name).step(posted.draft).draft if name else {}

    def rule(draft: Draft) -> None:
        if name:
            visit.access.override(name, draft, reason, told)
        else:
            visit.access.announce(reason, told)

    return visit.act_and_confirm(posted, read, rule, "override", name=name or None)


ROUTES = [force_page, force_turn, override_page, make_override]
