"""The bot's moves on land: seize and guard cities, bring up supply, and close round the enemy."""

from functools import cache
from math import fsum

from flagplot.systems.pax_victoria.bot.front import FAR, Front, crown_prizes
from flagplot.systems.pax_victoria.land.supply import linked_to, sources, supplied
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.units import ASSAULT


def seize_cities(front: Front) -> None:
    """Walk, ride or sail into every undefended city in reach."""
    world = front.world
    prizes = [
        at for at in front.board.cities if world.owner[at] in ("", *front.enemies) and not world.defender(at)
    ]
    if not prizes:
        return
    near = set(front.board.quays).union(*(front.board.around(at, 2) for at in prizes))
    for unit in sorted(front.with_role(*ASSAULT), key=lambda each: -world.face(each).strength):
        for at in [each for each in prizes if each not in front.stations] if unit.at in near else ():
            if at in front.ways(unit) and front.move(unit, at):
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
        able = [unit for unit in front.with_role(*ASSAULT) if city in front.ways(unit)]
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
    by_rail = railheads.union(*map(beside.__getitem__, railheads))
    fed_anyway = by_rail | forts

    @cache
    def want(at: str) -> float:
        wanted = (0.7 if at in front.contacts else 0) + max(0, 1.6 - 0.3 * front.to_prize.get(at, FAR))
        wanted += 2.5 if at in front.attacked else 0
        return wanted + (4 if at in front.stations and world.role(front.stations[at]) != "hq" else 0)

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
        return [at for at, unit in front.stations.items() if world.role(unit) == "hq" and unit is not but]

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
    world = front.world
    beside = [front.stations.get(at) for at in front.board.beside[foe]]
    friends = sum(world.role(each) in ASSAULT for each in beside if each and each is not unit)
    target = world.face(front.foes[foe])
    worth = (
        1.0
        + (1.5 if foe in front.board.cities else 0)
        + (0.7 if target.steps == 1 or not target.stamina else 0)
    )
    # An enemy in the homeland has to be stopped, wherever the army is heading.
    worth += 1.5 if front.board.homeland[foe] == front.me else 0
    return worth + 0.9 * min(friends, 3)


def _appeal(front: Front, unit: Unit, at: str) -> float:
    """How much a unit would like to end the turn in a hex."""
    world, board, danger = front.world, front.board, front.danger.get(at, 0)
    prize, landed = front.to_prize.get(at, FAR), _is_landing(front, unit, at)
    appeal = -0.9 * prize - 0.3 * front.to_foe.get(at, 5)
    if at not in front.fed and not (landed and front.desk.house.sea_supply == "yes"):
        appeal -= 3 if prize == 1 and not unit.half else 9
    if world.role(unit) == "artillery":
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
    appeal += 0.5 if board.terrain[at] in ("mountain", "city") else 0
    appeal += 4 if prize == 1 and not foes else 0
    appeal += 0.3 if world.owner[at] in front.enemies else 0
    return (
        appeal
        - front.doctrine.caution * max(0, danger - 6)
        + (_readiness(front, unit) if at == unit.at else 0)
    )


def _is_landing(front: Front, unit: Unit, at: str) -> bool:
    return front.board.homeland[at] != front.me and front.desk.carried(unit.tag).get(at) == "sea"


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
    """A unit's ways, but for rail and sea that would take one in supply away from the war."""
    ways, to_prize = front.ways(unit), front.to_prize
    if unit.at not in front.fed:
        return ways
    limit = to_prize.get(unit.at, FAR) + 2
    return {at: cost for at, cost in ways.items() if cost < 0.5 or to_prize.get(at, FAR) <= limit}


def _march(front: Front, unit: Unit) -> None:
    here = _appeal(front, unit, unit.at)
    gains = {
        at: _appeal(front, unit, at) - here - cost
        for at, cost in _onward(front, unit).items()
        if at not in front.stations
    }
    for to in sorted((at for at in gains if gains[at] > 0), key=lambda at: -gains[at])[:8]:
        if front.move(unit, to):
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
