"""CA17: the order of the steps.

Each fleet goes through them at its own pace, so that a step skipped or taken tells the enemy nothing.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from flagplot import kernel as k
from flagplot.systems.close_action.club import Club, Night
from flagplot.systems.close_action.refit.crew import Crew
from flagplot.systems.close_action.refit.morale import Morale
from flagplot.systems.close_action.refit.new_ships import NewShips
from flagplot.systems.close_action.refit.repairs import Repairs
from flagplot.systems.close_action.refit.scuttling import Scuttling
from flagplot.systems.close_action.refit.step import Step
from flagplot.systems.close_action.state import Fleet, State

STEPS: tuple[type[Step], ...] = (Scuttling, Morale, Crew, Repairs, NewShips)
_NEXT = dict(zip(["", *(step.kind for step in STEPS)], [*(step.kind for step in STEPS), ""], strict=True))


class Refit:
    def __init__(self, club: Club) -> None:
        self.steps = {step.kind: step(club) for step in STEPS}

    def begin(self, night: Night) -> None:
        """CA11: credit each fleet's morale with its score, and start it on the steps."""
        state = night.state
        for side in state.sides:
            if score := state.fought[-1].scores[side]:
                state.book_morale(side, f"Morale from battle {state.battle}", "the same as the score", score)
                text = f"The {state.fleets[side].name} has {k.counted(score, 'morale point')} to spend."
                night.tell(side, text, "CA11")
            self._go_on(night, state.fleets[side])

    def requests(self, state: State) -> list[k.Request]:
        return [
            request for fleet in at_work(state) for request in self.steps[fleet.step].requests(state, fleet)
        ]

    def resolve(self, night: Night, orders: Mapping[str, Sequence[Any]]) -> None:
        """CA17: each fleet that has given orders takes its step, and goes on to the next with a decision."""
        for fleet in at_work(night.state):
            own = {
                each.id: orders[each.id]
                for each in night.state.players
                if each.side == fleet.side and each.id in orders
            }
            if own:
                self.steps[fleet.step].resolve(night, fleet, own)
                self._go_on(night, fleet)

    def _go_on(self, night: Night, fleet: Fleet) -> None:
        fleet.step = _NEXT[fleet.step]
        while fleet.step and not self.steps[fleet.step].deciders(night.state, fleet):
            self.steps[fleet.step].resolve(night, fleet, {})
            fleet.step = _NEXT[fleet.step]


def at_work(state: State) -> list[Fleet]:
    return [fleet for fleet in state.fleets.values() if fleet.step]
