"""Forces coming within range of each other, of a minefield or of an objective (DB8, DB10, DB13, DB16).

At each step, whatever could come within range before the next is put on an agenda. It is looked at no
later than the first minute at which that could happen, so the result does not depend on the step.
"""

from math import floor

from flagplot.geography import Position
from flagplot.kernel import slug
from flagplot.systems.double_blind.play import battles, contacts, mines, score
from flagplot.systems.double_blind.play.lookout import (
    Neighbourhoods,
    closest_approach,
    land_between,
    range_to,
    sighting_range,
)
from flagplot.systems.double_blind.play.movement import steer
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.state import Force

# A force's id, what it may meet, and which one: a force's id, or a minefield's or an objective's number.
Entry = tuple[str, str, str]


class Agenda:
    def __init__(self, war: War) -> None:
        self.war = war
        self.due: dict[int, list[Entry]] = {}
        self.knots: dict[str, float] = {}

    def plan(self) -> None:
        """List what could happen from this minute to the end of the step."""
        war = self.war
        self.due, war.changed = {}, False
        self.knots = {key: force.top_speed for key, force in war.forces.items()}
        hours = (war.house.step - war.state.minute % war.house.step + 1) / 60
        fastest = max(self.knots.values(), default=0)
        sight = {key: sighting_range(war, force, "day") for key, force in war.forces.items()}
        nearby, now = Neighbourhoods(war, war.forces.values()), war.state.minute
        goals = list(score.open_objectives(war, "reach"))
        entries: dict[Entry, int] = {}
        for key, force in war.forces.items():
            at, run = war.at(force), self.knots[key] * hours
            for other, miles, _ in nearby.enemies(force, at, sight[key] + run + fastest * hours):
                which = other.id
                short, knots = miles - max(sight[key], sight[which]), self.knots[key] + self.knots[which]
                wait = max(0, floor(short * 60 / knots) - 1) if knots else 0
                entries[min(key, which), "force", max(key, which)] = now + wait
            for index, field in enumerate(() if force.fixed else war.state.minefields):
                hostile = not war.world.friendly(force.commander, field.side)
                if hostile and war.surface.miles(at, field.at) <= field.radius + run:
                    entries[key, "mines", str(index)] = now
            for index, goal in goals:
                if score.qualifies(war.world, force, goal):
                    entries[key, "goal", str(index)] = now
        for entry, minute in entries.items():
            self.due.setdefault(minute, []).append(entry)

    def run(self) -> None:
        """Look at what is due this minute."""
        war = self.war
        if war.changed:
            self.plan()
        for entry in sorted(self.due.pop(war.state.minute, ())):
            key, kind, which = entry
            if key not in war.forces or (kind == "force" and which not in war.forces):
                continue
            force, knots = war.forces[key], self.knots[key] + self.knots.get(which, 0)
            if kind == "force":
                short = self._meet(force, war.forces[which], knots)
            else:
                short = self._mines(force, which) if kind == "mines" else self._goal(force, int(which))
            if short is not None:
                minutes = floor(short * 60 / knots) if knots else war.house.step
                self.due.setdefault(war.state.minute + max(1, minutes), []).append(entry)

    def _meet(self, one: Force, other: Force, knots: float) -> float | None:
        """Sight and fight. Gives the miles still to close before anything more can happen, if it can."""
        war, ways = self.war, ((one, other), (other, one))
        unseen = [pair for pair in ways if pair[1].id not in war.state.in_sight.get(pair[0].id, ())]
        sightings = [(range_to(war, *pair), *pair) for pair in unseen if not pair[1].fixed]
        attacks = [
            (battles.battle_range(war, *pair), *pair) for pair in ways if battles.seeks_battle(pair[0])
        ]
        if not (sightings or attacks):
            return None
        miles = war.surface.miles(war.at(one), war.at(other))
        short = miles - max(reach for reach, _, _ in (*sightings, *attacks))
        if short > knots / 60:
            return short - knots / 60
        miles = closest_approach(war, one, other)
        if all(miles > reach for reach, _, _ in (*sightings, *attacks)) or land_between(war, one, other):
            return 0
        sighted = [(observer, target) for reach, observer, target in sightings if miles <= reach]
        for observer, target in sighted:
            contacts.sight(war, observer, target)
        for observer, _ in sighted:
            if observer.id in war.forces:
                steer(war, observer)
        for reach, attacker, target in attacks:
            present = attacker.id in war.forces and target.id in war.forces
            if miles <= reach and present and battles.brings_to_action(war, attacker, target):
                battles.begin_battle(war, attacker, target)
        return 0

    def _short_of(self, force: Force, centre: Position, radius: float) -> float:
        return closest_approach(self.war, force, centre) - radius

    def _mines(self, force: Force, which: str) -> float | None:
        war = self.war
        field, among = war.state.minefields[int(which)], war.state.among_mines.get(force.id, [])
        short = self._short_of(force, field.at, field.radius)
        if short > 0 and which in among:
            among.remove(which)
        elif short <= 0 and which not in among and force.speed:
            war.state.among_mines[force.id] = [*among, which]
            mines.enter_minefield(war, force, field)
        return abs(short)

    def _goal(self, force: Force, index: int) -> float | None:
        war, objective = self.war, self.war.state.objectives[index]
        if war.state.scored[index] or not score.qualifies(war.world, force, objective):
            return None
        area = slug(objective.area)
        if (short := self._short_of(force, war.world.centres[area], war.world.areas[area].radius)) > 0:
            return short
        score.achieve(war, index, [force.commander])
        war.call(force.commander, f"{force.name} has reached {war.world.areas[area].name}.")
        return None
