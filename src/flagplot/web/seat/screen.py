"""The play screen: a seat's panels sorted into their places, with its orders and its news."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from flagplot.campaign.seats.access import SeatAccess
from flagplot.campaign.seats.drafts import Working
from flagplot.campaign.seats.news import newsfeed
from flagplot.display import Aim, Area, Chart, Counter, Facts, Grid, Guide, Notice, Panel, Route, Tip
from flagplot.kernel import SPECTATOR, FlagplotError
from flagplot.kernel.forms.fields import Pick
from flagplot.web.composing import Composer, compose, edited_step, overlay
from flagplot.web.pages import Look, Page, look_of, seat_page
from flagplot.web.render_cache import panels_of
from flagplot.web.seat.order_editor import Writing
from flagplot.web.seat.prompt import idle_prompt, order_prompt
from flagplot.web.seat.sheet_lines import sheet_lines
from flagplot.web.visits import Visit


@dataclass(frozen=True)
class Layout:
    """Where each panel goes. `tables` take the place of the charts in a game that has none."""

    aim: Aim
    guide: Guide | None
    notices: list[Notice]
    charts: list[Chart]
    tables: list[Panel]
    forces: list[Panel]
    status: list[Panel]

    def able_to_act(self, side: str | None) -> list[Counter]:
        """The side's counters that a click would start an order for."""
        marks = (mark for chart in self.charts for mark in chart.marks if isinstance(mark, Counter))
        return list(
            {mark.key: mark for mark in marks if mark.draft and mark.key and mark.side == side}.values()
        )

    @property
    def score_tables(self) -> list[Panel]:
        """The tables that a system calls a score, which explain the verdict."""
        return [each for each in self.status if isinstance(each, Grid) and "score" in each.title.casefold()]

    @property
    def has_counters_to_order(self) -> bool:
        return any(isinstance(mark, Counter) and mark.draft for chart in self.charts for mark in chart.marks)


def _plain_aim(panels: Sequence[Panel], look: Look) -> Aim:
    """For a system that states none: its scenario's summary, and any figures that it calls a score."""
    scores = [each for each in panels if isinstance(each, Facts) and "score" in each.title.casefold()]
    items = [(name, str(value)) for each in scores[:1] for name, value in each.items]
    of_sides = [item for item in items if item[0] in look.sides.values()]
    return Aim(look.system.scenario.summary if look.system else "", of_sides or items)


def layout_of(panels: Sequence[Panel], look: Look) -> Layout:
    charts = [each for each in panels if isinstance(each, Chart)]
    rest: list[Panel] = [each for each in panels if not isinstance(each, Aim | Guide | Notice | Chart)]
    forces: list[Panel] = [each for each in rest if isinstance(each, Grid) and each.forces]
    grids: list[Panel] = [each for each in rest if isinstance(each, Grid)]
    tables = [] if charts else forces or grids[:2] or rest[:1]
    return Layout(
        next((each for each in panels if isinstance(each, Aim)), None) or _plain_aim(panels, look),
        next((each for each in panels if isinstance(each, Guide)), None),
        [each for each in panels if isinstance(each, Notice)],
        charts,
        tables,
        forces if charts else [],
        [each for each in rest if each not in forces and each not in tables],
    )


def _plain_guide(work: Working, layout: Layout) -> Guide:
    """For a system that brings none."""
    request = work.sheet.request
    how = (
        "Click one of your counters, then a highlighted place."
        if layout.has_counters_to_order
        else "Answer the questions under Orders."
    )
    return Guide(
        [
            Tip("The top of the screen says how to win, and the score. The rules are in the menu."),
            Tip(f"{request.title}. {request.advice or how}", until="ordered"),
            Tip(
                f"Send the {'sheet' if request.sheet else 'order'}. What comes of it appears under News.",
                until="sent",
            ),
        ]
    )


def _ending(access: SeatAccess, work: Working) -> str:
    """The label of the order that ends a turn of orders given one at a time, if there is one."""
    request = work.sheet.request
    if request.sheet or "order" not in request.default:
        return ""
    sheet = access.blank_sheet()
    verbs = sheet.step({}).fields[0]
    # A choice between two answers is a question, and not a turn.
    is_turn = isinstance(verbs, Pick) and len(verbs.choices) > 2
    return sheet.lines[0].words if is_turn and sheet.offer(request.default) else ""


def _composed(
    access: SeatAccess, work: Working, writing: Writing, look: Look, panels: Sequence[Panel]
) -> Composer:
    sheet = access.drafts.sheet_above(writing.line) if writing.line else work.sheet
    return compose(edited_step(sheet, writing.draft, writing.changed), look, panels, writing.settled)


def _orders(visit: Visit, layout: Layout, writing: Writing | None) -> dict[str, Any]:
    """What the prompt, the Orders pane and the buttons under it need."""
    access, look = visit.access, look_of(visit)
    briefing, problem = access.briefing(), ""
    if access.can_order:
        try:
            return _order_form(access, layout, look, writing)
        except FlagplotError as error:
            problem = str(error)
    on_the_table = next((each.text for each in layout.notices if each.printout), "")
    return {"work": None, "lines": [], "prompt": idle_prompt(access, briefing, problem, on_the_table)}


def _order_form(access: SeatAccess, layout: Layout, look: Look, writing: Writing | None) -> dict[str, Any]:
    work, charts = access.drafts.working(), layout.charts
    writing = writing or Writing(work.paper.form)
    composer, marked = _composed(access, work, writing, look, charts), writing.line
    if (
        writing.settled
        and composer.step.ready
        and not (composer.options or composer.clickable or composer.warns)
    ):
        # There is nothing more to say of the line, so the form is ready for the next.
        writing = replace(writing, draft={}, line="", was="", just_added=True)
        composer = _composed(access, work, writing, look, charts)
    lines = list(sheet_lines(work))
    pending = [
        item for line in lines if not (writing.in_hand and line.id == writing.line) for item in line.shown
    ]
    counters = layout.has_counters_to_order
    return {
        "work": work,
        "writing": writing,
        "composer": composer,
        "lines": lines,
        "marked": marked or (lines[-1].id if writing.just_added and lines else ""),
        "pending": overlay(pending, Route | Area, look, charts),
        "lines_on_chart": [line.on_chart(charts) for line in lines],
        "can_undo": access.drafts.can_undo,
        "ending": _ending(access, work),
        "prompt": order_prompt(
            access, access.briefing(), writing, composer, unsent=work.unsent, counters=counters
        ),
    }


def orders_reply(visit: Visit, writing: Writing | None = None) -> Page:
    """The answer to a post of the order form: for the page's script, only the parts that it changes."""
    if not visit.live:
        return screen_page(visit, writing)
    access, pulse = visit.access, visit.draft_pulse()
    layout = layout_of(panels_of(access), look_of(visit))
    context = {
        "layout": layout,
        "turn": access.turn,
        "bad": [],
        "roll_call": access.roll_call(),
        "draft_pulse": pulse,
    }
    return seat_page(visit, "screen/orders-reply", **context | _orders(visit, layout, writing))


def screen_page(visit: Visit, writing: Writing | None = None, **more: Any) -> Page:
    access = visit.access
    layout, feed = layout_of(panels_of(access), look_of(visit)), newsfeed(access)
    orders = _orders(visit, layout, writing)
    never_ordered = not feed.last_orders and feed.heard < 100 and not visit.is_umpire
    guide = layout.guide or (
        _plain_guide(orders["work"], layout) if orders["work"] and never_ordered else None
    )
    context = {
        "layout": layout,
        "guide": guide if orders["work"] and not visit.borrowed else None,
        "feed": feed,
        "turn": access.turn,
        "roll_call": access.roll_call(),
        "notes": "" if visit.borrowed else access.messages.notes(),
        "proposal": access.votes.proposal(),
        "bad": [],
    }
    return seat_page(
        visit, "screen/projector" if access.id == SPECTATOR else "screen/play", **context | orders | more
    )
