"""A scenario's mistakes of meaning. The map is checked first, since the rest is read against it."""

import re
from collections.abc import Iterator, Mapping

from flagplot.geography import HexMap
from flagplot.kernel import RESERVED_IDS, KeyPath, Mistake, nearest, slug
from flagplot.systems.warplan.atlas import Atlas, atlas_of
from flagplot.systems.warplan.house import WARES
from flagplot.systems.warplan.scenario import LONGEST_SIDE, Map, WarPlanScenario
from flagplot.toolkit import column, repeats, too_many, unknown

MOST_HEXES, MOST_PORTS, MOST_UNITS, MOST_LANES = 60_000, 500, 2000, 100


def mistakes(scenario: WarPlanScenario) -> Iterator[Mistake]:
    if found := list(_terrain(scenario.map)) or list(_sites(scenario.map)):
        yield from found
        return
    atlas = atlas_of(scenario.map)
    yield from _sides(scenario)
    yield from _ports(scenario)
    yield from _forces(scenario, atlas)
    yield from _lanes(scenario, atlas)
    yield from _house(scenario)
    yield from _kinds(scenario)
    yield from _economies(scenario)
    yield from _research(scenario)


def _terrain(chart: Map) -> Iterator[Mistake]:
    if not chart.terrain or not chart.terrain[0] or not chart.ports:
        yield Mistake(("map",), "A map needs some terrain and a port.")
        return
    width = len(chart.terrain[0])
    yield from too_many(("map", "terrain"), width * len(chart.terrain), MOST_HEXES, "hexes")
    yield from too_many(
        ("map", "terrain"), max(width, len(chart.terrain)), LONGEST_SIDE, "hexes along a side"
    )
    yield from too_many(("map", "ports"), len(chart.ports), MOST_PORTS, "ports")
    for row, line in enumerate(chart.terrain):
        if len(line) != width:
            yield Mistake(
                ("map", "terrain", row), f"This row has {len(line)} hexes, and the first has {width}."
            )
        if stray := re.search(r"[^.A-Za-z]", line):
            yield Mistake(
                ("map", "terrain", row),
                f"“{stray[0]}” is no terrain. Use a dot for sea, or a letter for land.",
            )


def _hexsides(chart: Map, hexes: HexMap) -> Iterator[Mistake]:
    for key, pairs in (("isthmuses", chart.isthmuses), ("sounds", chart.sounds)):
        for index, pair in enumerate(pairs):
            if not hexes.side(pair):
                yield Mistake(("map", key, index), f"“{pair}” is not two hexes that touch, such as A1-A2.")


def _sites(chart: Map) -> Iterator[Mistake]:
    atlas = atlas_of(chart)
    yield from _hexsides(chart, atlas.hexes)
    coast = atlas.waters.keys() & atlas.land.keys()
    for key, sites, ground, needs in (
        ("ports", chart.ports, coast, "A port needs a coast hex: a small letter other than x"),
        ("airfields", chart.airfields, atlas.land, "An airfield needs a land hex: a letter other than X"),
        ("seas", chart.seas, atlas.waters, "A sea's name needs a hex that ships can enter"),
    ):
        yield from repeats(column(("map", key), "name", (site.name for site in sites)), key)
        yield from repeats(column(("map", key), "hex", (site.hex for site in sites)), key)
        for index, site in enumerate(sites):
            if site.hex not in ground:
                yield Mistake(
                    ("map", key, index, "hex"), f"{needs}. {site.name} is at “{site.hex}”, which is not one."
                )


def _sides(scenario: WarPlanScenario) -> Iterator[Mistake]:
    yield from repeats(((("sides", index), side) for index, side in enumerate(scenario.sides)), "sides")
    yield from unknown(("moves-first",), "side", scenario.moves_first, scenario.sides)
    for index, side in enumerate(scenario.sides):
        if slug(side) in RESERVED_IDS:
            yield Mistake(("sides", index), f"A side cannot be called {side}.")
        if all(slug(country.side) != slug(side) for country in scenario.countries):
            yield Mistake(("sides", index), f"No country is on the {side} side.")
    countries = scenario.countries
    yield from repeats(column(("countries",), "name", (each.name for each in countries)), "countries")
    yield from repeats(
        column(("countries",), "adjective", (each.adjective for each in countries)), "countries"
    )
    for index, country in enumerate(countries):
        if country.side:
            yield from unknown(("countries", index, "side"), "side", country.side, scenario.sides)


def _ports(scenario: WarPlanScenario) -> Iterator[Mistake]:
    names = [port.name for port in scenario.map.ports]
    held: list[tuple[KeyPath, str]] = [
        (("countries", index, key, place), name)
        for index, country in enumerate(scenario.countries)
        for key, ports in (("home-ports", country.home_ports), ("overseas-ports", country.overseas_ports))
        for place, name in enumerate(ports)
    ]
    prized = column(("objectives",), "port", (each.port for each in scenario.objectives))
    yield from repeats(held, "countries' ports")
    yield from repeats(prized, "objectives")
    for path, name in (*held, *prized):
        yield from unknown(path, "port", name, names)
    for index, cession in enumerate(scenario.cessions):
        yield from unknown(
            ("cessions", index, "to"), "country", cession.to, [each.name for each in scenario.countries]
        )
        for place, name in enumerate(cession.ports):
            yield from unknown(("cessions", index, "ports", place), "port", name, names)
    sea, owned = atlas_of(scenario.map).reach(scenario.map.ports[0].hex, None), {name for _, name in held}
    for index, port in enumerate(scenario.map.ports):
        if port.name not in owned:
            yield Mistake(("map", "ports", index, "name"), f"No country has {port.name} among its ports.")
        if port.hex not in sea:
            yield Mistake(
                ("map", "ports", index, "hex"), f"There is no way by sea from {names[0]} to {port.name}."
            )


def _forces(scenario: WarPlanScenario, atlas: Atlas) -> Iterator[Mistake]:
    fighting = {country.name: country.side for country in scenario.countries if country.side}
    port_sides = {
        name: each.side for each in scenario.countries for name in (*each.home_ports, *each.overseas_ports)
    }
    bases = {
        "port": {port.name: port_sides.get(port.name) for port in scenario.map.ports},
        "airfield": {
            field.name: port_sides.get(atlas.label(atlas.port_of.get(field.hex, "")))
            for field in scenario.map.airfields
        },
    }
    units = [
        ("groups", index, each.name, each.country, "port", each.port, each.arrives)
        for index, each in enumerate(scenario.groups)
    ]
    units += [
        ("troops", index, each.name, each.country, "port", each.port, each.arrives)
        for index, each in enumerate(scenario.troops)
    ]
    units += [
        ("air-groups", index, each.name, each.country, "airfield", each.airfield, each.arrives)
        for index, each in enumerate(scenario.air_groups)
    ]
    yield from too_many(("groups",), len(units), MOST_UNITS, "groups, air groups and troops")
    yield from repeats((((table, index, "name"), name) for table, index, name, *_ in units), "forces")
    for table, index, name, country, kind, base, arrives in units:
        yield from unknown((table, index, "country"), "country at war", country, fighting)
        yield from unknown((table, index, kind), kind, base, bases[kind])
        if (
            arrives == 1
            and country in fighting
            and base in bases[kind]
            and bases[kind][base] != fighting[country]
        ):
            yield Mistake(
                (table, index, kind), f"{name} cannot start at {base}, which is not held by its side."
            )


def _lanes(scenario: WarPlanScenario, atlas: Atlas) -> Iterator[Mistake]:
    feeding = {lane.name: lane.feeds for lane in scenario.lanes}
    fighting = [country.name for country in scenario.countries if country.side]
    sea = atlas.reach(scenario.map.ports[0].hex, None)
    yield from too_many(("lanes",), len(scenario.lanes), MOST_LANES, "lanes")
    yield from repeats(column(("lanes",), "name", (lane.name for lane in scenario.lanes)), "lanes")
    for index, lane in enumerate(scenario.lanes):
        yield from unknown(("lanes", index, "country"), "country at war", lane.country, fighting)
        for place, name in enumerate(lane.through):
            if atlas.named.get(name, name) not in sea:
                hint = nearest(name, atlas.named)
                yield Mistake(
                    ("lanes", index, "through", place),
                    f"“{name}” is no port, sea or hex that ships can reach. {hint}",
                )
        if lane.feeds:
            own = [each.name for each in scenario.lanes if each.country == lane.country]
            yield from unknown(("lanes", index, "feeds"), f"lane of {lane.country}", lane.feeds, own)
        if _loops(lane.name, feeding):
            yield Mistake(("lanes", index, "feeds"), f"The {lane.name} lane feeds back into itself.")
    for index, country in enumerate(scenario.countries):
        if (
            assigned := sum(lane.escorts for lane in scenario.lanes if lane.country == country.name)
        ) > country.escorts:
            yield Mistake(
                ("countries", index, "escorts"),
                f"{country.name}'s lanes start with {assigned} escorts, and it has {country.escorts}.",
            )


def _house(scenario: WarPlanScenario) -> Iterator[Mistake]:
    if scenario.house.combat.double + scenario.house.combat.triple > 100:
        yield Mistake(("house", "combat", "double"), "Double and triple damage come to more than 100%.")
    search = scenario.house.search
    if not search.small < search.medium < search.large:
        yield Mistake(("house", "search", "medium"), "Each rough size must be larger than the one before.")
    if not 1000 <= scenario.begins.year <= 9000:
        yield Mistake(("begins",), "The war must begin between the years 1000 and 9000.")
    elif scenario.begins.year + scenario.house.turns * scenario.house.scale.days_a_turn // 365 > 9500:
        yield Mistake(("house", "turns"), "The war would go on past the year 9500.")


def _kinds(scenario: WarPlanScenario) -> Iterator[Mistake]:
    house = scenario.house
    for name, kind in house.kinds.items():
        if name != slug(name) or name in WARES:
            text = (
                f"“{name}” cannot name a kind of group. Use small letters and hyphens, and a name not in use."
            )
            yield Mistake(("house", "kinds", name), text)
        if kind.role == "transport" and kind.price:
            text = "A transport group is made from transport points when troops sail, so it takes no price."
            yield Mistake(("house", "kinds", name, "price"), text)
    for index, group in enumerate(scenario.groups):
        yield from unknown(("groups", index, "kind"), "kind of group", group.kind, house.warships)


def _economies(scenario: WarPlanScenario) -> Iterator[Mistake]:
    fighting = [country.name for country in scenario.countries if country.side]
    for index, event in enumerate(scenario.events):
        yield from unknown(("events", index, "country"), "country at war", event.country, fighting)
    for index, country in enumerate(scenario.countries):
        for place, ware in enumerate(country.builds):
            yield from unknown(
                ("countries", index, "builds", place), "thing to build", ware, scenario.house.wares
            )
        if country.needs and not country.reserves:
            text = f"{country.name} needs imports, so it must have some reserves to live on."
            yield Mistake(("countries", index, "needs"), text)


def _research(scenario: WarPlanScenario) -> Iterator[Mistake]:
    fighting = [country.name for country in scenario.countries if country.side]
    projects = {each.name: each for each in scenario.research}
    yield from repeats(column(("research",), "name", (each.name for each in scenario.research)), "research")

    def own(country: str) -> list[str]:
        return [name for name, each in projects.items() if each.country == country]

    for index, each in enumerate(scenario.research):
        yield from unknown(("research", index, "country"), "country at war", each.country, fighting)
        if each.unlocks:
            yield from unknown(
                ("research", index, "unlocks"), "thing to build", each.unlocks, scenario.house.wares
            )
        if each.after:
            yield from unknown(
                ("research", index, "after"), f"project of {each.country}", each.after, own(each.country)
            )
        if _loops(each.name, {name: project.after for name, project in projects.items()}):
            yield Mistake(
                ("research", index, "after"), f"{each.name} comes after itself, so it can never begin."
            )
    for index, lane in enumerate(scenario.lanes):
        if lane.escorted_after:
            path: KeyPath = ("lanes", index, "escorted-after")
            yield from unknown(path, f"project of {lane.country}", lane.escorted_after, own(lane.country))
    for index, country in enumerate(scenario.countries):
        known: list[tuple[KeyPath, str]] = [
            (("countries", index, "knows", place), name) for place, name in enumerate(country.knows)
        ]
        yield from repeats(known, f"projects that {country.name} knows")
        for path, name in known:
            yield from unknown(path, f"project of {country.name}", name, own(country.name))


def _loops(start: str, following: Mapping[str, str]) -> bool:
    """Whether a chain leads back to where it began."""
    chain = [start]
    while chain[-1] in following and len(chain) <= len(following):
        chain.append(following[chain[-1]])
    return start in chain[1:]
