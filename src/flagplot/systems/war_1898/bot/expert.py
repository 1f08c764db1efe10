"""What the `expert` bot's search needs of 1898: its plans, its imagined wars and how they are judged."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from flagplot.kernel import Expert, Plan, Request, System
from flagplot.systems.war_1898.bot import Admiral
from flagplot.systems.war_1898.bot.doctrine import Doctrine
from flagplot.systems.war_1898.bot.imagination import imagine
from flagplot.systems.war_1898.bot.intelligence import Intelligence
from flagplot.systems.war_1898.play.score import sinking_points, totals
from flagplot.systems.war_1898.scenario import ENEMY, SPAIN, US, Target
from flagplot.systems.war_1898.state import State, ships_of
from flagplot.systems.war_1898.view import View
from flagplot.systems.war_1898.world import World

_AMERICAN = Doctrine(expedition=True, guards_lanes=True, watches_beaches=False)
_SPANISH = Doctrine(far_ports=5, lies_outside=True, ambush=20)
_PLANS = {
    US: {
        "Blockade until the troops muster, escort them, and guard the sea lanes.": _AMERICAN,
        "The ships in port can be beaten, batteries and all.": replace(_AMERICAN, to_attack=1.2),
        "The enemy is too strong to meet in detail, so unite the battleships.": replace(
            _AMERICAN, concentrates=True
        ),
    },
    SPAIN: {
        "Fall on weak blockaders, raid the sea lanes, and lie in wait for the convoys.": _SPANISH,
        "The enemy is weaker than he looks, so strike now.": replace(_SPANISH, margin=0.9),
        "The enemy is too strong, so keep the fleet out of his way.": replace(_SPANISH, margin=2.5),
        "The American coast is ill guarded, so bombard it.": replace(_SPANISH, towns=3, margin=1.1),
    },
}
# The days for which a trial is played, and the work allowed for one decision.
_TRIAL_DAYS, _WORK = 10, 600
# The share of a ship's points that its damage counts for, if it is all but sunk.
_DAMAGE = 0.5
# The chance that troops will land, once they are mustering or afloat, and before that.
_MUSTERED, _UNMUSTERED = 0.8, 0.4


class Strategist(Expert[State, View]):
    def __init__(self, system: System[Any, State, View], world: World) -> None:
        super().__init__(system)
        self.world = world

    def plans(self, view: View, request: Request, rng: Random) -> Sequence[Plan]:
        if request.kind != "orders":
            return [Plan("The usual answer will do.", Admiral(self.world))]
        position = self._position(view)
        return [Plan(position + why, Admiral(self.world, each)) for why, each in _PLANS[view.side].items()]

    def _position(self, view: View) -> str:
        """The start of a hint: where the enemy's battle fleet was last seen."""
        for contact in Intelligence(self.world, view).contacts:
            if contact.heavy:
                day = self.world.calendar.day(contact.seen.turn)
                return f"An enemy battle fleet was at {self.world.name(contact.at)} on {day}. "
        return "No enemy battle fleet has been seen lately. "

    def imagine(self, view: View, request: Request, rng: Random) -> State:
        return imagine(self.world, view, rng)

    def far_enough(self, view: View, state: State) -> bool:
        return state.turn >= view.turn + _TRIAL_DAYS * self.world.house.turns_a_day

    def budget(self, view: View, request: Request) -> int:
        """It thinks when it is called by a battle or a sighting, and has an enemy battle fleet in sight."""
        if request.kind != "orders":
            return 0
        called = any(news.turn == view.turn and news.rule in ("SA6.10", "SA7.4") for news in view.own.news)
        contacts = Intelligence(self.world, view).contacts if called else ()
        return _WORK if any(each.heavy and not each.age for each in contacts) else 0

    def worth(self, state: State, seat: str) -> float:
        """The lead in points, with something for damage done and for the landings still to come."""
        scores: dict[str, float] = dict(totals(state.record.score))
        if state.phase != "over":
            world = self.world
            for side, command in state.commands.items():
                scores[ENEMY[side]] += sum(command.foundered.values())
                for ship in world.damaged(command.fleets.values()):
                    harm = 1 - ship.hull / world.of(ship).hull
                    scores[ENEMY[side]] += _DAMAGE * harm * sinking_points(world, ship)
            scores[US] += sum(self._prospects(state, target) for target in world.scenario.targets)
        return scores[seat] - scores[ENEMY[seat]]

    def _prospects(self, state: State, target: Target) -> float:
        """SA9, SA10: what a target's troops may yet score, less what Spain gains if none of them lands."""
        command = state.commands[US]
        mustered = target.name in command.clocks
        troops = sum(ship.target == target.name for ship in ships_of(command.fleets.values()))
        troops += sum(each.transports for each in target.convoys if each.name in command.due or not mustered)
        chance = 0 if not troops else _MUSTERED if mustered else _UNMUSTERED
        owed = target.unconquered if state.record.landed.keys().isdisjoint(target.beaches) else 0
        return chance * troops * max(target.beaches.values(), default=0) - (1 - chance) * owed
