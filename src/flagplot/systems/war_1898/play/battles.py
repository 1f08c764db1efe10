"""A battle, whether the resolver settles it or the players report it, and what follows (SA7)."""

from flagplot.kernel import UMPIRE, counted
from flagplot.systems.war_1898.play.movement import run_for_port, stand_down
from flagplot.systems.war_1898.play.resolver import Action, exchange, in_line, line_of
from flagplot.systems.war_1898.play.score import credit, sinking_points
from flagplot.systems.war_1898.play.sightings import note_sunk
from flagplot.systems.war_1898.play.war import ALWAYS, BOTH, War
from flagplot.systems.war_1898.scenario import ENEMY, NATIONALITY, SIDES, TRANSPORT
from flagplot.systems.war_1898.state import Battle, BattleReport, Fleet, Ship, State
from flagplot.systems.war_1898.words import by_type, ship_name, ship_names, types_of


def engaged(state: State, battle: Battle, side: str) -> list[Fleet]:
    fleets = state.commands[side].fleets
    return [fleets[fleet] for fleet in battle.fleets[side] if fleet in fleets]


def ships_in(state: State, battle: Battle, side: str) -> list[Ship]:
    return [ship for fleet in engaged(state, battle, side) for ship in fleet.ships]


def join_battle(war: War, station: str, attacker: str, fleets: dict[str, list[Fleet]]) -> None:
    reporter = UMPIRE if war.world.house.reported_by == "umpire" else attacker
    battle = Battle(station, attacker, {side: [each.id for each in fleets[side]] for side in SIDES}, reporter)
    war.table.count("battles")
    ours, theirs = (
        by_type(types_of(ships_in(war.state, battle, side))) for side in (attacker, ENEMY[attacker])
    )
    text = (
        f"Battle at {war.world.name(station)}: the {NATIONALITY[attacker]} force of {ours} "
        f"attacks the {NATIONALITY[ENEMY[attacker]]} force of {theirs}."
    )
    war.tell(BOTH, text, "SA7", station, wake=ALWAYS)
    if war.world.rulings.battles == "table":
        war.state.battles.append(battle)
    else:
        settle(war, battle, BattleReport(""))


def resolved(war: War, battle: Battle) -> BattleReport:
    world, sides = war.world, (battle.attacker, ENEMY[battle.attacker])
    ships = [in_line(world, ships_in(war.state, battle, side)) for side in sides]
    attacking, defending = (
        war.table.dice(
            f"Battle at {world.name(battle.station)}", SIDES[side], audience=sides, side=side, roller=side
        )
        for side in sides
    )
    action = Action.between(line_of(world, ships[0]), line_of(world, ships[1]), world.house)
    while not action.over():
        action = exchange(attacking, action, defending)
    hulls = {
        side: {ship.key: hull.left for ship, hull in zip(own, line, strict=True)}
        for side, own, line in zip(sides, ships, (action.attacker, action.defender), strict=True)
    }
    return BattleReport("", hulls, sides[0] if action.attacker_wins else sides[1])


def settle(war: War, battle: Battle, report: BattleReport) -> None:
    """Enter the damage, score the ships sunk, and send the beaten side to port."""
    report = report if report.victor else resolved(war, battle)
    losses = [_take_damage(war, battle, side, report.hulls[side]) for side in SIDES]
    place = war.world.name(battle.station)
    holds = (
        f" The {NATIONALITY[report.victor]} side holds {place}."
        if engaged(war.state, battle, report.victor)
        else ""
    )
    war.tell(BOTH, " ".join(losses) + holds, "SA7", battle.station, wake=ALWAYS)
    beaten = ENEMY[report.victor]
    for fleet in engaged(war.state, battle, beaten):
        fleet.rests = war.state.turn + war.world.house.lull
        stand_down(fleet)
        if (port := run_for_port(war, beaten, fleet, and_back=False)) and fleet.route:
            war.tell(beaten, f"{fleet.name} retires to {war.world.name(port)}.", "SA7", port)


def _take_damage(war: War, battle: Battle, side: str, hulls: dict[str, int]) -> str:
    sunk, boxes = [], 0
    for fleet in engaged(war.state, battle, side):
        for ship in fleet.ships:
            left = min(ship.hull, hulls.get(ship.key, ship.hull))
            boxes += ship.hull - left if left else 0
            ship.hull, ship.fought = left, war.state.turn
        lost = [ship for ship in fleet.ships if not ship.hull]
        sunk += lost
        note_sunk(war, ENEMY[side], fleet, lost)
        war.remove(side, fleet, lost)
    for ship in sunk:
        what, rule = (
            ("Transports sunk", "SA9") if ship.type == TRANSPORT else (f"Sank {ship_name(ship)}", "SA10")
        )
        credit(war.state.record, ENEMY[side], what, rule, sinking_points(war.world, ship))
    damage = f"{counted(boxes, 'hull box', 'hull boxes')} in ships still afloat"
    parts = [part for part in (sunk and f"{ship_names(sunk)} sunk", boxes and damage) if part]
    return f"{NATIONALITY[side]} losses: {'; '.join(map(str, parts)) or 'none'}."


def hear_report(war: War, seat: str, answer: BattleReport | str) -> None:
    """SA7: one side reports and the other confirms, with "", or objects and reports for itself."""
    battle = war.state.battles[0]
    if isinstance(answer, BattleReport):
        battle.report, battle.objection = answer, ""
        if seat != UMPIRE:
            return
    elif answer:
        battle.report, battle.reporter, battle.objection = None, seat, answer
        war.tell(BOTH, f"The {NATIONALITY[seat]} side disputes the report: “{answer}”", "SA7")
        return
    assert battle.report is not None
    del war.state.battles[0]
    settle(war, battle, battle.report)
