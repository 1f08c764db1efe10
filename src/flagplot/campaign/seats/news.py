"""What is new in a seat's log: the latest reports, what is unread, and the alerts still to acknowledge."""

from dataclasses import dataclass

from flagplot.campaign.seats.access import Logged, SeatAccess
from flagplot.campaign.seats.read_marks import Marks
from flagplot.campaign.storage.records import VERDICT
from flagplot.campaign.storage.revealed import REVEALED
from flagplot.kernel import SPECTATOR

_NEAREST = 50
_FURTHEST_BACK = 3200
_ALWAYS_SHOWN = 150


def _is_news(each: Logged) -> bool:
    return not each.struck and each.event.kind not in ("order", "roll")


def is_about_the_dice(each: Logged) -> bool:
    """Whether an event gives the dice's first hash or their secret, which are for the log and the audit."""
    return each.number == 1 or (each.event.kind == "notice" and each.event.text == REVEALED)


def _prominence(each: Logged) -> tuple[int, bool, bool]:
    """A report with details is a fight or a score, and one with a place is more than bookkeeping."""
    event = each.event
    return event.priority, bool(event.lines and event.places), bool(event.places)


def news(access: SeatAccess) -> list[Logged]:
    """The latest results that a seat has heard, and any rulings and notices since."""
    heard, reach = access.events_heard, _NEAREST
    near = [each for each in access.log(after=max(0, heard - reach)) if not each.struck]
    while True:
        recent = access.standing_log(max(0, heard - reach), max(0, heard - _NEAREST)) + near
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
        """Those not yet acknowledged: the umpire's first, then the latest turn's, by priority."""
        since, noted = self.marks.acknowledged, self.marks.noted
        alerts = [each for batch in self.batches for each in batch if each.weight == "alert"]
        waiting = [each for each in alerts if each.number > since and each.number not in noted]
        return sorted(
            waiting,
            key=lambda each: (each.event.kind == "report", not self._is_latest(each), -each.event.priority),
        )

    def _is_latest(self, each: Logged) -> bool:
        """Whether an event has come since the seat's last orders, or is in the newest batch."""
        ordered = self.last_orders.number if self.last_orders else 0
        return each.number > ordered or each.number >= self.batches[0][0].number

    @property
    def headline(self) -> Logged | None:
        """The most prominent of the latest news, unread if any is. Of equals, the newest batch's first."""
        own = [each for batch in self.batches for each in batch if each.weight != "other"]
        latest = list(filter(self._is_latest, own))
        unread = [each for each in latest if each.number > self.marks.looked] or self.unread
        return max(unread or latest or own[:1], key=_prominence, default=None)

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
        elif _is_news(each) and not is_about_the_dice(each):
            if heading != (heading := event.date if event.kind == "report" else each.number):
                batches.append([])
            # A system may report its verdict itself, just before the referee does.
            if event.priority == VERDICT and batches[-1] and batches[-1][-1].event.text == event.text:
                batches[-1].pop()
            batches[-1].append(each)
    return Newsfeed(batches[::-1], marks, heard, last_orders)


def mark_read(access: SeatAccess, upto: int) -> None:
    access.marks.advance(Marks(upto, marks_of(access).acknowledged))


def acknowledge(access: SeatAccess, *numbers: int) -> None:
    """Clear some alerts. The mark goes on to the oldest that is left, so that pages need read less."""
    feed = newsfeed(access)
    waiting = [each.number for each in feed.alerts if each.number not in numbers]
    access.marks.advance(Marks(feed.marks.looked, min(waiting, default=feed.heard + 1) - 1, numbers))
