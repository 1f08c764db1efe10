"""After an attack: the retreat, the advance, and Cavalry through the gap (PL8)."""

from flagplot.geography import hex_distance
from flagplot.kernel import EVERYONE
from flagplot.systems.pax_victoria.land.ground import lose_step, occupy
from flagplot.systems.pax_victoria.land.routes import may_enter
from flagplot.systems.pax_victoria.land.supply import supplied
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.turn import FIGHTING, Turn
from flagplot.systems.pax_victoria.units import ASSAULT
from flagplot.systems.pax_victoria.world import World


def ways_back(world: World, unit: Unit) -> list[str]:
    """PL8.1: a retreat is one hex, into free ground that the unit's side holds."""
    return [
        at
        for at in world.board.beside[unit.at]
        if at not in world.troops
        and world.friendly(unit.nation, world.owner[at])
        and not world.stranger_in(unit.nation, at)
    ]


def retreat(turn: Turn, unit: Unit, attackers: list[Unit]) -> None:
    """PL8.1: a beaten unit falls back as its nation prefers. One that cannot loses a further step."""
    world, nation = turn.world, unit.nation
    if not (ways := ways_back(world, unit)):
        turn.table.count("units trapped")
        lose_step(turn, unit, "PL8.1", "cannot retreat")
        return
    fed, cities = supplied(world, nation), world.cities(nation)

    def homeward(at: str) -> tuple[int, int]:
        return at not in fed, min((hex_distance(at, city) for city in cities), default=0)

    def away(at: str) -> tuple[int, int]:
        return -sum(hex_distance(at, attacker.at) for attacker in attackers), at not in fed

    to = min(ways, key=homeward if turn.cabinets[nation].prefers("retreat") == "homeward" else away)
    _step(turn, unit, "retreats to", to, "PL8.1")


def _wants(turn: Turn, unit: Unit, topic: str, at: str) -> bool:
    """PG3.5: whether a standing preference sends a unit into a hex."""
    choice, city = turn.cabinets[unit.nation].prefers(topic), at in turn.board.cities
    if choice == "supplied":
        from_the_sea = at not in turn.board.beside[unit.at] and turn.house.sea_supply == "yes"
        return city or from_the_sea or at in supplied(turn.world, unit.nation)
    return choice == "always" or (choice == "cities" and city)


def advance(turn: Turn, nations: set[str], attackers: list[Unit], gap: str) -> None:
    """PL8.3: once any Cavalry has ridden through, the strongest willing attacker fills the gap."""
    world, cities = turn.world, turn.board.cities
    rode = _exploit(turn, nations, attackers, gap)
    front = [
        unit
        for unit in attackers
        if world.role(unit) in ASSAULT and unit not in rode and may_enter(world, unit.nation, gap)
    ]
    if willing := [unit for unit in front if _wants(turn, unit, "advance", gap)]:
        unit = max(willing, key=lambda each: (each.at not in cities, world.face(each).strength))
        _step(turn, unit, "advances into", gap, "PL8.3")
        occupy(turn, unit.nation, gap)
        return
    for nation in dict.fromkeys(unit.nation for unit in front):
        text = f"{turn.names[nation]} does not advance into {turn.board.place(gap)}"
        turn.tell(nation, f"{text}, by its standing preference.", "PG3.5", gap, priority=FIGHTING)


def _exploit(turn: Turn, nations: set[str], attackers: list[Unit], gap: str) -> list[Unit]:
    """PL8.4: Cavalry in the attack or beside the gap may ride through it, into empty enemy ground."""
    world, board = turn.world, turn.board
    bystanders = [
        unit
        for unit in filter(None, map(world.troops.get, board.beside[gap]))
        if unit.nation in nations and unit not in attackers and unit.id not in turn.exploited
    ]
    rode = []
    for unit in (*attackers, *bystanders):
        if world.role(unit) != "cavalry" or not may_enter(world, unit.nation, gap):
            continue
        beyond = [
            at
            for at in board.beside[gap]
            if world.hostile(unit.nation, world.owner[at])
            and not world.defender(at)
            and _wants(turn, unit, "exploit", at)
        ]
        if beyond:
            to = max(
                beyond, key=lambda at: (at in board.cities, at in world.rails, hex_distance(at, unit.at))
            )
            turn.table.count("cavalry exploits")
            turn.exploited.add(unit.id)
            _step(turn, unit, f"rides through {gap} to", to, "PL8.4")
            occupy(turn, unit.nation, gap)
            occupy(turn, unit.nation, to)
            rode.append(unit)
    return rode


def _step(turn: Turn, unit: Unit, verb: str, to: str, rule: str) -> None:
    name = turn.world.name(unit)
    chore = f"Move {name} from {unit.at} to {to}"
    about = (unit.nation, *turn.world.powers[unit.nation].enemies)
    text = f"{name} {verb} {turn.board.place(to)}."
    turn.tell(EVERYONE, text, rule, unit.at, to, chore=chore, about=about, priority=FIGHTING)
    turn.world.shift([(unit, to)])
