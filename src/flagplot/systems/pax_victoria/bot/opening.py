"""The expert's grand strategy: the strongest Fleets, then troops, with objectives that suit the nation."""

from random import Random

from flagplot.kernel import Sheet
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.forms.strategy import OWN_PLAN, bought, price_list
from flagplot.systems.pax_victoria.home.strategy import forces_of
from flagplot.systems.pax_victoria.home.victory import OBJECTIVES
from flagplot.systems.pax_victoria.view import View
from flagplot.systems.pax_victoria.world import Setting

# What a pick is worth, in points of strength on land.
_ARMOUR, _MERSHIP = 30, 4


def _strength(setting: Setting, nation: str, pick: str) -> int:
    """The strength of the troops that a pick can bring, or that the nation starts with."""
    kinds = [setting.kinds.get(force.kind) for force in forces_of(setting, nation, pick)]
    return sum(kind.strength for kind in kinds if kind and kind.role != "fortress")


def _objectives(desk: Desk) -> list[str]:
    armies = {nation: _strength(desk.setting, nation, "") for nation in desk.setting.nations}
    if armies[desk.nation] > max(armies[other] for other in desk.others):
        wanted = ["largest-army", "homeland", "conquest"]
    else:
        wanted = ["best-army", "homeland", "conquest" if desk.others[1:] else "crown-lands"]
    return list(dict.fromkeys([*wanted, *OBJECTIVES]))[: desk.house.objectives]


class Opening:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting

    def play(self, sheet: Sheet[View], rng: Random) -> None:
        setting, desk = self.setting, Desk.of(self.setting, sheet.view)
        items = price_list(desk)

        def value(key: str) -> float:
            forces = forces_of(setting, desk.nation, key)
            brought = _strength(setting, desk.nation, key) + _MERSHIP * sum(
                each.kind == "mership" for each in forces
            )
            return (_ARMOUR * setting.picks[key].strength + brought / max(1, len(forces))) / items[key].cost

        wishes = {key: items[key].most for key in sorted(items, key=value, reverse=True)}
        sheet.offer({"plan": OWN_PLAN, "picks": bought(desk, items, wishes), "objectives": _objectives(desk)})
