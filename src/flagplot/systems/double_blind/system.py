"""Double-blind play as a rule system."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from msgspec.structs import replace

from flagplot.display import Backdrop, Panel, Printout
from flagplot.kernel import (
    UMPIRE,
    Ask,
    Bot,
    Disturb,
    Draft,
    Mistake,
    Outcome,
    Override,
    Refusal,
    Request,
    Seat,
    System,
    Table,
    counted,
)
from flagplot.systems.double_blind import checks, secrecy
from flagplot.systems.double_blind.bot.expert import Commodore
from flagplot.systems.double_blind.bot.staff import Admiral
from flagplot.systems.double_blind.calculators import CALCULATORS
from flagplot.systems.double_blind.forms import results, sheet
from flagplot.systems.double_blind.invariants import broken
from flagplot.systems.double_blind.overrides import OVERRIDES
from flagplot.systems.double_blind.pages import backdrop, panels
from flagplot.systems.double_blind.play import battles, clock, score
from flagplot.systems.double_blind.play.results import hear_answer, hear_report
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.scenario import DoubleBlindScenario
from flagplot.systems.double_blind.setting_up import first_state
from flagplot.systems.double_blind.state import Battle, State
from flagplot.systems.double_blind.view import View, view_of
from flagplot.systems.double_blind.world import World

_REASONS_SHOWN = 2


def _advice(reasons: Sequence[str]) -> str:
    return " ".join(reasons[:_REASONS_SHOWN]) + (" The news has more." if reasons[_REASONS_SHOWN:] else "")


class DoubleBlind(System[DoubleBlindScenario, State, View]):
    name = "double-blind"
    title = "Double-blind"
    credit = "Flagplot’s own rules for hidden movement on any map"
    calculators = CALCULATORS

    @cached_property
    def world(self) -> World:
        return World(self.public_scenario)

    def without_umpire(self) -> Self:
        """DB15.1: with no umpire, one side reports and the other confirms."""
        return type(self)(replace(self.scenario, rulings=replace(self.scenario.rulings, results="players")))

    def sides(self) -> dict[str, str]:
        return dict(self.world.sides)

    def seats(self, state: State) -> list[Seat]:
        return [Seat(key, name, self.world.side_of[key]) for key, name in self.world.commanders.items()]

    def setup(self, table: Table) -> State:
        return first_state(self.world, self.scenario)

    def date(self, state: State) -> str:
        return self.world.date(state.minute)

    def turn_number(self, state: State) -> int:
        return state.minute // 1440 + 1

    def waiting(self, state: State) -> Sequence[Request] | Outcome:
        if state.ending:
            return score.outcome(self.world, state)
        if state.battles:
            return [self._battle_request(state, state.battles[0])]
        return [
            Request(
                key,
                "orders",
                f"Give your orders, for up to {counted(self.world.house.longest_gap, 'hour')}",
                "DB5",
                sheet=True,
                advice=_advice(command.reasons),
                orders_stand=True,
            )
            for key, command in state.commands.items()
            if command.reasons
        ]

    def _battle_request(self, state: State, battle: Battle) -> Request:
        if battle.result:
            seat = battles.opponent(self.world, state, battle, battle.reporter)
            return Request(seat, "confirm", "Confirm the battle’s result", "DB15")
        seat = UMPIRE if self.world.rulings.results == "umpire" else battle.reporter
        advice = "When it has been fought, enter what happened."
        return Request(
            seat, "result", "Enter the battle’s result", "DB15", default={"order": "resolver"}, advice=advice
        )

    def asleep(self, state: State, seat: str) -> bool:
        """DB5: a seat's clock moves only when it is called, so a pause tells the others nothing."""
        if seat == UMPIRE or state.ending:
            return False
        if state.battles:
            return seat not in battles.commanders_in(state, state.battles[0])
        return seat not in state.commands or not state.commands[seat].reasons

    def view(self, state: State, seat: str) -> View:
        return view_of(self.world, state, seat)

    def form(self, view: View, request: Request, ask: Ask) -> Any:
        if view.battle is None:
            return sheet.order(self.world, view, ask)
        return (results.confirmation if view.battle.result else results.report)(view.battle, ask)

    def order_against(self, view: View, request: Request, draft: Draft, counter: str) -> Draft | None:
        return None if view.battle else sheet.order_against(self.world, view, draft, counter)

    def resolve(self, state: State, orders: Mapping[str, Sequence[Any]], table: Table) -> None:
        war, fighting = War(self.world, state, table), bool(state.battles)
        if fighting:
            [(seat, [answer])] = orders.items()
            if isinstance(answer, results.Answer):
                hear_answer(war, seat, *answer)
            else:
                hear_report(war, seat, answer)
        else:
            for seat in orders:
                state.commands[seat].asked, state.commands[seat].reasons = state.minute, []
            for seat, given in orders.items():
                for order in given:
                    order.carry_out(war, seat)
        clock.run(war, after_orders=not fighting)

    def invariants(self, state: State) -> Iterable[str]:
        return broken(self.world, state)

    def check(self) -> Iterable[Mistake]:
        return checks.mistakes(self.scenario)

    def bot(self) -> Bot:
        return Admiral(self.world)

    def expert(self) -> Commodore:
        return Commodore(self, self.world)

    def overrides(self) -> Sequence[Override[State]]:
        return OVERRIDES.bind(self._war_to_override)

    def _war_to_override(self, state: State, table: Table) -> War:
        if state.ending:
            raise Refusal("The game is over.", "DB16")
        return War(self.world, state, table)

    def present(self, view: View) -> Sequence[Panel]:
        return list(panels.panels_of(self.world, view))

    @cached_property
    def _backdrops(self) -> dict[str, Backdrop]:
        return {backdrop.MAP: backdrop.map_backdrop(self.world), backdrop.TABLE: backdrop.table_backdrop()}

    def backdrop(self, name: str) -> Backdrop:
        return self._backdrops[name]

    def overview(self) -> Sequence[Panel]:
        return list(panels.overview(self.world))

    def printouts(self, view: View) -> Sequence[Printout]:
        return list(panels.printouts(self.world, view))

    def secrets(self) -> Mapping[str, Disturb[State]]:
        return secrecy.secrets_of(self.world)

    def reveals(self, before: State, after: State, seat: str) -> bool:
        return secrecy.reveals(self.world, before, after, seat)
