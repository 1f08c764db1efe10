"""Hearing the result of a table battle (DB15)."""

from collections.abc import Mapping

from msgspec import structs

from flagplot.kernel import UMPIRE
from flagplot.systems.double_blind.play.battles import commanders_in, conclude, ship_id
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.state import BattleResult, ShipResult
from flagplot.systems.double_blind.view import known_ships


def _ids(war: War, seat: str) -> dict[str, str]:
    ships = known_ships(war.world, war.state, war.state.battles[0], seat)
    return {key: ship_id(*each) for key, each in ships.items()}


def hear_report(war: War, seat: str, result: BattleResult) -> None:
    """The umpire's word is final. A player's waits for the other side."""
    battle, ids = war.state.battles[0], _ids(war, seat)
    if result.ships is not None:
        result = structs.replace(result, ships={ids[key]: each for key, each in result.ships.items()})
    if seat == UMPIRE:
        conclude(war, result)
    else:
        battle.result, battle.objection = result, ""


def hear_answer(war: War, seat: str, details: Mapping[str, dict[str, str]], objection: str) -> None:
    """A dispute passes the reporting to the side that made it."""
    battle, ids = war.state.battles[0], _ids(war, seat)
    assert battle.result
    if objection:
        battle.result, battle.reporter, battle.objection = None, seat, objection
        text = f"{war.world.commanders[seat]} disputes the result: “{objection}”"
        war.note(commanders_in(war.state, battle), text, "DB15")
        return
    if (ships := battle.result.ships) is not None:
        for key, changed in details.items():
            ships[ids[key]] = structs.replace(ships.get(ids[key], ShipResult()), details=changed)
    conclude(war, battle.result)
