"""What the umpire may do outside the rules. Each asks all its questions before it changes anything."""

from collections.abc import Sequence

from flagplot.kernel import Ask, Option, Refusal, capital, slug
from flagplot.systems.warplan.house import POOLS
from flagplot.systems.warplan.limits import OPERATION_POINTS
from flagplot.systems.warplan.play.landings import hand_over
from flagplot.systems.warplan.play.losses import sink
from flagplot.systems.warplan.play.sailing import berth, no_berth
from flagplot.systems.warplan.play.search import plot
from flagplot.systems.warplan.play.trade import spare_escorts
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.play.yards import commission, next_name
from flagplot.systems.warplan.state import FULL, Group, State, fleet_at, spare_transports
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import wares
from flagplot.toolkit import Overrides

OVERRIDES = Overrides[War]()


def _group(state: State, ask: Ask) -> Group:
    groups = state.groups
    return groups[
        ask.pick(
            "group",
            "Group",
            groups,
            describe=lambda key: Option(groups[key].name, place=groups[key].hex, note=groups[key].country),
        )
    ]


def _country(ask: Ask, name: str, among: list[str]) -> str:
    countries = {slug(country): country for country in among}
    return countries[ask.pick(name, "Country", countries)]


def _port(theatre: Theatre, ask: Ask, name: str, among: Sequence[str]) -> str:
    return ask.pick(name, "Port", among, describe=lambda at: Option(theatre.atlas.label(at), place=at))


@OVERRIDES.add("move", "Move a group")
def _move(war: War, ask: Ask) -> str:
    theatre, state = war.theatre, war.state
    group = _group(state, ask)
    typed = ask.text("to", "To: a port's name, or a hex's", 60)
    at = {slug(name): at for name, at in theatre.port_hex.items()}.get(slug(typed), typed.upper())
    if at not in theatre.atlas.reach(group.hex, None):
        raise Refusal(f"“{typed}” is not a port, or a hex that ships can reach.", "WP1")
    if at == group.hex or any(each.side != group.side for each in fleet_at(state, at)):
        raise Refusal(f"{theatre.atlas.label(at)} holds the enemy, or {group.name} is there already.", "WP5")
    if refusal := no_berth(theatre, state, [group], at):
        raise refusal
    group.night = ""
    berth(theatre, state, [group], at, group.raid)
    return f"{group.name} is placed {theatre.atlas.whereabouts(at)}."


@OVERRIDES.add("refit", "Damage, repair or sink a group")
def _refit(war: War, ask: Ask) -> str:
    group = _group(war.state, ask)
    house = war.house
    full = house.rating(group).strength
    strength = ask.number("strength", "Strength (0 sinks it)", 0, full, default=group.strength)
    air = (
        ask.number("air", "Air strength", 0, house.full_air(group), default=group.air)
        if group.kind == "carrier"
        else 0
    )
    supply = ask.number("supply", "Supply", 0, house.full_supply(group), default=group.supply)
    points = ask.number("points", "Operation points", 0, OPERATION_POINTS, default=group.points)
    group.strength, group.air, group.supply, group.points = strength, air, supply, points
    if not strength:
        sink(war.theatre, war.state, group)
        return f"{group.name} is sunk."
    deck = f", air strength {air}" if group.kind == "carrier" else ""
    return f"{group.name} now has strength {strength}{deck}, supply {supply} and points {points}."


@OVERRIDES.add("grant", "Grant production or shipping")
def _grant(war: War, ask: Ask) -> str:
    state = war.state
    country = _country(ask, "country", list(state.economies))
    economy = state.economies[country]
    what = ask.pick(
        "what", "What", {each: capital(each.replace("-", " ")) for each in ("production", *POOLS)}
    )
    free = {
        "production": economy.production,
        **economy.pools,
        "escorts": spare_escorts(war.theatre, state, country),
        "transports": spare_transports(state, country),
    }
    amount = ask.number("amount", "Amount (negative to take away)", -free[what], 999)
    if what == "production":
        economy.production += amount
    else:
        economy.pools[what] += amount
    given = f"{abs(amount)} production" if what == "production" else wares(what, abs(amount))
    return f"{country} {'loses' if amount < 0 else 'is given'} {given}."


@OVERRIDES.add("reinforce", "Add a group or a division")
def _reinforce(war: War, ask: Ask) -> str:
    theatre, state = war.theatre, war.state
    country = _country(ask, "country", list(state.economies))
    ware = ask.pick(
        "with", "Kind", {each: capital(each.replace("-", " ")) for each in (*war.house.warships, "troops")}
    )
    port = _port(theatre, ask, "at", theatre.ports(state, theatre.side_of[country]))
    name = next_name(theatre, state, country, ware)
    commission(theatre, state, country, ware, name, port, theatre.house.prices.troops.batch)
    return f"{name} arrives at {theatre.atlas.label(port)}."


@OVERRIDES.add("cede", "Hand over a port")
def _cede(war: War, ask: Ask) -> str:
    theatre = war.theatre
    port = _port(theatre, ask, "port", list(war.state.holders))
    country = _country(ask, "to", list(theatre.countries))
    hand_over(war, {port: country})
    return f"{theatre.atlas.label(port)} passes to {country}."


@OVERRIDES.add("betray", "Reveal a fleet to its enemy")
def _betray(war: War, ask: Ask) -> str:
    theatre, state = war.theatre, war.state
    group = _group(state, ask)
    enemy = theatre.enemy(group.side)
    plot(theatre, state, enemy, group.hex, fleet_at(state, group.hex), FULL)
    return f"The {theatre.sides[enemy]} side learns of the fleet {theatre.atlas.whereabouts(group.hex)}."


@OVERRIDES.add("award", "Award victory points")
def _award(war: War, ask: Ask) -> str:
    side = ask.pick("side", "Side", war.theatre.sides)
    points = ask.number("points", "Points (negative to take away)", -999, 999)
    war.state.sinkings[side] += points
    return f"The {war.theatre.sides[side]} side's score is changed by {points:+}."
