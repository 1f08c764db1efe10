"""The campaign as it stands."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct, field

from flagplot.kernel import listed
from flagplot.systems.close_action.scenario import Grade, Row

Phase = Literal["purchase", "bids", "set-up", "battle", "refit", "over"]
Fate = Literal["afloat", "sunk", "captured", "scuttled"]
Account = Literal["total", "morale"]
# The fleets of a campaign that was stored before a club could name its own.
DESIGNERS_SIDES = {"british": "British", "franco-spanish": "Franco-Spanish"}


def enemy_of(side: str, sides: Iterable[str]) -> str:
    return next(other for other in sides if other != side)


class Player(Struct, frozen=True):
    id: str
    name: str
    side: str
    role: Literal["Admiral", "Captain", "Guest"]


class Damage(Struct, frozen=True):
    """A number of boxes of each kind."""

    hull: int = 0
    rigging: int = 0
    crew: int = 0

    def plus(self, other: "Damage") -> "Damage":
        return Damage(self.hull + other.hull, self.rigging + other.rigging, self.crew + other.crew)

    def less(self, other: "Damage") -> "Damage":
        return Damage(self.hull - other.hull, self.rigging - other.rigging, self.crew - other.crew)

    def at_most(self, most: "Damage") -> "Damage":
        return Damage(min(self.hull, most.hull), min(self.rigging, most.rigging), min(self.crew, most.crew))

    def __bool__(self) -> bool:
        return bool(self.hull or self.rigging or self.crew)

    def __str__(self) -> str:
        kinds = {"hull": self.hull, "rigging": self.rigging, "crew": self.crew}
        return listed(f"{boxes} {kind}" for kind, boxes in kinds.items() if boxes) or "nothing"


class Station(Struct, frozen=True, order=True):
    """A hex, and the side of it that the bow points at: 0 is into the wind, then clockwise."""

    at: str
    heading: int


class Sighting(Struct, frozen=True):
    """What anyone could see of a ship on the table."""

    id: str
    name: str
    nation: str
    class_: str
    station: Station | None
    fate: Fate

    @property
    def label(self) -> str:
        return (
            f"{self.name[:-1]}, {self.class_})" if self.name.endswith(")") else f"{self.name} ({self.class_})"
        )


class Ship(Struct):
    """`pennant` is her owner, her first battle and a letter, as in "Nelson 1a". No other act shifts it."""

    id: str
    pennant: str
    given_name: str
    owner: str
    captain: str
    row: Row
    grade: Grade
    paid: int
    damage: Damage = Damage()
    fate: Fate = "afloat"
    station: Station | None = None

    @property
    def name(self) -> str:
        return f"{self.given_name} ({self.pennant})" if self.given_name else self.pennant

    @property
    def rating(self) -> str:
        return f"{self.grade} {self.row.class_}"

    @property
    def label(self) -> str:
        if self.given_name:
            return f"{self.given_name} ({self.pennant}, {self.rating})"
        return f"{self.pennant} ({self.rating})"

    @property
    def boxes(self) -> Damage:
        return Damage(self.row.hull, self.row.rigging, self.row.crew)

    @property
    def left(self) -> Damage:
        return self.boxes.less(self.damage)

    @property
    def sighting(self) -> Sighting:
        return Sighting(self.id, self.name, self.row.nation, self.row.class_, self.station, self.fate)


class Entry(Struct, frozen=True):
    """A line of a fleet's points statement."""

    account: Account
    date: str
    what: str
    arithmetic: str
    points: int
    rule: str


class Fleet(Struct):
    """All of this is the fleet's own secret.

    A lost ship stays until she has been replaced. `step` is the fleet's task between battles, and
    `spent` is what each captain has just laid out on new ships. `unreplaced` has, by captain, what was paid
    for ships lost in earlier battles and not yet replaced.
    """

    side: str
    ships: list[Ship] = []
    statement: list[Entry] = []
    total: int = 0
    morale: int = 0
    step: str = ""
    spent: list[int] = []
    unreplaced: dict[str, list[int]] = {}
    title: str = ""

    @property
    def name(self) -> str:
        return f"{self.title or DESIGNERS_SIDES[self.side]} fleet"

    @property
    def afloat(self) -> list[Ship]:
        return [ship for ship in self.ships if ship.fate == "afloat"]

    def book(self, entry: Entry) -> None:
        self.statement.append(entry)
        if entry.account == "total":
            self.total += entry.points
        else:
            self.morale += entry.points


class Battle(Struct, frozen=True):
    """A battle fought. An empty side is nobody."""

    gauge: str
    held: str
    scores: dict[str, int]
    winner: str


class Proposal(Struct):
    """A side's report of a battle, which the other has yet to confirm or has met with an `objection`."""

    side: str
    quick: bool = False
    fates: dict[str, Fate] = {}
    lost: dict[str, Damage] = {}
    held: str = ""
    objection: str = ""


class State(Struct):
    """`first_line` is where the fleet that set up first lies, with nothing to tell its ships apart."""

    players: list[Player]
    fleets: dict[str, Fleet]
    phase: Phase = "purchase"
    battle: int = 1
    gauge: str = ""
    first_line: list[Station] = []
    sighted: dict[str, list[Sighting]] = {}
    fought: list[Battle] = []
    sides: dict[str, str] = field(default_factory=DESIGNERS_SIDES.copy)
    proposal: Proposal | None = None

    @property
    def date(self) -> str:
        return {
            "purchase": "Fitting out",
            "battle": f"Battle {self.battle}",
            "refit": f"After battle {self.battle}",
            "over": "The end",
        }.get(self.phase, f"Before battle {self.battle}")

    def admiral(self, side: str) -> Player:
        return next(each for each in self.players if each.side == side and each.role == "Admiral")

    def side_of(self, seat: str) -> str:
        return next((player.side for player in self.players if player.id == seat), "")

    def player(self, seat: str) -> Player:
        return next(each for each in self.players if each.id == seat)

    def book(self, side: str, what: str, arithmetic: str, points: int, rule: str) -> None:
        """Add to a fleet's total, or take from it."""
        self.fleets[side].book(Entry("total", self.date, what, arithmetic, points, rule))

    def book_morale(self, side: str, what: str, arithmetic: str, points: int) -> None:
        self.fleets[side].book(Entry("morale", self.date, what, arithmetic, points, "CA11"))


def wins_of(fought: list[Battle], sides: Iterable[str]) -> dict[str, int]:
    return {side: sum(battle.winner == side for battle in fought) for side in sides}


def ahead(figures: Mapping[str, int]) -> str:
    """The side with the higher figure, or nobody."""
    return next((side for side in figures if figures[side] > figures[enemy_of(side, figures)]), "")
