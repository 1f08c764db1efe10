"""What a player is shown before confirming an order. All of it comes from the side's own view."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from flagplot.display import Line, Mark, Notice, Ring, Route, Shade
from flagplot.kernel import Odds, counted, odds_of
from flagplot.systems.warplan.combat.ashore import assault_chance, attack_strength, militia, supported
from flagplot.systems.warplan.combat.battle import OUTCOMES, Battle, result
from flagplot.systems.warplan.combat.convoy import cover, escorts_needed
from flagplot.systems.warplan.combat.fire import Force, Hull
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.house import House
from flagplot.systems.warplan.limits import OPERATION_POINTS
from flagplot.systems.warplan.orders import Weapon
from flagplot.systems.warplan.play.search import coast_watch, find_chance
from flagplot.systems.warplan.play.trade import loads, prey, spare_escorts
from flagplot.systems.warplan.play.war import force_of
from flagplot.systems.warplan.state import FULL, Contact, Group, Troops
from flagplot.systems.warplan.words import fleet_name, make_up

Shown = Iterator[str | Notice | Odds | Mark]
# A preview must not keep a player waiting.
_BUDGET, _SAMPLES = 3000, 1000
_TYPICAL = ("cruiser", "patrol", "battle")


def presumed(staff: Staff, contact: Contact | None) -> Force:
    """The force behind a contact: as listed, or else a typical one of its size."""
    if contact and contact.grade == FULL:
        return tuple(Hull(each.kind, each.strength, each.air) for each in contact.groups)
    size = contact.about if contact and contact.about else len(_TYPICAL)
    kinds = ["submarine" if contact and contact.submarines else _TYPICAL[index % 3] for index in range(size)]
    return tuple(Hull(kind, staff.house.groups.of(kind).strength) for kind in kinds)


def route(staff: Staff, course: Sequence[str]) -> Route:
    return Route(course, "move", staff.side)


def ranges(staff: Staff, at: str, radii: Sequence[int]) -> list[Ring]:
    return [Ring(at, radius, "threat", staff.side) for radius in radii]


def reach_bands(staff: Staff, movers: Sequence[Group], points: int) -> tuple[list[str], list[str]]:
    """WP6: the hexes within one point's steaming, and those that take the second."""
    limit = staff.steaming(movers)
    steps = staff.reach(movers, limit * points)
    return [at for at in steps if steps[at] <= limit], [at for at in steps if steps[at] > limit]


def reach(staff: Staff, movers: Sequence[Group]) -> Shown:
    """The page itself shades the hexes on offer."""
    if all(group.points == OPERATION_POINTS for group in movers):
        yield Shade(reach_bands(staff, movers, OPERATION_POINTS)[1], "far")
        yield "The paler band is what a second move would reach."


def passage(staff: Staff, movers: Sequence[Group], course: Sequence[str]) -> Shown:
    theatre, view, goal = staff.theatre, staff.view, course[-1]
    enemy = theatre.enemy(staff.side)
    yield route(staff, course)
    left = min(group.points - (group in movers) for group in (*movers, *staff.fleets.get(goal, ())))
    yield f"{counted(len(course) - 1, 'hex')}, leaving the fleet {counted(left, 'operation point')}."
    if goal not in staff.atlas.ports:
        watch = coast_watch(theatre, theatre.ports(view, enemy), goal)
        water = "deep water" if staff.atlas.deep(goal) else "shallow water"
        yield f"It is {water}, where the enemy's coast finds ships {watch}% of the time (WP9)."
        if lane := prey(theatre, view, staff.side, goal):
            yield f"A fleet there preys on the {theatre.lanes[lane].name} lane (WP21)."
    if staff.under_air(goal):
        yield Notice("That is within range of enemy land-based aircraft.", "WP14")


@lru_cache(maxsize=64)
def _odds(house: House, fought: Battle) -> Odds:
    return odds_of(lambda chance: result(chance, house, fought), OUTCOMES, budget=_BUDGET, samples=_SAMPLES)


def battle(staff: Staff, weapon: Weapon, force: Force, at: str, target: str, night: bool) -> Shown:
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
    enemy = presumed(staff, contact)
    if contact and contact.grade == FULL:
        yield f"If it is found, the odds are against the force as listed: {make_up(contact.groups)}."
    else:
        yield f"If it is found, the odds are against a guess at its force: {make_up(enemy)}."
    yield _odds(staff.house, Battle(weapon, force, enemy, port.size if port else 0, night))


def known_defence(staff: Staff, at: str) -> int:
    """A hex's defenders, taken to be in supply, with the support of any ships listed there."""
    view = staff.view
    strength = sum(mark.strength for mark in view.landmarks if mark.arm == "troops" and mark.hex == at)
    strength += militia(staff.theatre, view, at)
    return supported(staff.house, strength, presumed(staff, view.contacts[at]) if at in view.contacts else ())


def assault(staff: Staff, troops: Sequence[Troops], start: str, at: str, by_sea: bool) -> Shown:
    yield Route([start, at], "attack", staff.side)
    attack = attack_strength(
        staff.house, troops, force_of(staff.theatre, staff.fleets.get(start, ())), by_sea
    )
    if defence := known_defence(staff, at):
        percent = assault_chance(staff.house, attack, defence)
        yield f"Strength {attack} against {defence} carries the hex {percent}% of the time (WP20)."
        yield "Defenders out of supply are weaker than that, and unseen ships in their hex would add to them."
    else:
        yield "The landing is unopposed."


def escorting(staff: Staff, key: str, escorts: int) -> Shown:
    lane = staff.theatre.lanes[key]
    merchants = loads(staff.theatre, staff.view, lane.country).get(key, 0)
    yield Line(staff.theatre.tracks[key], "route", staff.side)
    yield (
        f"The lane carries {counted(merchants, 'merchant point')}. Cover is {cover(merchants, escorts)}% "
        f"with {counted(escorts, 'escort')}, and is at its best with {escorts_needed(merchants)} (WP22)."
    )


def loose_ends(staff: Staff) -> Shown:
    for at, fleet in staff.at_sea().items():
        if not fleet[0].night and min(group.supply for group in fleet) <= staff.house.upkeep.burn:
            yield Notice(f"{fleet_name(fleet)} {staff.atlas.whereabouts(at)} will be out of supply.", "WP7")
    for country in staff.view.economies:
        if spare := spare_escorts(staff.theatre, staff.view, country):
            yield Notice(f"{country} has {counted(spare, 'escort')} on no lane.", "WP21")
    yield "Your convoys sail when the turn ends (WP21)."
