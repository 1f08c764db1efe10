"""The standard bot. It works down a list of duties, and gives the first order that the form accepts."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from flagplot.kernel import Sheet
from flagplot.systems.warplan.bot import admiralty, fighting, landing, raiding, reinforcing, stations
from flagplot.systems.warplan.bot.doctrine import STANDARD, Doctrine
from flagplot.systems.warplan.bot.plot import Drafts, Plot
from flagplot.systems.warplan.theatre import Theatre

Duty = Callable[[Plot], Drafts]
# What yields the orders for each duty, and why they are given.
Duties = Mapping[Duty, str]

# Every order that these give uses something up, or leaves nothing more to ask for, so a turn always ends.
# The list is gone through afresh for each order, so the duties that are quickest to judge come first.
DUTIES: Duties = {
    fighting.air_strikes: "These aircraft should do more harm than they take.",
    fighting.attacks: "An enemy is in range, and the fight should pay.",
    landing.landings: "The troops aboard have a fair chance of taking a starred port.",
    reinforcing.passages: "The troops aboard are wanted at the front.",
    admiralty.escorts: "Escorts should guard the lanes last attacked, or else the busiest. "
    "Those taken off one lane are given to another by the next order.",
    admiralty.research: "Research should never stand idle.",
    admiralty.building: "Unspent production wins nothing, and this will be ready in time to be used.",
    reinforcing.express: "By night, troops can land whole under the enemy's aircraft.",
    landing.marches: "These troops should take a port, or else shelter in one.",
    fighting.night_raids: "By night these ships can attack and be safe from aircraft.",
    fighting.hunts: "One point brings these ships within range, and the other is left to attack with.",
    fighting.bombardments: "Guns can destroy those aircraft on the ground.",
    fighting.submarine_hunts: "Submarines are weak against patrol groups inshore.",
    landing.expeditions: "A starred port can be taken, once troops and ships are together.",
    reinforcing.reinforcements: "The front can feed more troops.",
    reinforcing.supply_runs: "Those troops are going short of supply.",
    stations.returns: "These ships are damaged, short of supply or doing nothing where they are.",
    raiding.patrols: "That station is on a busy lane, and looks lightly guarded.",
    raiding.sweeps: "An enemy lane is within a move, and clear of its aircraft.",
    fighting.hiding: "Submarines in raid mode are harder to find.",
    stations.air_cover: "Submarines have been met where a carrier could watch them.",
    stations.bases: "That port commands more of what matters.",
    stations.airfields: "From that airfield these aircraft cover more of what matters.",
    admiralty.running: "Every fleet at sea has its standing orders.",
}


class Admiral:
    def __init__(self, theatre: Theatre, doctrine: Doctrine = STANDARD, duties: Duties = DUTIES) -> None:
        self.theatre, self.doctrine, self.duties = theatre, doctrine, duties

    def play(self, sheet: Sheet[Any], rng: Random) -> None:
        self.order(sheet, rng)

    def order(self, sheet: Sheet[Any], rng: Random) -> str:
        """Give an order, and say why. With nothing to do it gives none, and the default ends the turn."""
        plot = Plot(self.theatre, sheet.view, self.doctrine, rng)
        for duty, why in self.duties.items():
            for draft in duty(plot):
                if sheet.offer(draft):
                    return why
        return "Nothing more is worth doing this turn."
