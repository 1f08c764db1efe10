"""Running low, running dry and refuelling (DB5, DB6)."""

from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.reckoning import fuel_share
from flagplot.systems.double_blind.state import Force


def best_speed(war: War, force: Force) -> float:
    """DB6: the slowest ship's speed, and a crawl once any ship is dry."""
    dry = any(ship.endurance and ship.fuel <= 0 for ship in force.ships)
    return min(force.top_speed, war.house.dry_speed) if dry else force.top_speed


def watch_fuel(war: War, force: Force) -> bool:
    """DB5: call the commander when fuel runs low or out. True if the force must slow down."""
    share = fuel_share(force, war.state.minute)
    if not share and force.speed > war.house.dry_speed:
        text = f"{force.name} is out of fuel, and can make only {war.house.dry_speed} knots."
        war.report(force, text, "DB6", alert=True)
        force.low_on_fuel = True
        return True
    low = share * 100 < war.house.low_fuel
    if low and not force.low_on_fuel:
        war.report(force, f"{force.name} is low on fuel: {share:.0%} is left.", "DB5")
    force.low_on_fuel = low
    return False


def fill(war: War, force: Force) -> None:
    """DB6: a port fills every bunker, and every tanker."""
    for ship in force.ships:
        ship.fuel = ship.endurance
        if ship.role.name == "tanker":
            ship.cargo = ship.size * war.house.tanker_load
    force.low_on_fuel = False
    war.report(force, f"{force.name} has refuelled {war.world.whereabouts(force.at)}.", "DB6")


def refuel_at_sea(war: War, force: Force, supplier: Force) -> None:
    """DB6: filling a ship takes its size from the cargo, which is shared out evenly. Both forces stop."""
    wants = [(ship, 1 - ship.fuel / ship.endurance) for ship in force.ships if ship.endurance]
    needed, cargo = sum(ship.size * want for ship, want in wants), sum(ship.cargo for ship in supplier.ships)
    given = min(needed, cargo)
    if given:
        for ship, want in wants:
            ship.fuel = min(ship.endurance, ship.fuel + ship.endurance * want * given / needed)
        for ship in supplier.ships:
            ship.cargo *= 1 - given / cargo
    force.busy = supplier.busy = max(
        force.busy, supplier.busy, war.state.minute + war.house.refuel_hours * 60
    )
    share, until = fuel_share(force, war.state.minute), war.world.time(force.busy)
    war.report(force, f"{force.name} refuels from {supplier.name} to {share:.0%}, until {until}.", "DB6")
