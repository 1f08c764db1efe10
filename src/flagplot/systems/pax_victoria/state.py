"""The state of a game."""

from functools import lru_cache
from typing import get_args

from msgspec import Struct, field

from flagplot.systems.pax_victoria.scenario import ShipKind

_INITIALS = {"hq": "HQ", "naval-hq": "Naval HQ"}
SHIPS: tuple[str, ...] = get_args(ShipKind)

# What each role on land and each kind of ship is for.
USES = {
    "infantry": "attacks the next hex",
    "cavalry": "attacks the next hex, and rides through gaps",
    "artillery": "supports attacks from a distance, and then flips",
    "hq": "carries supply and rail moves beyond the railway",
    "fortress": "shelters a garrison, and supports attacks for nothing",
    "fleet": "fights Fleets for control of a zone",
    "mership": "a merchant ship, which earns trade cards in markets and off foreign ports",
    "naval-hq": "lets your ships sail on through its zone",
    "cruiser": "hunts Raiders",
    "raider": "raids Merships",
}

# PG3.5: each standing preference, with its choices. The first is the default.
PREFERENCES = {
    "flips": {
        "cheapest": "Flip the weakest full units",
        "strongest": "Flip the strongest full units",
        "half-first": "Give up half units first",
    },
    "retreat": {"homeward": "Retreat towards supply and a city", "away": "Retreat away from the enemy"},
    "advance": {
        "supplied": "Advance into cities, and where there is supply",
        "always": "Advance into every gap",
        "cities": "Advance into cities only",
        "never": "Stand fast",
    },
    "exploit": {
        "cities": "Cavalry rides on only into a city",
        "always": "Cavalry always rides on",
        "never": "Cavalry never rides on",
    },
    "expel": {
        "enemies": "Expel enemies' ships",
        "strangers": "Expel all but allies' ships",
        "nobody": "Expel nobody",
    },
    "repair": {"always": "Repair Fleets in port", "never": "Leave Fleets unrepaired"},
}


@lru_cache(maxsize=256)
def kind_name(kind: str) -> str:
    """A kind of unit or ship, as a sentence names it.

    >>> kind_name("siege-guns"), kind_name("naval-hq")
    ('Siege Guns', 'Naval HQ')
    """
    return _INITIALS.get(kind) or kind.replace("-", " ").title()


class Piece(Struct, gc=False):
    nation: str
    kind: str
    number: int
    at: str

    @property
    def tag(self) -> str:
        """What its own nation calls it in an order."""
        return f"{self.kind}-{self.number}"

    @property
    def id(self) -> str:
        return f"{self.nation}/{self.kind}-{self.number}"

    @property
    def label(self) -> str:
        return f"{kind_name(self.kind)} {self.number}"


class Unit(Piece):
    """On land. `stores` is the turns that an HQ can still supply while it is not linked to a city."""

    half: bool = False
    stores: int = 0


class Ship(Piece):
    """In a zone or a port. `strength` is before damage, and `box` says it is in its zone's control box."""

    strength: int = 0
    damage: int = 0
    box: bool = False

    @property
    def current(self) -> int:
        return self.strength - self.damage


class Power(Struct):
    """What everyone knows of a nation. `offers` are of peace or alliance, and stand until answered.

    Under fog a view has no `sea_victories` or `sea_defences` of other nations.
    """

    enemies: list[str] = field(default_factory=list)
    allies: list[str] = field(default_factory=list)
    offers: dict[str, str] = field(default_factory=dict)
    railways: int = 0
    rail_moves: int = 0
    chits: int = 0
    in_cup: int = 0
    blockaded: bool = False
    collapsed: bool = False
    land_victories: int = 0
    sea_victories: int = 0
    turns_blockaded: int = 0
    # Those of its victories at sea in which the enemy sought the battle.
    sea_defences: int = 0

    @property
    def victories(self) -> int:
        return self.land_victories + self.sea_victories

    @property
    def attacks_won(self) -> int:
        return self.victories - self.sea_defences


class Work(Struct, frozen=True):
    """Something waiting for a chit: a `kind` to build `at` a place, or a `unit` to restore."""

    kind: str = ""
    at: str = ""
    unit: str = ""


class Cabinet(Struct):
    """What only the nation knows. `counters` is the most that it may have of each kind.

    `earned` is all that has come from overseas: trade, the Crown Lands and prizes. `zone_turns` is how many
    turns running have ended with a Fleet in control of each named zone.
    """

    treasury: int = 0
    fatigue: int = 0
    industry: int = 0
    counters: dict[str, int] = field(default_factory=dict)
    works: list[Work] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)
    objectives: list[str] = field(default_factory=list)
    zones: list[str] = field(default_factory=list)
    preferences: dict[str, str] = field(default_factory=dict)
    awarded: int = 0
    mobilisation: int = 0
    peak: int = 0
    earned: int = 0
    zone_turns: int = 0

    def prefers(self, topic: str) -> str:
        return self.preferences.get(topic) or next(iter(PREFERENCES[topic]))


class Treaty(Struct, frozen=True):
    """The first of `signed` proposed it. It is in force once every party has signed."""

    text: str
    parties: tuple[str, ...]
    secret: bool
    turn: int
    signed: tuple[str, ...]

    @property
    def in_force(self) -> bool:
        return len(self.signed) == len(self.parties)


class Change(Struct, frozen=True):
    """What last turn did to one counter, all told. A new one was nowhere, and a lost one is nowhere now."""

    nation: str
    label: str
    ship: bool
    was: str
    now: str
    face: str


class Position(Struct):
    """The counters on the map. `taken` has the hexes that have changed hands.

    `founded` has the name of the city in each hex, and `laid` each railway, that was built before the war.
    """

    powers: dict[str, Power]
    units: dict[str, Unit] = field(default_factory=dict)
    ships: dict[str, Ship] = field(default_factory=dict)
    taken: dict[str, str] = field(default_factory=dict)
    founded: dict[str, str] = field(default_factory=dict)
    laid: list[list[str]] = field(default_factory=list)


class State(Struct):
    """Turn 0 is before the war. `scores` is empty until the end."""

    position: Position
    cabinets: dict[str, Cabinet]
    turn: int = 0
    treaties: list[Treaty] = field(default_factory=list)
    dealt: list[int] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    scores: dict[str, list[tuple[str, int]]] = field(default_factory=dict)
