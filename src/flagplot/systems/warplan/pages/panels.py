"""The tables beside the chart."""

from flagplot.display import Boxes, Cell, Grid, Panel, Value
from flagplot.kernel import capital
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.pages.briefing import aim, guide, warnings
from flagplot.systems.warplan.pages.chart import contact_age, plot
from flagplot.systems.warplan.pages.economy import (
    building_table,
    country_table,
    lane_table,
    news_table,
    project_table,
)
from flagplot.systems.warplan.play.scoring import cargo_points, conquests, head_start, score
from flagplot.systems.warplan.play.supply import capacity, presence
from flagplot.systems.warplan.state import Group
from flagplot.systems.warplan.words import contact_name, kind_name


def panels_of(staff: Staff) -> list[Panel]:
    tables = (
        _contacts,
        _fleets,
        _intelligence,
        lane_table,
        country_table,
        building_table,
        project_table,
        _land_forces,
        _ports,
        news_table,
    )
    return [
        aim(staff),
        *guide(staff),
        *warnings(staff),
        plot(staff),
        _score(staff),
        *(grid for table in tables if (grid := table(staff)).rows),
    ]


def _spot(staff: Staff, at: str) -> Cell:
    return Cell(staff.atlas.label(at), place=at)


def _airfield(staff: Staff, at: str) -> Cell:
    return Cell(staff.atlas.airfields[at].name, place=at)


def _score(staff: Staff) -> Grid:
    theatre, view = staff.theatre, staff.view

    def taken(side: str) -> str:
        ports = conquests(theatre, view, side)
        return ", ".join(f"{staff.atlas.label(port)} {theatre.objectives[port]}" for port in ports) or "None"

    columns: dict[str, list[Value]] = {
        "Side": [Cell(name, side) for side, name in theatre.sides.items()],
        "Total": [Cell(str(score(theatre, view, side)), strong=True) for side in theatre.sides],
        "Sinkings": [view.sinkings[side] for side in theatre.sides],
    }
    if theatre.objectives:
        columns["Objectives"] = list(map(taken, theatre.sides))
    if staff.house.delivery_points:
        columns["Cargo"] = [cargo_points(theatre, view, side) for side in theatre.sides]
    if staff.house.head_start:
        columns["Head start"] = [head_start(theatre, side) for side in theatre.sides]
    note = " ".join(
        f"{country}'s reserves are {left} of {theatre.countries[country].reserves}, and it needs "
        f"{theatre.grown(country, 'needs', staff.turn)} merchant points a turn (WP21.4)."
        for country, left in view.reserves.items()
    )
    return Grid("The score", list(columns), list(zip(*columns.values(), strict=True)), note)


def _contacts(staff: Staff) -> Grid:
    rows: list[list[Value]] = [
        [
            _spot(staff, at),
            capital(contact_name(contact)),
            capital(contact_age(staff, contact)),
            ", ".join(
                f"{each.name} {each.strength}/{staff.house.rating(each).strength}" for each in contact.groups
            ),
        ]
        for at, contact in sorted(
            staff.view.contacts.items(), key=lambda item: (-item[1].phase, item[0] in staff.atlas.ports)
        )
    ]
    return Grid(
        "Contacts",
        ["Where", "What", "Age", "Groups"],
        rows,
        "Only a fresh contact is sure to be there still (WP9.4).",
        forces=True,
    )


def _intelligence(staff: Staff) -> Grid:
    rows: list[list[Value]] = [
        [
            Cell(staff.theatre.sides[side], side),
            _spot(staff, at),
            capital(contact_name(contact)),
            capital(contact_age(staff, contact)),
        ]
        for side, contacts in staff.view.intelligence.items()
        for at, contact in contacts.items()
    ]
    return Grid("Each side's contacts", ["Known to", "Where", "What", "Age"], rows, folded=True)


def _duty(staff: Staff, group: Group) -> str:
    if group.night:
        return f"Night mission from {staff.atlas.label(group.night)}"
    lane = staff.control.prey(group.side, group.station or group.hex)
    where = f", on the {staff.theatre.lanes[lane].name} lane" if lane else ""
    if group.station:
        return f"Patrol at {group.station}{where}"
    return (
        "In port" if group.hex in staff.atlas.ports else ("Raid mode" if group.raid else "Fleet mode") + where
    )


def _fleets(staff: Staff) -> Grid:
    rows: list[list[Value]] = []
    for at, fleet in staff.fleets.items():
        for group in fleet:
            full = staff.house.rating(group).strength
            kind = capital(kind_name(group)) + (f", air {group.air}" if group.kind == "carrier" else "")
            name = Cell(group.name, "" if staff.side else group.side, at)
            rows.append(
                [
                    name,
                    Boxes(full, full - group.strength),
                    _spot(staff, at),
                    kind,
                    group.points,
                    group.supply,
                    _duty(staff, group),
                ]
            )
    return Grid(
        "Fleets",
        ["Group", "Strength", "Where", "Kind", "Operation points", "Supply", "Duty"],
        rows,
        forces=True,
    )


def _land_forces(staff: Staff) -> Grid:
    view, full = staff.view, staff.house.ashore.rations
    rows: list[list[Value]] = [
        [
            Cell(wing.name, wing.side),
            _airfield(staff, wing.hex),
            f"Air {wing.air}",
            "Ready" if wing.ready else "Has flown",
        ]
        for wing in view.wings.values()
    ]
    for troops in view.troops.values():
        ship = view.groups.get(troops.aboard)
        where = Cell(f"At sea with {ship.name}", place=ship.hex) if ship else _spot(staff, troops.hex)
        fed = (
            "In supply"
            if troops.rations == full
            else "Living on its rations"
            if troops.rations
            else "Out of supply"
        )
        rows.append(
            [Cell(troops.name, troops.side), where, Boxes(troops.full, troops.full - troops.strength), fed]
        )
    rows += [
        [
            Cell(mark.name, mark.side),
            _airfield(staff, mark.hex) if mark.arm == "air" else _spot(staff, mark.hex),
            f"Air {mark.strength}" if mark.arm == "air" else mark.strength,
            "",
        ]
        for mark in view.landmarks
    ]
    return Grid("Air groups and troops", ["Unit", "Where", "Strength", "State"], rows, forces=True)


def _ports(staff: Staff) -> Grid:
    theatre, view = staff.theatre, staff.view
    rows: list[list[Value]] = [
        [
            _spot(staff, port),
            staff.atlas.ports[port].size,
            capacity(theatre, port),
            stock,
            presence(theatre, view, side, port),
        ]
        for port, stock in view.stockpiles.items()
        if theatre.scenario.troops
        and (side := theatre.holder(view, port))
        and not theatre.at_home(view, port)
    ]
    ships, aircraft = staff.house.scale.ship_interdiction, staff.house.scale.air_interdiction
    note = (
        f"Ships within {ships} hexes and aircraft within {aircraft} interdict a port, or escort it (WP18.2)."
    )
    return Grid(
        "Overseas ports",
        ["Port", "Size", "Lands a turn", "Stockpile", "Escorting groups"],
        rows,
        note,
        folded=True,
    )
