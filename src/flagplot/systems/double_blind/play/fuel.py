"""Running low, running dry and refuelling (DB5, DB6)."""

from flagplot.kernel import copy_of
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.reckoning import bring_up_to_date, fuel_share, range_at
from flagplot.systems.double_blind.state import Force


def best_speed(war: War, force: Force) -> float:
    """DB6: the slowest ship's speed, and a crawl once any ship is dry."""
    dry = any(ship.endurance and ship.fuel <= 0 for ship in force.ships)
    return min(force.top_speed, war.house.dry_speed) if dry else force.top_speed


def _way_to_port(war: War, force: Force) -> str:
    """What a commander needs to judge when to turn for home."""
    world, force = war.world, copy_of(force)
    bring_up_to_date(war.surface, force, war.state.minute)
    at, speed = force.at, force.cruising_speed
    berths = {world.names[key]: world.berths[key] for key in world.ports_of(force.commander)}
    ports = {name: war.surface.miles(at, berth) for name, berth in berths.items()}
    text = f" That is {range_at(force, speed):,.0f} miles at {speed:g} knots"
    port = min(ports, key=ports.__getitem__, default="")
    return f"{text}, and {port} is {ports[port]:,.0f} miles off." if port else f"{text}."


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
        text = f"{force.name} is low on fuel: {share:.0%} is left.{_way_to_port(war, force)}"
        war.report(force, text, "DB5", alert=True)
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
