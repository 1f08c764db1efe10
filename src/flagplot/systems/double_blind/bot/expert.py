"""The `expert` bot. It keeps to its doctrine, and tries other plans when a battle is in the offing."""

from collections.abc import Sequence
from random import Random
from typing import Any

from flagplot.kernel import Expert, Plan, Request, System, slug
from flagplot.systems.double_blind.bot.doctrine import Appreciation, Doctrine
from flagplot.systems.double_blind.bot.imagining import imagined
from flagplot.systems.double_blind.play.resolver import fire_of, hull_of
from flagplot.systems.double_blind.play.score import answers_to, qualifies, times_scored, totals
from flagplot.systems.double_blind.play.war import forces_at_sea
from flagplot.systems.double_blind.reckoning import position
from flagplot.systems.double_blind.scenario import Objective
from flagplot.systems.double_blind.state import Force, Ship, State
from flagplot.systems.double_blind.view import View
from flagplot.systems.double_blind.world import World

_WORK = 450
# The fire, as a share of a large ship's, of a force whose battles are worth thinking about.
_HEAVY = 0.6
# A trial lasts this share of the longest gap between calls.
_TRIAL = 0.5
# Damage is worth this share of the same part of a sinking.
_DAMAGE = 0.8
# An hour's steaming towards an objective is worth this share of its points.
_AN_HOUR = 0.02
# A large enemy alongside puts this share of a stake in peril, and one so many hours off none of it.
_PERIL, _PERIL_HOURS = 0.2, 6


class Commodore(Expert[State, View]):
    def __init__(self, system: System[Any, State, View], world: World) -> None:
        super().__init__(system)
        self.world = world

    def _goal(self, view: View) -> tuple[Force, Objective] | None:
        """A force that an objective names, and has still to bring somewhere."""
        goals = [
            (force, each)
            for each in view.objectives
            if each.ship and each.area and times_scored(self.world, view.awards, each) < each.times
            for force in view.own.forces.values()
            if not force.fixed and qualifies(self.world, force, each)
        ]
        return min(goals, key=lambda goal: goal[1].kind == "reach", default=None)

    def _usual_reason(self, view: View) -> str:
        if view.battle:
            return "A bot leaves a battle to the resolver, and confirms any report."
        if goal := self._goal(view):
            force, area = goal[0].name, self.world.names[slug(goal[1].area)]
            return f"{force} scores in {area}, so keep it to the least watched water there and on the way."
        if (enemy := Appreciation(self.world, view)).quarry:
            return f"{enemy.in_words()} is the best target: head it off, and keep aircraft over it."
        return (
            "With nothing worth hunting in sight, watch the waters that the enemy could have reached by now."
        )

    def plans(self, view: View, request: Request, rng: Random) -> Sequence[Plan]:
        world = self.world
        return [
            Plan(self._usual_reason(view), Doctrine(world)),
            Plan(
                "The enemy is within reach, and a battle now should pay.",
                Doctrine(world, 0.2, stakes_all=True),
            ),
            Plan(
                "A battle now would cost too much, so keep the enemy at a distance.", Doctrine(world, 1.6, 8)
            ),
        ]

    def imagine(self, view: View, request: Request, rng: Random) -> State:
        return imagined(self.world, view, rng)

    def far_enough(self, view: View, state: State) -> bool:
        return state.minute >= view.minute + _TRIAL * 60 * self.world.house.longest_gap

    def budget(self, view: View, request: Request) -> int:
        """It thinks when a heavy force is near a fresh contact: at once if it is new, then once a gap."""
        if view.battle:
            return 0
        house, miles, gap = self.world.house, self.world.surface.miles, 60 * self.world.house.longest_gap
        due = view.minute // gap > view.own.asked // gap
        heavy = [
            force
            for force in view.own.forces.values()
            if force.top_speed
            and force.arrives <= view.minute
            and sum(fire_of(hull_of(house, ship)) for ship in force.ships if ship.role.name != "submarine")
            >= _HEAVY
        ]
        near = (
            miles(force.at, contact.at) < 2 * house.fastest
            for contact in view.own.contacts.values()
            if view.minute - contact.when <= 2 * house.step and (due or not contact.earlier)
            for force in heavy
        )
        return _WORK if any(near) else 0

    def worth(self, state: State, seat: str) -> float:
        """The lead in points, with damage as part of a sinking, and the way made towards objectives."""
        world = self.world
        points = totals(world, state.awards)
        lead: float = sum(each if world.friendly(seat, side) else -each for side, each in points.items())
        ours = [each for each in state.objectives if world.friendly(seat, slug(each.side))]
        for key, command in state.commands.items():
            for ship in (ship for force in command.forces.values() for ship in force.ships):
                harm = _DAMAGE * ship.damage / 100
                if world.friendly(seat, key):
                    lead += (1 - harm) * self._stake(ship, ours) - harm * ship.points
                else:
                    bounty = sum(
                        each.points for each in ours if each.kind == "sink" and answers_to(ship, each)
                    )
                    lead += harm * (ship.points + bounty)
        return lead + self._progress(state, seat) - self._peril(state, seat, ours)

    def _stake(self, ship: Ship, objectives: Sequence[Objective]) -> int:
        """What rides on a ship that objectives name. The enemy is taken to be offered as much for her."""
        named = (each for each in objectives if each.area and slug(each.ship) == ship.key)
        return sum(each.points * each.times for each in named)

    def _peril(self, state: State, seat: str, objectives: Sequence[Objective]) -> float:
        """What is still to be feared, after a trial, from warships near a ship that objectives name."""
        world, peril, reach = self.world, 0.0, _PERIL_HOURS * self.world.house.fastest
        enemies = [each for each in forces_at_sea(state).values() if not world.friendly(seat, each.commander)]
        for force in state.commands[seat].forces.values():
            stake = sum(self._stake(ship, objectives) for ship in force.ships)
            for enemy in enemies if stake and not force.fixed else ():
                miles = world.surface.miles(
                    *(position(world.surface, each, state.minute) for each in (force, enemy))
                )
                weight = sum(ship.size for ship in enemy.ships if ship.role.guns) / world.house.large_size
                peril += _PERIL * stake * weight * max(0, 1 - miles / reach)
        return peril

    def _progress(self, state: State, seat: str) -> float:
        """Part of a stay, less the hours gone and the hours to go, through the open objectives in turn."""
        world, worth = self.world, 0.0
        for force in state.commands[seat].forces.values():
            goals = [
                (index, each)
                for index, each in enumerate(state.objectives)
                if each.ship and each.area and force.top_speed and qualifies(world, force, each)
            ]
            at, hours = position(world.surface, force, state.minute), state.minute / 60
            for index, goal in sorted(goals, key=lambda each: each[1].kind == "reach"):
                if state.scored[index] < goal.times:
                    area = slug(goal.area)
                    miles = world.surface.miles(at, world.centres[area]) - world.areas[area].radius
                    at, hours = world.centres[area], hours + max(0, miles) / world.house.fastest
                    worth += goal.points * state.stayed[index] / (60 * goal.hours)
            worth -= _AN_HOUR * hours * max((goal.points for _, goal in goals), default=0)
        return worth
