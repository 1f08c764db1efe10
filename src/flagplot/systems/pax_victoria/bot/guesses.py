"""A whole state that fits one nation's view, with other nations' secrets guessed."""

from collections import Counter
from random import Random

from flagplot.kernel import copy_of
from flagplot.systems.pax_victoria.home.economy import home_income
from flagplot.systems.pax_victoria.home.logistics import full_strength
from flagplot.systems.pax_victoria.scenario import LEAST_STRENGTH, MOST_STRENGTH
from flagplot.systems.pax_victoria.state import Cabinet, State
from flagplot.systems.pax_victoria.view import View
from flagplot.systems.pax_victoria.world import Setting, World


def imagined(setting: Setting, view: View, rng: Random) -> State:
    world = World(setting, copy_of(view.position))
    cabinets = {
        nation: view.cabinets.get(nation) or _cabinet(world, nation, view.turn, rng)
        for nation in setting.nations
    }
    if view.turn and view.sight is not None:
        _hide_fleets(world, view.nation, view.sight, rng)
    return State(world.position, cabinets, view.turn, view.treaties, [], view.changes, view.scores)


def _cabinet(world: World, nation: str, turn: int, rng: Random) -> Cabinet:
    """A nation that took a ready-made plan, has spent steadily, and has a turn's income in hand."""
    setting, house = world.setting, world.house
    if not turn:
        return Cabinet(house.treasury)
    base, army = setting.nations[nation], world.army(nation)
    counters = Counter(piece.kind for piece in (*army, *world.navy(nation))) + Counter(house.spare_counters)
    counters["reserve"] = max(counters["reserve"], base.reserves)
    cabinet = Cabinet(
        fatigue=rng.randint(0, house.collapse_at * (turn - 1) // house.turns),
        industry=base.industry,
        counters=dict(counters),
        objectives=[each for each in rng.choice(setting.scenario.presets).objectives if each != "zones"],
        mobilisation=sum(full_strength(world, unit.kind) for unit in army)
        + base.reserves * full_strength(world, "reserve"),
    )
    cabinet.treasury = house.treasury if turn == 1 else home_income(world, nation, cabinet)
    return cabinet


def _hide_fleets(world: World, seer: str, sight: list[str], rng: Random) -> None:
    """PW5.2: the Fleets that a nation must have, and that are not in sight, lie in or off its ports."""
    for nation, base in world.setting.nations.items():
        waters = [at for port in world.ports(nation) for at in (port, *world.board.port_zones[port])]
        if world.friendly(seer, nation) or not (unseen := [at for at in waters if at not in sight]):
            continue
        strength = rng.randint(LEAST_STRENGTH, MOST_STRENGTH)
        for _ in range(base.fleets - sum(ship.kind == "fleet" for ship in world.navy(nation))):
            world.launch(nation, "fleet", rng.choice(unseen), strength)
