"""A scenario's mistakes of meaning."""

from collections.abc import Iterator, Sequence

from flagplot.geography import flood
from flagplot.kernel import KeyPath, Mistake, slug
from flagplot.systems.war_1898.pages.backdrop import stations_on
from flagplot.systems.war_1898.scenario import SIDES, SPAIN, TRANSPORT, US, Leg, Passage, Scenario1898
from flagplot.systems.war_1898.sea import Sea
from flagplot.toolkit import column, repeats, unknown

_TWO_SIDES = (
    "The sides of 1898 are always united-states and spain. For another war, use the double-blind system."
)


def mistakes(scenario: Scenario1898) -> Iterator[Mistake]:
    if other_sides := list(_other_sides(scenario)):
        yield from other_sides
        return
    broken = [*_repeats(scenario), *_references(scenario)]
    yield from broken
    yield from _figures(scenario)
    if not broken:
        yield from _geography(scenario)
        yield from _uncharted(scenario)


def _other_sides(scenario: Scenario1898) -> Iterator[Mistake]:
    named = column(("forces",), "side", (force.side for force in scenario.forces))
    named += [(("repair-units", side), side) for side in scenario.repair_units]
    for path, side in named:
        if side not in SIDES:
            yield Mistake(path, f"“{side}” is not a side of this war. {_TWO_SIDES}")


def _uncharted(scenario: Scenario1898) -> Iterator[Mistake]:
    sheets = [each for each in scenario.charts.sheets if each.west < each.east and each.south < each.north]
    drawn = {station.id for sheet in sheets for station in stations_on(scenario, sheet)}
    for index, station in enumerate(scenario.stations):
        if station.id not in drawn:
            text = (
                f"{station.name} lies on none of the charts, so no player could see it or click it. "
                "Correct its latitude and longitude, or widen its theatre’s chart."
            )
            yield Mistake(("stations", index, "latitude"), text, playable=True)


def _repeats(scenario: Scenario1898) -> Iterator[Mistake]:
    forces = scenario.forces
    for table, field, names in (
        ("stations", "id", [each.id for each in scenario.stations]),
        ("forces", "id", [each.id for each in forces]),
        ("forces", "name", [f"{each.name} ({SIDES[each.side]})" for each in forces]),
        ("powers", "id", [each.id for each in scenario.powers]),
        ("targets", "name", [each.name for each in scenario.targets]),
        ("ship-data", "type", [f"{each.nation} {each.type}" for each in scenario.ship_data]),
    ):
        yield from repeats(column((table,), field, names), table.replace("-", " "))
    # A ship may be listed again among those that an event brings, and comes with whichever is first (SA19).
    events = {force.id: f" in {force.name}" for force in forces if force.enters == "event"}
    numbers = [
        (("ships", row, "number"), f"{each.nation} {each.number}{events.get(each.force, '')}")
        for row, each in enumerate(scenario.ships)
        if each.number
    ]
    yield from repeats(numbers, "ships")
    convoys = [
        entry
        for row, target in enumerate(scenario.targets)
        for entry in column(("targets", row, "convoys"), "name", (each.name for each in target.convoys))
    ]
    yield from repeats(convoys, "convoys")


def _references(scenario: Scenario1898) -> Iterator[Mistake]:
    stations = {station.id: station for station in scenario.stations}
    forces = [force.id for force in scenario.forces]
    owners = ["", *SIDES, *(power.id for power in scenario.powers)]
    for path, station in _station_references(scenario):
        yield from unknown(path, "station", station, stations)
    for index, place in enumerate(scenario.stations):
        yield from unknown(("stations", index, "owner"), "side or power", place.owner, owners)
    for index, force in enumerate(scenario.forces):
        theatres = {"", *(station.theatre for station in scenario.stations)}
        yield from unknown(("forces", index, "freed-in"), "theatre", force.freed_in, theatres)
    for index, ship in enumerate(scenario.ships):
        yield from unknown(("ships", index, "force"), "force", ship.force, forces)
    for index, power in enumerate(scenario.powers):
        yield from unknown(("powers", index, "table"), "table", power.table, scenario.tables)
        if "join" in scenario.tables.get(power.table, ()):
            coming = [force.id for force in scenario.forces if force.enters == "event"]
            yield from unknown(("powers", index, "force"), "force that enters by event", power.force, coming)
    for index, target in enumerate(scenario.targets):
        for at, convoy in enumerate(target.convoys):
            brought = [
                "",
                *(force.id for force in scenario.forces if (force.enters, force.side) == ("convoy", US)),
            ]
            yield from unknown(
                ("targets", index, "convoys", at, "brings"), "convoy force", convoy.brings, brought
            )


def _station_references(scenario: Scenario1898) -> Iterator[tuple[KeyPath, str]]:
    tables: dict[str, Sequence[Leg | Passage]] = {"legs": scenario.legs, "passages": scenario.passages}
    for table, ways in tables.items():
        for index, way in enumerate(ways):
            yield (table, index, "from"), way.start
            yield (table, index, "to"), way.to
    for index, station in enumerate(scenario.stations):
        if station.gateway:
            yield ("stations", index, "gateway"), station.gateway
    lists: list[tuple[KeyPath, Sequence[str]]] = []
    for index, force in enumerate(scenario.forces):
        lists += [
            (("forces", index, "stations"), force.stations),
            (("forces", index, "freed-by"), force.freed_by),
        ]
    lists += [(("prizes", index, "places"), prize.places) for index, prize in enumerate(scenario.prizes)]
    for index, target in enumerate(scenario.targets):
        yield ("targets", index, "base"), target.base
        yield from ((("targets", index, "beaches", beach), beach) for beach in target.beaches)
        lists.append((("targets", index, "ports"), target.ports))
    for path, stations in lists:
        yield from (((*path, at), station) for at, station in enumerate(stations))


def _figures(scenario: Scenario1898) -> Iterator[Mistake]:
    dates = scenario.calendar
    if not 0 < (dates.end - dates.start).days <= 3660:
        yield Mistake(("calendar", "end"), "The war must end after it starts, and within ten years.")
    if scenario.house.least_evasion > scenario.house.most_evasion:
        yield Mistake(("house", "least-evasion"), "The least chance of evasion is above the most.")
    for index, force in enumerate(scenario.forces):
        if force.sails_from and not 0 < (dates.start - force.sails_from).days <= 366:
            yield Mistake(
                ("forces", index, "sails-from"), "An early start must be in the year before the war."
            )
        if not slug(force.name):
            yield Mistake(("forces", index, "name"), "A force’s name needs a letter.")
    kinds = {row.kind for row in scenario.ship_data}
    for index, ship in enumerate(scenario.ships):
        if kinds.isdisjoint(f"{ship.nation} {code}" for code in (ship.type, ship.number)):
            kinds.add(f"{ship.nation} {ship.type}")
            text = f"The ship data has no row for nation “{ship.nation}” and type “{ship.type}”."
            yield Mistake(("ships", index, "type"), text)
    if f"{US} {TRANSPORT}" not in kinds:
        yield Mistake(("ship-data",), f"There is no row for nation “{US}” and type “{TRANSPORT}”.")
    for index, sheet in enumerate(scenario.charts.sheets):
        if sheet.west >= sheet.east or sheet.south >= sheet.north:
            yield Mistake(
                ("charts", "sheets", index), "A chart runs from west to east and from south to north."
            )


def _geography(scenario: Scenario1898) -> Iterator[Mistake]:
    sea = Sea(scenario)
    reached = flood([station.id for station in scenario.stations[:1]], sea.ways.__getitem__)
    for index, station in enumerate(scenario.stations):
        if station.id not in reached:
            text = f"No route leads to {station.name} from {scenario.stations[0].name}."
            yield Mistake(("stations", index, "id"), text)
    for index, target in enumerate(scenario.targets):
        for at, port in enumerate(target.ports):
            if not sea.stations[port].port or sea.stations[port].owner != SPAIN:
                yield Mistake(("targets", index, "ports", at), f"{sea.name(port)} is not a Spanish port.")
