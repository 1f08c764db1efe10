"""A scenario's mistakes of meaning. The map, the sides and the places come first: the rest refers to them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from flagplot.kernel import RESERVED_IDS, KeyPath, Mistake, Refusal, slug
from flagplot.systems.double_blind.pictures import picture_fault
from flagplot.systems.double_blind.roles import ROLES
from flagplot.systems.double_blind.scenario import DoubleBlindScenario, Map
from flagplot.systems.double_blind.setting_up import force_of
from flagplot.systems.double_blind.world import World
from flagplot.toolkit import column, repeats, too_many, unknown

if TYPE_CHECKING:
    from flagplot.systems.double_blind.sea import Sea

MOST_SHIPS, MOST_PLACES, MOST_COAST, MOST_DAYS, MOST_DETAILS = 5000, 500, 50_000, 1000, 30
_FURTHEST_INLAND = 40

_unknown = partial(unknown, alike=slug)


def mistakes(scenario: DoubleBlindScenario, sea: "Sea | None" = None) -> Iterator[Mistake]:
    """`sea` is the scenario's own, from a caller that has built it already."""
    yield from _calendar(scenario)
    if found := [*map_mistakes(scenario.map), *_sides(scenario), *_limits(scenario)]:
        yield from found
        return
    world = World(scenario)
    if sea:
        world.sea = sea
    if world.sea.open_water.is_empty:
        yield Mistake(("map", "land"), "The land covers the whole map. Leave some sea.")
        return
    yield from _owners(world, scenario)
    yield from _ships(scenario)
    yield from _objectives(world, scenario)
    if found := list(_places(world, scenario)):
        yield from found
        return
    yield from _positions(world, scenario)


def _calendar(scenario: DoubleBlindScenario) -> Iterator[Mistake]:
    if scenario.ends < scenario.begins:
        yield Mistake(("ends",), "The game ends before it begins.")
    if not 2 <= scenario.begins.year <= scenario.ends.year + 1 <= 9000:
        yield Mistake(("begins",), "The game must lie between the years 2 and 8999.")
    yield from too_many(("ends",), (scenario.ends - scenario.begins).days, MOST_DAYS, "days")
    if scenario.house.sunset < scenario.house.sunrise:
        yield Mistake(("house", "sunset"), "The sun sets before it rises.")
    yield from repeats(column(("weather",), "name", (each.name for each in scenario.weather)), "weather")
    if scenario.weather and not any(each.chance for each in scenario.weather):
        yield Mistake(("weather",), "At least one kind of weather needs a chance above 0.")


def map_mistakes(chart: Map) -> Iterator[Mistake]:
    if bool(chart.box) == bool(chart.picture):
        yield Mistake(("map",), "A map needs a box of latitude and longitude or a picture, and not both.")
    if chart.picture and (fault := picture_fault(chart.picture.file)):
        yield Mistake(("map", "picture", "file"), fault)
    if box := chart.box:
        if box.north - box.south < 0.1:
            yield Mistake(("map", "box", "north"), "The north edge must be at least 0.1° north of the south.")
        if not 0.1 <= box.east - box.west + (360 if box.west > box.east else 0) <= 350:
            yield Mistake(("map", "box", "east"), "The box must be from 0.1° to 350° wide.")
    points = sum(map(len, (*chart.land, *chart.water)))
    yield from too_many(("map", "land"), points, MOST_COAST, "points of coast")


def _limits(scenario: DoubleBlindScenario) -> Iterator[Mistake]:
    yield from too_many(("ships",), len(scenario.ships), MOST_SHIPS, "ships")
    for name in ("ports", "airfields", "areas", "watchers", "minefields", "objectives"):
        yield from too_many((name,), len(getattr(scenario, name)), MOST_PLACES, name)


def _sides(scenario: DoubleBlindScenario) -> Iterator[Mistake]:
    """DB2. Sides and commanders share one set of names, but a side's only commander may bear its name."""
    names: list[tuple[KeyPath, str]] = []
    for index, side in enumerate(scenario.sides):
        names.append((("sides", index, "name"), side.name))
        if [slug(name) for name in side.commanders] != [slug(side.name)]:
            names += [(("sides", index, "commanders", at), name) for at, name in enumerate(side.commanders)]
    yield from repeats(names, "sides and commanders")
    for path, name in names:
        if slug(name) in RESERVED_IDS:
            yield Mistake(path, f"A side or a commander cannot be called {name}.")
    if len({slug(side.alliance or side.name) for side in scenario.sides}) < 2:
        yield Mistake(("sides",), "All the sides are allied, so nobody has an enemy.")


def _owners(world: World, scenario: DoubleBlindScenario) -> Iterator[Mistake]:
    for table in ("ports", "airfields", "ships", "forces", "watchers", "minefields", "objectives"):
        for index, row in enumerate(getattr(scenario, table)):
            if row.side or table != "ports":
                yield from _unknown((table, index, "side"), "side", row.side, world.sides.values())
            if (commander := getattr(row, "commander", "")) and slug(row.side) in world.sides:
                own = [name for key, name in world.commanders.items() if world.side_of[key] == slug(row.side)]
                yield from _unknown((table, index, "commander"), f"commander of {row.side}", commander, own)


def _ships(scenario: DoubleBlindScenario) -> Iterator[Mistake]:
    forces = {(slug(force.side), slug(force.name)) for force in scenario.forces}
    used = set(map(force_of, scenario.ships))
    sides = [slug(side.name) for side in scenario.sides]
    for index, side in enumerate(scenario.sides):
        ashore = _names(scenario, ("airfields",), side.name)
        yield from repeats([*ashore, *_names(scenario, ("ships",), side.name)], f"ships of {side.name}")
        yield from repeats(
            _names(scenario, ("airfields", "watchers", "forces"), side.name), f"forces of {side.name}"
        )
        if all(own != slug(side.name) for own, _ in used):
            yield Mistake(("sides", index, "name"), f"{side.name} has no ships.")
    for index, ship in enumerate(scenario.ships):
        if force_of(ship) not in forces and slug(ship.side) in sides:
            forces.add(force_of(ship))
            text = f"{ship.force or ship.name} has nowhere to start. Add it to the forces of {ship.side}."
            yield Mistake(("ships", index, "force"), text)
        if ship.cruising_speed > ship.top_speed:
            text = f"{ship.name} cruises faster than its top speed of {ship.top_speed:g} knots."
            yield Mistake(("ships", index, "cruising-speed"), text)
        yield from too_many(("ships", index), len(ship.details), MOST_DETAILS, "further columns")
    for table in ("ships", "airfields"):
        for index, row in enumerate(getattr(scenario, table)):
            if (row.search_aircraft or row.strike_aircraft) and not row.air_range:
                yield Mistake(
                    (table, index, "air-range"), f"{row.name} has aircraft, and needs an air range."
                )
    for index, force in enumerate(scenario.forces):
        if (slug(force.side), slug(force.name)) not in used and slug(force.side) in sides:
            yield Mistake(("forces", index, "name"), f"No ship of {force.side} is in {force.name}.")


def _names(scenario: DoubleBlindScenario, tables: Sequence[str], side: str = "") -> list[tuple[KeyPath, str]]:
    return [
        ((table, index, "name"), row.name)
        for table in tables
        for index, row in enumerate(getattr(scenario, table))
        if not side or slug(row.side) == slug(side)
    ]


def _objectives(world: World, scenario: DoubleBlindScenario) -> Iterator[Mistake]:
    for index, objective in enumerate(scenario.objectives):
        side = slug(objective.side)
        if objective.kind != "sink":
            areas = [area.name for area in scenario.areas]
            yield from _unknown(("objectives", index, "area"), "area", objective.area, areas)
        if objective.ship and side in world.sides:
            sink = objective.kind == "sink"
            rows: list[Any] = [*scenario.ships, *(scenario.airfields if objective.kind != "reach" else ())]
            rows = [row for row in rows if slug(row.side) in world.sides]
            rows = [row for row in rows if world.friendly(side, slug(row.side)) != sink]
            known = [*(row.name for row in rows), *(getattr(row, "type", "") for row in rows), *ROLES]
            what = f"{'enemy' if sink else 'friendly'} ship or type"
            yield from _unknown(("objectives", index, "ship"), what, objective.ship, known)


def _refused(path: KeyPath, name: str, read: Callable[[], object]) -> Iterator[Mistake]:
    try:
        read()
    except Refusal as refusal:
        yield Mistake(path, f"{name}: {refusal.reason}")


def _places(world: World, scenario: DoubleBlindScenario) -> Iterator[Mistake]:
    """A port may share its name with its airfield or the area round it."""
    for table in ("ports", "airfields", "areas"):
        yield from repeats(_names(scenario, (table,)), table)
        for index, row in enumerate(getattr(scenario, table)):
            yield from _refused((table, index, "at"), row.name, partial(world.coordinates, row.at))
            if re.fullmatch(r"contact-\d+", slug(row.name)):
                yield Mistake((table, index, "name"), "That name is kept for contacts.")


def _positions(world: World, scenario: DoubleBlindScenario) -> Iterator[Mistake]:
    for index, port in enumerate(scenario.ports):
        inland = world.surface.miles(world.sites[slug(port.name)], world.berths[slug(port.name)])
        if inland > _FURTHEST_INLAND:
            yield Mistake(("ports", index, "at"), f"{port.name} is {inland:.0f} miles from open sea.")
    for index, area in enumerate(scenario.areas):
        centre = world.centres[slug(area.name)]
        if world.surface.miles(centre, world.sea.berth(centre)) > area.radius:
            yield Mistake(("areas", index, "at"), f"{area.name} has no open sea in it.")
    for index, force in enumerate(scenario.forces):
        yield from _refused(("forces", index, "start"), force.name, partial(world.position, force.start))
        if force.arrives * 60 >= world.last_minute > 0:
            yield Mistake(("forces", index, "arrives"), f"{force.name} arrives after the game has ended.")
    for table in ("watchers", "minefields"):
        for index, row in enumerate(getattr(scenario, table)):
            yield from _refused((table, index, "at"), row.name, partial(world.position, row.at, afloat=False))
