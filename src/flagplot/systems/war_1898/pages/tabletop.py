"""The sheet of a battle that is to be fought on the table, and the report of it (SA7.3)."""

from collections.abc import Iterator

from flagplot.display import Boxes, Cell, Facts, Grid, Notice, Panel, Prose, Value
from flagplot.kernel import capital, counted
from flagplot.systems.war_1898.scenario import ENEMY, NATIONALITY
from flagplot.systems.war_1898.state import NEITHER
from flagplot.systems.war_1898.view import Tabletop, View
from flagplot.systems.war_1898.words import TYPES
from flagplot.systems.war_1898.world import World

_WATERS = {
    "sea": "Open sea, with no land on the table",
    "coast": "Off the {owner}coast, with the shore along one edge",
    "roadstead": "Off an open {owner}anchorage, with the shore along one edge",
    "harbour": "Off a narrow {owner}harbour mouth, with the shore along one edge",
}


def tabletop(world: World, view: View, battle: Tabletop) -> Iterator[Panel]:
    if not battle.report:
        yield Notice("This battle is for the table. Its sheet is under Status.", "SA7.3", "Battle sheet")
    yield from battle_sheet(world, view, battle)


def battle_sheet(world: World, view: View, battle: Tabletop) -> Iterator[Panel]:
    yield Prose(f"Battle at {world.name(battle.station)}", _standing(battle))
    yield from () if battle.report and battle.report.victor else [_layout(world, view, battle)]
    yield ships_engaged(world, battle)


def _standing(battle: Tabletop) -> list[str]:
    if not (report := battle.report):
        disputed = [f"The last report was disputed: “{battle.objection}”"] if battle.objection else []
        attacker = NATIONALITY[battle.attacker]
        return [f"The {attacker} side attacks. Fight it on your table, and report it (SA7.3).", *disputed]
    if not report.victor:
        return [f"The {NATIONALITY[report.by]} side proposes to leave this battle to the house resolver."]
    holder = "neither side" if report.victor == NEITHER else f"the {NATIONALITY[report.victor]} side"
    return [f"As reported, {holder} holds the station, with the damage below."]


def _layout(world: World, view: View, battle: Tabletop) -> Facts:
    station = world.stations[battle.station]
    owner = f"{NATIONALITY[station.owner]} " if station.owner in NATIONALITY else ""
    hour = world.calendar.hour(view.turn)
    items: list[tuple[str, Value]] = [
        ("Waters", _WATERS[station.kind].format(owner=owner)),
        (
            "Time",
            f"{world.calendar.day(view.turn)}, from {hour:02}:00, by {'day' if 6 <= hour < 18 else 'night'}",
        ),
    ]
    for side, part in ((battle.attacker, "attacking"), (ENEMY[battle.attacker], "defending")):
        items.append((f"{NATIONALITY[side]}, {part}", capital(battle.doings.get(side, "at sea"))))
    if battle.batteries:
        items.append(("Batteries", f"{counted(battle.batteries, f'{owner}gun')} ashore, which cannot be hit"))
    items.append(("Result", "A beaten side makes for port. If both break off, report no victor (SA7.4)"))
    return Facts("Laying it out", items)


def ships_engaged(world: World, battle: Tabletop) -> Grid:
    reported = battle.report.hulls if battle.report else {}
    rows: list[list[Value]] = []
    for side, ships in battle.ships.items():
        for ship in ships:
            data = world.data[ship.kind]
            row: list[Value] = [Cell(ship.name, side), Boxes(data.hull, data.hull - ship.hull)]
            if reported:
                left = reported[side].get(ship.key, ship.hull)
                row.append(Boxes(data.hull, data.hull - left) if left else Cell("Sunk", strong=True))
            speed = "no coal" if ship.dry else data.speed
            rows.append([*row, TYPES.get(ship.type, ship.type), data.guns, speed, ship.points])
    columns = ["Ship", "Hull", *(["As reported"] if reported else []), "Type", "Guns", "Speed", "Points"]
    return Grid("Ships engaged", columns, rows, "Points go to the enemy if the ship is sunk (SA9, SA10).")
