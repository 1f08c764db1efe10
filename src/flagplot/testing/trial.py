"""A game for rule tests: orders in text, dice that can be loaded, and each seat's log."""

from collections.abc import Callable, Hashable
from random import Random
from typing import Any

from flagplot.kernel.bots import Bot
from flagplot.kernel.chance import Chance, Draw, Face, T
from flagplot.kernel.errors import Refusal
from flagplot.kernel.forms.fields import Draft
from flagplot.kernel.forms.sheet import Request, Sheet, due
from flagplot.kernel.game import Game, copy_of
from flagplot.kernel.sources import CommittedDice
from flagplot.kernel.system import SPECTATOR_SEAT, S, System, V
from flagplot.kernel.table import Call, RecordingTable, Report, Roll


class Scripted(Chance):
    """Chance that shows the given faces in turn, for testing a rule by itself."""

    def __init__(self, *faces: Face) -> None:
        self.faces = list(faces)
        self.drawn: list[Draw[Hashable]] = []

    def draw(self, draw: Draw[T]) -> T:
        assert self.faces, f"no face is left for {draw.name}"
        self.drawn.append(draw)  # type: ignore[arg-type]
        return draw.by_face[self.faces.pop(0)]


class _LoadedDice(CommittedDice):
    def __init__(self, secret: str) -> None:
        super().__init__(secret)
        self.queued: dict[str, list[Face]] = {}
        self.fixed: dict[str, Face] = {}

    def face(self, call: Call) -> tuple[Face, str]:
        for name in (f"{call.purpose}: {call.actor}", call.name, call.purpose):
            if self.queued.get(name):
                return self.queued[name].pop(0), "typed"
            if name in self.fixed:
                return self.fixed[name], "typed"
        return super().face(call)


class Trial(Game[S, V]):
    """Plays like a campaign: a batch resolves when its last order is in. `state` may be changed freely."""

    def __init__(self, system: System[Any, S, V], seed: str = "trial") -> None:
        self._dice = _LoadedDice(seed)
        self._table = RecordingTable(self._dice)
        self._sealed: dict[str, Sheet[V]] = {}
        self._rng = Random(seed)
        super().__init__(system, self._table)

    def load(self, name: str, *faces: Face) -> None:
        """Set the next faces of the rolls with this purpose, or draw's name, or "purpose: actor"."""
        self._dice.queued.setdefault(name, []).extend(faces)

    def fix(self, name: str, face: Face) -> None:
        """Like `load`, for every such roll from now on."""
        self._dice.fixed[name] = face

    def request(self, seat: str) -> Request:
        asked = {request.seat: request for request in self.requests}
        assert seat in asked, f"nothing is wanted of {seat}, only of {list(asked)}"
        return asked[seat]

    def sheet(self, seat: str) -> Sheet[V]:
        return self.blank_sheet(self.request(seat))

    def order(self, seat: str, *orders: str | Draft) -> None:
        """Seal a seat's orders, or its default if there are none. Any bad one raises its Refusal."""
        sheet = self.sheet(seat)
        for order in orders:
            if not isinstance(order, str):
                sheet.add(order)
            elif bad := sheet.add_text(order):
                raise Refusal(bad[0].problem)
        self._seal(sheet)

    def _seal(self, sheet: Sheet[V]) -> None:
        self._sealed[sheet.request.seat] = sheet
        if requests := due(self.requests, self._sealed):
            sheets = [self._sealed.pop(request.seat) for request in requests]
            self.resolve(sheets)
            broken = list(self.system.invariants(self.state))
            assert not broken, broken

    def finish_batch(self, bot: Bot | None = None) -> None:
        """Give the defaults, or a bot's orders, for every seat that has not ordered."""
        for request in [each for each in self.requests if each.seat not in self._sealed]:
            sheet = self.blank_sheet(request)
            if bot:
                bot.play(sheet, self._rng)
            self._seal(sheet)

    def play_until(self, reached: Callable[[S], object], bot: Bot | None = None) -> None:
        """Finish batches until something holds of the state."""
        while not reached(self.state):
            assert self.requests, "the game ended first"
            self.finish_batch(bot)

    def override(self, name: str, text: str) -> str:
        """Carry out one of the umpire's overrides, and give its sentence."""
        act = next(each.carry_out for each in self.system.overrides() if each.name == name)
        state = copy_of(self.state)
        request = Request("umpire", name, name)
        sheet = Sheet(lambda copy, _, ask: act(copy, ask, self._table), state, request, None)
        if bad := sheet.add_text(text):
            raise Refusal(bad[0].problem)
        self.state = state
        return str(sheet.orders[0])

    def reports(self, seat: str = "umpire") -> list[Report]:
        """Every report addressed to a seat, whether or not it is asleep."""
        hears = next(each for each in [*self.seats, SPECTATOR_SEAT] if each.id == seat).hears
        return [each for each in self._table.record if isinstance(each, Report) and hears(each.audience)]

    def log(self, seat: str = "umpire") -> str:
        return "\n".join(report.text for report in self.reports(seat))

    def rolls(self, purpose: str = "") -> list[Roll]:
        rolls = [each for each in self._table.record if isinstance(each, Roll)]
        return [roll for roll in rolls if purpose in ("", roll.call.purpose)]
