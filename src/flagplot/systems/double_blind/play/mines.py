"""Minefields (DB10)."""

from math import sqrt

from flagplot.geography import Position
from flagplot.kernel import at_most, dice
from flagplot.systems.double_blind.house import House
from flagplot.systems.double_blind.play import damage, score
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.reckoning import bring_up_to_date
from flagplot.systems.double_blind.state import Force, Mines


def mine_damage(house: House, size: float) -> int:
    """DB10: percent. A ship a quarter the size of a large one takes twice as much."""
    return min(100, round(house.mine_damage * sqrt(house.large_size / size)))


def lay_mines(war: War, side: str, at: Position, radius: float, known_to: list[str]) -> None:
    field = Mines(f"Minefield {war.world.whereabouts(at)}", side, at, radius, known_to)
    war.state.minefields.append(field)
    war.note(known_to, f"Mines are laid {war.world.whereabouts(at)}.", "DB10", at)
    war.table.count("minefields laid")
    war.changed = True


def enter_minefield(war: War, force: Force, field: Mines) -> None:
    """DB10: roll for each ship. A force that loses nothing learns nothing."""
    mined = at_most("Mine", dice(1, 100), war.house.mine_chance, "mined", "clear")
    struck = [ship for ship in force.ships if war.hidden_dice("Minefield", ship.name).draw(mined)]
    if not struck:
        return
    bring_up_to_date(war.surface, force, war.state.minute)
    informed = war.world.informed(force.commander)
    field.known_to = list(dict.fromkeys([*field.known_to, *informed]))
    war.learn(force.commander)
    for ship in struck:
        result = damage.hit(ship, mine_damage(war.house, ship.size))
        lost = damage.is_lost(ship, result)
        where = war.world.whereabouts(force.at)
        text = f"{ship.name} strikes a mine {where}. {damage.suffer(force, ship, result)}"
        war.note(informed, text, "DB10", force.at, alert=True)
        war.call(force.commander, text)
        war.table.count("ships mined")
        if lost:
            score.score_loss(war, ship, force.commander, field.side, [force.commander])
    damage.take_stock(war, force)
    score.end_if_swept(war)
