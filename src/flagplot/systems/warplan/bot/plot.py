"""The bot's appreciation of its view: which ships are fit, where the enemy is, and how to get somewhere."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from random import Random

from flagplot.kernel import Draft
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.bot.doctrine import Doctrine
from flagplot.systems.warplan.bot.estimates import gain
from flagplot.systems.warplan.combat.fire import Force
from flagplot.systems.warplan.forms.previews import presumed
from flagplot.systems.warplan.forms.sailing import unspent
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.house import ROLES
from flagplot.systems.warplan.limits import MOST_AT_SEA, MOST_CARRIERS
from flagplot.systems.warplan.orders import Weapon
from flagplot.systems.warplan.play.patrols import fit
from flagplot.systems.warplan.play.sailing import steaming
from flagplot.systems.warplan.state import Group, View
from flagplot.systems.warplan.theatre import Theatre

Drafts = Iterator[Draft]
_STATION_SPACING = 3


@lru_cache(maxsize=8)
def waypoints(theatre: Theatre) -> dict[str, list[str]]:
    """The few hexes along each lane that the bot considers."""
    ports = theatre.atlas.ports
    return {
        key: [at for at in track[1::_STATION_SPACING] if at not in ports]
        for key, track in theatre.tracks.items()
    }


@lru_cache(maxsize=4096)
def places_in_range(theatre: Theatre, base: str, reach: int) -> frozenset[str]:
    """The waypoints and objectives that aircraft reach from a hex."""
    places = chain(theatre.objectives, *waypoints(theatre).values())
    return frozenset([at for at in places if apart(base, at) <= reach])


class Plot(Staff):
    """`quarry` has the hexes of this turn's contacts, and `carrying` the groups with troops aboard.

    A duty that wants a fleet to wait where it is sets `held` to its hex, for the duties after it.
    """

    held = ""

    def __init__(self, theatre: Theatre, view: View, doctrine: Doctrine, rng: Random) -> None:
        super().__init__(theatre, view)
        self.doctrine, self.rng, self.turns_left = doctrine, rng, self.house.turns - self.turn
        self.ports, self.move_range = self.control.ports[self.side], self.house.scale.move
        scale = self.house.scale
        self.longest_range = max(self.house.combat.carrier_range, scale.torpedo_range, scale.gun_range)
        self.quarry = tuple([at for at, contact in view.contacts.items() if contact.phase == view.phase])
        self._presumed: dict[str, Force] = {}
        self.in_port: dict[str, list[Group]] = {}
        self.afloat: dict[str, list[Group]] = {}
        for at, fleet in self.fleets.items():
            (self.in_port if at in self.atlas.ports else self.afloat)[at] = fleet
        self.carrying = [troops.aboard for troops in view.troops.values() if troops.aboard]

    def in_being(self) -> bool:
        """Whether the side's squadrons should keep to port, having no lane to guard and no port to take."""
        return not self.theatre.objectives and not self.theatre.lanes_of(self.side)

    def fit(self, group: Group) -> bool:
        return fit(self.house, group)

    def ships(self, fleet: Iterable[Group], points: int) -> list[Group]:
        """The strongest surface force that can sail from among some groups, less those on patrol."""
        able = [
            group
            for group in fleet
            if group.points >= points
            and group.kind not in ("submarine", "transport")
            and not group.station
            and fit(self.house, group)
        ]
        if len(able) < 2:
            return able
        able.sort(key=lambda group: ROLES.index(group.kind))
        carriers = sum(group.kind == "carrier" for group in able)
        return able[max(0, carriers - MOST_CARRIERS) :][:MOST_AT_SEA]

    def submarines(self, fleet: Iterable[Group], points: int) -> list[Group]:
        able = [
            group
            for group in fleet
            if group.kind == "submarine" and group.points >= points and fit(self.house, group)
        ]
        return able[:MOST_AT_SEA]

    def laden(self, fleet: Sequence[Group]) -> bool:
        return bool(self.carrying) and any(group.key in self.carrying for group in fleet)

    def gain(self, weapon: Weapon, force: Force, target: str) -> float:
        if target not in self._presumed:
            self._presumed[target] = presumed(self, self.view.contacts[target])
        port = self.atlas.ports.get(target)
        return gain(self.theatre, weapon, force, self._presumed[target], port.size if port else 0)

    def free(self, at: str) -> bool:
        """Whether a hex is at sea, with no fleet known to be in it."""
        return not (at in self.atlas.ports or at in self.fleets or at in self.quarry)

    def move(self, movers: Sequence[Group], to: str, mode: str = "", troops: Sequence[str] = ()) -> Draft:
        """The form asks for a mode only where there is a choice."""
        start, ports = movers[0].hex, self.atlas.ports
        draft: Draft = {"order": "move", "fleet": start, "groups": [group.key for group in movers], "to": to}
        if mode and to not in ports and (start in ports or unspent(movers)):
            draft["mode"] = mode
        return draft | {"troops": list(troops)} if troops else draft

    def stops(self, movers: Sequence[Group], goal: str) -> list[str]:
        """Where one move toward a goal might end, the furthest first."""
        reach = self.reach(movers)
        if goal in reach:
            return [goal]
        # Troops go ashore in any friendly port that they stop in.
        way = self.atlas.way(movers[0].hex, goal, steaming(self.house, movers))
        return list(islice((at for at in reversed(way) if at in reach and self.free(at)), 3))

    def toward(
        self, movers: Sequence[Group], goal: str, mode: str = "", troops: Sequence[str] = ()
    ) -> Drafts:
        for at in self.stops(movers, goal):
            yield self.move(movers, at, mode, troops)
