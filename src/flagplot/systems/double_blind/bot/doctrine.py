"""The expert's staff work: it heads off lost contacts, and keeps its own prizes out of sight."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import asin, ceil, degrees, floor, inf
from random import Random
from typing import Any

from flagplot.geography import Position
from flagplot.kernel import Sheet, copy_of, slug
from flagplot.systems.double_blind.bot import guesses
from flagplot.systems.double_blind.bot.guesses import guessed_fire, guessed_worth
from flagplot.systems.double_blind.bot.staff import Staff, answer_battle
from flagplot.systems.double_blind.play import air
from flagplot.systems.double_blind.reckoning import routed
from flagplot.systems.double_blind.scenario import Objective
from flagplot.systems.double_blind.state import Contact, Force
from flagplot.systems.double_blind.view import View
from flagplot.systems.double_blind.words import contact_name
from flagplot.systems.double_blind.world import World

# A route is judged at points so many hours' steaming apart.
_HOURS_A_POINT = 2
# With so many aircraft, some can be spared to look elsewhere.
_PLENTY = 12
# An area whose radius is so many hours' steaming is too wide to watch closely.
_WIDE = 5
# An enemy who breaks out is taken to stay out for at least so many hours.
_HOURS_OUT = 30


@dataclass(frozen=True)
class Doctrine:
    """A bot. It attacks with `odds` times the enemy's fire, and gives a danger `berth` hours' steaming."""

    world: World
    odds: float = 0.7
    berth: float = 5
    # Whether a force that an objective names may seek battle too.
    stakes_all: bool = False

    def play(self, sheet: Sheet[Any], rng: Random) -> None:
        if not answer_battle(sheet):
            ExpertStaff(self, sheet, rng).write()


class Appreciation:
    """The enemy as a commander's contacts suggest. `quarry` is the one most worth hunting, if any is."""

    def __init__(self, world: World, view: View) -> None:
        self.world, self.view = world, view
        self.contacts = guesses.distinct(world, view.own.contacts)
        self.bound = {key: self._bound_for(each) for key, each in self.contacts.items()}
        self.quarry = max((key for key in self.contacts if self.worth(key) > 0.2), key=self.worth, default="")

    def _bound_for(self, contact: Contact) -> str:
        """An enemy who has only just broken out is not going home, whichever way he last dodged."""
        found, house = guesses.breakout(self.world, self.view.seat), self.world.house
        if found and contact.when / 60 < found.miles / house.fastest + _HOURS_OUT:
            return found.area
        return guesses.bound_for(self.world, self.view.seat, contact)

    def hours_old(self, key: str) -> float:
        return (self.view.minute - self.contacts[key].when) / 60

    def worth(self, key: str) -> float:
        contact = self.contacts[key]
        # A slow carrier that sails alone is a tanker.
        if contact.seen == {"carrier": 1} and contact.speed < self.world.house.fastest / 2:
            return 0.1
        worth = guessed_worth(contact) if contact.seen != {"tanker": 1} else 0.1
        return worth / (1 + self.hours_old(key) / self.world.house.forget_hours)

    def where(self, key: str, hours_on: float = 0) -> Position:
        minute = self.view.minute + 60 * hours_on
        return guesses.likely_position(self.world, self.contacts[key], self.bound[key], minute)

    def doubt(self, key: str, hours_on: float = 0) -> float:
        """The miles by which `where` may well be out."""
        house, area = self.world.house, self.world.areas.get(self.bound[key])
        miles = house.fastest * (1 + 0.25 * (self.hours_old(key) + hours_on))
        return min(miles, max(area.radius, 3 * house.fastest)) if area else miles

    def in_words(self) -> str:
        area = self.world.names.get(self.bound[self.quarry])
        return contact_name(self.quarry) + (f", which seems bound for {area}," if area else "")


class ExpertStaff(Staff):
    def __init__(self, doctrine: Doctrine, sheet: Sheet[View], rng: Random) -> None:
        super().__init__(doctrine.world, sheet, rng)
        self.doctrine, self.enemy = doctrine, Appreciation(doctrine.world, sheet.view)
        self.hour, self.breakout = self.house.fastest, guesses.breakout(self.world, self.view.seat)
        # The hours after which to look again, if sooner than the rules would call.
        self.recall = self.house.longest_gap

    def write(self) -> None:
        super().write()
        if self.recall < self.house.longest_gap:
            self.sheet.offer({"order": "call", "hours": self.recall, "minutes": 0})

    def _look_again(self, share_of_gap: float) -> None:
        self.recall = min(self.recall, ceil(share_of_gap * self.house.longest_gap))

    def forces(self) -> list[Force]:
        """Carriers leave a slower line of battle, unless the enemy has carriers to fear."""
        forces, feared = [], any(each.seen.get("carrier", 0) > 1 for each in self.enemy.contacts.values())
        for force in super().forces():
            decks = [ship for ship in force.ships if ship.role.name == "carrier"]
            part = copy_of(force)
            part.key, part.ships, part.task = decks[0].key if decks else "", decks, ""
            lone = len(decks) == 1 and part.top_speed > force.top_speed and force.arrives <= self.now
            if lone and not feared and self.offer("split", force, ships=[part.key]):
                force = copy_of(force)
                force.ships = [ship for ship in force.ships if ship.key != part.key]
                forces.append(part)
            forces.append(force)
        return forces

    # Where to look

    def _sweep(self, force: Force, at: Position, doubt: float, furthest: int) -> bool:
        miles, bearing = self.surface.leg(force.at, at)
        if miles - doubt / 2 > furthest:
            return False
        arc = 360 if miles < doubt else max(10, round(2 * degrees(asin(doubt / miles))))
        reach = min(furthest, round(miles + doubt + self.hour))
        return self.offer("search", force, bearing=round(bearing), arc=arc, range=reach)

    def search(self, force: Force) -> None:
        """Every aircraft goes over the quarry, where it should be when they get there."""
        if not air.searchers(force):
            return
        furthest, key = min(ship.air_range for ship in force.decks if ship.search_aircraft), self.enemy.quarry
        if air.searchers(force) < _PLENTY and not self._is_prize(force):
            for at, doubt in self._places_to_search(force):
                if self._sweep(force, at, doubt, furthest):
                    self._look_again(0.33 if key else 0.5)
                    return
        super().search(force)

    def _places_to_search(self, force: Force) -> Iterator[tuple[Position, float]]:
        """The best first, each with the miles round it to cover."""
        enemy, key = self.enemy, self.enemy.quarry
        area = enemy.bound[key] if key else self._awaited(self.now / 60 + 4)
        post = guesses.way_home(self.world, self.view.seat, area) if area else None
        stale = not key or enemy.hours_old(key) > self.house.track_hours
        overdue = self._awaited(self.now / 60 - 3 * self.house.longest_gap)
        if post and force.fixed and stale and overdue and self.rng.random() < 0.6:
            yield self.surface.travel(post, *self._back_along(post, area)), 5 * self.hour
        if key:
            hours = 1 + self.surface.miles(force.at, enemy.where(key)) / self.house.air_speed
            hours += max(0, force.next_search - self.now) / 60
            yield enemy.where(key, hours), enemy.doubt(key, hours)
        elif area:
            yield self.world.centres[area], self.world.areas[area].radius

    def _back_along(self, post: Position, area: str) -> tuple[float, float]:
        miles, bearing = self.surface.leg(post, self.world.centres[area])
        return bearing, miles * self.rng.uniform(0, 0.5)

    def _awaited(self, hours: float) -> str:
        """The area that the enemy is expected in, if he could be there so many hours into the game."""
        found = self.breakout
        return found.area if found and hours * 0.9 * self.hour >= found.miles else ""

    def _guards_way_home(self, force: Force, area: str) -> bool:
        """A force that is too far from an area to be of use there waits between it and the enemy's ports."""
        post = guesses.way_home(self.world, self.view.seat, area)
        miles, to_area = self.surface.miles, self.surface.miles(force.at, self.world.centres[area])
        if not post or not self._awaited(self.now / 60 - self.house.longest_gap):
            return False
        if to_area < 14 * force.top_speed or miles(force.at, post) > 0.75 * to_area:
            return False
        speed = self._best_speed(force, 60 * self.hour)
        return self._sail(force, [self._offshore(post)], speed, self._stance(force, 1))

    def _look_for_enemy(self, force: Force) -> None:
        """Heavy ships wait where the enemy will break out to. Light ones follow once he may be through."""
        found, strength = self.breakout, self._strength(force)
        passages = any(key not in guesses.destinations(self.world) for key in self.likely)
        light = strength < 1 and not air.attackers(force)
        if not (found and strength) or force.submerged or (light and passages):
            super()._look_for_enemy(force)
        elif not self._guards_way_home(force, found.area):
            centre, radius = self.world.centres[found.area], self.world.areas[found.area].radius
            miles, stance = self.surface.miles(force.at, centre), self._stance(force, 1)
            if miles > radius:
                hours = max(1, found.miles / (0.9 * self.hour) - self.now / 60)
                speed = min(ceil(miles / hours), self._best_speed(force, miles + 30 * self.hour))
                self._sail(
                    force, [self._offshore(centre)], max(speed, floor(force.cruising_speed), 1), stance
                )
                self._look_again(0.5)
            elif force.task != "patrol":
                self._patrol(force, found.area, stance)

    def _air_targets(self) -> list[str]:
        enemy = self.enemy
        best = enemy.worth(enemy.quarry) if enemy.quarry else 0
        targets = [key for key in super()._air_targets() if key in enemy.contacts]
        return sorted(targets, key=lambda key: enemy.worth(key) < best / 2)

    # Hunting

    def _stance(self, force: Force, theirs: float) -> str:
        if any(ship.role.name == "carrier" for ship in force.ships) and self._strength(force) < 2 * theirs:
            return "evade"
        return (
            "engage" if force.submerged or self._strength(force) >= self.doctrine.odds * theirs else "shadow"
        )

    def _hunt(self, force: Force, within: float = inf) -> bool:
        """Steer for where the quarry will be, and for the contact itself only when that is near and fresh."""
        enemy, key = self.enemy, self.enemy.quarry
        if force.submerged or within < inf or not self._strength(force):
            return super()._hunt(force, within)
        if not key:
            return False
        if (
            self.breakout
            and enemy.bound[key] == self.breakout.area
            and self._guards_way_home(force, enemy.bound[key])
        ):
            return True
        contact, miles = enemy.contacts[key], self.surface.miles(force.at, enemy.where(key))
        stance = self._stance(force, guessed_fire(contact))
        self._look_again(0.25 if miles < 8 * self.hour else 0.5)
        decks = [
            ship.air_range for ship in force.decks if ship.strike_aircraft or ship.role.name == "carrier"
        ]
        if decks and contact.seen.get("carrier"):
            return super()._hunt(force)
        speed = self._best_speed(force, miles + self._miles_to_port(force) * 0.4 + 12 * self.hour)
        if stance != "evade" and enemy.hours_old(key) <= 1.5 and miles < 3 * self.hour:
            order = "intercept" if stance == "engage" else "shadow"
            return self.offer(order, force, target=key, speed=self._best_speed(force, 8 * self.hour))
        hours = next(
            (
                each
                for each in range(2, 60, 3)
                if self.surface.miles(force.at, enemy.where(key, each)) <= each * speed
            ),
            60,
        )
        aim = enemy.where(key, hours)
        if stance == "evade":
            away = self.surface.leg(aim, force.at)[1]
            aim = self.surface.travel(aim, away, 0.3 * min(decks, default=4 * self.house.horizon))
        if miles < enemy.doubt(key):
            # It should be hereabouts, so sweep on at a thrifty speed.
            aim = self.surface.travel(aim, self.rng.uniform(0, 360), 0.6 * enemy.doubt(key))
            speed = min(speed, max(floor(force.cruising_speed), contact.speed if hours > 2 else 0))
        return self._sail(force, [self._offshore(aim)], speed, stance)

    def _miles_to_port(self, force: Force) -> float:
        ports = self.world.ports_of(force.commander)
        return min((self.surface.miles(force.at, self.world.berths[key]) for key in ports), default=0)

    # Making for an objective

    def _dangers(self, hours_on: float) -> list[tuple[Position, float]]:
        """Where each enemy that could fight or shadow may be, and how much that matters."""
        enemy, hours = self.enemy, self.house.track_hours + 1
        return [
            (
                enemy.where(key, min(hours_on, 3)),
                (0.5 + guessed_worth(each)) * (1 - enemy.hours_old(key) / hours),
            )
            for key, each in enemy.contacts.items()
            if enemy.hours_old(key) < hours and guessed_fire(each)
        ]

    @cached_property
    def _hazards(self) -> list[tuple[Position, float, float]]:
        """Each place to keep from, its radius, and the detour that is worth making to avoid a mile of it."""
        rings = (10.0 * self.hour, 1.5), (3.0 * self.hour, 15)
        bases = [(at, radius, weight) for at in self.enemy_bases for radius, weight in rings]
        berth = self.doctrine.berth * self.hour
        return bases + [(at, berth, 4 * weight) for at, weight in self._dangers(2) if berth]

    def _exposure(self, at: Position, goal: str) -> float:
        """Named areas are where an enemy looks, and a small one is the more closely watched."""
        miles, world = self.surface.miles, self.world
        watched = sum(
            max(1, (_WIDE * self.hour / area.radius) ** 2)
            for key, area in world.areas.items()
            if key != goal and miles(at, world.centres[key]) < area.radius + self.hour
        )
        near = (weight * max(0, 1 - miles(at, place) / radius) for place, radius, weight in self._hazards)
        return 1.5 * watched + sum(near)

    def _cost(self, force: Force, waypoints: list[Position], goal: str) -> float:
        if not (way := routed(self.world, force.at, waypoints)):
            return inf
        cost = 0.0
        for start, end in pairwise(way):
            miles, bearing = self.surface.leg(start, end)
            parts = ceil(miles / (_HOURS_A_POINT * self.hour))
            for part in range(parts):
                at = self.surface.travel(start, bearing, miles * (part + 0.5) / parts)
                cost += miles / parts * (1 + self._exposure(at, goal))
        return cost

    def _station(self, force: Force, goal: Objective) -> Position:
        """The nearest edge of an area to be reached, or the quietest part of one to be kept in."""
        area = slug(goal.area)
        centre, radius = self.world.centres[area], self.world.areas[area].radius
        if goal.kind == "reach":
            return self._offshore(
                self.surface.travel(centre, self.surface.leg(centre, force.at)[1], 0.8 * radius)
            )
        spots = [self.surface.travel(centre, bearing, 0.9 * radius) for bearing in range(0, 360, 30)]

        # It cannot know when it has been seen from the air, so it keeps moving, round the rim.
        if self.surface.miles(force.at, centre) < radius:
            ahead = [
                at for at in spots if force.waypoints and self.surface.miles(force.waypoints[-1], at) < 5
            ]
            along_rim = [at for at in spots if 0.6 * radius < self.surface.miles(force.at, at) < 1.1 * radius]
            spots = ahead or along_rim or spots

        def unease(at: Position) -> float:
            base = min((self.surface.miles(at, each) for each in self.enemy_bases), default=0)
            return 10 * self.hour * self._exposure(at, area) - base + 0.5 * self.surface.miles(force.at, at)

        return self._offshore(min(spots, key=unease))

    def _make_for(self, force: Force, goal: Objective) -> None:
        """Go by the least watched of a few ways, and cruise quietly on arriving."""
        if not goal.ship:
            super()._make_for(force, goal)
            return
        near = (key for key, at in self.expected.items() if self.surface.miles(force.at, at) < 4 * self.hour)
        stronger = self._strength(force) > sum(guessed_fire(self.fresh[key]) for key in near)
        if self.doctrine.stakes_all and stronger and super()._hunt(force, 2 * self.hour):
            return
        area, end = slug(goal.area), self._station(force, goal)
        miles, bearing = self.surface.leg(force.at, end)
        ways = [[end]]
        if force.task == "sail" and self.surface.miles(force.waypoints[-1], end) < self.hour:
            ways.insert(0, force.waypoints)
        dangers = any(self.surface.miles(force.at, at) < 8 * self.hour for at, _ in self._dangers(0))
        if miles > 3 * self.hour and (dangers or len(ways) == 1):
            for turn in (-50, -30, -15, 15, 30, 50):
                run = miles * self.rng.uniform(0.3, 0.6) if abs(turn) < 50 else min(miles / 2, 5 * self.hour)
                via = self.surface.travel(force.at, bearing + turn + self.rng.uniform(-7, 7), run)
                ways.append([self._offshore(via), end])
            ways += [[at, end] for at in self._sides_of_passages(force.at, end)]
        way = min(ways, key=lambda each: self._cost(force, each, area)) if ways[1:] else ways[0]
        self._look_again(0.25 if dangers else 1)
        needed = miles * 1.2 + (4 * self.hour if goal.kind == "reach" else self._onward(goal))
        centre, radius = self.world.centres[area], self.world.areas[area].radius
        lurking = goal.kind == "stay" and not dangers and self.surface.miles(force.at, centre) < radius
        self._sail(force, way, self._best_speed(force, inf if lurking else needed), "evade")

    def _sides_of_passages(self, start: Position, end: Position) -> Iterator[Position]:
        """A point near each edge of every passage that is still ahead."""
        world, surface = self.world, self.surface
        for key, area in world.areas.items():
            miles, bearing = surface.leg(world.centres[key], end)
            if key not in guesses.destinations(world) and miles < surface.miles(start, end):
                for turn in (-90, 90):
                    off = area.radius * self.rng.uniform(0.6, 1.4)
                    yield self._offshore(surface.travel(world.centres[key], bearing + turn, off))

    def _onward(self, goal: Objective) -> float:
        """Miles to keep in hand after a stay: for dodging, and for whatever is to be reached next."""
        centres = self.world.centres
        legs = [
            self.surface.miles(centres[slug(goal.area)], centres[slug(each.area)])
            for each in self._objectives("reach")
        ]
        return 10 * self.hour + 1.2 * max(legs, default=0)
