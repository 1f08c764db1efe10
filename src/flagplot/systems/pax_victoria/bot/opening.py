"""The expert's grand strategy: the strongest Fleets first, and objectives that suit the nation."""

from random import Random

from flagplot.kernel import Draft, Sheet, slug
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.forms.strategy import bought, foreign_zones, price_list
from flagplot.systems.pax_victoria.home.strategy import forces_of
from flagplot.systems.pax_victoria.home.victory import OBJECTIVES
from flagplot.systems.pax_victoria.scenario import OWN_PLAN
from flagplot.systems.pax_victoria.view import View
from flagplot.systems.pax_victoria.world import Setting

# What it buys, best first. With one rival, that depends on which has the larger army.
_AGAINST_MANY = ("armour", "mership", "fleet", "naval-hq", "fortress", "raider", "artillery")
_SMALLER_ARMY = ("armour", "fleet", "infantry", "naval-hq", "artillery")
_LARGER_ARMY = ("armour", "naval-hq", "cavalry", "fleet", "raider")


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


def _aims(desk: Desk) -> tuple[tuple[str, ...], list[str]]:
    """What to buy, and which objectives to choose."""
    armies = {nation: _standing_army(desk.setting, nation) for nation in desk.setting.nations}
    largest = armies[desk.nation] >= max(armies.values())
    if len(desk.others) > 1:
        return _AGAINST_MANY, ["largest-navy", "zones", "largest-army" if largest else "homeland"]
    if largest:
        return _LARGER_ARMY, ["best-army", "homeland", "conquest"]
    return _SMALLER_ARMY, ["largest-navy", "best-army", "homeland"]


def _easiest_zones(desk: Desk) -> list[str]:
    """The zones nearest the Fleets' station, and of those the ones that are nobody's home waters."""
    board = desk.board
    steps = board.sailing[slug(desk.setting.nations[desk.nation].stations[0])]
    zones = sorted(foreign_zones(desk), key=lambda zone: steps[zone] + (1.5 if board.zone_ports[zone] else 0))
    return zones[: desk.house.named_zones]


class Opening:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting

    def play(self, sheet: Sheet[View], rng: Random) -> None:
        desk = Desk.of(self.setting, sheet.view)
        items, (purchases, aims) = price_list(desk), _aims(desk)
        wishes = {
            key: item.most
            for wanted in purchases
            for key, item in items.items()
            if _brings(self.setting, desk.nation, key) == wanted
        }
        objectives = list(dict.fromkeys([*aims, *OBJECTIVES]))[: desk.house.objectives]
        draft: Draft = {"plan": OWN_PLAN, "picks": bought(desk, items, wishes), "objectives": objectives}
        if not ("zones" in objectives and sheet.offer(draft | {"naming": _easiest_zones(desk)})):
            sheet.offer(draft)
