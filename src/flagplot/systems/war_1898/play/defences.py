"""Coast batteries, harbour mines, and ports that fall to troops (SA7.5, SA7.6, SA7.8)."""

from collections.abc import Sequence

from flagplot.kernel import Chance, at_most, counted, dice
from flagplot.systems.war_1898.play.damage import take_damage
from flagplot.systems.war_1898.play.resolver import in_line, line_of, salvo, struck
from flagplot.systems.war_1898.play.war import ALWAYS, BATTLE, War
from flagplot.systems.war_1898.scenario import ENEMY, NATIONALITY, SIDES
from flagplot.systems.war_1898.state import Fleet, Record, Ship, ships_of
from flagplot.systems.war_1898.world import World


def has_fallen(world: World, record: Record, station: str) -> bool:
    """SA7.8: whether enough troops have landed at a port to take its forts."""
    return 0 < world.house.port_falls <= record.landed.get(station, 0)


def shelters(world: World, record: Record, station: str) -> bool:
    """SA6.4, SA7.8: a harbour shelters the ships inside until it falls."""
    return world.stations[station].kind == "harbour" and not has_fallen(world, record, station)


def _defends_against(world: World, record: Record, side: str, station: str) -> bool:
    return world.stations[station].owner == ENEMY[side] and not has_fallen(world, record, station)


def batteries_against(world: World, record: Record, side: str, station: str) -> int:
    """SA7.5: the guns ashore that would fire on a side's ships at a station."""
    return world.stations[station].batteries if _defends_against(world, record, side, station) else 0


def mines_against(world: World, record: Record, side: str, station: str) -> int:
    """SA7.6: the chances in six that a side's ships strike a mine on going in."""
    return world.stations[station].mines if _defends_against(world, record, side, station) else 0


def leading_ships(world: World, fleets: Sequence[Fleet]) -> list[Ship]:
    """SA7.5: the heaviest ships lead, and of those the least damaged."""
    return in_line(world, sorted(ships_of(fleets), key=lambda ship: -ship.hull))


def fire_batteries(war: War, side: str, fleets: Sequence[Fleet]) -> None:
    """SA7.5: the batteries fire one round at fleets that bombard or land."""
    world, station = war.world, fleets[0].at
    if not (guns := batteries_against(world, war.state.record, side, station)):
        return
    hits = _shore_dice(war, "Batteries", ENEMY[side], station).draw(salvo(guns, world.house.guns_a_hit))
    ships = leading_ships(world, fleets)
    line = struck(line_of(world, ships), hits, world.house.hits_a_ship)
    text = (
        f"The batteries of {world.name(station)} fire {counted(guns, 'gun')} at the {NATIONALITY[side]} "
        f"ships, for {counted(hits, 'hit')}"
    )
    _hit(
        war,
        side,
        fleets,
        {ship.key: hull.left for ship, hull in zip(ships, line, strict=True)},
        text,
        "SA7.5",
    )


def cross_mines(war: War, side: str, fleets: Sequence[Fleet]) -> None:
    """SA7.6: fleets that go in roll once, and a mine damages the leading ship."""
    world, station = war.world, fleets[0].at
    if not (chances := mines_against(world, war.state.record, side, station)):
        return
    mines = at_most("Mines", dice(1, 6), chances, "a mine", "clear")
    opening, hulls = f"The {NATIONALITY[side]} ships", {}
    if _shore_dice(war, "Mines", ENEMY[side], station).draw(mines):
        leader = leading_ships(world, fleets)[0]
        hulls[leader.key] = max(0, leader.hull - world.house.mine_hits)
    deed = "strike a mine at" if hulls else "pass safely through the mines of"
    _hit(war, side, fleets, hulls, f"{opening} {deed} {world.name(station)} (risk {chances} in 6)", "SA7.6")


def _shore_dice(war: War, purpose: str, owner: str, station: str) -> Chance:
    return war.table.dice(purpose, war.world.name(station), audience=tuple(SIDES), side=owner)


def _hit(war: War, side: str, fleets: Sequence[Fleet], hulls: dict[str, int], text: str, rule: str) -> None:
    station, wake = fleets[0].at, ALWAYS if 0 in hulls.values() else ""
    text = " ".join([f"{text}.", *take_damage(war, side, fleets, hulls).lines])
    priority = BATTLE if rule == "SA7.6" else 0
    war.tell(side, text, rule, station, wake=wake, alert=(side,) if wake else (), priority=priority)
    war.tell(ENEMY[side], text, rule, station, priority=priority)
