"""Whether a fleet can sail a route, and when it would arrive (SA3 to SA6), from what its side knows."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from flagplot.kernel import Refusal, counted
from flagplot.systems.war_1898.play import coal
from flagplot.systems.war_1898.state import Coaling, Fleet, Ship, Voyage
from flagplot.systems.war_1898.words import boxes, ship_name
from flagplot.systems.war_1898.world import Access, World


class ShortOfCoal(Refusal):
    """A refusal that a call at some port might cure."""


class Plan(NamedTuple):
    """`endurance` is the turns of coal on arrival. It is None if a bad landfall would leave too little."""

    route: list[str]
    earliest: int
    latest: int
    endurance: int | None
    calls: list[str]


class Navigator(Struct, frozen=True):
    world: World
    access: Access
    coaling: Coaling

    def stays_to_coal(self, ships: Sequence[Ship], at: str, route: Sequence[str]) -> bool:
        """SA4, SA6.2: whether a fleet takes in coal this turn before it goes on."""
        world, way = self.world, self.world.sea.ways[at][route[0]]
        if at in self.access.ports:
            if way.dice or self.coaling == "when-low":
                return coal.room(world, ships) > 0 or not coal.loaded(world, ships)
            return coal.room(world, ships) > 0 and coal.endurance(world, ships) < self._stretch(at, route)
        if not coal.cargo(ships):
            return False
        return coal.room(world, ships) > 0 and (way.dice > 0 or coal.endurance(world, ships) < way.least)

    def _stretch(self, at: str, route: Sequence[str]) -> int:
        """The turns to the next friendly port, ocean passage or end of the route."""
        turns = 0
        for to in route:
            way = self.world.sea.ways[at][to]
            if way.dice:
                break
            turns, at = turns + way.least, to
            if at in self.access.ports:
                break
        return turns

    def barrier(self, ships: Sequence[Ship], at: str, to: str) -> Refusal | None:
        """What bars a way however much coal there is: the canal (SA13), or too few colliers (SA4)."""
        way, name = self.world.sea.ways[at][to], self.world.name
        if way.suez and not self.access.suez:
            return Refusal("Britain has closed the Suez Canal to Spanish ships.", "SA13")
        if way.dice and (needed := coal.colliers_needed(self.world, ships)) > (
            has := coal.colliers_in(ships)
        ):
            return Refusal(
                f"The passage from {name(at)} to {name(to)} needs {counted(needed, 'collier')}, "
                f"and the fleet has {has or 'none'}.",
                "SA4",
            )
        return None

    def shortage(self, ships: Sequence[Ship], at: str, to: str) -> Refusal | None:
        """SA4: an ocean passage needs full bunkers. SA5: any other way needs a twelfth of a box a turn."""
        world, way = self.world, self.world.sea.ways[at][to]
        if way.dice and (short := coal.room(world, ships)):
            return ShortOfCoal(
                f"The passage from {world.name(at)} to {world.name(to)} needs full bunkers, "
                f"and the fleet would be {boxes(short)} short.",
                "SA4",
            )
        if not way.dice and (left := coal.endurance(world, ships, self.coaling)) < way.least:
            ship = next(each for each in ships if each.coal == left)
            return ShortOfCoal(
                f"From {world.name(at)} to {world.name(to)} burns {boxes(way.least)} of coal, "
                f"and {ship_name(ship)} would be {boxes(way.least - left)} short.",
                "SA5",
            )
        return None

    def forecast(self, fleet: Fleet, route: list[str], turn: int) -> Plan:
        """SA3 to SA5: when a route would end, and with what coal. Refuses one that no roll would allow."""
        best = self._sail(fleet, route, turn, lucky=True)
        if best.earliest == best.latest:
            return best
        try:
            worst = self._sail(fleet, route, turn, lucky=False)
        except ShortOfCoal:
            return best._replace(endurance=None)
        return worst._replace(earliest=best.earliest, latest=max(best.latest, worst.latest))

    def _sail(self, fleet: Fleet, route: list[str], turn: int, lucky: bool) -> Plan:
        world, at, calls = self.world, fleet.next_station, []
        ships = [replace(ship) for ship in fleet.ships]
        left = coal.MOST_AT_LANDFALL if lucky else coal.LEAST_AT_LANDFALL
        earliest = latest = turn
        if voyage := fleet.voyage:
            earliest, latest = max(voyage.earliest, turn + 1), voyage.latest
            if voyage.ocean:
                coal.make_landfall(world, ships, left)
            else:
                coal.burn(ships, voyage.latest - turn)
        for index, to in enumerate(route):
            if barrier := self.barrier(ships, at, to):
                # Raising a local would make a cycle with its traceback, which is slow to collect.
                raise copy(barrier)
            stay, onward = 0, route[index:]
            while self.stays_to_coal(ships, at, onward):
                coal.lie_a_turn(world, ships, at in self.access.ports)
                stay += 1
            if shortage := self.shortage(ships, at, to):
                raise copy(shortage)
            calls += [at] if stay else []
            way = world.sea.ways[at][to]
            earliest, latest, at = earliest + stay + way.least, latest + stay + way.most, to
            if way.dice:
                coal.make_landfall(world, ships, left)
            else:
                coal.burn(ships, way.least)
        spare = coal.endurance(world, ships, self.coaling) + coal.cargo(ships) // len(ships)
        return Plan(route, earliest, latest, spare, calls)

    def route(self, start: str, stops: Sequence[str]) -> list[str]:
        route: list[str] = []
        for stop in stops:
            path = self.world.sea.path(start, stop)
            if path is None:
                raise Refusal(
                    f"No route leads from {self.world.name(start)} to {self.world.name(stop)}.", "SA3"
                )
            route, start = route + path[0], stop
        return route

    def plan(self, fleet: Fleet, stops: Sequence[str], turn: int) -> Plan:
        """SA6.5: the quickest way through the stops. With only one stop, it may add a call for coal."""
        if voyage := fleet.voyage:
            voyage = Voyage(voyage.to, 0, voyage.earliest - turn, voyage.latest - turn)
        plan = _plan(self, tuple(map(astuple, fleet.ships)), fleet.at, voyage, tuple(stops))
        if isinstance(plan, Refusal):
            raise copy(plan)
        return Plan(plan.route[:], turn + plan.earliest, turn + plan.latest, plan.endurance, plan.calls)

    def _quickest(self, fleet: Fleet, stops: Sequence[str]) -> Plan:
        start = fleet.next_station
        try:
            return self.forecast(fleet, self.route(start, stops), 0)
        except ShortOfCoal:
            for port in self._ports_between(start, stops[0]) if len(stops) == 1 else ():
                try:
                    return self.forecast(fleet, self.route(start, [port, *stops]), 0)
                except Refusal:
                    continue
            raise

    def _ports_between(self, start: str, goal: str) -> list[str]:
        onward = [
            (turns + more, port)
            for turns, port in self.world.havens(start, self.access)
            if port != goal and (more := self.world.sea.turns(port, goal)) is not None
        ]
        return [port for _, port in sorted(onward)]


@lru_cache(maxsize=4096)
def _plan(
    pilot: Navigator,
    ships: tuple[tuple[Any, ...], ...],
    at: str,
    voyage: Voyage | None,
    stops: tuple[str, ...],
) -> Plan | Refusal:
    """A plan from turn 0. Fleets that lie in port are asked about the same voyages again and again."""
    try:
        return pilot._quickest(Fleet("", "", [Ship(*each) for each in ships], at, at, voyage), stops)
    except Refusal as refusal:
        return copy(refusal)
