"""What a nation's forms and its bot work out from its view, worked out once."""

from collections import Counter
from functools import cached_property

from flagplot.kernel import Ask, Option, Refusal
from flagplot.systems.pax_victoria.home.logistics import full_strength
from flagplot.systems.pax_victoria.land import routes as land
from flagplot.systems.pax_victoria.land.supply import depots, supplied
from flagplot.systems.pax_victoria.sea import routes as sea
from flagplot.systems.pax_victoria.sea.battle import CRIPPLED
from flagplot.systems.pax_victoria.state import Cabinet, Piece, Ship, Unit
from flagplot.systems.pax_victoria.units import ASSAULT
from flagplot.systems.pax_victoria.view import View
from flagplot.systems.pax_victoria.world import Setting, World


def figures(world: World, piece: Piece) -> str:
    """What is on a counter's face: strength and stamina on land, and a Fleet's current strength."""
    if isinstance(piece, Unit):
        return world.face(piece).figures
    if isinstance(piece, Ship) and piece.kind == "fleet":
        return f"{piece.current}/{piece.strength}" if piece.damage else str(piece.strength)
    return ""


class Desk:
    def __init__(self, setting: Setting, view: View) -> None:
        self.world = World(setting, view.position)
        self.setting, self.board, self.house = setting, self.world.board, setting.house
        self.nation, self.turn, self.treaties, self._cabinets = (
            view.nation,
            view.turn,
            view.treaties,
            view.cabinets,
        )
        self.others = [nation for nation in setting.nations if nation != view.nation]
        self.army = {unit.tag: unit for unit in self.world.army(view.nation)}
        self.navy = {ship.tag: ship for ship in self.world.navy(view.nation)}
        self.verbs: list[str] = []
        self.ships = list(self.navy)
        self.mobile = [tag for tag, unit in self.army.items() if setting.roles[unit.kind] != "fortress"]
        self._carried: dict[str, dict[str, str]] = {}
        self._prey: dict[tuple[str, str], dict[str, Ship]] = {}
        self._lines: dict[str, list[str]] = {}
        self._voyages: dict[str, list[str]] = {}
        self._passages: dict[tuple[str, bool, bool], dict[str, str]] = {}

    @staticmethod
    def of(setting: Setting, view: View) -> "Desk":
        desk: Desk | None = vars(view).get("desk")
        if desk is None:
            desk = vars(view)["desk"] = Desk(setting, view)
        return desk

    @property
    def cabinet(self) -> Cabinet:
        return self._cabinets[self.nation]

    @cached_property
    def fed(self) -> set[str]:
        return supplied(self.world, self.nation)

    @cached_property
    def depots(self) -> list[str]:
        return depots(self.world, self.nation)

    @cached_property
    def counters_used(self) -> Counter[str]:
        """How many of each kind are in play or on order."""
        pieces: list[Piece] = [*self.army.values(), *self.navy.values()]
        return Counter([piece.kind for piece in pieces] + [work.kind for work in self.cabinet.works])

    @cached_property
    def establishment(self) -> int:
        """PG7.4: the army's strength, with the units on order, and every one counted full."""
        return sum(full_strength(self.world, kind) * count for kind, count in self.counters_used.items())

    @cached_property
    def berthed(self) -> dict[str, list[str]]:
        """The nation's ships in each zone and port where it has any."""
        found: dict[str, list[str]] = {}
        for tag, ship in self.navy.items():
            found.setdefault(ship.at, []).append(tag)
        return found

    @cached_property
    def hqs(self) -> set[str]:
        return sea.hq_zones(self.world, self.nation)

    @cached_property
    def targets(self) -> list[str]:
        """Hexes held by other nations that the army touches or could land on."""
        near: set[str] = set()
        for tag, unit in self.army.items():
            if self.world.roles[unit.kind] in ASSAULT:
                near.update(self.board.beside[unit.at], self.beaches(tag))
        held = near & self.world.troops.keys() | near & self.world.forts.keys()
        return sorted(at for at in held if self.world.stranger_in(self.nation, at))

    def carriage(self, by: str) -> int:
        """PL1.2, PL1.3: how many units may go by "rail" or by "sea" in a turn."""
        return self.world.powers[self.nation].rail_moves if by == "rail" else self.house.sea_moves

    def carried(self, tag: str) -> dict[str, str]:
        """Where rail or sea can take a unit, and which."""
        if tag not in self._carried:
            unit = self.army[tag]
            ways = dict.fromkeys(self.by_sea(tag), "sea")
            ways.update(dict.fromkeys(self.by_rail(unit), "rail"))
            ways.pop(unit.at, None)
            self._carried[tag] = ways
        return self._carried[tag]

    def beaches(self, tag: str) -> list[str]:
        voyages = self.by_sea(tag)
        return voyages and [at for at in voyages if self.board.terrain[at] == "beach"]

    def by_sea(self, tag: str) -> list[str]:
        if tag not in self._voyages:
            self._voyages[tag] = land.by_sea(self.world, self.army[tag])
        return self._voyages[tag]

    def by_rail(self, unit: Unit) -> list[str]:
        """The units on one railway share the search of it. An HQ is itself a link, so it has its own."""
        shares = unit.at in self.world.rails and self.world.roles[unit.kind] not in ("hq", "fortress")
        if shares and unit.at in self._lines:
            return self._lines[unit.at]
        line = sorted(land.by_rail(self.world, unit))
        if shares:
            self._lines |= dict.fromkeys(line, line)
        return line

    def passages(self, tag: str) -> dict[str, str]:
        """Where a ship can sail. Ships that lie together and sail alike share the search."""
        ship = self.navy[tag]
        alike = ship.at, ship.kind == "raider", ship.damage >= CRIPPLED
        if alike not in self._passages:
            self._passages[alike] = sea.passages(self.world, ship, self.hqs)
        return self._passages[alike]

    def prey(self, zone: str, kind: str) -> dict[str, Ship]:
        """The ships of one kind in a zone, other than its own side's, as an order names them."""
        if (zone, kind) not in self._prey:
            self._prey[zone, kind] = {
                f"{each.nation}-{each.tag}": each
                for each in self.world.afloat[zone]
                if each.kind == kind and not self.world.friendly(self.nation, each.nation)
            }
        return self._prey[zone, kind]

    def at_war(self, ask: Ask, other: str) -> bool:
        """A war declared higher on the sheet counts."""
        return self.world.hostile(self.nation, other) or bool(ask.claimed(("war", other)))

    def not_at_war(self, other: str) -> Refusal:
        return Refusal(
            f"You are not at war with {self.world.names[other]}. Declare it on an earlier line.", "PG4.2"
        )

    def busy(self, ask: Ask, tag: str) -> Refusal | None:
        if ask.claimed(tag):
            return Refusal(
                f"{(self.army.get(tag) or self.navy[tag]).label} already has an order this turn.", "PG3.1"
            )
        return None

    def count_off(self, ask: Ask, what: str, total: int) -> None:
        """Take one of the nation's units or ships for an order. There must be one without."""
        if ask.claimed(("ordered", what)) >= total:
            raise Refusal(f"You have no {what} left without an order.", "PG3.1")
        ask.claim(("ordered", what))

    def option(self, piece: Piece) -> Option:
        note = ", ".join(filter(None, (figures(self.world, piece), self.board.place(piece.at))))
        return Option(piece.label, counter=piece.id, note=note)
