"""The map's geometry: where ships and troops can go, and how far it is. It knows nothing of any game."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial

import msgspec

from flagplot.geography import NO_WAY, HexMap, distances, flood, hex_distance
from flagplot.systems.warplan.scenario import Drawing, Map

OPEN_SEA, OUT_OF_PLAY = ".", "X"
# The points of a coastline that are tried against a map, and the share that must agree with it.
_SAMPLED, _AGREEMENT = 300, 0.8
# Hexes as an aircraft flies. Rules and bots ask about the same pairs again and again.
apart = lru_cache(maxsize=1 << 17)(hex_distance)


def atlas_of(chart: Map) -> "Atlas":
    """Games on the same map share one atlas, and so its searches."""
    return _shared(msgspec.json.encode(chart))


@lru_cache(maxsize=4)
def _shared(encoded: bytes) -> "Atlas":
    return Atlas(msgspec.json.decode(encoded, type=Map))


class Atlas:
    def __init__(self, chart: Map) -> None:
        self.map = chart
        self.hexes = HexMap(chart.terrain)
        self.grid, self.terrain = self.hexes.grid, self.hexes.marks
        self.waters = {at: mark for at, mark in self.terrain.items() if not mark.isupper()}
        self.land = {
            at: mark for at, mark in self.terrain.items() if mark.upper() not in (OPEN_SEA, OUT_OF_PLAY)
        }
        self.ports = {port.hex: port for port in chart.ports}
        self.airfields = {field.hex: field for field in chart.airfields}
        self.seas = {sea.hex: sea.name for sea in chart.seas}
        self.named = {site.name: site.hex for site in (*chart.seas, *chart.airfields, *chart.ports)}
        sea = self.hexes.graph(self.waters, chart.isthmuses)
        self.by_sea, self.reach, self.distance = sea.neighbours, sea.reach, sea.steps
        self._sea = sea
        self.by_land = self.hexes.graph(self.land, chart.sounds).neighbours
        self.roads = lru_cache(maxsize=1024)(lambda start, limit: flood([start], self.by_land, limit))
        self.offing = cache(self._offing)
        self.deep = cache(self._deep)
        self.way = lru_cache(maxsize=8192)(self._way)
        self.nearest_port = lru_cache(maxsize=1 << 16)(self._nearest_port)
        self._centre = cache(self.grid.centre)
        self.whereabouts = cache(self._whereabouts)

    def _deep(self, at: str) -> bool:
        """WP16.1: whether neither a hex nor any of its neighbours has land in it."""
        return all(self.terrain[each] == OPEN_SEA for each in (at, *self.grid.neighbours(at)))

    def reach_round(self, start: str, limit: int, barred: Sequence[str]) -> Mapping[str, int]:
        """The steps to each hex within a limit, keeping out of some hexes. Do not alter it."""
        # The search from a port is usually cached, so it is cheap to ask which hexes really are in the way.
        if start in self.ports:
            near = frozenset(self.reach(start, limit).keys() & barred)
            return self._sea.near(start, limit, near) if near else self.reach(start, limit)
        return self._sea.near(start, limit, frozenset([at for at in barred if apart(start, at) <= limit]))

    def course(self, start: str, goal: str, reach: Mapping[str, int] | None = None) -> list[str]:
        """A shortest way by sea within a `reach` of the start: off the coast if it can be, and straight."""
        return self._retraced(start, goal, reach, NO_WAY)[::-1]

    def _retraced(self, start: str, goal: str, reach: Mapping[str, int] | None, most: int) -> list[str]:
        """A course from its goal backwards, for so many steps at most."""
        centre, terrain = self._centre, self.terrain
        (x, y), (to_x, to_y) = centre(start), centre(goal)
        across, down = to_x - x, to_y - y

        def straying(at: str) -> tuple[bool, int]:
            here_x, here_y = centre(at)
            return terrain[at] != OPEN_SEA, round(abs((here_x - x) * down - (here_y - y) * across))

        length = self.distance(goal, start) if reach is None else reach.get(goal, NO_WAY)
        if length == NO_WAY:
            raise ValueError(f"there is no way by sea from {start} to {goal}")
        way = [goal]
        for left in range(length)[::-1][:most]:
            if reach is None:
                nearer = self._sea.nearer(way[-1], start)
            else:
                nearer = self._sea.back_from(way[-1], reach, left)
            way.append(min(nearer, key=straying) if len(nearer) > 1 else nearer[0])
        return way

    def _nearest_port(self, ports: tuple[str, ...], at: str) -> str:
        """The nearest by sea of some ports, if any. No way by sea is shorter than the way by air."""
        best, least = "", NO_WAY
        for port in sorted(ports, key=partial(apart, at)):
            if apart(at, port) >= least:
                break
            if (steps := self.distance(at, port)) < least:
                best, least = port, steps
        return best

    def _way(self, start: str, goal: str, most: int = NO_WAY) -> list[str]:
        """A course to a fixed place, such as a port, or its first steps. Do not alter it."""
        return self._retraced(goal, start, None, most)

    @cached_property
    def port_of(self) -> dict[str, str]:
        """The port that each land hex changes hands with: the nearest in its region."""
        regions: dict[str, list[str]] = {}
        for at in self.ports:
            regions.setdefault(self.terrain[at].upper(), []).append(at)
        return {
            at: min(regions[mark.upper()], key=lambda port: hex_distance(port, at))
            for at, mark in self.land.items()
            if mark.upper() in regions
        }

    @cached_property
    def districts(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {port: [] for port in self.ports}
        for at, port in self.port_of.items():
            found[port].append(at)
        return found

    def _offing(self, port: str, limit: int) -> dict[str, int]:
        """How far each water within a limit lies from a port's district, as an aircraft flies."""
        reached = distances(self.districts[port], self.grid.neighbours, limit)
        return {at: steps for at, steps in reached.items() if at in self.waters}

    def fits(self, drawing: Drawing) -> bool:
        """Whether a coastline is this map's: it lies within it, and nearly all its shores are by land."""
        width, height = self.grid.size
        points = [point for ring in drawing.land for point in ring]
        sample = points[:: 1 + len(points) // _SAMPLED]
        if any(x > width + 1 or y > height + 1 for x, y in sample):
            return False
        ashore = [at for at in drawing.mostly_land if self.terrain.get(at, OPEN_SEA) != OPEN_SEA]
        shores = [self.grid.at(x, y) for x, y in sample]
        on_land = [at for at in shores if not self.deep(at)]
        coasts = [at for at in drawing.mostly_land if at in self.waters]
        return all(
            len(found) >= _AGREEMENT * len(drawn)
            for found, drawn in (
                (ashore, drawing.mostly_land),
                (coasts, drawing.mostly_land),
                (on_land, shores),
            )
        )

    def label(self, at: str) -> str:
        """A port's name, or else the hex's."""
        return self.ports[at].name if at in self.ports else at

    def _whereabouts(self, at: str) -> str:
        """A place in words, such as "at Malta" or "in the North Sea (EK44)"."""
        if at in self.ports:
            return f"at {self.ports[at].name}"
        port = min(self.map.ports, key=lambda each: hex_distance(each.hex, at))
        sea = min(self.map.seas, key=lambda sea: hex_distance(sea.hex, at), default=None)
        near = max(3, min(6, hex_distance(sea.hex, at) // 2)) if sea else 0
        if not sea or at not in self.waters or hex_distance(port.hex, at) <= near:
            return f"near {port.name} ({at})"
        return f"in {sea.name if sea.name.casefold().startswith('the ') else f'the {sea.name}'} ({at})"
