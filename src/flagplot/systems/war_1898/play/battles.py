"""A battle, whether the resolver settles it or the players report it, and what follows (SA7)."""

from flagplot.kernel import UMPIRE, counted
from flagplot.systems.war_1898.play.damage import take_damage
from flagplot.systems.war_1898.play.defences import cross_mines
from flagplot.systems.war_1898.play.movement import run_for_port, stand_down
from flagplot.systems.war_1898.play.resolver import Action, exchange, in_line, line_of
from flagplot.systems.war_1898.play.sightings import DOINGS
from flagplot.systems.war_1898.play.tasks import attacks_shore
from flagplot.systems.war_1898.play.war import ALWAYS, BATTLE, BOTH, War
from flagplot.systems.war_1898.scenario import ENEMY, NATIONALITY, SIDES
from flagplot.systems.war_1898.state import NEITHER, Battle, BattleReport, Fleet, Ship, State, ships_of
from flagplot.systems.war_1898.words import by_type, types_of


def engaged(state: State, battle: Battle, side: str) -> list[Fleet]:
    fleets = state.commands[side].fleets
    return [fleets[fleet] for fleet in battle.fleets[side] if fleet in fleets]


def ships_in(state: State, battle: Battle, side: str) -> list[Ship]:
    return ships_of(engaged(state, battle, side))


def join_battle(
    war: War, station: str, attacker: str, fleets: dict[str, list[Fleet]], batteries: int
) -> None:
    """SA7: tell both sides, take an attack on a port through its mines, and settle or await the battle."""
    world, defender = war.world, ENEMY[attacker]
    reporter = UMPIRE if world.house.reported_by == "umpire" else attacker
    ids = {side: [fleet.id for fleet in fleets[side]] for side in SIDES}
    doings = {side: _doing(war, side, fleets[side], side == attacker) for side in SIDES}
    battle = Battle(station, attacker, ids, reporter, doings=doings, batteries=batteries)
    war.table.count("battles")
    ours, theirs = (by_type(types_of(ships_of(fleets[side]))) for side in (attacker, defender))
    text = (
        f"Battle at {world.name(station)}: the {NATIONALITY[attacker]} force of {ours} "
        f"attacks the {NATIONALITY[defender]} force of {theirs}."
    )
    if batteries:
        text += f" The batteries add {counted(batteries, 'gun')} to the defence of the port."
    on_table = world.rulings.battles == "table"
    war.tell(BOTH, text, "SA7", station, wake=ALWAYS, alert=BOTH if on_table else (), priority=BATTLE)
    if any(fleet.harbour for fleet in fleets[defender]):
        _go_in(war, attacker, fleets[attacker])
    if not engaged(war.state, battle, attacker):
        return
    if on_table:
        war.state.battles.append(battle)
    else:
        settle(war, battle, BattleReport(""))


def _doing(war: War, side: str, fleets: list[Fleet], attacking: bool) -> str:
    """SA7.3: what a side is seen to be doing as a battle begins."""
    for fleet in fleets:
        if attacks_shore(war, side, fleet):
            return f"{DOINGS[fleet.task]}, close inshore"
    if any(fleet.harbour for fleet in fleets):
        return "coming out of port" if attacking else "at anchor in port"
    return "closing from seaward" if attacking else "under way at sea"


def _go_in(war: War, side: str, fleets: list[Fleet]) -> None:
    """SA7.7: an attack on ships in port crosses the mines. It is made once, and then becomes a blockade."""
    war.table.count("attacks on ships in port")
    cross_mines(war, side, fleets)
    for fleet in fleets:
        if fleet.task == "attack" and fleet.on_station:
            fleet.task = "blockade"


def resolved(war: War, battle: Battle) -> BattleReport:
    """SA7.2: fight a battle by the house resolver."""
    world, sides = war.world, (battle.attacker, ENEMY[battle.attacker])
    ships = [in_line(world, ships_in(war.state, battle, side)) for side in sides]
    attacking, defending = (
        war.table.dice(
            f"Battle at {world.name(battle.station)}", SIDES[side], audience=sides, side=side, roller=side
        )
        for side in sides
    )
    ashore = (
        (battle.batteries, 0) if world.stations[battle.station].owner == sides[0] else (0, battle.batteries)
    )
    action = Action.between(line_of(world, ships[0]), line_of(world, ships[1]), world.house, ashore)
    while not action.over():
        action = exchange(attacking, action, defending)
    hulls = {
        side: {ship.key: hull.left for ship, hull in zip(own, line, strict=True)}
        for side, own, line in zip(sides, ships, (action.attacker, action.defender), strict=True)
    }
    return BattleReport("", hulls, sides[0] if action.attacker_wins else sides[1])


def settle(war: War, battle: Battle, report: BattleReport) -> None:
    """SA7.4: enter the damage, score the ships sunk, and send the beaten side to port."""
    fought = report if report.victor else resolved(war, battle)
    losses = {
        side: take_damage(war, side, engaged(war.state, battle, side), fought.hulls[side]) for side in SIDES
    }
    place, victor = war.world.name(battle.station), fought.victor
    lines = [line for side in SIDES for line in losses[side].lines]
    if victor == NEITHER or not engaged(war.state, battle, victor):
        result, first = f"No victor at {place}.", battle.attacker
    else:
        result, first = f"{NATIONALITY[victor]} victory at {place}.", ENEMY[victor]
        if not report.victor and engaged(war.state, battle, first):
            lines.append(f"The {NATIONALITY[victor]} side wins by having more guns and hull left.")
    text = f"{result} {losses[first].summary} {losses[ENEMY[first]].summary}"
    hurt = tuple(side for side in SIDES if losses[side].sunk or victor == ENEMY[side])
    war.tell(BOTH, text, "SA7.4", battle.station, wake=ALWAYS, alert=hurt, lines=lines, priority=BATTLE)
    for side in SIDES:
        for fleet in engaged(war.state, battle, side) if side != fought.victor else ():
            fleet.rests = war.state.turn + war.world.house.lull
            (_break_off if fought.victor == NEITHER else _retire)(war, side, fleet)


def _retire(war: War, side: str, fleet: Fleet) -> None:
    """SA7.4: a beaten fleet gives up its orders and makes for port."""
    stand_down(fleet)
    if (port := run_for_port(war, side, fleet, and_back=False)) and fleet.route:
        war.tell(side, f"{fleet.name} retires to {war.world.name(port)}.", "SA7.4", port)


def _break_off(war: War, side: str, fleet: Fleet) -> None:
    """SA7.4: with no victor a fleet keeps its orders, unless it was attacking the shore."""
    if attacks_shore(war, side, fleet):
        war.tell(side, f"{fleet.name} stops {DOINGS[fleet.task]}, and awaits orders.", "SA7.4", fleet.at)
        stand_down(fleet)


def hear_report(war: War, seat: str, answer: BattleReport | str) -> None:
    """SA7.3: one side reports and the other confirms, with "", or objects and reports for itself."""
    battle = war.state.battles[0]
    if isinstance(answer, BattleReport):
        battle.report, battle.objection = answer, ""
        if seat != UMPIRE:
            return
    elif answer:
        battle.report, battle.reporter, battle.objection = None, seat, answer
        war.tell(BOTH, f"The {NATIONALITY[seat]} side disputes the report: “{answer}”", "SA7.3")
        return
    assert battle.report is not None
    del war.state.battles[0]
    settle(war, battle, battle.report)
