"""The scenario's tables, and the paper that a table battle needs."""

from collections.abc import Iterator

from flagplot.display import Boxes, Card, Cards, Chart, Grid, Panel, Printout, Value
from flagplot.systems.war_1898.pages.panels import order_of_battle
from flagplot.systems.war_1898.pages.ports import coast_defences
from flagplot.systems.war_1898.pages.tabletop import battle_sheet
from flagplot.systems.war_1898.scenario import SIDES
from flagplot.systems.war_1898.state import Record
from flagplot.systems.war_1898.view import View
from flagplot.systems.war_1898.words import TYPES, boxes, ship_name
from flagplot.systems.war_1898.world import World


def passages(world: World) -> Grid:
    rows = [
        [
            world.name(each.start),
            world.name(each.to),
            f"{each.time}{f' + {each.dice}d6' if each.dice else ''} {each.unit}"
            + (", by Suez" if each.suez else ""),
            "one way" if each.one_way else "both ways",
        ]
        for each in world.scenario.passages
    ]
    note = "One with dice is an ocean passage, which needs full bunkers and colliers (SA3 to SA5)."
    return Grid("Passages", ["From", "To", "Time", "Direction"], rows, note)


def ship_data(world: World) -> Grid:
    rows: list[list[Value]] = [
        [
            row.nation.replace("-", " ").title(),
            TYPES.get(row.type, row.type),
            row.hull,
            row.guns,
            row.speed,
            row.coal,
            row.points,
        ]
        for row in world.scenario.ship_data
    ]
    return Grid(
        "Ship data",
        ["Nation", "Type", "Hull", "Guns", "Speed", "Coal", "Points"],
        rows,
        "A house rule (SA7.1).",
    )


def overview(world: World) -> Iterator[Panel]:
    yield from (Chart(sheet.id) for sheet in world.scenario.charts.sheets)
    yield from (order_of_battle(world, side) for side in SIDES)
    yield passages(world)
    yield ship_data(world)
    yield from coast_defences(world, Record(), folded=False)


def printouts(world: World, view: View) -> Iterator[Printout]:
    if view.battle:
        yield Printout("Battle sheet", list(battle_sheet(world, view, view.battle)))
    logs = [
        Cards(
            fleet.name,
            [
                Card(
                    ship_name(ship),
                    [
                        ("Hull", Boxes(data.hull, data.hull - ship.hull)),
                        ("Guns", data.guns),
                        ("Speed", data.speed),
                        ("Coal", boxes(ship.coal)),
                    ],
                    TYPES.get(ship.type, ship.type),
                )
                for ship in fleet.ships
                for data in [world.of(ship)]
            ],
        )
        for command in view.commands.values()
        for fleet in command.fleets.values()
    ]
    if logs:
        yield Printout("Ship sheets", logs)
    yield Printout("Passages and ship data", [passages(world), ship_data(world)])
