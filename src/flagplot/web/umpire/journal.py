"""The umpire's journal, with rewinds, corrections and the download of the campaign."""

from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect

from flagplot.campaign.engine import correction
from flagplot.campaign.engine.rewind import check_seen, rewind
from flagplot.campaign.seats.access import refusal_of
from flagplot.campaign.seats.journal_summary import summaries
from flagplot.kernel import Draft, Sheet
from flagplot.web import limits
from flagplot.web.composing import compose, edited_step
from flagplot.web.form_data import GivenPosted, Posted
from flagplot.web.host.backups import download_of
from flagplot.web.pages import Page, look_of, seat_page
from flagplot.web.visits import GivenUmpire, UmpireVisit

ENTRIES_A_PAGE = 50


@get("/journal", sync_to_thread=True)
def journal_page(visit: GivenUmpire, upto: FromQuery[int | None] = None) -> Page:
    length = len(visit.campaign.journal)
    last = length if upto is None else max(1, min(upto, length))
    entries = summaries(visit.campaign, max(1, last - ENTRIES_A_PAGE + 1), last)
    return seat_page(visit, "umpire/journal", entries=entries[::-1], length=length)


@get("/rewind/{entry:int}", sync_to_thread=True)
def rewind_page(visit: GivenUmpire, entry: FromPath[int]) -> Page:
    campaign = visit.campaign
    length, then = len(campaign.journal), campaign.journal.position_at(entry).play
    falling = [each for each in summaries(campaign, entry + 1, length) if not each.struck]
    return seat_page(
        visit, "umpire/rewind", entry=entry, length=length, date=then.dates["umpire"], falling=falling
    )


@post("/rewind/{entry:int}", sync_to_thread=True)
def make_rewind(visit: GivenUmpire, posted: GivenPosted, entry: FromPath[int]) -> Redirect:
    seen, new_dice = posted.whole("length", "The journal's length"), bool(posted.text("new-dice"))

    def go_back() -> None:
        check_seen(visit.campaign, seen)
        rewind(visit.campaign, entry, posted.text("reason"), new_dice=new_dice)

    return visit.act(posted, go_back)


def _correction_page(visit: UmpireVisit, entry: int, posted: Posted | None) -> Page:
    """A single order is corrected on its own form, and a sheet as text."""
    order, sheet = (
        correction.order_at(visit.campaign, entry),
        correction.correction_form(visit.campaign, entry),
    )
    composer = None
    if not sheet.request.sheet:
        draft = posted.draft if posted else order.sealed.drafts[0]
        composer = compose(
            edited_step(sheet, draft, posted.text("changed") if posted else ""), look_of(visit)
        )
    return seat_page(
        visit,
        "umpire/correct",
        entry=entry,
        order=order,
        request=sheet.request,
        composer=composer,
        reason=posted.text("reason") if posted else "",
        stop=posted and posted.text("stop"),
    )


@get("/correct/{entry:int}", sync_to_thread=True)
def correction_page(visit: GivenUmpire, entry: FromPath[int]) -> Page:
    return _correction_page(visit, entry, None)


def _corrected(sheet: Sheet[Any], posted: Posted) -> Sheet[Any]:
    if not sheet.request.sheet:
        sheet.add(sheet.step(posted.draft).draft)
    elif bad := sheet.add_text(posted.text("text").strip() or "pass"):
        raise refusal_of(bad)
    return sheet


@post("/correct/{entry:int}", sync_to_thread=True)
def make_correction(visit: GivenUmpire, posted: GivenPosted, entry: FromPath[int]) -> Page | Redirect:
    campaign, reason, button = visit.campaign, posted.text("reason"), posted.text("do")
    defaults = not posted.text("stop")
    if button == "confirm":
        orders, seen = posted.data("orders", list[Draft]), posted.whole("length", "The journal's length")
        return visit.act(
            posted, lambda: correction.correct(campaign, entry, orders, reason, seen, defaults=defaults)
        )
    if button != "send":
        return _correction_page(visit, entry, posted)
    with campaign.fork() as trial:
        length, lines = len(trial.journal), _corrected(correction.correction_form(trial, entry), posted).lines
        orders = [line.draft for line in lines]
        preview = correction.correct(trial, entry, orders, reason, defaults=defaults)
        after = trial.play
    return seat_page(
        visit,
        "umpire/preview",
        entry=entry,
        length=length,
        lines=lines,
        orders=orders,
        reason=reason,
        preview=preview,
        after=after,
        defaults=defaults,
    )


@post("/download", sync_to_thread=True, status_code=200, opt=limits.COSTLY)
def download_as_umpire(visit: GivenUmpire) -> Response[bytes]:
    return download_of(visit.opened)


ROUTES = [journal_page, rewind_page, make_rewind, correction_page, make_correction, download_as_umpire]
