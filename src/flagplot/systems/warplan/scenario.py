"""What a WarPlan scenario holds: the map, the countries, their forces and their convoy lanes."""

import datetime
from typing import Annotated

from msgspec import Meta, field

from flagplot.kernel import Scenario, Section, house
from flagplot.systems.warplan.house import House
from flagplot.systems.warplan.limits import LARGEST_PORT

LARGEST_HEX, LONGEST_SIDE = 500, 999

Name = Annotated[str, Meta(min_length=1, max_length=60)]
PortSize = Annotated[int, Meta(ge=1, le=LARGEST_PORT)]
MilesAHex = Annotated[int, house("WP1", "Statute miles across a hex", ge=1, le=LARGEST_HEX)]
Turn = Annotated[int, Meta(ge=1, le=1000)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Amount = Annotated[int, Meta(ge=0, le=100_000)]


class Site(Section, frozen=True):
    name: Name
    hex: str


class Port(Site, frozen=True):
    size: PortSize


class Map(Section, frozen=True):
    miles_a_hex: MilesAHex
    terrain: list[str]
    ports: list[Port]
    airfields: list[Site] = field(default_factory=list)
    seas: list[Site] = field(default_factory=list)
    isthmuses: list[str] = field(default_factory=list)
    sounds: list[str] = field(default_factory=list)


class Drawing(Section, frozen=True):
    """The coast as the eye sees it, in chart units. Without one, the land is drawn as hexes.

    `rose` is where the compass rose goes, and the degrees that north leans there. `mostly_land` lists the
    coast hexes to tint as territory.
    """

    credit: str = ""
    rose: tuple[int, int, int] | None = None
    mostly_land: list[str] = field(default_factory=list)
    land: list[list[tuple[int, int]]] = field(default_factory=list)
    graticule: list[list[tuple[int, int]]] = field(default_factory=list)


class Country(Section, frozen=True):
    """A country with no `side` is neutral. Home ports build, and need no supply by sea.

    `builds` limits what it can build, and `knows` is the research that it starts with. It `needs` so many
    merchant points to arrive each turn, and lives on its `reserves` when fewer do.
    """

    name: Name
    adjective: Name
    side: str = ""
    minor: bool = False
    home_ports: list[str] = field(default_factory=list)
    overseas_ports: list[str] = field(default_factory=list)
    income: Amount = 0
    production: Amount = 0
    shipyards: Amount = 0
    escorts: Amount = 0
    merchants: Amount = 0
    transports: Amount = 0
    landing_craft: Amount = 0
    oilers: Amount = 0
    builds: list[str] = field(default_factory=list)
    knows: list[str] = field(default_factory=list)
    needs: Amount = 0
    reserves: Amount = 0


class StartingGroup(Section, frozen=True):
    name: Name
    country: str
    kind: str
    port: str
    arrives: Turn = 1


class StartingWing(Section, frozen=True):
    """With no `range`, it has the house's."""

    name: Name
    country: str
    airfield: str
    arrives: Turn = 1
    range: Annotated[int, Meta(ge=0, le=100)] = 0


class StartingTroops(Section, frozen=True):
    name: Name
    country: str
    strength: Annotated[int, Meta(ge=1, le=100)]
    port: str
    arrives: Turn = 1


class Lane(Section, frozen=True):
    """`through` names ports, seas or hexes. What a lane `feeds` carries its cargo onward.

    It can take no escorts until its country has done the research named in `escorted_after`.
    """

    name: Name
    country: str
    through: Annotated[list[str], Meta(min_length=2, max_length=30)]
    merchants: Annotated[int, Meta(ge=0, le=1000)]
    escorts: Amount = 0
    feeds: str = ""
    opens: Turn = 1
    escorted_after: str = ""


class Objective(Section, frozen=True):
    port: str
    points: Amount


class Cession(Section, frozen=True):
    """Ports that the war on land hands over at the start of a turn, unless they have been captured."""

    turn: Annotated[int, Meta(ge=2)]
    ports: list[str]
    to: str
    news: str


class Event(Section, frozen=True):
    """News that adds, from the start of a turn, to what a country has and needs."""

    turn: Annotated[int, Meta(ge=2)]
    country: str
    news: str
    income: Amount = 0
    shipyards: Amount = 0
    needs: Amount = 0
    escorts: Amount = 0
    merchants: Amount = 0


class Research(Section, frozen=True):
    """WP3.2: a project, which takes `cost` a turn. It can begin once it `opens`, and `after` another.

    It `unlocks` something to build, or adds to a country's `Advances`.
    """

    name: Name
    country: str
    cost: Amount
    turns: Turn
    opens: Turn = 1
    after: str = ""
    unlocks: str = ""
    find: Percent = 0
    hit: Percent = 0
    stealth: Percent = 0
    evasion: Percent = 0
    guard: Percent = 0
    escort_hit: Percent = 0
    air_hit: Percent = 0
    air_range: Annotated[int, Meta(ge=0, le=24)] = 0


class WarPlanScenario(Scenario, frozen=True):
    begins: datetime.date
    sides: Annotated[list[Name], Meta(min_length=2, max_length=2)]
    moves_first: str
    map: Map
    countries: list[Country]
    groups: list[StartingGroup]
    house: House
    air_groups: list[StartingWing] = field(default_factory=list)
    troops: list[StartingTroops] = field(default_factory=list)
    lanes: list[Lane] = field(default_factory=list)
    objectives: list[Objective] = field(default_factory=list)
    cessions: list[Cession] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    research: list[Research] = field(default_factory=list)
    drawing: Drawing = Drawing()
