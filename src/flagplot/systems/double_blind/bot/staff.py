"""The `standard` bot: it searches, shadows, evades and makes for its objectives."""

from collections.abc import Iterator
from math import asin, degrees, floor, pi
from random import Random
from typing import Any

from flagplot.geography import Position
from flagplot.kernel import Sheet, slug
from flagplot.systems.double_blind.bot.guesses import (
    destinations,
    enemy_bases,
    guessed_fire,
    guessed_worth,
    likely_areas,
    off_course,
)
from flagplot.systems.double_blind.play import air
from flagplot.systems.double_blind.play.resolver import fire_of, hull_of
from flagplot.systems.double_blind.play.score import qualifies, times_scored
from flagplot.systems.double_blind.reckoning import expected, fuel_share, length, range_at, reckoned, routed
from flagplot.systems.double_blind.scenario import Objective
from flagplot.systems.double_blind.state import Force
from flagplot.systems.double_blind.view import View
from flagplot.systems.double_blind.world import World

# An airfield with so many aircraft can search all round.
_PLENTY = 10


def answer_battle(sheet: Sheet[View]) -> bool:
    """Leave a table battle to the resolver, or confirm its result. False if there is none."""
    if battle := sheet.view.battle:
        sheet.offer({"order": "confirm" if battle.result else "resolver"})
    return battle is not None


class Admiral:
    def __init__(self, world: World) -> None:
        self.world = world

    def play(self, sheet: Sheet[Any], rng: Random) -> None:
        if not answer_battle(sheet):
            Staff(self.world, sheet, rng).write()


class Staff:
    """One sheet's worth of planning."""

    def __init__(self, world: World, sheet: Sheet[View], rng: Random) -> None:
        self.world, self.sheet, self.rng, self.view = world, sheet, rng, sheet.view
        self.surface, self.house, self.now = world.surface, world.house, sheet.view.minute
        self.command = self.view.own
        self.fresh = {
            key: each
            for key, each in self.command.contacts.items()
            if self.now - each.when <= max(world.house.track_hours * 60, 4 * world.house.step)
        }
        self.expected = {key: expected(world, each, self.now) for key, each in self.fresh.items()}
        self.enemy_bases = list(enemy_bases(world, self.view.seat).values())
        self.likely = likely_areas(world, self.view.seat, self.now)

    def offer(self, order: str, force: Force, **parts: object) -> bool:
        return self.sheet.offer({"order": order, "force": force.key, **parts})

    def forces(self) -> list[Force]:
        return list(self.command.forces.values())

    def write(self) -> None:
        for _ in range(0 if self.view.begun else self.command.minefields):
            self.sheet.offer({"order": "mine", "at": self.surface.write(self._likely_water())})
        for force in self.forces():
            if force.area and not self.view.begun:
                self.sheet.offer_random(self.rng, {"order": "start", "force": force.key})
            if force.arrives > self.now:
                continue
            self.search(force)
            self.strike(force)
            if force.top_speed >= 1 and force.task != "refuelling":
                self.move(force)
        self.signal()

    def _likely_water(self) -> Position:
        """Somewhere that the enemy may well pass."""
        places = [self.world.berths[key] for key in self.world.areas] or self.enemy_bases
        if not places:
            places = [self.surface.position((self.surface.size[0] / 2, self.surface.size[1] / 2))]
        near = self.surface.travel(self.rng.choice(places), self.rng.uniform(0, 360), self.house.mine_radius)
        return self.world.sea.afloat(near)

    def signal(self) -> None:
        """Pass on what its own forces have seen since it was last asked, from the shore if it can."""
        forces = sorted(self.command.forces.values(), key=lambda each: not each.fixed)
        news = (each for each in self.fresh.values() if each.when > self.command.asked)
        if any(force.name in contact.by for contact in news for force in forces):
            any(self.offer("signal", force) for force in forces)

    # Aircraft

    def search(self, force: Force) -> None:
        """Half the aircraft follow the best contact in range, and the rest look over an area or all round."""
        if not (aircraft := air.searchers(force)):
            return
        furthest = min(ship.air_range for ship in force.decks if ship.search_aircraft)
        near = [
            key for key, at in self.expected.items() if self.surface.miles(force.at, at) <= 1.1 * furthest
        ]
        if near:
            miles, bearing = self.surface.leg(
                force.at, self.expected[max(near, key=lambda key: guessed_worth(self.fresh[key]))]
            )
            sent, reach = (aircraft + 1) // 2, min(furthest, round(miles + 4 * self.house.fastest))
            self.offer(
                "search",
                force,
                bearing=round(bearing),
                arc=60 if miles > 120 else 140,
                range=reach,
                aircraft=sent,
            )
            aircraft -= sent
        if not aircraft or (force.sectors and not near and self.rng.random() < 0.5 and not self.fresh):
            return
        places = [
            (*leg, self.world.areas[key].radius, weight)
            for key, weight in self.likely.items()
            if self.world.areas[key].radius
            < (leg := self.surface.leg(force.at, self.world.berths[key]))[0]
            < furthest
        ]
        if places and force.fixed and aircraft < _PLENTY:
            [(miles, bearing, radius, _)] = self.rng.choices(places, [each[3] for each in places])
            arc, reach = (
                max(5, round(2 * degrees(asin(radius / miles)))),
                min(furthest, round(miles + radius)),
            )
            self.offer("search", force, bearing=round(bearing), arc=arc, range=reach, aircraft=aircraft)
        else:
            # As far out as leaves about an even chance.
            reach = max(furthest // 2, round(aircraft * 2 * self.house.air_sighting / (0.6 * pi)), 1)
            self.offer("search", force, bearing=0, arc=360, range=min(furthest, reach), aircraft=aircraft)

    def _air_targets(self) -> list[str]:
        recent = (
            key for key, each in self.fresh.items() if self.now - each.when <= 240 and guessed_worth(each)
        )
        return sorted(recent, key=lambda key: -guessed_worth(self.fresh[key]))

    def strike(self, force: Force) -> None:
        if air.attackers(force) and not force.strikes:
            targets = *self._air_targets(), *self._airfield_targets()
            any(self.offer("strike", force, target=key) for key in targets)

    def _airfield_targets(self) -> list[str]:
        return [key for each in self._objectives("sink") if (key := slug(each.ship)) in self.world.airfields]

    # Ships

    def _objectives(self, *kinds: str) -> Iterator[Objective]:
        """Its side's, as far as it knows them to be still open."""
        side = self.world.side_of[self.view.seat]
        for each in self.view.objectives:
            if (
                each.kind in kinds
                and slug(each.side) == side
                and times_scored(self.world, self.view.awards, each) < each.times
            ):
                yield each

    def _miles_by_sea(self, force: Force, at: Position) -> float:
        way = routed(self.world, force.at, [at])
        return length(self.surface, way) if way else float("inf")

    def _goal(self, force: Force) -> Objective | None:
        """Stays come first, while there is time left to get home afterwards."""
        goals = [each for each in self._objectives("stay", "reach") if qualifies(self.world, force, each)]
        goals.sort(
            key=lambda each: (each.kind == "reach" and each.ends_game, each.kind == "reach", -each.points)
        )
        hours_left = (self.world.last_minute - self.now) / 60
        for each in goals:
            hours = self._miles_by_sea(force, self.world.berths[slug(each.area)]) / force.cruising_speed
            if (
                each.kind == "reach"
                and hours_left - 18 < hours
                and hours * force.cruising_speed < hours_left * force.top_speed
            ):
                return each
        return goals[0] if goals else None

    def _strength(self, force: Force) -> float:
        return sum(fire_of(hull_of(self.house, ship)) for ship in force.ships)

    def move(self, force: Force) -> None:
        goal = self._goal(force)
        if not goal and self._is_prize(force):
            self._shelter(force)
            return
        if self._needs_fuel(force, goal):
            return
        if goal and (goal.ship or not self.fresh):
            self._make_for(force, goal)
        elif not self._hunt(force):
            if goal:
                self._make_for(force, goal)
            else:
                self._look_for_enemy(force)

    def _is_prize(self, force: Force) -> bool:
        """Whether an objective of its side names one of its ships, which the enemy will then be after."""
        return any(
            each.ship and each.area and qualifies(self.world, force, each) for each in self.view.objectives
        )

    def _shelter(self, force: Force) -> None:
        """Its work is done, so it lies in a port nearby, or else keeps out of the way where it is."""
        world, miles = self.world, self.surface.miles
        ports = {key: miles(force.at, world.berths[key]) for key in world.ports_of(force.commander)}
        port = min(ports, key=ports.__getitem__, default="")
        if port and ports[port] < 12 * force.top_speed and not world.harbour(force.commander, force.at):
            if force.waypoints[-1:] != [world.berths[port]]:
                speed = self._best_speed(force, 1.5 * ports[port])
                self.offer("sail", force, speed=speed, stance="evade", to=world.names[port])
        elif force.stance != "evade":
            self.offer("standing", force, stance="evade")

    def _needs_fuel(self, force: Force, goal: Objective | None) -> bool:
        """Turn for port with enough in hand to get there."""
        if force.task == "refuel":
            return True
        ports = self.world.ports_of(force.commander)
        if not ports or fuel_share(force, self.now) > 0.6 or (goal and goal.kind == "reach"):
            return False
        port = min(ports, key=lambda key: self.surface.miles(force.at, self.world.berths[key]))
        margin = 12 * force.top_speed
        spare, berth = range_at(force, force.cruising_speed) - margin, self.world.berths[port]
        if spare > 2 * self.surface.miles(force.at, berth) or spare > self._miles_by_sea(force, berth):
            return False
        return self.offer("refuel", force, at=port)

    def _best_speed(self, force: Force, miles: float) -> int:
        speeds = range(floor(force.top_speed), floor(force.cruising_speed), -1)
        return next(
            (each for each in speeds if range_at(force, each) >= miles), max(1, floor(force.cruising_speed))
        )

    def _sail(self, force: Force, waypoints: list[Position], speed: int, stance: str) -> bool:
        if length(self.surface, [force.at, *waypoints]) < min(force.top_speed, self.house.horizon):
            return force.stance == stance or self.offer("standing", force, stance=stance)
        text = ", ".join(self.surface.write(each) for each in waypoints)
        return self.offer("sail", force, speed=speed, stance=stance, to=text)

    def _offshore(self, at: Position) -> Position:
        """Clear enough of the coast that a position written to the nearest minute is still at sea."""
        at = self.world.sea.berth(at)
        around = [at, *(self.surface.travel(at, bearing, 3) for bearing in range(0, 360, 45))]
        sea = self.world.sea
        written = (
            each
            for each in around
            if (read := self.surface.read(self.surface.write(each))) and sea.afloat(read[0]) == read[0]
        )
        return next(written, at)

    def _make_for(self, force: Force, goal: Objective) -> None:
        """Go by a way that is not always the same, and turn aside from what is too strong."""
        area = slug(goal.area)
        centre, radius = self.world.berths[area], self.world.areas[area].radius
        miles, bearing = self.surface.leg(force.at, centre)
        dangers = [
            self.expected[key]
            for key, each in self.fresh.items()
            if guessed_fire(each) > 0.7 * self._strength(force)
            and self.surface.miles(force.at, self.expected[key]) < 6 * self.house.horizon
        ]
        homeward = self._miles_by_sea(force, centre) * (1.2 if goal.kind == "reach" else 2.6)
        speed = self._best_speed(force, homeward)
        # In a wide area, a named ship lies quiet near the rim, since the enemy will search the middle.
        hides = goal.ship and goal.kind == "stay" and radius > 4 * self.house.horizon
        stance = "evade" if hides or dangers or not self._strength(force) else "ask"
        if miles <= 0.8 * radius and goal.kind == "stay" and not dangers:
            if not (hides or self._hunt(force, within=radius) or force.waypoints):
                self._patrol(force, area, stance)
            elif hides and force.stance != stance:
                self.offer("standing", force, stance=stance)
            return
        via: list[Position] = []
        if dangers:
            off = off_course(bearing, self.surface.leg(force.at, dangers[0])[1])
            turn = 0 if abs(off) > 100 else -70 if off > 0 else 70
            via = [
                self._offshore(
                    self.surface.travel(force.at, bearing + turn, min(miles, 4 * self.house.horizon))
                )
            ]
        elif force.waypoints and self.surface.miles(force.waypoints[-1], centre) <= radius:
            if force.stance != stance:
                self.offer("standing", force, stance=stance)
            return
        elif miles > 12 * force.top_speed:
            passes = [self.world.berths[key] for key in self.world.areas if key != area]
            direct = self._miles_by_sea(force, centre)
            near = [
                at
                for at in passes
                if self._miles_by_sea(force, at) + self.surface.miles(at, centre) < 1.2 * direct
            ]
            via = [self._offshore(self.rng.choice(near))] if near else []
        end = self._offshore(
            self.surface.travel(centre, self.rng.uniform(0, 360), radius * (0.75 if hides else 0.5))
        )
        any(self._sail(force, way, speed, stance) for way in ([*via, end], [self._offshore(centre)]))

    def _hunt(self, force: Force, within: float = float("inf")) -> bool:
        """Attack what it can beat, shadow what it cannot, and keep carriers at their aircraft's range."""
        strength, reach = self._strength(force), min(within, 30 * force.top_speed)
        miles = {key: self.surface.miles(force.at, at) for key, at in self.expected.items()}
        prey = [key for key in miles if miles[key] <= reach and set(self.fresh[key].seen) != {"submarine"}]
        # What should be in sight by now, and is not, has gone another way.
        prey = [key for key in prey if miles[key] > 3 or self.now - self.fresh[key].when <= self.house.step]
        if not prey or not strength:
            return False
        key = max(
            prey, key=lambda key: (guessed_worth(self.fresh[key]) + 0.1) / (miles[key] + 10 * force.top_speed)
        )
        speed, theirs = self._best_speed(force, 3 * miles[key] + 400), guessed_fire(self.fresh[key])
        decks = [ship.air_range for ship in force.decks if ship.role.name == "carrier"]
        if decks and strength < 1.5 * theirs + 0.5 * len(decks):
            away = self.surface.leg(self.expected[key], force.at)[1]
            station = self._offshore(self.surface.travel(self.expected[key], away, 0.6 * min(decks)))
            return self._sail(force, [station], speed, "evade")
        order = "intercept" if force.submerged or strength >= 0.9 * theirs else "shadow"
        if (force.task, force.target) == (order, key) and force.ordered_speed >= speed:
            return True
        return self.offer(order, force, target=key, speed=speed)

    def _patrol(self, force: Force, area: str, stance: str) -> None:
        """Across the line that an enemy would take through a passage, and any way across other areas."""
        centre, radius = self.world.berths[area], self.world.areas[area].radius
        base = min(self.enemy_bases, key=lambda at: self.surface.miles(centre, at), default=force.at)
        passage = area not in destinations(self.world)
        across = self.surface.leg(centre, base)[1] + 90 if passage else self.rng.uniform(0, 180)
        ends = [self._offshore(self.surface.travel(centre, across + turn, 0.7 * radius)) for turn in (0, 180)]
        self.offer("patrol", force, stance=stance, between=", ".join(map(self.surface.write, ends)))

    def _look_for_enemy(self, force: Force) -> None:
        """Patrol an area, the likelier the nearer it is to the force and to the last news of the enemy."""
        strength = self._strength(force)
        if not strength:
            if force.stance != "evade":
                self.offer("standing", force, stance="evade")
            return
        stance = "engage" if force.submerged else "ask" if strength >= 1 else "shadow"
        centres, post = self.world.centres, force.waypoints[-1] if force.waypoints else force.at
        outrun = force.task == "patrol" and not any(
            self.surface.miles(post, centres[key]) <= self.world.areas[key].radius for key in self.likely
        )
        keeps_on = self.rng.random() > (self.now - self.command.asked) / 3000
        if force.task in ("patrol", "sail") and keeps_on and not (outrun and self.likely):
            return
        if (fields := self._airfield_targets()) and air.attackers(force):
            target, furthest = self.world.berths[fields[0]], max(ship.air_range for ship in force.decks)
            station = self.surface.travel(target, self.surface.leg(target, force.at)[1], 0.7 * furthest)
            self._sail(force, [self._offshore(station)], self._best_speed(force, 3000), "evade")
            return
        if not self.likely:
            self._sail(
                force, [self._offshore(self._likely_water())], self._best_speed(force, float("inf")), stance
            )
            return
        last = max(self.command.contacts.values(), key=lambda each: each.when, default=None)
        clue = reckoned(self.surface, last, self.now) if last else force.at
        berths, hour = self.world.berths, force.top_speed
        far = {
            key: self.surface.miles(force.at, berths[key]) + self.surface.miles(clue, berths[key])
            for key in self.likely
        }
        [area] = self.rng.choices(list(far), [self.likely[key] / (far[key] + 10 * hour) ** 4 for key in far])
        self._patrol(force, area, stance)
