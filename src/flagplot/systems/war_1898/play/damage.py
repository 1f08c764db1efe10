"""Entering damage, and scoring the ships that it sinks (SA7.4, SA9, SA10)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flagplot.kernel import capital, counted
from flagplot.systems.war_1898.play.score import credit, sinking, sinking_points
from flagplot.systems.war_1898.play.sightings import note_sunk
from flagplot.systems.war_1898.play.war import War
from flagplot.systems.war_1898.scenario import COUNTRY, ENEMY, NATIONALITY, TRANSPORT
from flagplot.systems.war_1898.state import Fleet, Ship
from flagplot.systems.war_1898.words import TYPES, by_type, hull_boxes, ship_name, types_of


class Losses(NamedTuple):
    """The ships that a side lost, the enemy's points for them, and a sentence for each ship that was hit."""

    side: str
    sunk: list[Ship]
    points: int
    lines: list[str]

    @property
    def summary(self) -> str:
        who = capital(COUNTRY[self.side])
        if not self.sunk:
            return f"{who} loses no ship."
        return f"{who} loses {by_type(types_of(self.sunk))} ({counted(self.points, 'point')})."


def take_damage(war: War, side: str, fleets: Sequence[Fleet], hulls: Mapping[str, int]) -> Losses:
    """SA7.4: leave ships with the hull boxes given, and say what each lost."""
    sunk, damaged = [], []
    for fleet in fleets:
        for ship in fleet.ships:
            left = min(ship.hull, hulls.get(ship.key, ship.hull))
            if 0 < left < ship.hull:
                loss, whole = hull_boxes(ship.hull - left), war.world.of(ship).hull
                damaged.append(f"{_called(side, ship)} loses {loss}, and has {left} of {whole} left.")
            ship.hull, ship.fought = left, war.state.turn
        lost = [ship for ship in fleet.ships if not ship.hull]
        sunk += lost
        note_sunk(war, ENEMY[side], fleet, lost)
        war.remove(side, fleet, lost)
    points = sum(sinking_points(war.world, ship) for ship in sunk)
    return Losses(side, sunk, points, [*_score_sunk(war, side, sunk), *damaged])


def _called(side: str, ship: Ship) -> str:
    """Numbers repeat between the navies, so a ship is given its side and its type."""
    noun, name = TYPES.get(ship.type, "ship"), ship_name(ship)
    return (
        f"{NATIONALITY[side]} {name}"
        if name.lower().startswith(noun)
        else f"{NATIONALITY[side]} {noun} {name}"
    )


def _score_sunk(war: War, side: str, sunk: Sequence[Ship]) -> list[str]:
    """SA9, SA10: the enemy scores each ship sunk."""
    record, scorer, lines = war.state.record, ENEMY[side], []

    def note(what: str, points: int) -> None:
        lines.append(f"{what} sunk: {counted(points, 'point')} to {COUNTRY[scorer]}.")

    for ship in (each for each in sunk if each.type != TRANSPORT):
        credit(record, scorer, sinking(ship), "SA10", points := sinking_points(war.world, ship))
        note(f"{_called(side, ship)} is", points)
    if transports := [ship for ship in sunk if ship.type == TRANSPORT]:
        count, points = len(transports), sum(sinking_points(war.world, ship) for ship in transports)
        credit(record, scorer, "Transports sunk", "SA9", points, count)
        note(f"{counted(count, 'transport')} {'is' if count == 1 else 'are'}", points)
    if sunk:
        war.table.count("ships sunk", len(sunk))
    return lines
