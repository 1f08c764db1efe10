"""Setting the clock: the umpire's job or, where there is none, any player's, on the record."""

from litestar import post
from litestar.response import Redirect
from msgspec.structs import replace

from flagplot.campaign.errors import at_field
from flagplot.campaign.hosting import clock
from flagplot.campaign.hosting.clock import Clock
from flagplot.kernel import FlagplotError
from flagplot.web.form_data import GivenPosted, Posted
from flagplot.web.pages import span_of_time
from flagplot.web.visits import GivenVisit


def _changed(now: Clock, posted: Posted) -> tuple[Clock, str]:
    zone, forfeit = posted.text("zone") or "UTC", bool(posted.text("forfeit"))
    match posted.text("do"):
        case "set":
            seconds = posted.whole("length", "The time for a turn") * clock.UNITS.get(posted.text("unit"), 60)
            late = "Late seats get their defaults" if forfeit else "Nothing is forfeited"
            told = f"allowed {span_of_time(seconds)} a turn. {late}"
            # With the same length, the turn under way keeps the time that it has.
            if now.on and seconds == now.length and not now.overdue():
                return replace(now, forfeit=forfeit), told
            with at_field("length"):
                return clock.every_turn(seconds, zone, forfeit), told
        case "due":
            with at_field("due"):
                due = clock.due_at(now, posted.text("due"), posted.text("zone-shown") or zone)
            return replace(due, forfeit=forfeit), "moved the deadline"
        case "pause":
            return now.paused(), "paused the clock"
        case "resume":
            return now.resumed(), "restarted the clock"
        case "more":
            seconds = posted.whole("minutes", "Extra minutes") * 60
            return now.extended(seconds), f"added {span_of_time(seconds)}"
        case "off":
            return Clock(), "switched the clock off"
    raise FlagplotError("That is not something the clock does.")


@post("/clock", sync_to_thread=True)
def set_clock(visit: GivenVisit, posted: GivenPosted) -> Redirect:
    def change() -> None:
        visit.access.set_clock(lambda now: _changed(now, posted))

    return visit.act(posted, change, "" if visit.is_umpire else "seat")


ROUTES = [set_clock]
