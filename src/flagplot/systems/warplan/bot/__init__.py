"""The standard bot. It works down a list of duties, and gives the first order that the form accepts."""

from random import Random
from typing import Any

from flagplot.kernel import Sheet
from flagplot.systems.warplan.bot import admiralty, fighting, landing, raiding, reinforcing, stations
from flagplot.systems.warplan.bot.doctrine import STANDARD, Doctrine
from flagplot.systems.warplan.bot.plot import Plot
from flagplot.systems.warplan.theatre import Theatre

# Every order that these give uses something up, or leaves nothing more to ask for, so a turn always ends.
# The list is gone through afresh for each order, so the duties that are quickest to judge come first.
_DUTIES = (
    fighting.air_strikes,
    fighting.attacks,
    landing.landings,
    reinforcing.passages,
    admiralty.escorts,
    admiralty.research,
    admiralty.building,
    reinforcing.express,
    landing.marches,
    fighting.night_raids,
    fighting.hunts,
    fighting.bombardments,
    fighting.submarine_hunts,
    landing.expeditions,
    reinforcing.reinforcements,
    reinforcing.supply_runs,
    stations.returns,
    raiding.patrols,
    raiding.sweeps,
    fighting.hiding,
    stations.air_cover,
    stations.bases,
    stations.airfields,
    admiralty.running,
)


class Admiral:
    def __init__(self, theatre: Theatre, doctrine: Doctrine = STANDARD) -> None:
        self.theatre, self.doctrine = theatre, doctrine

    def play(self, sheet: Sheet[Any], rng: Random) -> None:
        """With nothing left to do it gives no order, and the default ends the turn."""
        plot = Plot(self.theatre, sheet.view, self.doctrine, rng)
        for duty in _DUTIES:
            for draft in duty(plot):
                if sheet.offer(draft):
                    return
