"""A seat's page, and its paper."""

from collections.abc import Iterator
from math import inf

from flagplot.display import Cell, Chart, Facts, Grid, Guide, Notice, Panel, Printout, Prose, Tip, Value
from flagplot.kernel import counted, listed, slug
from flagplot.systems.double_blind.pages import battle_sheet
from flagplot.systems.double_blind.pages.backdrop import MAP
from flagplot.systems.double_blind.pages.chart import chart_of
from flagplot.systems.double_blind.pages.objectives import aim_of
from flagplot.systems.double_blind.pages.ships import ships_grid
from flagplot.systems.double_blind.play import air
from flagplot.systems.double_blind.play.weather import visibility, weather_text
from flagplot.systems.double_blind.reckoning import fuel_share, furthest_on, range_at
from flagplot.systems.double_blind.state import Command, Force
from flagplot.systems.double_blind.view import View
from flagplot.systems.double_blind.words import (
    STANCES,
    contact_name,
    doing,
    duration,
    heading,
    objective_text,
    roles_in,
    ships_seen,
    target_name,
)
from flagplot.systems.double_blind.world import World

_BATTLE_SHEET = "Battle sheet"


def _guide(view: View) -> Guide:
    forces = [force for force in view.own.forces.values() if not force.arrives]
    afloat = [force.id for force in forces if not force.fixed]
    flying = [force.id for force in forces if air.searchers(force)]
    tips = [Tip("You see only your own side. The enemy appears as contacts, once something sights them.")]
    if afloat:
        tips.append(Tip("Click one of your forces at sea.", afloat, "picked"))
        tips.append(
            Tip(
                "Click the sea to give a force waypoints. You see when it arrives.",
                until="ordered",
            )
        )
    if flying:
        names = listed([force.name for force in forces if force.id in flying][:3], "or")
        tips.append(Tip(f"Ships see only a few miles. Under Orders, give {names} an air search.", flying))
    last = "Send your orders." if forces else "Your ships are not ready yet, so press Carry on."
    tips.append(Tip(f"{last} The clock runs until something needs you.", until="sent"))
    return Guide(tips)


def _idle_aircraft(view: View) -> Iterator[Notice]:
    """A commander whose only search was from a deck now lost would otherwise sail on blind."""
    able = [each for each in view.own.forces.values() if each.arrives <= view.minute and air.searchers(each)]
    if able and not any(force.sectors for force in able):
        best = max(able, key=air.searchers)
        yield Notice(f"None of your aircraft is searching. {best.name} has {air.searchers(best)}.", "DB9")


def _fuel(force: Force) -> str:
    miles = range_at(force, force.speed or force.cruising_speed)
    return "" if miles == inf else f"{fuel_share(force, force.since):.0%}, {miles:,.0f} miles"


def _forces(world: World, view: View, commander: str, command: Command) -> Iterator[Panel]:
    rows: list[list[Value]] = [
        [
            Cell(force.name, world.side_of[commander], force.id, strong=True),
            doing(world, force, view.minute, command.forces),
            _fuel(force),
            "" if force.fixed else heading(force.course, force.speed).capitalize(),
            "" if force.fixed else STANCES[force.stance],
            world.surface.write(force.at),
        ]
        for force in command.forces.values()
    ]
    columns = ["Force", "Orders", "Fuel", "Heading", "On sighting", "Position"]
    yield Grid(f"Forces of {world.commanders[commander]}", columns, rows, forces=True)
    yield from _aircraft(world, view, command)
    for force in command.forces.values():
        if force.ships:
            yield ships_grid(force.name, force.ships, forces=True, folded=len(command.forces) > 2)


def _aircraft(world: World, view: View, command: Command) -> Iterator[Grid]:
    weather, rows = world.weather[view.weather], []
    for force in command.forces.values():
        for sector in force.sectors if air.searchers(force) else ():
            chance = air.search_chance(world.house, sector, weather)
            task = f"Search {sector.bearing:03}°, {sector.arc}° wide, {sector.range} miles: {chance}%"
            rows.append([force.name, str(sector.aircraft), task])
        rows += [
            [force.name, str(count), f"To strike {target_name(world, key)}"] for key, count in force.strikes
        ]
    for strike in command.strikes:
        task = "Ready again" if strike.homing else f"Over {target_name(world, strike.target)}"
        rows.append([strike.force, str(sum(strike.aircraft.values())), f"{task} at {world.time(strike.due)}"])
    if rows:
        yield Grid("Aircraft", ["From", "Number", "Task"], rows, forces=True)


def _contacts(world: World, view: View, title: str, command: Command) -> Iterator[Grid]:
    rows: list[list[Value]] = [
        [
            Cell(contact_name(key), place=key, strong=True),
            ships_seen(contact.seen),
            duration(view.minute - contact.when),
            heading(contact.course, contact.speed).capitalize(),
            world.surface.write(contact.at),
            f"{furthest_on(world, contact, view.minute):,.0f} miles",
            contact.by,
        ]
        for key, contact in sorted(command.contacts.items(), key=lambda each: -each[1].when)
    ]
    if rows:
        columns = ["Contact", "Seen", "Age", "Heading", "Position", "Could have gone", "From"]
        yield Grid(title, columns, rows, "A report may be wrong in any part (DB11).", forces=True)


def _friends(world: World, view: View) -> Iterator[Grid]:
    rows = [
        [
            force.name,
            world.commanders[force.commander],
            ships_seen(roles_in(force.ships)) if force.ships else "coast watchers",
            doing(world, force, force.since, {}),
            world.time(force.since),
        ]
        for force in view.friends
    ]
    if rows:
        yield Grid("Friends", ["Force", "Commander", "Ships", "Orders", "As of"], rows, forces=True)


def _situation(world: World, view: View) -> Iterator[Panel]:
    weather = world.weather[view.weather]
    items: list[tuple[str, Value]] = [
        ("Weather", weather_text(world.house, weather, view.wind)),
        ("At night", f"Visibility {visibility(world.house, weather, 'night'):g} miles"),
        ("Time left", duration(max(0, world.last_minute - view.minute))),
    ]
    if command := view.commands.get(view.seat):
        if first := next(iter(command.forces.values()), None):
            items.insert(0, ("Light", f"{first.light.capitalize()} at {first.name}"))
        if command.alarm is not None:
            items.append(("Your call", world.time(command.alarm)))
        if command.briefing:
            yield Prose("Your briefing", command.briefing.split("\n\n"), folded=view.begun)
    yield Facts("Situation", items)
    rows: list[list[Value]] = [
        [
            Cell(objective_text(world, each), slug(each.side)),
            f"{each.points}"
            + (f", up to {each.times} times" if each.times > 1 and each.kind != "reach" else ""),
            "Ends the game" if each.ends_game else "",
        ]
        for each in view.objectives
    ]
    if rows:
        yield Grid("Objectives", ["Objective", "Points", ""], rows)
    if view.awards:
        rows = [[Cell(each.why, each.side), each.points, world.time(each.when)] for each in view.awards]
        yield Grid("Points scored", ["For", "Points", "When"], rows)
    if view.published:
        rows = [[Cell(each.name, each.side), each.ships, each.start] for each in view.published]
        yield Grid("Known to all at the start", ["Force", "Ships", "Starts"], rows, folded=view.begun)


def panels_of(world: World, view: View) -> Iterator[Panel]:
    yield aim_of(world, view)
    if view.seat in view.commands and not view.begun:
        yield _guide(view)
    elif view.seat in view.commands and view.own.contacts and not view.battle:
        yield Guide(
            [Tip("To attack a contact, click one of your forces and then the contact.", until="sent")]
        )
    if view.seat in view.commands and view.begun and not (view.battle or view.over):
        yield from _idle_aircraft(view)
    if view.battle:
        yield Notice("Battle is joined. Fight it on the table, by your own rules.", "DB14", _BATTLE_SHEET)
        yield from battle_sheet.battle_panels(world, view, view.battle)
    yield chart_of(world, view)
    for commander, command in view.commands.items():
        title = "Contacts" if commander == view.seat else f"Contacts of {world.commanders[commander]}"
        yield from _contacts(world, view, title, command)
        yield from _forces(world, view, commander, command)
    yield from _friends(world, view)
    yield from _situation(world, view)


def printouts(world: World, view: View) -> Iterator[Printout]:
    if view.battle:
        panels = [
            *battle_sheet.battle_panels(world, view, view.battle),
            battle_sheet.result_form(view.battle),
        ]
        yield Printout(_BATTLE_SHEET, panels)
    forces = [force for command in view.commands.values() for force in command.forces.values() if force.ships]
    if forces:
        yield Printout("Ships", [ships_grid(force.name, force.ships) for force in forces])


def overview(world: World) -> Iterator[Panel]:
    yield Chart(MAP)
    rows: list[list[Value]] = [
        [Cell(name, side), counted(sum(own == side for own in world.side_of.values()), "commander")]
        for side, name in world.sides.items()
    ]
    yield Grid("Sides", ["Side", "Seats"], rows)
