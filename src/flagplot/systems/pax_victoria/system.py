"""Pax Victoria as the kernel sees it. Forms, turns, bots and pages are imported on use: odds need none."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from flagplot.display import Backdrop, Grid, Panel, Printout
from flagplot.kernel import (
    Ask,
    Bot,
    Disturb,
    Draft,
    Mistake,
    Outcome,
    Override,
    Request,
    Result,
    System,
    Table,
)
from flagplot.systems.pax_victoria.calculators import CALCULATORS
from flagplot.systems.pax_victoria.checks import mistakes
from flagplot.systems.pax_victoria.scenario import PaxScenario
from flagplot.systems.pax_victoria.state import State
from flagplot.systems.pax_victoria.view import View, view_of
from flagplot.systems.pax_victoria.world import Setting, sort_pieces

if TYPE_CHECKING:
    from flagplot.systems.pax_victoria.bot import Staff
    from flagplot.systems.pax_victoria.bot.expert import Strategist
    from flagplot.systems.pax_victoria.forms.desk import Desk

_BEFORE = "Take a ready-made plan, or spend the picks yourself."
_DURING = "Click a counter and then where it is to go, or click an enemy to attack it."


class PaxVictoria(System[PaxScenario, State, View]):
    name = "pax-victoria"
    title = "Pax Victoria"
    credit = "After the megagame by Dillon Burke."
    calculators = CALCULATORS
    open_roll_call = True

    def __init__(self, scenario: PaxScenario) -> None:
        super().__init__(scenario)
        self.setting = Setting(scenario)

    def sides(self) -> dict[str, str]:
        return dict(self.setting.names)

    def setup(self, table: Table) -> State:
        from flagplot.systems.pax_victoria.home.strategy import before_the_war

        return before_the_war(self.setting)

    def date(self, state: State) -> str:
        if not state.turn:
            return "Before the war"
        return f"Turn {state.turn}" if state.turn <= self.scenario.house.turns else "The peace"

    def turn_number(self, state: State) -> int:
        return state.turn

    def waiting(self, state: State) -> Sequence[Request] | Outcome:
        nations = self.setting.nations
        if state.scores:
            from flagplot.systems.pax_victoria.home.victory import outcome

            return outcome(self.setting, state)
        if not state.turn:
            return [
                Request(each, "strategy", "Choose a grand strategy", "PG1", advice=_BEFORE)
                for each in nations
            ]
        title = f"Orders for turn {state.turn} of {self.scenario.house.turns}"
        usual = self.setting.usual_lines
        return [Request(each, "orders", title, "PG3", True, usual, advice=_DURING) for each in nations]

    def view(self, state: State, seat: str) -> View:
        return view_of(self.setting, state, seat)

    def form(self, view: View, request: Request, ask: Ask) -> Any:
        return self._forms[request.sheet](self._desk(view), ask)

    def order_against(self, view: View, request: Request, draft: Draft, counter: str) -> Draft | None:
        from flagplot.systems.pax_victoria.forms.clicks import order_against

        return order_against(self._desk(view), draft, counter) if request.sheet else None

    def resolve(self, state: State, orders: Mapping[str, Sequence[Any]], table: Table) -> None:
        from flagplot.systems.pax_victoria import sequence
        from flagplot.systems.pax_victoria.turn import Turn

        play = sequence.play_turn if state.turn else sequence.open_the_war
        play(Turn(self.setting, state, table, orders))
        # Done once here, it need not be done for each seat's view.
        sort_pieces(state.position)

    def invariants(self, state: State) -> Iterable[str]:
        from flagplot.systems.pax_victoria.invariants import broken

        return broken(self.setting, state)

    def check(self) -> Iterable[Mistake]:
        return mistakes(self.setting)

    def bot(self) -> Bot:
        return self._staff

    def expert(self) -> "Strategist":
        from flagplot.systems.pax_victoria.bot.expert import Strategist

        return Strategist(self, self._staff)

    def overrides(self) -> Sequence[Override[State]]:
        from flagplot.systems.pax_victoria.overrides import overrides_of

        return overrides_of(self.setting)

    def secrets(self) -> Mapping[str, Disturb[State]]:
        from flagplot.systems.pax_victoria.secrecy import secrets_of

        return secrets_of(self.setting)

    def conceals(self, state: State, order: Any, seat: str) -> bool:
        from flagplot.systems.pax_victoria.secrecy import conceals

        return conceals(self.setting, state, order, seat)

    def fight_result(
        self, before: State, after: State, order: Any, tallies: Mapping[str, int]
    ) -> Result | None:
        from flagplot.systems.pax_victoria.fight_results import fight_result

        return fight_result(self.setting, before, after, order, tallies)

    def present(self, view: View) -> Sequence[Panel]:
        from flagplot.systems.pax_victoria.pages.panels import panels_of

        return list(panels_of(self._desk(view), view))

    def rule_figures(self) -> Mapping[str, object]:
        from flagplot.systems.pax_victoria.pages.rule_figures import rule_figures

        return rule_figures(self.setting)

    def backdrop(self, name: str) -> Backdrop:
        from flagplot.systems.pax_victoria.pages.chart import BACKDROP

        if name != BACKDROP:
            raise KeyError(name)
        return self._backdrop

    def overview(self) -> Sequence[Panel]:
        from flagplot.systems.pax_victoria.pages.panels import before_picks
        from flagplot.systems.pax_victoria.pages.set_up import starting_chart

        picks = [(pick.meaning, pick.price, pick.most) for pick in self.scenario.picks]
        return [
            starting_chart(self.setting),
            before_picks(self.setting),
            Grid("Grand strategy", ["Pick", "Price", "At most"], picks, "The prices are house rules (PG1)."),
        ]

    def printouts(self, view: View) -> Sequence[Printout]:
        from flagplot.systems.pax_victoria.pages.set_up import table_kit

        return [*self._decks, table_kit(self._desk(view))]

    @cached_property
    def _desk(self) -> Callable[[View], "Desk"]:
        from flagplot.systems.pax_victoria.forms.desk import Desk

        return partial(Desk.of, self.setting)

    @cached_property
    def _forms(self) -> dict[bool, Callable[["Desk", Ask], object]]:
        """The form for a line of a sheet, and the one for the single order before the war."""
        from flagplot.systems.pax_victoria.forms.sheet import order
        from flagplot.systems.pax_victoria.forms.strategy import strategy

        return {True: order, False: strategy}

    @cached_property
    def _backdrop(self) -> Backdrop:
        from flagplot.systems.pax_victoria.pages.backdrop import backdrop_of

        return backdrop_of(self.setting)

    @cached_property
    def _decks(self) -> list[Printout]:
        from flagplot.systems.pax_victoria.pages import decks

        return [decks.sea_cards(self.scenario), decks.battle_cards(self.setting)]

    @cached_property
    def _staff(self) -> "Staff":
        from flagplot.systems.pax_victoria.bot import Staff
        from flagplot.systems.pax_victoria.bot.attacks import AttackOdds
        from flagplot.systems.pax_victoria.bot.doctrine import Doctrine

        return Staff(self.setting, AttackOdds(self.setting), Doctrine())
