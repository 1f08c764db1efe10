"""Hidden-play twins for a game in which every batch reveals something, order by order."""

from collections.abc import Sequence
from random import Random
from typing import Any

import msgspec

from flagplot.kernel import Bot, Seat, Sheet
from flagplot.kernel.bots import RandomBot
from flagplot.kernel.game import Game, copy_of
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.sources import CommittedDice
from flagplot.kernel.system import SPECTATOR_SEAT, UMPIRE_SEAT
from flagplot.kernel.table import Faces, RecordingTable, Roll
from flagplot.testing.twins import OtherHiddenDice, compare

_SECRET = "concealed"


def _heard(game: Game[Any, Any], seat: Seat) -> str:
    assert isinstance(game.table, RecordingTable)
    audiences = [
        (each.call.audience if isinstance(each, Roll) else each.audience, each) for each in game.table.record
    ]
    return repr([_without_audience(each) for audience, each in audiences if seat.hears(audience)])


def _without_audience(item: Any) -> Any:
    """A seat is not told who else heard."""
    if isinstance(item, Roll):
        return msgspec.structs.replace(item, call=_without_audience(item.call))
    return msgspec.structs.replace(item, audience=())


def _played(system: AnySystem, state: Any, dice: Faces, sheets: Sequence[Sheet[Any]]) -> Game[Any, Any]:
    game = Game(system, RecordingTable(dice), copy_of(state))
    game.resolve(sheets)
    return game


def _concealed(game: Game[Any, Any], written: Sheet[Any], seat: str) -> Sheet[Any]:
    """Another seat's sheet, with only the lines that are hidden from `seat`."""
    sheet = Sheet(game.system.form, written.view, written.request, written.scenario)
    for line in written.lines if written.request.seat != seat else ():
        if game.system.conceals(game.state, line.order, seat):
            sheet.offer(line.draft)
    return sheet


def check_concealed(system: AnySystem, encoded: bytes, seats: int, rng: Random) -> int:
    """Play a batch with no orders, and with others' concealed orders and other hidden rolls.

    Wherever a seat's view is then the same, so must its reports and rolls be. What a view may show is for
    the twins of `secrets` to check. Gives the number of pairs compared that differed for the umpire.
    """
    game = Game(
        system, RecordingTable(CommittedDice(_SECRET)), msgspec.json.decode(encoded, type=system.State)
    )
    quiet = _played(system, game.state, CommittedDice(_SECRET), [*map(game.blank_sheet, game.requests)])
    players, told_apart = game.seats[1:], 0
    bots: list[Bot] = [system.bot(), RandomBot()]
    for bot in bots:
        written = [game.blank_sheet(request) for request in game.requests]
        for sheet in written:
            bot.play(sheet, rng)
        for seat in [*rng.sample(players, min(seats, len(players))), SPECTATOR_SEAT]:
            sheets = [_concealed(game, sheet, seat.id) for sheet in written]
            if not any(sheet.lines for sheet in sheets):
                continue
            twin = _played(system, game.state, OtherHiddenDice(_SECRET, seat), sheets)
            if not twin.outcome and twin.view(seat.id) == quiet.view(seat.id):
                compare({"log": _heard(quiet, seat)}, {"log": _heard(twin, seat)}, seat.id, "hidden play")
                if _heard(quiet, UMPIRE_SEAT) != _heard(twin, UMPIRE_SEAT):
                    told_apart += 1
    return told_apart
