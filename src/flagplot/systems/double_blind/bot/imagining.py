"""A whole state that fits a commander's view: an enemy for each contact, and one more that is unseen."""

from itertools import takewhile
from random import Random

from msgspec import structs

from flagplot.geography import Position
from flagplot.kernel import copy_of, slug
from flagplot.systems.double_blind.bot.doctrine import Appreciation
from flagplot.systems.double_blind.play.movement import stand_down
from flagplot.systems.double_blind.play.score import qualifies, times_scored
from flagplot.systems.double_blind.roles import ROLES
from flagplot.systems.double_blind.scenario import ListedShip, Objective
from flagplot.systems.double_blind.setting_up import runway, ship_from
from flagplot.systems.double_blind.state import Command, Contact, Force, Ship, State
from flagplot.systems.double_blind.view import View
from flagplot.systems.double_blind.words import roles_in
from flagplot.systems.double_blind.world import World

# A ship's size and speed, as shares of `large-size` and `fastest`.
_BUILDS = {
    "battleship": (1.15, 0.95),
    "ship of the line": (1, 0.9),
    "carrier": (0.8, 1),
    "cruiser": (0.35, 1.05),
    "destroyer": (0.06, 1.15),
    "submarine": (0.03, 0.35),
    "transport": (0.45, 0.5),
    "merchant": (0.2, 0.4),
    "tanker": (0.25, 0.4),
}


class _Imagining:
    def __init__(self, world: World, view: View, rng: Random) -> None:
        self.world, self.view, self.rng, self.house = world, view, rng, world.house
        self.informed = world.informed(view.seat)
        self.enemies = [key for key in world.commanders if not world.friendly(key, view.seat)]
        self.ships_made = 0
        spell = 60 * self.house.weather_hours
        self.state = State(
            {key: Command(asked=view.minute) for key in world.commanders} | {view.seat: copy_of(view.own)},
            list(view.objectives),
            [self._stayed(each) for each in view.objectives],
            [times_scored(world, view.awards, each) for each in view.objectives],
            [structs.replace(each, known_to=self.informed) for each in view.minefields],
            view.published,
            view.minute,
            view.begun,
            weather=view.weather,
            wind=view.wind,
            weather_until=view.minute + spell - view.minute % spell,
            awards=[structs.replace(each, known_to=tuple(self.informed)) for each in view.awards],
        )

    def _stayed(self, objective: Objective) -> int:
        """The minutes of a stay so far, by a force's track."""
        if objective.kind != "stay":
            return 0
        world, area, now = self.world, slug(objective.area), self.view.minute

        def inside(point: tuple[int, Position]) -> bool:
            return world.surface.miles(point[1], world.centres[area]) <= world.areas[area].radius

        forces = (each for each in self.view.own.forces.values() if qualifies(world, each, objective))
        times = [
            when for each in forces for when, _ in takewhile(inside, [(now, each.at), *each.track[::-1]])
        ]
        return (now - min(times, default=now)) % (60 * objective.hours)

    def add_friends(self) -> None:
        """With delayed signals, a friend is taken to lie where he last reported."""
        commands, own = self.state.commands, self.state.commands[self.view.seat]
        for force in map(copy_of, self.view.friends):
            if force.commander not in self.informed:
                own.friends[force.id] = copy_of(force)
                stand_down(force)
                force.speed, force.due, force.since = 0, -1, self.view.minute
            commands[force.commander].forces[force.key] = force
        for key in self.informed:
            commands[key].contacts, commands[key].contacts_made = own.contacts, own.contacts_made

    def _ship(self, role: str, least_speed: float) -> Ship:
        size, speed = _BUILDS.get(role, (0.5, 1))
        self.ships_made += 1
        row = ListedShip(
            f"Enemy {self.ships_made}",
            "",
            role,
            size * self.house.large_size * self.rng.uniform(0.8, 1.3),
            max(1, least_speed, round(speed * self.house.fastest * self.rng.uniform(0.92, 1.05))),
        )
        ship = ship_from(self.world, row)
        if role == "carrier":
            ship.search_aircraft, ship.strike_aircraft, ship.air_range = 4, self.rng.randint(10, 40), 190
        return ship

    def _force(self, key: str, at: Position, seen: dict[str, int], speed: float) -> Force:
        ships = [
            self._ship(role, speed) for role, count in (seen or {"ship": 1}).items() for _ in range(count)
        ]
        at, now = self.world.sea.afloat(at), self.view.minute
        force = Force(key, key, self.enemies[0], at, ships, since=now, light=self.world.light(at, now))
        self.state.commands[force.commander].forces[key] = force
        return force

    def add_contacts(self) -> None:
        enemy, surface = Appreciation(self.world, self.view), self.world.surface
        for key, contact in enemy.contacts.items():
            error = min(enemy.doubt(key), enemy.hours_old(key) * self.house.fastest / 2 + 2)
            at = surface.travel(enemy.where(key), self.rng.uniform(0, 360), error * self.rng.random())
            force = self._force(key, at, contact.seen, contact.speed)
            for friend in self.informed:
                self.state.links.setdefault(friend, {})[force.id] = key
            if key == enemy.quarry:
                self._name_quarry(force, enemy.bound[key])

    def _name_quarry(self, force: Force, area: str) -> None:
        """If a ship is to be sunk by name, the quarry's largest is she, with an objective of her own."""
        ship = max(force.ships, key=lambda each: each.size)
        for each in self.view.objectives:
            named = each.ship and each.ship not in ROLES and slug(each.ship) not in self.world.airfields
            if each.kind == "sink" and named and self.world.friendly(self.view.seat, slug(each.side)):
                ship.key = slug(each.ship)
                if area and "objectives" not in self.world.scenario.public:
                    side = self.world.side_of[force.commander]
                    self.state.objectives.append(Objective(side, "stay", 0, area, ship.key, times=1000))
                    self.state.stayed.append(0)
                    self.state.scored.append(0)
                return

    def add_unseen(self) -> None:
        """The enemy's airfields, and a force like one of the commander's own in one of the named places."""
        world, rng = self.world, self.rng
        for key, field in world.airfields.items():
            if not world.friendly(self.view.seat, slug(field.side)):
                commander, strip = world.commander_for(field.side), runway(world, field.name)
                strip.strike_aircraft, strip.air_range = rng.choice((0, 0, 20)), 300
                force = Force(key, field.name, commander, world.coordinates(field.at), [strip], fixed=True)
                self.state.commands[commander].forces[key] = force
        afloat = [each for each in self.view.own.forces.values() if not each.fixed]
        if afloat:
            like = rng.choice(afloat)
            far = world.surface.travel(like.at, rng.uniform(0, 360), 10 * self.house.fastest)
            self._force("unseen", rng.choice([*world.berths.values(), far]), roles_in(like.ships[:3]), 0)

    def alert_enemy(self) -> None:
        """He is about to give orders, and knows of the forces that are near his own."""
        world, now, command = self.world, self.view.minute, self.state.commands[self.enemies[0]]
        command.reasons = ["Imagined"] if command.forces else []
        for force in (*self.view.own.forces.values(), *self.view.friends):
            miles = min(
                (world.surface.miles(force.at, each.at) for each in command.forces.values()), default=1e9
            )
            if not (force.fixed or force.submerged) and miles < self.house.horizon * self.rng.uniform(1, 6):
                command.contacts_made += 1
                key, seen = f"contact-{command.contacts_made}", roles_in(force.ships)
                command.contacts[key] = Contact(
                    now, force.at, "", seen, round(force.course), round(force.speed)
                )
                self.state.links.setdefault(self.enemies[0], {})[force.id] = key


def imagined(world: World, view: View, rng: Random) -> State:
    imagining = _Imagining(world, view, rng)
    imagining.add_friends()
    imagining.add_contacts()
    imagining.add_unseen()
    imagining.alert_enemy()
    return imagining.state
