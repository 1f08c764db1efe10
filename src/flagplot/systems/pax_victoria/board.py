"""The map as the rules need it: what touches what (PW1)."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache
from itertools import pairwise

from flagplot.geography import HexMap, RouteGraph, distances
from flagplot.kernel import slug
from flagplot.systems.pax_victoria.scenario import City, Land, Map, Zone

TERRAIN = {".": "clear", "^": "mountain", "b": "beach"}
WATER, SKERRIES = "~", "o"
_MOST_LINES_KEPT = 256

# The hexes of each stretch of railway.
Lines = frozenset[frozenset[str]]


class Board:
    """Zones, lands and ports go by their names made into one word, such as `regent-sea`."""

    def __init__(self, drawn: Map) -> None:
        self.map = drawn
        self.hexes = HexMap(drawn.regions)
        self.grid = self.hexes.grid
        regions: list[Zone | Land] = [*drawn.zones, *drawn.lands]
        keys = {region.key: slug(region.name) for region in regions}
        self.region = {at: keys[key] for at, key in self.hexes.marks.items()}
        self.marks = HexMap(drawn.terrain).marks
        self.zones = {slug(zone.name): zone for zone in drawn.zones}
        kinds = {slug(land.name): land.kind for land in drawn.lands}
        self.cities = {city.hex: city for city in drawn.cities}
        self.ports = {slug(city.name): city for city in drawn.cities if city.port}
        self.names = {slug(region.name): region.name for region in regions} | {
            port: city.name for port, city in self.ports.items()
        }
        # Whose land each hex is before the war. The Crown Lands are nobody's (PW3).
        self.homeland = {
            at: name if kinds[name] == "nation" else ""
            for at, name in self.region.items()
            if kinds.get(name, "waste") != "waste"
        }
        self.terrain = {
            at: "city" if at in self.cities else TERRAIN.get(self.marks[at], "clear") for at in self.homeland
        }
        self.crown = [at for at in self.cities if self.homeland.get(at) == ""]
        self.rivers = self.hexes.sides(side for river in drawn.rivers for side in river.sides.split())
        self._railways: dict[object, dict[str, list[str]]] = {}
        self._lines: tuple[object, dict[object, Lines]] = None, {}
        self.around = lru_cache(maxsize=8192)(self._around)
        self.fringed = lru_cache(maxsize=64)(self._fringed)
        self.marching = lru_cache(maxsize=512)(self._marching)

    def _around(self, at: str, radius: int) -> frozenset[str]:
        """The land hexes within a radius, whatever lies between."""
        return frozenset(near for near in self.grid.within(at, radius) if near in self.homeland)

    def _marching(self, starts: tuple[str, ...], limit: int) -> Mapping[str, int]:
        """Steps overland from the nearest of some hexes, as far as a limit."""
        return distances(starts, self.beside.__getitem__, limit)

    def _fringed(self, hexes: frozenset[str]) -> frozenset[str]:
        """Some hexes and the land beside them. A railway network is the same for turns on end."""
        return hexes.union(*map(self.beside.__getitem__, hexes))

    def with_cities(self, founded: Mapping[str, str]) -> "Board":
        """PG1.2: this map with new cities on it. None is a port, so the sea's look-ups are shared."""
        for name, member in vars(Board).items():
            if isinstance(member, cached_property):
                getattr(self, name)
        board = copy(self)
        board.cities = self.cities | {at: City(founded[at], at) for at in sorted(founded)}
        board.terrain = self.terrain | dict.fromkeys(founded, "city")
        return board

    def land_round(self, at: str) -> tuple[str, ...]:
        return tuple(filter(self.homeland.__contains__, self.grid.neighbours(at)))

    def zones_round(self, at: str) -> tuple[str, ...]:
        touched = set(map(self.region.__getitem__, self.grid.neighbours(at)))
        return tuple(filter(touched.__contains__, self.zones))

    @cached_property
    def beside(self) -> dict[str, tuple[str, ...]]:
        """The land that touches each land hex."""
        return {at: self.land_round(at) for at in self.homeland}

    @cached_property
    def provinces(self) -> dict[str, list[str]]:
        """The hexes of each nation's homeland."""
        found: dict[str, list[str]] = {}
        for at, nation in self.homeland.items():
            found.setdefault(nation, []).append(at)
        return found

    @cached_property
    def frontiers(self) -> dict[str, list[str]]:
        """The hexes of each nation's homeland that touch another's."""
        return {
            nation: [at for at in hexes if any(self.homeland[near] != nation for near in self.beside[at])]
            for nation, hexes in self.provinces.items()
        }

    @cached_property
    def shores(self) -> dict[str, tuple[str, ...]]:
        """The zones that wash each land hex."""
        return {at: self.zones_round(at) for at in self.homeland}

    @cached_property
    def port_zones(self) -> dict[str, tuple[str, ...]]:
        """PW1: a port serves every zone that it touches."""
        return {name: self.zones_round(port.hex) for name, port in self.ports.items()}

    @cached_property
    def zone_ports(self) -> dict[str, list[str]]:
        return {zone: [port for port in self.ports if zone in self.port_zones[port]] for zone in self.zones}

    @cached_property
    def zone_harbours(self) -> dict[str, list[str]]:
        """The hexes of the ports that each zone serves."""
        return {zone: [self.ports[port].hex for port in ports] for zone, ports in self.zone_ports.items()}

    @cached_property
    def quays(self) -> dict[str, list[str]]:
        """For each hex on or beside a port, those ports."""
        found: dict[str, list[str]] = {}
        for name, port in self.ports.items():
            for at in (port.hex, *self.beside[port.hex]):
                found.setdefault(at, []).append(name)
        return found

    @cached_property
    def landings(self) -> dict[str, list[str]]:
        """The ports' hexes and the beaches on each zone."""
        hexes = [port.hex for port in self.ports.values()]
        hexes += [at for at, terrain in self.terrain.items() if terrain == "beach"]
        return {zone: [at for at in hexes if zone in self.shores[at]] for zone in self.zones}

    @cached_property
    def seaways(self) -> dict[str, tuple[str, ...]]:
        """The zones that border each zone."""
        marks = {zone: self.zones[zone].key for zone in self.zones}
        borders = self.hexes.borders()
        return {
            zone: tuple(near for near, other in marks.items() if (mark, other) in borders)
            for zone, mark in marks.items()
        }

    @cached_property
    def sailing(self) -> dict[str, dict[str, int]]:
        """Steps from each zone or port to each zone that it can reach."""
        starts = {zone: (zone,) for zone in self.zones} | self.port_zones
        graph = RouteGraph(self.zones, self.seaways.__getitem__)
        return {name: graph.reach(zones) for name, zones in starts.items()}

    @cached_property
    def nearest_ports(self) -> dict[str, list[str]]:
        """From each zone or port, the ports that it can reach, nearest first."""
        found = {}
        for name, steps in self.sailing.items():
            reached = {
                port: (port != name, min(steps[zone] for zone in zones if zone in steps))
                for port, zones in self.port_zones.items()
                if any(zone in steps for zone in zones)
            }
            found[name] = sorted(reached, key=reached.__getitem__)
        return found

    @cached_property
    def to_crown(self) -> dict[str, int]:
        """Steps from each zone or port to the nearest zone that serves a Crown city."""
        waters = [zone for at in self.crown for zone in self.shores[at]]
        return {name: min(steps[zone] for zone in waters) for name, steps in self.sailing.items() if waters}

    def railways(self, built: Mapping[str, int], laid: Sequence[Sequence[str]] = ()) -> dict[str, list[str]]:
        """The rail links from each hex, given each nation's number of planned lines, and the lines laid."""
        key = (*built.items(), *map(tuple, laid))
        links = self._railways.get(key)
        if links is None:
            links = {}
            drawn = [(line.hexes.split(), line.planned) for line in self.map.railways]
            lines = [hexes for hexes, planned in drawn if planned <= built.get(self.homeland[hexes[0]], 0)]
            for hexes in (*lines, *laid):
                for one, other in pairwise(hexes):
                    links.setdefault(one, []).append(other)
                    links.setdefault(other, []).append(one)
            # Only the game in hand is kept, so that a long simulation does not grow.
            self._railways = {key: links}
        return links

    def lines(self, rails: dict[str, list[str]], side: tuple[str, ...], changed: frozenset[str]) -> Lines:
        """A side's unbroken lines of railway. It has won or lost the hexes `changed`."""
        kept = self._lines
        if kept[0] is not rails or len(kept[1]) > _MOST_LINES_KEPT:
            kept = self._lines = rails, {}
        found = kept[1].get((side, changed))
        if found is None:
            held = {at for at in rails if self.homeland[at] in side} ^ changed
            lines, left = [], set(held)
            while left:
                lines.append(frozenset(distances([left.pop()], lambda here: held.intersection(rails[here]))))
                left -= lines[-1]
            found = kept[1][side, changed] = frozenset(lines)
        return found

    def cities_of(self, nation: str) -> list[City]:
        return [city for at, city in self.cities.items() if self.homeland[at] == nation]

    def place(self, at: str) -> str:
        """A hex, zone or port as a sentence would name it."""
        if at in self.cities:
            return f"{self.cities[at].name} ({at})"
        return f"the {self.names[at]}" if at in self.zones else self.names.get(at, at)

    def spot(self, at: str) -> str:
        """Where the chart shows a hex, zone or port."""
        return self.ports[at].hex if at in self.ports else at
