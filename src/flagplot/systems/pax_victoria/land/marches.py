"""All units move at once, and every clash has one answer (PL1, PG3)."""

from collections.abc import Iterable

from flagplot.kernel import EVERYONE
from flagplot.systems.pax_victoria.land.ground import occupy
from flagplot.systems.pax_victoria.land.routes import by_rail, by_sea, may_enter
from flagplot.systems.pax_victoria.orders import Move
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.turn import Moved, Turn
from flagplot.systems.pax_victoria.world import World

VERBS = {"march": "marches", "rail": "goes by rail", "sea": "goes by sea"}


def move_units(turn: Turn) -> None:
    """PL1, PG3.3: every unit moves at once, unless something stops it."""
    world = turn.world
    going: dict[str, tuple[Unit, Move]] = {}
    entered: dict[str, Unit] = {}
    moves = [(turn.mustered[move.unit][0], move) for _, move in turn.orders(Move)]
    for unit, move in sorted(moves, key=lambda pair: turn.precedence.index(pair[0].nation)):
        if unit.at == move.to and turn.survives(unit):
            turn.tell(
                unit.nation,
                f"{world.name(unit)} is at {turn.board.place(move.to)} already.",
                "PG3.3",
                unit.at,
            )
            continue
        if why := _obstacle(turn, unit, move) or _forestalled(world, unit, move, going, entered):
            _halt(turn, unit, move, why)
        else:
            going[move.to] = unit, move
            entered.update(dict.fromkeys(filter(None, (move.through, move.to)), unit))
    # A unit that stays blocks whoever was to take its place, and so on back along the column.
    leaving = {unit.at for unit, _ in going.values()}
    blocked = [at for at in going if at in world.troops and at not in leaving]
    for at in blocked:
        unit, move = going.pop(at)
        _halt(turn, unit, move, f"{world.name(world.troops[at])} is still there")
        if unit.at in going:
            blocked.append(unit.at)
    if turn.table.recording:
        _tell_of_moves(turn, going.values())
    world.shift((unit, to) for to, (unit, _) in going.items())
    for unit, move in going.values():
        if move.by == "sea" and not world.friendly(unit.nation, world.owner[move.to]):
            turn.table.count("landings")
        for at in filter(None, (move.through, move.to)):
            occupy(turn, unit.nation, at)


def _tell_of_moves(turn: Turn, moves: Iterable[tuple[Unit, Move]]) -> None:
    made: dict[str, list[Moved]] = {}
    for unit, move in moves:
        name, place = turn.world.name(unit), turn.board.place
        text = f"{name} {VERBS[move.by]} from {place(unit.at)} to {place(move.to)}."
        chore = f"Move {name} from {unit.at} to {move.to}"
        made.setdefault(unit.nation, []).append(Moved(text, unit.at, move.to, chore))
    for nation, own in made.items():
        turn.tell_of_moves(EVERYONE, f"{turn.names[nation]} moves {len(own)} units.", "PL1", own)


def _obstacle(turn: Turn, unit: Unit, move: Move) -> str:
    """PG3.3: what has changed since the order was written."""
    world = turn.world
    if not turn.survives(unit):
        return "it has been destroyed"
    if unit.at != (post := turn.mustered[move.unit][1]):
        return f"it has had to leave {post}"
    for at in filter(None, (move.through, move.to)):
        if not may_enter(world, unit.nation, at):
            return f"{at} is neutral ground"
        if stranger := world.stranger_in(unit.nation, at):
            return f"{world.name(stranger)} is in the way"
    if move.by == "rail" and move.to not in by_rail(world, unit):
        return "the line has been cut"
    if move.by == "sea" and move.to not in by_sea(world, unit):
        return "the sea route is no longer open"
    return ""


def _forestalled(
    world: World, unit: Unit, move: Move, going: dict[str, tuple[Unit, Move]], entered: dict[str, Unit]
) -> str:
    """PG3.3: of two units that want one hex, the one with precedence has it. Only friends pass each other."""
    rivals = [going[move.to][0]] if move.to in going else []
    for at in (move.through, move.to):
        if at in entered and not world.friendly(unit.nation, entered[at].nation):
            rivals.append(entered[at])
    return f"{world.name(rivals[0])} has precedence" if rivals else ""


def _halt(turn: Turn, unit: Unit, move: Move, why: str) -> None:
    """PW5.1: an order that comes to nothing stays secret."""
    text = f"{turn.world.name(unit)} cannot reach {turn.board.place(move.to)}, since {why}."
    turn.tell(unit.nation, text, "PG3.3", unit.at, alert=(unit.nation,))
