"""Attacks on the map: who joins, who flips and who retreats (PL2 to PL8)."""

from collections.abc import Collection, Sequence

from flagplot.kernel import EVERYONE, listed
from flagplot.systems.pax_victoria.land import battle
from flagplot.systems.pax_victoria.land.accounts import cause, opening, verdict, workings
from flagplot.systems.pax_victoria.land.battle import Assault
from flagplot.systems.pax_victoria.land.cards import Reading
from flagplot.systems.pax_victoria.land.gaps import advance, retreat
from flagplot.systems.pax_victoria.land.ground import lose_step
from flagplot.systems.pax_victoria.land.routes import by_sea
from flagplot.systems.pax_victoria.land.supply import supplied
from flagplot.systems.pax_victoria.orders import Attack
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.turn import FIGHTING, Turn
from flagplot.systems.pax_victoria.units import ASSAULT, SUPPORT
from flagplot.systems.pax_victoria.world import World


def in_reach(world: World, unit: Unit, at: str) -> bool:
    """PL2.1: Artillery and Fortresses reach as far as their range, HQs nowhere, and the rest one hex."""
    role = world.roles[unit.kind]
    if role in SUPPORT:
        return at != unit.at and at in world.board.around(unit.at, world.setting.kinds[unit.kind].range)
    return role in ASSAULT and at in world.board.beside[unit.at]


def can_land(world: World, unit: Unit, at: str) -> bool:
    """PL1.3: a defended beach is attacked from the sea."""
    return world.role(unit) in ASSAULT and world.board.terrain[at] == "beach" and at in by_sea(world, unit)


def defending_guns(world: World, defender: Unit) -> list[Unit]:
    """PL2.3, `defensive-support = yes`: its side's other Artillery and Fortresses, in range and in supply."""
    if world.setting.rulings.defensive_support == "no":
        return []
    guns = [
        unit
        for unit in world.units.values()
        if unit is not defender
        and world.role(unit) in SUPPORT
        and world.friendly(defender.nation, unit.nation)
        and (unit.at == defender.at or in_reach(world, unit, defender.at))
    ]
    fed = supplied(world, defender.nation) if guns else ()
    return [unit for unit in guns if unit.at in fed]


def features(world: World, at: str, attackers: Sequence[Unit], landing: Collection[str]) -> list[str]:
    """PL3: a city or mountain always counts, a beach if every attacker lands, and a river if all cross it."""
    board = world.board
    front = [unit for unit in attackers if world.roles[unit.kind] in ASSAULT]
    found = [board.terrain[at]] if board.terrain[at] in ("city", "mountain") else []
    if (landing or not front) and all(unit.id in landing for unit in front):
        found.append("beach")
    if board.rivers.issuperset([(unit.at, at) for unit in front]):
        found.append("river")
    return found


def assault_on(world: World, defender: Unit, attackers: Sequence[Unit], landing: Collection[str]) -> Assault:
    """PL2, PL3: an attack on the map, as a battle sees it."""
    fort, faces = world.forts.get(defender.at), world.setting.faces
    return Assault(
        tuple([faces[unit.kind][unit.half] for unit in attackers]),
        world.face(defender),
        len(features(world, defender.at, attackers, landing)),
        world.face(fort) if fort and fort is not defender else None,
        tuple(map(world.face, defending_guns(world, defender))),
    )


def fight_on_land(turn: Turn) -> None:
    """PL2.2: allies' attacks on one hex are one attack. Supply is judged once, before any is made."""
    world = turn.world
    joint: dict[tuple[str, str], tuple[list[Unit], list[str]]] = {}
    fed: dict[str, set[str]] = {}
    for nation, attack in turn.orders(Attack):
        units, landing = joint.setdefault((attack.hex, min([nation, *world.powers[nation].allies])), ([], []))
        units += [world.units[key] for key in attack.units]
        landing += attack.landing
        if nation not in fed:
            fed[nation] = supplied(world, nation)
    posts = {unit.id: unit.at for units, _ in joint.values() for unit in units}
    gaps: list[tuple[str, list[Unit]]] = []

    def fill_gaps() -> None:
        for at, units in gaps:
            if not world.defender(at):
                standing = [unit for unit in units if turn.survives(unit) and unit.at == posts[unit.id]]
                advance(turn, {unit.nation for unit in units}, standing, at)
        gaps.clear()

    for (at, _), (units, landing) in joint.items():
        hindered = {
            unit.id: why
            for unit in units
            if (why := _hindrance(turn, unit, at, posts[unit.id], fed[unit.nation], unit.id in landing))
        }
        able = [unit for unit in units if unit.id not in hindered]
        goes_ahead = any(world.role(unit) in ASSAULT for unit in able)
        if hindered:
            _tell_of_hindrance(turn, at, units, hindered, goes_ahead)
        if not goes_ahead:
            turn.table.count("attacks called off")
        elif defender := world.defender(at):
            _attack(turn, defender, able, landing)
        else:
            turn.table.count("attacks on an empty hex")
            text = f"{turn.names[able[0].nation]} finds {turn.board.place(at)} empty."
            turn.tell(EVERYONE, text, "PG3.4", at, about=(able[0].nation,), priority=FIGHTING)
        if goes_ahead and not world.defender(at):
            gaps.append((at, able))
        # PG3.4: where attacks come first, nobody advances until all are made, so no target slips away.
        if turn.house.land_order == "moves-first":
            fill_gaps()
    fill_gaps()


def _hindrance(turn: Turn, unit: Unit, at: str, post: str, fed: set[str], lands: bool) -> str:
    """PG3.4: why a unit drops out of its attack, if it does."""
    world, defender = turn.world, turn.world.defender(at)
    if defender and not world.hostile(unit.nation, defender.nation):
        return "faces no enemy there"
    if not turn.survives(unit):
        return "has been destroyed"
    if post not in fed:
        return "is out of supply"
    if unit.at != post:
        return "has left its hex"
    if lands:
        return "" if can_land(world, unit, at) else "has lost its sea route"
    return "" if in_reach(world, unit, at) else "is out of reach"


def _tell_of_hindrance(
    turn: Turn, at: str, units: list[Unit], hindered: dict[str, str], goes_ahead: bool
) -> None:
    causes = listed(f"{unit.label} {hindered[unit.id]}" for unit in units if unit.id in hindered)
    fate = "goes ahead short" if goes_ahead else "is called off"
    text = f"{turn.names[units[0].nation]}'s attack on {turn.board.place(at)} {fate}: {causes}."
    nations = tuple(dict.fromkeys(unit.nation for unit in units))
    turn.tell(nations, text, "PG3.4", at, alert=() if goes_ahead else nations, priority=FIGHTING)


def _attack(turn: Turn, defender: Unit, attackers: list[Unit], landing: list[str]) -> None:
    """PL4 to PL8: the card, the attackers' flips, the defender's step and the retreat."""
    world, at, leader = turn.world, defender.at, attackers[0].nation
    assault, guns = assault_on(world, defender, attackers, landing), defending_guns(world, defender)
    actor = f"{turn.names[leader]} against {turn.board.place(at)}"
    chance = turn.table.dice("Attack", actor, audience=EVERYONE, side=leader, roller=leader)
    card = battle.fight(chance, turn.setting, assault)
    _tally(turn, attackers, landing, card)
    owed = battle.stamina(turn.setting, assault)
    paying = [
        attackers[index]
        for index in battle.flips(assault.attackers, owed, turn.cabinets[leader].prefers("flips"))
    ]
    if turn.table.recording:
        text = f"{opening(world, defender, attackers)} {cause(turn.setting, assault, card, chance)}"
        text += f" {verdict(world, defender, assault, card)}"
        lines = list(workings(world, assault, features(world, at, attackers, landing), paying))
        parties = tuple(dict.fromkeys(unit.nation for unit in (*attackers, defender)))
        turn.tell(EVERYONE, text, "PL4", attackers[0].at, at, lines=lines, about=parties, priority=FIGHTING)
    for unit in paying:
        lose_step(
            turn,
            unit,
            "PL6",
            "has fired" if world.role(unit) == "artillery" else "is worn down by its attack",
            told=True,
        )
    for unit in guns:
        if world.face(unit).is_full_artillery:
            lose_step(turn, unit, "PL6", "fires in defence")
    own, fortress = battle.defender_loss(assault, card)
    standing = not own or lose_step(turn, defender, "PL5", "is attacked", told=True)
    if fortress:
        lose_step(turn, world.forts[at], "PL8.2", "cannot retreat with its garrison")
    if card.succeeds and standing and world.role(defender) != "fortress":
        retreat(turn, defender, attackers)


def _tally(turn: Turn, attackers: list[Unit], landing: list[str], card: Reading) -> None:
    """PG8.2: an attack that succeeds is a victory for each nation in it."""
    turn.table.count("battles")
    turn.table.count("land battles")
    if len(attackers) >= 3:
        turn.table.count("attacks by three units or more")
    if landing:
        turn.table.count("landings")
    if card.succeeds:
        turn.table.count("attacks that succeed")
        for nation in {unit.nation for unit in attackers}:
            turn.world.powers[nation].land_victories += 1
