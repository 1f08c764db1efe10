"""The scenario's own tables, and the sheets that a player can print."""

from flagplot.display import Boxes, Card, Cards, Cell, Chart, Grid, Line, Mark, Panel, Printout, Value
from flagplot.kernel import capital
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.house import KINDS, WARES
from flagplot.systems.warplan.limits import AIR_STRENGTH, SUPPLY_LEVELS
from flagplot.systems.warplan.pages.backdrop import NAME
from flagplot.systems.warplan.pages.chart import features, territory
from flagplot.systems.warplan.play.war import force_of
from flagplot.systems.warplan.state import Group
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import wares

_HOUSE = "These are house values."


def _ratings(theatre: Theatre) -> Grid:
    rows: list[list[Value]] = [
        [
            capital(kind),
            each.strength,
            f"{each.defence}%",
            each.attack,
            each.anti_air,
            each.anti_submarine,
            each.support,
            each.points,
        ]
        for kind in KINDS
        for each in [theatre.house.groups.of(kind)]
    ]
    columns = [
        "Group",
        "Strength",
        "Defence",
        "Surface attack",
        "Anti-air",
        "Anti-submarine",
        "Support",
        "Victory points",
    ]
    return Grid(
        "Groups",
        columns,
        rows,
        f"{_HOUSE} Take 1 off the attack of Soviet, Italian and minor submarines (WP2).",
    )


def _prices(theatre: Theatre) -> Grid:
    rows: list[list[Value]] = [
        [capital(wares(ware, price.batch)), price.cost, price.turns, price.yards]
        for ware in WARES
        for price in [theatre.house.prices.of(ware)]
    ]
    return Grid("Building", ["What", "Cost", "Turns", "Shipyards"], rows, f"{_HOUSE} (WP3)")


def overview(theatre: Theatre) -> list[Panel]:
    scenario = theatre.scenario
    marks: list[Mark] = [*territory(theatre, theatre.owners), *features(theatre, theatre.owners)]
    marks += [
        Line(
            theatre.tracks[key],
            "lane",
            theatre.side_of[lane.country],
            f"{lane.name} lane",
        )
        for key, lane in theatre.lanes.items()
    ]
    fleets: list[list[Value]] = [
        [Cell(each.name, theatre.side_of[each.country]), each.country, capital(each.kind), each.port]
        for each in scenario.groups
    ]
    prizes: list[list[Value]] = [
        [Cell(theatre.atlas.label(at), place=at), theatre.owners[at], points]
        for at, points in theatre.objectives.items()
    ]
    events: list[list[Value]] = [[each.turn, theatre.day(each.turn), each.news] for each in scenario.cessions]
    grids = [
        Grid("Objectives", ["Port", "Held at the start by", "Points for taking it"], prizes),
        Grid("The war on land", ["Turn", "Date", "What happens"], events),
        Grid("The fleets at the start", ["Group", "Country", "Kind", "Port"], fleets, folded=True),
    ]
    return [Chart(NAME, marks), _ratings(theatre), _prices(theatre), *(grid for grid in grids if grid.rows)]


def _card(staff: Staff, group: Group) -> Card:
    rating, [hull] = staff.house.groups.of(group.kind), force_of(staff.theatre, [group])
    lines: list[tuple[str, Value]] = [("Strength", Boxes(rating.strength, rating.strength - group.strength))]
    if group.kind == "carrier":
        lines.append(("Air", Boxes(AIR_STRENGTH, AIR_STRENGTH - group.air)))
    lines += [
        ("Supply", Boxes(SUPPLY_LEVELS, SUPPLY_LEVELS - group.supply)),
        ("Attack", rating.attack - hull.weak),
        ("Defence", f"{rating.defence}%"),
        ("Anti-air", rating.anti_air),
    ]
    adjective = staff.theatre.countries[group.country].adjective
    return Card(
        group.name,
        lines,
        f"{adjective} {group.kind} group, {staff.atlas.whereabouts(group.hex)}",
    )


def printouts(staff: Staff) -> list[Printout]:
    sheets = [Printout("Reference sheet", [_ratings(staff.theatre), _prices(staff.theatre)])]
    if cards := [_card(staff, group) for group in staff.view.groups.values()]:
        sheets.append(Printout("Group cards", [Cards("Groups", cards)]))
    return sheets
