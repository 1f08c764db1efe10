"""Attacks on the map: who joins, who flips, who retreats and who advances (PL2 to PL8)."""

from collections.abc import Collection, Sequence

from flagplot.geography import hex_distance
from flagplot.kernel import EVERYONE, listed
from flagplot.systems.pax_victoria.land import battle
from flagplot.systems.pax_victoria.land.battle import ASSAULT, SUPPORT, Assault, Assaulted
from flagplot.systems.pax_victoria.land.ground import lose_step, occupy
from flagplot.systems.pax_victoria.land.routes import by_sea, may_enter
from flagplot.systems.pax_victoria.land.supply import supplied
from flagplot.systems.pax_victoria.orders import Attack
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.turn import Turn
from flagplot.systems.pax_victoria.world import World


def in_reach(world: World, unit: Unit, at: str) -> bool:
    """PL2: Artillery and Fortresses reach two hexes, HQs nowhere, and the rest one."""
    if unit.kind in SUPPORT:
        return at in world.board.in_range[unit.at]
    return unit.kind in ASSAULT and at in world.board.beside[unit.at]


def can_land(world: World, unit: Unit, at: str) -> bool:
    return unit.kind in ASSAULT and world.board.terrain[at] == "beach" and at in by_sea(world, unit)


def defending_guns(world: World, defender: Unit) -> list[Unit]:
    """PL2, `defensive-support = yes`: its side's other Artillery and Fortresses, in range and in supply."""
    if world.setting.rulings.defensive_support == "no":
        return []
    near = (defender.at, *world.board.in_range[defender.at])
    guns = [
        unit
        for at in near
        for unit in (world.troops.get(at), world.forts.get(at))
        if unit
        and unit is not defender
        and unit.kind in SUPPORT
        and world.friendly(defender.nation, unit.nation)
    ]
    fed = supplied(world, defender.nation) if guns else ()
    return [unit for unit in guns if unit.at in fed]


def assault_on(world: World, defender: Unit, attackers: Sequence[Unit], landing: Collection[str]) -> Assault:
    """PL3: a river counts if every attacker crosses one, and a beach if every one lands from the sea."""
    at, board = defender.at, world.board
    front = [unit for unit in attackers if unit.kind in ASSAULT]
    features = (
        (board.terrain[at] in ("city", "mountain"))
        + all(unit.id in landing for unit in front)
        + all((unit.at, at) in board.rivers for unit in front)
    )
    return Assault(
        tuple(unit.troops for unit in attackers),
        defender.troops,
        features,
        at in world.forts and at in world.troops,
        tuple(unit.troops for unit in defending_guns(world, defender)),
    )


def fight_on_land(turn: Turn) -> None:
    """PL2: allies' attacks on one hex are one attack. Supply is judged once, before any is made."""
    world = turn.world
    joint: dict[tuple[str, str], tuple[list[Unit], list[str]]] = {}
    fed: dict[str, set[str]] = {}
    for nation, attack in turn.orders(Attack):
        units, landing = joint.setdefault((attack.hex, min([nation, *world.powers[nation].allies])), ([], []))
        units += [world.units[key] for key in attack.units]
        landing += attack.landing
        if nation not in fed:
            fed[nation] = supplied(world, nation)
    posts = {unit.id: unit.at for units, _ in joint.values() for unit in units if unit.at in fed[unit.nation]}
    for (at, _), (units, landing) in joint.items():
        defender = world.defender(at)
        able = [
            unit
            for unit in units
            if unit.id in world.units
            and posts.get(unit.id) == unit.at
            and (can_land if unit.id in landing else in_reach)(world, unit, at)
            and (not defender or world.hostile(unit.nation, defender.nation))
        ]
        if not any(unit.kind in ASSAULT for unit in able):
            peace = defender and not any(world.hostile(unit.nation, defender.nation) for unit in units)
            why = "no enemy holds it" if peace else "its troops are beaten, cut off or out of reach"
            text = f"{turn.names[units[0].nation]}'s attack on {turn.board.place(at)} is called off: {why}."
            turn.tell(tuple(dict.fromkeys(unit.nation for unit in units)), text, "PG3", at)
        elif defender:
            _attack(turn, defender, able, landing)
        else:
            turn.tell(
                EVERYONE, f"{turn.names[able[0].nation]} finds {turn.board.place(at)} empty.", "PG3", at
            )
            _advance(turn, able, at)


def _attack(turn: Turn, defender: Unit, attackers: list[Unit], landing: list[str]) -> None:
    world, scenario, at, leader = turn.world, turn.setting.scenario, defender.at, attackers[0].nation
    assault, guns = assault_on(world, defender, attackers, landing), defending_guns(world, defender)
    actor = f"{turn.names[leader]} against {turn.board.place(at)}"
    chance = turn.table.dice("Attack", actor, audience=EVERYONE, side=leader, roller=leader)
    result = battle.fight(chance, scenario, assault)
    turn.table.count("battles")
    turn.table.count("land battles")
    turn.table.count("attacks that succeed", int(result.succeeds))
    if turn.table.recording:
        turn.tell(EVERYONE, _account(turn, defender, attackers, assault, result), "PL4", attackers[0].at, at)
    owed = battle.stamina(scenario, assault)
    for index in battle.flips(assault.attackers, owed, turn.cabinets[leader].prefers("flips")):
        lose_step(turn, attackers[index], "PL6")
    for unit in guns:
        if unit.troops == ("artillery", False):
            lose_step(turn, unit, "PL6", "fires in defence and ")
    own, fortress = battle.defender_loss(assault, result)
    standing = all(lose_step(turn, defender, "PL5") for _ in range(own))
    if fortress:
        lose_step(turn, world.forts[at], "PL8")
    if result.succeeds and standing and defender.kind != "fortress":
        _retreat(turn, defender, attackers)
    if not world.defender(at):
        _advance(turn, [unit for unit in attackers if unit.id in world.units], at)


def _account(turn: Turn, defender: Unit, attackers: list[Unit], assault: Assault, result: Assaulted) -> str:
    nations = list(dict.fromkeys(unit.nation for unit in attackers))
    troops = listed(unit.label if len(nations) == 1 else turn.world.name(unit) for unit in attackers)
    strength = battle.strength(assault.attackers, turn.house.elite_factor if result.elite else 1)
    stamina = battle.stamina(turn.setting.scenario, assault)
    return (
        f"{turn.nations(nations)} attack{'s' * (len(nations) == 1)} {turn.world.name(defender)} at "
        f"{turn.board.place(defender.at)} with {troops}: strength {strength}"
        f"{' on an elite card' * result.elite} against stamina {stamina}. "
        f"The attack {'succeeds' if result.succeeds else 'fails'}"
        f"{', and the card spares the defender its step' * result.spared}."
    )


def _retreat(turn: Turn, unit: Unit, attackers: list[Unit]) -> None:
    """PL8: one hex, into free friendly ground. A unit that cannot loses a further step."""
    world, nation = turn.world, unit.nation
    ways = [
        at
        for at in turn.board.beside[unit.at]
        if at not in world.troops
        and world.friendly(nation, world.owner[at])
        and not world.stranger_in(nation, at)
    ]
    if not ways:
        lose_step(turn, unit, "PL8", "cannot retreat and ")
        return
    fed, cities = supplied(world, nation), world.cities(nation)

    def homeward(at: str) -> tuple[int, int]:
        return at not in fed, min((hex_distance(at, city) for city in cities), default=0)

    def away(at: str) -> tuple[int, int]:
        return -sum(hex_distance(at, attacker.at) for attacker in attackers), at not in fed

    to = min(ways, key=homeward if turn.cabinets[nation].prefers("retreat") == "homeward" else away)
    _step(turn, unit, "retreats to", to)


def _advance(turn: Turn, attackers: list[Unit], gap: str) -> None:
    """PL8: Cavalry rides on beyond the gap if it wishes, and then the strongest willing attacker fills it."""
    world, cities = turn.world, turn.board.cities

    def wants(unit: Unit, topic: str, at: str) -> bool:
        choice = turn.cabinets[unit.nation].prefers(topic)
        if choice == "supplied":
            return at in cities or at in supplied(world, unit.nation)
        return choice == "always" or (choice == "cities" and at in cities)

    front = [unit for unit in attackers if unit.kind in ASSAULT and may_enter(world, unit.nation, gap)]
    for unit in [each for each in front if each.kind == "cavalry"]:
        beyond = [
            at
            for at in turn.board.beside[gap]
            if world.hostile(unit.nation, world.owner[at])
            and not world.defender(at)
            and wants(unit, "exploit", at)
        ]
        if beyond:
            to = max(beyond, key=lambda at: (at in cities, at in world.rails, hex_distance(at, unit.at)))
            _step(turn, unit, f"rides through {gap} to", to)
            occupy(turn, unit.nation, gap)
            occupy(turn, unit.nation, to)
            front.remove(unit)
    if willing := [unit for unit in front if wants(unit, "advance", gap)]:
        unit = max(willing, key=lambda each: (each.at not in cities, each.troops.strength))
        _step(turn, unit, "advances into", gap)
        occupy(turn, unit.nation, gap)
    elif front:
        for nation in dict.fromkeys(unit.nation for unit in front):
            text = f"{turn.names[nation]} does not advance into {turn.board.place(gap)}"
            turn.tell(nation, f"{text}, by its standing preference.", "PG3", gap)


def _step(turn: Turn, unit: Unit, verb: str, to: str) -> None:
    name = turn.world.name(unit)
    chore = f"Move {name} from {unit.at} to {to}"
    turn.tell(EVERYONE, f"{name} {verb} {turn.board.place(to)}.", "PL8", unit.at, to, chore=chore)
    turn.world.shift([(unit, to)])
