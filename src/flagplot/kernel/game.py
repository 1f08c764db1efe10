"""A game in memory, with no journal: what simulation and tests play."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Generic

import msgspec

from flagplot.garbage import collecting_seldom
from flagplot.kernel.bots import Bot, RandomBot
from flagplot.kernel.chance import FastChance
from flagplot.kernel.errors import FlagplotError
from flagplot.kernel.forms.sheet import Request, Sheet
from flagplot.kernel.system import UMPIRE_SEAT, Outcome, S, Seat, System, V
from flagplot.kernel.table import Table
from flagplot.kernel.words import nearest

BOT_KINDS = ("standard", "expert", "random")


def bot_kinds(system: System[Any, Any, Any]) -> list[str]:
    """The kinds of bot that a system has."""
    return [kind for kind in BOT_KINDS if kind != "expert" or system.expert()]


def bot_of_kind(system: System[Any, Any, Any], kind: str) -> Bot:
    if kind not in BOT_KINDS:
        raise FlagplotError(f"There is no bot called “{kind}”. {nearest(kind, bot_kinds(system))}")
    if kind != "expert":
        return RandomBot() if kind == "random" else system.bot()
    if expert := system.expert():
        return expert
    raise FlagplotError(f"{system.title} has no expert bot. Choose standard or random.")


def copy_of(state: S) -> S:
    """A state that shares nothing with the original, as if stored and read again."""
    return msgspec.json.decode(msgspec.json.encode(state), type=type(state))


class Game(Generic[S, V]):
    """A system with its current state and its table."""

    def __init__(self, system: System[Any, S, V], table: Table, state: S | None = None) -> None:
        self.system, self.table = system, table
        self.state = system.setup(table) if state is None else state
        table.date = lambda: system.date(self.state)

    @property
    def seats(self) -> list[Seat]:
        return [UMPIRE_SEAT, *self.system.seats(self.state)]

    @property
    def requests(self) -> Sequence[Request]:
        waiting = self.system.waiting(self.state)
        return () if isinstance(waiting, Outcome) else waiting

    @property
    def outcome(self) -> Outcome | None:
        waiting = self.system.waiting(self.state)
        return waiting if isinstance(waiting, Outcome) else None

    def view(self, seat: str) -> V:
        return self.system.view(self.state, seat)

    def blank_sheet(self, request: Request) -> Sheet[V]:
        return Sheet(self.system.form, self.view(request.seat), request, self.system.public_scenario)

    def resolve(self, sheets: Sequence[Sheet[V]]) -> None:
        """Resolve a batch, given a sheet for each request in its order."""
        for sheet in sheets:
            sheet.add_default()
        self.system.resolve(self.state, {sheet.request.seat: sheet.orders for sheet in sheets}, self.table)


class Played(msgspec.Struct, frozen=True):
    """A finished game: its tallies, and how often each seat was asked and how many orders it gave.

    `series` has each tally and level for turn 1, turn 2 and so on.
    """

    outcome: Outcome
    tallies: dict[str, int]
    asked: dict[str, int]
    orders: dict[str, int]
    series: dict[str, list[float]] = {}


def _series(table: Table, turns: int) -> dict[str, list[float]]:
    """Each tally and level by turn. What came before the first turn or after the last counts in that turn."""
    turns = max(1, turns)
    series: dict[str, list[float]] = {name: [0] * turns for name in table.tallies}
    for (name, turn), times in table.counts_by_turn.items():
        series[name][min(max(turn, 1), turns) - 1] += times
    for (name, turn), value in table.levels_by_turn.items():
        start = min(max(turn, 1), turns) - 1
        series.setdefault(name, [0] * turns)[start:] = [value] * (turns - start)
    return series


class Endless(RuntimeError):
    """A game has gone on far longer than any should."""


def play_out(
    system: System[Any, S, V],
    seed: str,
    bots: Mapping[str, Bot] | None = None,
    *,
    watch: Callable[[Game[S, V], Sequence[Sheet[V]]], None] | None = None,
    most_batches: int = 100_000,
) -> Played:
    """Play a game between bots, by side. Other seats get the standard bot.

    `watch` sees each batch just before it is resolved.
    """
    return play_game(Game(system, Table(FastChance(seed))), seed, bots, watch, most_batches)


@collecting_seldom()
def play_game(
    game: Game[S, V],
    seed: str,
    bots: Mapping[str, Bot] | None,
    watch: Callable[[Game[S, V], Sequence[Sheet[V]]], None] | None,
    most_batches: int = 100_000,
) -> Played:
    """As `play_out`, for a caller that has its own table or wants the final state."""
    system = game.system
    dates: set[str] = set()
    game.table.turn = lambda: len(dates) if (turn := system.turn_number(game.state)) is None else turn
    standard = system.bot()
    players: dict[str, tuple[Bot, Random]] = {}
    asked: dict[str, int] = {}
    orders: dict[str, int] = {}
    for _ in range(most_batches):
        waiting = system.waiting(game.state)
        if isinstance(waiting, Outcome):
            return Played(
                waiting, dict(game.table.tallies), asked, orders, _series(game.table, waiting.turns)
            )
        dates.add(system.date(game.state))
        # A sheet holds a whole view, so only its orders are kept unless somebody is watching.
        sheets, batch = [], {}
        for request in waiting:
            sheet, seat = game.blank_sheet(request), request.seat
            if seat not in players:
                side = next(each.side for each in game.seats if each.id == seat)
                players[seat] = ((bots or {}).get(side, standard), Random(f"{seed}|{seat}"))
            bot, rng = players[seat]
            bot.play(sheet, rng)
            sheet.add_default()
            asked[seat] = asked.get(seat, 0) + 1
            orders[seat] = orders.get(seat, 0) + len(sheet.lines)
            batch[seat] = sheet.orders
            if watch:
                sheets.append(sheet)
            # Freed now, its memory is still in the processor's cache, and serves for the next view.
            del sheet
        if watch:
            watch(game, sheets)
        system.resolve(game.state, batch, game.table)
    raise Endless(f"no result after {most_batches} batches")
