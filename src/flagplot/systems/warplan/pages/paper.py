"""The scenario's own tables, and the sheets that a player can print."""

from flagplot.display import Boxes, Card, Cards, Cell, Chart, Grid, Line, Mark, Panel, Printout, Value
from flagplot.kernel import capital
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.house import KINDS
from flagplot.systems.warplan.pages.backdrop import NAME
from flagplot.systems.warplan.pages.chart import features
from flagplot.systems.warplan.pages.layers import territory
from flagplot.systems.warplan.play.research import effect_of
from flagplot.systems.warplan.play.war import force_of
from flagplot.systems.warplan.state import Group
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import event_words, ware_name, wares

_HOUSE = "These are house values."


def _ratings(theatre: Theatre) -> Grid:
    rows: list[list[Value]] = [
        [
            capital(kind.replace("-", " ")),
            each.strength,
            f"{each.defence}%",
            each.attack,
            each.anti_air,
            each.anti_submarine,
            each.support,
            each.points,
        ]
        for kind, each in (
            {kind: theatre.house.groups.of(kind) for kind in KINDS} | theatre.house.kinds
        ).items()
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
        for ware in theatre.house.wares
        if any(ware in (each.builds or [ware]) for each in theatre.countries.values() if each.shipyards)
        for price in [theatre.house.price(ware)]
    ]
    return Grid("Building", ["What", "Cost", "Turns", "Shipyards"], rows, f"{_HOUSE} (WP3)")


def timetable(theatre: Theatre) -> list[tuple[int, str]]:
    """WP3.4, WP20.4: what the scenario brings, by turn."""
    scenario = theatre.scenario
    news = [(each.turn, each.news) for each in scenario.cessions]
    news += [(each.turn, " ".join([each.news, *event_words(each)])) for each in scenario.events]
    news += [(lane.opens, f"The {lane.name} lane opens.") for lane in scenario.lanes if lane.opens > 1]
    return sorted(news, key=lambda each: each[0])


def research_table(theatre: Theatre) -> Grid:
    rows: list[list[Value]] = [
        [
            each.name,
            each.country,
            capital(effect_of(theatre, each)),
            each.turns,
            each.cost,
            theatre.day(each.opens),
            each.after,
        ]
        for each in theatre.research.values()
    ]
    columns = ["Project", "Country", "Effect", "Turns", "Cost a turn", "From", "After"]
    return Grid("Research", columns, rows, f"{_HOUSE} (WP3.2)", folded=True)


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
        [
            Cell(each.name, theatre.side_of[each.country]),
            each.country,
            capital(each.kind.replace("-", " ")),
            each.port,
            theatre.day(each.arrives),
        ]
        for each in scenario.groups
    ]
    prizes: list[list[Value]] = [
        [Cell(theatre.atlas.label(at), place=at), theatre.owners[at], points]
        for at, points in theatre.objectives.items()
    ]
    events: list[list[Value]] = [[turn, theatre.day(turn), news] for turn, news in timetable(theatre)]
    grids = [
        Grid("Objectives", ["Port", "Held at the start by", "Points for taking it"], prizes),
        Grid("The course of the war", ["Turn", "Date", "What happens"], events),
        research_table(theatre),
        Grid("The fleets", ["Group", "Country", "Kind", "Port", "From"], fleets, folded=True),
    ]
    return [Chart(NAME, marks), _ratings(theatre), _prices(theatre), *(grid for grid in grids if grid.rows)]


def _card(staff: Staff, group: Group) -> Card:
    rating, [hull] = staff.house.rating(group), force_of(staff.theatre, [group])
    deck, levels = staff.house.full_air(group), staff.house.full_supply(group)
    lines: list[tuple[str, Value]] = [("Strength", Boxes(rating.strength, rating.strength - group.strength))]
    if group.kind == "carrier":
        lines.append(("Air", Boxes(deck, deck - group.air)))
    lines += [
        ("Supply", Boxes(levels, levels - group.supply)),
        ("Attack", max(0, rating.attack - (1 if hull.weak else 0))),
        ("Defence", f"{rating.defence}%"),
        ("Anti-air", rating.anti_air),
    ]
    adjective = staff.theatre.countries[group.country].adjective
    return Card(
        group.name,
        lines,
        f"{adjective} {ware_name(group.model or group.kind)}, {staff.atlas.whereabouts(group.hex)}",
    )


def printouts(staff: Staff) -> list[Printout]:
    sheets = [Printout("Reference sheet", [_ratings(staff.theatre), _prices(staff.theatre)])]
    if cards := [_card(staff, group) for group in staff.view.groups.values()]:
        sheets.append(Printout("Group cards", [Cards("Groups", cards)]))
    return sheets
