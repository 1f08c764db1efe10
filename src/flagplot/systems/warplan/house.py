"""The house values. The designer gives no unit values and no formulas, so all but `Scale` are ours.

A value with a default switches on something that a scenario can do without.
"""

from typing import Annotated, Literal, Protocol, get_args

from msgspec import Meta, field

from flagplot.kernel import Section, house
from flagplot.systems.warplan.limits import AIR_STRENGTH, LARGEST_PORT

Kind = Literal["carrier", "battle", "cruiser", "patrol", "submarine", "transport"]
Pool = Literal["escorts", "merchants", "transports", "landing-craft", "oilers"]
ROLES: tuple[Kind, ...] = get_args(Kind)
KINDS = ROLES[:5]
POOLS: tuple[Pool, ...] = get_args(Pool)
WARES: tuple[str, ...] = (*KINDS, "air", "troops", *POOLS)


def _percent(rule: str, meaning: str) -> Meta:
    return house(rule, f"{meaning}, in percent", ge=0, le=100)


def _count(rule: str, meaning: str, least: int = 0, most: int = 100) -> Meta:
    return house(rule, meaning, ge=least, le=most)


class Scale(Section, frozen=True):
    """Time and distance. The defaults are the designer's."""

    days_a_turn: Annotated[int, _count("WP6", "Days in a turn (the designer has 14)", 1, 366)] = 14
    move: Annotated[int, _count("WP6", "Hexes in one move (the designer has 24)", 1)] = 24
    supply_levels: Annotated[int, _count("WP7", "Levels of supply (the designer has 3)", 1, 20)] = 3
    repair_port: Annotated[
        int, _count("WP8", "Least size of port that repairs (the designer has 5)", 1, LARGEST_PORT)
    ] = 5
    night_range: Annotated[int, _count("WP11", "Hexes of a night mission (the designer has 6)", 1, 48)] = 6
    gun_range: Annotated[int, _count("WP12", "Hexes that guns reach (the designer has 1)", 1, 24)] = 1
    torpedo_range: Annotated[
        int, _count("WP15", "Hexes that submarines reach (the designer has 5)", 1, 24)
    ] = 5
    ship_interdiction: Annotated[
        int, _count("WP18", "Hexes from which ships interdict a port (the designer has 4)", 0, 48)
    ] = 4
    air_interdiction: Annotated[
        int, _count("WP18", "Hexes from which aircraft interdict a port (the designer has 8)", 0, 48)
    ] = 8


class Rating(Section, frozen=True):
    strength: Annotated[int, _count("WP2", "Hits that the group can take", 1, 20)]
    defence: Annotated[int, _percent("WP12", "Chance that a shell or depth charge that hits does no harm")]
    attack: Annotated[int, _count("WP2", "Surface attack: shots at full strength", 0, 12)]
    anti_air: Annotated[int, _count("WP2", "Shots at attacking aircraft", 0, 12)]
    anti_submarine: Annotated[int, _count("WP15", "Shots at submarines", 0, 12)]
    support: Annotated[int, _count("WP20", "Strength lent to troops")]
    draws_guns: Annotated[int, _count("WP12", "Share of the shells that hit its fleet", 1)]
    draws_aircraft: Annotated[int, _count("WP14", "Share of the bombs that hit its fleet", 1)]
    draws_torpedoes: Annotated[int, _count("WP15", "Share of the torpedoes that hit its fleet", 1)]
    points: Annotated[int, _count("WP3", "Victory points for sinking it")]


class Ratings(Section, frozen=True):
    carrier: Rating
    battle: Rating
    cruiser: Rating
    patrol: Rating
    submarine: Rating

    def of(self, kind: str) -> Rating:
        rating: Rating = getattr(self, kind)
        return rating


class Price(Section, frozen=True):
    cost: Annotated[int, _count("WP3", "Production that one order costs", 1, 1000)]
    turns: Annotated[int, _count("WP3", "Turns until it is ready", 1, 200)]
    yards: Annotated[int, _count("WP3", "Shipyards that it occupies meanwhile")]
    batch: Annotated[int, _count("WP3", "Points of a pool, or strength of troops, in one order", 1)]


class Prices(Section, frozen=True):
    carrier: Price
    battle: Price
    cruiser: Price
    patrol: Price
    submarine: Price
    air: Price
    troops: Price
    escorts: Price
    merchants: Price
    transports: Price
    landing_craft: Price
    oilers: Price

    def of(self, ware: str) -> Price:
        price: Price = getattr(self, ware.replace("-", "_"))
        return price


class OwnKind(Rating, frozen=True):
    """WP2.4: a kind of group that a scenario adds. With no price it cannot be built."""

    role: Annotated[Kind, house("WP2", "The kind of group whose rules it follows")]
    air: Annotated[int, _count("WP2", "Air strength, if it is a carrier", 1, 30)] = AIR_STRENGTH
    supply: Annotated[int, _count("WP7", "Levels of supply, or 0 for the usual number", 0, 20)] = 0
    price: Annotated[Price | None, house("WP3", "What it takes to build")] = None


class Upkeep(Section, frozen=True):
    burn: Annotated[int, _count("WP7", "Levels of supply used in a turn at sea", 0, 3)]
    dry: Annotated[int, _percent("WP7", "Fire and range left to a group with no supply")]
    oiler_groups: Annotated[int, _count("WP7", "Groups that one oiler refills", 1)]
    oiler_turns: Annotated[int, _count("WP7", "Turns until an oiler can be used again", 1)]
    repair_cost: Annotated[int, _count("WP8", "Production for one turn's repair of a group")]
    air_repair: Annotated[int, _count("WP8", "Air strength restored by a turn's repair", 1, 10)]


class Search(Section, frozen=True):
    coast: Annotated[int, _percent("WP9", "Chance of finding a fleet beside the searcher's territory")]
    fade: Annotated[int, _count("WP9", "What each further hex takes off that chance", 1)]
    ocean: Annotated[int, _percent("WP9", "Chance of finding a fleet far from everything")]
    harbour: Annotated[int, _percent("WP9", "Least chance of learning of ships in port")]
    lookout: Annotated[
        int, _percent("WP9", "Chance of finding a fleet near the searcher's ships or aircraft")
    ]
    lookout_range: Annotated[int, _count("WP9", "Hexes that ships search without aircraft", 0, 12)]
    shore_range: Annotated[int, _count("WP9", "Hexes that troops ashore search", 0, 12)]
    submerged: Annotated[int, _percent("WP9", "Share of a search's chance left against submarines")]
    raid: Annotated[int, _percent("WP10", "Share of any chance of finding left against raid mode")]
    night: Annotated[int, _percent("WP11", "Share of any chance of finding left against a night mission")]
    find_stale: Annotated[
        int, _percent("WP9", "Chance that an attack finds an old contact that has not moved")
    ]
    find_something: Annotated[int, _percent("WP9", "Chance that an attack finds a bare contact")]
    find_rough: Annotated[int, _percent("WP9", "Chance that an attack finds a contact of rough size")]
    find_full: Annotated[int, _percent("WP9", "Chance that an attack finds a fully listed contact")]
    memory: Annotated[int, _count("WP9", "Turns that an old contact stays on the chart", 1, 10)]
    small: Annotated[int, _count("WP9", "Most groups in a contact reported as small", 1)]
    medium: Annotated[int, _count("WP9", "Most groups in one reported as medium", 1)]
    large: Annotated[int, _count("WP9", "Most groups in one reported as large", 1)]
    close_by: Annotated[
        int,
        _count(
            "WP9",
            "Most that a lookout finds, in percent of the nearest land's watch, or 0 for no limit",
            0,
            9999,
        ),
    ] = 0


class Combat(Section, frozen=True):
    gun_hit: Annotated[int, _percent("WP12", "Chance that a ship's shot hits")]
    double: Annotated[int, _percent("WP13", "Chance that a harmful hit does double damage")]
    triple: Annotated[int, _percent("WP13", "Chance that a harmful hit does triple damage")]
    fighter_hit: Annotated[int, _percent("WP14", "Chance that a point of carrier air downs an attacker")]
    flak_hit: Annotated[int, _percent("WP14", "Chance that an anti-air shot downs an attacker")]
    bomb_hit: Annotated[int, _percent("WP14", "Chance that a point of air strength hits")]
    carrier_range: Annotated[int, _count("WP14", "Hexes that a carrier's aircraft reach", 1, 24)]
    airfield_range: Annotated[int, _count("WP14", "Hexes that land-based aircraft reach", 1, 24)]
    ferry_range: Annotated[int, _count("WP14", "Hexes that an air group flies to a new airfield", 1, 300)]
    torpedo_hit: Annotated[int, _percent("WP15", "Chance that a submarine's shot hits")]
    surprise: Annotated[int, _percent("WP15", "Chance that submarines fire first")]
    screen: Annotated[int, _percent("WP15", "Share of those two chances that each patrol group leaves")]
    cripple: Annotated[int, _count("WP15", "How many times likelier a crippled capital ship is chosen", 1)]
    depth_charge_hit: Annotated[int, _percent("WP15", "Chance that a shot at submarines hits")]
    port_shots: Annotated[int, _count("WP17", "Shots that a port's defences fire", 0, 24)]
    port_hit: Annotated[int, house("WP17", "Chance that each hits at size 1, in percent", ge=0, le=33)]
    settle: Annotated[int, _percent("WP17", "Chance that a group sunk in port settles on the bottom")]
    hunted: Annotated[int, _percent("WP16", "Share of their chance to hit left to hunted submarines")] = 100
    bombard: Annotated[int, _percent("WP14", "Chance that a shell destroys 1 air strength on the ground")] = 0
    air_patrol: Annotated[int, _percent("WP16", "Chance that an air patrol hits submarines under it")] = 0


class Ashore(Section, frozen=True):
    delivery: Annotated[int, _count("WP18", "Supply that an overseas port lands each turn, for each size")]
    stockpile: Annotated[int, _count("WP18", "Turns' deliveries that a port can store", 1)]
    slack: Annotated[int, _count("WP18", "Groups' worth of escort that every port has", 1)]
    haul: Annotated[int, _count("WP18", "Hexes from the stockpile that cost a unit 1 more supply", 1)]
    supply_range: Annotated[int, _count("WP18", "Furthest that troops draw from a port", 0, 40)]
    rations: Annotated[int, _count("WP18", "Missed deliveries that leave troops out of supply", 1, 10)]
    hungry: Annotated[int, _percent("WP18", "Fighting strength left to troops out of supply")]
    group_cargo: Annotated[int, _count("WP20", "Supply that a group gives troops, or lands by night")]
    troop_hits: Annotated[int, _count("WP19", "Hits on a fleet that drown 1 strength of its troops", 1)]
    march: Annotated[int, _count("WP20", "Hexes that troops march in a turn", 1, 12)]
    landing: Annotated[int, _percent("WP20", "Fighting strength left to troops who attack from the sea")]
    most_support: Annotated[int, house("WP20", "Most that ships add to troops, in percent", ge=0, le=1000)]
    least_chance: Annotated[int, _count("WP20", "Chances in 100 that the weaker side always has", 0, 50)]
    militia: Annotated[int, _count("WP20", "A port's own defenders, in percent of its size", 0, 1000)]
    home_army: Annotated[int, _count("WP20", "Further defenders of a home port")]
    winner_loss: Annotated[int, _percent("WP20", "Attackers' loss on winning, as a share of the defenders")]
    loser_loss: Annotated[int, _percent("WP20", "Attackers' loss on failing, as a share of themselves")]
    defender_loss: Annotated[int, _count("WP20", "Strength that defenders lose in throwing an attack back")]
    weight: Annotated[int, _count("WP18", "What each group off a port counts for, against `slack`", 1)] = 1
    spoilage: Annotated[int, _percent("WP18", "Share of a stockpile that total interdiction destroys")] = 0
    gauntlet: Annotated[int, _percent("WP18", "Share of arriving troops that total interdiction drowns")] = 0
    night_troops: Annotated[int, _count("WP11", "Strength of troops that a group lands by night", 0, 10)] = 0


class Convoys(Section, frozen=True):
    width: Annotated[int, _count("WP21", "Hexes from a lane within which a fleet preys on it", 0, 5)]
    find: Annotated[int, _percent("WP21", "Chance that a fleet on a lane meets a convoy")]
    salvos: Annotated[int, _count("WP21", "Shots at merchants for each point of surface attack", 1, 5)]
    scatter: Annotated[int, _percent("WP21", "Share of those shots left to surface ships, seen from afar")]
    pack: Annotated[int, _percent("WP21", "Share of its shots that each group after the first adds")]
    hit: Annotated[int, _percent("WP21", "Chance that a shot sinks an unescorted merchant point")]
    guard: Annotated[int, _percent("WP22", "Shots that full cover stops from a lone group, on turn 1")]
    learning: Annotated[int, _count("WP22", "What that figure gains in ten turns")]
    best_guard: Annotated[int, _percent("WP22", "The most that it reaches")]
    escort_hit: Annotated[int, _percent("WP22", "Chance that an escort hits back, as a share of that figure")]
    escort_loss: Annotated[int, _percent("WP22", "Chance that an attack sinks an escort")]
    cargo: Annotated[int, _percent("WP21", "Production that a merchant point delivers")]
    busy: Annotated[
        int, _count("WP21", "Merchant points below which a lane's convoys are harder to meet", 0, 1000)
    ] = 0
    stragglers: Annotated[
        int, _count("WP22", "Further meetings, in percent, on a lane with no cover", 0, 500)
    ] = 0
    largest_pack: Annotated[int, _count("WP22", "Most groups that get at one convoy", 1, 9)] = 9
    air_cover: Annotated[int, _percent("WP21", "Share of the meetings that air cover prevents")] = 0
    crowding: Annotated[
        int, _percent("WP21", "What each further raiding group on a lane adds to the difficulty of meeting")
    ] = 0


class Unit(Protocol):
    """A group, or a report of one. `model` is its kind's name, if that is one of the scenario's own."""

    @property
    def kind(self) -> str: ...

    @property
    def model(self) -> str: ...


class House(Section, frozen=True):
    turns: Annotated[int, _count("WP3", "Turns in the game", 1, 1000)]
    head_start: Annotated[
        int,
        house("WP3", "Points given to the side that moves first; if negative, the other", ge=-9999, le=9999),
    ]
    merchant_points: Annotated[int, _count("WP3", "Victory points for sinking a merchant point")]
    air_points: Annotated[int, _count("WP3", "Victory points for destroying a land-based air group")]
    groups: Ratings
    prices: Prices
    upkeep: Upkeep
    search: Search
    combat: Combat
    ashore: Ashore
    convoys: Convoys
    delivery_points: Annotated[
        int, _count("WP3", "Victory points for every 1,000 merchant points that arrive", 0, 1000)
    ] = 0
    scale: Scale = Scale()
    kinds: dict[str, OwnKind] = field(default_factory=dict)

    def __hash__(self) -> int:
        """Fights are cached by their house values, and `kinds` has no hash."""
        return hash((self.combat, self.convoys))

    def rating(self, unit: Unit) -> Rating:
        rating: Rating = self.kinds[unit.model] if unit.model else getattr(self.groups, unit.kind)
        return rating

    def full_air(self, unit: Unit) -> int:
        """WP2.1: a carrier group has 10 air strength, unless its kind says otherwise."""
        if unit.kind != "carrier":
            return 0
        return self.kinds[unit.model].air if unit.model else AIR_STRENGTH

    def full_supply(self, unit: Unit) -> int:
        """WP7.1: the levels that a group holds."""
        return (self.kinds[unit.model].supply if unit.model else 0) or self.scale.supply_levels

    def role_of(self, ware: str) -> tuple[Kind, str]:
        """The kind and the model of the groups that go by a name."""
        return (self.kinds[ware].role, ware) if ware in self.kinds else (KINDS[KINDS.index(ware)], "")

    def price(self, ware: str) -> Price:
        return (self.kinds[ware].price if ware in self.kinds else None) or self.prices.of(ware)

    @property
    def wares(self) -> tuple[str, ...]:
        """Everything that has a price."""
        return (*KINDS, *(name for name, kind in self.kinds.items() if kind.price), *WARES[len(KINDS) :])

    @property
    def warships(self) -> tuple[str, ...]:
        """The names of the kinds of group, but for transports."""
        return (*KINDS, *(name for name, kind in self.kinds.items() if kind.role != "transport"))

    @property
    def transport(self) -> str:
        """WP19.2: the kind of group that transports sail as by themselves, if the scenario has one."""
        return next((name for name, kind in self.kinds.items() if kind.role == "transport"), "")
