"""How far a seat has read its news, and acknowledged its alerts. No rewind touches either."""

from typing import TYPE_CHECKING

from msgspec import Struct

from flagplot.campaign.campaign import Campaign

if TYPE_CHECKING:
    from flagplot.campaign.seats.access import SeatAccess


class Marks(Struct, frozen=True):
    """How far a seat has read and acknowledged, by the numbers of events in its log."""

    looked: int = 0
    acknowledged: int = 0
    noted: tuple[int, ...] = ()


class ReadMarks:
    """One seat's marks, as `access.marks`."""

    def __init__(self, campaign: Campaign, access: "SeatAccess") -> None:
        self._campaign, self._access = campaign, access

    def stored(self) -> Marks | None:
        """The stored marks, or None until the seat has used its page."""
        marks = self._campaign.store.get_record(f"read:{self._access.id}", list[Marks])
        return marks[0] if marks else None

    def advance(self, marks: Marks) -> None:
        """Move the marks forward. They never go back, though a teammate's page may be behind."""
        with self._campaign.store.writing():
            before, heard = self.stored(), self._access.events_heard
            was = before or Marks()
            looked = min(max(was.looked, marks.looked), heard)
            acknowledged = min(max(was.acknowledged, marks.acknowledged), heard)
            noted = sorted(each for each in {*was.noted, *marks.noted} if acknowledged < each <= heard)
            after = Marks(looked, acknowledged, tuple(noted))
            if after != before:
                self._campaign.store.put_record(f"read:{self._access.id}", [after])
