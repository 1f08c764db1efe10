"""The expert's grand strategy: the strongest Fleets first, and objectives that suit the nation."""

from random import Random

from flagplot.kernel import Sheet
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.forms.strategy import bought, price_list
from flagplot.systems.pax_victoria.home.strategy import forces_of
from flagplot.systems.pax_victoria.home.victory import OBJECTIVES
from flagplot.systems.pax_victoria.scenario import OWN_PLAN
from flagplot.systems.pax_victoria.view import View
from flagplot.systems.pax_victoria.world import Setting

# What it buys, best first. With one rival, the larger navy can blockade it.
_AGAINST_ONE = ("armour", "fleet", "infantry", "naval-hq", "cavalry")
_AGAINST_MANY = ("armour", "mership", "fortress", "artillery", "fleet", "infantry")


def _brings(setting: Setting, nation: str, key: str) -> str:
    """What a pick is for: armour, a kind of ship, a role on land, or none of these."""
    pick, forces = setting.picks[key], forces_of(setting, nation, key)
    if pick.strength or pick.fleets:
        return "armour" if pick.strength else "fleet"
    return setting.roles.get(forces[0].kind, forces[0].kind) if forces else ""


def _standing_army(setting: Setting, nation: str) -> int:
    """The strength that a nation can field before any picks."""
    kinds = [force.kind for force in forces_of(setting, nation, "")]
    kinds += ["reserve"] * setting.nations[nation].reserves
    return sum(setting.kinds[kind].strength for kind in kinds if kind in setting.kinds)


def _objectives(desk: Desk) -> list[str]:
    armies = {nation: _standing_army(desk.setting, nation) for nation in desk.setting.nations}
    largest = armies[desk.nation] >= max(armies.values())
    if len(desk.others) > 1:
        wanted = ["largest-navy", "homeland", "largest-army" if largest else "best-army"]
    elif largest:
        wanted = ["largest-army", "homeland", "conquest"]
    else:
        wanted = ["largest-navy", "best-army", "best-navy"]
    return list(dict.fromkeys([*wanted, *OBJECTIVES]))[: desk.house.objectives]


class Opening:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting

    def play(self, sheet: Sheet[View], rng: Random) -> None:
        desk = Desk.of(self.setting, sheet.view)
        items = price_list(desk)
        wishes = {
            key: item.most
            for wanted in (_AGAINST_MANY if len(desk.others) > 1 else _AGAINST_ONE)
            for key, item in items.items()
            if _brings(self.setting, desk.nation, key) == wanted
        }
        sheet.offer({"plan": OWN_PLAN, "picks": bought(desk, items, wishes), "objectives": _objectives(desk)})
