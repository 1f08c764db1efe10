"""The rule system: which rule applies at each point of the campaign."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Self

from msgspec.structs import replace

from flagplot import display
from flagplot import kernel as k
from flagplot.systems.close_action import (
    battle,
    bids,
    formations,
    purchase,
    quick,
    reporting,
    secrecy,
    setting_up,
    victory,
)
from flagplot.systems.close_action.bot import StandardBot
from flagplot.systems.close_action.calculators import CALCULATORS
from flagplot.systems.close_action.checks import mistakes
from flagplot.systems.close_action.club import Club, Night
from flagplot.systems.close_action.invariants import broken
from flagplot.systems.close_action.overrides import OVERRIDES
from flagplot.systems.close_action.pages import chart, panels, paper
from flagplot.systems.close_action.refit import new_ships
from flagplot.systems.close_action.refit.sequence import Refit, at_work
from flagplot.systems.close_action.scenario import CloseActionScenario
from flagplot.systems.close_action.state import Fleet, State
from flagplot.systems.close_action.view import View, view_of


class CloseAction(k.System[CloseActionScenario, State, View]):
    name = "close-action"
    title = "Campaign Close Action"
    credit = "Printed in HMGS Mid-South's Dispatch, March 1999, for Clash of Arms' Close Action."
    calculators = CALCULATORS

    @cached_property
    def club(self) -> Club:
        return Club(self.scenario)

    @cached_property
    def _refit(self) -> Refit:
        return Refit(self.club)

    @cached_property
    def _backdrops(self) -> dict[str, display.Backdrop]:
        return {chart.BACKDROP: chart.backdrop_of(self.club.diagram)}

    @property
    def _admirals_report(self) -> bool:
        return self.scenario.rulings.reports == "admirals"

    def without_umpire(self) -> Self:
        """CA9.2: the admirals report, unless the scenario keeps that for an umpire."""
        if self.scenario.rulings.reports != "either":
            return self
        return type(self)(replace(self.scenario, rulings=replace(self.scenario.rulings, reports="admirals")))

    def sides(self) -> dict[str, str]:
        return dict(self.club.sides)

    def seats(self, state: State) -> list[k.Seat]:
        return [k.Seat(player.id, player.name, player.side, player.role) for player in state.players]

    def setup(self, table: k.Table) -> State:
        return State(
            list(self.club.players),
            {side: Fleet(side, title=name) for side, name in self.club.sides.items()},
            sides=self.sides(),
        )

    def date(self, state: State) -> str:
        return state.date

    def turn_number(self, state: State) -> int:
        return state.battle

    def waiting(self, state: State) -> Sequence[k.Request] | k.Outcome:
        match state.phase:
            case "purchase":
                return purchase.buyers(self.club)
            case "bids":
                return bids.bidders(state)
            case "set-up":
                return setting_up.requests(self.club, state)
            case "battle":
                return [reporting.request(state) if self._admirals_report else battle.request(state)]
            case "refit":
                return self._refit.requests(state)
            case "over":
                return victory.outcome_of(self.scenario, state)

    def view(self, state: State, seat: str) -> View:
        return view_of(state, seat)

    def form(self, view: View, request: k.Request, ask: k.Ask) -> Any:
        match view.phase:
            case "purchase":
                return purchase.form(self.club, view, ask)
            case "bids":
                return bids.form(self.club, view, ask)
            case "set-up":
                return formations.form(self.club, view, ask)
            case "battle" if request.kind == "confirm":
                return reporting.answer_form(view, ask)
            case "battle" if self._admirals_report:
                return reporting.report_form(self.club, view, ask)
            case "battle":
                return battle.form(self.club, view, ask)
            case _:
                return self._refit.steps[request.kind].form(view, ask)

    def resolve(self, state: State, orders: Mapping[str, Sequence[Any]], table: k.Table) -> None:
        night = Night(self.club, state, table)
        match state.phase:
            case "purchase":
                purchase.resolve(night, orders)
                self._put_to_sea(night, 1)
            case "bids":
                bids.resolve(night, orders)
                state.phase = "set-up"
            case "set-up":
                if setting_up.resolve(night, orders):
                    state.phase = "battle"
            case "battle" if self._admirals_report:
                [[order]] = orders.values()
                if agreed := reporting.resolve(night, order):
                    self._fight(night, None if agreed.quick else reporting.report_of(agreed, state))
            case "battle":
                self._fight(night, orders[k.UMPIRE][0])
            case "refit":
                self._refit.resolve(night, orders)
        if state.phase == "refit" and not at_work(state):
            new_ships.pay_halves(night)
            self._put_to_sea(night, state.battle + 1)

    def _fight(self, night: Night, report: battle.Report | None) -> None:
        """CA9: enter a report, or the quick resolver's. CA6: the campaign ends, or the fleets refit."""
        battle.resolve(night, report or quick.fight(night))
        if victory.decided(self.scenario, night.state):
            self._end(night, "CA6")
        else:
            night.state.phase = "refit"
            self._refit.begin(night)

    def _put_to_sea(self, night: Night, number: int) -> None:
        """CA17: a fleet left with no ship forfeits."""
        state = night.state
        if victory.shipless(state):
            self._end(night, "CA17")
        else:
            state.phase, state.battle, state.gauge = "bids", number, ""

    def _end(self, night: Night, rule: str) -> None:
        night.state.phase = "over"
        night.tell(k.EVERYONE, victory.outcome_of(self.scenario, night.state).text, rule)

    def invariants(self, state: State) -> Iterable[str]:
        return broken(state)

    def check(self) -> Iterable[k.Mistake]:
        return mistakes(self.club)

    def bot(self) -> k.Bot:
        return StandardBot(self.club)

    def overrides(self) -> Sequence[k.Override[State]]:
        return OVERRIDES.bind(partial(Night, self.club))

    def present(self, view: View) -> Sequence[display.Panel]:
        return list(panels.panels_of(self.club, view))

    def backdrop(self, name: str) -> display.Backdrop:
        return self._backdrops[name]

    def overview(self) -> Sequence[display.Panel]:
        return [panels.ship_chart(self.club, side) for side in self.club.sides]

    def printouts(self, view: View) -> Sequence[display.Printout]:
        return list(paper.printouts_of(self.club, view))

    def secrets(self) -> Mapping[str, k.Disturb[State]]:
        return secrecy.secrets_of(self.club)

    def reveals(self, before: State, after: State, seat: str) -> bool:
        return secrecy.reveals(before, after, seat)
