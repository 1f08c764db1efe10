"""The resolving context, which every rule is handed."""

from functools import cache, cached_property
from itertools import chain, count
from typing import Any

from flagplot.kernel import UMPIRE_ONLY, Audience, Chance, Draw, Table, dice, slug
from flagplot.systems.war_1898.play.fleet_lists import FleetLists
from flagplot.systems.war_1898.scenario import SIDES
from flagplot.systems.war_1898.state import Fleet, News, Ship, State
from flagplot.systems.war_1898.world import Access, World, is_shut_out
from flagplot.toolkit import Context

# The log keeps every report. The brief keeps only the latest.
MOST_NEWS = 60
ALWAYS = "always"
BOTH = tuple(SIDES)
# The priority of all the reports of a battle, which so lead the news in their order.
BATTLE = 4


@cache
def delay(number: int, unit: str, plus: int = 0) -> Draw[int]:
    return Draw("Delay", dice(number, 6), lambda roll: roll + plus, label=lambda time: f"{time} {unit}")


def free_name(name: str, taken: set[str]) -> str:
    """The name, with a number added if a fleet has it already.

    >>> free_name("Sampson", {"sampson", "sampson-2"})
    'Sampson 3'
    """
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return next(each for each in names if slug(each) not in taken)


class War(Context[State]):
    def __init__(self, world: World, state: State, table: Table) -> None:
        super().__init__(state, table)
        self.world = world
        self._access: dict[str, Access] = {}

    @cached_property
    def fleets(self) -> FleetLists:
        """Its lists stay as they are while fleets come and go, so a rule can finish its pass over one."""
        return FleetLists(self.world, self.state, self.access)

    def clear_caches(self) -> None:
        """Call this when a ship has come or gone, or a neutral has opened or closed its ports."""
        vars(self).pop("fleets", None)
        self._access = {}

    @cached_property
    def repairing(self) -> set[str]:
        """The sides that have named a ship for repair, which only an order can do."""
        return {side for side, fleet in self.fleets.all for ship in fleet.ships if ship.mending}

    def access(self, side: str, fleet: Fleet) -> Access:
        record = self.state.record
        key = "shut out" if record.closed and is_shut_out(side, fleet.ships, record) else side
        if key not in self._access:
            self._access[key] = self.world.access(side, fleet.ships, record)
        return self._access[key]

    def at_friendly_port(self, side: str, fleet: Fleet) -> bool:
        """SA6.4: whether a fleet's station is a port that would let it in."""
        return fleet.at in self.access(side, fleet).ports

    def tell(
        self, to: str | Audience, text: str, rule: str = "", *at: str, wake: str = "", **details: Any
    ) -> None:
        """SA6.11: report to sides, add it to their briefs, and call those who asked for `wake`."""
        if self.table.recording:
            # The reason for a call leads the news. Whether the enemy is called too is a secret.
            if isinstance(to, str) and (wake == ALWAYS or wake in self.state.commands[to].wakes):
                details.setdefault("priority", 1)
            super().tell(to, text, rule, *at, **details)
        for side in (to,) if isinstance(to, str) else to:
            command = self.state.commands[side]
            command.news.append(News(self.state.turn, text, rule))
            del command.news[:-MOST_NEWS]
            if wake == ALWAYS or wake in command.wakes:
                command.reasons.append(text)

    def mention(self, side: str, text: str, rule: str, *at: str, wake: str = "") -> None:
        """Report something routine, which is folded away in the news unless it calls the side."""
        calls = wake in self.state.commands[side].wakes
        self.tell(side, text, rule, *at, wake=wake, about=() if calls else UMPIRE_ONLY)

    def own_dice(self, side: str, purpose: str, actor: str) -> Chance:
        """Dice that a side reads when it is next called. Asking it to roll them would tell it the date."""
        return self.table.dice(purpose, f"{actor} ({SIDES[side]})", audience=(side,), side=side)

    def secret_dice(self, side: str, purpose: str, actor: str) -> Chance:
        return self.table.dice(purpose, f"{actor} ({SIDES[side]})", audience=UMPIRE_ONLY, side=side)

    def form_fleet(self, side: str, name: str, ships: list[Ship], station: str) -> Fleet:
        """SA6.5: a new fleet. One with no guns evades."""
        fleets = self.state.commands[side].fleets
        name = free_name(name, set(fleets))
        fleet = fleets[slug(name)] = Fleet(slug(name), name, ships, station, station)
        self.clear_caches()
        fleet.harbour = self.at_friendly_port(side, fleet)
        if not self.world.armed(ships):
            fleet.stance = "evade"
        return fleet

    def remove(self, side: str, fleet: Fleet, ships: list[Ship]) -> None:
        """Take ships out of a fleet, and the fleet out of play if none is left."""
        gone = {ship.key for ship in ships}
        fleet.ships = [ship for ship in fleet.ships if ship.key not in gone]
        if ships:
            self.clear_caches()
        if not fleet.ships:
            del self.state.commands[side].fleets[fleet.id]
            self.state.landfalls[side].pop(fleet.id, None)
