"""The expert's grand strategy: the strongest Fleets first, and objectives that suit the nation."""

from random import Random

from flagplot.kernel import Sheet
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.forms.strategy import bought, price_list
from flagplot.systems.pax_victoria.home.strategy import forces_of
from flagplot.systems.pax_victoria.home.victory import OBJECTIVES
from flagplot.systems.pax_victoria.view import View
from flagplot.systems.pax_victoria.world import Setting


def _troops(setting: Setting, nation: str, picks: dict[str, int]) -> int:
    """The strength of a nation's mobile army with some picks."""
    extras = [force for key, times in picks.items() for force in forces_of(setting, nation, key)[:times]]
    kinds = [setting.kinds.get(force.kind) for force in (*forces_of(setting, nation, ""), *extras)]
    return sum(kind.strength for kind in kinds if kind and kind.role != "fortress")


def _objectives(desk: Desk, military: bool) -> list[str]:
    armies = {nation: _troops(desk.setting, nation, {}) for nation in desk.setting.nations}
    largest, duel = armies[desk.nation] > max(armies[other] for other in desk.others), len(desk.others) == 1
    if military:
        wanted = [
            "homeland",
            "best-army",
            "largest-army" if largest else "crown-lands" if duel else "conquest",
        ]
    elif largest and duel:
        wanted = ["largest-army", "largest-navy", "conquest"]
    else:
        wanted = ["homeland", "zones", "crown-lands"]
    return list(dict.fromkeys([*wanted, *OBJECTIVES]))[: desk.house.objectives]


class Opening:
    """Takes the plan that gives the strongest Fleets or, of several that do, the strongest army."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting

    def play(self, sheet: Sheet[View], rng: Random) -> None:
        setting, desk = self.setting, Desk.of(self.setting, sheet.view)
        items = price_list(desk)
        plans = {key: bought(desk, items, preset.picks) for key, preset in setting.presets.items()}
        troops = {key: _troops(setting, desk.nation, picks) for key, picks in plans.items()}

        def armour(plan: str) -> int:
            return sum(setting.picks[key].strength * times for key, times in plans[plan].items())

        plan = max(plans, key=lambda each: (armour(each), troops[each]))
        sheet.offer({"plan": plan, "objectives": _objectives(desk, troops[plan] == max(troops.values()))})
