"""The 1898 campaign as a rule system."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec import to_builtins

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
    Request,
    System,
    Table,
)
from flagplot.systems.war_1898 import checks, secrecy, upgrades
from flagplot.systems.war_1898.bot import Admiral
from flagplot.systems.war_1898.bot.expert import Strategist
from flagplot.systems.war_1898.calculators import CALCULATORS
from flagplot.systems.war_1898.forms import clicks, reports, sheet
from flagplot.systems.war_1898.invariants import broken
from flagplot.systems.war_1898.orders import give_orders
from flagplot.systems.war_1898.overrides import overrides_of
from flagplot.systems.war_1898.pages import backdrop, panels, paper
from flagplot.systems.war_1898.play import clock, score
from flagplot.systems.war_1898.play.battles import hear_report
from flagplot.systems.war_1898.play.war import War
from flagplot.systems.war_1898.scenario import ENEMY, SIDES, US, Scenario1898
from flagplot.systems.war_1898.state import WAKES, Command, Leaning, Record, State
from flagplot.systems.war_1898.view import View, view_of
from flagplot.systems.war_1898.world import World

_REASONS_SHOWN = 3
_OPENING = "The war begins. Fleets keep their orders, and the calendar runs until something calls you back."


def _advice(reasons: Sequence[str]) -> str:
    more = " The brief has more." if len(reasons) > _REASONS_SHOWN else ""
    return " ".join(reasons[:_REASONS_SHOWN]) + more


def _usual_wakes(side: str) -> list[str]:
    """SA6.11: Spain's ports are blockaded all the war, so at first that does not call her."""
    unusual = ("every-set", "coast") if side == US else ("every-set", "coast", "blockade")
    return [name for name in WAKES if name not in unusual]


class War1898(System[Scenario1898, State, View]):
    name = "war-1898"
    title = "1898"
    credit = "James Williams’s strategic campaign for Avalanche Press’s Great War at Sea: 1898"
    version = 2
    calculators = CALCULATORS

    @cached_property
    def world(self) -> World:
        """Built on first use, so that `check` can run on a scenario that would not index."""
        return World(self.scenario)

    def sides(self) -> dict[str, str]:
        return dict(SIDES)

    def setup(self, table: Table) -> State:
        return State(
            commands={side: Command(_usual_wakes(side), self.scenario.house.check_in_days) for side in SIDES},
            record=Record(),
            leanings={power.id: Leaning() for power in self.scenario.powers},
            landfalls={side: {} for side in SIDES},
        )

    def date(self, state: State) -> str:
        return "Before the war" if state.phase == "set-up" else self.world.calendar.moment(state.turn)

    def turn_number(self, state: State) -> int:
        return state.turn + 1

    def waiting(self, state: State) -> Sequence[Request] | Outcome:
        if state.phase == "over":
            return score.outcome(self.world, state.record)
        if state.phase == "set-up":
            return [
                Request(side, "set-up", "Place your forces", rule)
                for side, rule in zip(SIDES, ("SA16", "SA18"), strict=True)
            ]
        if state.battles:
            battle = state.battles[0]
            place = self.world.name(battle.station)
            if battle.report:
                return [
                    Request(ENEMY[battle.report.by], "confirm", f"Confirm the battle at {place}", "SA7.3")
                ]
            title = f"Report the battle at {place}"
            return [Request(battle.reporter, "report", title, "SA7.3", default={"battle": "resolver"})]
        return [
            Request(
                side,
                "orders",
                "Give your orders",
                "SA6.11",
                sheet=True,
                usual=4,
                advice=_advice(command.reasons),
                orders_stand=True,
            )
            for side, command in state.commands.items()
            if command.reasons
        ]

    def asleep(self, state: State, seat: str) -> bool:
        """Spectators sleep throughout, since a date that moved would tell a player of the other's pauses."""
        if seat == UMPIRE or state.phase != "play":
            return False
        return seat not in SIDES or not (state.battles or state.commands[seat].reasons)

    def view(self, state: State, seat: str) -> View:
        return view_of(self.world, state, seat)

    def view_after_orders(self, view: View, orders: Sequence[Any]) -> View:
        if view.side and view.phase == "play" and not view.battle:
            give_orders(view.own, orders, view.turn)
        return view

    def form(self, view: View, request: Request, ask: Ask) -> Any:
        if request.kind == "set-up":
            return sheet.deployment(self.world, view, ask)
        if view.battle is None:
            return sheet.order(self.world, view, ask)
        if view.battle.report:
            return reports.confirmation(self.world, view, view.battle, ask)
        return reports.report(view.battle, request.seat, ask)

    def resolve(self, state: State, orders: Mapping[str, Sequence[Any]], table: Table) -> None:
        war = War(self.world, state, table)
        if state.phase == "set-up":
            for side, (deployment,) in orders.items():
                deployment.carry_out(war, side)
                state.commands[side].reasons.append(_OPENING)
            state.phase = "play"
        elif state.battles:
            for seat, (answer,) in orders.items():
                hear_report(war, seat, answer)
        else:
            for side, given in orders.items():
                give_orders(state.commands[side], given, state.turn)
        clock.run(war)

    def invariants(self, state: State) -> Iterable[str]:
        return broken(self.world, state)

    def check(self) -> Iterable[Mistake]:
        return checks.mistakes(self.scenario)

    def bot(self) -> Bot:
        return Admiral(self.world)

    def expert(self) -> Strategist:
        return Strategist(self, self.world)

    def overrides(self) -> Sequence[Override[State]]:
        return overrides_of(self.world)

    @classmethod
    def upgrade(cls, version: int, scenario: dict[str, Any], state: dict[str, Any]) -> None:
        upgrades.name_the_step(state)

    def present(self, view: View) -> Sequence[Panel]:
        return list(panels.panels_of(self.world, view))

    def rule_figures(self) -> Mapping[str, object]:
        return dict(to_builtins(self.scenario.house))

    def order_against(self, view: View, request: Request, draft: Draft, counter: str) -> Draft | None:
        return clicks.attack_order(self.world, view, draft, counter) if request.kind == "orders" else None

    @cached_property
    def _backdrops(self) -> dict[str, Backdrop]:
        return {each.id: backdrop.backdrop(self.world, each) for each in self.scenario.charts.sheets}

    def backdrop(self, name: str) -> Backdrop:
        return self._backdrops[name]

    def overview(self) -> Sequence[Panel]:
        return list(paper.overview(self.world))

    def printouts(self, view: View) -> Sequence[Printout]:
        return list(paper.printouts(self.world, view))

    def secrets(self) -> Mapping[str, Disturb[State]]:
        return secrecy.secrets_of(self.world)

    def reveals(self, before: State, after: State, seat: str) -> bool:
        return secrecy.reveals(before, after, seat)
