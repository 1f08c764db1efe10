"""What an admiral makes of his sightings: which enemy forces are where, and how strong."""

from msgspec import Struct

from flagplot.systems.war_1898.hulls import Line
from flagplot.systems.war_1898.play.resolver import guns, strength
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


class Contact(Struct, frozen=True):
    """An enemy force. `age` is in turns, and a `heavy` one is a battle fleet."""

    at: str
    seen: Sighting
    age: int
    line: Line
    heavy: bool


class Intelligence:
    def __init__(self, world: World, view: View) -> None:
        self.world = world
        self.watched = {fleet.at for fleet in view.own.fleets.values() if fleet.on_station}
        self.contacts: list[Contact] = []
        recent = [seen for seen in view.own.sightings.values() if self._still_there(seen, view.turn)]
        for seen in sorted(recent, key=lambda each: (-each.turn, not each.harbour)):
            line = supposed(world, view.side, seen.ships)
            contact = Contact(seen.station, seen, view.turn - seen.turn, line, guns(line) >= BATTLE_GUNS)
            if not self._seen_since(contact):
                self.contacts.append(contact)
        self._dangers: dict[tuple[str, int], int] = {}

    def _still_there(self, seen: Sighting, turn: int) -> bool:
        days = _DAYS_IN_PORT if seen.harbour else 1 if seen.station in self.watched else _DAYS_AT_SEA
        return turn - seen.turn <= days * self.world.house.turns_a_day

    def _seen_since(self, old: Contact) -> bool:
        for new in self.contacts:
            comparable = new.seen.ships == old.seen.ships or (new.heavy and old.heavy)
            if comparable and (new.age < old.age or new.at == old.at) and self._same(old, new):
                return True
        return False

    def _same(self, old: Contact, new: Contact) -> bool:
        """Whether a later sighting is probably of the same ships, moved on or with some lost."""
        ships = new.seen.ships
        alike = old.seen.ships == ships or (
            3 * sum(min(count, ships.get(code, 0)) for code, count in old.seen.ships.items())
            >= 2 * len(old.line)
        )
        turns = self.world.sea.turns(old.at, new.at) if alike and old.line else None
        return turns is not None and turns <= old.age - new.age

    def near(self, station: str, reach: int = _REACH) -> Line:
        """The ships at a station, and the battle fleets that could soon be there."""
        line: Line = ()
        turns_from = self.world.sea.turns_from
        for each in self.contacts:
            if each.at == station or (each.heavy and turns_from(each.at).get(station, 999) <= reach):
                line += each.line
        return line

    def danger(self, station: str, reach: int = _REACH) -> int:
        danger = self._dangers.get((station, reach))
        if danger is None:
            danger = self._dangers[station, reach] = strength(self.near(station, reach))
        return danger
