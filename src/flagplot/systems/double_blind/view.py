"""What a seat knows. Every force in a view has been brought up to the view's minute."""

from msgspec import Struct, structs

from flagplot.geography import Position
from flagplot.kernel import UMPIRE, copy_of, slug
from flagplot.systems.double_blind.play.battles import commanders_in, forces_in, line_up, ship_id
from flagplot.systems.double_blind.play.war import forces_at_sea
from flagplot.systems.double_blind.reckoning import bring_up_to_date, length, position, routed
from flagplot.systems.double_blind.scenario import Objective
from flagplot.systems.double_blind.state import (
    Award,
    Battle,
    BattleResult,
    Command,
    Force,
    Mines,
    Published,
    Ship,
    State,
)
from flagplot.systems.double_blind.world import Light, World

# The umpire's sheet lists forces that could come up within this many minutes.
_WITHIN_REACH = 12 * 60


class Combatant(Struct, frozen=True):
    """A ship in a battle. Of an enemy's, a commander knows the `role` alone, and has no `ship`."""

    key: str
    name: str
    role: str
    ship: Ship | None = None


class Squadron(Struct, frozen=True):
    """A force in a battle, or for the umpire one that could come up in so many `minutes`."""

    key: str
    name: str
    side: str
    attacking: bool
    at: Position
    course: float
    speed: float
    ships: list[Combatant]
    minutes: int = 0


class Tabletop(Struct, frozen=True):
    """A battle that waits for the table. `aircraft` attack from `bearing`. `result` awaits confirmation."""

    squadrons: list[Squadron]
    reserves: list[Squadron]
    light: Light
    aircraft: int
    bearing: int
    result: BattleResult | None
    objection: str


class View(Struct):
    """`commands` has the seat's own. The umpire has them all, and so has everyone once the game is `over`."""

    seat: str
    minute: int
    begun: bool
    over: bool
    weather: int
    wind: int
    published: list[Published]
    commands: dict[str, Command] = {}
    friends: list[Force] = []
    objectives: list[Objective] = []
    minefields: list[Mines] = []
    awards: list[Award] = []
    battle: Tabletop | None = None

    @property
    def own(self) -> Command:
        return self.commands[self.seat]


def view_of(world: World, state: State, seat: str) -> View:
    view = View(
        seat, state.minute, state.begun, bool(state.ending), state.weather, state.wind, state.published
    )
    sees_all, side = seat == UMPIRE or view.over, world.side_of.get(seat)
    view.commands = {key: command for key, command in state.commands.items() if sees_all or key == seat}
    view.objectives = [
        each
        for each in state.objectives
        if sees_all
        or "objectives" in world.scenario.public
        or (side and world.friendly(side, slug(each.side)))
    ]
    view.awards = [
        structs.replace(each, known_to=()) for each in state.awards if sees_all or seat in each.known_to
    ]
    view.minefields = [
        Mines(each.name if sees_all else "Mines", each.side, each.at, each.radius, [])
        for each in state.minefields
        if sees_all or seat in each.known_to
    ]
    if side and not sees_all:
        others = [state.commands[key] for key in world.informed(seat) if key != seat]
        view.friends = [structs.replace(each, track=[]) for other in others for each in other.forces.values()]
    if state.battles and (seat == UMPIRE or seat in commanders_in(state, state.battles[0])):
        view.battle = _tabletop(world, state, state.battles[0], seat)
    view = copy_of(view)
    for force in (
        *view.friends,
        *(each for command in view.commands.values() for each in command.forces.values()),
    ):
        bring_up_to_date(world.surface, force, state.minute)
    if side and not sees_all:
        view.friends += view.own.friends.values()
        view.own.friends = {}
    return view


def reserves(world: World, state: State, battle: Battle) -> dict[str, int]:
    """DB14: the minutes in which each other force of the two alliances could come up, at its top speed."""
    fighting, found = commanders_in(state, battle), {}
    scene = position(world.surface, forces_in(state, battle.forces)[0], state.minute)
    for key, force in forces_at_sea(state).items():
        at = position(world.surface, force, state.minute)
        near = world.surface.miles(at, scene) <= force.top_speed * _WITHIN_REACH / 60
        ours = any(world.friendly(force.commander, each) for each in fighting)
        able = near and ours and force.top_speed and key not in battle.forces and not battle.strike
        if able and (way := routed(world, at, [scene])):
            miles = max(0, length(world.surface, way) - world.house.gun_range)
            found[key] = round(miles / force.top_speed * 60) + max(0, force.busy - state.minute)
    return dict(sorted(found.items(), key=lambda each: each[1]))


def known_ships(world: World, state: State, battle: Battle, seat: str) -> dict[str, tuple[Force, Ship]]:
    """The ships that a seat can report on."""
    others = reserves(world, state, battle) if seat == UMPIRE else {}
    return line_up(world, forces_in(state, [*battle.forces, *others]), seat)


def _tabletop(world: World, state: State, battle: Battle, seat: str) -> Tabletop:
    ships = known_ships(world, state, battle, seat)

    def squadron(force: Force, minutes: int = 0) -> Squadron:
        own = seat == UMPIRE or world.friendly(seat, force.commander)
        combatants = [
            Combatant(key, ship.name, ship.role.name, ship)
            if own
            else Combatant(key, f"{key.replace('-', ' ').capitalize()} ({ship.role.name})", ship.role.name)
            for key, (its, ship) in ships.items()
            if its is force
        ]
        return Squadron(
            force.id if seat == UMPIRE else "",
            force.name if own or force.fixed else "The enemy",
            world.side_of[force.commander],
            world.friendly(battle.attacker, force.commander),
            position(world.surface, force, state.minute),
            round(force.course),
            round(force.speed),
            combatants,
            minutes,
        )

    forces, result = forces_in(state, battle.forces), battle.result
    if result and result.ships is not None:
        # The club's own columns are the owner's business.
        fates = {key: result.ships.get(ship_id(*each)) for key, each in ships.items()}
        result = structs.replace(
            result, ships={key: structs.replace(fate, details={}) for key, fate in fates.items() if fate}
        )
    coming = reserves(world, state, battle) if seat == UMPIRE else {}
    strike = battle.strike
    return Tabletop(
        [squadron(force) for force in forces],
        [squadron(force, coming[force.id]) for force in forces_in(state, list(coming))],
        forces[0].light,
        sum(strike.aircraft.values()) if strike else 0,
        round(world.surface.leg(strike.aim, strike.start)[1] / 45) * 45 % 360 if strike else 0,
        result,
        battle.objection,
    )
