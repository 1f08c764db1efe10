"""Reconnaissance: what each side learns of the other's fleets."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from flagplot.kernel import UMPIRE_ONLY, Draw, capital, listed
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.combat.fire import D100
from flagplot.systems.warplan.house import Search
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.state import (
    FULL,
    NOTHING,
    ROUGH,
    Contact,
    Group,
    Known,
    Sighting,
    State,
    fleets,
    submerged,
)
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import contact_name
from flagplot.toolkit import last_seen, recent, record_contact

GRADES = ("nothing", "something", "rough size", "full list")


class Lookout(NamedTuple):
    hex: str
    range: int
    by_air: bool


def lookouts(theatre: Theatre, fleet: Iterable[Group]) -> list[Lookout]:
    """WP9.2: ships at sea search round themselves, and a carrier's aircraft as far as they fly."""
    house = theatre.house
    return [
        Lookout(
            group.hex, house.combat.carrier_range if group.air else house.search.lookout_range, group.air > 0
        )
        for group in fleet
        if group.hex not in theatre.atlas.ports
    ]


def all_lookouts(theatre: Theatre, known: Known, side: str) -> list[Lookout]:
    """WP9.2: a side's ships and air groups, and the troops on its beachheads."""
    house = theatre.house
    found = lookouts(theatre, (group for group in known.groups.values() if group.side == side))
    found += [
        Lookout(wing.hex, theatre.flying_range(wing), True)
        for wing in known.wings.values()
        if wing.side == side
    ]
    found += [
        Lookout(each.hex, house.search.shore_range, False)
        for each in known.troops.values()
        if each.side == side and each.hex
    ]
    return list(dict.fromkeys(found))


def watch_range(search: Search) -> int:
    """WP9.1: the furthest from its territory that a side does better than in mid-ocean."""
    return 1 + max(0, search.coast - search.ocean) // search.fade


def coast_watch(theatre: Theatre, ports: Iterable[str], at: str) -> int:
    """WP9.1: the chance of finding a fleet falls with its distance from the searcher's territory."""
    search = theatre.house.search
    distance = theatre.offshore(tuple(ports), watch_range(search), at)
    if distance is None:
        return search.ocean
    return max(search.ocean, search.coast - search.fade * max(0, distance - 1))


def close_watch(theatre: Theatre, at: str) -> int:
    """WP9.2: the chance that a lookout finds a fleet in its range. WP9.8: it is small in mid-ocean."""
    search = theatre.house.search
    if not search.close_by:
        return search.lookout
    return min(search.lookout, coast_watch(theatre, theatre.owners, at) * search.close_by // 100)


def concealed(search: Search, percent: int, fleet: Sequence[Group]) -> int:
    """WP10, WP11: raid mode and night missions are harder to detect."""
    if fleet[0].night:
        return percent * search.night // 100
    return percent * search.raid // 100 if all(group.raid for group in fleet) else percent


def detection(
    theatre: Theatre, ports: Sequence[str], watchers: Iterable[Lookout], fleet: Sequence[Group]
) -> int:
    """WP9: the chance of any contact with a fleet. WP16.1: in deep water only aircraft find submarines."""
    search, at, boats = theatre.house.search, fleet[0].hex, submerged(fleet)
    hidden = boats and theatre.atlas.deep(at)
    percent = coast_watch(theatre, ports, at) if ports else 0
    for where, reach, by_air in watchers if percent < search.lookout else ():
        if (by_air or not hidden) and apart(where, at) <= reach:
            percent = max(percent, close_watch(theatre, at))
            break
    if at in theatre.atlas.ports:
        return max(percent, search.harbour)
    return concealed(search, percent * search.submerged // 100 if boats else percent, fleet)


@cache
def sighting(percent: int) -> Draw[int]:
    """WP9.3: each better grade of contact needs the same luck again."""
    bounds = (percent, percent**2 // 100, percent**3 // 100**2)
    return Draw(
        "Search",
        D100,
        lambda face: sum(face <= bound for bound in bounds),
        label=GRADES.__getitem__,
        worth=float,
    )


def rough_size(search: Search, groups: int) -> tuple[str, int]:
    """WP9.3: a fleet's size in a word, and the middle of the numbers that the word covers."""
    least = 1
    for size, most in (("small", search.small), ("medium", search.medium), ("large", search.large)):
        if groups <= most:
            return size, (least + most + 1) // 2
        least = most + 1
    return "very large", least


def contact_with(search: Search, fleet: Sequence[Group], grade: int, phase: int) -> Contact:
    """WP9.3: what a contact of each grade tells."""
    if grade < ROUGH:
        return Contact(grade, phase)
    listing = [
        Sighting(group.name, group.kind, group.strength, group.air, group.model)
        for group in fleet
        if grade == FULL
    ]
    return Contact(grade, phase, *rough_size(search, len(fleet)), submerged(fleet), listing)


def plot(theatre: Theatre, state: State, side: str, at: str, fleet: Sequence[Group], grade: int) -> None:
    """WP9.4: put a fleet on a side's chart, in place of any older report of the same groups."""
    chart = state.contacts[side]
    if not fleet:
        chart.pop(at, None)
        return
    contact = contact_with(theatre.house.search, fleet, grade, state.phase)
    seen = {each.name for each in contact.groups}

    def outdated(old: Contact) -> bool:
        return bool(old.groups) and not seen.isdisjoint([each.name for each in old.groups])

    record_contact(chart, at, contact, outdated if seen else None)


def fresh_grade(state: State, side: str, at: str) -> int:
    """WP9.4: the grade of this turn's contact in a hex."""
    contact = last_seen(state.contacts[side], at, state.phase)
    return contact.grade if contact else NOTHING


def _search(war: War, targets: dict[str, list[Group]], ports: Sequence[str], watchers: list[Lookout]) -> None:
    """WP9.3: one roll for each fleet. Only a better contact than this turn's replaces it."""
    found = {}
    for at in sorted(targets):
        fleet = targets[at]
        draw = sighting(detection(war.theatre, ports, watchers, fleet))
        grade = war.table.dice("Search", fleet[0].name, audience=UMPIRE_ONLY, side=war.side).draw(draw)
        if grade > fresh_grade(war.state, war.side, at):
            plot(war.theatre, war.state, war.side, at, fleet, grade)
            if war.table.recording and at not in war.atlas.ports:
                found[at] = f"{contact_name(war.state.contacts[war.side][at])} {war.atlas.whereabouts(at)}"
    if len(found) > 1:
        lines = [f"{capital(each)}." for each in found.values()]
        war.tell(war.side, f"{len(found)} contacts at sea.", "WP9", *found, lines=lines)
    elif found:
        war.tell(war.side, f"Contact: {listed(found.values())}.", "WP9", *found)


def search_everywhere(war: War) -> None:
    """WP9.3: a side's turn opens with a search for every enemy fleet."""
    state, side = war.state, war.side
    state.contacts[side] = recent(state.contacts[side], state.phase - 2 * war.house.search.memory)
    watchers = all_lookouts(war.theatre, state, side)
    _search(war, fleets(war.groups(war.enemy)), war.theatre.ports(state, side), watchers)


def search_around(war: War, fleet: Sequence[Group]) -> None:
    """WP9.3: a fleet searches again wherever it stops at sea. No watch from the land helps it."""
    if watchers := lookouts(war.theatre, fleet):
        at, enemy, furthest = fleet[0].hex, war.enemy, max([each.range for each in watchers])
        if near := [
            group
            for group in war.state.groups.values()
            if group.side == enemy and apart(group.hex, at) <= furthest
        ]:
            _search(war, fleets(near), [], watchers)


def find_chance(search: Search, contact: Contact | None, phase: int) -> int:
    """WP9.5: the better the contact, the likelier an attack is to find it."""
    if contact is None or contact.phase != phase:
        return search.find_stale
    return (search.find_something, search.find_rough, search.find_full)[contact.grade - 1]
