"""A scenario's mistakes of meaning."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from flagplot.geography import HexMap, hex_name
from flagplot.kernel import RESERVED_IDS, KeyPath, Mistake, nearest, slug
from flagplot.systems.pax_victoria.board import SKERRIES, TERRAIN, WATER
from flagplot.systems.pax_victoria.land.battle import most_stamina
from flagplot.systems.pax_victoria.scenario import LEAST_STRENGTH, OWN_PLAN, Map
from flagplot.systems.pax_victoria.sea.battle import CRIPPLED
from flagplot.systems.pax_victoria.state import SHIPS
from flagplot.systems.pax_victoria.units import DESIGNERS_UNITS
from flagplot.systems.pax_victoria.world import Setting
from flagplot.toolkit import column, repeats, too_many, unknown

MOST_HEXES, MOST_ZONES, MOST_FORCES = 40_000, 300, 10_000


# Scenario files may spell a name in any way that an order could.
_unknown = partial(unknown, alike=slug)


def mistakes(setting: Setting) -> Iterator[Mistake]:
    """The map is read only if its pictures can be, and searched only if everything on it is in place."""
    yield from _prices(setting)
    yield from _units(setting)
    yield from _decks(setting)
    if unreadable := list(_pictures(setting.scenario.map)):
        yield from unreadable
        return
    misplaced = [*_places(setting), *_lines(setting)]
    yield from misplaced
    yield from _nations(setting)
    yield from _forces(setting)
    if not misplaced:
        yield from _waters(setting)


def _prices(setting: Setting) -> Iterator[Mistake]:
    scenario, house = setting.scenario, setting.house
    yield from repeats(column(("picks",), "name", (pick.name for pick in scenario.picks)), "picks")
    plans = column(("presets",), "name", (preset.name for preset in scenario.presets))
    yield from repeats([((), OWN_PLAN), *plans], "plans")
    for index, preset in enumerate(scenario.presets):
        for name in preset.picks:
            yield from _unknown(("presets", index, "picks"), "pick", name, setting.picks)
    for kind in house.spare_counters:
        # A scenario with a unit table of its own may inherit spares of kinds that it has dropped.
        if kind not in setting.built and kind not in {row.kind for row in DESIGNERS_UNITS[:-1]}:
            hint = nearest(kind, setting.built)
            yield Mistake(("house", "spare-counters"), f"“{kind}” cannot be built. {hint}")
    yield from repeats(((("house", "goods"), good) for good in house.goods), "goods")
    if len(house.set_values) < len(house.goods):
        yield Mistake(
            ("house", "set-values"), f"Give a value for each size of set, up to {len(house.goods)}."
        )
    if 0 < house.peak < 100:
        yield Mistake(
            ("house", "peak"),
            "That is a percentage of full mobilisation. Give 100 or more, or 0 for no limit.",
        )


def _units(setting: Setting) -> Iterator[Mistake]:
    units = setting.scenario.units
    names = column(("units",), "kind", (row.kind for row in units))
    yield from repeats([*(((), ship) for ship in SHIPS), *names], "kinds of unit and ship")
    for index, row in enumerate(units):
        if row.role != "fortress" and not setting.cost(slug(row.kind)):
            yield Mistake(("units", index, "cost"), f"“{row.kind}” needs a cost.")
        if row.half_strength > row.strength:
            yield Mistake(("units", index, "half-strength"), f"“{row.kind}” is stronger flipped than full.")


def _decks(setting: Setting) -> Iterator[Mistake]:
    scenario, house = setting.scenario, setting.house
    numbers = column(("sea-cards",), "number", (str(card.number) for card in scenario.sea_cards))
    yield from repeats(numbers, "sea cards")
    for index, card in enumerate(scenario.sea_cards):
        if card.criticals > card.copies:
            yield Mistake(("sea-cards", index, "criticals"), f"There are only {card.copies} of that card.")
    # PN8, PN9: the weakest Fleet still at sea must be able to hit, or a battle could go on for ever.
    weakest = LEAST_STRENGTH - (CRIPPLED - 1)
    if scenario.sea_cards and min(card.number for card in scenario.sea_cards) > weakest:
        yield Mistake(
            ("sea-cards",), f"The deck needs a card of {weakest} or less, so that any ship can hit."
        )
    lines = most_stamina(setting)
    for index, battle in enumerate(scenario.battle_cards):
        if len(battle.lines) < lines:
            text = f"Stamina can reach {lines}, so a card needs {lines} lines. This has {len(battle.lines)}."
            yield Mistake(("battle-cards", index, "lines"), text)
        elif list(battle.lines) != sorted(battle.lines):
            yield Mistake(("battle-cards", index, "lines"), "No line may be lower than the one before it.")
    if house.criticals > house.copies:
        yield Mistake(("house", "criticals"), f"There are only {house.copies} cards of each number.")
    if not any(house.steps):
        yield Mistake(("house", "steps"), "At least one step needs a weight above 0.")


def _pictures(drawn: Map) -> Iterator[Mistake]:
    regions, terrain = HexMap(drawn.regions).rows, HexMap(drawn.terrain).rows
    hexes = sum(map(len, regions))
    if not 0 < hexes <= MOST_HEXES or len(regions) > 9999 or len(regions[0]) > 9999:
        yield Mistake(("map", "regions"), f"The map has {hexes:,} hexes. It needs 1 to {MOST_HEXES:,}.")
        return
    yield from too_many(("map", "zones"), len(drawn.zones), MOST_ZONES, "zones")
    tables = [(("map", "zones", i), z.key, z.name) for i, z in enumerate(drawn.zones)]
    tables += [(("map", "lands", i), land.key, land.name) for i, land in enumerate(drawn.lands)]
    yield from repeats((((*path, "key"), key) for path, key, _ in tables), "keys", alike=str)
    names: list[tuple[KeyPath, str]] = [((*path, "name"), name) for path, _, name in tables]
    names += column(("map", "cities"), "name", (city.name for city in drawn.cities))
    yield from repeats(names, "zones, lands and cities")
    yield from (
        Mistake(path, "That cannot be used as a name.") for path, name in names if slug(name) in RESERVED_IDS
    )
    used = {key for row in regions for key in row}
    yield from (
        Mistake((*path, "key"), f"{name} has no hex.") for path, key, name in tables if key not in used
    )
    if len(terrain) != len(regions):
        yield Mistake(("map", "terrain"), f"It has {len(terrain)} rows, and the regions have {len(regions)}.")
    for name, picture in (("regions", regions), ("terrain", terrain)):
        for number, row in enumerate(picture, 1):
            if len(row) != len(regions[0]):
                yield Mistake(("map", name), f"Row {number} has {len(row)} hexes, not {len(regions[0])}.")
    marks = {zone.key: (WATER, SKERRIES) for zone in drawn.zones} | {
        land.key: (*TERRAIN,) for land in drawn.lands
    }
    for number, (keys, row) in enumerate(zip(regions, terrain, strict=False)):
        for across, (key, mark) in enumerate(zip(keys, row, strict=False)):
            if mark in marks.get(key, ()):
                continue
            at = hex_name(across, number)
            if key not in marks:
                yield Mistake(("map", "regions"), f"{at} has the key “{key}”, which is no land's or zone's.")
            else:
                yield Mistake(
                    ("map", "terrain"), f"{at} is marked “{mark}”. Use {' or '.join(marks[key])} there."
                )


def _places(setting: Setting) -> Iterator[Mistake]:
    board = setting.board
    for index, zone in enumerate(board.map.zones):
        if board.region.get(zone.box) != slug(zone.name):
            yield Mistake(("map", "zones", index, "box"), f"{zone.box} is not in the {zone.name}.")
    yield from repeats(column(("map", "cities"), "hex", (city.hex for city in board.map.cities)), "cities")
    for index, city in enumerate(board.map.cities):
        if city.hex not in board.homeland:
            yield Mistake(("map", "cities", index, "hex"), f"{city.name} at {city.hex} is not on open land.")
        elif city.port and not board.zones_round(city.hex):
            yield Mistake(("map", "cities", index, "port"), f"{city.name} does not touch the sea.")
    capitals: dict[str, str] = {}
    for index, city in enumerate(board.map.cities):
        if city.capital and (land := board.region.get(city.hex)):
            if land in capitals:
                text = f"{board.names[land]} has two capitals, {capitals[land]} and {city.name}. Keep one."
                yield Mistake(("map", "cities", index, "capital"), text)
            capitals.setdefault(land, city.name)
    for at, terrain in board.terrain.items():
        if terrain == "beach" and not board.zones_round(at):
            yield Mistake(("map", "terrain"), f"The beach at {at} does not touch the sea.")


def _lines(setting: Setting) -> Iterator[Mistake]:
    board = setting.board
    for index, line in enumerate(board.map.railways):
        path, hexes = ("map", "railways", index, "hexes"), line.hexes.split()
        if len(hexes) < 2:
            yield Mistake(path, "A railway needs two hexes or more.")
        elif line.planned and not board.homeland.get(hexes[0]):
            yield Mistake(path, "A planned line must start in the nation that builds it.")
        for one, other in pairwise(hexes):
            if one not in board.homeland or other not in board.land_round(one):
                yield Mistake(path, f"{one} and {other} are not neighbours on land.")
    for index, river in enumerate(board.map.rivers):
        for side in river.sides.split():
            if not board.hexes.side(side):
                yield Mistake(("map", "rivers", index, "sides"), f"“{side}” is not a side between two hexes.")


def _waters(setting: Setting) -> Iterator[Mistake]:
    board = setting.board
    largest = max((board.sailing[zone] for zone in board.zones), key=len, default={})
    for index, zone in enumerate(board.map.zones):
        if slug(zone.name) not in largest:
            yield Mistake(("map", "zones", index, "name"), f"No ship can reach the {zone.name}.")


def _nations(setting: Setting) -> Iterator[Mistake]:
    nations, board = setting.scenario.nations, setting.board
    lands = [land.name for land in board.map.lands if land.kind == "nation"]
    yield from repeats(column(("nations",), "name", (nation.name for nation in nations)), "nations")
    for index, land in enumerate(board.map.lands):
        if land.kind == "nation":
            yield from _unknown(("map", "lands", index, "name"), "nation", land.name, setting.names.values())
    for index, nation in enumerate(nations):
        yield from _unknown(("nations", index, "name"), "land", nation.name, lands)
        ports = [
            port.name for port in board.ports.values() if board.homeland.get(port.hex) == slug(nation.name)
        ]
        for station in nation.stations:
            yield from _unknown(("nations", index, "stations"), f"port of {nation.name}", station, ports)
        for pick in nation.cheap_picks:
            yield from _unknown(("nations", index, "cheap-picks"), "pick", pick, setting.picks)
        for enemy in nation.at_war:
            others = [each.name for each in nations if each is not nation]
            yield from _unknown(("nations", index, "at-war"), "other nation", enemy, others)


def _forces(setting: Setting) -> Iterator[Mistake]:
    board, forces = setting.board, setting.scenario.forces
    if len(forces) > MOST_FORCES:
        yield from too_many(("forces",), len(forces), MOST_FORCES, "units")
        return
    stacked: Counter[tuple[str, bool]] = Counter()
    waters = [board.names[at] for at in (*board.zones, *board.ports)]
    kinds = [*setting.kinds, *SHIPS]
    for index, force in enumerate(forces):
        nation, path = slug(force.nation), ("forces", index, "at")
        if force.pick:
            yield from _unknown(("forces", index, "pick"), "pick", force.pick, setting.picks)
        kind = slug(force.kind)
        if kind == "fleet":
            yield Mistake(
                ("forces", index, "kind"), "Fleets are not listed. They start at their nation's stations."
            )
        elif kind not in kinds:
            yield from _unknown(("forces", index, "kind"), "kind of unit or ship", force.kind, kinds)
        elif nation not in setting.nations:
            yield from _unknown(("forces", index, "nation"), "nation", force.nation, setting.names.values())
        elif kind not in SHIPS:
            layer = force.at, setting.roles[kind] == "fortress"
            stacked[layer] += 1
            if board.homeland.get(force.at) != nation:
                yield Mistake(path, f"“{force.at}” is not a land hex of {force.nation}.")
            elif stacked[layer] > 1:
                yield Mistake(path, f"There is already a unit at {force.at}.")
        elif port := board.ports.get(slug(force.at)):
            if board.homeland.get(port.hex) != nation:
                yield Mistake(path, f"{port.name} is not a port of {force.nation}.")
        elif slug(force.at) not in board.zones:
            yield from _unknown(path, "zone or port", force.at, waters)
