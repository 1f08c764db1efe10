"""The state of a war, and what one seat knows of it. Ports and airfields are keyed by their hexes."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from flagplot.systems.warplan.house import Kind
from flagplot.systems.warplan.limits import AIR_STRENGTH, OPERATION_POINTS

# WP9's grades of contact.
NOTHING, SOMETHING, ROUGH, FULL = range(4)


class Group(Struct):
    """WP2. `night` is the port that a night mission will return to, and `station` the hex that it patrols.

    `model` names its kind, if that is one of the scenario's own.
    """

    key: str
    name: str
    country: str
    side: str
    kind: Kind
    hex: str
    strength: int
    air: int = 0
    points: int = OPERATION_POINTS
    supply: int = 0
    raid: bool = False
    night: str = ""
    model: str = ""
    station: str = ""


class Wing(Struct):
    """A land-based air group. With no `range`, it has the house's."""

    key: str
    name: str
    country: str
    side: str
    hex: str
    air: int = AIR_STRENGTH
    ready: bool = True
    range: int = 0


class Troops(Struct):
    """A land unit. At sea it has no hex, and is `aboard` the transports that sail with a group."""

    key: str
    name: str
    country: str
    side: str
    hex: str
    strength: int
    full: int
    rations: int
    ready: bool = True
    aboard: str = ""


class Sighting(Struct, frozen=True):
    name: str
    kind: Kind
    strength: int
    air: int
    model: str = ""


class Contact(Struct, frozen=True):
    """WP9. A rough contact adds its `size`, `about` how many groups that is, and `submarines`.

    A full one adds `groups`.
    """

    grade: int
    phase: int
    size: str = ""
    about: int = 0
    submarines: bool = False
    groups: list[Sighting] = []

    @property
    def when(self) -> int:
        return self.phase


class Work(Struct, frozen=True):
    """Something being built, or oilers on their way home. `standing` work is a programme's."""

    ware: str
    amount: int
    turn: int
    yards: int = 0
    port: str = ""
    standing: bool = False


class Economy(Struct):
    """`known` is the research done, and `progress` the turns paid for of the rest.

    `programme` is how many orders of each thing to keep in the yards.
    """

    production: int
    pools: dict[str, int]
    works: list[Work] = []
    raised: dict[str, int] = {}
    known: list[str] = []
    project: str = ""
    progress: dict[str, int] = {}
    programme: dict[str, int] = {}


class Traffic(Struct):
    """A lane's escorts and what it last carried, which only its owner knows."""

    escorts: int
    carried: int = 0


class Toll(Struct, frozen=True):
    """What both sides know of a lane: its losses, the last attack's `turn`, and the `cover` that it met."""

    last: int = 0
    total: int = 0
    cover: int = 0
    turn: int = 0


class State(Struct):
    """`phase` counts half turns from 0. `encounters` counts the times that the two sides have met.

    `starved` is a country whose reserves have run out. A side that is `running` takes its next turn on the
    one given, or as soon as it has `calls`: reasons that it is needed. Meanwhile its escorts may be
    `following` the attacks.
    """

    phase: int
    groups: dict[str, Group]
    wings: dict[str, Wing]
    troops: dict[str, Troops]
    holders: dict[str, str]
    stockpiles: dict[str, int]
    economies: dict[str, Economy]
    traffic: dict[str, Traffic]
    tolls: dict[str, Toll]
    contacts: dict[str, dict[str, Contact]]
    sinkings: dict[str, int]
    encounters: int = 0
    reserves: dict[str, int] = {}
    delivered: dict[str, int] = {}
    starved: str = ""
    running: dict[str, int] = {}
    calls: dict[str, list[str]] = {}
    following: list[str] = []


class Landmark(Struct, frozen=True):
    """Troops ashore or an air group, as anyone can see them."""

    name: str
    side: str
    arm: Literal["troops", "air"]
    hex: str
    strength: int
    range: int = 0


class View(Struct):
    """A side's own forces, with `contacts` and `landmarks` for the enemy's.

    The umpire has no `side`, and reads each side's contacts in `intelligence`.
    """

    side: str
    phase: int
    groups: dict[str, Group]
    wings: dict[str, Wing]
    troops: dict[str, Troops]
    holders: dict[str, str]
    stockpiles: dict[str, int]
    economies: dict[str, Economy]
    traffic: dict[str, Traffic]
    tolls: dict[str, Toll]
    contacts: dict[str, Contact]
    sinkings: dict[str, int]
    landmarks: list[Landmark]
    intelligence: dict[str, dict[str, Contact]]
    reserves: dict[str, int] = {}
    delivered: dict[str, int] = {}
    starved: str = ""
    running: int = 0
    calls: list[str] = []


# Rules that read only a side's own forces and public facts serve play and the forms alike.
Known = State | View


def turn_of(known: Known) -> int:
    return known.phase // 2 + 1


def fleets(groups: Iterable[Group]) -> dict[str, list[Group]]:
    """WP5: groups by hex, which is to say by fleet."""
    found: dict[str, list[Group]] = {}
    for group in groups:
        found.setdefault(group.hex, []).append(group)
    return found


def fleet_at(known: Known, at: str) -> list[Group]:
    return [group for group in known.groups.values() if group.hex == at]


def submerged(fleet: Iterable[Group]) -> bool:
    for group in fleet:  # noqa: SIM110 (a generator would treble the time)
        if group.kind != "submarine":
            return False
    return True


def passengers(known: Known, fleet: Iterable[Group]) -> list[Troops]:
    if not (afloat := [troops for troops in known.troops.values() if troops.aboard]):
        return afloat
    keys = {group.key for group in fleet}
    return [troops for troops in afloat if troops.aboard in keys]


def troops_at(known: Known, at: str) -> list[Troops]:
    return [troops for troops in known.troops.values() if troops.hex == at]


def spare_transports(known: Known, country: str) -> int:
    """WP19: each strength of troops at sea takes up a transport point."""
    afloat = sum(each.strength for each in known.troops.values() if each.aboard and each.country == country)
    return known.economies[country].pools["transports"] - afloat


def strength_by_country(units: Iterable[Troops]) -> dict[str, int]:
    strengths: dict[str, int] = {}
    for troops in units:
        strengths[troops.country] = strengths.get(troops.country, 0) + troops.strength
    return strengths
