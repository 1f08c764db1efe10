"""A whole war that fits one side's view: the enemy's ships are dealt out to where they may be."""

from collections import Counter
from random import Random

from flagplot.kernel import slug
from flagplot.systems.war_1898.bot.intelligence import Contact, Intelligence
from flagplot.systems.war_1898.play.neutrals import events_of
from flagplot.systems.war_1898.play.score import sinking
from flagplot.systems.war_1898.play.tasks import task_barrier
from flagplot.systems.war_1898.scenario import ENEMY, SIDES, SPAIN, US, Force, Power
from flagplot.systems.war_1898.state import Command, Fleet, Leaning, Record, Ship, State, Task
from flagplot.systems.war_1898.view import View
from flagplot.systems.war_1898.words import types_of
from flagplot.systems.war_1898.world import World

_TASKS: dict[str, Task] = {"blockade": "blockade", "bombard": "bombard", "raid": "raid"}
# The chance that a squadron is still held after another day's roll (SA20).
_STILL_HELD = 5 / 6
# The days within which the next convoy is supposed to come, once a blockade may be complete.
_CONVOY_DAYS = 25


def imagine(world: World, view: View, rng: Random) -> State:
    """For a side that is to give its fleets orders."""
    # The enemy is called on the next turn, so that his fleets are soon put to work.
    enemy = Command([], world.house.check_in_days, alarm=view.turn + 1, asked=view.turn)
    landfalls = {
        key: rng.randint(min(max(voyage.earliest, view.turn + 1), voyage.latest), voyage.latest)
        for key, fleet in view.own.fleets.items()
        if (voyage := fleet.voyage) and voyage.ocean
    }
    state = State(
        {side: view.own if side == view.side else enemy for side in SIDES},
        view.record,
        {power.id: _leaning(world, view.record, power) for power in world.scenario.powers},
        {side: landfalls if side == view.side else {} for side in SIDES},
        phase="play",
        turn=view.turn,
        step="rendezvous",
    )
    _Enemy(world, view, enemy, rng).deploy()
    return state


def _leaning(world: World, record: Record, power: Power) -> Leaning:
    """A power that has had the results known to all, and no others."""
    known = {f"open-to-{guest}" for guest in record.opened.get(power.id, ())}
    known |= {event for event, had in (("close", record.closed), ("join", power.id in record.joined)) if had}
    return Leaning(had=sorted(known & events_of(world.scenario, power)))


class _Enemy:
    """`unseen` has the ships of each force that are neither sunk nor placed yet."""

    def __init__(self, world: World, view: View, command: Command, rng: Random) -> None:
        self.world, self.view, self.command, self.rng = world, view, command, rng
        self.side, self.known = ENEMY[view.side], Intelligence(world, view)
        self.unseen: dict[str, list[Ship]] = {}

    def deploy(self) -> None:
        world = self.world
        gone = {line.what for line in self.view.record.score if line.side == self.view.side}
        for force in world.scenario.forces:
            if force.side == self.side and self._has_entered(force):
                self.command.entered.append(force.id)
                ships = (world.launch(*entry, not force.needs_colliers) for entry in world.roster[force.id])
                self.unseen[force.id] = [ship for ship in ships if sinking(ship) not in gone]
                # A ship that two forces list comes with the first (SA19).
                gone.update(map(sinking, self.unseen[force.id]))
        for contact in self.known.contacts:
            self._place(contact)
        for key, left in self.unseen.items():
            if left:
                self._scatter(world.forces[key], left)
        if self.side == US:
            self._await_convoys()

    def _form(self, ships: list[Ship], station: str) -> Fleet:
        name = f"Fleet {len(self.command.fleets) + 1}"
        fleet = self.command.fleets[slug(name)] = Fleet(
            slug(name), name, ships, station, station, task="guard"
        )
        fleet.harbour = station in self.world.access(self.side, ships, self.view.record).ports
        return fleet

    def _has_entered(self, force: Force) -> bool:
        if force.enters == "event":
            powers = self.world.scenario.powers
            return any(each.force == force.id and each.id in self.view.record.joined for each in powers)
        due = self.view.turn > self.world.calendar.reinforcements_from
        return force.enters == "start" or (force.enters == "reinforcement" and due)

    def _place(self, contact: Contact) -> None:
        """Put ships of the types seen where they were seen, from the forces most like them."""
        wanted, ships = Counter(contact.seen.ships), []

        def likeness(force: list[Ship]) -> tuple[int, int]:
            return (wanted & Counter(types_of(force))).total(), -len(force)

        for force in sorted(self.unseen.values(), key=likeness, reverse=True):
            for ship in force[:]:
                if wanted[ship.type]:
                    wanted[ship.type] -= 1
                    force.remove(ship)
                    ships.append(ship)
        if ships:
            fleet, task = self._form(ships, contact.at), _TASKS.get(contact.seen.doing, "guard")
            fleet.harbour &= contact.seen.harbour
            if not task_barrier(self.world, self.view.record, self.side, ships, task, contact.at):
                fleet.task = task

    def _scatter(self, force: Force, ships: list[Ship]) -> None:
        """Unseen ships may still be held. If not, they are at home or in an unwatched port at the front."""
        world, turn, start = self.world, self.view.turn, force.stations[0]
        rolls = max(0, (turn - world.calendar.release_from) // world.house.turns_a_day)
        if force.id in world.freeing and self.rng.random() < _STILL_HELD**rolls:
            self._form(ships, start).held = True
            return
        reach, theatres = world.sea.turns_from(start), {world.stations[start].theatre}
        if force.id in world.freeing or "" in theatres:
            theatres = {
                world.stations[port].theatre for each in world.scenario.targets[:1] for port in each.ports
            }
        ports = [
            port
            for port, owner in world.port_owners.items()
            if owner == self.side
            and world.stations[port].theatre in theatres
            and reach.get(port, turn + 1) <= turn
            and port not in self.known.watched
        ]
        self._form(ships, self.rng.choice(ports or [start]))

    def _await_convoys(self) -> None:
        """SA21: where every port of a target has been seen blockaded, its troops may be coming."""
        world, view, day = self.world, self.view, self.world.house.turns_a_day
        for target in world.scenario.targets if view.side == SPAIN else ():
            landed = sum(view.record.landed.get(beach, 0) for beach in target.beaches)
            seen = all(port in view.own.sightings for port in target.ports)
            if landed or (seen and view.turn > 2 * world.house.blockade_days * day):
                self.command.clocks[target.name] = view.turn
                turn = view.turn
                for convoy in target.convoys:
                    landed -= convoy.transports
                    if landed < 0:
                        turn += self.rng.randint(1, _CONVOY_DAYS * day)
                        self.command.due[convoy.name] = turn
