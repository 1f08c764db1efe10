"""A scenario, with the look-ups that the rules need."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from flagplot.kernel import slug
from flagplot.systems.war_1898.calendar import Calendar
from flagplot.systems.war_1898.hulls import Hull, Line
from flagplot.systems.war_1898.scenario import COLLIER, ENEMY, SIDES, SPAIN, Listing, Scenario1898, ShipData
from flagplot.systems.war_1898.sea import Sea
from flagplot.systems.war_1898.state import BOX, Fleet, Record, Ship


class Access(Struct, eq=False):
    """The ports where a fleet is welcome, and whether it may use the Suez Canal. A `World` has one of each.

    `havens` is the cache of `World.havens`.
    """

    ports: frozenset[str]
    suez: bool
    havens: dict[str, list[tuple[int, str]]] = {}


def is_shut_out(side: str, ships: Sequence[Ship], record: Record) -> bool:
    """SA13: whether Britain has closed to a fleet, which she has if any ship in it is Spanish."""
    if record.closed and side == SPAIN:
        for ship in ships:
            if ship.nation == SPAIN:
                return True
    return False


class World:
    def __init__(self, scenario: Scenario1898) -> None:
        self.scenario, self.house, self.rulings = scenario, scenario.house, scenario.rulings
        self.calendar = Calendar(scenario.calendar, scenario.house.turns_a_day)
        self.sea = Sea(scenario)
        self.stations, self.name = self.sea.stations, self.sea.name
        self.gazetteer = sorted(self.stations, key=lambda station: slug(self.name(station)))
        self.forces = {force.id: force for force in scenario.forces}
        self.targets = {target.name: target for target in scenario.targets}
        self.data = {row.kind: row for row in scenario.ship_data}
        self.bunkers = {kind: row.coal * BOX for kind, row in self.data.items()}
        self.hulls = {
            kind: [Hull.of(self.house, row, left) for left in range(row.hull + 1)]
            for kind, row in self.data.items()
        }
        self.whole = {kind: row.hull for kind, row in self.data.items()}
        self.port_owners = {each.id: each.owner for each in scenario.stations if each.port}
        self.lanes = [
            each.id for each in scenario.stations if each.american_merchants or each.spanish_merchants
        ]
        self.towns = {town: prize for prize in reversed(scenario.prizes) for town in prize.places}
        # SA8: the towns and the hexes of coast that each side may bombard.
        self.shores = {
            side: {
                each.id: each.coast for each in scenario.stations if each.coast and each.owner == ENEMY[side]
            }
            for side in SIDES
        }
        self.shores[SPAIN] |= dict.fromkeys(self.towns, 1)
        self.usual_line = lru_cache(maxsize=2048)(self._usual_line)
        self.roster: dict[str, list[tuple[str, Listing]]] = {force: [] for force in self.forces}
        small: Counter[tuple[str, str]] = Counter()
        for listing in scenario.ships:
            side, key = self.forces[listing.force].side, listing.number
            if not key:
                small[side, listing.type] += 1
                stem = "collier" if listing.type == COLLIER else listing.type
                key = f"{stem}-{small[side, listing.type]}"
            # Numbers repeat between nations, and an ally's ships sail in Spain's fleets.
            self.roster[listing.force].append(
                (key if listing.nation == side else f"{listing.nation}-{key}", listing)
            )
        self.reserves = {
            side: [each for each in scenario.forces if (each.enters, each.side) == ("reinforcement", side)]
            for side in SIDES
        }
        # SA20: the stations at which an enemy frees each held force, and the force that holds each ship.
        self.freeing = {
            force.id: {*force.freed_by}
            | {each.id for each in scenario.stations if force.freed_in and each.theatre == force.freed_in}
            for force in scenario.forces
            if force.freed_by or force.freed_in
        }
        self.held_forces = {
            (self.forces[force].side, key): self.forces[force]
            for force in reversed(self.freeing)
            for key, _ in self.roster[force]
        }
        self._access: dict[object, Access] = {}

    def launch(self, key: str, listing: Listing, exempt: bool = False) -> Ship:
        """A new ship, whole and full of coal."""
        kind = f"{listing.nation} {listing.number}"
        if kind not in self.data:
            kind = f"{listing.nation} {listing.type}"
        cargo = self.house.collier_holds * BOX if listing.type == COLLIER else 0
        hull = self.data[kind].hull
        return Ship(
            key, listing.name, listing.nation, listing.type, kind, hull, self.bunkers[kind], cargo, exempt
        )

    def of(self, ship: Ship) -> ShipData:
        return self.data[ship.kind]

    def usual(self, nation: str, code: str) -> ShipData:
        """The data of a type, or where only single ships have any, of the first ship of that type."""
        if row := self.data.get(f"{nation} {code}"):
            return row
        ships = (each for each in self.scenario.ships if each.type == code)
        return self.of(self.launch("", min(ships, key=lambda each: each.nation != nation)))

    def _usual_line(self, nation: str, types: tuple[tuple[str, int], ...]) -> Line:
        """So many whole ships of each type."""
        return tuple(
            self.hulls[self.usual(nation, code).kind][-1] for code, count in types for _ in range(count)
        )

    def armed(self, ships: Iterable[Ship]) -> list[Ship]:
        return [ship for ship in ships if self.data[ship.kind].guns]

    def any_armed(self, ships: Iterable[Ship]) -> bool:
        for ship in ships:  # noqa: SIM110 (a generator would double the time)
            if self.data[ship.kind].guns:
                return True
        return False

    def damaged(self, fleets: Iterable[Fleet]) -> list[Ship]:
        whole = self.whole
        return [ship for fleet in fleets for ship in fleet.ships if ship.hull < whole[ship.kind]]

    def access(self, side: str, ships: Sequence[Ship], record: Record) -> Access:
        """SA6.4, SA13, SA15: the ports open to a fleet. Britain's closure is to Spanish ships only."""
        shut = record.closed and is_shut_out(side, ships, record)
        key: tuple[object, ...] = side, shut
        for host, guests in record.opened.items():
            if side in guests:
                key += (host,)
        if key not in self._access:
            hosts = {side, *key[2:]} | {
                power.id
                for power in self.scenario.powers
                if side in power.open_to and not (shut and "close" in self.scenario.tables[power.table])
            }
            ports = (port for port, owner in self.port_owners.items() if owner in hosts)
            self._access[key] = Access(frozenset(ports), not shut)
        return self._access[key]

    def havens(self, station: str, access: Access) -> list[tuple[int, str]]:
        """The friendly ports that can be reached without an ocean passage, nearest first, with the turns."""
        if (known := access.havens.get(station)) is None:
            coastwise = self.sea.coastwise(station)
            known = access.havens[station] = [each for each in coastwise if each[1] in access.ports]
        return known
