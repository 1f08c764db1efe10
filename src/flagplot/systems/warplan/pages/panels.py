"""The tables beside the chart."""

from collections.abc import Iterator

from flagplot.display import Boxes, Cell, Grid, Notice, Panel, Value
from flagplot.kernel import capital, listed
from flagplot.systems.warplan.combat.convoy import cover, escorts_needed, guard
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.pages.chart import contact_age, plot
from flagplot.systems.warplan.play.supply import capacity, presence
from flagplot.systems.warplan.play.trade import is_open, loads, prey, spare_escorts
from flagplot.systems.warplan.play.turns import conquests, head_start, score
from flagplot.systems.warplan.play.yards import yards_in_use
from flagplot.systems.warplan.state import Group, spare_transports, turn_of
from flagplot.systems.warplan.words import contact_name, fleet_name, wares


def panels_of(staff: Staff) -> list[Panel]:
    tables = (_contacts, _fleets, _intelligence, _lanes, _countries, _building, _land_forces, _ports)
    return [
        *_warnings(staff),
        plot(staff),
        _score(staff),
        *(grid for table in tables if (grid := table(staff)).rows),
    ]


def _spot(staff: Staff, at: str) -> Cell:
    return Cell(staff.atlas.label(at), place=at)


def _airfield(staff: Staff, at: str) -> Cell:
    return Cell(staff.atlas.airfields[at].name, place=at)


def _warnings(staff: Staff) -> Iterator[Notice]:
    if not staff.side or staff.theatre.over(staff.view):
        return
    for at, fleet in staff.at_sea().items():
        if not all(group.supply for group in fleet):
            yield Notice(f"{fleet_name(fleet)} {staff.atlas.whereabouts(at)} is out of supply.", "WP7")
    for troops in staff.view.troops.values():
        if not troops.rations:
            yield Notice(f"{troops.name} is out of supply.", "WP18")
    for cession in staff.theatre.scenario.cessions:
        ports = [name for name in cession.ports if staff.theatre.port_hex[name] in staff.fleets]
        if ports and cession.turn == turn_of(staff.view) + 1:
            yield Notice(
                f"Next turn {cession.to} takes over {listed(ports)}, and your ships there must leave.", "WP20"
            )


def _score(staff: Staff) -> Grid:
    theatre, view = staff.theatre, staff.view
    rows: list[list[Value]] = [
        [
            Cell(name, side),
            view.sinkings[side],
            ", ".join(
                f"{staff.atlas.label(port)} {theatre.objectives[port]}"
                for port in conquests(theatre, view, side)
            )
            or "None",
            head_start(theatre, side),
            Cell(str(score(theatre, view, side)), strong=True),
        ]
        for side, name in theatre.sides.items()
    ]
    note = f"The higher score wins after turn {staff.house.turns}. Objectives are starred on the chart (WP3)."
    return Grid("The score", ["Side", "Sinkings", "Objectives", "Head start", "Total"], rows, note)


def _contacts(staff: Staff) -> Grid:
    rows: list[list[Value]] = [
        [
            _spot(staff, at),
            capital(contact_name(contact)),
            capital(contact_age(staff, contact)),
            ", ".join(
                f"{each.name} {each.strength}/{staff.house.groups.of(each.kind).strength}"
                for each in contact.groups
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
        "Only a fresh contact is sure to be there still (WP9).",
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
    if group.hex in staff.atlas.ports:
        return "In port"
    if group.night:
        return f"Night mission from {staff.atlas.label(group.night)}"
    lane = prey(staff.theatre, staff.view, group.side, group.hex)
    return ("Raid mode" if group.raid else "Fleet mode") + (
        f", on the {staff.theatre.lanes[lane].name} lane" if lane else ""
    )


def _fleets(staff: Staff) -> Grid:
    rows: list[list[Value]] = []
    for at, fleet in staff.fleets.items():
        for group in fleet:
            full = staff.house.groups.of(group.kind).strength
            kind = capital(group.kind) + (f", air {group.air}" if group.kind == "carrier" else "")
            name = Cell(group.name, "" if staff.side else group.side)
            rows.append(
                [
                    _spot(staff, at),
                    name,
                    kind,
                    Boxes(full, full - group.strength),
                    group.points,
                    group.supply,
                    _duty(staff, group),
                ]
            )
    return Grid("Fleets", ["Where", "Group", "Kind", "Strength", "Points", "Supply", "Duty"], rows)


def _lanes(staff: Staff) -> Grid:
    theatre, view = staff.theatre, staff.view
    carried = {key: load for country in view.economies for key, load in loads(theatre, view, country).items()}
    rows: list[list[Value]] = []
    for key, lane in theatre.lanes.items():
        toll = view.tolls[key]
        if not is_open(theatre, view, key):
            merchants, escorts = "Shut", ""
        elif key in view.traffic:
            load, assigned = carried[key], view.traffic[key].escorts
            merchants, escorts = (
                str(load),
                f"{assigned} of {escorts_needed(load)}: cover {cover(load, assigned)}%",
            )
        else:
            merchants, escorts = (
                f"Up to {theatre.full_load[key]}",
                f"Last met: cover {toll.cover}%" if toll.total else "Unknown",
            )
        track = theatre.tracks[key]
        through = [track[(len(track) - 1) * quarter // 4] for quarter in range(5)]
        name = Cell(
            lane.name + (f", feeding {lane.feeds}" if lane.feeds else ""),
            theatre.side_of[lane.country],
            through[2],
        )
        way = ", ".join(map(staff.atlas.label, dict.fromkeys(through)))
        rows.append([name, way, merchants, escorts, toll.last, toll.total])
    note = f"Full cover now stops {guard(staff.house, turn_of(view))}% of a lone raider's shots (WP22)."
    return Grid(
        "Convoy lanes",
        ["Lane", "Through", "Merchants", "Escorts", "Lost last turn", "Lost in all"],
        rows,
        note,
    )


def _countries(staff: Staff) -> Grid:
    theatre = staff.theatre
    rows: list[list[Value]] = [
        [
            country,
            economy.production,
            f"{yards_in_use(economy)} of {theatre.countries[country].shipyards}",
            f"{spare_escorts(theatre, staff.view, country)} of {economy.pools['escorts']}",
            economy.pools["merchants"],
            f"{spare_transports(staff.view, country)} of {economy.pools['transports']}",
            economy.pools["landing-craft"],
            economy.pools["oilers"],
        ]
        for country, economy in staff.view.economies.items()
        if economy.production or any(economy.pools.values())
    ]
    columns = [
        "Country",
        "Production",
        "Yards in use",
        "Escorts free",
        "Merchants",
        "Transports free",
        "Landing craft",
        "Oilers",
    ]
    return Grid("Production and shipping", columns, rows)


def _building(staff: Staff) -> Grid:
    works = [
        (work.turn, country, work)
        for country, economy in staff.view.economies.items()
        for work in economy.works
    ]
    rows: list[list[Value]] = [
        [
            f"Turn {turn}, {staff.theatre.day(turn)}",
            country,
            capital(wares(work.ware, work.amount)),
            work.yards,
        ]
        for turn, country, work in sorted(works, key=lambda each: each[0])
    ]
    return Grid("Building and returning", ["Ready", "Country", "What", "Yards"], rows, folded=True)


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
    return Grid("Air groups and troops", ["Unit", "Where", "Strength", "State"], rows, folded=True)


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
        if (side := theatre.holder(view, port)) and not theatre.at_home(view, port)
    ]
    note = "Ships within 4 hexes and aircraft within 8 interdict a port, or escort it (WP18)."
    return Grid(
        "Overseas ports",
        ["Port", "Size", "Lands a turn", "Stockpile", "Escorting groups"],
        rows,
        note,
        folded=True,
    )
