"""Paper: briefings, order blanks, the state of play, the counters to move, and a system's own printouts."""

from collections.abc import Callable

from litestar import get
from litestar.params import FromPath, FromQuery

from flagplot.campaign.errors import Forbidden
from flagplot.campaign.seats.access import SeatAccess
from flagplot.campaign.seats.news import news
from flagplot.display import Facts, Grid, Panel, Printout, Prose
from flagplot.files import settings_of
from flagplot.kernel import FlagplotError, slug
from flagplot.kernel.forms import fields
from flagplot.web.composing import Composer
from flagplot.web.pages import Page, seat_page
from flagplot.web.visits import GivenVisit

_BLANK_LINES = 16


def _rulings(access: SeatAccess, kind: str) -> Grid:
    rows = [
        (each.rule, each.description, each.readings.get(each.text) or each.text)
        for each in settings_of(access.current_rules().public_scenario)
        if each.kind == kind
    ]
    return Grid(
        "Rulings" if kind == "ruling" else "House rules", ["Rule", "Question", "In this campaign"], rows
    )


def _briefing(access: SeatAccess) -> list[Panel]:
    about, seat = access.about, access.seat
    side = [each.name for each in about.seats if seat.side and each.side == seat.side and each != seat]
    facts = [
        ("Seat", seat.name),
        ("Side", about.sides.get(seat.side, "")),
        ("Role", seat.role),
        ("With", ", ".join(side)),
    ]
    return [
        Prose("The campaign", [access.current_rules().scenario.summary]),
        Facts("You", [(name, value) for name, value in facts if value]),
        *access.panels(),
        _rulings(access, "ruling"),
    ]


def _state(access: SeatAccess) -> list[Panel]:
    return [*access.panels(), Prose("Latest reports", [each.event.text for each in news(access)])]


def _blank(access: SeatAccess) -> list[Panel]:
    request = access.briefing().request
    lines = Grid("Orders", ["One to a line"], [(f"{number + 1}.",) for number in range(_BLANK_LINES)])
    if not request:
        return [lines]
    asked = access.blank_sheet().step({}).fields
    panels: list[Panel] = [Prose(request.title, [request.advice])]
    for field in asked:
        if isinstance(field, fields.Rows):
            columns = Composer.columns(field)
            rows = [[row.label, *[""] * len(columns)] for row in field.rows]
            return [*panels, Grid(field.prompt, ["", *columns.values()], rows)]
        if isinstance(field, fields.Pick):
            panels.append(Prose(field.prompt, [" · ".join(each.option.label for each in field.choices[:40])]))
    return [*panels, lines]


PAPERS: dict[str, tuple[str, Callable[[SeatAccess], list[Panel]]]] = {
    "briefing": ("Briefing", _briefing),
    "state": ("The state of play", _state),
    "blank": ("Order blank", _blank),
    "rulings": (
        "Rulings and house rules",
        lambda access: [_rulings(access, "ruling"), _rulings(access, "house")],
    ),
}


def _printout(access: SeatAccess, paper: str) -> Printout | None:
    if paper in PAPERS:
        return Printout(PAPERS[paper][0], PAPERS[paper][1](access))
    return next((own for own in access.printouts() if slug(own.title) == paper), None)


def _players(access: SeatAccess) -> list[SeatAccess]:
    return [access.through(seat.id) for seat in access.about.seats if seat.side]


@get("/print", sync_to_thread=True)
def print_index(visit: GivenVisit) -> Page:
    access, own = visit.access, visit.access.printouts()
    papers = {name: title for name, (title, _) in PAPERS.items()} | {"counters": "Counters to move"}
    for_each = ["briefing", "state", "blank"]
    if visit.is_umpire:
        # One seat of each side shows which papers differ from the umpire's own.
        for player in {each.seat.side: each for each in _players(access)}.values():
            for_each += [slug(each.title) for each in player.printouts() if each not in own]
    papers |= {slug(each.title): each.title for each in own}
    return seat_page(visit, "seat/papers", papers=papers, for_each=for_each)


@get("/print/counters", sync_to_thread=True)
def print_counters(visit: GivenVisit, back: FromQuery[int] = 1) -> Page:
    moves = visit.access.counters_to_move(back)
    grids = moves.grids
    # A system with no counters on a chart may still say what to move in its reports.
    if not moves.has_counters and (
        chores := [[each.event.chore] for each in news(visit.access) if each.event.chore]
    ):
        grids = [Grid("From the latest reports", ["Do"], chores)]
    return seat_page(visit, "seat/counters", moves=moves, grids=grids, back=back)


@get("/print/{paper:str}", sync_to_thread=True)
def print_paper(visit: GivenVisit, paper: FromPath[str], each: FromQuery[bool] = False) -> Page:
    """With `each`, the umpire gets a copy for every player, showing only what that player knows."""
    if each and not visit.is_umpire:
        raise Forbidden("Only the umpire prints for every seat.")
    seats = _players(visit.access) if each else [visit.access]
    copies = [(access.briefing(), printout) for access in seats if (printout := _printout(access, paper))]
    if not copies:
        raise FlagplotError("There is no such printout.")
    return seat_page(visit, "seat/paper", copies=copies)


ROUTES = [print_index, print_counters, print_paper]
