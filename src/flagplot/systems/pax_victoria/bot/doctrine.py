"""What sets one bot's play apart from another's."""

from typing import Literal

from msgspec import Struct


class Doctrine(Struct, frozen=True):
    """The defaults are the standard bot's. Weights are in about the same coin as a point of score."""

    # What the steps lost in an attack weigh, against those that the enemy loses.
    thrift: float = 0.9
    # What counts against an attack for each unit that it has short of three.
    massing: float = 0.5
    # What the fall of a city is worth.
    city: float = 12.0
    # What it is worth to a unit to be a hex nearer the city that is wanted, and a hex nearer the enemy.
    haste: float = 0.9
    closing: float = 0.4
    # Whether the navy's first care is its trade, and how many Merships and naval HQs it builds up to.
    commerce: bool = False
    merchants: int = 0
    bases: int = 0
    # Whether it goes to war at once, and with every nation whose Fleets it can beat.
    warlike: bool = False
    # Whether the army makes for the second most promising city.
    feint: bool = False
    # Whether the last turn's attacks count only points and cities.
    last_push: bool = False
    # Where the battle fleet works towards. "usual" follows the objectives and the balance of the navies.
    sea: Literal["usual", "crown", "coast", "home"] = "usual"
