"""Whether there is a battle, who is in it, and what comes of it (DB13 to DB15)."""

from collections.abc import Sequence

from msgspec import structs

from flagplot.kernel import UMPIRE, counted, listed
from flagplot.systems.double_blind.play import contacts, damage, resolver, score
from flagplot.systems.double_blind.play.lookout import land_between
from flagplot.systems.double_blind.play.movement import stand_down
from flagplot.systems.double_blind.play.war import War, forces_at_sea
from flagplot.systems.double_blind.play.weather import visibility
from flagplot.systems.double_blind.reckoning import bring_up_to_date
from flagplot.systems.double_blind.state import Battle, BattleResult, Force, Ship, ShipResult, State
from flagplot.systems.double_blind.words import duration
from flagplot.systems.double_blind.world import World, compass


def escapes(
    speed: float, attackers_speed: float, sees_it: bool, miles_visible: float, surprise: float
) -> bool:
    """DB13.2: a force can refuse battle if it sees the attacker in time, and is no slower."""
    return sees_it and speed >= attackers_speed and miles_visible > surprise


def battle_range(war: War, attacker: Force, target: Force) -> float:
    """DB13: gun range, or as far as can be seen. With a submarine it is torpedo range."""
    miles = min(war.house.gun_range, visibility(war.house, war.weather, target.light))
    return min(miles, war.house.submarine_sighting) if attacker.submerged or target.submerged else miles


def seeks_battle(force: Force) -> bool:
    return not force.fixed and (
        force.task == "intercept" or (force.stance == "engage" and force.task != "shadow")
    )


def _avoids_battle(force: Force) -> bool:
    return force.task == "shadow" or (force.stance in ("evade", "shadow") and force.task != "intercept")


def _is_available(war: War, force: Force) -> bool:
    fighting = any(force.id in battle.forces for battle in war.state.battles if not battle.strike)
    in_port = not force.speed and war.world.harbour(force.commander, force.at)
    return not (force.fixed or fighting or in_port)


def brings_to_action(war: War, attacker: Force, target: Force) -> bool:
    """DB13: whether a force within battle range is attacked. A port shelters it, and so does a lull."""
    seen, now = war.state.in_sight, war.state.minute
    if not seeks_battle(attacker) or target.id not in seen.get(attacker.id, ()):
        return False
    if min(attacker.lull, target.lull) > now or not (
        _is_available(war, attacker) and _is_available(war, target)
    ):
        return False
    sees_it = attacker.id in seen.get(target.id, ()) and not attacker.submerged
    miles = visibility(war.house, war.weather, attacker.light)
    speed = target.top_speed if _avoids_battle(target) and target.busy <= now and target.speed else -1
    return not escapes(speed, attacker.top_speed, sees_it, miles, war.house.surprise)


def begin_battle(war: War, attacker: Force, target: Force) -> None:
    """The two forces fight, with any of their friends that are within gun range of either."""
    pair = attacker, target
    forces = [*pair]
    for force in war.forces.values():
        near = any(
            not war.hostile(force, each)
            and war.surface.miles(war.at(force), war.at(each)) <= war.house.gun_range
            for each in pair
        )
        if near and force.id not in (attacker.id, target.id) and _is_available(war, force):
            forces.append(force)
    war.state.battles.append(Battle(attacker.commander, [force.id for force in forces], attacker.commander))


def forces_in(state: State, ids: Sequence[str]) -> list[Force]:
    forces = forces_at_sea(state)
    return [forces[key] for key in ids if key in forces]


def commanders_in(state: State, battle: Battle) -> list[str]:
    return list(
        dict.fromkeys([battle.attacker, *(force.commander for force in forces_in(state, battle.forces))])
    )


def opponent(world: World, state: State, battle: Battle, commander: str) -> str:
    """The first enemy commander in a battle, or nobody if the enemy is gone."""
    return next((each for each in commanders_in(state, battle) if not world.friendly(commander, each)), "")


def ship_id(force: Force, ship: Ship) -> str:
    return f"{force.commander}/{ship.key}"


def line_up(world: World, forces: Sequence[Force], seat: str) -> dict[str, tuple[Force, Ship]]:
    """DB14: the ships of some forces, by a seat's words for them. An enemy's name is not known."""
    known: dict[str, tuple[Force, Ship]] = {}
    enemies = 0
    for force in forces:
        for ship in force.ships:
            if seat == UMPIRE or world.friendly(seat, force.commander):
                key = ship.key
            else:
                enemies += 1
                key = f"enemy-{enemies}"
            while key in known:
                key = f"{world.side_of[force.commander]}-{key}"
            known[key] = force, ship
    return known


def _resolved(war: War, battle: Battle, forces: Sequence[Force]) -> BattleResult:
    ships = [(force, ship) for force in forces for ship in force.ships]
    own = [each for each in ships if war.world.friendly(battle.attacker, each[0].commander)]
    other = [each for each in ships if not war.world.friendly(battle.attacker, each[0].commander)]
    audience = tuple(commanders_in(war.state, battle))
    first, second = (
        war.table.dice(
            "Battle", war.world.commanders[each], audience=audience, side=war.world.side_of[each], roller=each
        )
        for each in (battle.attacker, other[0][0].commander)
    )
    attacking, defending = ([resolver.hull_of(war.house, ship) for _, ship in line] for line in (own, other))
    minutes = lost = 0
    if battle.strike:
        aircraft = sum(battle.strike.aircraft.values())
        defending, lost = resolver.air_attack(war.house, (first, second), aircraft, defending)
    else:
        attacking, defending, minutes = resolver.surface_action(
            war.house, (first, second), attacking, defending
        )
    results = {
        ship_id(force, ship): damage.hit(ship, hull.damage - ship.damage)
        for (force, ship), hull in zip([*own, *other], [*attacking, *defending], strict=True)
        if hull.damage > ship.damage
    }
    return BattleResult(results, minutes, lost)


def _make_contact(war: War, battle: Battle, forces: Sequence[Force]) -> None:
    """Those who fight have seen each other."""
    for force in forces:
        bring_up_to_date(war.surface, force, war.state.minute)
    for target in (force for force in forces if not force.fixed):
        if battle.strike:
            report = contacts.observed(war, target, f"the strike from {battle.strike.force}", 0, 0, 0)
            contacts.share(war, battle.attacker, target.id, report, "DB13")
        for observer in forces:
            if war.hostile(observer, target) and not land_between(war, observer, target):
                contacts.sight(war, observer, target)


def _recall_strike(war: War, battle: Battle, lost: int) -> None:
    assert battle.strike
    aircraft = dict(battle.strike.aircraft)
    for _ in range(lost):
        aircraft[max(aircraft, key=aircraft.__getitem__)] -= 1
    if any(aircraft.values()):
        war.state.commands[battle.attacker].strikes.append(structs.replace(battle.strike, aircraft=aircraft))


def _action(war: War, battle: Battle, forces: Sequence[Force], result: BattleResult, commander: str) -> str:
    where = war.world.whereabouts(forces[0].at)
    if not battle.strike:
        own = listed(force.name for force in forces if war.world.friendly(commander, force.commander))
        return f"{own} fought for {duration(result.minutes)}, {where}."
    aircraft = counted(sum(battle.strike.aircraft.values()), "aircraft")
    lost = f"with {result.aircraft_lost or 'none'} shot down"
    if war.world.friendly(commander, battle.attacker):
        return f"{aircraft} from {battle.strike.force} attacked the enemy {where}, {lost}."
    target = forces[0].name if where == f"at {forces[0].name}" else f"{forces[0].name} {where}"
    return f"{aircraft} attacked {target}, {lost}."


def _report(action: str, own: list[str], other: list[str]) -> tuple[str, list[str]]:
    """Each side's first fate leads, and the rest go in the lines."""
    return " ".join([*([*own[:1], *other[:1]] or ["No ship is hit."]), action]), [*own[1:], *other[1:]]


def _aftermath(war: War, end: int) -> str:
    lull = duration(war.house.lull_hours * 60)
    return f"New orders take effect when it ends, at {war.world.time(end)}. There is then a lull of {lull}."


def conclude(war: War, result: BattleResult) -> None:
    """DB15: apply the first battle's result. Its ships lie where they are until it would have ended."""
    battle, now = war.state.battles.pop(0), war.state.minute
    battle.forces += result.joined
    forces, commanders = forces_in(war.state, battle.forces), commanders_in(war.state, battle)
    _make_contact(war, battle, forces)
    if result.ships is None:
        result = _resolved(war, battle, forces)
    fates: list[tuple[str, str, str]] = []
    lost: list[tuple[Force, Ship, ShipResult]] = []
    for force in forces:
        for ship in list(force.ships):
            fate = (result.ships or {}).get(ship_id(force, ship), ShipResult())
            is_lost, said = damage.is_lost(ship, fate), damage.suffer(force, ship, fate)
            if is_lost:
                fates.insert(len(lost), (force.commander, said, said))
                lost.append((force, ship, fate))
            elif said:
                fates.append((force.commander, said, f"An enemy {ship.role.name} is hit."))
    for commander in dict.fromkeys(each for fighter in commanders for each in war.world.informed(fighter)):
        own = [said for owner, said, _ in fates if war.world.friendly(commander, owner)]
        other = [seen for owner, _, seen in fates if not war.world.friendly(commander, owner)]
        text, lines = _report(_action(war, battle, forces, result, commander), own, other)
        if not battle.strike:
            lines.append(_aftermath(war, now + result.minutes))
        elif not war.world.friendly(commander, battle.attacker):
            bearing = war.surface.leg(forces[0].at, battle.strike.start)[1]
            lines.append(f"They came from the {compass(bearing)}.")
        war.note(
            [commander], text, "DB15", forces[0].at, lines=lines, alert=bool(own), priority=4 if lost else 2
        )
        war.learn(commander)
        war.call(commander, text)
    for force, ship, fate in lost:
        victor = next(each for each in commanders if not war.world.friendly(each, force.commander))
        score.score_loss(
            war, ship, force.commander, war.world.side_of[victor], commanders, fate.fate == "taken"
        )
    if battle.strike:
        _recall_strike(war, battle, result.aircraft_lost)
    for force in forces:
        if not battle.strike:
            force.busy = max(force.busy, now + result.minutes)
            force.lull = force.busy + war.house.lull_hours * 60
            if force.task == "intercept":
                stand_down(force)
        damage.take_stock(war, force)
    _drop_sunk_contacts(war, [force for force in forces if not force.ships], commanders)
    war.table.count("battles")
    score.end_if_swept(war)


def _drop_sunk_contacts(war: War, sunk: Sequence[Force], witnesses: Sequence[str]) -> None:
    for commander in dict.fromkeys(each for witness in witnesses for each in war.world.informed(witness)):
        for force in sunk:
            key = war.state.links.get(commander, {}).pop(force.id, "")
            war.state.commands[commander].contacts.pop(key, None)


def next_battle(war: War) -> None:
    """Resolve battles, and drop those whose ships have gone, until one waits for the table."""
    battles = war.state.battles
    while battles:
        battle = battles[0]
        attackers = battle.strike or any(
            force.commander == battle.attacker for force in forces_in(war.state, battle.forces)
        )
        if war.state.ending or not (attackers and opponent(war.world, war.state, battle, battle.attacker)):
            battles.pop(0)
            if battle.strike:
                _recall_strike(war, battle, 0)
        elif war.world.rulings.battles == "resolver":
            conclude(war, BattleResult())
        else:
            for commander in commanders_in(war.state, battle):
                war.learn(commander)
            return
