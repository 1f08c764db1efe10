"""The state of the war, sorted by who knows it: a side, everyone, or nobody."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

# Coal is counted in twelfths of a box, which is one turn's steaming, so that it stays exact (SA5).
BOX = 12

Task = Literal["wait", "guard", "patrol", "blockade", "raid", "bombard", "land", "attack", "join", "escort"]
Stance = Literal["fight", "if-stronger", "evade"]
Coaling = Literal["when-low", "press-on", "tow"]

# The victor of a battle that has none (SA7.3).
NEITHER = "neither"

# What can wake a side. A battle always does.
WAKES = {
    "contact": "A new contact, or an attack on our coast",
    "arrival": "A landfall, or a fleet left with nothing to do",
    "pursuit": "A patrol reaches a place where the enemy was seen",
    "release": "A held squadron is freed",
    "coal": "A fleet is low on coal and will not see to it",
    "convoy": "A blockade is complete, or a convoy is ready",
    "reinforcement": "The last set of reinforcements, or an ally’s ships",
    "every-set": "Any other set of reinforcements",
    "neutrals": "A neutral changes its policy",
    "repairs": "Repair units are about to lapse",
    "battleships": "A battleship off one of our ports",
    "blockade": "A new blockader off one of our ports",
    "coast": "Any report from the shore, or a merchant lost",
}

S = TypeVar("S", bound=Struct)


def _with_own_collections(struct: S) -> S:
    """A copy with lists and dicts of its own, though not of what is in them."""
    return type(struct)(
        *[each.copy() if isinstance(each, (list, dict)) else each for each in astuple(struct)]
    )


class Ship(Struct, omit_defaults=True):
    """`kind` names its row of ship data. `exempt` is from needing a collier, and `target` a transport's."""

    key: str
    name: str
    nation: str
    type: str
    kind: str
    hull: int
    coal: int
    cargo: int = 0
    exempt: bool = False
    target: str = ""
    adrift: int = 0
    mending: bool = False
    fought: int = -1


class Voyage(Struct, frozen=True):
    """The leg or passage that a fleet is on. Only an ocean passage has a window."""

    to: str
    sailed: int
    earliest: int
    latest: int

    @property
    def ocean(self) -> bool:
        return self.earliest < self.latest


class Fleet(Struct):
    """A fleet is `at` a station, or has left it on a `voyage`. It follows `route`, and does `task` at `post`.

    It is left alone before the turn `rests`. `escort` names the fleet that has joined to guard it.
    It is `returning` while it goes to port and back unbidden. `blank_days` counts days of raiding in vain.
    """

    id: str
    name: str
    ships: list[Ship]
    at: str
    post: str
    voyage: Voyage | None = None
    route: list[str] = []
    task: Task = "wait"
    ward: str = ""
    stance: Stance = "if-stronger"
    coaling: Coaling = "when-low"
    harbour: bool = False
    held: bool = False
    rests: int = 0
    escort: str = ""
    warned: bool = False
    returning: bool = False
    blank_days: int = 0

    @property
    def next_station(self) -> str:
        """Where new orders start from."""
        return self.voyage.to if self.voyage else self.at

    @property
    def on_station(self) -> bool:
        return not self.route and self.voyage is None


def ships_of(fleets: Iterable[Fleet]) -> list[Ship]:
    return [ship for fleet in fleets for ship in fleet.ships]


class Sighting(Struct, frozen=True):
    """`ships` counts them by kind. It is empty where only the enemy's work was seen."""

    station: str
    turn: int
    ships: dict[str, int]
    harbour: bool = False
    doing: str = ""

    @property
    def when(self) -> int:
        return self.turn


class News(Struct, frozen=True):
    turn: int
    text: str
    rule: str


class Command(Struct):
    """All that is one side's own. The side knows every part of it.

    `reasons` says why it is being asked for orders, and `news` what has happened since.
    `due` has the turn on which each reinforcement or convoy comes. `foundered` has the enemy's points for
    ships lost adrift, which the enemy learns of at the end. `blockades` counts the turns of blockade at
    each port (SA21.3), and `shelling` those of each town's bombardment so far (SA8.1).
    """

    wakes: list[str]
    check_in: int
    fleets: dict[str, Fleet] = {}
    sightings: dict[str, Sighting] = {}
    stations: dict[str, str] = {}
    entered: list[str] = []
    due: dict[str, int] = {}
    clocks: dict[str, int] = {}
    transports: int = 0
    repair_units: int = 0
    foundered: dict[str, int] = {}
    alarm: int | None = None
    asked: int = 0
    reasons: list[str] = []
    news: list[News] = []
    ordered: list[str] = []
    blockades: dict[str, int] = {}
    shelling: dict[str, int] = {}

    def copy(self) -> "Command":
        """A copy that shares only what is frozen."""
        twin = _with_own_collections(self)
        for key, fleet in self.fleets.items():
            twin.fleets[key] = replace(fleet, ships=[*map(replace, fleet.ships)], route=fleet.route[:])
        return twin


class Credit(Struct):
    """A line of the score sheet."""

    side: str
    what: str
    rule: str
    count: int
    points: int


class Record(Struct):
    """What both sides know. `opened` has the sides that each neutral has let into its ports."""

    score: list[Credit] = []
    bombarded: dict[str, int] = {}
    merchants: dict[str, int] = {}
    landed: dict[str, int] = {}
    closed: bool = False
    opened: dict[str, list[str]] = {}
    joined: list[str] = []

    def copy(self) -> "Record":
        twin = _with_own_collections(self)
        twin.score = [*map(replace, self.score)]
        twin.opened = {host: guests[:] for host, guests in self.opened.items()}
        return twin


class Leaning(Struct):
    """A power's secret course (SA12): its modifier, the results it has had, and when each takes effect."""

    modifier: int = 0
    had: list[str] = []
    pending: dict[str, int] = {}


class BattleReport(Struct, frozen=True):
    """Each side's ships with the hull they have left, and who holds the station. Empty for the resolver."""

    by: str
    hulls: dict[str, dict[str, int]] = {}
    victor: str = ""


class Battle(Struct):
    """`doings` says what each side was doing as it began. `batteries` are the guns ashore that take part."""

    station: str
    attacker: str
    fleets: dict[str, list[str]]
    reporter: str
    report: BattleReport | None = None
    objection: str = ""
    doings: dict[str, str] = {}
    batteries: int = 0


class State(Struct):
    """`step` names the next part of the turn. `landfalls` has the true end of each ocean passage."""

    commands: dict[str, Command]
    record: Record
    leanings: dict[str, Leaning]
    landfalls: dict[str, dict[str, int]]
    battles: list[Battle] = []
    phase: Literal["set-up", "play", "over"] = "set-up"
    turn: int = 0
    step: str = "start of turn"
