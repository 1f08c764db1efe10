"""A seat's page: the brief, its fleets and sightings, the calendar and the score."""

from collections.abc import Iterator

from flagplot.display import Boxes, Cell, Facts, Grid, Panel, Prose, Value
from flagplot.kernel import Refusal, counted, listed
from flagplot.systems.war_1898.pages.chart import charts
from flagplot.systems.war_1898.pages.diary import diary
from flagplot.systems.war_1898.pages.guide import aim, guide
from flagplot.systems.war_1898.pages.ports import blockade_tables, coast_defences
from flagplot.systems.war_1898.pages.tabletop import tabletop
from flagplot.systems.war_1898.pages.warnings import forecast, warnings
from flagplot.systems.war_1898.play import coal
from flagplot.systems.war_1898.play.score import totals, unconquered
from flagplot.systems.war_1898.play.sightings import described
from flagplot.systems.war_1898.scenario import NATIONALITY, SIDES, SPAIN, US
from flagplot.systems.war_1898.state import WAKES, Command, Fleet
from flagplot.systems.war_1898.view import View
from flagplot.systems.war_1898.words import (
    COALINGS,
    STANCES,
    TASKS,
    boxes,
    by_type,
    coal_figure,
    ship_name,
    types_of,
)
from flagplot.systems.war_1898.world import World

Row = list[Value]


def panels_of(world: World, view: View) -> Iterator[Panel]:
    playing = bool(view.side) and view.phase == "play"
    yield aim(world, view)
    yield from guide(world, view) if view.side else ()
    if view.battle:
        yield from tabletop(world, view, view.battle)
    if playing:
        yield from warnings(world, view)
        yield from _brief(world, view)
    yield from charts(world, view)
    if not view.commands:
        yield Prose("Fog of war", ["Nothing of this war is shown to spectators until it ends."])
    if view.phase == "set-up" or not view.commands:
        yield from (order_of_battle(world, side, folded=side != view.side) for side in SIDES)
        return
    for side, command in view.commands.items():
        yield _fleets(world, view, side, command)
    if playing:
        yield _sightings(world, view)
    if US in view.commands:
        yield from blockade_tables(world, view, view.commands[US])
    if view.phase == "play":
        yield diary(world, view)
    yield _score(world, view)
    yield from (_ships(world, side, command) for side, command in view.commands.items())
    yield from coast_defences(world, view.record)
    yield _neutrals(world, view)
    if playing:
        own = view.own
        wakes = ["A battle, or an order that fails", *(WAKES[name] for name in own.wakes)]
        yield Prose(
            "What calls you back", [*wakes, f"{counted(own.check_in, 'day')} without a call"], folded=True
        )


def _brief(world: World, view: View) -> Iterator[Panel]:
    own = view.own
    if own.reasons:
        yield Prose("Why you were called", own.reasons)
    if news := [
        [world.calendar.moment(item.turn), item.text] for item in own.news if item.text not in own.reasons
    ]:
        title = f"What else has happened since {world.calendar.day(own.asked)}"
        yield Grid(title, ["When", "What"], news, "The log has every report.", folded=True)
    if own.ordered:
        yield Prose(
            f"What you ordered on {world.calendar.day(own.asked)}", own.ordered, folded=bool(own.reasons)
        )


def _where(world: World, fleet: Fleet) -> Cell:
    if fleet.voyage:
        return Cell(f"{world.name(fleet.at)} to {world.name(fleet.voyage.to)}", place=fleet.voyage.to)
    return Cell(world.name(fleet.at) + (", in port" if fleet.harbour else ""), place=fleet.at)


def _doing(world: World, command: Command, fleet: Fleet) -> str:
    if fleet.held:
        return "Held (SA20)"
    if ward := command.fleets.get(fleet.ward):
        return f"{fleet.task.capitalize()} {ward.name}"
    task = TASKS.get(fleet.task, TASKS["wait"])
    return task if fleet.on_station else f"{task} at {world.name(fleet.post)}"


def _fleets(world: World, view: View, side: str, command: Command) -> Grid:
    rows: list[Row] = []
    for fleet in command.fleets.values():
        plan = None if fleet.on_station else forecast(world, view, side, fleet)
        due = (
            ""
            if plan is None or isinstance(plan, Refusal)
            else world.calendar.window(plan.earliest, plan.latest)
        )
        ocean = fleet.voyage and fleet.voyage.ocean
        left = coal.endurance(world, fleet.ships)
        fuel = "on passage" if ocean else f"{boxes(left)}, or {counted(left, 'turn')}"
        if cargo := coal.cargo(fleet.ships):
            fuel += f", and {boxes(cargo)} in colliers"
        ships = by_type(types_of(fleet.ships))
        if damaged := world.damaged([fleet]):
            hulls = (f"{ship_name(ship)} has {ship.hull} of {world.of(ship).hull}" for ship in damaged)
            ships += f". Damaged hulls: {listed(hulls)}"
        orders = f"{_doing(world, command, fleet)}; {STANCES[fleet.stance].lower()}"
        if fleet.coaling != "when-low":
            orders += f"; {COALINGS[fleet.coaling].lower()}"
        rows.append([Cell(fleet.name, side), _where(world, fleet), orders, ships, due, fuel])
    note = "Coal is that of the ship with least. A box lasts twelve turns at sea (SA6.1)."
    return Grid(
        f"{NATIONALITY[side]} fleets",
        ["Fleet", "Where", "Orders", "Ships", "Due", "Coal"],
        rows,
        note,
        forces=True,
    )


def _sightings(world: World, view: View) -> Panel:
    latest = sorted(view.own.sightings.values(), key=lambda sighting: -sighting.turn)
    if not latest:
        return Prose("Sightings", ["Nothing has been seen of the enemy."])
    rows: list[Row] = [
        [
            world.calendar.moment(each.turn),
            counted(days, "day") if (days := (view.turn - each.turn) // world.house.turns_a_day) else "fresh",
            Cell(described(world, each), place=each.station),
        ]
        for each in latest
    ]
    return Grid(
        "Sightings",
        ["Last seen", "Age", "What"],
        rows,
        "The same ships may be listed at several places.",
        forces=True,
    )


def _score(world: World, view: View) -> Grid:
    lines = view.record.score
    rows: list[Row] = []
    for side, total in totals(lines).items():
        rows += [
            [Cell(each.what, side), each.count, each.points, each.rule] for each in lines if each.side == side
        ]
        rows.append([Cell(f"{SIDES[side]} in all", side, strong=True), "", total, ""])
    note = ""
    if view.phase != "over" and (owed := unconquered(world, view.record)):
        parts = listed(
            f"{line.points} if {line.what.replace('No troops landed', 'none land')}" for line in owed
        )
        note = f"At the end Spain gains for troops not landed: {parts} (SA9)."
    return Grid("Score", ["For", "Number", "Points", "Rule"], rows, note)


def _ships(world: World, side: str, command: Command) -> Grid:
    rows: list[Row] = [
        [
            ship_name(ship) + (", to be repaired" if ship.mending else ""),
            fleet.name,
            Boxes(data.hull, data.hull - ship.hull),
            data.guns,
            data.speed,
            f"{coal_figure(ship.coal)} of {data.coal}",
        ]
        for fleet in command.fleets.values()
        for ship in fleet.ships
        for data in [world.of(ship)]
    ]
    note = (
        f"{counted(command.repair_units, 'repair unit')} in hand (SA11). Ship data is a house rule (SA7.1)."
    )
    return Grid(
        f"{NATIONALITY[side]} ships",
        ["Ship", "Fleet", "Hull", "Guns", "Speed", "Coal"],
        rows,
        note,
        folded=True,
        forces=True,
    )


def _neutrals(world: World, view: View) -> Facts:
    record, items = view.record, list[tuple[str, Value]]()
    for power in world.scenario.powers:
        guests = {*power.open_to, *record.opened.get(power.id, [])}
        if record.closed and "close" in world.scenario.tables[power.table]:
            guests.discard(SPAIN)
        if power.force:
            text = "has sent its ships" if power.id in record.joined else "has sent no ships"
        else:
            sides = listed(NATIONALITY[side] for side in SIDES if side in guests)
            text = f"ports open to {sides} ships" if guests else "ports shut to both"
        if (leaning := view.leanings.get(power.id)) and leaning.modifier:
            text += f"; rolls at {leaning.modifier:+}"
        items.append((power.name, text))
    items.append(("Suez Canal", "shut to Spanish ships" if record.closed else "open"))
    return Facts("Neutrals and allies", items, folded=True)


def order_of_battle(world: World, side: str, folded: bool = False) -> Grid:
    comes = {
        "start": "At the start",
        "reinforcement": "Reinforcement",
        "event": "By SA14",
        "convoy": "With its convoy",
    }
    rows: list[Row] = [
        [
            Cell(force.name, side),
            ", ".join(ship_name(world.launch(key, listing)) for key, listing in world.roster[force.id]),
            listed(map(world.name, force.stations), "or"),
            comes[force.enters] + (", held" if force.freed_by or force.freed_in else ""),
        ]
        for force in world.scenario.forces
        if force.side == side
    ]
    return Grid(
        f"{NATIONALITY[side]} order of battle",
        ["Force", "Ships", "Where", "When"],
        rows,
        folded=folded,
        forces=True,
    )
