"""A scenario made ready for play: its map, and the look-ups that every rule needs."""

import datetime
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from flagplot.geography import hex_distance
from flagplot.kernel import day_and_month, slug
from flagplot.systems.warplan.atlas import atlas_of
from flagplot.systems.warplan.limits import DAYS_A_TURN, WEAK_SUBMARINES
from flagplot.systems.warplan.scenario import Lane, WarPlanScenario
from flagplot.systems.warplan.state import Known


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

    def enemy(self, side: str) -> str:
        return self.second if side == self.first else self.first

    def mover(self, known: Known) -> str:
        return self.second if known.phase % 2 else self.first

    def over(self, known: Known) -> bool:
        return known.phase >= 2 * self.house.turns

    def day(self, turn: int) -> str:
        day = self.scenario.begins + datetime.timedelta(days=DAYS_A_TURN * (turn - 1))
        return f"{day_and_month(day)} {day.year}"

    def weak_submarines(self, country: str) -> bool:
        """WP2: whether a country's submarines fire one shot fewer."""
        return country in WEAK_SUBMARINES or self.countries[country].minor

    def holder(self, known: Known, at: str) -> str:
        """The side that holds a port, or the land that goes with it. Neutrals have none."""
        port = at if at in known.holders else self.atlas.port_of.get(at)
        return self.side_of[known.holders[port]] if port else ""

    def ports(self, known: Known, side: str) -> list[str]:
        return [port for port, country in known.holders.items() if self.side_of[country] == side]

    def airfields(self, known: Known, side: str) -> list[str]:
        return [at for at in self.atlas.airfields if self.holder(known, at) == side]

    def at_home(self, known: Known, port: str) -> bool:
        """Whether a port is a home port, and in its own side's hands."""
        return port in self.homes and self.holder(known, port) == self.side_of[self.owners[port]]

    def nearest(self, at: str, among: Iterable[str]) -> str:
        return min(among, key=lambda other: hex_distance(at, other), default="")

    def lanes_of(self, side: str) -> dict[str, Lane]:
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

    def downstream(self, key: str) -> list[str]:
        """WP21: a lane, the one that it feeds, and so on."""
        feeds = self.lanes[key].feeds
        return [key, *self.downstream(slug(feeds))] if feeds else [key]

    @cached_property
    def full_load(self) -> dict[str, int]:
        """The merchant points on each lane when none is lost or lacking."""
        load = dict.fromkeys(self.lanes, 0)
        for key, lane in self.lanes.items():
            for onward in self.downstream(key):
                load[onward] += lane.merchants
        return load
