"""The play screen's forms: writing, sending and taking back orders, rolling dice and reading news."""

from dataclasses import replace

from litestar import Response, get, post
from litestar.response import Redirect

from flagplot.campaign.seats.news import acknowledge, mark_read
from flagplot.files.tables.export import MEDIA_TYPES, write_table
from flagplot.files.tables.grids import grid_from_table, grid_table
from flagplot.kernel import SPECTATOR, Draft, FlagplotError
from flagplot.kernel.forms.sheet import BadLine
from flagplot.web.composing import edited_step, grid_of
from flagplot.web.form_data import GivenPosted, Posted
from flagplot.web.pages import Page, download
from flagplot.web.seat.order_editor import OrderEditor, is_more_than_a_click
from flagplot.web.seat.screen import orders_reply, screen_page
from flagplot.web.visits import GivenVisit, Visit


@post("/orders", sync_to_thread=True)
def write_orders(visit: GivenVisit, posted: GivenPosted) -> Page | Redirect:
    """The order form, with the buttons under the panel and the clicks on the chart."""
    button = posted.text("do")
    if button in ("send", "send-without", "send-with", "pass"):
        if question := _question_before(button, visit, posted):
            return question
        return visit.act(posted, lambda: _send(button, visit, posted))
    if button == "withdraw":
        return visit.act(posted, lambda: visit.access.drafts.take_back(posted.text("turn")))
    editor = OrderEditor(visit, posted)
    return orders_reply(visit, replace(editor.now, asking="pass") if button == "ask-pass" else editor.apply())


def _question_before(button: str, visit: Visit, posted: Posted) -> Page | None:
    """A sheet is not sent unasked while it is empty, or an order is still being written."""
    # A repeat of a post that was taken must get as far as being known for one.
    if button != "send" or posted.text("turn") != visit.access.turn or not visit.access.can_order:
        return None
    editor = OrderEditor(visit, posted)
    step, now = editor.step(editor.now), editor.now
    left_out = (
        step.text != now.was if now.line else is_more_than_a_click(step) or (step.ready and step.chosen)
    )
    asking = "unadded" if left_out else "" if editor.work.paper.lines else "pass"
    return orders_reply(visit, replace(now, asking=asking)) if editor.is_sheet and asking else None


def _send(button: str, visit: Visit, posted: Posted) -> None:
    access, editor, turn = visit.access, OrderEditor(visit, posted), posted.text("turn")
    if not visit.borrowed:
        # From here on the seat's alerts wait to be acknowledged, however many turns go by.
        acknowledge(access)
    if not editor.is_sheet:
        access.submit([] if button == "pass" else [editor.finished().draft], turn=turn)
    elif button == "send-with":
        access.drafts.as_seen(posted.text("version"))
        access.drafts.add_lines([editor.finished().draft], turn, then_send=True)
    else:
        access.drafts.send(posted.text("version"), turn)


@post("/orders/text", sync_to_thread=True)
def paste_orders(visit: GivenVisit, posted: GivenPosted) -> Page | Redirect:
    drafts, turn = visit.access.drafts, posted.text("turn")
    bad: list[BadLine] = []

    def read() -> Draft | tuple[list[Draft], list[BadLine]]:
        visit.access.check_turn(turn)
        return drafts.read_rows(posted.text("text")) or drafts.read_text(posted.text("text"), turn)

    def add(found: Draft | tuple[list[Draft], list[BadLine]]) -> None:
        if isinstance(found, dict):
            drafts.add_rows(found, turn)
        else:
            drafts.add_lines(found[0], turn)
            bad.extend(found[1])

    done = visit.read_and_act(posted, read, add)
    # Its own changes are on the page, so a refresh need not wipe what is wrong with the rest.
    return screen_page(visit, bad=bad, pulse=visit.pulse()) if bad else done


@get("/orders/grid", sync_to_thread=True)
def download_grid(visit: GivenVisit) -> Response[bytes]:
    work = visit.access.drafts.working()
    table = write_table(*grid_table(grid_of(edited_step(work.sheet, work.paper.form))), "xlsx")
    return download(table, f"{work.sheet.request.kind}.xlsx", MEDIA_TYPES["xlsx"])


@post("/orders/grid", sync_to_thread=True)
def upload_grid(visit: GivenVisit, posted: GivenPosted) -> Redirect:
    table = posted.file_or_paste("table")
    if not table:
        raise FlagplotError("Choose a file, or paste some rows.")
    work = visit.access.drafts.working()
    form = work.paper.form
    grid = grid_of(edited_step(work.sheet, form))
    filled = form | {grid.name: grid_from_table(grid, table)}

    def fill() -> None:
        visit.access.drafts.remember()
        visit.access.drafts.save_form(filled, form, posted.text("turn"))

    return visit.act(posted, fill)


@post("/roll", sync_to_thread=True)
def give_roll(visit: GivenVisit, posted: GivenPosted) -> Redirect:
    button = posted.text("do")
    typed = None if button in ("referee", "rest") else posted.text("face")
    return visit.act(
        posted, lambda: visit.access.roll(typed, token=posted.text("token"), rest=button == "rest")
    )


@post("/news", sync_to_thread=True)
def read_news(visit: GivenVisit, posted: GivenPosted) -> Redirect | Response[str]:
    """The umpire, looking through a seat, reads nothing for it."""
    acknowledging = bool(posted.text("noted"))
    if not visit.borrowed and visit.access.id != SPECTATOR:
        if acknowledging:
            acknowledge(visit.access, *posted.data("noted", list[int]))
        else:
            mark_read(visit.access, posted.whole("upto", "The last report"))
    return Redirect(visit.url(), status_code=303) if acknowledging or not visit.live else Response("")


ROUTES = [write_orders, paste_orders, download_grid, upload_grid, give_roll, read_news]
