"""Correcting an order or a real roll. The form and its preview share a page, so that it can be edited."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
from litestar import get, post
from litestar.params import FromPath
from litestar.response import Redirect

from flagplot.campaign.engine import correction
from flagplot.campaign.engine.differences import differences, panels_at, totals
from flagplot.campaign.engine.event_recorder import roll_title
from flagplot.campaign.engine.replay import Preview
from flagplot.campaign.errors import Stale, at_field
from flagplot.campaign.seats.access import refusal_of
from flagplot.campaign.storage.journal import digest
from flagplot.campaign.storage.records import Throw
from flagplot.kernel import UMPIRE
from flagplot.kernel.chance import span
from flagplot.web.composing import compose, edited_step
from flagplot.web.form_data import GivenPosted, Posted
from flagplot.web.pages import Page, look_of, seat_page
from flagplot.web.visits import GivenUmpire, UmpireVisit


class _NotAsPreviewed(Stale):
    pass


@dataclass(frozen=True)
class _Proposed:
    """`make` carries it out on a campaign. `token` changes with it, and with the journal."""

    make: Callable[..., Preview]
    token: str


def _is_roll(visit: UmpireVisit, entry: int) -> bool:
    return isinstance(visit.campaign.journal.entry(entry).action, Throw)


def _proposed(visit: UmpireVisit, entry: int, posted: Posted) -> _Proposed:
    length, given = len(visit.campaign.journal), dict[str, Any](defaults=not posted.text("stop"))
    make: Callable[..., Preview] = correction.correct
    if _is_roll(visit, entry):
        make, given["typed"] = correction.correct_roll, posted.text("face")
    else:
        sheet = correction.correction_form(visit.campaign, entry)
        if sheet.request.sheet:
            with at_field("text"):
                if bad := sheet.add_text(posted.text("text").strip() or "pass"):
                    raise refusal_of(bad)
        else:
            sheet.add(sheet.step(posted.draft).draft)
        given["orders"] = [line.draft for line in sheet.lines]
    token = digest(msgspec.json.encode([length, given]).decode())[:16]
    return _Proposed(partial(make, number=entry, reason=posted.text("reason"), seen=length, **given), token)


def _preview(visit: UmpireVisit, proposed: _Proposed) -> dict[str, Any]:
    with visit.campaign.fork() as trial:
        before, preview = trial.position, proposed.make(trial)
        after = trial.position
        was, now = (totals(panels_at(trial, each, UMPIRE), each.play.sides) for each in (before, after))
        return {
            "token": proposed.token,
            "replayed": preview,
            "after": after.play,
            "totals": [(name, was.get(name, ""), value) for name, value in now.items()],
            "changes": differences(trial, before, after, UMPIRE, with_totals=False),
        }


def _form(visit: UmpireVisit, entry: int, posted: Posted | None) -> dict[str, Any]:
    """A roll is corrected in a box, a single order on its own form, and a sheet as text."""
    campaign = visit.campaign
    if _is_roll(visit, entry):
        call, face = correction.roll_at(campaign, entry)
        die = f"{call.die.name} ({span(call.die.possible)})"
        return {
            "title": f"{call.date}: {roll_title(call.purpose, call.actor, call.name)}",
            "roll": f"It was typed as {face}. What really came up on the {die}?",
            "face": posted.text("face") if posted else "",
        }
    order, sheet = correction.order_at(campaign, entry), correction.correction_form(campaign, entry)
    title = f"{order.date}, {campaign.play.name_of(order.seat)}: {sheet.request.title}"
    if sheet.request.sheet:
        return {"title": title, "text": posted.text("text") if posted else "\n".join(order.sealed.texts)}
    draft, changed = (posted.draft, posted.text("changed")) if posted else (order.sealed.drafts[0], "")
    return {"title": title, "composer": compose(edited_step(sheet, draft, changed), look_of(visit))}


def _page(visit: UmpireVisit, entry: int, posted: Posted | None, **more: Any) -> Page:
    blank = {"roll": "", "composer": None, "preview": None, "again": False}
    return seat_page(
        visit,
        "umpire/correct",
        entry=entry,
        reason=posted.text("reason") if posted else "",
        stop=posted and posted.text("stop"),
        **blank | _form(visit, entry, posted) | more,
    )


@get("/correct/{entry:int}", sync_to_thread=True)
def correction_page(visit: GivenUmpire, entry: FromPath[int]) -> Page:
    return _page(visit, entry, None)


@post("/correct/{entry:int}", sync_to_thread=True, status_code=200)
def make_correction(visit: GivenUmpire, posted: GivenPosted, entry: FromPath[int]) -> Page | Redirect:
    def as_previewed() -> _Proposed:
        proposed = _proposed(visit, entry, posted)
        if proposed.token != posted.text("previewed"):
            raise _NotAsPreviewed("Look at the preview again.")
        return proposed

    button = posted.text("do")
    if button == "confirm":
        with suppress(_NotAsPreviewed):
            return visit.act_and_confirm(
                posted, as_previewed, lambda each: each.make(visit.campaign), "journal"
            )
    elif button != "send":
        return _page(visit, entry, posted)
    preview = _preview(visit, _proposed(visit, entry, posted))
    return _page(visit, entry, posted, preview=preview, again=button == "confirm")


ROUTES = [correction_page, make_correction]
