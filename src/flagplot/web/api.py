"""The JSON API. It is one seat's, like the pages: the bearer token is the last part of that seat's link."""

from typing import Annotated, Any

from litestar import delete, get, post
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from msgspec import Meta, Struct

from flagplot.campaign.seats.access import Briefing, Logged
from flagplot.kernel import Draft, Odds
from flagplot.kernel.forms.fields import AnyField
from flagplot.web.auth import AnyRequest, admit, site_of
from flagplot.web.limits import bearer_key, check_depth
from flagplot.web.visits import GivenVisit, Visit

RequestId = Annotated[
    str, Meta(max_length=100, description="A request repeated with this id has no more effect.")
]
Turn = Annotated[
    str | None, Meta(description="From the briefing. The order is refused if the turn has passed.")
]
Through = Annotated[str, QueryParameter(name="as", description="For the umpire: the seat to act for.")]


class Standing(Struct):
    """`pulse` changes whenever anything that this seat can see does."""

    briefing: Briefing
    turn: str
    pulse: str


class Log(Struct):
    seat: str
    events: list[Logged]


class Walk(Struct, forbid_unknown_fields=True):
    """A draft of the next order, and for a sheet the orders above it."""

    draft: Draft = {}
    above: list[Draft] = []


class Chances(Struct):
    """Each outcome's chance as a fraction, such as "2/5". Unless `exact`, they come from trials."""

    outcomes: dict[str, str]
    exact: bool


class Walked(Struct):
    """Unless the draft is `ready`, the last field is the one wanted next."""

    fields: list[AnyField]
    draft: Draft
    ready: bool
    problem: str
    text: str
    notes: list[str]
    odds: list[Chances]


class Orders(Struct, forbid_unknown_fields=True):
    """Orders as text or as drafts. An empty list gives the default."""

    orders: str | list[Draft]
    turn: Turn = None
    request_id: RequestId = ""


class Roll(Struct, forbid_unknown_fields=True):
    """The face that came up, or null to let the referee roll. `token` is from the briefing."""

    face: str | None
    token: str


class Problem(Struct):
    """`rule` is the number of the rule that refuses an order, if one does."""

    error: str
    rule: str


_PROBLEMS = {
    400: "The request was refused, and nothing has changed.",
    403: "This link may not do that.",
    404: "The link is dead, or there is no such campaign.",
    409: "The turn, or the roll, has passed.",
    429: "Too many requests: see Retry-After.",
}
_EACH: dict[str, Any] = {
    "sync_to_thread": True,
    "status_code": 200,
    "responses": {
        status: ResponseSpec(Problem, generate_examples=False, description=words)
        for status, words in _PROBLEMS.items()
    },
}


def bearer_visit(request: AnyRequest, campaign: FromPath[str], through: Through = "") -> Visit:
    return admit(site_of(request), campaign, bearer_key(request), through)


def _standing(visit: Visit) -> Standing:
    with visit.one_moment():
        return Standing(visit.access.briefing(), visit.access.turn, visit.pulse())


@get("/briefing", **_EACH, summary="What the seat knows, and what is wanted of it")
def briefing(visit: GivenVisit) -> Standing:
    return _standing(visit)


@get("/log", **_EACH, summary="The seat's events after the one with a given number")
def log(visit: GivenVisit, after: FromQuery[int] = 0) -> Log:
    access = visit.access
    return Log(access.id, access.log(after=max(0, min(after, access.events_heard))))


@post("/form", **_EACH, summary="Walk the order form as far as a draft goes")
def form(visit: GivenVisit, data: JSONBody[Walk]) -> Walked:
    check_depth([data.draft, data.above])
    sheet = visit.access.blank_sheet()
    for draft in data.above:
        sheet.add(draft)
    step = sheet.step(data.draft)
    notes = [item for item in step.shown if isinstance(item, str)]
    odds = [
        Chances({name: str(chance) for name, chance in item.outcomes.items()}, item.exact)
        for item in step.shown
        if isinstance(item, Odds)
    ]
    return Walked(step.fields, step.draft, step.ready, step.problem, step.text, notes, odds)


@post("/orders", **_EACH, summary="Seal the seat's orders, replacing any before")
def give_orders(visit: GivenVisit, data: JSONBody[Orders]) -> Standing:
    check_depth(data.orders)
    access, turn = visit.access, data.turn
    visit.once(
        data.request_id,
        lambda: access.read_orders(data.orders, turn),
        lambda orders: access.submit(orders, turn=turn),
    )
    return _standing(visit)


@delete("/orders", **_EACH, summary="Take back orders that are not yet resolved")
def withdraw(visit: GivenVisit, turn: FromQuery[str | None] = None) -> Standing:
    visit.access.drafts.take_back(turn)
    return _standing(visit)


@post("/roll", **_EACH, summary="Give the real roll that is wanted")
def roll(visit: GivenVisit, data: JSONBody[Roll]) -> Standing:
    visit.access.roll(data.face, token=data.token)
    return _standing(visit)


ROUTES: list[Any] = [briefing, log, form, give_orders, withdraw, roll]
