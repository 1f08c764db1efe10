"""A position with its map: who stands where, and who is whose friend. Forms and rules both ask it."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from flagplot.kernel import slug
from flagplot.systems.pax_victoria.board import Board, Lines
from flagplot.systems.pax_victoria.land.cards import BattleDeck
from flagplot.systems.pax_victoria.scenario import Force, PaxScenario
from flagplot.systems.pax_victoria.sea.battle import LESSER_STRENGTH
from flagplot.systems.pax_victoria.state import SHIPS, Piece, Position, Ship, Unit
from flagplot.systems.pax_victoria.units import Troops, faces_of

P = TypeVar("P", bound=Piece)


class Setting:
    """A scenario with what follows from it."""

    def __init__(self, scenario: PaxScenario) -> None:
        self.scenario, self.house, self.rulings = scenario, scenario.house, scenario.rulings
        self.nations = {slug(nation.name): nation for nation in scenario.nations}
        self.names = {key: nation.name for key, nation in self.nations.items()}
        self.picks = {slug(pick.name): pick for pick in scenario.picks}
        self.presets = {slug(preset.name): preset for preset in scenario.presets}
        self.usual_lines = len(scenario.forces) // len(scenario.nations) + 2
        self.kinds = {slug(row.kind): row for row in scenario.units}
        self.roles = {kind: row.role for kind, row in self.kinds.items()}
        self.faces = {kind: faces_of(row) for kind, row in self.kinds.items()}
        self.longest_range = max(row.range for row in scenario.units)
        self.battle_deck = BattleDeck.of(scenario)
        # PG7.4: Fleets and Fortresses are not built during the war.
        self.built = [
            kind for kind in (*self.kinds, *SHIPS) if self.roles.get(kind, kind) not in ("fortress", "fleet")
        ]
        self.forces: dict[tuple[str, str], list[Force]] = {}
        for force in scenario.forces:
            listed = self.forces.setdefault((slug(force.nation), slug(force.pick)), [])
            listed.append(replace(force, kind=slug(force.kind)))
        self.cost = cache(self._cost)
        self._founded: tuple[dict[str, str], Board] | None = None

    @cached_property
    def board(self) -> Board:
        return Board(self.scenario.map)

    def board_with(self, founded: dict[str, str]) -> Board:
        """The map with one game's new cities. Only the game in hand is kept."""
        if not founded:
            return self.board
        kept = self._founded
        if not kept or kept[0] != founded:
            kept = self._founded = dict(founded), self.board.with_cities(founded)
        return kept[1]

    def _cost(self, what: str) -> int:
        """PG7.1: the price of a kind of unit or ship, or of "restore". It is 0 if the scenario gives none."""
        own = self.kinds[what].cost if what in self.kinds else None
        return own or int(getattr(self.house.costs, what.replace("-", "_"), 0))

    def allowance(self, kind: str) -> int:
        """PL1.1: the hexes that a kind of unit marches."""
        row = self.kinds[kind]
        if row.role == "fortress":
            return 0
        if row.move is not None:
            return row.move
        return self.house.cavalry_move if row.role == "cavalry" else self.house.foot_move


def _in_order(pieces: dict[str, P]) -> dict[str, P]:
    keys = sorted(pieces)
    return pieces if keys == list(pieces) else {key: pieces[key] for key in keys}


def sort_pieces(position: Position) -> None:
    """A stored position may come back with its pieces in any order, and no rule may depend on that."""
    position.units, position.ships = _in_order(position.units), _in_order(position.ships)


class World:
    def __init__(self, setting: Setting, position: Position) -> None:
        sort_pieces(position)
        self.setting, self.position, self.board = setting, position, setting.board_with(position.founded)
        self.house, self.names, self.roles = setting.house, setting.names, setting.roles
        self.powers, self.units, self.ships = position.powers, position.units, position.ships
        self.owner = self.board.homeland | position.taken
        self.troops: dict[str, Unit] = {}
        self.forts: dict[str, Unit] = {}
        self.hqs: list[Unit] = []
        self._armies: dict[str, list[Unit]] = {nation: [] for nation in self.powers}
        roles, troops, armies = self.roles, self.troops, self._armies
        for unit in self.units.values():
            role = roles[unit.kind]
            (self.forts if role == "fortress" else troops)[unit.at] = unit
            armies[unit.nation].append(unit)
            if role == "hq":
                self.hqs.append(unit)
        # Each nation's cities, ports and railways, kept until one changes hands.
        self._cities: dict[str, list[str]] = {}
        self._ports: dict[str, list[str]] = {}
        self._lines: dict[tuple[str, ...], Lines] = {}
        # Each side's HQs and Fortresses, kept until a unit comes, goes or moves.
        self.posts: dict[tuple[str, ...], frozenset[str]] = {}
        self._navies: dict[str, list[Ship]] = {}
        self._numbers: dict[tuple[str, str], int] = {}

    @cached_property
    def rails(self) -> dict[str, list[str]]:
        return self.board.railways(
            {each: self.powers[each].railways for each in self.names}, self.position.laid
        )

    def lines(self, side: tuple[str, ...]) -> Lines:
        """The unbroken stretches of railway in a side's hands."""
        if side not in self._lines:
            taken, homeland = self.position.taken, self.board.homeland
            changed = [
                at for at in self.rails.keys() & taken if (taken[at] in side) != (homeland[at] in side)
            ]
            self._lines[side] = self.board.lines(self.rails, side, frozenset(changed))
        return self._lines[side]

    @cached_property
    def afloat(self) -> dict[str, list[Ship]]:
        """The ships in each zone and port."""
        found: dict[str, list[Ship]] = {at: [] for at in (*self.board.zones, *self.board.ports)}
        for ship in self.ships.values():
            found[ship.at].append(ship)
        return found

    def name(self, piece: Piece) -> str:
        return f"{self.names[piece.nation]}'s {piece.label}"

    def face(self, unit: Unit) -> Troops:
        return self.setting.faces[unit.kind][unit.half]

    def role(self, unit: Unit) -> str:
        return self.roles[unit.kind]

    def friendly(self, nation: str, other: str) -> bool:
        return nation == other or other in self.powers[nation].allies

    def side(self, nation: str) -> tuple[str, ...]:
        """A nation and its allies."""
        return (nation, *self.powers[nation].allies)

    def hostile(self, nation: str, other: str) -> bool:
        return other in self.powers[nation].enemies

    def army(self, nation: str) -> list[Unit]:
        return list(self._armies.get(nation, ()))

    def navy(self, nation: str) -> list[Ship]:
        if nation not in self._navies:
            self._navies[nation] = [ship for ship in self.ships.values() if ship.nation == nation]
        return list(self._navies[nation])

    def army_strength(self, nation: str) -> int:
        faces = self.setting.faces
        return sum([faces[unit.kind][unit.half].strength for unit in self._armies[nation]])

    def cities(self, nation: str) -> list[str]:
        if not self._cities:
            for at in self.board.cities:
                self._cities.setdefault(self.owner[at], []).append(at)
        return list(self._cities.get(nation, ()))

    def port_owner(self, port: str) -> str:
        return self.owner[self.board.ports[port].hex]

    def ports(self, nation: str) -> Sequence[str]:
        if nation not in self._ports:
            self._ports[nation] = [
                port for port, city in self.board.ports.items() if self.owner[city.hex] == nation
            ]
        return self._ports[nation]

    def at_home(self, nation: str, zone: str) -> bool:
        """PN2.3: a nation's home waters are the zones that its ports serve."""
        return nation in map(self.owner.__getitem__, self.board.zone_harbours[zone])

    def defender(self, at: str) -> Unit | None:
        """PL8: the unit in a hex, which is the Fortress only if it has no garrison."""
        return self.troops.get(at) or self.forts.get(at)

    def stranger_in(self, nation: str, at: str) -> Unit | None:
        """The hex's defender, if it is neither the nation's nor an ally's."""
        unit = self.troops.get(at) or self.forts.get(at)
        return unit if unit and not self.friendly(nation, unit.nation) else None

    def controllers(self, zone: str) -> list[str]:
        """PN2: the nations in a zone's control box."""
        return sorted({ship.nation for ship in self.afloat[zone] if ship.box})

    def held_by_friend(self, nation: str, zone: str) -> bool:
        allies = self.powers[nation].allies
        for ship in self.afloat[zone]:
            if ship.box and (ship.nation == nation or ship.nation in allies):
                return True
        return False

    def raise_unit(self, nation: str, kind: str, at: str) -> Unit:
        unit = Unit(nation, kind, self._free_number(self.units, nation, kind), at)
        if self.roles[kind] == "hq":
            unit.stores = self.house.hq_stores
            self.hqs.append(unit)
        self._armies[nation].append(unit)
        self.posts.clear()
        self.units[unit.id] = self._layer(unit)[at] = unit
        return unit

    def launch(self, nation: str, kind: str, at: str, strength: int = LESSER_STRENGTH) -> Ship:
        ship = Ship(nation, kind, self._free_number(self.ships, nation, kind), at, strength)
        self.afloat[at].append(ship)
        self.ships[ship.id] = ship
        self._navies.pop(nation, None)
        return ship

    def remove_unit(self, unit: Unit) -> None:
        del self.units[unit.id], self._layer(unit)[unit.at]
        self._armies[unit.nation].remove(unit)
        self._numbers.clear()
        self.posts.clear()
        if self.role(unit) == "hq":
            self.hqs.remove(unit)

    def remove_ship(self, ship: Ship) -> None:
        self.afloat[ship.at].remove(ship)
        del self.ships[ship.id]
        self._navies.pop(ship.nation, None)
        self._numbers.clear()

    def shift(self, moves: Iterable[tuple[Unit, str]]) -> None:
        """Move units all at once, so that they may change places."""
        moves = list(moves)
        self.posts.clear()
        for unit, _ in moves:
            del self._layer(unit)[unit.at]
        for unit, to in moves:
            unit.at = to
            self._layer(unit)[to] = unit

    def sail(self, voyages: Iterable[tuple[Ship, str]]) -> None:
        """Move ships, out of whatever box they were in."""
        voyages = list(voyages)
        leaving = {id(ship) for ship, _ in voyages}
        for at in {ship.at for ship, _ in voyages}:
            self.afloat[at] = [ship for ship in self.afloat[at] if id(ship) not in leaving]
        for ship, to in voyages:
            ship.at, ship.box = to, False
            self.afloat[to].append(ship)

    def hand_over(self, at: str, nation: str) -> None:
        self.owner[at] = self.position.taken[at] = nation
        if at in self.rails:
            self._lines.clear()
        if at in self.board.cities:
            self._cities.clear()
            self._ports.clear()
        if nation == self.board.homeland[at]:
            del self.position.taken[at]

    def _layer(self, unit: Unit) -> dict[str, Unit]:
        return self.forts if self.roles[unit.kind] == "fortress" else self.troops

    def _free_number(self, pieces: dict[str, Unit] | dict[str, Ship], nation: str, kind: str) -> int:
        """Numbers are used again, as the counters in a box would be."""
        numbers = count(self._numbers.get((nation, kind), 1))
        found = next(number for number in numbers if f"{nation}/{kind}-{number}" not in pieces)
        self._numbers[nation, kind] = found
        return found
