"""What a side learns of the enemy: dated sightings, and nothing more (SA6.7, SA6.10)."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from flagplot.systems.war_1898.hulls import Line
from flagplot.systems.war_1898.play.war import War
from flagplot.systems.war_1898.scenario import ENEMY, NATIONALITY
from flagplot.systems.war_1898.state import Fleet, Ship, Sighting
from flagplot.systems.war_1898.words import by_type, types_of
from flagplot.systems.war_1898.world import World
from flagplot.toolkit import last_seen, record_contact

DOINGS = {"blockade": "blockading", "bombard": "bombarding", "land": "landing troops", "raid": "raiding"}


@cache
def sighting_key(station: str, harbour: bool) -> str:
    return f"{station} harbour" if harbour else station


def described(world: World, sighting: Sighting) -> str:
    ships = by_type(sighting.ships) or "a raider of unknown strength"
    doing = f", {DOINGS[sighting.doing]}" if sighting.doing and sighting.ships else ""
    return f"{ships} {'in port at' if sighting.harbour else 'at'} {world.name(sighting.station)}{doing}"


def supposed(world: World, side: str, ships: dict[str, int]) -> Line:
    """SA6.8: an enemy force as a lookout would judge it: whole, and each ship the usual one of its type."""
    return world.usual_line(ENEMY[side], tuple(ships.items()))


def sight(war: War, side: str, fleets: Sequence[Fleet], wake: str, doing: str = "") -> None:
    """SA6.10: a side sees fleets, by type of ship, those in port apart from those outside."""
    outside: list[Ship] = []
    inside: list[Ship] = []
    for fleet in fleets:
        (inside if fleet.harbour else outside).extend(fleet.ships)
    if outside:
        _note(war, side, Sighting(fleets[0].at, war.state.turn, types_of(outside), False, doing), wake)
    if inside:
        _note(war, side, Sighting(fleets[0].at, war.state.turn, types_of(inside), True, doing), wake)


def _note(war: War, side: str, sighting: Sighting, wake: str) -> None:
    """SA6.10: keep the latest sighting at each station, and report one that tells of something new."""
    sightings = war.state.commands[side].sightings
    key = sighting_key(sighting.station, sighting.harbour)
    last = sightings.get(key)
    if (
        last
        and last.turn + 1 == sighting.turn
        and last.ships == sighting.ships
        and last.doing == sighting.doing
    ):
        # Most sightings are of what was there a turn ago, and only the date changes.
        sightings[key] = sighting
        return
    other = sighting_key(sighting.station, not sighting.harbour)
    lately = sighting.turn - war.world.house.news_days * war.world.house.turns_a_day
    known = [last for each in (key, other) if (last := last_seen(sightings, each, lately))]
    if sighting.harbour and key in sightings:
        # Ships that are still in port are no news, however long since they were seen.
        known.append(sightings[key])
    if last := last_seen(sightings, key, sighting.turn):
        ships = dict(Counter(last.ships) | Counter(sighting.ships))
        sighting = Sighting(last.station, last.turn, ships, last.harbour, sighting.doing or last.doing)
    if sighting.harbour and other in sightings and sightings[other].ships == sighting.ships:
        del sightings[other]
    record_contact(sightings, key, sighting)
    if not any(_already_known(last, sighting) for last in known):
        text = f"{NATIONALITY[ENEMY[side]]} ships sighted: {described(war.world, sighting)}."
        war.tell(side, text, "SA6.10", sighting.station, wake=wake)


def _already_known(last: Sighting, sighting: Sighting) -> bool:
    if sighting.doing in ("bombard", "land") and sighting.doing != last.doing:
        return False
    return all(count <= last.ships.get(code, 0) for code, count in sighting.ships.items())


def note_raider(war: War, side: str, station: str) -> None:
    """SA8.2: a merchant lost shows where a raider is, but not what it is."""
    sightings, turn = war.state.commands[side].sightings, war.state.turn
    if not last_seen(sightings, station, turn):
        record_contact(sightings, station, Sighting(station, turn, {}, doing="raid"))


def note_sunk(war: War, side: str, fleet: Fleet, sunk: Sequence[Ship]) -> None:
    """SA6.10: take the ships that a side has seen sunk out of its sighting of their fleet."""
    sightings, key = war.state.commands[side].sightings, sighting_key(fleet.at, fleet.harbour)
    if last := sightings.get(key):
        sightings[key] = replace(last, ships=dict(Counter(last.ships) - Counter(types_of(sunk))))
        if not sightings[key].ships:
            del sightings[key]


def note_empty_harbour(war: War, side: str, station: str) -> None:
    """SA6.7: a fleet off a port sees that the ships once inside have gone."""
    if war.state.commands[side].sightings.pop(sighting_key(station, True), None):
        text = f"No {NATIONALITY[ENEMY[side]]} ship is left in port at {war.world.name(station)}."
        war.tell(side, text, "SA6.7", station, wake="contact")
