"""Entering damage, and scoring the ships that it sinks (SA7.4, SA9, SA10)."""

from collections.abc import Mapping, Sequence

from flagplot.kernel import counted, listed
from flagplot.systems.war_1898.play.score import credit, sinking_points
from flagplot.systems.war_1898.play.sightings import note_sunk
from flagplot.systems.war_1898.play.war import War
from flagplot.systems.war_1898.scenario import COUNTRY, ENEMY, TRANSPORT
from flagplot.systems.war_1898.state import Fleet, Ship
from flagplot.systems.war_1898.words import hull_boxes, ship_name, ship_names


def take_damage(war: War, side: str, fleets: Sequence[Fleet], hulls: Mapping[str, int]) -> str:
    """SA7.4: leave ships with the hull boxes given, and say what each lost. Nothing, if none lost any."""
    sunk, damaged = [], []
    for fleet in fleets:
        for ship in fleet.ships:
            left = min(ship.hull, hulls.get(ship.key, ship.hull))
            if 0 < left < ship.hull:
                damaged.append(f"{ship_name(ship)} loses {hull_boxes(ship.hull - left)}")
            ship.hull, ship.fought = left, war.state.turn
        lost = [ship for ship in fleet.ships if not ship.hull]
        sunk += lost
        note_sunk(war, ENEMY[side], fleet, lost)
        war.remove(side, fleet, lost)
    parts = [_score_sunk(war, ENEMY[side], sunk)] if sunk else []
    return "; ".join([*parts, listed(damaged)] if damaged else parts)


def _score_sunk(war: War, scorer: str, sunk: Sequence[Ship]) -> str:
    """SA9, SA10: the enemy scores each ship sunk."""
    for ship in sunk:
        what, rule = (
            ("Transports sunk", "SA9") if ship.type == TRANSPORT else (f"Sank {ship_name(ship)}", "SA10")
        )
        credit(war.state.record, scorer, what, rule, sinking_points(war.world, ship))
    war.table.count("ships sunk", len(sunk))
    points = counted(sum(sinking_points(war.world, ship) for ship in sunk), "point")
    return f"{ship_names(sunk)} sunk ({points} to {COUNTRY[scorer]})"
