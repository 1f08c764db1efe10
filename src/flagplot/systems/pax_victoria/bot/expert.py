"""The expert: the standard bot's staff under several doctrines, each tried for a turn."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from flagplot.kernel import Expert, Plan, Request, System, counted
from flagplot.systems.pax_victoria.bot import Staff
from flagplot.systems.pax_victoria.bot.doctrine import Doctrine
from flagplot.systems.pax_victoria.bot.guesses import imagined
from flagplot.systems.pax_victoria.bot.opening import Opening
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.home import victory
from flagplot.systems.pax_victoria.home.economy import crown_share
from flagplot.systems.pax_victoria.scenario import PaxScenario
from flagplot.systems.pax_victoria.state import State
from flagplot.systems.pax_victoria.view import View
from flagplot.systems.pax_victoria.world import World

_EVEN = Doctrine(haste=0.5, closing=0.2, commerce=True, warlike=True, last_push=True)
_BOLD = replace(_EVEN, thrift=0.5, massing=0.3, city=20)
# Each other plan's reason, and how it differs from the first.
_OTHERS: dict[str, dict[str, object]] = {
    "Attack wherever you can: the enemy can afford the losses less than you.": {"thrift": 0.2, "massing": 0},
    "Make only the best attacks, and keep your units fresh to defend.": {"thrift": 1.4},
    "Turn the army against another city, which is less well guarded than it looks.": {"feint": True},
    "March straight for the city that you want, before it is better guarded.": {"haste": 1.1},
    "Take the Fleets to the enemy's coast, to beat theirs and close their ports.": {"sea": "coast"},
    "Take the Fleets towards the Crown Lands, and land there when the way is open.": {"sea": "crown"},
}
_WORK = 1000
# In points, while there are turns left to use them: a full unit, a flipped one, money, and damage to a Fleet.
_FULL, _FLIPPED, _MONEY, _DAMAGE = 2.4, 1.4, 0.2, 0.3


class Strategist(Expert[State, View]):
    def __init__(self, system: System[PaxScenario, State, View], staff: Staff) -> None:
        super().__init__(system)
        self.setting, self.odds = staff.setting, staff.odds

    def plans(self, view: View, request: Request, rng: Random) -> Sequence[Plan]:
        if not request.sheet:
            why = "The stronger Fleet draws twice the cards, so armour comes first."
            return [Plan(why, Opening(self.setting))]
        usual, advice = self._doctrine(view), self._advice(view)
        doctrines = {advice: usual}
        for why, change in _OTHERS.items():
            # A plan for the Fleets leaves the army's orders as they were, and so their reason.
            if (doctrine := replace(usual, **change)) != usual:
                doctrines[f"{why} {advice}" if "sea" in change else why] = doctrine
        return [Plan(why, Staff(self.setting, self.odds, each)) for why, each in doctrines.items()]

    def _doctrine(self, view: View) -> Doctrine:
        """The larger army can afford small attacks. Trade pays among many, and blockade against one."""
        desk = Desk.of(self.setting, view)
        world = desk.world
        rivals = world.powers[view.nation].enemies or desk.others
        larger = world.army_strength(view.nation) > min(map(world.army_strength, rivals))
        usual = _BOLD if larger else _EVEN
        return replace(usual, merchants=6, bases=4) if len(desk.others) > 1 else replace(usual, sea="coast")

    def _advice(self, view: View) -> str:
        if view.turn == self.setting.house.turns:
            return "It is the last turn, so losses hardly matter: attack for points and for cities."
        attack = "mass against the enemies that most of your units and guns can reach"
        if flipped := sum(unit.half and unit.nation == view.nation for unit in view.position.units.values()):
            return f"You have {counted(flipped, 'flipped unit')} to restore. With the rest, {attack}."
        return f"Your army is fresh, so {attack}."

    def imagine(self, view: View, request: Request, rng: Random) -> State:
        return imagined(self.setting, view, rng)

    def far_enough(self, view: View, state: State) -> bool:
        return state.turn > view.turn

    def worth(self, state: State, seat: str) -> float:
        """The nation's standing, less its rivals' on average."""
        world = World(self.setting, state.position)
        rivals = [_standing(world, state, nation) for nation in world.names if nation != seat]
        return _standing(world, state, seat) - sum(rivals) / len(rivals)

    def budget(self, view: View, request: Request) -> int:
        # A grand strategy shows its worth only in whole games, and too few of those could be played.
        return _WORK if request.sheet else 0


def _standing(world: World, state: State, nation: str) -> float:
    """Points that are safe, points that depend on the end, and forces that can still win more."""
    cabinet, turns, prosperity = state.cabinets[nation], world.house.turns, world.house.prosperity
    safe = sum(points for _, points in victory.open_score(world, nation))
    hoped = sum(points for _, points in victory.score(world, nation, cabinet)) - safe
    forces = sum(_FLIPPED if unit.half else _FULL for unit in world.army(nation)) + _MONEY * cabinet.treasury
    forces -= _DAMAGE * sum(ship.damage for ship in world.navy(nation))
    left = turns + 1 - state.turn
    # About half of the Crown Lands' convoys get through.
    colony = crown_share(world, nation) * left / 2 * (1 / prosperity if prosperity else _MONEY)
    return safe + hoped * (1 - left / (turns + 1)) + forces * min(1, left / 3) + colony
