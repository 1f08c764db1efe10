"""What is new in a seat's log: the latest reports, what is unread, and the alerts still to acknowledge."""

from dataclasses import dataclass

from flagplot.campaign.seats.access import Logged, SeatAccess
from flagplot.campaign.seats.read_marks import Marks
from flagplot.kernel import SPECTATOR

_FURTHEST_BACK = 3200
_ALWAYS_SHOWN = 150


def _is_news(each: Logged) -> bool:
    return not each.struck and each.event.kind not in ("order", "roll")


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
            return list(filter(_is_news, recent[start:]))
        reach *= 4


def marks_of(access: SeatAccess) -> Marks:
    """The seat's marks. One that has never used its page has read all but the latest news."""
    if stored := access.marks.stored():
        return stored
    latest = news(access)
    before = latest[0].number - 1 if latest else access.events_heard
    return Marks(before, before)


@dataclass(frozen=True)
class Newsfeed:
    """A seat's news.

    `batches` has the newest first. Each is what came of one order or one date, or else one ruling.
    """

    batches: list[list[Logged]]
    marks: Marks
    heard: int
    last_orders: Logged | None

    def _in_order(self) -> list[Logged]:
        return [each for batch in reversed(self.batches) for each in batch]

    @property
    def alerts(self) -> list[Logged]:
        """Those not yet acknowledged: the umpire's first, and then the newest batch's."""
        since, noted = self.marks.acknowledged, self.marks.noted
        alerts = [each for batch in self.batches for each in batch if each.weight == "alert"]
        waiting = [each for each in alerts if each.number > since and each.number not in noted]
        return sorted(waiting, key=lambda each: each.event.kind == "report")

    @property
    def recent_rulings(self) -> list[Logged]:
        """The umpire's alerts since the last batch of reports but one, for a seat that cannot acknowledge."""
        found: list[Logged] = []
        reported = 0
        for batch in self.batches:
            if batch[0].event.kind == "report":
                reported += 1
            if reported < 2:
                found += [each for each in batch if each.weight == "alert" and each.event.kind != "report"]
        return found[::-1]

    @property
    def unread(self) -> list[Logged]:
        """The number of unread events, leaving out others' business."""
        return [
            each for each in self._in_order() if each.weight != "other" and each.number > self.marks.looked
        ]


def newsfeed(access: SeatAccess) -> Newsfeed:
    marks, heard = marks_of(access), access.events_heard
    start = max(0, heard - _FURTHEST_BACK, min(marks.looked, marks.acknowledged, heard - _ALWAYS_SHOWN))
    batches: list[list[Logged]] = []
    last_orders, heading = None, None
    for each in access.log(after=start):
        event = each.event
        if event.kind == "order" and not each.struck:
            last_orders, heading = each, None
        # The first event gives the dice's hash, which is for the log.
        elif _is_news(each) and each.number > 1:
            if heading != (heading := event.date if event.kind == "report" else each.number):
                batches.append([])
            batches[-1].append(each)
    return Newsfeed(batches[::-1], marks, heard, last_orders)


def mark_read(access: SeatAccess, upto: int) -> None:
    access.marks.advance(Marks(upto, marks_of(access).acknowledged))


def acknowledge(access: SeatAccess, *numbers: int) -> None:
    """Clear some alerts. The mark goes on to the oldest that is left, so that pages need read less."""
    feed = newsfeed(access)
    waiting = [each.number for each in feed.alerts if each.number not in numbers]
    access.marks.advance(Marks(feed.marks.looked, min(waiting, default=feed.heard + 1) - 1, numbers))
