"""Air searches by sector (DB9), and strikes against contacts (DB13)."""

from math import ceil, exp, pi, pow

from flagplot.geography import Position
from flagplot.kernel import Draw, at_most, counted, dice
from flagplot.systems.double_blind.house import House
from flagplot.systems.double_blind.play import contacts
from flagplot.systems.double_blind.play.lookout import Neighbourhoods
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.play.weather import can_fly
from flagplot.systems.double_blind.reckoning import meeting_point
from flagplot.systems.double_blind.scenario import Weather
from flagplot.systems.double_blind.state import GROUNDED, Battle, Command, Force, Sector, Sortie, Strike
from flagplot.systems.double_blind.words import target_name
from flagplot.systems.double_blind.world import World

_BEST_CHANCE = 95


def search_chance(house: House, sector: Sector, weather: Weather, submarine: bool = False) -> int:
    """DB9.2: percent. Aircraft that sweep a sector c times over find 1 − e^−c, less for weather."""
    swept = sector.aircraft * sector.range * 2 * house.air_sighting
    area = pi * sector.range**2 * sector.arc / 360
    chance = min(_BEST_CHANCE, 100 * (1 - exp(-swept / area))) * weather.search / 100 if weather.flying else 0
    return round(chance * house.submarine_search / 100 if submarine else chance)


def strike_chance(house: House, miles_out: float, weather: Weather) -> int:
    """DB13: percent. It falls with the target's distance from where it was expected, and with the weather."""
    return round(
        _BEST_CHANCE * pow(0.5, (miles_out / house.strike_search) ** 2) * (1 + weather.search / 100) / 2
    )


def finding(name: str, chance: int) -> Draw[bool]:
    return at_most(name, dice(1, 100), chance, "found", "missed")


def in_sector(sector: Sector, miles: float, bearing: float) -> bool:
    return miles <= sector.range and abs((bearing - sector.bearing + 180) % 360 - 180) <= sector.arc / 2


def searchers(force: Force, miles: float = 0) -> int:
    """The aircraft that can search so far."""
    return sum(ship.search_aircraft for ship in force.decks if ship.air_range >= miles)


def attackers(force: Force, miles: float = 0) -> int:
    return sum(ship.strike_aircraft for ship in force.decks if ship.air_range >= miles)


def flying_minutes(house: House, miles: float) -> int:
    return max(1, ceil(miles / house.air_speed * 60))


def fly_searches(war: War, force: Force, nearby: Neighbourhoods) -> None:
    """DB9: fly a force's sectors. Each enemy in one is rolled for when the aircraft get that far."""
    now = war.state.minute
    if now < force.next_search or not can_fly(war.weather, force.light):
        return
    force.next_search, flown = now + war.house.search_hours * 60, 0
    for ordered in sorted(force.sectors, key=lambda each: -each.range):
        aircraft = min(ordered.aircraft, searchers(force, ordered.range) - flown)
        if aircraft <= 0:
            continue
        flown += aircraft
        sector = Sector(ordered.bearing, ordered.arc, ordered.range, aircraft)
        war.table.count("air searches")
        for target, miles, bearing in nearby.enemies(force, war.at(force), sector.range):
            if not target.fixed and in_sector(sector, miles, bearing):
                due = now + flying_minutes(war.house, miles)
                sortie = Sortie(due, force.commander, force.name, target.id, sector, miles / sector.range)
                war.state.sorties.append(sortie)


def look_down(war: War, sortie: Sortie) -> None:
    target = war.forces.get(sortie.target)
    if target is None or target.light == "night":
        return
    chance = search_chance(war.house, sortie.sector, war.weather, target.submerged)
    rolls = war.hidden_dice("Air search", f"{sortie.base} for {target.name}")
    if rolls.draw(finding("Search", chance)):
        vague = contacts.vagueness(sortie.reach, war.weather.search)
        by = f"aircraft of {sortie.base}"
        report = contacts.observed(
            war, target, by, rolls.draw(contacts.ERRORS), vague, vague * war.house.air_error
        )
        contacts.share(war, sortie.commander, target.id, report, "DB9")


def aim_point(world: World, command: Command, start: Position, target: str, minute: int) -> Position | None:
    """Where aircraft that left now would expect to find a contact or an airfield."""
    if target in world.airfields:
        return world.coordinates(world.airfields[target].at)
    contact = command.contacts.get(target)
    return meeting_point(world.surface, start, world.house.air_speed, contact, minute) if contact else None


def launch_strikes(war: War, force: Force) -> None:
    """DB13: launch the strikes ordered, as soon as aircraft can fly."""
    if not can_fly(war.weather, force.light):
        return
    command, now, start = war.state.commands[force.commander], war.state.minute, war.at(force)
    for target, wanted in force.strikes:
        name, aim = target_name(war.world, target), aim_point(war.world, command, start, target, now)
        miles = war.surface.miles(start, aim) if aim else 0
        if aim is None or not attackers(force, miles):
            war.report(force, f"{force.name} cannot reach {name}, and its strike is off.", "DB13", alert=True)
            continue
        aircraft: dict[str, int] = {}
        for ship in (ship for ship in force.decks if ship.air_range >= miles):
            if taken := min(ship.strike_aircraft, wanted - sum(aircraft.values())):
                aircraft[ship.key], ship.strike_aircraft = taken, ship.strike_aircraft - taken
        due = now + flying_minutes(war.house, miles)
        command.strikes.append(Strike(force.name, start, aim, target, aircraft, now, due))
        flight = counted(sum(aircraft.values()), "aircraft")
        text = f"{force.name} launches {flight} against {name}, due there at {war.world.time(due)}."
        war.note([force.commander], text, "DB13", start)
        war.table.count("air strikes")
    force.strikes = []


def _quarry(war: War, commander: str, strike: Strike) -> tuple[Force, int] | None:
    """What a strike might find, with its chance: its own target if near, or else the nearest enemy."""
    enemies = [force for force in war.forces.values() if not war.world.friendly(commander, force.commander)]
    if strike.target in war.world.airfields:
        return next(((each, 100) for each in enemies if each.fixed and each.key == strike.target), None)
    links, found = war.state.links.get(commander, {}), []
    for force in (each for each in enemies if not each.fixed):
        miles = war.surface.miles(strike.aim, war.at(force))
        chance = strike_chance(war.house, miles, war.weather)
        if force.submerged or force.light == "night":
            chance = chance * war.house.submarine_search // 100
        if chance:
            found.append(
                (
                    links.get(force.id) != strike.target or miles > war.house.strike_search,
                    miles,
                    force.id,
                    chance,
                )
            )
    return (war.forces[min(found)[2]], min(found)[3]) if found else None


def strike_arrives(war: War, commander: str, strike: Strike) -> None:
    """DB13: a strike must find its target. Either way it then flies home and rearms."""
    now = war.state.minute
    strike.homing, strike.due = True, 2 * now - strike.launched + war.house.rearm_hours * 60
    quarry = _quarry(war, commander, strike)
    if quarry and war.hidden_dice("Air strike", strike.force).draw(finding("Find", quarry[1])):
        war.state.commands[commander].strikes.remove(strike)
        war.state.battles.append(Battle(commander, [quarry[0].id], commander, strike))
    else:
        text = f"The strike from {strike.force} has not found {target_name(war.world, strike.target)}."
        dark = war.world.light(strike.aim, now) == "night"
        lines = [f"It searched {war.world.whereabouts(strike.aim)}, where the last report pointed."]
        lines += ["It was dark by then."] if dark else []
        war.note([commander], text, "DB13", strike.aim, lines=lines, alert=True)


def strike_lands(war: War, commander: str, strike: Strike) -> None:
    """Aircraft go back to their own ship, and are lost if nothing can fly from it."""
    command = war.state.commands[commander]
    command.strikes.remove(strike)
    ships = {ship.key: ship for force in command.forces.values() for ship in force.ships}
    landed = {
        key: count for key, count in strike.aircraft.items() if key in ships and ships[key].damage < GROUNDED
    }
    for key, count in landed.items():
        ships[key].strike_aircraft += count
    if lost := sum(strike.aircraft.values()) - sum(landed.values()):
        war.note(
            [commander], f"{strike.force} loses {lost} aircraft with nowhere to land.", "DB13", alert=True
        )
    if ready := sum(landed.values()):
        text = f"{strike.force} has {ready} aircraft ready again."
        war.note([commander], text, "DB13")
        war.call(commander, text)
