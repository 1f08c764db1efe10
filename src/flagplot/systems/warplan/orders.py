"""The orders that the forms return. Groups, air groups and troops are named by their keys."""

from typing import Literal

from msgspec import Struct

Weapon = Literal["guns", "aircraft", "torpedoes"]


class Move(Struct, frozen=True):
    groups: list[str]
    course: list[str]
    raid: bool
    troops: list[str]


class Attack(Struct, frozen=True):
    fleet: str
    target: str
    weapon: Weapon


class Bombard(Struct, frozen=True):
    fleet: str
    airfield: str


class Night(Struct, frozen=True):
    """A night mission with no attack is a supply run, which may land `troops` too."""

    move: Move
    attack: Attack | Bombard | None
    troops: tuple[str, ...] = ()


class Ship(Struct, frozen=True):
    """Troops sail in transports, with no warships."""

    troops: list[str]
    course: list[str]
    raid: bool


class Patrol(Struct, frozen=True):
    groups: list[str]
    station: str


class Mode(Struct, frozen=True):
    fleet: str
    raid: bool


class Refuel(Struct, frozen=True):
    fleet: str
    country: str


class Strike(Struct, frozen=True):
    wing: str
    target: str


class Rebase(Struct, frozen=True):
    wing: str
    airfield: str


class Invade(Struct, frozen=True):
    fleet: str
    beach: str


class March(Struct, frozen=True):
    troops: str
    to: str


class Escort(Struct, frozen=True):
    lane: str
    escorts: int


class Build(Struct, frozen=True):
    country: str
    ware: str
    port: str


class Programme(Struct, frozen=True):
    country: str
    keep: dict[str, int]


class Study(Struct, frozen=True):
    """With no project, a country stops its research."""

    country: str
    project: str


class End(Struct, frozen=True):
    """Unless something needs the side sooner, it next gives orders in so many turns.

    With `follow`, its escorts follow the attacks until then.
    """

    turns: int = 1
    follow: bool = False


_AtSea = Move | Ship | Patrol | Mode | Refuel | Attack | Bombard | Night | Invade
Order = _AtSea | Strike | Rebase | March | Escort | Build | Programme | Study | End
