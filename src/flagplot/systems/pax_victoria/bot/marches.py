"""The bot's moves on land: seize and guard cities, bring up supply, and close round the enemy."""

from functools import cache
from math import fsum

from flagplot.systems.pax_victoria.bot.front import FAR, Front, crown_prizes
from flagplot.systems.pax_victoria.land.supply import linked_to, sources, supplied
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.units import ASSAULT

_ON_FOOT, _BY_RAIL, _BY_SEA = 0.05, 0.7, 0.75


def seize_cities(front: Front) -> None:
    """Walk, ride or sail into every undefended city in reach."""
    world = front.world
    prizes = [
        at for at in front.board.cities if world.owner[at] in ("", *front.enemies) and not world.defender(at)
    ]
    troops = {unit.at for unit in front.with_role(*ASSAULT)}
    for at in prizes:
        # An empty city is reached on foot or, if it is nobody's, by sea.
        places = front.board.around(at, 2)
        if not world.owner[at] and any(
            world.held_by_friend(front.me, zone) for zone in front.board.shores[at]
        ):
            places = frozenset(front.stations)
        if places.isdisjoint(troops):
            continue
        near = [unit for unit in front.with_role(*ASSAULT) if unit.at in places]
        for unit in sorted(near, key=lambda each: -world.face(each).strength):
            if (at in front.on_foot(unit) or at in front.by_sea(unit)) and front.move(unit, at):
                break


def order_marches(front: Front) -> None:
    _guard_cities(front)
    _move_hqs(front)
    _relieve(front)
    # The front moves first, so that those behind can follow into its place. The guns then see where it is.
    for roles in (ASSAULT, ("artillery",)):
        for unit in sorted(front.with_role(*roles), key=lambda each: front.to_prize.get(each.at, FAR)):
            _march(front, unit)
    _choose_advance(front)


def _guard_cities(front: Front) -> None:
    """A city with an enemy near keeps its garrison, or is sent one. So is one in the Crown Lands."""
    world = front.world
    for city in world.cities(front.me):
        threat = front.to_foe.get(city, FAR)
        if threat > 2 and not (threat == 3 and city not in world.forts) and city not in front.board.crown:
            continue
        if garrison := front.stations.get(city):
            if world.role(garrison) in ASSAULT and not (garrison.half and threat == 1):
                front.idle.pop(garrison.id, None)
            continue
        if threat > 2:
            continue
        able = [unit for unit in front.with_role(*ASSAULT) if front.reaches(unit, city)]
        for unit in sorted(
            able, key=lambda each: (each.at in front.board.cities, each.half, -front.to_foe.get(each.at, FAR))
        ):
            if front.move(unit, city):
                break


def _move_hqs(front: Front) -> None:
    """Each HQ goes where the chain of them feeds most of the army, and of the ground that it wants next."""
    world, beside = front.world, front.board.beside
    forts = frozenset(at for at, fort in world.forts.items() if world.friendly(front.me, fort.nation))
    railheads = linked_to(world, front.me, sources(world, front.me), forts)
    by_rail = front.board.fringed(railheads)
    fed_anyway, hq_kinds = by_rail | forts, {kind for kind, role in world.roles.items() if role == "hq"}

    @cache
    def want(at: str) -> float:
        wanted = (0.7 if at in front.contacts else 0) + max(0, 1.6 - 0.3 * front.to_prize.get(at, FAR))
        wanted += 2.5 if at in front.attacked else 0
        return wanted + (4 if at in front.stations and front.stations[at].kind not in hq_kinds else 0)

    def fed_by(hqs: list[str]) -> set[str]:
        chain = [at for at in hqs if at in by_rail]
        for link in chain if len(chain) < len(hqs) else ():
            chain += [at for at in hqs if at in beside[link] and at not in chain]
        return set(chain).union(*map(beside.__getitem__, chain))

    def worth(at: str, others: list[str]) -> float:
        fed = fed_by([at, *others])
        gain = fsum(map(want, fed - fed_anyway)) + (6 if at in fed else 0)
        exposed = 9 if at in front.danger else 1 if front.to_foe.get(at) == 2 else 0
        return gain - exposed - (5 if at in front.board.cities else 0) - 0.5 * front.to_prize.get(at, FAR)

    def posted(but: Unit | None) -> list[str]:
        return [at for at, unit in front.stations.items() if unit.kind in hq_kinds and unit is not but]

    for hq in sorted(front.with_role("hq"), key=lambda each: front.to_prize.get(each.at, FAR)):
        swaps = {unit.at: unit for unit in front.with_role(*ASSAULT, "artillery") if unit.at in beside[hq.at]}
        others = posted(hq)
        gains = {hq.at: worth(hq.at, others)} | {
            at: worth(at, others) - cost - (1 if at in swaps else 0)
            for at, cost in _onward(front, hq).items()
            if (at in swaps or at not in front.stations) and front.board.homeland[at]
        }
        was, to = hq.at, max(gains, key=gains.__getitem__)
        if to != was and front.move(hq, to) and to in swaps:
            front.move(swaps[to], was)
    front.fed = supplied(world, front.me, railheads) - {near for hq in world.hqs for near in beside[hq.at]}
    front.fed |= fed_anyway | fed_by(posted(None))


def _relieve(front: Front) -> None:
    """A flipped unit in the line changes places with a fresh one behind it."""
    for worn in [unit for unit in front.with_role(*ASSAULT) if unit.half and front.danger.get(unit.at, 0)]:
        fresh = [
            unit
            for unit in front.with_role(*ASSAULT)
            if not unit.half
            and unit.at in front.board.beside[worn.at]
            and unit.at in front.fed
            and not front.danger.get(unit.at, 0)
        ]
        if fresh and worn.at in front.fed:
            relief = max(fresh, key=lambda unit: front.world.face(unit).strength)
            if front.move(relief, worn.at):
                front.move(worn, relief.at)


def _pressure(front: Front, foe: str, unit: Unit) -> float:
    """How good a target an enemy is, the more so for each other unit that will stand beside it."""
    world, stations, friends = front.world, front.stations, 0
    for at in front.board.beside[foe]:
        if (each := stations.get(at)) and each is not unit and world.roles[each.kind] in ASSAULT:
            friends += 1
    target = world.face(front.foes[foe])
    worth = (
        1.0
        + (2 if foe in front.board.cities else 0)
        + (0.7 if target.steps == 1 or not target.stamina else 0)
    )
    # An enemy in the homeland has to be stopped, wherever the army is heading.
    worth += 1.5 if front.board.homeland[foe] == front.me else 0
    return worth + 1.2 * min(friends, 3)


def _appeal(front: Front, unit: Unit, at: str, landed: bool = False) -> float:
    """How much a unit would like to end the turn in a hex, where it may have `landed` from the sea."""
    world, board, danger, doctrine = front.world, front.board, front.danger.get(at, 0), front.doctrine
    prize = front.to_prize.get(at, FAR)
    appeal = -doctrine.haste * prize - doctrine.closing * front.to_foe.get(at, 4.5)
    if at not in front.fed and not (landed and front.desk.house.sea_supply == "yes"):
        appeal -= 3 if prize == 1 and not unit.half else 9
    if world.roles[unit.kind] == "artillery":
        reach = world.setting.kinds[unit.kind].range
        targets = [_pressure(front, foe, unit) for foe in board.around(at, reach).intersection(front.foes)]
        return (
            appeal
            + max(targets, default=0)
            - (6 if danger else 0)
            - (3 if at in board.cities else 0)
            - (6 if landed else 0)
        )
    if unit.half:
        return appeal - (4 + danger / 4 if danger else 0) - (4 if landed else 0)
    if foes := front.contacts.get(at):
        appeal += max([_pressure(front, foe, unit) for foe in foes])
    elif prize == 1:
        appeal += 4
    if board.terrain[at] in ("mountain", "city"):
        appeal += 0.5
    if world.owner[at] in front.enemies:
        appeal += 0.3
    if danger > 6:
        appeal -= 0.12 * (danger - 6)
    return appeal + (_readiness(front, unit) if at == unit.at else 0)


def embarkation_port(front: Front) -> str:
    """The home port nearest the Crown Lands, while a city there is to be had and there is time."""
    desk, board = front.desk, front.board
    ports = [port for port in desk.world.ports(front.me) if board.homeland[board.spot(port)] == front.me]
    if not crown_prizes(desk, front.enemies) or desk.turn >= desk.house.turns or not desk.house.sea_moves:
        return ""
    return min(ports, key=board.to_crown.__getitem__, default="")


def _readiness(front: Front, unit: Unit) -> float:
    """Troops wait on the quay for the navy to open the way. Once it has, they are better used elsewhere."""
    board = front.board
    if unit.at not in board.quays or embarkation_port(front) not in board.quays[unit.at]:
        return 0
    if any(not board.homeland[at] for at in front.desk.beaches(unit.tag)):
        return 0
    return FAR if unit.at in board.cities or unit.kind == "reserve" else 0


def _onward(front: Front, unit: Unit) -> dict[str, float]:
    """Where a unit might go, and a little against rail and sea, which few may use.

    One in supply is carried only towards the war, and marches if it is there already.
    """
    ways = dict.fromkeys(front.by_sea(unit), _BY_SEA)
    if unit.at not in front.fed:
        ways.update(dict.fromkeys(front.by_rail(unit), _BY_RAIL))
    else:
        to_prize, here = front.to_prize, front.to_prize.get(unit.at, FAR)
        ways = ways and {at: _BY_SEA for at in ways if to_prize.get(at, FAR) <= here + 2}
        arrived = front.to_foe.get(unit.at, FAR) <= 2 and not unit.half
        for at in () if arrived else front.by_rail(unit):
            if (steps := to_prize.get(at, FAR)) < here or (steps <= here + 2 and at in front.to_foe):
                ways[at] = _BY_RAIL
    ways.update(dict.fromkeys(front.on_foot(unit), _ON_FOOT))
    ways.pop(unit.at, None)
    return ways


def _march(front: Front, unit: Unit) -> None:
    here, homeland = _appeal(front, unit, unit.at), front.board.homeland
    gains = {
        at: _appeal(front, unit, at, cost == _BY_SEA and homeland[at] != front.me) - here - cost
        for at, cost in _onward(front, unit).items()
        if at not in front.stations
    }
    for to in sorted(gains, key=gains.__getitem__, reverse=True)[:8]:
        if gains[to] <= 0 or front.move(unit, to):
            return


def _choose_advance(front: Front) -> None:
    """Advance into every gap if most will be fed, or lie near a city."""
    balance = sum(
        worth if at in front.fed or at in front.world.rails or front.to_prize.get(at, FAR) <= 2 else -worth
        for at, worth in front.attacked.items()
    )
    choice = "always" if balance > 0 else "supplied"
    if front.attacked and choice != front.desk.cabinet.prefers("advance"):
        front.sheet.offer({"order": "prefer", "topic": "advance", "choice": choice})
