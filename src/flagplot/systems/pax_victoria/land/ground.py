"""What happens to units and hexes wherever it happens: steps lost, and ground taken."""

from flagplot.kernel import EVERYONE, counted
from flagplot.systems.pax_victoria.land.supply import network, supplied
from flagplot.systems.pax_victoria.sea.control import clear_ports
from flagplot.systems.pax_victoria.state import Cabinet, Unit
from flagplot.systems.pax_victoria.turn import FIGHTING, ROUTINE, Turn
from flagplot.systems.pax_victoria.world import World


def destroy(world: World, cabinet: Cabinet, unit: Unit) -> None:
    world.remove_unit(unit)
    cabinet.works = [work for work in cabinet.works if work.unit != unit.id]


def step_in_words(world: World, unit: Unit) -> str:
    """PL5: what the loss of a step does to a unit."""
    if world.face(unit).steps == 1:
        return "collapses" if world.role(unit) == "hq" else "is destroyed"
    return f"flips to {world.setting.faces[unit.kind][True].figures}"


def lose_step(turn: Turn, unit: Unit, rule: str, why: str, told: bool = False) -> bool:
    """PL5: a full unit flips, and a flipped one or an HQ is lost. Says whether the unit is still there.

    A flip that a battle's own report has `told` is routine.
    """
    world, survives = turn.world, turn.world.face(unit).steps > 1
    if turn.table.recording:
        name, owner = world.name(unit), (unit.nation,)
        text = (
            f"{name} {why} and {step_in_words(world, unit)}{', being already flipped' if unit.half else ''}."
        )
        chore = f"{'Flip' if survives else 'Remove'} {name} at {unit.at}"
        about = ROUTINE if told else (unit.nation, *world.powers[unit.nation].enemies)
        alert = () if survives else owner
        turn.tell(EVERYONE, text, rule, unit.at, chore=chore, alert=alert, about=about, priority=FIGHTING)
    if survives:
        unit.half = True
    else:
        destroy(world, turn.cabinets[unit.nation], unit)
    return survives


def occupy(turn: Turn, nation: str, at: str) -> None:
    """PL1.4: enemy or unowned ground passes to whoever enters it, or to the ally whose homeland it is."""
    world, board = turn.world, turn.board
    loser = world.owner[at]
    if loser and not world.hostile(nation, loser):
        return
    home = board.homeland[at]
    winner = home if world.friendly(nation, home) else nation
    world.hand_over(at, winner)
    if at in board.cities:
        turn.table.count("cities taken" if loser else "Crown cities claimed")
        deed = f"takes {board.place(at)} from {turn.names[loser]}" if loser else f"claims {board.place(at)}"
        restored = f", and gives it back to {turn.names[winner]}" if winner != nation else ""
        points = turn.house.points.city
        worth = f" The city is worth {counted(points, 'point')}." if points else ""
        rivals = (loser,) if loser else tuple(world.powers[nation].enemies)
        chore = f"Mark {board.place(at)} as {turn.names[winner]}'s"
        turn.tell(
            EVERYONE,
            f"{turn.names[nation]} {deed}{restored}.{worth}",
            "PL1.4",
            at,
            chore=chore,
            alert=rivals,
            about=(nation, loser, *world.powers[nation].allies, *world.powers[nation].enemies)
            if loser
            else (),
            priority=6 if loser and board.cities[at].capital else 4,
        )
        clear_ports(turn)


def starve(turn: Turn) -> None:
    """PL9.4: each unit out of supply loses a step, and an unlinked HQ uses up its stores."""
    world = turn.world
    hungry, depots = [], []
    for nation in turn.names:
        linked = network(world, nation)
        fed = supplied(world, nation, linked)
        for unit in world.army(nation):
            if unit.at not in fed:
                hungry.append(unit)
            elif world.role(unit) == "hq":
                depots.append((unit, unit.at in linked))
    for hq, is_linked in depots:
        if hq.stores == 1 and not is_linked:
            text = f"{world.name(hq)} is not linked to a city, and runs dry."
            turn.tell(EVERYONE, text, "PL9.2", hq.at, alert=(hq.nation,), about=(hq.nation,))
        hq.stores = turn.house.hq_stores if is_linked else max(0, hq.stores - 1)
    for unit in hungry:
        turn.table.count("steps lost to hunger")
        lose_step(turn, unit, "PL9.4", "is out of supply")
