"""What a battle, a mine or the umpire does to a ship (DB15)."""

from flagplot.systems.double_blind.play.movement import steer
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.state import Force, Ship, ShipResult


def slowed(top_speed: float, damage: int) -> float:
    """DB15: outside a table battle, a ship loses half a percent of its speed for each percent of damage."""
    return min(top_speed, max(1, round(top_speed * (1 - damage / 200))))


def hit(ship: Ship, damage: int) -> ShipResult:
    return ShipResult(damage=damage, speed=slowed(ship.top_speed, damage))


def is_lost(ship: Ship, result: ShipResult) -> bool:
    return result.fate != "afloat" or ship.damage + result.damage >= 100


def suffer(force: Force, ship: Ship, result: ShipResult) -> str:
    """Apply a ship's result, and say it as its owner hears it. Nothing is said if it is unharmed."""
    if is_lost(ship, result):
        force.ships.remove(ship)
        fate = "knocked out" if force.fixed else "taken" if result.fate == "taken" else "sunk"
        return f"{ship.name} is {fate}."
    before = ship.damage, ship.top_speed
    ship.damage += result.damage
    ship.details |= result.details
    if result.speed is not None and not force.fixed:
        ship.top_speed = result.speed
    if before == (ship.damage, ship.top_speed):
        return ""
    speed = "" if force.fixed else f", and makes {ship.top_speed:g} knots"
    return f"{ship.name} is {ship.damage}% damaged{speed}."


def take_stock(war: War, force: Force) -> None:
    """After its ships have changed, a force sails on or is gone."""
    if not force.ships:
        war.remove(force)
    elif force.id in war.forces:
        steer(war, force)
        war.changed = True
