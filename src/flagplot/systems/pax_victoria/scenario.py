"""What a Pax Victoria scenario holds."""

from typing import Annotated, Literal

from msgspec import Meta, field

from flagplot.kernel import Scenario, Section, house, ruling
from flagplot.systems.pax_victoria.units import DESIGNERS_UNITS, UnitKind

ShipKind = Literal["fleet", "mership", "naval-hq", "cruiser", "raider"]
AllMiss = Literal["break-off", "fight-on"]
Ambush = Literal["first-round", "every-round"]
Count = Annotated[int, Meta(ge=0, le=1000)]
Name = Annotated[str, Meta(min_length=1, max_length=40)]
Objective = Literal[
    "homeland", "largest-army", "best-army", "largest-navy", "best-navy", "zones", "crown-lands", "conquest"
]
Ranked = Literal["largest-army", "best-army", "largest-navy", "best-navy"]
Letter = Annotated[str, Meta(min_length=1, max_length=1)]

# A Fleet's strength before damage.
LEAST_STRENGTH, MOST_STRENGTH = 6, 9
# The plan of a nation that takes no preset.
OWN_PLAN = "custom"


class Rulings(Section, frozen=True):
    allied_hqs: Annotated[
        Literal["no", "yes"],
        ruling(
            "PN3",
            "May ships sail on through an ally's naval HQs?",
            {"no": "Only a nation's own HQs count.", "yes": "An ally's HQs count as its own."},
        ),
    ] = "no"
    deck: Annotated[
        Literal["fresh", "dealt"],
        ruling(
            "PN6",
            "Does a sea card go back after it is drawn?",
            {
                "fresh": "Every draw is from the whole deck.",
                "dealt": "Drawn cards stay out until the deck is used up.",
            },
        ),
    ] = "fresh"
    ambush: Annotated[
        Ambush,
        ruling(
            "PN8",
            "How long does an ambusher keep its extra card?",
            {"first-round": "For the first round only.", "every-round": "For the whole battle."},
        ),
    ] = "first-round"
    all_miss: Annotated[
        AllMiss,
        ruling(
            "PN10",
            "What follows a round in which nobody hits?",
            {"break-off": "The battle ends undecided.", "fight-on": "Another round is fought."},
        ),
    ] = "break-off"
    defensive_support: Annotated[
        Literal["no", "yes"],
        ruling(
            "PL2",
            "Do Artillery and Fortresses help a defender?",
            {"no": "They support attacks only.", "yes": "Their strength is added to the number needed."},
        ),
    ] = "no"
    terrain: Annotated[
        Literal["once", "each"],
        ruling(
            "PL3",
            "Does a river add to a city or a mountain?",
            {"once": "Ground gives one stamina at most.", "each": "Every feature gives one."},
        ),
    ] = "once"


class Pick(Section, frozen=True):
    """A line of the grand strategy's price list, and what each purchase of it brings.

    `track` is hexes of railway and `cities` is new cities, both placed by the buyer. `railways` is rail moves
    a turn, and the map's planned lines.
    """

    name: Name
    meaning: str
    price: Annotated[int, Meta(ge=1, le=100)]
    most: Count
    railways: Count = 0
    industry: Count = 0
    reserves: Count = 0
    fleets: Count = 0
    strength: Count = 0
    chits: Count = 0
    track: Annotated[int, Meta(ge=0, le=20)] = 0
    cities: Annotated[int, Meta(ge=0, le=3)] = 0


class Preset(Section, frozen=True):
    """A ready-made grand strategy. A nation buys as much of it as it may."""

    name: Name
    picks: dict[str, Count]
    objectives: list[Objective]


class Points(Section, frozen=True):
    homeland: Annotated[int, house("PG8", "Points for keeping every home city", ge=0)]
    largest_army: Annotated[int, house("PG8", "Points for the greatest strength on land", ge=0)]
    best_army: Annotated[int, house("PG8", "Points for the best army", ge=0)]
    largest_navy: Annotated[int, house("PG8", "Points for the most ships", ge=0)]
    best_navy: Annotated[int, house("PG8", "Points for the best navy", ge=0)]
    zones: Annotated[int, house("PG8", "Points for each named zone controlled", ge=0)]
    crown_lands: Annotated[int, house("PG8", "Points for each Crown city held", ge=0)]
    conquest: Annotated[int, house("PG8", "Points for each city taken from another nation", ge=0)]
    city: Annotated[int, house("PG8", "Points that a city is worth, whatever the objectives", ge=0)]
    collapse: Annotated[int, house("PG8", "Points lost by a nation that has collapsed", ge=0)]
    land_victory: Annotated[int, house("PG8.2", "Points for each attack on land that succeeds", ge=0)] = 0
    sea_victory: Annotated[int, house("PG8.2", "Points for each battle of Fleets won", ge=0)] = 0
    blockade: Annotated[int, house("PG6.2", "Points lost for each turn under blockade", ge=0)] = 0


class Costs(Section, frozen=True):
    """What it costs to build each kind of unit, and to mend one."""

    guards: Annotated[int, house("PG7", "Cost of Guards", ge=1)]
    artillery: Annotated[int, house("PG7", "Cost of Artillery", ge=1)]
    regular: Annotated[int, house("PG7", "Cost of a Regular", ge=1)]
    reserve: Annotated[int, house("PG7", "Cost of a Reserve", ge=1)]
    cavalry: Annotated[int, house("PG7", "Cost of Cavalry", ge=1)]
    hq: Annotated[int, house("PG7", "Cost of an HQ", ge=1)]
    mership: Annotated[int, house("PG7", "Cost of a Mership", ge=1)]
    naval_hq: Annotated[int, house("PG7", "Cost of a naval HQ", ge=1)]
    cruiser: Annotated[int, house("PG7", "Cost of a Cruiser", ge=1)]
    raider: Annotated[int, house("PG7", "Cost of a Raider", ge=1)]
    restore: Annotated[int, house("PG7", "Cost of restoring a flipped unit", ge=0)]
    repair: Annotated[int, house("PG7", "Cost of a phase of repairs to a Fleet", ge=0)]


class House(Section, frozen=True):
    turns: Annotated[int, house("PW4", "Turns in the game", ge=1, le=1000)]
    fog: Annotated[
        Literal["open", "fleets"], house("PW5", "Whether ships are seen everywhere, or only from nearby")
    ]
    budget: Annotated[int, house("PG1", "Picks to spend on grand strategy", ge=0, le=100)]
    chits: Annotated[int, house("PG1", "Logistics chits before any picks", ge=1, le=20)]
    chits_drawn: Annotated[int, house("PG2", "Percentage of all the chits drawn each turn", ge=1, le=100)]
    works_per_chit: Annotated[int, house("PG2", "Builds and restorations on one chit", ge=1, le=20)]
    works_waiting: Annotated[int, house("PG2", "Works that a nation may have waiting", ge=1, le=100)]
    treaties: Annotated[int, house("PG4", "Treaties that one nation may have on record", ge=1, le=200)]
    goods: Annotated[list[Name], house("PG5", "The goods on trade cards", min_length=1, max_length=12)]
    set_values: Annotated[
        list[Count], house("PG5", "What a set of one, two, three... different goods sells for", min_length=1)
    ]
    hand: Annotated[int, house("PG5", "Trade cards in a full hand, which sells itself", ge=1, le=50)]
    crown_income: Annotated[int, house("PG5", "Income from the Crown Lands, shared by their holders", ge=0)]
    route: Annotated[
        Literal["unblocked", "controlled"],
        house("PG5", "Whether a convoy route only avoids enemy zones, or needs friendly ones"),
    ]
    route_merships: Annotated[int, house("PG5", "Merships at sea on a convoy route", ge=0, le=10)]
    blockade_loss: Annotated[int, house("PG6", "Percentage of income lost to blockade", ge=0, le=100)]
    blockade_fatigue: Annotated[int, house("PG6", "Fatigue from a turn under blockade", ge=0)]
    treasury: Annotated[int, house("PG7", "Money at the start", ge=0)]
    city_income: Annotated[int, house("PG7", "Income from each city", ge=0)]
    war_fatigue: Annotated[int, house("PG7", "Fatigue from a turn at war, besides spending", ge=0)]
    peace_recovery: Annotated[int, house("PG7", "Fatigue shed in a turn at peace", ge=0)]
    collapse_at: Annotated[int, house("PG7", "Fatigue at which an economy collapses", ge=1)]
    spare_counters: Annotated[
        dict[str, Count], house("PG7", "Units of each kind that may be built beyond the starting number")
    ]
    costs: Costs
    objectives: Annotated[int, house("PG8", "Objectives that each nation picks", ge=1, le=8)]
    named_zones: Annotated[int, house("PG8", "Zones named for the zones objective", ge=1, le=5)]
    points: Points
    copies: Annotated[int, house("PN6", "Sea cards of each number from 1 to 10", ge=1, le=50)]
    criticals: Annotated[int, house("PN6", "Critical cards among those of each number", ge=0, le=50)]
    repair: Annotated[int, house("PN11", "Damage mended in a logistics phase", ge=2, le=5)]
    cavalry_move: Annotated[int, house("PL1", "Hexes that Cavalry moves", ge=0, le=2)]
    foot_move: Annotated[int, house("PL1", "Hexes that other units move", ge=0, le=2)]
    sea_moves: Annotated[int, house("PL1", "Units that a nation may carry by sea each turn", ge=0, le=20)]
    steps: Annotated[
        list[Count], house("PL4", "Weights of the steps 1 to 10 between lines", min_length=10, max_length=10)
    ]
    elite_cards: Annotated[int, house("PL7", "Percentage of cards that favour elite units", ge=10, le=30)]
    elite_factor: Annotated[int, house("PL7", "What such a card multiplies their strength by", ge=1, le=5)]
    hq_stores: Annotated[int, house("PL9", "Turns that an unlinked HQ still supplies", ge=0, le=10)]
    # A scenario that leaves these out plays as it did before they existed.
    land_order: Annotated[
        Literal["moves-first", "attacks-first"], house("PG3.2", "Whether units move or attack first")
    ] = "moves-first"
    crown_share: Annotated[
        Literal["all-or-nothing", "by-city"],
        house("PG5.2", "Whether the Crown Lands pay only a side that holds them all, or city by city"),
    ] = "all-or-nothing"
    prize: Annotated[int, house("PG5.4", "Money that a Raider wins by hitting a Mership", ge=0)] = 0
    closed_port_loss: Annotated[
        int, house("PG6.3", "Income lost for each port that an enemy closes", ge=0)
    ] = 0
    peace_spending: Annotated[
        int, house("PG7.2", "Percentage of spending at peace that becomes fatigue", ge=0, le=100)
    ] = 0
    trade_relief: Annotated[
        int, house("PG7.2", "Percentage of overseas earnings that comes off fatigue", ge=0, le=100)
    ] = 0
    strain: Annotated[
        int, house("PG7.2", "Fatigue a turn for each point of army above full mobilisation", ge=0)
    ] = 0
    peak: Annotated[
        int,
        house("PG7.4", "Largest army, as a percentage of full mobilisation (0 for no limit)", ge=0, le=1000),
    ] = 0
    scoring: Annotated[
        Literal["position", "deeds"],
        house("PG8.1", "Whether points go to what a nation has at the end, or to what it has done"),
    ] = "position"
    lead: Annotated[
        int, house("PG8.1", "Lead that the largest or best army or navy needs over the next", ge=0)
    ] = 0
    zone_turns: Annotated[
        int, house("PG8.1", "Last turns for which named zones must be held, by deeds", ge=1)
    ] = 1
    proof: Annotated[int, house("PG8.3", "Attacks to win before objectives and prosperity score", ge=0)] = 0
    prosperity: Annotated[
        int, house("PG8.4", "Overseas earnings that score a point (0 for no such points)", ge=0)
    ] = 0
    spared_cards: Annotated[
        int, house("PL5", "Percentage of cards that spare the defender", ge=0, le=100)
    ] = 10
    sea_supply: Annotated[
        Literal["no", "yes"], house("PL9.3", "Whether a beach that has been taken is supplied by sea")
    ] = "no"


class SeaCard(Section, frozen=True):
    """How many cards of one number the sea deck has, and how many of those are critical."""

    number: Annotated[int, Meta(ge=1, le=20)]
    copies: Annotated[int, Meta(ge=1, le=50)]
    criticals: Annotated[int, Meta(ge=0, le=50)] = 0


class BattleCard(Section, frozen=True):
    """A card of the battle deck: the strength needed against stamina 1, 2, 3... and its marks."""

    lines: Annotated[tuple[Count, ...], Meta(min_length=1, max_length=12)]
    elite: bool = False
    spared: bool = False
    copies: Annotated[int, Meta(ge=1, le=50)] = 1


class Zone(Section, frozen=True):
    """A `market` is open to every nation's Merships, whether or not it serves a port."""

    key: Letter
    name: Name
    box: str
    market: bool = False


class Land(Section, frozen=True):
    """A nation's homeland, the Crown Lands, or a waste that nobody may enter."""

    key: Letter
    name: Name
    kind: Literal["nation", "crown", "waste"] = "nation"


class City(Section, frozen=True):
    name: Name
    hex: str
    port: bool = False
    capital: bool = False


class Railway(Section, frozen=True):
    """Hexes in order. A planned line exists once its nation has made that many railway picks."""

    hexes: str
    planned: Count = 0


class River(Section, frozen=True):
    """Hexsides in order from the source, each written as the two hexes that it parts: `C4/D4`."""

    name: Name
    sides: str


class Map(Section, frozen=True):
    regions: str
    terrain: str
    zones: list[Zone]
    lands: list[Land]
    cities: list[City]
    railways: tuple[Railway, ...] = ()
    rivers: tuple[River, ...] = ()


class Nation(Section, frozen=True):
    name: Name
    fleets: Annotated[int, Meta(ge=3, le=6)]
    stations: Annotated[list[str], Meta(min_length=1)]
    reserves: Count
    rail_moves: Count
    industry: Count = 0
    at_war: tuple[str, ...] = ()
    # Picks that this nation gets at half price, rounded up.
    cheap_picks: tuple[str, ...] = ()
    # The lead that it needs for the largest or best army or navy, in place of the house's.
    leads: dict[Ranked, Count] = field(default_factory=dict)


class Force(Section, frozen=True):
    """A unit at the start. With a `pick`, it comes with one purchase of that pick, in the order listed."""

    nation: str
    kind: Name
    at: str
    pick: str = ""


class PaxScenario(Scenario, frozen=True):
    house: House
    picks: list[Pick]
    presets: Annotated[list[Preset], Meta(min_length=1)]
    nations: Annotated[list[Nation], Meta(min_length=2, max_length=40)]
    map: Map
    forces: list[Force]
    rulings: Rulings = Rulings()
    units: Annotated[tuple[UnitKind, ...], Meta(min_length=1, max_length=40)] = DESIGNERS_UNITS
    # A deck that is listed takes the place of the one that the house values describe.
    sea_cards: Annotated[tuple[SeaCard, ...], Meta(max_length=20)] = ()
    battle_cards: Annotated[tuple[BattleCard, ...], Meta(max_length=200)] = ()
