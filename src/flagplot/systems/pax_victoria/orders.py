"""Orders as the forms return them. Units and ships are named by their full ids."""

from msgspec import Struct

from flagplot.systems.pax_victoria.state import Treaty, Work


class Strategy(Struct, frozen=True):
    """`cities` has the hex of each new city, and `railways` the hexes of each new line."""

    picks: dict[str, int]
    objectives: list[str]
    zones: list[str]
    cities: list[str] = []
    railways: list[list[str]] = []


class Move(Struct, frozen=True):
    """`by` is march, rail or sea. Cavalry that marches two hexes passes `through` the first."""

    unit: str
    to: str
    by: str
    through: str = ""


class Attack(Struct, frozen=True):
    """`landing` lists those of the units that come by sea."""

    hex: str
    units: list[str]
    landing: list[str]


class Sail(Struct, frozen=True):
    """`mission` is patrol, battle, raid or hunt. An empty `target` is whichever enemy is there.

    `company` sails with the ship. Those of its kind share its mission, and the others patrol.
    """

    ship: str
    to: str
    mission: str = "patrol"
    target: str = ""
    company: tuple[str, ...] = ()


class Cancel(Struct, frozen=True):
    work: Work


class Declare(Struct, frozen=True):
    stance: str
    nation: str


class Sign(Struct, frozen=True):
    """Proposes a treaty, or signs one already proposed."""

    treaty: Treaty


class Sell(Struct, frozen=True):
    cards: list[str]


class Give(Struct, frozen=True):
    card: str
    to: str


class Prefer(Struct, frozen=True):
    topic: str
    choice: str
