"""A battle that is to be fought on the table, and the report of it (SA7)."""

from collections.abc import Iterator

from flagplot.display import Boxes, Cell, Grid, Panel, Prose, Value
from flagplot.systems.war_1898.scenario import NATIONALITY
from flagplot.systems.war_1898.view import Tabletop
from flagplot.systems.war_1898.world import World


def tabletop(world: World, battle: Tabletop) -> Iterator[Panel]:
    report = battle.report
    lines = [f"The {NATIONALITY[battle.attacker]} side attacks. Fight it on your table, and report it (SA7)."]
    if battle.objection:
        lines.append(f"The last report was disputed: “{battle.objection}”")
    if report and report.victor:
        lines = [
            f"As reported, the {NATIONALITY[report.victor]} side holds the station, with the damage below."
        ]
    elif report:
        lines = [f"The {NATIONALITY[report.by]} side proposes to leave this battle to the house resolver."]
    yield Prose(f"Battle at {world.name(battle.station)}", lines)
    reported = report.hulls if report else {}
    rows: list[list[Value]] = []
    for side, ships in battle.ships.items():
        for ship in ships:
            data = world.data[ship.kind]
            rows.append(
                [Cell(ship.name, side), data.guns, data.speed, Boxes(data.hull, data.hull - ship.hull)]
            )
            if reported:
                left = reported[side].get(ship.key, ship.hull)
                rows[-1].append(Boxes(data.hull, data.hull - left) if left else Cell("Sunk", strong=True))
    yield Grid(
        "Ships engaged", ["Ship", "Guns", "Speed", "Hull", *(["As reported"] if reported else [])], rows
    )
