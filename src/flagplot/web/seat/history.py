"""What has happened, as a seat knows it: its log, the dice and the replay."""

from litestar import Response, get
from litestar.params import FromQuery
from msgspec.structs import replace

from flagplot.campaign.seats.luck import luck_by_side
from flagplot.campaign.seats.news import is_about_the_dice
from flagplot.campaign.seats.text_report import log_table
from flagplot.files.tables.export import MEDIA_TYPES, write_table
from flagplot.kernel import UMPIRE, FlagplotError
from flagplot.web import limits
from flagplot.web.pages import Look, Page, download, seat_page
from flagplot.web.seat.screen import layout_of
from flagplot.web.visits import GivenVisit

EVENTS_A_PAGE = 300


@get("/log", sync_to_thread=True)
def log_page(visit: GivenVisit, upto: FromQuery[int | None] = None) -> Page:
    heard = visit.access.events_heard
    last = heard if upto is None else max(1, min(upto, heard))
    first = max(0, last - EVENTS_A_PAGE)
    return seat_page(
        visit, "seat/log", log=visit.access.log(after=first, upto=last), first=first, last=last, heard=heard
    )


@get("/log.xlsx", sync_to_thread=True, opt=limits.COSTLY)
def download_log(visit: GivenVisit) -> Response[bytes]:
    table = write_table(*log_table(visit.access.log()), "xlsx")
    return download(table, f"{visit.campaign_name} log.xlsx", MEDIA_TYPES["xlsx"])


@get("/dice", sync_to_thread=True, opt={**limits.COSTLY, "when": "audit"})
def dice_page(visit: GivenVisit, audit: FromQuery[bool] = False) -> Page:
    access = visit.access
    commitments, secrets = access.dice_secrets()
    # Once the game is over, there is no roll left to hide.
    reader = access.through(UMPIRE) if access.sees_everything else access
    rolls = [each for each in reader.log() if each.event.roll and not each.struck]
    return seat_page(
        visit,
        "seat/dice",
        rolls=rolls[-EVENTS_A_PAGE:],
        count=len(rolls),
        luck=luck_by_side(each.event.roll for each in rolls if each.event.roll),
        commitments=commitments,
        secrets=secrets,
        may_audit=access.sees_everything,
        audit=access.audit() if audit else None,
    )


@get("/replay", sync_to_thread=True)
def replay_page(visit: GivenVisit, at: FromQuery[int | None] = None, eyes: FromQuery[str] = "") -> Page:
    """`at` counts the moments of the seat that asks, so it stays put when "As seen by" changes."""
    open_to_all = visit.access.sees_everything
    timeline = visit.access.through(UMPIRE) if open_to_all else visit.access
    access, moments = visit.access.through(eyes or timeline.id), [entry for entry, _ in timeline.moments()]
    at = len(moments) if at is None else max(1, min(at, len(moments)))
    entry, last = moments[at - 1], moments[at - 2] if at > 1 else 0
    events = access.log(after=access.heard_by(last), upto=access.heard_by(entry))
    look, then = Look(timeline.rules(entry), access.about.sides, not visit.live), timeline.briefing(at=entry)
    try:
        panels, no_seat = access.panels(at=entry), ""
    except FlagplotError as error:
        panels, no_seat = [], str(error)
    return seat_page(
        visit,
        "seat/replay",
        look=look,
        briefing=replace(then, seat=visit.access.seat),
        clock=None,
        layout=layout_of(panels, look),
        no_seat=no_seat,
        eyes=access.id,
        choices=access.about.seats if open_to_all else [],
        at=at,
        moments=len(moments),
        news=[
            each
            for each in events
            if not (each.struck or each.event.kind == "roll" or is_about_the_dice(each))
        ],
    )


ROUTES = [log_page, download_log, dice_page, replay_page]
