"""The result of a battle fought on the table, and the other side's answer (DB15)."""

from collections.abc import Iterable
from typing import NamedTuple, cast

from flagplot.kernel import Ask, Option, slug
from flagplot.systems.double_blind.pages.battle_sheet import result_panels
from flagplot.systems.double_blind.state import BattleResult, Fate, Ship, ShipResult
from flagplot.systems.double_blind.view import Combatant, Tabletop
from flagplot.systems.double_blind.words import duration

_FATES = {
    "afloat": Option("Afloat", aliases=("ok", "survived", "escaped", "damaged")),
    "sunk": Option("Sunk", aliases=("sank", "blew up", "scuttled")),
    "taken": Option("Taken", aliases=("captured",)),
}
_SPEEDS = {"same": "As before", **{str(knots): str(knots) for knots in range(61)}}
_ANSWERS = {
    "confirm": Option("Confirm the result", aliases=("confirmed", "agreed")),
    "dispute": Option("Dispute it, and report it myself", aliases=("disputed",)),
}
_OWN_FIELDS = ("fate", "damage", "speed")


class Answer(NamedTuple):
    """Agreement, with new entries in the club's columns by ship, or else an `objection`."""

    details: dict[str, dict[str, str]]
    objection: str = ""


def _details(ship: Ship | None, ask: Ask) -> dict[str, str]:
    """DB3: the club's own columns can be changed after a battle."""
    changed, names = {}, set(_OWN_FIELDS)
    for column, was in ship.details.items() if ship else ():
        name = slug(column) or "column"
        while name in names:
            name = f"own-{name}"
        names.add(name)
        was = " ".join(was.split())
        if (text := ask.text(name, column, max(200, len(was)), default=was, rule="DB3")) != was:
            changed[column] = text
    return changed


def _row(combatant: Combatant, ask: Ask) -> ShipResult:
    fate = cast(Fate, ask.pick("fate", "Fate", _FATES, default="afloat", often=("afloat",) * 5, rule="DB15"))
    if fate != "afloat":
        return ShipResult(fate)
    damage = ask.number("damage", "More damage (%)", 0, 100, default=0, rule="DB15")
    speed = ask.pick("speed", "Top speed (knots)", _SPEEDS, default="same", often=("same", "10"), rule="DB15")
    return ShipResult(fate, damage, None if speed == "same" else int(speed), _details(combatant.ship, ask))


def _by_key(ships: Iterable[Combatant]) -> dict[str, Combatant]:
    return {ship.key: ship for ship in ships}


def report(battle: Tabletop, ask: Ask) -> BattleResult:
    """DB15: each ship's fate, speed and damage, and how long it took. There need be no victor."""
    ways = {"fought": "We fought it on the table", "resolver": "Let Flagplot settle it"}
    if ask.pick("order", "How was it settled?", ways, rule="DB15") == "resolver":
        return BattleResult()
    minutes = lost = 0
    if battle.aircraft:
        lost = ask.number("lost", "Aircraft lost", 0, battle.aircraft, default=0, rule="DB15")
    else:
        minutes = ask.number("minutes", "Minutes that it took", 1, 2880, default=60, rule="DB15")
        ask.show(lambda: ["Afterwards each commander is asked for orders, and may withdraw."])
    coming = {slug(f"{each.side} {each.name}"): each for each in battle.reserves if each.minutes <= minutes}
    labels = {key: f"{each.name} (in {duration(each.minutes)})" for key, each in coming.items()}
    joined = (
        [coming[key] for key in ask.several("joined", "Forces that came up", labels, rule="DB14")]
        if coming
        else []
    )
    ships = _by_key(ship for squadron in (*battle.squadrons, *joined) for ship in squadron.ships)
    several = sum(bool(each.ships[0].ship) for each in (*battle.squadrons, *joined)) > 1
    names = {
        ship.key: f"{ship.name} ({each.name})" if ship.ship and several else ship.name
        for each in (*battle.squadrons, *joined)
        for ship in each.ships
    }
    results = ask.rows("ships", "Each ship", names, lambda key, row: _row(ships[key], row), rule="DB15")
    return BattleResult(results, minutes, lost, tuple(each.key for each in joined))


def confirmation(battle: Tabletop, ask: Ask) -> Answer:
    ask.show(lambda: result_panels(battle))
    if ask.pick("order", "Is the result right?", _ANSWERS, rule="DB15") == "dispute":
        return Answer({}, ask.text("because", "What is wrong with it?", 200, rule="DB15"))
    ships = _by_key(
        each for squadron in battle.squadrons for each in squadron.ships if each.ship and each.ship.details
    )
    if not ships or not battle.result or battle.result.ships is None:
        return Answer({})
    names = {key: ship.name for key, ship in ships.items()}
    return Answer(
        ask.rows("ships", "Your own columns", names, lambda key, row: _details(ships[key].ship, row))
    )
