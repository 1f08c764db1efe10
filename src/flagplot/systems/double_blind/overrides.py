"""What the umpire may do outside the rules (DB16, DB17)."""

from flagplot.geography import Position
from flagplot.kernel import Ask, Refusal, counted, slug
from flagplot.systems.double_blind.play import battles, contacts, damage, mines, movement, score, weather
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.reckoning import bring_up_to_date
from flagplot.systems.double_blind.roles import ROLES
from flagplot.systems.double_blind.scenario import ListedShip
from flagplot.systems.double_blind.setting_up import ship_from
from flagplot.systems.double_blind.state import Contact, Force, Ship, ShipResult
from flagplot.systems.double_blind.words import contact_name
from flagplot.systems.double_blind.world import COMPASS
from flagplot.toolkit import Overrides

OVERRIDES: Overrides[War] = Overrides()
_CALLED = "The umpire has changed one of your forces."


def _commander(war: War, ask: Ask) -> str:
    return ask.pick("commander", "Commander", war.world.commanders, rule="DB17")


def _where(war: War, ask: Ask, name: str = "at") -> Position:
    often = [*war.world.names.values(), war.surface.example]
    return war.world.position(ask.text(name, "Where", 80, often=often, plot="position", rule="DB17"))


def _all_forces(war: War) -> list[Force]:
    return [force for command in war.state.commands.values() for force in command.forces.values()]


def _ship(war: War, ask: Ask) -> tuple[Force, Ship]:
    ships = battles.line_up(war.world, _all_forces(war), "umpire")
    force, ship = ships[
        ask.pick("ship", "Ship", {key: each[1].name for key, each in ships.items()}, rule="DB17")
    ]
    if any(force.id in battle.forces for battle in war.state.battles):
        raise Refusal(f"{ship.name} is in a battle. Enter its result first.", "DB15")
    if force.id in war.forces:
        bring_up_to_date(war.surface, force, war.state.minute)
    return force, ship


def _changed(war: War, force: Force) -> None:
    damage.take_stock(war, force)
    war.call(force.commander, _CALLED)


def _new_force(war: War, commander: str, at: Position, ship: Ship) -> None:
    forces, name = war.state.commands[commander].forces, ship.name
    while slug(name) in forces:
        name += " II"
    now = war.state.minute
    force = forces[slug(name)] = Force(slug(name), name, commander, at, [ship], since=now)
    force.light = war.world.light(at, now)
    war.muster()
    _changed(war, force)


@OVERRIDES.add("add", "Add a ship")
def add(war: War, ask: Ask) -> str:
    commander, name = _commander(war, ask), ask.text("name", "Its name", 60, rule="DB17")
    side = war.world.side_of[commander]
    own = [
        ship.key
        for each in _all_forces(war)
        if war.world.side_of[each.commander] == side
        for ship in each.ships
    ]
    if not slug(name) or slug(name) in own:
        raise Refusal(f"The ship needs a name of its own, and “{name}” will not do.", "DB3")
    kind = ask.text("type", "Its type", 60, default="cruiser", rule="DB3")
    size = ask.number(
        "size", "Its size", 1, 10**6, default=max(1, round(war.house.large_size / 3)), rule="DB3"
    )
    speed = ask.number("speed", "Top speed", 1, 60, default=min(60, war.house.fastest), rule="DB3")
    endurance = ask.number("endurance", "Endurance (0 is endless)", 0, 100_000, default=0, rule="DB3")
    at = _where(war, ask)
    _new_force(
        war,
        commander,
        at,
        ship_from(war.world, ListedShip(name, side, kind, size, speed, endurance=endurance)),
    )
    return f"{name} joins {war.world.commanders[commander]} {war.world.whereabouts(at)}."


@OVERRIDES.add("move", "Move a ship or its force")
def move(war: War, ask: Ask) -> str:
    force, ship = _ship(war, ask)
    if force.fixed:
        raise Refusal(f"{force.name} is ashore, and cannot be moved.", "DB17")
    company = {"force": f"All of {force.name}", "alone": "This ship alone"}
    alone = len(force.ships) > 1 and ask.pick("with", "Who moves?", company, default="force") == "alone"
    at = _where(war, ask, "to")
    if alone:
        force.ships.remove(ship)
        _new_force(war, force.commander, at, ship)
    else:
        movement.stand_down(force)
        force.at, force.speed, force.area = at, 0, ""
    _changed(war, force)
    return f"{ship.name if alone else force.name} is now {war.world.whereabouts(at)}."


@OVERRIDES.add("damage", "Damage, repair or refuel a ship")
def set_damage(war: War, ask: Ask) -> str:
    force, ship = _ship(war, ask)
    ship.damage = ask.number("damage", "Its damage in all (%)", 0, 99, default=ship.damage, rule="DB17")
    if not force.fixed:
        was = round(ship.top_speed)
        if (speed := ask.number("speed", "Top speed", 0, 60, default=was, rule="DB17")) != was:
            ship.top_speed = speed
    if ship.endurance:
        was = round(100 * ship.fuel / ship.endurance)
        if (fuel := ask.number("fuel", "Fuel (%)", 0, 100, default=was, rule="DB17")) != was:
            ship.fuel = ship.endurance * (fuel / 100)
    if ship.air_range:
        ship.search_aircraft = ask.number("search", "Search aircraft", 0, 1000, default=ship.search_aircraft)
        ship.strike_aircraft = ask.number("strike", "Strike aircraft", 0, 1000, default=ship.strike_aircraft)
    _changed(war, force)
    return f"{ship.name} is {ship.damage}% damaged, and makes {ship.top_speed:g} knots."


@OVERRIDES.add("remove", "Remove a ship")
def remove(war: War, ask: Ask) -> str:
    force, ship = _ship(war, ask)
    enemies = {
        key: name for key, name in war.world.sides.items() if not war.world.friendly(key, force.commander)
    }
    credit = ask.pick(
        "credit", "Who scores it?", {"nobody": "Nobody", **enemies}, default="nobody", rule="DB16"
    )
    damage.suffer(force, ship, ShipResult("sunk"))
    if credit in enemies:
        score.score_loss(war, ship, force.commander, credit, [force.commander, *war.world.friends_of(credit)])
    _changed(war, force)
    score.end_if_swept(war)
    return f"{ship.name} is removed."


@OVERRIDES.add("plant", "Plant a contact")
def plant(war: War, ask: Ask) -> str:
    """Those who get it cannot tell it from a true one, unless the umpire's ruling is told to them."""
    commander = _commander(war, ask)
    roles = {slug(name): name for name in ROLES if name != "airfield"}
    role = roles[ask.pick("seen", "What was seen", roles, default="ship", rule="DB11")]
    count = ask.number("ships", "How many", 1, 200, default=1, rule="DB11")
    course = ask.number("course", "Course", 0, 360, default=0, rule="DB11") % 360
    speed = ask.number("speed", "Knots", 0, 60, default=0, rule="DB11")
    by = ask.text("from", "Who reports it", 60, default="a passing ship", rule="DB11")
    at = _where(war, ask)
    for each in war.world.informed(commander):
        command = war.state.commands[each]
        key = contacts.new_key(command)
        command.contacts[key] = Contact(war.state.minute, at, by, {role: count}, course, speed)
        contacts.announce(war, each, key, "DB11")
    return f"{war.world.commanders[commander]} has a new contact {war.world.whereabouts(at)}."


@OVERRIDES.add("delete", "Delete a contact")
def delete(war: War, ask: Ask) -> str:
    commander = _commander(war, ask)
    known = war.state.commands[commander].contacts
    key = ask.pick("contact", "Contact", {key: contact_name(key) for key in known}, rule="DB17")
    contact = known[key]
    for each in war.world.informed(commander):
        command = war.state.commands[each]
        command.contacts = {key: other for key, other in command.contacts.items() if other != contact}
    return f"{contact_name(key)} is taken off the chart of {war.world.commanders[commander]}."


@OVERRIDES.add("mines", "Lay mines")
def lay(war: War, ask: Ask) -> str:
    side = ask.pick("side", "Whose they are", war.world.sides, rule="DB10")
    radius = ask.number(
        "radius", "Radius in miles", 1, 500, default=max(1, round(war.house.mine_radius)), rule="DB10"
    )
    at = _where(war, ask)
    mines.lay_mines(war, side, at, radius, war.world.friends_of(side))
    return f"Mines of {war.world.sides[side]} are laid {war.world.whereabouts(at)}."


@OVERRIDES.add("weather", "Change the weather")
def change_weather(war: War, ask: Ask) -> str:
    kinds = {slug(each.name): each.name for each in war.world.weather}
    kind = list(kinds).index(ask.pick("weather", "Weather", kinds, rule="DB7"))
    points = {point.lower(): point for point in COMPASS[::2]}
    wind = ask.pick("wind", "Wind from", points, default=list(points)[war.state.wind // 45], rule="DB7")
    hours = ask.number("hours", "For how many hours", 1, 10_000, default=war.house.weather_hours, rule="DB7")
    weather.set_weather(war, kind, list(points).index(wind) * 45)
    war.state.weather_until = war.state.minute + hours * 60
    return f"The weather is {war.weather.name.lower()} for {counted(hours, 'hour')}."


@OVERRIDES.add("amend", "Amend a ship’s own columns")
def amend(war: War, ask: Ask) -> str:
    _, ship = _ship(war, ask)
    typed = ask.text("column", "Column", 60, rule="DB3")
    column = next((each for each in ship.details if slug(each) == slug(typed)), typed)
    ship.details[column] = ask.text("to", "Its new entry", 200, rule="DB3")
    return f"{column} of {ship.name} is now “{ship.details[column]}”."


@OVERRIDES.add("award", "Award points")
def award(war: War, ask: Ask) -> str:
    side = ask.pick("side", "Side", war.world.sides, rule="DB16")
    points = ask.number("points", "Points", -100_000, 100_000, rule="DB16")
    score.award(war, side, points, "The umpire’s award", war.world.friends_of(side))
    return f"{war.world.sides[side]} is awarded {counted(points, 'point')}."


@OVERRIDES.add("end", "End the game")
def end(war: War, ask: Ask) -> str:
    war.state.ending = ask.text(
        "because", "Why it ends", 200, default="The umpire has ended the game.", rule="DB16"
    )
    war.state.battles.clear()
    return "The game ends."
