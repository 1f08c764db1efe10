"""The umpire's journal, with rewinds and the download of the campaign."""

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect

from flagplot.campaign.engine.rewind import check_seen, rewind
from flagplot.campaign.engine.turns import turns
from flagplot.campaign.seats.journal_summary import confirmation, summaries
from flagplot.kernel import UMPIRE
from flagplot.web import limits
from flagplot.web.form_data import GivenPosted
from flagplot.web.host.backups import download_of
from flagplot.web.pages import Page, seat_page
from flagplot.web.visits import GivenUmpire

ENTRIES_A_PAGE = 50


@get("/journal", sync_to_thread=True)
def journal_page(visit: GivenUmpire, upto: FromQuery[int | None] = None, done: FromQuery[int] = 0) -> Page:
    campaign, length = visit.campaign, len(visit.campaign.journal)
    last = length if upto is None else max(1, min(upto, length))
    return seat_page(
        visit,
        "umpire/journal",
        entries=summaries(campaign, max(1, last - ENTRIES_A_PAGE + 1), last)[::-1],
        length=length,
        turns=turns(campaign)[::-1],
        done=done,
        confirmation=confirmation(campaign, done),
    )


@get("/rewind", sync_to_thread=True)
def choose_turn(visit: GivenUmpire, start: FromQuery[int] = 1) -> Redirect:
    return Redirect(visit.url(f"rewind/{max(1, start)}"), status_code=303)


@get("/rewind/{entry:int}", sync_to_thread=True)
def rewind_page(visit: GivenUmpire, entry: FromPath[int]) -> Page:
    campaign = visit.campaign
    length, then = len(campaign.journal), campaign.journal.position_at(entry).play
    return seat_page(
        visit,
        "umpire/rewind",
        entry=entry,
        length=length,
        date=then.dates[UMPIRE],
        turn=next((each.name for each in turns(campaign) if each.start == entry), ""),
        falling=[each for each in summaries(campaign, entry + 1, length) if not each.struck],
    )


@post("/rewind/{entry:int}", sync_to_thread=True)
def make_rewind(visit: GivenUmpire, posted: GivenPosted, entry: FromPath[int]) -> Redirect:
    new_dice, give_back = bool(posted.text("new-dice")), bool(posted.text("give-back"))

    def go_back(seen: int) -> None:
        check_seen(visit.campaign, seen)
        rewind(visit.campaign, entry, posted.text("reason"), new_dice=new_dice, give_back=give_back)

    return visit.act_and_confirm(
        posted, lambda: posted.whole("length", "The journal's length"), go_back, "journal"
    )


@post("/download", sync_to_thread=True, status_code=200, opt=limits.COSTLY)
def download_as_umpire(visit: GivenUmpire) -> Response[bytes]:
    return download_of(visit.opened)


ROUTES = [journal_page, choose_turn, rewind_page, make_rewind, download_as_umpire]
