"""An empty sea on the real map, and the means to put just what a test needs on it."""

from functools import cache

import pytest

from flagplot.files import load_scenario
from flagplot.kernel import Refusal, slug
from flagplot.systems.warplan.play.search import plot
from flagplot.systems.warplan.play.yards import commission
from flagplot.systems.warplan.state import FULL, fleet_at
from flagplot.testing.trial import Trial

ATLANTIC, MEDITERRANEAN = "warplan-1939", "warplan-mediterranean"
WHOLE_WAR, BLACK_MAY, SOLOMONS = "warplan-atlantic", "warplan-black-may", "warplan-solomons"
# Hexes of the 1939 map, far from any land or lane. A column runs south, so OCEAN + n is n hexes away.
OCEAN_COLUMN, OCEAN_ROW = "BR", 62


def ocean(south=0):
    return f"{OCEAN_COLUMN}{OCEAN_ROW + south}"


@cache
def system(name=ATLANTIC):
    return load_scenario(name, {})


def theatre():
    return system().theatre


def house():
    return system().scenario.house


def where(place):
    return theatre().atlas.named.get(place, place)


def off(port, hexes=1):
    """An all-sea hex if there is one, else any but a port, just so far by sea from a port."""
    atlas = theatre().atlas
    ring = [at for at, steps in atlas.reach(where(port), hexes).items() if steps == hexes]
    return min((at for at in ring if at not in atlas.ports), key=lambda at: atlas.terrain[at] != ".")


class Stage(Trial):
    """The Axis is to move. Searches find nothing, and attacks find their targets, unless a test says so."""

    def __init__(self, name=ATLANTIC):
        super().__init__(system(name) if isinstance(name, str) else name)
        self.theatre = self.system.theatre
        self.state.groups, self.state.wings, self.state.troops = {}, {}, {}
        self.state.contacts = {"axis": {}, "allies": {}}
        for country, craft in (("Britain", 4), ("Germany", 6), ("Italy", 4)) if name == ATLANTIC else ():
            self.state.economies[country].pools["landing-craft"] = craft
        self.fix("Search", 100)
        self.fix("Found", 1)

    def put(self, name, kind, place, country="Germany", **figures):
        commission(
            self.theatre,
            self.state,
            country,
            kind,
            name,
            self.where(place),
            figures.pop("full", 4) if kind == "troops" else 0,
        )
        unit = {"air": self.state.wings, "troops": self.state.troops}.get(kind, self.state.groups)[slug(name)]
        for figure, value in figures.items():
            setattr(unit, figure, value)
        return unit

    def where(self, place):
        return self.theatre.atlas.named.get(place, place)

    def enemy(self, name, kind, place, seen=FULL, country="Britain", **figures):
        """An Allied unit, on the Axis chart unless `seen` is 0."""
        unit = self.put(name, kind, place, country, **figures)
        if seen and kind not in ("air", "troops"):
            plot(self.theatre, self.state, "axis", unit.hex, fleet_at(self.state, unit.hex), seen)
        return unit

    def do(self, *orders):
        for order in orders:
            self.order(self.requests[0].seat, order)

    def next_turn(self):
        self.do("end", "end")

    def refusal(self, order):
        with pytest.raises(Refusal) as refused:
            self.do(order)
        return str(refused.value)

    def shown(self, **draft):
        """What the form shows for a draft."""
        return self.sheet(self.requests[0].seat).step(draft).shown

    def pool(self, country, pool):
        return self.state.economies[country].pools[pool]

    def draws(self, purpose="Battle"):
        return [roll.call.name for roll in self.rolls(purpose)]
