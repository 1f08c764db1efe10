"""What both admirals need: giving orders that a fleet has the coal for, raiding and repairs."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from random import Random
from typing import Any

from msgspec import Struct

from flagplot.kernel import Refusal, Sheet
from flagplot.systems.war_1898.bot.doctrine import Doctrine
from flagplot.systems.war_1898.bot.intelligence import BATTLE_GUNS, Intelligence
from flagplot.systems.war_1898.hulls import Line
from flagplot.systems.war_1898.play.company import part_of
from flagplot.systems.war_1898.play.defences import shelters
from flagplot.systems.war_1898.play.navigation import Navigator
from flagplot.systems.war_1898.play.resolver import guns, strength
from flagplot.systems.war_1898.play.tasks import merchants_left
from flagplot.systems.war_1898.state import Fleet, Record, Ship
from flagplot.systems.war_1898.view import View
from flagplot.systems.war_1898.world import Access, World

FAR = 10_000
# The furthest that a force is sent within its theatre, in turns.
ERRAND = 48
# The turns of coal that a fleet should have to spend at its post.
_STAY = 12
_KIND_AND_HULL = attrgetter("kind", "hull")


@lru_cache(maxsize=4096)
def _force(world: World, ships: tuple[tuple[str, int], ...]) -> tuple[Line, int, int]:
    """The line, guns and strength of some ships, which few fleets change from one sheet to the next."""
    line = tuple(world.hulls[kind][hull] for kind, hull in ships)
    return line, guns(line), strength(line)


@lru_cache(maxsize=256)
def _hunting_grounds(world: World, side: str, taken: tuple[tuple[str, int], ...]) -> list[str]:
    record = Record(merchants=dict(taken))
    return [at for at in world.lanes if merchants_left(world, record, side, at)]


class Appraisal(Struct):
    """What is worked out once about a fleet. It holds the fleet, so that no other can take its `id()`."""

    fleet: Fleet
    line: Line
    guns: int
    strength: int
    turns: dict[str, int]
    under_way: int


class Staff:
    """`free` has the fleets that have not been given a job on this sheet."""

    def __init__(self, world: World, doctrine: Doctrine, sheet: Sheet[View], rng: Random) -> None:
        self.world, self.doctrine, self.sheet, self.rng = world, doctrine, sheet, rng
        self.view, self.own, self.record = sheet.view, sheet.view.own, sheet.view.record
        self.enemy = Intelligence(world, sheet.view)
        self.free = {
            key: fleet
            for key, fleet in self.own.fleets.items()
            if not (fleet.held or fleet.ward or (fleet.voyage and fleet.voyage.ocean))
        }
        self.posts: set[tuple[str, str]] = {(fleet.post, fleet.task) for fleet in self.own.fleets.values()}
        self.turns_left = world.calendar.turns - self.view.turn
        self._known: dict[int, Appraisal] = {}
        self._merchants = _hunting_grounds(world, self.view.side, tuple(self.record.merchants.items()))

    def keep(self, fleet: Fleet) -> bool:
        """Leave a fleet to the orders that it has."""
        del self.free[fleet.id]
        return True

    def send(self, fleet: Fleet, to: str, task: str = "guard", stance: str = "if-stronger") -> bool:
        """Give a fleet a post, if it can get there before the end and get back to port."""
        if (fleet.post, fleet.task, fleet.stance) == (to, task, stance):
            return self.keep(fleet)
        return self._order({"order": "sail"}, fleet, to, task, stance) and self.keep(fleet)

    def detach(
        self, fleet: Fleet, ships: list[Ship], to: str, task: str, stance: str = "if-stronger"
    ) -> bool:
        """Send some of a fleet's ships, or the fleet itself if they are all that it has."""
        keys = [ship.key for ship in ships]
        if len(keys) == len(fleet.ships):
            return self.send(fleet, to, task, stance)
        if not self._order(
            {"order": "detach", "ships": keys}, part_of(fleet, keys, fleet.name), to, task, stance
        ):
            return False
        self.free[fleet.id] = part_of(fleet, {ship.key for ship in fleet.ships}.difference(keys), fleet.name)
        return True

    def rescue(self) -> None:
        """A fleet that lacks the coal to steam to port has its dry ships towed there."""
        for fleet in [each for each in self.free.values() if each.warned and each.on_station]:
            order = {"order": "sail", "fleet": fleet.id, "coal": "tow", "task": "guard"}
            if any(self.sheet.offer(order | {"to": port}) for _, port in self.havens(fleet)[:1]):
                self.keep(fleet)

    def recall(self) -> None:
        """After a port has closed, bring home the fleets that were counting on its coal."""
        for fleet in list(self.free.values()):
            if not self._has_coal(fleet, fleet.route or [fleet.post]):
                self.go_home(fleet)

    def unite(self, fleets: list[Fleet]) -> None:
        """Have fleets join the strongest of them, if they are in its theatre."""
        for fleet in (ranked := sorted(fleets, key=self.strength))[:-1]:
            order = {"order": "join", "fleet": fleet.id, "with": ranked[-1].id}
            if self.distance(fleet, ranked[-1].post) <= ERRAND and self.sheet.offer(order):
                self.keep(fleet)

    def _order(self, draft: dict[str, Any], fleet: Fleet, to: str, task: str, stance: str) -> bool:
        if self.distance(fleet, to) >= self.turns_left:
            return False
        draft |= {"fleet": fleet.id, "coal": "when-low", "to": to, "task": task, "stance": stance}
        if not self._has_coal(fleet, [to]):
            ports = [port for _, port in self.havens(fleet)[:1] if self._has_coal(fleet, [port, to])]
            if not ports:
                return False
            draft |= {"route": "via", "stations": ports}
        if given := self.sheet.offer(draft):
            self.posts.add((to, task))
        return given

    def _has_coal(self, fleet: Fleet, stops: list[str]) -> bool:
        access = self._access(fleet)
        try:
            plan = Navigator(self.world, access, "when-low").plan(fleet, stops, self.view.turn)
        except Refusal:
            return False
        if plan.endurance is None:
            return False
        home = next((turns for turns, _ in self.world.havens(stops[-1], access)), FAR)
        needed = min(home + _STAY if home else 0, self.world.calendar.turns - plan.earliest)
        return plan.endurance >= needed

    def _access(self, fleet: Fleet) -> Access:
        return self.world.access(self.view.side, fleet.ships, self.record)

    def havens(self, fleet: Fleet) -> list[tuple[int, str]]:
        return self.world.havens(fleet.next_station, self._access(fleet))

    def distance(self, fleet: Fleet, station: str) -> int:
        known = self._known.get(id(fleet)) or self.appraise(fleet)
        turns = known.turns.get(station)
        return FAR if turns is None else turns + known.under_way

    def nearest(self, fleet: Fleet, stations: Iterable[str], within: int = FAR - 1) -> list[str]:
        known = self.appraise(fleet)
        turns, within = known.turns, within - known.under_way
        ranked = sorted([(turns[at], at) for at in stations if turns.get(at, FAR) <= within])
        return [station for _, station in ranked]

    def within(self, station: str, turns: int = ERRAND, among: Iterable[Fleet] | None = None) -> list[Fleet]:
        """The free, armed fleets that could be at a station in time, nearest first."""
        fleets = self.free.values() if among is None else among
        near = [(far, fleet.id) for fleet in fleets if (far := self.distance(fleet, station)) <= turns]
        return [self.free[key] for _, key in sorted(near) if self.appraise(self.free[key]).guns]

    def appraise(self, fleet: Fleet) -> Appraisal:
        known = self._known.get(id(fleet))
        if known is None:
            force = _force(self.world, tuple(map(_KIND_AND_HULL, fleet.ships)))
            turns = self.world.sea.turns_from(fleet.next_station)
            under_way = max(fleet.voyage.latest - self.view.turn, 0) if fleet.voyage else 0
            known = Appraisal(fleet, *force, turns, under_way)
            self._known[id(fleet)] = known
        return known

    def line(self, *fleets: Fleet) -> Line:
        line: Line = ()
        for fleet in fleets:
            line += self.appraise(fleet).line
        return line

    def guns(self, *fleets: Fleet) -> int:
        if len(fleets) != 1:
            return guns(self.line(*fleets))
        return (self._known.get(id(fleets[0])) or self.appraise(fleets[0])).guns

    def strength(self, *fleets: Fleet) -> int:
        if len(fleets) != 1:
            return strength(self.line(*fleets))
        return (self._known.get(id(fleets[0])) or self.appraise(fleets[0])).strength

    def heavy(self, fleet: Fleet) -> bool:
        return (self._known.get(id(fleet)) or self.appraise(fleet)).guns >= BATTLE_GUNS

    def lanes(self, fleet: Fleet) -> list[str]:
        """The nearest stations with merchants, no raider of ours, and no sign of a stronger enemy."""
        if not (lanes := [at for at in self._merchants if (at, "raid") not in self.posts]):
            return []
        own = self.strength(fleet)
        return [lane for lane in self.nearest(fleet, lanes, ERRAND) if self.enemy.danger(lane, 2) < own][:3]

    def go_home(self, fleet: Fleet) -> bool:
        """Stay in harbour, or make for the nearest one that no stronger enemy is known to watch."""
        stance = "if-stronger" if self.guns(fleet) > 1 else "evade"
        ports, own = [port for _, port in self.havens(fleet)[:6]], self.strength(fleet)

        def unsafe(port: str) -> tuple[bool, bool]:
            watched = not (fleet.harbour and port == fleet.at) and self.enemy.danger(port, 0) > own
            return watched, not shelters(self.world, self.record, port)

        # The nearest is usually safe, and then the rest need not be weighed.
        if ports and not any(unsafe(ports[0])) and self.send(fleet, ports.pop(0), "guard", stance):
            return True
        return any(self.send(fleet, port, "guard", stance) for port in sorted(ports, key=unsafe))

    def housekeeping(self, wakes: list[str], days: int) -> None:
        """Repair what is damaged, and say when to be called."""
        if not all(ship.mending for ship in self.world.damaged(self.own.fleets.values())):
            self.sheet.offer({"order": "repair"})
        if (self.own.wakes, self.own.check_in) != (wakes, days):
            self.sheet.offer({"order": "wake", "for": wakes, "every": days})
