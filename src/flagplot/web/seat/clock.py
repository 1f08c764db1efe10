"""Setting the clock: the umpire's job or, where there is none, any player's, on the record."""

from litestar import post
from litestar.response import Redirect

from flagplot.campaign.hosting import clock
from flagplot.campaign.hosting.clock import Clock
from flagplot.kernel import FlagplotError
from flagplot.web.form_data import GivenPosted, Posted
from flagplot.web.pages import span_of_time
from flagplot.web.visits import GivenVisit

_UNITS = {"minutes": 60, "hours": 3600, "days": clock.DAY}


def _changed(now: Clock, posted: Posted) -> tuple[Clock, str]:
    zone = posted.text("zone") or "UTC"
    match posted.text("do"):
        case "set":
            seconds = posted.whole("length", "The time for a turn") * _UNITS.get(posted.text("unit"), 60)
            forfeit = bool(posted.text("forfeit"))
            late = "Late seats get their defaults" if forfeit else "Nothing is forfeited"
            return clock.every_turn(seconds, zone, forfeit), f"allowed {span_of_time(seconds)} a turn. {late}"
        case "due":
            return clock.due_at(now, posted.text("due"), zone), "moved the deadline"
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
