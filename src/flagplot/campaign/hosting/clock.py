"""The turn clock. It is kept as moments in UTC, so a restart or a change of zone does not move it."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from msgspec import Struct
from msgspec.structs import replace

from flagplot.campaign.storage.store import Store
from flagplot.kernel import FlagplotError

DAY = 86_400
LONGEST = 366 * DAY
UNITS = {"minutes": 60, "hours": 3600, "days": DAY}


def now() -> datetime:
    return datetime.now(UTC)


class Clock(Struct, frozen=True):
    """The turn clock: running to `deadline`, paused with `left` seconds to go, or else off.

    Each new turn gets `length` seconds; whole days are counted by the wall clock of `zone`.
    With `forfeit`, those who miss the deadline get their defaults.
    """

    length: int = 0
    zone: str = "UTC"
    deadline: datetime | None = None
    left: int | None = None
    forfeit: bool = False

    @property
    def on(self) -> bool:
        return self.deadline is not None or self.left is not None

    @property
    def length_in_units(self) -> tuple[int, str]:
        """The time for a turn, in the largest unit that it fills.

        >>> Clock(5400).length_in_units, Clock(2 * DAY).length_in_units
        ((90, 'minutes'), (2, 'days'))
        """
        unit = next((unit for unit in reversed(UNITS) if self.length % UNITS[unit] == 0), "minutes")
        return -(-self.length // UNITS[unit]), unit

    @property
    def local_deadline(self) -> str:
        """The deadline on the wall in the clock's zone, as a browser's date input has it."""
        return f"{self.deadline.astimezone(zone_named(self.zone)):%Y-%m-%dT%H:%M}" if self.deadline else ""

    def overdue(self) -> bool:
        return self.deadline is not None and self.deadline <= now()

    def restarted(self) -> "Clock":
        """The clock for a new turn. A paused one stays paused."""
        if not self.length:
            return replace(self, deadline=None, left=None)
        if self.left is not None:
            return replace(self, left=self.length)
        start = now() if self.length % DAY else now().astimezone(zone_named(self.zone))
        return replace(self, deadline=(start + timedelta(seconds=self.length)).astimezone(UTC))

    def paused(self) -> "Clock":
        if self.deadline is None:
            return self
        return replace(self, deadline=None, left=max(0, round((self.deadline - now()).total_seconds())))

    def resumed(self) -> "Clock":
        if self.left is None:
            return self
        return replace(self, deadline=now() + timedelta(seconds=self.left), left=None)

    def extended(self, seconds: int) -> "Clock":
        """With more time, counted from now if it had run out."""
        _check_length(seconds)
        if self.deadline is not None:
            return replace(self, deadline=max(self.deadline, now()) + timedelta(seconds=seconds))
        if self.left is None:
            raise FlagplotError("The clock is off. Set it first.")
        return replace(self, left=self.left + seconds)

    def after_outage(self) -> "Clock":
        """The clock paused, with more time, if a deadline that forfeits passed while the referee was away."""
        return (
            self.paused().extended(min(self.length or DAY, DAY)) if self.forfeit and self.overdue() else self
        )


def _check_length(seconds: int) -> None:
    if not 0 < seconds <= LONGEST:
        raise FlagplotError("Give a time of more than nothing and at most a year.")


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise FlagplotError(f"“{name}” is not a time zone. Write one such as Europe/London.") from None


def every_turn(seconds: int, zone: str = "UTC", forfeit: bool = False) -> Clock:
    _check_length(seconds)
    zone_named(zone)
    return Clock(seconds, zone, forfeit=forfeit).restarted()


def due_at(clock: Clock, local: str, zone: str) -> Clock:
    """The clock with this turn due at a time on the wall in some zone, such as "2027-03-28 20:00"."""
    try:
        wall = datetime.fromisoformat(local).replace(tzinfo=zone_named(zone))
        moment = wall.astimezone(UTC)
    except (ValueError, OverflowError):
        raise FlagplotError(f"“{local}” is not a date and time. Write it as 2027-03-28 20:00.") from None
    if wall.utcoffset() != wall.replace(fold=1).utcoffset():
        raise FlagplotError(f"The clocks change at that time in {zone}. Choose another hour.")
    if moment <= now():
        raise FlagplotError("That time has passed.")
    return replace(clock, zone=zone, deadline=moment, left=None)


def read(store: Store) -> Clock:
    return store.get_record("clock", Clock)


def write(store: Store, clock: Clock) -> None:
    store.put_record("clock", clock)


def next_turn(store: Store) -> None:
    if (clock := read(store)).on:
        write(store, clock.restarted())
