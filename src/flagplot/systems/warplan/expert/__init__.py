"""WarPlan's part in the expert's search: doctrines to try, and how to judge what comes of them."""

from collections.abc import Sequence
from random import Random

from flagplot.kernel import Expert, Plan, Request, Sheet, System
from flagplot.systems.warplan.expert.admirals import admirals_for
from flagplot.systems.warplan.expert.imagination import imagine
from flagplot.systems.warplan.play.scoring import score
from flagplot.systems.warplan.scenario import WarPlanScenario
from flagplot.systems.warplan.state import State, View, turn_of
from flagplot.systems.warplan.theatre import Theatre

# The work for one order. A long war has less, so that the whole of it takes no longer than a short one.
_WORK_A_WAR, _MOST_WORK = 12_000, 900
# What damage counts for, as a share of sinking, and the turns in which it can still be followed up.
_DAMAGE, _FOLLOW_UP = 0.6, 2
_FAMINE = 1000


class WarPlanExpert(Expert[State, View]):
    """It looks as far as its own next turn, and so judges fights but not building."""

    def __init__(self, system: System[WarPlanScenario, State, View], theatre: Theatre) -> None:
        super().__init__(system)
        self.theatre = theatre
        self.admirals = {side: admirals_for(theatre, side) for side in theatre.sides}

    def plans(self, view: View, request: Request, rng: Random) -> Sequence[Plan]:
        plans = []
        for caveat, admiral in self.admirals[view.side].items():
            why = admiral.order(
                Sheet(self.system.form, view, request, self.system.public_scenario), Random(0)
            )
            plans.append(Plan(caveat + why, admiral))
        return plans

    def imagine(self, view: View, request: Request, rng: Random) -> State:
        return imagine(self.theatre, view, rng)

    def far_enough(self, view: View, state: State) -> bool:
        return state.phase >= view.phase + 2

    def worth(self, state: State, seat: str) -> float:
        """The lead in points, less a share for the damage that each side is carrying."""
        theatre, house = self.theatre, self.theatre.house
        lead: float = score(theatre, state, seat) - score(theatre, state, theatre.enemy(seat))
        if state.starved:
            lead += -_FAMINE if theatre.side_of[state.starved] == seat else _FAMINE
        weight = _DAMAGE * min(1, (house.turns + 1 - turn_of(state)) / _FOLLOW_UP)
        for group in state.groups.values():
            rating = house.rating(group)
            hurt = weight * rating.points * (1 - group.strength / rating.strength)
            lead += -hurt if group.side == seat else hurt
        return lead

    def budget(self, view: View, request: Request) -> int:
        return min(_MOST_WORK, _WORK_A_WAR // self.theatre.house.turns)
