"""A scenario made ready for play: its map, and the look-ups that every rule needs."""

import datetime
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise

from flagplot.kernel import day_and_month, slug
from flagplot.systems.warplan.advances import Advances, advances_from
from flagplot.systems.warplan.atlas import apart, atlas_of
from flagplot.systems.warplan.control import Control
from flagplot.systems.warplan.limits import WEAK_SUBMARINES
from flagplot.systems.warplan.scenario import Drawing, Lane, WarPlanScenario
from flagplot.systems.warplan.state import Known, Landmark, Wing, turn_of


class Theatre:
    def __init__(self, scenario: WarPlanScenario) -> None:
        self.scenario, self.house = scenario, scenario.house
        self.atlas = atlas_of(scenario.map)
        self.sides = {slug(name): name for name in scenario.sides}
        self.first, self.second = sorted(self.sides, key=lambda side: side != slug(scenario.moves_first))
        self.countries = {country.name: country for country in scenario.countries}
        self.side_of = {country.name: country.side and slug(country.side) for country in scenario.countries}
        self.port_hex = {port.name: port.hex for port in scenario.map.ports}
        self.airfield_hex = {field.name: field.hex for field in scenario.map.airfields}
        self.owners = {
            self.port_hex[port]: country.name
            for country in scenario.countries
            for port in (*country.home_ports, *country.overseas_ports)
        }
        self.homes = {self.port_hex[port] for country in scenario.countries for port in country.home_ports}
        self.objectives = {self.port_hex[each.port]: each.points for each in scenario.objectives}
        self.lanes = {slug(lane.name): lane for lane in scenario.lanes}
        starting = (scenario.groups, scenario.air_groups, scenario.troops)
        self.starting_keys = {slug(unit.name) for units in starting for unit in units}
        self.research = {slug(each.name): each for each in scenario.research}
        self.unlocked_by = {(each.country, each.unlocks): key for key, each in self.research.items()}
        self._openings = sorted({1, *(lane.opens for lane in scenario.lanes)})
        self._control = lru_cache(maxsize=256)(self._control_by)
        self._last_control: tuple[dict[str, str], int, Control | None] = {}, 0, None
        self._advances = lru_cache(maxsize=256)(self._advances_by)
        self.offshore = lru_cache(maxsize=1 << 15)(self._offshore)
        self._offings = lru_cache(maxsize=256)(self._offings_of)
        self.lanes_of, self.downstream = cache(self._lanes_of), cache(self._downstream)
        self.grown, self.day = cache(self._grown), cache(self._day)
        self.weak_submarines = cache(self._weak_submarines)

    def enemy(self, side: str) -> str:
        return self.second if side == self.first else self.first

    def mover(self, known: Known) -> str:
        return self.second if known.phase % 2 else self.first

    def over(self, known: Known) -> bool:
        return known.phase >= 2 * self.house.turns or bool(known.starved)

    def _day(self, turn: int) -> str:
        day = self.scenario.begins + datetime.timedelta(days=self.house.scale.days_a_turn * (turn - 1))
        return f"{day_and_month(day)} {day.year}"

    def _weak_submarines(self, country: str) -> bool:
        """WP2.3: whether a country's submarines fire one shot fewer."""
        return country in WEAK_SUBMARINES or self.countries[country].minor

    def holder(self, known: Known, at: str) -> str:
        """The side that holds a port, or the land that goes with it. Neutrals have none."""
        port = at if at in known.holders else self.atlas.port_of.get(at)
        return self.side_of[known.holders[port]] if port else ""

    def control(self, known: Known) -> Control:
        since = self._openings[bisect_right(self._openings, turn_of(known)) - 1] if self._openings[1:] else 1
        # Comparing with the last holders is several times as fast as hashing them.
        holders, turn, control = self._last_control
        if not control or since != turn or known.holders != holders:
            control = self._control(tuple(self.side_of[known.holders[port]] for port in self.owners), since)
            self._last_control = dict(known.holders), since, control
        return control

    def _control_by(self, sides: tuple[str, ...], turn: int) -> Control:
        return Control(self, dict(zip(self.owners, sides, strict=True)), turn)

    def ports(self, known: Known, side: str) -> Sequence[str]:
        return self.control(known).ports[side]

    def airfields(self, known: Known, side: str) -> Sequence[str]:
        return self.control(known).airfields[side]

    def _offshore(self, ports: tuple[str, ...], limit: int, at: str) -> int | None:
        """How far a hex is from the land that goes with some ports, if that is within a limit."""
        return min([offing[at] for offing in self._offings(ports, limit) if at in offing], default=None)

    def _offings_of(self, ports: tuple[str, ...], limit: int) -> list[dict[str, int]]:
        return [self.atlas.offing(port, limit) for port in ports]

    def _grown(self, country: str, figure: str, turn: int) -> int:
        """WP3.4: a country's income, shipyards or needs, with what the events up to a turn have added."""
        events = (each for each in self.scenario.events if each.country == country and each.turn <= turn)
        return sum(getattr(each, figure) for each in (self.countries[country], *events))

    def advances(self, known: Known, country: str) -> Advances:
        return self._advances(tuple(known.economies[country].known))

    def _advances_by(self, done: tuple[str, ...]) -> Advances:
        return advances_from(self.research[key] for key in done)

    def flying_range(self, wing: Wing | Landmark) -> int:
        """WP14.2: how far a land-based air group reaches."""
        return wing.range or self.house.combat.airfield_range

    def at_home(self, known: Known, port: str) -> bool:
        """Whether a port is a home port, and in its own side's hands."""
        return port in self.homes and self.holder(known, port) == self.side_of[self.owners[port]]

    def nearest(self, at: str, among: Iterable[str]) -> str:
        return min(among, key=lambda other: apart(at, other), default="")

    def _lanes_of(self, side: str) -> dict[str, Lane]:
        return {key: lane for key, lane in self.lanes.items() if self.side_of[lane.country] == side}

    def waypoints(self, lane: Lane) -> list[str]:
        return [self.atlas.named.get(name, name) for name in lane.through]

    @cached_property
    def tracks(self) -> dict[str, list[str]]:
        """The hexes that each lane runs through."""
        tracks = {}
        for key, lane in self.lanes.items():
            points = self.waypoints(lane)
            legs = [self.atlas.course(start, goal)[1:] for start, goal in pairwise(points)]
            tracks[key] = [points[0], *(at for leg in legs for at in leg)]
        return tracks

    @cached_property
    def lanes_by(self) -> dict[str, list[str]]:
        """For each hex at sea, the lanes that a fleet there can prey on."""
        found: dict[str, list[str]] = {}
        for key, track in self.tracks.items():
            near = (at for step in track for at in self.atlas.reach(step, self.house.convoys.width))
            for at in dict.fromkeys(near):
                if at not in self.atlas.ports:
                    found.setdefault(at, []).append(key)
        return found

    def _downstream(self, key: str) -> list[str]:
        """WP21.1: a lane, the one that it feeds, and so on."""
        feeds = self.lanes[key].feeds
        return [key, *self.downstream(slug(feeds))] if feeds else [key]

    @cached_property
    def drawing(self) -> Drawing:
        """The scenario's coastline, unless it is some other map's, as when a scenario extends and recuts."""
        drawing = self.scenario.drawing
        return drawing if self.atlas.fits(drawing) else Drawing()

    @cached_property
    def cheapest(self) -> dict[str, int]:
        """The least that each country can spend on an order."""
        return {
            name: min(self.house.price(ware).cost for ware in country.builds or self.house.wares)
            for name, country in self.countries.items()
        }

    @cached_property
    def sailing_order(self) -> dict[str, list[str]]:
        """Each country's lanes, with every one before the lane that it feeds."""
        in_order = sorted(self.lanes, key=lambda key: -len(self.downstream(key)))
        return {name: [key for key in in_order if self.lanes[key].country == name] for name in self.countries}

    @cached_property
    def full_load(self) -> dict[str, int]:
        """The merchant points on each lane when none is lost or lacking."""
        load = dict.fromkeys(self.lanes, 0)
        for key, lane in self.lanes.items():
            for onward in self.downstream(key):
                load[onward] += lane.merchants
        return load
