"""The order before the war: picks and objectives (PG1, PG8)."""

from flagplot.display import Facts
from flagplot.kernel import Ask, Item, Option, Refusal, counted, slug
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.forms.development import develop
from flagplot.systems.pax_victoria.home.strategy import cheap_picks, most_of, price_of
from flagplot.systems.pax_victoria.home.victory import OBJECTIVES, meaning, points_for
from flagplot.systems.pax_victoria.orders import Strategy
from flagplot.systems.pax_victoria.scenario import OWN_PLAN


def price_list(desk: Desk) -> dict[str, Item]:
    """PG1.1: the picks that the nation can gain by."""
    return {
        key: Item(pick.meaning, most, price_of(desk.setting, desk.nation, key))
        for key, pick in desk.setting.picks.items()
        if (most := most_of(desk.setting, desk.nation, key))
    }


def bought(desk: Desk, items: dict[str, Item], wanted: dict[str, int]) -> dict[str, int]:
    """As much of a wish list as the nation may have. The rest goes on cheap picks, then down the list."""
    picks, budget, cheap = dict.fromkeys(items, 0), desk.house.budget, cheap_picks(desk.setting, desk.nation)
    wishes = [(slug(name), times) for name, times in wanted.items()]
    for key, times in [*wishes, *((key, items[key].most) for key in (*cheap, *items) if key in items)]:
        if key in items:
            more = min(times, items[key].most - picks[key], budget // items[key].cost)
            picks[key] += more
            budget -= more * items[key].cost
    return {key: times for key, times in picks.items() if times}


def foreign_zones(desk: Desk) -> list[str]:
    """The zones that serve none of the nation's ports, nearest first."""
    ports, sailing = desk.world.ports(desk.nation), desk.board.sailing
    steps = {zone: min((sailing[port][zone] for port in ports), default=1) for zone in desk.board.zones}
    return sorted((zone for zone in steps if steps[zone]), key=steps.__getitem__)


def strategy(desk: Desk, ask: Ask) -> Strategy:
    setting, house = desk.setting, desk.house
    items = price_list(desk)
    plans = {
        key: Option(preset.name, note="; ".join(OBJECTIVES[aim] for aim in preset.objectives))
        for key, preset in setting.presets.items()
    } | {OWN_PLAN: Option("Choose my own picks")}
    preset = setting.presets.get(ask.pick("plan", "Plan", plans, rule="PG1.1"))
    if preset:
        picks = bought(desk, items, preset.picks)
        ask.show(
            lambda: [Facts("This plan buys", [(items[key].label, times) for key, times in picks.items()])]
        )
    else:
        picks = ask.amounts("picks", "Picks", items, house.budget, rule="PG1.1")

    def describe(key: str) -> Option:
        points = counted(points_for(setting, key), "point")
        return Option(OBJECTIVES[key], note=f"{points}: {meaning(setting, key, desk.nation)}")

    wanted = house.objectives
    usual = list(dict.fromkeys([*preset.objectives, *OBJECTIVES]))[:wanted] if preset else None
    objectives = ask.several(
        "objectives",
        "Objectives",
        OBJECTIVES,
        least=wanted,
        most=wanted,
        describe=describe,
        default=usual,
        rule="PG8.1",
    )
    ask.show(lambda: [f"{OBJECTIVES[key]} is worth {describe(key).note}." for key in objectives])
    if house.proof:
        ask.show(lambda: [f"They count only once you have won {counted(house.proof, 'attack')}."])
    zones = _named_zones(desk, ask) if "zones" in objectives else []
    return Strategy(picks, objectives, zones, *develop(desk, ask, picks))


def _named_zones(desk: Desk, ask: Ask) -> list[str]:
    zones = foreign_zones(desk)
    wanted = min(desk.house.named_zones, len(zones))

    def too_near(typed: str) -> Refusal | None:
        near = slug(typed) in desk.board.zones
        return Refusal("A zone that serves your own ports cannot be named.", "PG8.1") if near else None

    return ask.several(
        "naming",
        "Zones to control at the end",
        zones,
        least=wanted,
        most=wanted,
        describe=lambda zone: Option(desk.board.names[zone], place=zone),
        unlisted=too_near,
        default=zones[:wanted],
        rule="PG8.1",
    )
