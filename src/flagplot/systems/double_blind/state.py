"""The game as it stands. Times are minutes from its start.

A `Command` holds only what its commander knows. What ties a contact to the truth is kept apart, in `State`.
"""

from typing import Literal

from msgspec import Struct

from flagplot.geography import Position
from flagplot.systems.double_blind.roles import Role, role_of
from flagplot.systems.double_blind.scenario import Objective, Stance
from flagplot.systems.double_blind.world import Light

Task = Literal["", "sail", "patrol", "shadow", "intercept", "join", "refuel", "refuelling"]
Fate = Literal["afloat", "sunk", "taken"]
# Percent of damage at which nothing flies from a ship or an airfield.
GROUNDED = 50


class Ship(Struct):
    """`fuel` is in miles at cruising speed, and a tanker's `cargo` in the size of the ships it can fill."""

    key: str
    name: str
    type: str
    size: float
    top_speed: float
    cruising_speed: float
    points: int
    endurance: float = 0
    fuel: float = 0
    cargo: float = 0
    damage: int = 0
    radar_range: float = 0
    search_aircraft: int = 0
    strike_aircraft: int = 0
    air_range: int = 0
    minefields: int = 0
    details: dict[str, str] = {}

    @property
    def role(self) -> Role:
        return role_of(self.type)


class Sector(Struct, frozen=True):
    bearing: int
    arc: int
    range: int
    aircraft: int


class Force(Struct):
    """Ships in company, or an airfield or coast watchers, which are `fixed`.

    It was `at` a position at minute `since`, and runs from there on `course` at `speed` for `left` miles, to
    the first point of its `path`. Its plan is next looked at when it is `due`. It lies still until both
    `held`, by order, and `busy`, by a battle or a tanker.
    """

    key: str
    name: str
    commander: str
    at: Position
    ships: list[Ship]
    fixed: bool = False
    lookout: float = 0
    arrives: int = 0
    area: str = ""
    since: int = 0
    course: float = 0
    speed: float = 0
    left: float = 0
    path: list[Position] = []
    due: int = -1
    task: Task = ""
    waypoints: list[Position] = []
    circuit: list[Position] = []
    target: str = ""
    ordered_speed: float = 0
    stance: Stance = "ask"
    diverted: bool = False
    # The contact that its standing order has it following.
    following: str = ""
    held: int = 0
    busy: int = 0
    lull: int = 0
    light: Light = "day"
    low_on_fuel: bool = False
    sectors: list[Sector] = []
    next_search: int = 0
    # Strikes that wait for flying weather or daylight: each target, and the aircraft for it.
    strikes: list[tuple[str, int]] = []
    track: list[tuple[int, Position]] = []

    @property
    def id(self) -> str:
        return f"{self.commander}/{self.key}"

    @property
    def top_speed(self) -> float:
        return min((ship.top_speed for ship in self.ships), default=0)

    @property
    def cruising_speed(self) -> float:
        return min((min(ship.cruising_speed, ship.top_speed) for ship in self.ships), default=0)

    @property
    def submerged(self) -> bool:
        return bool(self.ships) and all(ship.role.name == "submarine" for ship in self.ships)

    @property
    def decks(self) -> list[Ship]:
        """Its ships that aircraft can fly from."""
        return [ship for ship in self.ships if ship.air_range and ship.damage < GROUNDED]


class Contact(Struct):
    """A report, right or wrong. `seen` counts ships by role, and `earlier` has its former positions."""

    when: int
    at: Position
    by: str
    seen: dict[str, int] = {}
    course: int | None = None
    speed: int = 0
    earlier: list[tuple[int, Position]] = []


class Strike(Struct):
    """Aircraft on their way to `aim` or, once `homing`, back and rearming. `aircraft` is by their ship."""

    force: str
    start: Position
    aim: Position
    target: str
    aircraft: dict[str, int]
    launched: int
    due: int
    homing: bool = False


class Command(Struct):
    """`reasons` says why the commander is called now. `friends` are others' forces as last signalled."""

    briefing: str = ""
    forces: dict[str, Force] = {}
    gone: list[Force] = []
    strikes: list[Strike] = []
    contacts: dict[str, Contact] = {}
    contacts_made: int = 0
    friends: dict[str, Force] = {}
    minefields: int = 0
    reasons: list[str] = []
    asked: int = 0
    alarm: int | None = None


class Mines(Struct):
    name: str
    side: str
    at: Position
    radius: float
    known_to: list[str]


class Award(Struct, frozen=True):
    side: str
    points: int
    why: str
    when: int
    known_to: tuple[str, ...]


class Sortie(Struct, frozen=True):
    """Searching aircraft that will pass over a force. `reach` is the share of their range that it lies at."""

    due: int
    commander: str
    base: str
    target: str
    sector: Sector
    reach: float


class Signal(Struct, frozen=True):
    """`contacts` has each report by the force that it is truly of."""

    due: int
    sender: str
    text: str
    contacts: dict[str, Contact]
    forces: list[Force]


class ShipResult(Struct, frozen=True):
    """`damage` is further damage, and a `speed` of None is no change."""

    fate: Fate = "afloat"
    damage: int = 0
    speed: float | None = None
    details: dict[str, str] = {}


class BattleResult(Struct, frozen=True):
    """With `ships` of None it is left to the resolver. `joined` are forces that came up during it."""

    ships: dict[str, ShipResult] | None = None
    minutes: int = 0
    aircraft_lost: int = 0
    joined: tuple[str, ...] = ()


class Battle(Struct):
    """Forces that have met, the attacker's first, or with a `strike` the force that it has found."""

    attacker: str
    forces: list[str]
    reporter: str
    strike: Strike | None = None
    result: BattleResult | None = None
    objection: str = ""


class Published(Struct, frozen=True):
    """What the scenario lets everyone know of a force."""

    side: str
    name: str
    ships: str
    start: str


class State(Struct):
    """`minute` has been played, once the game has `begun`. It is over when it has an `ending`."""

    commands: dict[str, Command]
    objectives: list[Objective]
    # For each objective, the minutes stayed or the times scored.
    stayed: list[int]
    scored: list[int]
    minefields: list[Mines]
    published: list[Published]
    minute: int = 0
    begun: bool = False
    ending: str = ""
    weather: int = 0
    wind: int = 270
    weather_until: int = 0
    # By observer and by target, the roll that fixes a sighting's errors.
    in_sight: dict[str, dict[str, int]] = {}
    # By commander and by force, the contact that stands for it.
    links: dict[str, dict[str, str]] = {}
    # By force, the minefields that it is in.
    among_mines: dict[str, list[str]] = {}
    sorties: list[Sortie] = []
    signals: list[Signal] = []
    battles: list[Battle] = []
    awards: list[Award] = []
    # By commander, how often the rules have let something of the enemy be known.
    learnt: dict[str, int] = {}
