"""What a player is shown before confirming an order. All of it comes from the side's own view."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from flagplot.display import Line, Mark, Notice, Ring, Route, Shade
from flagplot.kernel import Odds, counted, listed, odds_of
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.combat.ashore import (
    assault_chance,
    assault_losses,
    attack_strength,
    militia,
    supported,
)
from flagplot.systems.warplan.combat.battle import OUTCOMES, Battle, result, strikes_back
from flagplot.systems.warplan.combat.convoy import cover, crowded, escorts_needed
from flagplot.systems.warplan.combat.fire import Force, Hull, surface_attack
from flagplot.systems.warplan.forms.staff import Staff, short_of_craft
from flagplot.systems.warplan.house import House
from flagplot.systems.warplan.limits import GUNSHIPS, OPERATION_POINTS
from flagplot.systems.warplan.orders import Weapon
from flagplot.systems.warplan.play.research import cannot_begin, projects_left
from flagplot.systems.warplan.play.sailing import steaming
from flagplot.systems.warplan.play.search import detection, find_chance
from flagplot.systems.warplan.play.supply import destroyed, presence
from flagplot.systems.warplan.play.trade import loads, sailings, spare_escorts
from flagplot.systems.warplan.play.war import force_of
from flagplot.systems.warplan.state import FULL, Contact, Group, Sighting, Troops, passengers
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import fleet_name, make_up, names, wares

Shown = Iterator[str | Notice | Odds | Mark]
# A preview must not keep a player waiting.
_BUDGET, _SAMPLES = 3000, 1000
_PARTIES = {
    "attacker": "your strength",
    "defender": "their strength",
    "attacking groups": "your groups",
    "defending groups": "their groups",
    "attacking aircraft": "your aircraft",
    "defending aircraft": "their aircraft",
}
_TYPICAL = ("cruiser", "patrol", "battle")


def presumed(staff: Staff, contact: Contact | None) -> Force:
    """The force behind a contact: as listed, or else a typical one of its size."""
    if contact and contact.grade == FULL:
        return tuple(map(_as_listed, contact.groups))
    size = contact.about if contact and contact.about else len(_TYPICAL)
    return _typical(staff.theatre, size, bool(contact and contact.submarines))


@lru_cache(maxsize=4096)
def _as_listed(group: Sighting) -> Hull:
    return Hull(group.kind, group.strength, group.air, model=group.model)


@lru_cache(maxsize=256)
def _typical(theatre: Theatre, size: int, submarines: bool) -> Force:
    kinds = ["submarine" if submarines else _TYPICAL[index % 3] for index in range(size)]
    return tuple(Hull(kind, theatre.house.groups.of(kind).strength) for kind in kinds)


def route(staff: Staff, course: Sequence[str]) -> Route:
    return Route(course, "move", staff.side)


def ranges(staff: Staff, at: str, radii: Sequence[int]) -> list[Ring]:
    return [Ring(at, radius, "threat", staff.side) for radius in radii]


def reach_bands(staff: Staff, movers: Sequence[Group], points: int) -> tuple[list[str], list[str]]:
    """WP6: the hexes within one point's steaming, and those that take the second."""
    limit = steaming(staff.house, movers)
    steps = staff.reach(movers, limit * points).items()
    return [at for at, far in steps if far <= limit], [at for at, far in steps if far > limit]


def reach(staff: Staff, movers: Sequence[Group]) -> Shown:
    """The page itself shades the hexes on offer."""
    if all(group.points == OPERATION_POINTS for group in movers):
        yield Shade(reach_bands(staff, movers, OPERATION_POINTS)[1], "far")
        yield "One move stays inside the line. The paler band takes a second move from there."


def passage(
    staff: Staff, movers: Sequence[Group], course: Sequence[str], raid: bool, embarking: Sequence[Troops]
) -> Shown:
    goal, there = course[-1], staff.fleets.get(course[-1], ())
    yield route(staff, course)
    left = min([*(group.points - 1 for group in movers), *(group.points for group in there)])
    yield f"{counted(len(course) - 1, 'hex')}, leaving the fleet {counted(left, 'operation point')}."
    if staying := [group for group in staff.fleets.get(course[0], ()) if group not in movers]:
        yield f"Staying behind: {names(staying)}."
    if any(group.station for group in movers):
        yield "It gives up its patrol (WP6.3)."
    if goal in staff.atlas.ports:
        yield from _gauntlet(staff, [*passengers(staff.view, movers), *embarking], goal)
    else:
        yield from _exposure(staff, [*(replace(group, raid=raid) for group in movers), *there], goal)
        if embarking and (short := short_of_craft(staff, [*passengers(staff.view, movers), *embarking])):
            yield Notice(f"They could not invade. {short.reason}", "WP19.3")
    if staff.under_air(goal):
        yield Notice("That is within range of enemy land-based aircraft.", "WP14")


def _exposure(staff: Staff, fleet: Sequence[Group], at: str) -> Shown:
    """WP9.1, WP10: how often the enemy's coast would find a fleet in a hex, in the mode that it is in."""
    watch = detection(
        staff.theatre, staff.control.ports[staff.enemy], [], [replace(each, hex=at) for each in fleet]
    )
    water = "deep water" if staff.atlas.deep(at) else "shallow water"
    yield f"It is {water}. The enemy's searches from land find a fleet there {watch}% of the time (WP9.1)."
    if lane := staff.control.prey(staff.side, at):
        yield f"A fleet there preys on the {staff.theatre.lanes[lane].name} lane (WP21)."


def _gauntlet(staff: Staff, landing: Sequence[Troops], port: str) -> Shown:
    """WP18.2: what the enemy's air groups alone would cost troops on their way in."""
    theatre, ashore = staff.theatre, staff.house.ashore
    enemies = sum(
        1 for base, _ in staff.enemy_aircraft() if apart(base, port) <= staff.house.scale.air_interdiction
    )
    escorts = presence(theatre, staff.view, staff.side, port)
    exposed = () if theatre.at_home(staff.view, port) else landing
    if lost := sum(destroyed(ashore, each.strength, ashore.gauntlet, escorts, enemies) for each in exposed):
        yield Notice(
            f"Enemy aircraft interdict that port. The troops may lose {lost} strength or more.", "WP18.2"
        )


def station(staff: Staff, groups: Sequence[Group], at: str, turns: int) -> Shown:
    """WP6.3: what a patrol will do."""
    haven, lane = staff.control.haven(staff.side, at), staff.control.prey(staff.side, at)
    yield route(staff, staff.atlas.way(groups[0].hex, at))
    stay = f"lies there for {counted(turns, 'turn')} at a time"
    yield f"It sails as the turn ends, {stay}, and refits at {staff.atlas.label(haven)}."
    if lane:
        name = staff.theatre.lanes[lane].name
        yield f"It preys on the {name} lane. Escorts: {cover_words(staff, lane).lower()}."
    if pack := [each for each in staff.view.groups.values() if each.station == at and each not in groups]:
        yield f"It shares the station with {names(pack)} (WP22.3)."
    if lane and staff.house.convoys.crowding:
        others = (each for each in staff.view.groups.values() if each.station and each not in groups)
        crowd = len(groups) + sum(staff.control.prey(staff.side, each.station) == lane for each in others)
        if crowd > 1:
            left = crowded(staff.house, 100, crowd)
            yield f"With {crowd} groups on the lane, each meets {left}% as many convoys as one (WP21.5)."
    if staff.under_air(at):
        yield Notice("That is within range of enemy land-based aircraft.", "WP16.3")


@lru_cache(maxsize=64)
def _odds(house: House, fought: Battle) -> Odds:
    return odds_of(lambda chance: result(chance, house, fought), OUTCOMES, budget=_BUDGET, samples=_SAMPLES)


def _for_the_attacker(odds: Odds, fought: Battle) -> Odds:
    """Aircraft risk nothing but themselves unless carriers strike back, so no other loss is shown."""
    unanswered = fought.weapon == "aircraft" and not strikes_back(fought)
    safe = ("attacker", "attacking groups", "defending aircraft") if unanswered else ()
    losses = {_PARTIES[party]: each for party, each in odds.losses.items() if party not in safe}
    return replace(odds, losses=losses)


def _battle_at(staff: Staff, weapon: Weapon, force: Force, target: str) -> Battle:
    port = staff.atlas.ports.get(target)
    return Battle(weapon, force, presumed(staff, staff.view.contacts.get(target)), port.size if port else 0)


def expected(staff: Staff, weapon: Weapon, force: Force, target: str) -> str:
    odds = _odds(staff.house, _battle_at(staff, weapon, force, target))
    dealt, taken = float(odds.mean_loss("defender")), float(odds.mean_loss("attacker"))
    return f"on average does {dealt:.1f} damage, and takes {taken:.1f}"


def bombardment(staff: Staff, force: Force, at: str, airfield: str) -> Shown:
    yield Route([at, airfield], "attack", staff.side)
    shells = sum(surface_attack(staff.house, hull) for hull in force if hull.kind in GUNSHIPS)
    yield f"{counted(shells, 'shot')}, each {staff.house.combat.bombard}% to destroy 1 air strength."
    yield "If enemy ships are at sea beside the fleet, it fights them instead (WP14.3)."


def battle(staff: Staff, weapon: Weapon, force: Force, at: str, target: str) -> Shown:
    contact, port = staff.view.contacts.get(target), staff.atlas.ports.get(target)
    yield Route([at, target], "attack", staff.side)
    if not staff.fresh(target):
        yield Notice(
            "Nothing has been seen there this turn. If the enemy is not there, the point is wasted.", "WP9"
        )
    if port:
        yield f"The defences of {port.name}, size {port.size}, fire first (WP17)."
    else:
        found = find_chance(staff.house.search, contact, staff.view.phase)
        yield f"The chance of finding it is {found}%, or less if it is in raid mode or out by night (WP9)."
    fought = _battle_at(staff, weapon, force, target)
    if contact and contact.grade == FULL:
        yield f"These odds are for finding it as listed: {make_up(contact.groups)}."
    else:
        yield f"You do not know its force, so these odds rest on a guess: {make_up(fought.defenders)}."
    yield "To win here is to do more damage to ships than yours take. Only a sinking scores."
    yield _for_the_attacker(_odds(staff.house, fought), fought)


def known_defence(staff: Staff, at: str) -> int:
    """A hex's defenders, taken to be in supply, with the support of any ships listed there."""
    view = staff.view
    strength = sum([mark.strength for mark in view.landmarks if mark.hex == at and mark.arm == "troops"])
    strength += militia(staff.theatre, view, at)
    return supported(staff.house, strength, presumed(staff, view.contacts[at]) if at in view.contacts else ())


def _assault_details(staff: Staff, troops: Sequence[Troops], at: str) -> Shown:
    """WP20.2: who fights on each side, and the price of failing."""
    defenders = [
        f"{mark.name} {mark.strength}"
        for mark in staff.view.landmarks
        if mark.arm == "troops" and mark.hex == at
    ]
    if garrison := militia(staff.theatre, staff.view, at):
        defenders.append(f"the port's militia {garrison}")
    attackers = listed(f"{each.name} {each.strength}" for each in troops)
    yield f"Attacking: {attackers}. Defending: {listed(defenders)}."
    strength = sum(each.strength for each in troops)
    lost, _ = assault_losses(staff.house, False, strength, 0, 0)
    yield f"If it fails, they lose {lost} of their {strength} strength."


def assault(staff: Staff, troops: Sequence[Troops], start: str, at: str, by_sea: bool) -> Shown:
    yield Route([start, at], "attack", staff.side)
    attack = attack_strength(
        staff.house, troops, force_of(staff.theatre, staff.fleets.get(start, ())), by_sea
    )
    if defence := known_defence(staff, at):
        percent = assault_chance(staff.house, attack, defence)
        yield f"Strength {attack} against {defence} carries the hex {percent}% of the time (WP20)."
        yield from _assault_details(staff, troops, at)
        yield "Defenders out of supply are weaker than that, and unseen ships in their hex would add to them."
    else:
        yield "The landing is unopposed."
    if by_sea:
        yield f"It uses up {sum(each.strength for each in troops)} landing craft (WP19.3)."
    if at in staff.view.holders:
        points = staff.theatre.objectives.get(at, 0)
        own = staff.theatre.side_of[staff.theatre.owners[at]] == staff.side
        whose = " to the enemy" if own and points else ""
        yield f"The port is worth {counted(points, 'point')}{whose} (WP3.3)."


def cover_words(staff: Staff, key: str) -> str:
    """WP22.1: a lane's escorts, as far as a side knows them. Both know the cover that an attack has met."""
    view, toll = staff.view, staff.view.tolls[key]
    if key in view.traffic:
        load, escorts = (
            loads(staff.theatre, view, staff.theatre.lanes[key].country).get(key, 0),
            view.traffic[key].escorts,
        )
        return f"{escorts} of {escorts_needed(load)}: cover {cover(load, escorts)}%"
    if not (toll.turn or toll.total or toll.cover):
        return "Not yet met"
    return f"Cover {toll.cover}% when last met" + (f", on turn {toll.turn}" if toll.turn else "")


def programme(staff: Staff, country: str, keep: Mapping[str, int]) -> Shown:
    """WP3.5: what a programme would take, beside what the country has."""
    theatre, economy = staff.theatre, staff.view.economies[country]
    if economy.programme:
        kept = (
            wares(ware, orders * staff.house.price(ware).batch) for ware, orders in economy.programme.items()
        )
        yield f"This replaces the programme of {listed(kept)}."
    prices = [(staff.house.price(ware), orders) for ware, orders in keep.items()]
    cost = round(sum(orders * price.cost / price.turns for price, orders in prices))
    yards = sum(orders * price.yards for price, orders in prices)
    if keep:
        yield f"It takes about {cost} production a turn, and {counted(yards, 'shipyard')}."
    shipyards = counted(theatre.grown(country, "shipyards", staff.turn), "shipyard")
    earned = income(staff, country)
    unless = ", if no merchant is sunk" if any(sailings(theatre, staff.view, country).values()) else ""
    yield f"{country} has {shipyards}, and {economy.production} production. It gains {earned} a turn{unless}."
    if keep and sum(orders * price.cost for price, orders in prices) > economy.production:
        yield "Each order is placed when it can be paid for and has its yards. Until then it waits (WP3.5)."


def income(staff: Staff, country: str) -> int:
    """WP21.4: a country's production each turn, if all its merchants arrive."""
    afloat = sum(sailings(staff.theatre, staff.view, country).values())
    return staff.theatre.grown(country, "income", staff.turn) + afloat * staff.house.convoys.cargo // 100


def escorting(staff: Staff, key: str, escorts: int) -> Shown:
    lane = staff.theatre.lanes[key]
    merchants = loads(staff.theatre, staff.view, lane.country).get(key, 0)
    yield Line(staff.theatre.tracks[key], "route", staff.side)
    yield (
        f"The lane carries {counted(merchants, 'merchant point')}. Cover is {cover(merchants, escorts)}% "
        f"with {counted(escorts, 'escort')}, and is at its best with {escorts_needed(merchants)} (WP22)."
    )
    has, free = staff.view.traffic[key].escorts, spare_escorts(staff.theatre, staff.view, lane.country)
    yield f"It has {has} now. Free for any lane: {free or 'none'}."
    if not free:
        yield "To move escorts here, first give another lane fewer. That is an order of its own."


def loose_ends(staff: Staff) -> Shown:
    """What a side may have forgotten, as it ends its turn."""
    theatre, view = staff.theatre, staff.view
    for at, fleet in staff.at_sea().items():
        thirsty = any(group.supply <= staff.house.upkeep.burn and not group.station for group in fleet)
        if thirsty and not fleet[0].night:
            yield Notice(f"{fleet_name(fleet)}, {staff.atlas.whereabouts(at)}, will be out of supply.", "WP7")
    boats = (group for group in view.groups.values() if group.kind == "submarine" and not group.station)
    if theatre.research and (idle := [group for group in boats if group.hex in staff.atlas.ports]):
        yield Notice(f"In port with no patrol: {names(idle)}.", "WP6.3")
    for country, economy in view.economies.items():
        if theatre.sailing_order[country] and (spare := spare_escorts(theatre, view, country)):
            yield Notice(f"{country} has {counted(spare, 'escort')} on no lane.", "WP21")
        left = () if economy.project else projects_left(theatre, view, country)
        if any(not cannot_begin(theatre, view, key) for key in left):
            yield Notice(f"{country} is researching nothing.", "WP3.2")
