"""A seat's first page, and the forms on it: writing, sending and taking back orders, and rolling dice."""

from typing import Any

from litestar import Response, get, post
from litestar.response import Redirect

from flagplot.campaign.seats.news import news
from flagplot.files.tables.export import MEDIA_TYPES, write_table
from flagplot.kernel import SPECTATOR, Draft, FlagplotError, Refusal
from flagplot.kernel.forms.sheet import BadLine
from flagplot.web.composing import compose, grid_from_table, grid_of, grid_table
from flagplot.web.form_data import GivenPosted, Posted
from flagplot.web.pages import Page, download, look_of, seat_page
from flagplot.web.render_cache import panels_of
from flagplot.web.visits import GivenVisit, Visit


def _orders(visit: Visit, draft: Draft | None = None, changed: str = "") -> dict[str, Any]:
    """What the page needs to show the seat's orders, if any are wanted and can still be changed."""
    access, panels = visit.access, panels_of(visit.access)
    context: dict[str, Any] = {"panels": panels, "work": None, "composer": None, "unplayable": ""}
    if access.can_order:
        try:
            work = access.drafts.working()
            step = work.sheet.step(work.paper.form if draft is None else draft, changed)
            context |= {
                "work": work,
                "begun": bool(draft),
                "composer": compose(step, look_of(visit), panels, work.sheet),
            }
        except FlagplotError as error:
            context["unplayable"] = str(error)
    return context


def orders_page(visit: Visit, draft: Draft | None = None, changed: str = "", **more: Any) -> Page:
    access = visit.access
    return seat_page(
        visit,
        "seat/projector" if visit.access.id == SPECTATOR else "seat/orders",
        turn=visit.access.turn,
        news=news(visit.access),
        roll_call=access.roll_call(),
        notes="" if visit.borrowed else visit.access.messages.notes(),
        proposal=access.votes.proposal(),
        **{"bad": []} | _orders(visit, draft, changed) | more,
    )


@post("/orders", sync_to_thread=True)
def write_orders(visit: GivenVisit, posted: GivenPosted) -> Page | Redirect:
    """The order form. Its buttons add a line or send the order; otherwise the draft has just changed."""
    access, draft, turn, button = visit.access, posted.draft, posted.text("turn"), posted.text("do")
    if button == "add":
        return visit.act(posted, lambda: access.drafts.add_lines([_tidied(visit, draft)], turn))
    if button == "send":
        return visit.act(posted, lambda: _send_one(visit, draft, turn))
    access.check_turn(turn)
    draft = {} if button == "clear" else draft
    if not access.blank_sheet().request.sheet:
        draft = _saved(visit, draft, posted)
    if not visit.live:
        return orders_page(visit, draft, posted.text("changed"))
    return seat_page(
        visit, "seat/order-box", turn=turn, bad=[], **_orders(visit, draft, posted.text("changed"))
    )


def _saved(visit: Visit, draft: Draft, posted: Posted) -> Draft:
    """Keep a half-written single order. A grid that is out of sight for the moment is kept too."""
    work = visit.access.drafts.working()
    grids = {name: rows for name, rows in work.paper.form.items() if isinstance(rows, dict)}
    if posted.text("do") == "clear" or posted.text("start"):
        grids = {}
    draft = grids | work.sheet.step(grids | draft, posted.text("changed")).draft
    return visit.access.drafts.save_form(draft, posted.data("base", Draft), posted.text("turn"))


def _tidied(visit: Visit, draft: Draft) -> Draft:
    """The order in a page's inputs, without those that the form no longer asks for."""
    step = visit.access.drafts.working().sheet.step(draft)
    if not step.ready:
        raise Refusal(
            step.problem or f"The order is not finished. {step.fields[-1].prompt}: this is missing."
        )
    return step.draft


def _send_one(visit: Visit, draft: Draft, turn: str) -> None:
    visit.access.check_turn(turn)
    visit.access.submit([_tidied(visit, draft)], turn=turn)


@post("/orders/text", sync_to_thread=True)
def paste_orders(visit: GivenVisit, posted: GivenPosted) -> Page | Redirect:
    drafts, turn = visit.access.drafts, posted.text("turn")
    bad: list[BadLine] = []

    def add(read: tuple[list[Draft], list[BadLine]]) -> None:
        drafts.add_lines(read[0], turn)
        bad.extend(read[1])

    done = visit.read_and_act(posted, lambda: drafts.read_text(posted.text("text"), turn), add)
    # Its own changes are on the page, so a refresh need not wipe what is wrong with the rest.
    return orders_page(visit, bad=bad, pulse=visit.pulse()) if bad else done


@post("/orders/remove", sync_to_thread=True)
def remove_order(visit: GivenVisit, posted: GivenPosted) -> Redirect:
    return visit.act(
        posted, lambda: visit.access.drafts.remove_line(posted.text("line"), posted.text("turn"))
    )


@post("/orders/send", sync_to_thread=True)
def send_sheet(visit: GivenVisit, posted: GivenPosted) -> Redirect:
    return visit.act(posted, lambda: visit.access.drafts.send(posted.text("version"), posted.text("turn")))


@post("/orders/withdraw", sync_to_thread=True)
def withdraw_orders(visit: GivenVisit, posted: GivenPosted) -> Redirect:
    return visit.act(posted, lambda: visit.access.drafts.take_back(posted.text("turn")))


@get("/orders/grid", sync_to_thread=True)
def download_grid(visit: GivenVisit) -> Response[bytes]:
    work = visit.access.drafts.working()
    table = write_table(*grid_table(grid_of(work.sheet.step(work.paper.form))), "xlsx")
    return download(table, f"{work.sheet.request.kind}.xlsx", MEDIA_TYPES["xlsx"])


@post("/orders/grid", sync_to_thread=True)
def upload_grid(visit: GivenVisit, posted: GivenPosted) -> Redirect:
    table = posted.file_or_paste("table")
    if not table:
        raise FlagplotError("Choose a file, or paste some rows.")
    work = visit.access.drafts.working()
    form = work.paper.form
    grid = grid_of(work.sheet.step(form))
    filled = form | {grid.name: grid_from_table(grid, table)}
    return visit.act(posted, lambda: visit.access.drafts.save_form(filled, form, posted.text("turn")))


@post("/roll", sync_to_thread=True)
def give_roll(visit: GivenVisit, posted: GivenPosted) -> Redirect:
    button = posted.text("do")
    typed = None if button in ("referee", "rest") else posted.text("face")
    return visit.act(
        posted, lambda: visit.access.roll(typed, token=posted.text("token"), rest=button == "rest")
    )


ROUTES = [
    write_orders,
    paste_orders,
    remove_order,
    send_sheet,
    withdraw_orders,
    download_grid,
    upload_grid,
    give_roll,
]
