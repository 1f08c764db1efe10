"""The bot's grand strategy and spending."""

from collections.abc import Iterator
from random import Random

from flagplot.kernel import Sheet, slug
from flagplot.systems.pax_victoria.bot.front import FAR, Front
from flagplot.systems.pax_victoria.bot.marches import embarkation_port
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.forms.strategy import foreign_zones
from flagplot.systems.pax_victoria.home import economy, logistics
from flagplot.systems.pax_victoria.units import ASSAULT
from flagplot.systems.pax_victoria.view import View


def choose_strategy(desk: Desk, sheet: Sheet[View], rng: Random) -> None:
    """Any ready-made plan, naming zones from among the nearest if the plan calls for some."""
    plan, wanted = rng.choice(list(desk.setting.presets)), desk.house.named_zones
    base = desk.board.sailing[slug(desk.setting.nations[desk.nation].stations[0])]
    near = sorted(foreign_zones(desk), key=base.__getitem__)[: 3 * wanted]
    if not sheet.offer({"plan": plan, "naming": rng.sample(near, min(wanted, len(near)))}):
        sheet.offer({"plan": plan})


def _ships_wanted(front: Front) -> Iterator[tuple[str, str]]:
    desk, world = front.desk, front.world
    ports = sorted(logistics.shipyards(world, front.me), key=lambda port: desk.board.to_crown.get(port, 0))
    turns_left = desk.house.turns - desk.turn
    if ports and turns_left and world.powers[front.me].blockaded and desk.counters_used["cruiser"] < 2:
        yield "cruiser", ports[-1]
    if ports and turns_left >= 4 and desk.counters_used["mership"] < 2:
        yield "mership", ports[0]
    for kind, wanted, turns in (
        ("mership", front.doctrine.merchants, 3),
        ("naval-hq", front.doctrine.bases, 4),
    ):
        if ports and turns_left >= turns:
            yield from [(kind, ports[0])] * (wanted - desk.counters_used[kind])
    if ports and turns_left and "largest-navy" in desk.cabinet.objectives:
        for kind in ("mership", "raider", "naval-hq", "cruiser"):
            yield kind, ports[0]


def _troops_wanted(front: Front) -> Iterator[tuple[str, str]]:
    desk, world, board, setting = front.desk, front.world, front.board, front.desk.setting
    depots = sorted(
        desk.depots, key=lambda at: min(front.to_prize.get(at, FAR), 2 * front.to_foe.get(at, FAR))
    )
    if not depots:
        return
    if (port := embarkation_port(front)) and desk.turn + 2 <= desk.house.turns:
        waiting = sum(
            world.role(unit) in ASSAULT and port in board.quays.get(unit.at, ())
            for unit in desk.army.values()
        )
        waiting += sum(work.at == board.spot(port) for work in desk.cabinet.works)
        if not waiting and ("crown-lands" in desk.cabinet.objectives or len(desk.others) == 1):
            yield "reserve", board.spot(port)
    hungry = len(front.stations.keys() - front.fed)
    for kind, role in setting.roles.items():
        if role == "hq" and desk.counters_used[kind] < (3 if hungry > 1 else 2):
            yield kind, depots[0]
    fighting = [kind for kind in setting.built if setting.roles.get(kind) in (*ASSAULT, "artillery")]
    fighting.sort(key=lambda kind: setting.cost(kind) / (1 + setting.kinds[kind].strength))
    if len(front.stations) > 2 * len(front.contacts.keys() & front.stations.keys()) + 4:
        # With units to spare behind the line, strength in each hex counts for more than numbers.
        fighting.sort(key=lambda kind: (setting.roles[kind] == "artillery", -setting.kinds[kind].strength))
    for kind in fighting:
        yield from [(kind, depots[0])] * 2


def _budget(front: Front) -> tuple[int, int]:
    """What can be spent on restoring, which is all that stops short of collapse, and what on building."""
    desk, world, cabinet, house = front.desk, front.world, front.desk.cabinet, front.desk.house
    money, turns = cabinet.treasury, house.turns - desk.turn + 1
    if len(set(cabinet.cards)) >= (3 if money < 8 else 4) or (cabinet.cards and turns <= 2):
        money += economy.worth(house, cabinet.cards) if front.sheet.offer({"order": "sell"}) else 0
    committed = sum(logistics.price(world, work) for work in cabinet.works)
    toll = max(house.war_fatigue, economy.turn_fatigue(world, front.me, cabinet))
    room = house.collapse_at - cabinet.fatigue - toll * turns - 3 - committed
    money -= committed
    return min(money, room), min(money, 3 * room // (2 * turns) if turns > 1 else room)


def order_works(front: Front) -> None:
    """Restore first, the strongest before the rest. Then build, short of straining the economy."""
    desk, world, cabinet = front.desk, front.world, front.desk.cabinet
    money, allowance = _budget(front)
    flipped = [unit for unit in desk.army.values() if unit.half]
    for unit in sorted(flipped, key=lambda each: -logistics.full_strength(world, each.kind)):
        cost = desk.setting.cost("restore")
        if cost <= money and front.sheet.offer({"order": "restore", "unit": unit.tag}):
            money, allowance = money - cost, allowance - cost
    ending = desk.turn + 1 >= desk.house.turns
    room = FAR if ending or not desk.house.strain else cabinet.mobilisation + 2 - desk.establishment
    if min(money, allowance) < min(map(desk.setting.cost, desk.setting.built)):
        return
    refused = set()
    for kind, at in (*_ships_wanted(front), *_troops_wanted(front)):
        cost, strength = desk.setting.cost(kind), logistics.full_strength(world, kind)
        if cost > min(money, allowance) or (strength and strength > room) or (kind, at) in refused:
            continue
        if front.sheet.offer({"order": "build", "unit": kind, "at": at}):
            money, allowance, room = money - cost, allowance - cost, room - strength
        else:
            refused.add((kind, at))
