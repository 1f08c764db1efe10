"""The first state. Only this and the checks read the scenario's secret parts (DB4)."""

from flagplot.kernel import copy_of, listed, slug
from flagplot.systems.double_blind.roles import role_of
from flagplot.systems.double_blind.scenario import DoubleBlindScenario, ListedForce, ListedShip
from flagplot.systems.double_blind.state import Award, Command, Force, Mines, Published, Ship, State
from flagplot.systems.double_blind.world import World

# An airfield takes as much damage as this many large ships.
_AIRFIELD_SIZE = 3


def ship_from(world: World, row: ListedShip, fuel: int = 100) -> Ship:
    """DB3, DB16: a ship as listed. Its points go by its size, unless the table gives them."""
    house = world.house
    points = max(1, round(house.sinking_points * row.size / house.large_size)) if house.sinking_points else 0
    endurance = row.endurance if world.rulings.fuel == "counted" else 0
    return Ship(
        slug(row.name),
        row.name,
        row.type,
        row.size,
        row.top_speed,
        row.cruising_speed or max(1, round(row.top_speed * 0.6)),
        points if row.victory_points is None else row.victory_points,
        endurance,
        endurance * fuel / 100,
        cargo=row.size * house.tanker_load if role_of(row.type).name == "tanker" else 0,
        radar_range=row.radar_range,
        search_aircraft=row.search_aircraft,
        strike_aircraft=row.strike_aircraft,
        air_range=row.air_range,
        minefields=row.minefields,
        details=dict(row.details),
    )


def force_of(ship: ListedShip) -> tuple[str, str]:
    return slug(ship.side), slug(ship.force or ship.name)


def _afloat(world: World, row: ListedForce, ships: list[ListedShip]) -> Force:
    return Force(
        slug(row.name),
        row.name,
        world.commander_for(row.side, row.commander),
        world.position(row.start),
        [ship_from(world, ship, row.fuel) for ship in ships],
        arrives=round(row.arrives * 60),
        area=slug(row.start) if slug(row.start) in world.areas and slug(row.start) not in world.ports else "",
        stance=row.stance,
    )


def runway(world: World, name: str) -> Ship:
    """What stands for an airfield in a battle."""
    return Ship(slug(name), name, "airfield", _AIRFIELD_SIZE * world.house.large_size, 0, 0, 0)


def _ashore(world: World, scenario: DoubleBlindScenario) -> list[Force]:
    forces = []
    for field in scenario.airfields:
        key, strip = slug(field.name), runway(world, field.name)
        strip.search_aircraft, strip.strike_aircraft = field.search_aircraft, field.strike_aircraft
        strip.air_range = field.air_range
        commander = world.commander_for(field.side, field.commander)
        forces.append(Force(key, field.name, commander, world.coordinates(field.at), [strip], fixed=True))
    for post in scenario.watchers:
        commander, at = world.commander_for(post.side, post.commander), world.position(post.at, afloat=False)
        forces.append(Force(slug(post.name), post.name, commander, at, [], fixed=True, lookout=post.range))
    return forces


def _published(world: World, row: ListedForce, force: Force) -> Published:
    public = world.scenario.public
    ships = listed(f"{ship.name} ({ship.type})" for ship in force.ships) if "ships" in public else ""
    where = f"in {world.names[force.area]}" if force.area else world.whereabouts(force.at)
    start = f"{where}, at {world.time(force.arrives)}" if "starts" in public else ""
    return Published(slug(row.side), row.name, ships, start)


def _opening_words(world: World, command: Command) -> str:
    first = min(command.forces.values(), key=lambda force: force.arrives, default=None)
    if first and first.arrives:
        return f"{first.name} takes orders from {world.time(first.arrives)}. Carry on until then."
    return "Give your opening orders."


def first_state(world: World, scenario: DoubleBlindScenario) -> State:
    commands = {key: Command() for key in world.commanders}
    for side in scenario.sides:
        commands[world.commander_for(side.name)].minefields = side.minefields
        for name in side.commanders or [side.name]:
            commands[slug(name)].briefing = side.briefing
    ships: dict[tuple[str, str], list[ListedShip]] = {}
    for ship in scenario.ships:
        ships.setdefault(force_of(ship), []).append(ship)
    afloat = [_afloat(world, row, ships[slug(row.side), slug(row.name)]) for row in scenario.forces]
    for force in (*afloat, *_ashore(world, scenario)):
        force.light = world.light(force.at, 0)
        commands[force.commander].forces[force.key] = force
        for friend in world.friends_of(force.commander):
            if friend not in world.informed(force.commander):
                commands[friend].friends[force.id] = copy_of(force)
    for command in commands.values():
        command.reasons.append(_opening_words(world, command))
    minefields = [
        Mines(row.name, side, world.position(row.at, afloat=False), row.radius, world.friends_of(side))
        for row in scenario.minefields
        for side in [slug(row.side)]
    ]
    open_to_all = {"ships", "starts"} & set(scenario.public)
    published = [
        _published(world, *each) for each in zip(scenario.forces, afloat, strict=True) if open_to_all
    ]
    count = len(scenario.objectives)
    state = State(commands, list(scenario.objectives), [0] * count, [0] * count, minefields, published)
    state.awards = [
        Award(slug(side.name), side.head_start, "Head start", 0, tuple(world.commanders))
        for side in scenario.sides
        if side.head_start
    ]
    state.weather_until = world.house.weather_hours * 60
    return state
