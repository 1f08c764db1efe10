"""The order of a turn (PG3)."""

from collections.abc import Callable

from msgspec.structs import replace

from flagplot.kernel import EVERYONE, listed
from flagplot.systems.pax_victoria.home import diplomacy, economy, logistics, victory
from flagplot.systems.pax_victoria.home.strategy import mobilise
from flagplot.systems.pax_victoria.land.attacks import fight_on_land
from flagplot.systems.pax_victoria.land.ground import starve
from flagplot.systems.pax_victoria.land.marches import move_units
from flagplot.systems.pax_victoria.orders import Strategy
from flagplot.systems.pax_victoria.sea.actions import fight_at_sea, sail_ships
from flagplot.systems.pax_victoria.sea.control import settle_boxes
from flagplot.systems.pax_victoria.state import Change, Piece, Ship, Unit
from flagplot.systems.pax_victoria.turn import Turn
from flagplot.systems.pax_victoria.view import witnesses
from flagplot.systems.pax_victoria.world import World


def open_the_war(turn: Turn) -> None:
    """PG1: every nation takes the field at once."""
    for nation, strategy in turn.orders(Strategy):
        mobilise(turn, nation, strategy)
    settle_boxes(turn.world)
    turn.state.changes = _changes({}, turn.world)
    turn.state.turn = 1


def _phases(turn: Turn) -> list[tuple[Callable[[Turn], None], str]]:
    """PG3.2: the sea and then the land, each phase with the moment for chits that follows it."""
    rules: list[Callable[[Turn], None]] = [sail_ships, fight_at_sea, move_units, fight_on_land]
    phases = list(zip(rules, logistics.MOMENTS, strict=True))
    at_sea, on_land = phases[:2], phases[2:]
    return at_sea + (on_land[::-1] if turn.house.land_order == "attacks-first" else on_land)


def play_turn(turn: Turn) -> None:
    """PG3.2: a whole turn."""
    world = turn.world
    counters = {key: replace(piece) for key, piece in _counters(world).items()}
    boxes = {zone: world.controllers(zone) for zone in turn.board.zones}
    turn.draw_precedence()
    logistics.take_standing_orders(turn)
    diplomacy.declare(turn)
    diplomacy.sign_treaties(turn)
    economy.exchange_cards(turn)
    chits = logistics.draw_chits(turn)
    for phase, moment in _phases(turn):
        phase(turn)
        if phase is fight_at_sea:
            _tell_of_boxes(turn, boxes)
        for drawn, nation in enumerate(chits[moment]):
            logistics.logistics_phase(turn, nation, moment, again=nation in chits[moment][:drawn])
    starve(turn)
    for nation in turn.precedence:
        economy.keep_accounts(turn, nation)
        logistics.tell_of_waiting_works(turn, nation)
        cabinet = turn.cabinets[nation]
        cabinet.zone_turns = (
            cabinet.zone_turns + 1 if victory.holds_named_zones(world, nation, cabinet) else 0
        )
    turn.state.changes = _changes(counters, world)
    turn.state.turn += 1
    if turn.state.turn > turn.house.turns:
        _make_peace(turn)


def _tell_of_boxes(turn: Turn, before: dict[str, list[str]]) -> None:
    for zone, were in before.items():
        now = turn.world.controllers(zone)
        if now != were:
            if were and now and set(were).isdisjoint(now):
                turn.table.count("zones taken")
            place = turn.board.place(zone)
            holders = f"{turn.nations(now) or 'Nobody'} now {'control' if len(now) > 1 else 'controls'}"
            chore = f"Give the box of {place} to {turn.nations(now)}" if now else f"Empty the box of {place}"
            # PW5: a nation that has sailed away must not learn whether anyone took its place.
            audience = witnesses(turn.world, now[0] if now else "", zone)
            turn.tell(audience, f"{holders} {place}.", "PN2", zone, chore=chore)


def _make_peace(turn: Turn) -> None:
    """PG8: the final scores."""
    for nation, name in turn.names.items():
        cabinet = turn.cabinets[nation]
        lines = turn.state.scores[nation] = victory.score(turn.world, nation, cabinet)
        turn.table.count("pre-war mobilisation", cabinet.mobilisation)
        turn.table.count("peak strength", cabinet.peak)
        for objective, (_, points) in zip(cabinet.objectives, lines, strict=False):
            turn.table.count(f"{objective} chosen")
            turn.table.count(f"{objective} scored", 1 if points else 0)
        parts = listed(f"{points} for “{what}”" for what, points in lines)
        turn.tell(EVERYONE, f"{name} scores {sum(points for _, points in lines)}: {parts}.", "PG8")


def _counters(world: World) -> dict[str, Piece]:
    return {**world.units, **world.ships}


def _face(piece: Piece) -> tuple[int, bool]:
    """Which way up a counter is: its harm, and whether it is in a control box."""
    if isinstance(piece, Ship):
        return piece.damage, piece.box
    return isinstance(piece, Unit) and piece.half, False


def _changes(before: dict[str, Piece], world: World) -> list[Change]:
    after = _counters(world)
    changes = []
    altered = [key for key, new in after.items() if before.get(key) != new]
    for key in sorted([*altered, *(before.keys() - after.keys())]):
        old, new = before.get(key), after.get(key)
        if old and new and old.at == new.at and _face(old) == _face(new):
            continue
        piece = new or before[key]
        harm, box = _face(old) if old else (0, False)
        faces = []
        if new and isinstance(piece, Unit) and piece.half != harm:
            faces.append("flip to half" if piece.half else "flip to full")
        if new and isinstance(piece, Ship):
            if piece.damage != harm:
                faces.append(f"{piece.damage or 'no'} damage")
            if piece.box or (box and old and old.at == piece.at):
                faces.append("in the box" if piece.box else "out of the box")
        was, now = old.at if old else "", new.at if new else ""
        changes.append(Change(piece.nation, piece.label, isinstance(piece, Ship), was, now, ", ".join(faces)))
    return changes
