"""What is new in a seat's log."""

from flagplot.campaign.seats.access import Logged, SeatAccess
from flagplot.kernel import SPECTATOR

_FURTHEST_BACK = 3200


def news(access: SeatAccess) -> list[Logged]:
    """The latest results that a seat has heard, and any rulings and notices since."""
    heard, reach = access.events_heard, 200
    while True:
        recent = [each for each in access.log(after=max(0, heard - reach)) if not each.struck]
        kinds = [each.event.kind for each in recent]
        latest = max((at for at, kind in enumerate(kinds) if kind == "report"), default=0)
        if access.id == SPECTATOR:
            # With no orders to count from, the news is that of the latest date.
            old = [each.event.date not in ("", recent[latest].event.date) for each in recent[:latest]]
        else:
            old = [kind == "order" for kind in kinds[:latest]]
        start = max((at + 1 for at, past in enumerate(old) if past), default=0)
        if start or reach >= min(heard, _FURTHEST_BACK):
            return [each for each in recent[start:] if each.event.kind not in ("order", "roll")]
        reach *= 4
