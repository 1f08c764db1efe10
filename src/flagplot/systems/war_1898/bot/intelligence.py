"""What an admiral makes of his sightings: which enemy forces are where, and how strong."""

from collections import Counter
from typing import NamedTuple

from flagplot.systems.war_1898.play.resolver import Line, guns, strength
from flagplot.systems.war_1898.play.sightings import supposed
from flagplot.systems.war_1898.state import Sighting
from flagplot.systems.war_1898.view import View
from flagplot.systems.war_1898.world import World

# A fleet with so many guns is a battle fleet, and too good to spend on errands.
BATTLE_GUNS = 10
# The days for which ships are supposed to be where they were seen.
_DAYS_IN_PORT, _DAYS_AT_SEA = 60, 8
# The turns from which a force can interfere at a station.
_REACH = 5


class Contact(NamedTuple):
    """An enemy force. `age` is in turns, and a `heavy` one is a battle fleet."""

    seen: Sighting
    age: int
    line: Line
    heavy: bool

    @property
    def at(self) -> str:
        return self.seen.station


class Intelligence:
    def __init__(self, world: World, view: View) -> None:
        self.world = world
        self.watched = {fleet.at for fleet in view.own.fleets.values() if fleet.on_station}
        self.contacts: list[Contact] = []
        for seen in sorted(view.own.sightings.values(), key=lambda each: (-each.turn, not each.harbour)):
            line = supposed(world, view.side, seen.ships)
            contact = Contact(seen, view.turn - seen.turn, line, guns(line) >= BATTLE_GUNS)
            if self._still_there(contact) and not any(self._same(contact, new) for new in self.contacts):
                self.contacts.append(contact)
        self._lines: dict[tuple[str, int], Line] = {}

    def _still_there(self, contact: Contact) -> bool:
        day = self.world.house.turns_a_day
        if contact.seen.harbour:
            return contact.age <= _DAYS_IN_PORT * day
        return contact.age <= (1 if contact.at in self.watched else _DAYS_AT_SEA) * day

    def _same(self, old: Contact, new: Contact) -> bool:
        """Whether a later sighting is probably of the same ships, moved on or with some lost."""
        shared = sum((Counter(old.seen.ships) & Counter(new.seen.ships)).values())
        alike = old.seen.ships == new.seen.ships or (
            old.heavy and new.heavy and 3 * shared >= 2 * len(old.line)
        )
        turns = self.world.sea.turns(old.at, new.at) if alike and old.line else None
        return turns is not None and turns <= old.age - new.age

    def near(self, station: str, reach: int = _REACH) -> Line:
        """The ships at a station, and the battle fleets that could soon be there."""
        if (station, reach) not in self._lines:
            self._lines[station, reach] = tuple(
                hull
                for each in self.contacts
                if each.at == station
                or (each.heavy and (self.world.sea.turns(each.at, station) or 999) <= reach)
                for hull in each.line
            )
        return self._lines[station, reach]

    def danger(self, station: str, reach: int = _REACH) -> int:
        line = self.near(station, reach)
        return strength(line) if line else 0
