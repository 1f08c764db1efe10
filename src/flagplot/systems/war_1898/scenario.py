"""What a scenario of the 1898 campaign holds."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, field

from flagplot.kernel import Scenario, Section, house, identifier, muster, ruling, slug

US = "united-states"
SPAIN = "spain"
SIDES = {US: "United States", SPAIN: "Spain"}
NATIONALITY = {US: "American", SPAIN: "Spanish"}
COUNTRY = {US: "the United States", SPAIN: "Spain"}
ENEMY = {US: SPAIN, SPAIN: US}
COLLIER = "COLLIER"
TRANSPORT = "TRANSPORT"

Side = Literal["united-states", "spain"]
# Any text, so that `check` can tell a designer who renames a side where to go instead.
AnySide = Annotated[str, Meta(description="united-states or spain. Other wars need the double-blind system")]
Id = Annotated[str, Meta(pattern="^[a-z0-9-]+$")]
Count = Annotated[int, Meta(ge=0, le=1000)]
DiceCount = Annotated[int, Meta(ge=1, le=10)]
Latitude = Annotated[float, Meta(ge=-80, le=80)]
Longitude = Annotated[float, Meta(ge=-180, le=180)]
Effect = Literal["", "-1", "+1", "close", "join", "open-to-spain", "open-to-united-states"]
Effects = Annotated[list[Effect], Meta(min_length=11, max_length=11)]


class Rulings(Section, frozen=True):
    colliers: Annotated[
        Literal["round-up", "round-down"],
        ruling(
            "SA4",
            "How many colliers does a fleet need for an ocean passage?",
            {
                "round-up": "One for every five ships or part of five.",
                "round-down": "One for every full five ships, and at least one.",
            },
        ),
    ]
    battles: Annotated[
        Literal["resolver", "table"],
        ruling(
            "SA7",
            "How are battles settled?",
            {
                "resolver": "At once, by the house resolver.",
                "table": "On the players’ own table, and then reported.",
            },
        ),
    ]
    bombard: Annotated[
        Literal["each", "either", "both"],
        ruling(
            "SA8",
            "How does Spain score a pair of places, such as Miami and Key West?",
            {
                "each": "The full points for each of the two.",
                "either": "The points once, for either.",
                "both": "The points once, when both have been hit.",
            },
        ),
    ]
    modifiers: Annotated[
        Literal["add-up", "once"],
        ruling(
            "SA14",
            "Does a power gain a modifier every time it rolls one?",
            {"add-up": "Yes: they add up.", "once": "No: each modifier is gained once."},
        ),
    ]
    hold_blockade: Annotated[
        Literal["no", "yes"],
        ruling(
            "SA22",
            "Must a blockade be kept up for a convoy to sail?",
            {"no": "No.", "yes": "Yes: at least half of the target’s ports."},
        ),
    ]
    # A scenario that does not name these has the game that it had before they existed.
    collier_cargo: Annotated[
        Literal["spent", "kept"],
        ruling(
            "SA4",
            "What is left of the colliers’ cargo after an ocean passage?",
            {"spent": "Nothing: it is burnt on the way.", "kept": "All that they sailed with."},
        ),
    ] = "kept"
    repairs: Annotated[
        Literal["anywhere", "in-port"],
        ruling(
            "SA11",
            "Where can a ship be repaired?",
            {"anywhere": "Anywhere, at sea or in port.", "in-port": "Only in a friendly port."},
        ),
    ] = "in-port"


class House(Section, frozen=True):
    turns_a_day: Annotated[int, house("SA1", "Turns in a day", ge=1, le=24)]
    miles_a_turn: Annotated[int, house("SA2", "Nautical miles steamed in a turn", ge=5, le=500)]
    ship_loads: Annotated[int, house("SA6.1", "Boxes of coal that a ship takes in a turn", ge=1, le=100)]
    collier_holds: Annotated[int, house("SA6.1", "Boxes of coal that a collier carries", ge=0, le=1000)]
    collier_loads: Annotated[int, house("SA6.1", "Boxes that a collier loads in a turn", ge=1, le=1000)]
    coal_reserve: Annotated[int, house("SA6.2", "Turns of steaming kept in hand", ge=1, le=48)]
    tows: Annotated[int, house("SA6.3", "Ships that one ship can tow", ge=0, le=10)]
    drift_turns: Annotated[int, house("SA6.3", "Turns adrift before a ship is lost", ge=1, le=1000)]
    search_finds: Annotated[
        int, house("SA6.6", "Chances in six that a patrol or blockade finds a fleet", ge=0, le=6)
    ]
    lookout_finds: Annotated[int, house("SA6.6", "Chances in six that any other fleet does", ge=0, le=6)]
    evasion: Annotated[int, house("SA6.9", "Chances in six of getting away at equal speed", ge=0, le=6)]
    least_evasion: Annotated[int, house("SA6.9", "Chances in six left to the slowest fleet", ge=0, le=6)]
    most_evasion: Annotated[int, house("SA6.9", "Chances in six for the fastest fleet", ge=0, le=6)]
    battle_rounds: Annotated[int, house("SA7.2", "Rounds of fire in a battle", ge=1, le=20)]
    guns_a_hit: Annotated[int, house("SA7.2", "Guns times a die that make one hit", ge=1, le=100)]
    hits_a_ship: Annotated[int, house("SA7.2", "Hits on a ship before the next takes any", ge=1, le=100)]
    crippled_at: Annotated[
        int, house("SA7.2", "Percentage of its hull at which a ship is crippled", ge=0, le=99)
    ]
    crippled_guns: Annotated[int, house("SA7.2", "Percentage of its guns that it then fires", ge=1, le=100)]
    lull: Annotated[int, house("SA7.4", "Turns that a beaten or escaped fleet is left alone", ge=1, le=60)]
    bombard_guns: Annotated[int, house("SA8.1", "Guns that a fleet needs to bombard", ge=1, le=100)]
    hexes_a_turn: Annotated[int, house("SA8.1", "Hexes of a station’s coast hit in a turn", ge=1, le=100)]
    landing_rate: Annotated[int, house("SA10", "Transports landed at a place in a turn", ge=1, le=100)]
    raid_finds: Annotated[int, house("SA8.2", "Chances in six of a merchant each day", ge=0, le=6)]
    boxes_a_repair: Annotated[int, house("SA11", "Hull boxes that a repair unit mends", ge=1, le=20)]
    repairs_a_turn: Annotated[int, house("SA11", "Repair units that one ship can use in a turn", ge=1, le=20)]
    reported_by: Annotated[Literal["players", "umpire"], house("SA7.3", "Who reports a table battle")]
    news_days: Annotated[int, house("SA6.10", "Days before a force seen again is news", ge=1, le=125)]
    check_in_days: Annotated[int, house("SA6.11", "Days that a side may go unasked", ge=1, le=125)]
    # As with the last rulings, each of these is off unless the scenario names it.
    mine_hits: Annotated[int, house("SA7.6", "Hull boxes that a mine destroys", ge=0, le=100)] = 0
    attack_ports: Annotated[
        Literal["no", "yes"], house("SA7.7", "Whether a fleet may attack the ships in a harbour")
    ] = "no"
    port_falls: Annotated[
        int, house("SA7.8", "Transports landed that take a port’s forts, or 0 for never", ge=0, le=200)
    ] = 0
    bombard_turns: Annotated[int, house("SA8.1", "Turns that it takes to bombard a town", ge=1, le=60)] = 1
    blockade_outguns: Annotated[
        Literal["no", "yes"], house("SA21.2", "Whether a blockade must match the guns in the port")
    ] = "no"
    blockade_days: Annotated[int, house("SA21.3", "Days of blockade that close a port", ge=0, le=125)] = 0


class Dates(Section, frozen=True):
    start: date
    end: date
    roll_days: list[date]
    reinforcements_from: date
    reinforcement_dice: DiceCount
    release_from: date


class Points(Section, frozen=True):
    coast_hex: Count
    merchant: Count
    transport_sunk: Count


class Prize(Section, frozen=True):
    places: list[str]
    points: Count


class Station(Section, frozen=True):
    id: Id
    name: str
    latitude: Latitude
    longitude: Longitude
    kind: Literal["harbour", "roadstead", "coast", "sea"]
    theatre: str = ""
    label: str = ""
    owner: str = ""
    gateway: str = ""
    coast: Count = 0
    american_merchants: Count = 0
    spanish_merchants: Count = 0
    batteries: Count = 0
    mines: Annotated[int, Meta(ge=0, le=6)] = 0

    @property
    def port(self) -> bool:
        return self.kind in ("harbour", "roadstead")


class Leg(Section, frozen=True):
    start: str = field(name="from")
    to: str
    miles: Annotated[int, Meta(ge=1, le=25_000)]


class Passage(Section, frozen=True):
    start: str = field(name="from")
    to: str
    time: Annotated[int, Meta(ge=1, le=1000)]
    dice: Annotated[int, Meta(ge=0, le=10)] = 0
    unit: Literal["turns", "days"] = "turns"
    one_way: bool = False
    suez: bool = False


class Force(Section, frozen=True):
    id: Id
    name: str
    side: AnySide
    stations: Annotated[list[str], Meta(min_length=1)]
    enters: Literal["start", "reinforcement", "event", "convoy"] = "start"
    blockading: bool = False
    needs_colliers: bool = True
    sails_from: date | None = None
    freed_by: tuple[str, ...] = ()
    freed_in: str = ""


class Listing(Section, frozen=True):
    """A ship in the order of battle."""

    force: str
    nation: Id
    type: Annotated[str, identifier("The ship’s type, such as AC")]
    number: Annotated[str, identifier("The ship’s number, or blank for a small ship")] = ""
    name: str = ""


class ShipData(Section, frozen=True):
    nation: str
    type: Annotated[str, identifier("A type, or one ship’s number")]
    hull: Annotated[int, Meta(ge=1, le=100)]
    guns: Annotated[int, Meta(ge=0, le=100)]
    speed: Annotated[int, Meta(ge=0, le=10)]
    coal: Annotated[int, Meta(ge=1, le=100)]
    points: Count

    @property
    def kind(self) -> str:
        """A club's own sheet may say "United States"."""
        return f"{slug(self.nation)} {self.type}"


class Convoy(Section, frozen=True):
    name: str
    transports: Annotated[int, Meta(ge=1, le=200)]
    days: Count
    dice: DiceCount
    brings: str = ""


class Target(Section, frozen=True):
    name: str
    ports: Annotated[list[str], Meta(min_length=1)]
    beaches: dict[str, Count]
    unconquered: Count
    base: str
    convoys: list[Convoy]


class Power(Section, frozen=True):
    id: Id
    name: str
    table: str
    open_to: tuple[Side, ...] = ()
    force: str = ""


class Lettering(Section, frozen=True):
    text: str
    latitude: Latitude
    longitude: Longitude
    kind: Literal["ocean", "sea", "country"]


class ChartSheet(Section, frozen=True):
    """Each ring of `land` is a run of x and y steps in chart units, the first from the top left corner."""

    id: Id
    title: str
    west: Longitude
    east: Longitude
    south: Latitude
    north: Latitude
    width: Annotated[int, Meta(ge=100, le=20_000)]
    labels: list[Lettering]
    land: list[Annotated[str, Meta(pattern=r"^-?[0-9]{1,6} -?[0-9]{1,6}( -?[0-9]{1,6} -?[0-9]{1,6})*$")]]


class Charts(Section, frozen=True):
    """`tracks` has the bends, as latitude and longitude, between a pair of stations."""

    credit: str
    tracks: dict[str, list[tuple[Latitude, Longitude]]]
    sheets: list[ChartSheet]


class Scenario1898(Scenario, frozen=True):
    calendar: Dates
    rulings: Rulings
    house: House
    repair_units: dict[AnySide, Count]
    points: Points
    prizes: list[Prize]
    stations: Annotated[list[Station], Meta(max_length=1000)]
    legs: list[Leg]
    passages: list[Passage]
    charts: Charts
    forces: list[Force]
    ships: Annotated[list[Listing], Meta(max_length=5000)]
    ship_data: Annotated[
        list[ShipData], muster("SA7", "Ship data of your own, in place of the house figures")
    ]
    targets: list[Target]
    powers: list[Power]
    tables: dict[str, Effects]
