"""WarPlan as the kernel sees it. The sides alternate, and each order is resolved at once."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from flagplot.display import Backdrop, Panel, Printout
from flagplot.kernel import (
    Ask,
    Bot,
    Disturb,
    Draft,
    Expert,
    Mistake,
    Outcome,
    Override,
    Request,
    Result,
    System,
    Table,
    slug,
)
from flagplot.systems.warplan import forms, secrecy
from flagplot.systems.warplan.bot import Admiral
from flagplot.systems.warplan.calculators import CALCULATORS
from flagplot.systems.warplan.checks import mistakes
from flagplot.systems.warplan.expert import WarPlanExpert
from flagplot.systems.warplan.fight_results import fight_result
from flagplot.systems.warplan.figures import figures_of
from flagplot.systems.warplan.forms.clicks import order_against
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.invariants import broken
from flagplot.systems.warplan.orders import Order
from flagplot.systems.warplan.overrides import OVERRIDES
from flagplot.systems.warplan.pages import backdrop, panels, paper
from flagplot.systems.warplan.play import scoring, turns
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.scenario import WarPlanScenario
from flagplot.systems.warplan.state import State, View, turn_of
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.view import view_of

_ADVICE = "Give one order at a time. Each is carried out at once, and the enemy waits until you end the turn."


class WarPlan(System[WarPlanScenario, State, View]):
    name = "warplan"
    title = "WarPlan's naval war"
    credit = "After the naval system of WarPlan, by Kraken Studios."
    calculators = CALCULATORS

    @cached_property
    def theatre(self) -> Theatre:
        """Made on first use, since only a scenario that has passed `check` can be made ready."""
        return Theatre(self.scenario)

    def sides(self) -> dict[str, str]:
        return {slug(name): name for name in self.scenario.sides}

    def setup(self, table: Table) -> State:
        return turns.start(self.theatre, table)

    def date(self, state: State) -> str:
        theatre = self.theatre
        part = "the end" if theatre.over(state) else f"{theatre.sides[theatre.mover(state)]} to move"
        return f"{theatre.day(turn_of(state))}, {part}"

    def turn_number(self, state: State) -> int:
        return turn_of(state)

    def waiting(self, state: State) -> Sequence[Request] | Outcome:
        if self.theatre.over(state):
            return scoring.outcome(self.theatre, state)
        title = f"Orders for turn {turn_of(state)} of {self.scenario.house.turns}"
        return [
            Request(self.theatre.mover(state), "turn", title, "WP6", default={"order": "end"}, advice=_ADVICE)
        ]

    def view(self, state: State, seat: str) -> View:
        return view_of(self.theatre, state, seat)

    def form(self, view: View, request: Request, ask: Ask) -> Order:
        return forms.order(Staff(self.theatre, view), ask)

    def resolve(self, state: State, orders: Mapping[str, Sequence[Any]], table: Table) -> None:
        [order] = orders[self.theatre.mover(state)]
        turns.carry_out(War(self.theatre, state, table), order)

    def invariants(self, state: State) -> Iterable[str]:
        return broken(self.theatre, state)

    def check(self) -> Iterable[Mistake]:
        return mistakes(self.scenario)

    def bot(self) -> Bot:
        return Admiral(self.theatre)

    def expert(self) -> Expert[State, View]:
        return WarPlanExpert(self, self.theatre)

    def overrides(self) -> Sequence[Override[State]]:
        return OVERRIDES.bind(partial(War, self.theatre))

    def present(self, view: View) -> Sequence[Panel]:
        return panels.panels_of(Staff(self.theatre, view))

    def order_against(self, view: View, request: Request, draft: Draft, counter: str) -> Draft | None:
        return order_against(Staff(self.theatre, view), draft, counter)

    def rule_figures(self) -> Mapping[str, object]:
        return figures_of(self.scenario)

    @cached_property
    def _backdrop(self) -> Backdrop:
        return backdrop.printed_map(self.theatre)

    def backdrop(self, name: str) -> Backdrop:
        return self._backdrop if name == backdrop.NAME else super().backdrop(name)

    def overview(self) -> Sequence[Panel]:
        return paper.overview(self.theatre)

    def printouts(self, view: View) -> Sequence[Printout]:
        return paper.printouts(Staff(self.theatre, view))

    def secrets(self) -> Mapping[str, Disturb[State]]:
        return secrecy.secrets_of(self.theatre)

    def reveals(self, before: State, after: State, seat: str) -> bool:
        return secrecy.reveals(self.theatre, before, after, seat)

    def fight_result(
        self, before: State, after: State, order: Any, tallies: Mapping[str, int]
    ) -> Result | None:
        return fight_result(self.theatre.mover(before), before, after, order)
